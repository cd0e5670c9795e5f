//! Measures a trace and judges it. `report` only words and draws what is found here.

mod scores;
mod series;
mod summary;
mod verdict;

pub use scores::{Score, score, score_in_parallel, worst_share_of_error};
pub use series::{Point, Series};
pub use summary::Summary;
pub use verdict::verdict;
