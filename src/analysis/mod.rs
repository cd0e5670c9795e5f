//! Frames in, a report out. The data goes down five steps once, and no step imports a later one.
//!
//! | step | folder | gives |
//! |---|---|---|
//! | measure | `measure/` | Which frames are spikes, the frame rates, how far each move is off. |
//! | name | `findings/` | The timing faults that those figures show, each from a file of its own. |
//! | advise | `advice/` | The time-step method to use, and what the log cannot show. |
//! | compare | `change/` | Whether a new build is better or worse than an old one. |
//! | report | `report/` | Text, exports and plots. |
//!
//! `run.rs` takes one log's frames through the first three.

mod advice;
mod change;
pub mod findings;
mod measure;
mod report;
mod run;

pub use advice::Verdict;
pub use change::Outcome;
pub use measure::{AnalysisOptions, MethodScore, Summary, score};
pub use report::Report;
pub use run::AnalysedRun;
