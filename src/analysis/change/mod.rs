//! Step 4: compares an old build with a new one, from one or more runs of each. Start at
//! `outcome.rs`.

mod comparison;
mod figure;
mod outcome;
mod p_values;
mod part;

pub use figure::{Figure, FigureChange, Shift, Spread};
pub use outcome::{Change, ENOUGH_RUNS, Lack, Outcome};
pub use part::PartChange;
