//! Names the causes of a trace's stutter, and the method that would help. Start at `judge.rs`.
//! `docs/verdict.md` gives the rules.

mod caveat;
mod clock;
mod display;
mod evidence;
mod finding;
mod frozen_screen;
mod game_facts;
mod judge;
mod logged_thing;
mod long_frames;
mod method;
mod missed_refresh;
mod order;
mod rate_change;
mod speed;
mod step_errors;
mod steps;
mod unevenness;
mod vsync_reading;

pub use caveat::Caveat;
pub use finding::{Finding, Kind, Mark, ScreenFreezes, StepShape};
pub use game_facts::{GameFacts, Stepping};
pub use judge::Verdict;
pub use logged_thing::OddMotion;
pub use long_frames::LongFrames;
pub use rate_change::LEAST_CHANGE_RATIO;
pub use step_errors::{VISIBLE_MS, is_clearly_less};
pub use vsync_reading::{TwoReadings, UnderVsync};
