//! Measures a trace and judges it. `report` only words and draws what is found here.

mod outcome;
mod own;
mod scores;
mod summary;
mod timeline;
mod verdict;

pub use outcome::{Doubt, Outcome, Reason, kinds_only_in};
pub use own::OwnScore;
pub use scores::{Score, score};
pub use summary::Summary;
pub use timeline::{Point, Thinned, Timeline};
pub use verdict::{
    Caveat, Finding, GameFacts, Kind, LEAST_CHANGE_RATIO, Mark, OddMotion, ScreenFreezes,
    StepShape, Stepping, VISIBLE_MS, Verdict, is_clearly_less,
};
