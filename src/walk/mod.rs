//! The game: walkers and their laps. It has no clock and no window of its own. Start at
//! `walker.rs`.

mod flying_lap;
mod lane;
mod rules;
mod stopwatch;
mod walker;
mod world;

pub use flying_lap::FlyingLap;
pub use lane::{Lane, steps_s};
pub use rules::Rules;
pub use stopwatch::Lap;
pub use walker::{LAP_PX, SPEED_PX_PER_S, START_X, TRUE_LAP_S, Walker, is_a_true_lap};
pub use world::{LaneSteps, World};
