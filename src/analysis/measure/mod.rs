//! Step 1: plain figures about the frames, and no sentences. Start at `measurements.rs`.

mod blame;
mod causes;
mod classify;
mod clock_tick;
pub mod coarse_sleep;
pub mod frame_rates;
mod frozen_screen;
mod jump;
mod logged_thing;
mod long_frames;
mod measurements;
mod method_scores;
pub mod missed_refreshes;
mod options;

mod classified_frames;
pub mod period;
pub mod refresh;
mod run_figures;
pub mod speed;
mod step_errors;
mod steps;
mod summary;
mod suspect;
mod timeline;
pub mod unevenness;

pub use blame::{Blame, FrameFault, StepFault};
pub use causes::{Causes, GrownPart, INNER_SHARE, Split};
pub use classified_frames::{Class, ClassifiedFrames};
pub use frozen_screen::ScreenFreezes;
pub use logged_thing::OddMotion;
pub use long_frames::LongFrames;
pub use measurements::Measurements;
pub use method_scores::{MethodScore, score};
pub use options::{AnalysisOptions, Stepping};
pub use run_figures::RunFigures;
pub use step_errors::{StepErrors, VISIBLE_ERROR_MS, is_clearly_less};
pub use steps::Steps;
pub use summary::Summary;
pub use timeline::{Point, Thinned, Timeline};
