//! A lesson's screen, in type that the back of a room can read.

mod code_box;
mod page;
mod stage;
mod summary;

pub use page::words;
pub use stage::{walker_height, walkers};
pub use summary::summary;
