//! The program, run as its users run it. The folders follow those of `src/`. Tests that need more
//! than a checkout are ignored unless asked for, and `.ci/run` asks.

mod analysis;
mod cli;
mod demo;
mod harness;
mod log;
mod manual;
mod public_samples;
mod python_port;
