//! What walkby hands back: tables, exports, plots and animations.

mod animation;
mod comparison;
mod export;
mod laps;
mod output;
mod plot;
mod table;
mod terminal;

pub use animation::{Film, gif, png};
pub use comparison::{Comparison, Scored};
pub use laps::{laps_json, laps_text};
pub use output::{Output, Outputs, is_standard_stream};
pub use terminal::{complain, print, warn};
