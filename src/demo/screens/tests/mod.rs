//! The screens, read as a user reads them, with a clock that is advanced by hand.

mod drawing;
mod first_screen;
mod layout;
mod race;
mod timeline;
mod user;
