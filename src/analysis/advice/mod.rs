//! Step 3: joins the findings into a verdict, with the time-step method to use and a list of what
//! the log cannot show. Start at `verdict.rs`.

mod caveat;
mod method;
mod remarks;
mod remedy;
mod verdict;

pub use caveat::Caveat;
pub use verdict::Verdict;
