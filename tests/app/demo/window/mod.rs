//! The real window, under Xvfb, under the simulated monitor and under sway.

mod commands;
mod examples;
mod first_minutes;
mod monitor;
mod mouse;
mod wayland;
mod x11;
