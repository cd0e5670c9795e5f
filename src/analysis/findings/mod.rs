//! One file for each finding, with its rule, its sentence and its advice. `stall.rs` is a short one.

pub mod alternating;
pub mod coarse_clock;
mod long_frames;
pub mod marks;
pub mod missed_refresh;
pub mod missing_time;
pub mod off_refresh;
pub mod rate_change;
pub mod sampled;
pub mod spikes;
pub mod stall;
pub mod tick_beat;
pub mod too_short;
pub mod uneven_display;
pub mod uneven_frames;
pub mod uneven_steps;
pub mod wrong_speed;

use serde_json::Value;

use super::measure::Measurements;

/// A finding's name, as reports and `--fail-on` spell it.
pub type Kind = &'static str;
type Find = fn(&Measurements) -> Option<Finding>;

/// What is looked for in a log that can be judged. Findings that cost the same keep this order.
pub const FINDINGS: &[(Kind, Find)] = &[
    (wrong_speed::KIND, wrong_speed::find),
    (missing_time::KIND, missing_time::find),
    (missed_refresh::KIND, missed_refresh::find),
    (spikes::KIND, spikes::find),
    (stall::KIND, stall::find),
    (alternating::KIND, alternating::find),
    (coarse_clock::KIND, coarse_clock::find),
    (uneven_frames::KIND, uneven_frames::find),
    (uneven_display::KIND, uneven_display::find),
    (off_refresh::KIND, off_refresh::find),
    (rate_change::KIND, rate_change::find),
    (tick_beat::KIND, tick_beat::find),
    (uneven_steps::KIND, uneven_steps::find),
];

pub fn all_kinds() -> impl Iterator<Item = Kind> {
    FINDINGS.iter().map(|&(kind, _)| kind).chain([too_short::KIND, sampled::KIND])
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub kind: Kind,
    /// What was seen in the log.
    pub seen: String,
    /// What to do, in any engine. The first sentence is the action itself, since a report opens
    /// with it.
    pub remedy: String,
    /// Its own keys in the JSON.
    pub figures: Value,
    /// How much of the squared error it explains. The eye notices the big jumps, so the finding
    /// with the most comes first.
    pub cost_ms2: f64,
    /// It explains the error of the ordinary frames.
    pub is_unevenness: bool,
    /// It is only the jitter that every real game has.
    pub is_slight: bool,
}

impl Finding {
    pub fn text(&self) -> String {
        format!("{} {}", self.seen, self.remedy)
    }

    /// Whether it says that the log cannot show how smooth the game is.
    pub fn spoils_the_log(&self) -> bool {
        [too_short::KIND, sampled::KIND, missing_time::KIND].contains(&self.kind)
    }
}
