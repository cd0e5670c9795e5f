//! Names the causes of a trace's stutter, and the method that would help. Start at `judge.rs`.

mod case;
mod clock;
mod display;
mod evidence;
mod finding;
mod judge;
mod levels;
mod long_frames;
mod method;
mod trial;
mod unevenness;

pub use case::{Case, Habit};
pub use finding::{Finding, Kind, Mark};
pub use judge::Verdict;
pub use method::gains;
