//! Step 4: before and after. Each side has one run or several. Start at `outcome.rs`.

mod exact_tests;
mod figures;
mod outcome;
mod part;

pub use figures::{Figure, FigureChange, Shift, Spread};
pub use outcome::{Change, Doubt, Lack, Outcome};
pub use part::PartChange;
