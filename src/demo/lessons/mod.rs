//! Eight timing faults, each beside its cure. Start with `rates.rs`.
//!
//! A lesson's file holds its faulty update, its cured one, and its lanes. A lane has simulated
//! frames of its own, so a lesson is the same on every machine. `screens/lesson/` draws them.

mod code;
mod course;
mod follow;
mod jump;
mod lane;
mod lesson;
mod listing;
mod player;
mod rates;
mod scene;
mod smoothing;
mod spiral;
mod sum;
mod ticks;
mod vocabulary;
mod wall;
mod whole_pixels;

pub use code::{Code, Role};
pub use course::LESSONS;
pub use lane::LessonLane;
pub use lesson::Stage;
pub use player::{Player, Start};
pub use scene::{Rating, Scene, TrailMark};
