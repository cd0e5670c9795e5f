//! Lap times. The stopwatch knows the clock and nothing of how fast the walker should be.

use crate::timing::TOLERANCE_S;

/// A lap that holds a longer frame than this says nothing about the method.
const MAX_FAIR_FRAME_S: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lap {
    /// The lap's time by the true clock, or by the game's own under `--classic`.
    pub seconds: f64,
    /// The count of frames has a fraction, since a lap may end inside a frame.
    pub frames: f64,
    pub true_seconds: f64,
    /// Whether a setting changed during the lap.
    pub mixed: bool,
    pub stalled: bool,
}

impl Lap {
    pub fn fps(&self) -> f64 {
        self.frames / self.true_seconds.max(f64::MIN_POSITIVE)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub running: Lap,
    last_frame_s: f64,
}

impl Stopwatch {
    /// `timed_s` is the frame's length by the clock that times the laps.
    pub fn count_frame(&mut self, true_s: f64, timed_s: f64) {
        self.last_frame_s = true_s;
        self.running.seconds += timed_s;
        self.running.true_seconds += true_s;
        self.running.frames += 1.0;
        self.running.stalled |= true_s > MAX_FAIR_FRAME_S + TOLERANCE_S;
    }

    /// Ends the lap `ended_ago_s` before the end of the last frame, and starts the next
    /// `began_ago_s` before it. They differ only if that frame held whole laps, which are skipped.
    pub fn split(&mut self, ended_ago_s: f64, began_ago_s: f64) -> Lap {
        let (ended, begun) = (self.last(ended_ago_s), self.last(began_ago_s));
        let skipped_laps = ended_ago_s > began_ago_s + TOLERANCE_S;
        let lap = Lap {
            seconds: self.running.seconds - ended.seconds,
            frames: self.running.frames - ended.frames,
            true_seconds: self.running.true_seconds - ended.true_seconds,
            mixed: self.running.mixed,
            stalled: self.running.stalled || skipped_laps,
        };
        self.running = Lap { stalled: begun.stalled || skipped_laps, ..begun };
        lap
    }

    /// The last `seconds` of the latest frame, as a piece of a lap.
    fn last(&self, seconds: f64) -> Lap {
        Lap {
            seconds,
            frames: if self.last_frame_s > 0.0 { seconds / self.last_frame_s } else { 0.0 },
            true_seconds: seconds,
            mixed: false,
            stalled: seconds > TOLERANCE_S && self.last_frame_s > MAX_FAIR_FRAME_S + TOLERANCE_S,
        }
    }
}
