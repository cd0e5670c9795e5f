//! Names the causes of a trace's stutter, and the method that would help. Start at `judge.rs`.
//! `docs/verdict.md` gives the rules.

mod case;
mod caveat;
mod clock;
mod display;
mod evidence;
mod finding;
mod frozen_screen;
mod judge;
mod logged_thing;
mod long_frames;
mod method;
mod missed_refresh;
mod order;
mod rate_change;
mod speed;
mod steps;
mod trial;
mod unevenness;

pub use case::{Case, Stepping};
pub use caveat::Caveat;
pub use finding::{Finding, Kind, Mark, ScreenFreezes, StepShape};
pub use judge::Verdict;
pub use logged_thing::OddMotion;
pub use rate_change::LEAST_CHANGE_RATIO;
pub use trial::{VISIBLE_MS, is_clearly_less};
