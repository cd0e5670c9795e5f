//! Frames in, a report out. The data goes down five steps once, and no step imports a later one.
//!
//! | step | folder | gives |
//! |---|---|---|
//! | measure | `measure/` | Each frame's class, the ticks, the rates and the errors, as plain figures. |
//! | name | `findings/` | The findings, each from a file of its own. |
//! | advise | `advice/` | The method to use and the caveats, in a verdict. |
//! | compare | `change/` | Before and after. |
//! | report | `report/` | Text, exports and plots. |
//!
//! `run.rs` takes one trace through the first three.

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
