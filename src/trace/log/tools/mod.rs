//! What is particular to each capture tool.

pub mod capframex;
pub mod presentmon;
mod presents;
pub mod recording;

use super::table::Header;

/// MSI Afterburner starts each line with a code: 02 for its header, and this for a row.
pub const AFTERBURNER_ROW: &[u8] = b"80";

pub fn is_afterburner(header: &Header) -> bool {
    // A spreadsheet drops the code's leading zero.
    header.keys[0].trim_start_matches('0') == "2" && header.find("frametime").is_some()
}
/// MangoHud's rows are samples if they cover this much more time than their frames add up to.
pub const MANGOHUD_SAMPLED_RATIO: f64 = 1.25;

pub fn is_mangohud(header: &Header) -> bool {
    let has = |key| header.find(key).is_some();
    has("fps") && has("frametime") && (has("elapsed") || has("cpuload"))
}
