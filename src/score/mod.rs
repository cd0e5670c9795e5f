//! Measures a trace and judges it. `report` only words and draws what is found here.

mod outcome;
mod own;
mod scores;
mod series;
mod summary;
mod verdict;

pub use outcome::{Doubt, Outcome, Reason, kinds_only_in};
pub use own::OwnScore;
pub use scores::{Score, score};
pub use series::{Point, Series, Thinned};
pub use summary::Summary;
pub use verdict::{
    Case, Caveat, Finding, Kind, LEAST_CHANGE_RATIO, Mark, OddMotion, ScreenFreezes, StepShape,
    Stepping, VISIBLE_MS, Verdict, is_clearly_less,
};
