//! The game as its user sees it: screens, keys, statistics and where frames come from. No window.

mod controls;
mod display;
mod game;
mod keys;
mod limit;
mod monitor;
mod pacing;
mod race;
mod request;
mod run_clock;
mod settings;
mod source;
mod stats;
mod track;
mod walker;

pub use controls::{SettingAction, ViewAction};
pub use game::{Game, LoopCommand, Screen};
pub use keys::{Action, GameAction, Key, KeyGroup, key};
pub use limit::Limit;
pub use monitor::{Vsync, VsyncSupport};
pub use race::{RaceAction, Score};
pub use request::Request;
pub use run_clock::RunClock;
pub use settings::Settings;
pub use source::{Live, Playback, Source};
pub use stats::{EndedLap, HISTORY_COLUMNS, LapRow, Mark, Pace, keeps_time};
pub use track::Track;
pub use walker::WalkerAction;
