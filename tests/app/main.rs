//! The program, run as its users run it. Tests that need more than a checkout are ignored unless
//! asked for; `.ci/run` asks.

mod advice;
mod bad_input;
mod before_and_after;
mod compare;
#[cfg(target_os = "linux")]
mod example_window;
#[cfg(target_os = "linux")]
mod first_minutes_window;
mod gate;
mod known_logs;
mod line_formats;
mod log_formats;
mod log_properties;
mod machine;
mod manual;
mod missing_time;
#[cfg(target_os = "linux")]
mod mouse_window;
mod print_styles;
mod printed_logs;
mod public_samples;
mod python_port;
mod render;
#[cfg(target_os = "linux")]
mod screen;
mod sheets;
mod support;
mod verdict;
mod verdict_properties;
mod verdict_truth;
#[cfg(target_os = "linux")]
mod wayland;
mod where_it_went;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod x_server;
