//! Reading a log.

pub mod among_other_output;
mod any_line_format;
pub mod capture_tools;
mod printed_output;
mod saved_or_damaged;
mod second_measure;
