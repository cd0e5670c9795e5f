//! Key events to the names that the screens give their keys: one name for one press, on any layout.

use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

/// What a US keyboard has on the key in this place: winit calls them `KeyV`, `Digit1` and `Period`.
fn name_by_place(physical: PhysicalKey) -> Option<String> {
    let PhysicalKey::Code(code) = physical else { return None };
    let name = format!("{code:?}");
    let label = match code {
        KeyCode::Period => ".",
        KeyCode::Comma => ",",
        _ => name.strip_prefix("Key").or(name.strip_prefix("Digit"))?,
    };
    Some(label.to_owned())
}

fn name_of(logical: &Key, physical: PhysicalKey, modifiers: ModifiersState) -> Option<String> {
    // macOS keeps F11 for itself.
    if modifiers == ModifiersState::ALT && *logical == NamedKey::Enter {
        return Some("F11".into());
    }
    // Keys with a modifier, such as Alt-Tab, are left to the desktop.
    if !(modifiers - ModifiersState::SHIFT).is_empty() {
        return None;
    }
    let by_place = name_by_place(physical);
    // AZERTY's number keys type & é " ' unless Shift is held.
    let is_number_key = by_place.as_ref().is_some_and(|name| name.parse::<u8>().is_ok());
    let name = match logical {
        Key::Named(NamedKey::ArrowUp) => "Up",
        Key::Named(NamedKey::ArrowDown) => "Down",
        Key::Named(NamedKey::PageDown | NamedKey::ArrowRight) => "PgDn",
        Key::Named(NamedKey::PageUp | NamedKey::ArrowLeft) => "PgUp",
        Key::Named(NamedKey::Tab) => "Tab",
        Key::Named(NamedKey::Space) => "Space",
        Key::Named(NamedKey::Enter) => "Enter",
        Key::Named(NamedKey::F11) => "F11",
        Key::Named(NamedKey::Escape) => "Esc",
        Key::Character(text) if text.is_ascii() && !is_number_key => text,
        _ => by_place.as_ref()?,
    };
    Some(name.into())
}

/// A key that was already down when the window got the keyboard.
struct HeldKey {
    key: PhysicalKey,
    /// The name of a press that was seen since. If a release follows, it was a tap that raced the
    /// focus, and acts. If a repeat follows, the key was being held, and does not.
    pending: Option<String>,
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    held_at_focus: Vec<HeldKey>,
}

impl Keyboard {
    /// winit makes up a synthetic press for each key that is down as focus arrives.
    pub fn pressed_key(&mut self, event: &KeyEvent, is_synthetic: bool) -> Option<String> {
        let key = event.physical_key;
        let is_fresh = !event.repeat && !is_synthetic;
        let name = name_of(&event.logical_key, key, self.modifiers).filter(|_| is_fresh);
        let held = self.held_at_focus.iter().position(|held| held.key == key);
        match (event.state.is_pressed(), held) {
            (true, None) if is_synthetic => self.held_at_focus.push(HeldKey { key, pending: None }),
            (true, None) => return name,
            (true, Some(index)) => self.held_at_focus[index].pending = name,
            (false, Some(index)) => {
                return self.held_at_focus.swap_remove(index).pending.filter(|_| !is_synthetic);
            }
            (false, None) => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, code: KeyCode) -> Option<String> {
        name_of(&Key::Character(text.into()), PhysicalKey::Code(code), ModifiersState::empty())
    }

    #[test]
    fn a_key_goes_by_its_letter_and_by_its_place_where_it_has_no_latin_one() {
        assert_eq!(typed("V", KeyCode::KeyV), Some("V".into()), "Caps Lock");
        assert_eq!(typed("м", KeyCode::KeyV), Some("V".into()), "Russian");
        assert_eq!(typed("k", KeyCode::KeyV), Some("k".into()), "Dvorak");
        assert_eq!(typed(",", KeyCode::KeyM), Some(",".into()), "French");
    }

    #[test]
    fn a_number_key_goes_by_its_place() {
        assert_eq!(typed("&", KeyCode::Digit1), Some("1".into()), "French");
        assert_eq!(typed("à", KeyCode::Digit0), Some("0".into()), "French");
        assert_eq!(typed("8", KeyCode::Numpad8), Some("8".into()));
    }

    #[test]
    fn alt_enter_is_full_screen_and_other_shortcuts_are_the_desktops() {
        let with_alt =
            |key, code| name_of(&Key::Named(key), PhysicalKey::Code(code), ModifiersState::ALT);
        assert_eq!(with_alt(NamedKey::Enter, KeyCode::Enter), Some("F11".into()));
        assert_eq!(with_alt(NamedKey::Tab, KeyCode::Tab), None);
    }
}
