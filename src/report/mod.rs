//! What walkby hands back: tables, exports, plots and animations.

mod advice;
mod animation;
mod answer;
mod changes;
mod comparison;
mod document;
mod export;
mod laps;
mod output;
mod plot;
mod scored;
mod seen;
mod table;
mod terminal;

pub use animation::{Film, gif, png};
pub use laps::{laps_json, laps_text};
pub use output::{Output, Outputs, exit_interrupted, is_standard_stream};
pub use scored::{Comparison, Scored};
pub use terminal::{ask, complain, print, warn};
