//! Names the causes of a trace's stutter, and the method that would help. Start at `judge.rs`.
//! `docs/verdict.md` gives the rules.

mod caveat;
#[path = "../findings/coarse_clock.rs"]
mod clock;
#[path = "../findings/off_refresh.rs"]
mod display;
mod evidence;
mod finding;
mod frozen_screen;
mod game_facts;
mod judge;
mod logged_thing;
mod long_frames;
mod method;
#[path = "../findings/missed_refresh.rs"]
mod missed_refresh;
mod order;
#[path = "../findings/rate_change.rs"]
mod rate_change;
#[path = "../findings/wrong_speed.rs"]
mod speed;
mod step_errors;
mod steps;
#[path = "../findings/uneven_frames.rs"]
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
