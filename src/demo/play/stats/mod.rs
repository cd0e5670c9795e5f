//! What has been measured: rates, laps, stutter, the race's standings, and the recent frames.

mod history;
mod journal;
mod lap_table;
mod rates;
mod standings;
mod stutter;
mod trail;

pub use history::{HISTORY_COLUMNS, History};
pub use journal::{EndedLap, Journal};
pub use lap_table::{Conditions, CpuUse, LapRow, LapTable};
pub use rates::RateCounters;
pub use standings::{Pace, Standings, keeps_time};
pub use stutter::Stutter;
pub use trail::{Mark, Trail};
