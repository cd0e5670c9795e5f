//! The real window: the only code that knows winit. The loop itself is in `game_loop.rs`.

mod app;
mod events;
mod game_loop;
mod keyboard;
mod open;
mod present;
mod queue_fill;
mod schedule;
mod screen;
mod system;
mod visibility;
mod wheel;

pub use app::{EndedRun, run};
pub use present::PresenterChoice;
