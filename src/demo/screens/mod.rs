//! What the window shows: the walker, the race, the lessons and the help. Start with `picture.rs`.
//!
//! Each screen has a `scene`, which moves in every frame, and an `overlay` of words and buttons.

mod footer;
mod graph;
mod help;
mod lesson;
mod picture;
mod prose;
mod race;
mod settings;
mod style;
mod walker;
mod widgets;

pub use picture::Picture;

#[cfg(test)]
mod tests;
