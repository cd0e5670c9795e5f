//! The two ways to get the canvas into the window, and the guards that keep them going.

mod gpu;
mod guard;
mod presenter;
mod software;
mod watchdog;

pub use guard::catching_dependency_panics;
pub use presenter::{Presenter, PresenterChoice};
