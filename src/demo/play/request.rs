//! What the command line asked for. No key changes it.

use super::Settings;
use crate::{demo::lessons::Start, timing::Method, walk::Rules};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub rules: Rules,
    /// Whether the monitor's refresh rate takes the place of the one in `rules`.
    pub follows_monitor: bool,
    pub first_settings: Settings,
    /// The walker's method, or one for each lane. If there is none, the defaults are used.
    pub methods: Vec<Method>,
    pub race: bool,
    pub lesson: Option<Start>,
    /// Whether the race may open with no throttle.
    pub stays_uncapped: bool,
    pub pan: bool,
    pub magnify: bool,
    pub graph: bool,
    /// Whether the picture leaves out the buttons, the time bar and the footer.
    pub is_slide: bool,
    /// The name of the trace being played, which then sets the pace in place of the throttles.
    pub playing: Option<String>,
    /// The steps that the played log holds. In a race they get a lane of their own.
    pub own_steps_s: Option<Vec<f64>>,
    /// Whether to keep every lap. Only an export needs every lap, and uncapped `locked` ends dozens
    /// a second.
    pub keeps_laps: bool,
    pub until_laps: Option<u64>,
    pub until_seconds: Option<f64>,
}
