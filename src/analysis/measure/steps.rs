//! A step is the game time that one frame advances by. This checks whether the game's steps make
//! its motion less smooth than plain `speed * dt` would.

use std::borrow::Cow;

use super::{
    ClassifiedFrames, Stepping,
    clock_tick::{MAX_FINE_TICK_MS, PRINT_PRECISION_MS, common_step_ms},
    long_frames::NEIGHBOURS,
    step_errors::{StepErrors, is_clearly_less},
};
use crate::{frames::VISIBLE_ERROR_MS, timing::Method};

/// The game's steps. `now` is their error, and `plain` is the error that `speed * dt` would have.
pub struct Steps<'a> {
    pub steps_s: Cow<'a, [f64]>,
    pub now: StepErrors,
    pub plain: StepErrors,
    /// Each step is its frame's time, so `now` and `plain` are the same.
    pub are_plain: bool,
    /// The game's logic runs in equal ticks.
    pub has_ticks: bool,
    /// Each step is a whole number of logic ticks, or of the monitor's refreshes.
    pub are_whole: bool,
    /// The amount that every logged step is a multiple of, if any: one tick's time, or one pixel's.
    pub whole_step_ms: Option<f64>,
}

impl<'a> Steps<'a> {
    pub fn new(stepping: Stepping, classified: &ClassifiedFrames, steps_s: Cow<'a, [f64]>) -> Self {
        let (has_ticks, whole_step_ms) = match stepping {
            Stepping::Method(method) => (method.has_fixed_ticks(), None),
            Stepping::OwnSteps => {
                let tick_ms = own_tick_ms(classified, &steps_s);
                (tick_ms.is_some(), tick_ms)
            }
        };
        let now = StepErrors::of(classified, steps_s.iter().copied());
        // Most games step by the frame time itself, which saves measuring the same steps twice.
        let are_plain = steps_s.iter().copied().eq(classified.plain_steps_s());
        let plain =
            if are_plain { now } else { StepErrors::of(classified, classified.plain_steps_s()) };
        let are_whole = has_ticks || stepping == Stepping::Method(Method::Snapped);
        Self { steps_s, now, plain, are_plain, has_ticks, are_whole, whole_step_ms }
    }

    /// Whether the steps have more error than `speed * dt` would. Interpolated ticks have exactly
    /// as much, so they do not.
    pub fn add_error(&self, classified: &ClassifiedFrames) -> bool {
        let adds_to_the_mean = is_clearly_less(self.plain.error_ms, self.now.error_ms)
            && (self.are_whole || self.add_error_with_long_frames(classified));
        adds_to_the_mean || self.have_a_leap(classified) || self.backward() > 0
    }

    /// Whether the steps are still worse than `speed * dt` with the spikes counted. Smoothing
    /// spreads a spike's error over the next frames, which would look like a fault if only those
    /// were counted.
    fn add_error_with_long_frames(&self, classified: &ClassifiedFrames) -> bool {
        let now = StepErrors::with_spikes(classified, self.steps_s.iter().copied());
        let plain = StepErrors::with_spikes(classified, classified.plain_steps_s());
        now.error_ms - plain.error_ms >= VISIBLE_ERROR_MS
    }

    /// Whether one step is off by as much as a spike, with no long frame to explain it.
    fn have_a_leap(&self, classified: &ClassifiedFrames) -> bool {
        let frame = self.now.worst_frame;
        self.now.worst_ms - self.plain.worst_ms >= classified.spike_error_ms()
            && (frame.saturating_sub(NEIGHBOURS)..frame).all(|index| !classified.is_long(index))
    }

    pub fn backward(&self) -> usize {
        self.steps_s.iter().filter(|&&step_s| step_s * 1e3 < -VISIBLE_ERROR_MS).count()
    }

    /// Whether the game takes the same step in every frame that it plays, to the digits printed.
    pub fn are_identical(&self, classified: &ClassifiedFrames) -> bool {
        let playing =
            self.steps_s.iter().zip(classified.classes()).filter(|(_, class)| class.is_playing());
        let steps_ms = playing.map(|(step_s, _)| 1e3 * step_s);
        steps_ms.clone().fold(f64::MIN, f64::max) - steps_ms.fold(f64::MAX, f64::min)
            <= PRINT_PRECISION_MS
    }

    /// How much more squared error the game's steps have than plain `speed * dt` would.
    pub fn added_squared_error_ms2(&self) -> f64 {
        self.now.squares_ms2 - self.plain.squares_ms2
    }

    /// The part of the squared error that uneven frame times cause, as opposed to the game's steps.
    pub fn frames_squared_error_ms2(&self) -> f64 {
        self.now.squares_ms2.min(self.plain.squares_ms2)
    }
}

/// The amount that every step is a multiple of, which shows fixed ticks or whole pixels. One of 2
/// ms or less is ignored, since it is only rounding in the log.
pub fn whole_step_ms(steps_ms: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    common_step_ms(steps_ms).filter(|&step_ms| step_ms > MAX_FINE_TICK_MS)
}

fn own_tick_ms(classified: &ClassifiedFrames, steps_s: &[f64]) -> Option<f64> {
    let steps_ms = steps_s.iter().skip(1).map(|step_s| step_s * 1e3);
    // If the steps only copy the frame times, any common multiple is the clock's, and not a tick.
    let copies_times =
        steps_ms.clone().zip(&classified.times_ms[1..]).all(|(step, time)| step <= *time + 0.01);
    whole_step_ms(steps_ms).filter(|_| !copies_times)
}
