//! A lesson's screen, in type that the back of a room can read.

mod code_panel;
mod layout;
mod page;
mod stage;
mod summary;
mod time_bar;
pub(super) mod timeline;

pub use page::overlay;
pub use stage::scene;
pub use summary::summary;
pub use time_bar::seek_to;
