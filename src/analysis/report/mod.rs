//! Step 5: words, tables, exports and plots. Start at `layout.rs`.

mod change_words;
mod changes;
mod document;
mod export;
mod layout;
mod one_run;
mod plot;
mod runs;

pub use runs::Report;
