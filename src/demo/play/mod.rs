//! The game as its user sees it: keys, views, statistics and where frames come from. No window.

mod controls;
mod display;
mod game;
mod keys;
mod limit;
mod monitor;
mod request;
mod run_clock;
mod settings;
mod source;
mod stats;
mod view;

pub use game::{Game, LoopCommand};
pub use keys::{Action, KEY_GROUPS, action_of_key};
pub use monitor::{Vsync, VsyncSupport};
pub use request::Request;
pub use run_clock::RunClock;
pub use settings::Settings;
pub use source::{Live, Playback, Source};
pub use stats::{EndedLap, HISTORY_COLUMNS, LapRow, Mark, Score, keeps_time};
pub use view::View;
