//! A run as its user sees it: settings, keys, lap table and pacing. Still no window.

mod history;
mod lane_record;
mod lap_table;
mod pacer;
mod playback;
mod run;
mod session;
mod settings;
mod vsync;

pub use history::{HISTORY_COLUMNS, History, Range};
pub use lap_table::LapTable;
pub use pacer::{Limit, Pacer};
pub use playback::Playback;
pub use run::{EndedLap, Plan, Run};
pub use session::{Session, Setup};
pub use settings::{Action, Settings};
pub use vsync::{Vsync, VsyncSupport, VsyncWatch};
