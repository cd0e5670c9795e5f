//! What has been measured: rates, laps, the race's standings, and the recent frames.

mod history;
mod journal;
mod lap_table;
mod rates;
mod standings;
mod tally;
mod trail;

pub use history::HISTORY_COLUMNS;
pub use journal::EndedLap;
pub use lap_table::LapRow;
pub use standings::{Score, keeps_time};
pub use tally::{FrameNumber, Stats};
pub use trail::Mark;
