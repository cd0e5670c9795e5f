//! Measures a trace and judges it. `report` only words and draws what is found here.

mod own;
mod scores;
mod series;
mod summary;
mod verdict;

pub use own::OwnScore;
pub use scores::{Score, score, score_in_parallel};
pub use series::{Point, Series, Thinned};
pub use summary::Summary;
pub use verdict::{Case, Finding, Habit, Kind, Mark, Verdict, gains};
