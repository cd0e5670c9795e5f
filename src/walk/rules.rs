//! How the lanes keep time.

use crate::timing::Options;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub options: Options,
    /// Drop the overshoot at each wrap, and time laps by the game's clock, as the tutorial does.
    pub classic: bool,
}
