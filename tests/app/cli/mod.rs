//! Flags, exports and exit codes.

mod bad_input;
mod compare;
mod gate;
