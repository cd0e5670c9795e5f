//! What has been measured: rates, laps, peaks, and the recent frames.

mod history;
mod journal;
mod lane_record;
mod lap_table;
mod rates;
mod tally;

pub use history::{HISTORY_COLUMNS, Range};
pub use journal::EndedLap;
pub use lap_table::LapRow;
pub use tally::Stats;
