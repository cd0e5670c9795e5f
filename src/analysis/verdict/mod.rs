//! What the findings are drawn from, and the method that would help. Start at `judge.rs`.
//! `docs/verdict.md` gives the rules.

mod case;
mod caveat;
mod evidence;
mod frozen_screen;
mod game_facts;
mod judge;
mod logged_thing;
mod long_frames;
mod method;
mod step_errors;
mod steps;

pub use case::Case;
pub use caveat::Caveat;
#[cfg(test)]
pub use evidence::frames_from;
pub use evidence::{Class, Evidence, Mark};
pub use game_facts::{GameFacts, Stepping};
pub use judge::Verdict;
pub use logged_thing::OddMotion;
pub use long_frames::{LongFrames, Tally};
pub use method::Advice;
pub use step_errors::{VISIBLE_MS, is_clearly_less};
pub use steps::{Steps, whole_step_ms};
