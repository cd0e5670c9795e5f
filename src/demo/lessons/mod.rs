//! Nine timing faults, each beside its cure. Start with `rates.rs`.
//!
//! A lesson's file holds its faulty update, its cured one, and its lanes. A lane has simulated
//! frames of its own, so a lesson is the same on every machine. `screens/lesson/` draws them.

mod code;
mod course;
mod follow;
mod frame;
mod jump;
mod keys;
mod lane;
mod lesson;
mod listing;
mod monitor;
mod player;
mod rates;
mod refresh;
mod smoothing;
mod spiral;
mod sum;
mod ticks;
mod variable;
mod vocabulary;
mod wall;
mod whole_pixels;

pub use code::{Code, Role};
pub use course::{Course, LESSONS, Start};
pub use frame::{Figure, Hops, LessonFrame, Rating};
pub use keys::LessonAction;
pub use lane::LessonLane;
pub use lesson::{Page, Pan, Row, Stage, Timeline};
pub use listing::Piece;
pub use monitor::{REFRESH_S, Refresh};
pub use player::{LessonStart, Player};
