//! The lessons' keys, and what each does.

use super::{Course, Pan};
use crate::demo::play::{Action::Lesson, KeyGroup, key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LessonAction {
    NextPage,
    PreviousPage,
    SwitchSides,
    /// Turns the dial up or down by so many values.
    TurnDial(isize),
    /// Drags the time bar to this share of its length.
    Seek(f64),
    /// Goes to the frame that starts at this time, in seconds. A click on the timeline does so.
    GoTo(f64),
    FrameBack,
    FrameOn,
    SlowMotion,
    Pan,
}

use LessonAction::*;

#[rustfmt::skip]
const PAGES: KeyGroup = ("The pages", &[
    key("PgDn",  Lesson(NextPage),     "The next page (or Right)"),
    key("PgUp",  Lesson(PreviousPage), "The page before (or Left)"),
]);
#[rustfmt::skip]
const LESSON: KeyGroup = ("The lesson", &[
    key("Enter", Lesson(SwitchSides),  "The cure, or the fault again"),
    key("Up",    Lesson(TurnDial(1)),  "Raise the figure that has arrows"),
    key("Down",  Lesson(TurnDial(-1)), "Lower it"),
    key("Z",     Lesson(SlowMotion),   "Slow motion: a tenth of the speed"),
    key(",",     Lesson(FrameBack),    "Back by one frame"),
    key(".",     Lesson(FrameOn),      "On by one frame"),
]);
const PAN: KeyGroup =
    ("Seeing stutter", &[key("P", Lesson(LessonAction::Pan), "Pan: scroll the scenery")]);

impl Course {
    pub fn keys(&self) -> &'static [KeyGroup] {
        match self {
            Self::Lesson(player) if player.lesson().pan == Pan::Never => &[PAGES, LESSON],
            Self::Lesson(_) => &[PAGES, LESSON, PAN],
            Self::Summary => &[PAGES],
        }
    }

    /// New lanes start to play, since they would show nothing while paused. Moving through time
    /// pauses, so that the moment stays on the screen.
    pub fn apply(&mut self, action: LessonAction, paused: &mut bool) {
        match (action, self.player()) {
            (NextPage, _) => self.next_page(),
            (PreviousPage, _) => self.previous_page(),
            (_, None) => return,
            (SwitchSides, Some(player)) => player.switch_sides(),
            (TurnDial(notches), Some(player)) => player.turn_dial(notches),
            (Seek(share), Some(player)) => player.go_to(share * player.lesson().round_s),
            (GoTo(seconds), Some(player)) => player.go_to(seconds),
            (FrameBack, Some(player)) => player.step_back(),
            (FrameOn, Some(player)) => player.step_forward(),
            (SlowMotion, Some(player)) => player.is_slow ^= true,
            (LessonAction::Pan, Some(player)) => player.has_pan ^= true,
        }
        match action {
            NextPage | PreviousPage | SwitchSides | TurnDial(_) | SlowMotion => *paused = false,
            Seek(_) | GoTo(_) | FrameBack | FrameOn => *paused = true,
            LessonAction::Pan => {}
        }
    }
}
