//! Frames in, scores and findings out. `report/` words, exports and plots them.

mod outcome;
mod own;
mod report;
mod scored;
mod scores;
mod summary;
mod timeline;
mod verdict;

pub use outcome::{Doubt, Outcome, Reason, is_a_crawl, kinds_only_in};
pub use own::{OwnScore, OwnSteps};
pub use scored::{Comparison, Scored};
pub use scores::{Score, score};
pub use summary::Summary;
pub use timeline::{Point, Thinned, Timeline};
pub use verdict::{
    Caveat, Finding, GameFacts, Kind, LEAST_CHANGE_RATIO, LongFrames, Mark, OddMotion,
    ScreenFreezes, StepShape, Stepping, TwoReadings, UnderVsync, VISIBLE_MS, Verdict,
    is_clearly_less,
};
