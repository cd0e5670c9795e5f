//! A comparison in words, tables, exports and plots. Start at `comparison.rs`.

mod answer;
mod changes;
mod comparison;
mod document;
mod export;
mod plot;
