//! Flags, exports and exit codes.

mod bad_input;
mod blind_spots;
mod capture;
mod compare;
mod gate;
