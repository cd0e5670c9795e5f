//! Step 4: before and after. Each side has one run or several. Start at `outcome.rs`.

mod comparison;
mod figure;
mod outcome;
mod p_values;
mod part;

pub use figure::{Figure, FigureChange, Shift, Spread};
pub use outcome::{Change, Lack, Outcome};
pub use part::PartChange;
