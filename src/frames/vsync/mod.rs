//! Which refresh showed each picture: for a whole log, or for a game that is still running.

mod live;
mod model;
mod rate_fit;

pub use live::LivePlacer;
pub use model::{DisplayTimes, place_on_refreshes};
