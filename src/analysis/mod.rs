//! Frames in, scores and findings out. Start at `scoring.rs`. `report/` words what is found.

pub mod findings;
mod outcome;
mod own;
mod report;
mod scored;
mod scores;
mod scoring;
mod summary;
mod timeline;
mod verdict;

pub use findings::{Finding, Kind};
pub use outcome::{Doubt, Outcome, Reason, kinds_only_in};
pub use own::{OwnScore, OwnSteps};
pub use scored::{Comparison, Scored};
pub use scores::{Score, score};
pub use scoring::Scoring;
pub use summary::Summary;
pub use timeline::{Point, Thinned, Timeline};
pub use verdict::{
    Caveat, GameFacts, Mark, OddMotion, Stepping, VISIBLE_MS, Verdict, is_clearly_less,
};
