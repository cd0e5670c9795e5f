//! Step 3: the method to use and the caveats, which with the findings make a verdict. Start at
//! `verdict.rs`.

mod caveat;
mod method;
mod remarks;
mod verdict;

pub use caveat::Caveat;
pub use verdict::Verdict;
