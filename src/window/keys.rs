//! Key events to actions: one action for one press, on any layout.

use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

use crate::play::Action;

const LETTERS: [(&str, KeyCode, Action); 16] = [
    ("v", KeyCode::KeyV, Action::Vsync),
    ("s", KeyCode::KeyS, Action::Sleep),
    ("c", KeyCode::KeyC, Action::Cap),
    ("f", KeyCode::KeyF, Action::FactorCap),
    ("t", KeyCode::KeyT, Action::TimeScaling),
    ("m", KeyCode::KeyM, Action::NextMethod),
    ("x", KeyCode::KeyX, Action::Magnify),
    ("b", KeyCode::KeyB, Action::Jump),
    ("l", KeyCode::KeyL, Action::Load),
    ("j", KeyCode::KeyJ, Action::Jitter),
    ("k", KeyCode::KeyK, Action::Hitch),
    ("o", KeyCode::KeyO, Action::CoarseTimer),
    ("n", KeyCode::KeyN, Action::ClockNoise),
    ("g", KeyCode::KeyG, Action::Graph),
    ("r", KeyCode::KeyR, Action::Restart),
    ("h", KeyCode::KeyH, Action::Help),
];

fn action_of(logical: &Key, physical: PhysicalKey) -> Option<Action> {
    let mut letters = LETTERS.iter();
    let letter = match logical {
        Key::Named(NamedKey::ArrowUp) => return Some(Action::RaiseCap),
        Key::Named(NamedKey::ArrowDown) => return Some(Action::LowerCap),
        Key::Named(NamedKey::Tab) => return Some(Action::NextView),
        Key::Named(NamedKey::Space) => return Some(Action::Pause),
        Key::Named(NamedKey::F11) => return Some(Action::FullScreen),
        Key::Named(NamedKey::Escape) => return Some(Action::Quit),
        Key::Character(text) if text.is_ascii() => {
            letters.find(|(letter, ..)| text.eq_ignore_ascii_case(letter))
        }
        // A layout with no Latin letters: go by where the key is.
        _ => letters.find(|(_, code, _)| physical == *code),
    };
    letter.map(|&(.., action)| action)
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// Keys that were down as focus arrived, each with the action of a press seen since. That press
    /// is either a tap that raced the focus, or the first repeat of a held key. What follows tells.
    down_at_focus: Vec<(PhysicalKey, Option<Action>)>,
}

impl Keyboard {
    pub fn action(&mut self, event: &KeyEvent, is_synthetic: bool) -> Option<Action> {
        // Shortcuts such as Alt-Tab are the desktop's.
        let is_plain = (self.modifiers - ModifiersState::SHIFT).is_empty();
        let action =
            action_of(&event.logical_key, event.physical_key).filter(|_| is_plain && !event.repeat);
        let doubtful = self.down_at_focus.iter().position(|(key, _)| *key == event.physical_key);
        match (event.state.is_pressed(), doubtful) {
            (true, None) if is_synthetic => self.down_at_focus.push((event.physical_key, None)),
            (true, None) => return action,
            (true, Some(index)) => self.down_at_focus[index].1 = action.filter(|_| !is_synthetic),
            (false, Some(index)) => {
                return self.down_at_focus.swap_remove(index).1.filter(|_| !is_synthetic);
            }
            (false, None) => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_its_letter_and_by_its_place_where_it_has_no_latin_one() {
        let action =
            |text: &str, code| action_of(&Key::Character(text.into()), PhysicalKey::Code(code));
        assert_eq!(action("V", KeyCode::KeyV), Some(Action::Vsync), "Caps Lock");
        assert_eq!(action("м", KeyCode::KeyV), Some(Action::Vsync), "Russian");
        assert_eq!(action("k", KeyCode::KeyV), Some(Action::Hitch), "Dvorak");
        assert_eq!(action(",", KeyCode::KeyM), None, "French");
    }
}
