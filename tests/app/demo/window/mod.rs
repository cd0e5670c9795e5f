//! The real window, under Xvfb and under sway.

mod examples;
mod first_minutes;
mod mouse;
mod wayland;
mod x11;
