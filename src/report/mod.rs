//! What walkby hands back: tables, verdicts, exports, plots and animations.

mod animation;
mod comparison;
mod export;
mod laps;
mod output;
mod plot;
mod series;
mod table;
mod terminal;
mod verdict;

pub use animation::{Film, gif, png};
pub use comparison::{Comparison, Scored};
pub use laps::{laps_json, laps_text};
pub use output::Outputs;
pub use series::Series;
pub use terminal::{complain, print, warn};
pub use verdict::verdict;
