//! Step 4: before and after.

mod outcome;

pub use outcome::{Doubt, Outcome, Reason, kinds_only_in};
