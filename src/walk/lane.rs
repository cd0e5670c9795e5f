//! One method driving one walker, and the measures of how well it does.

use super::{Lap, Rules, SPEED_PX_PER_S, START_X, Walker, stopwatch::Stopwatch};
use crate::{
    frames::ErrorMeter,
    timing::{Advance, Method, Options, Stepper},
};

/// The game time that `method` moves the picture on by, after each of these frame times.
pub fn steps_s(method: Method, options: Options, times_ms: &[f64]) -> impl Iterator<Item = f64> {
    let mut stepper = Stepper::new(method, options);
    let mut last = stepper.advance(0.0);
    times_ms.iter().map(move |time_ms| drawn_gain_s(&mut last, stepper.advance(time_ms / 1e3)))
}

/// Replaces `last` with `next`, and returns the game time between their two pictures.
fn drawn_gain_s(last: &mut Advance, next: Advance) -> f64 {
    let last_lag_s = std::mem::replace(last, next).drawing_lag_s();
    next.step_s * f64::from(next.count) + last_lag_s - next.drawing_lag_s()
}

#[derive(Clone, Debug)]
pub struct Lane {
    pub method: Method,
    /// The next logged step, in the lane that replays a log's own steps. It replaces the method's
    /// step.
    pub(super) own_step_s: Option<f64>,
    /// What the method made of the last frame.
    pub advance: Advance,
    /// The lap that the last frame ended, if it ended one.
    pub ended_lap: Option<Lap>,
    /// The game time that the last frame moved the picture on by.
    pub drawn_gain_s: f64,
    /// The game time that is drawn, minus true time. Negative is behind.
    pub drift_s: f64,
    /// Game time gained minus screen time passed, between the last two frames shown.
    pub error_s: Option<f64>,
    stepper: Stepper,
    walker: Walker,
    /// The total distance that wrapping from the right edge to the left has taken the walker back.
    wrapped_px: f64,
    stopwatch: Stopwatch,
    classic: bool,
    /// The game time that has been drawn since a picture was last presented.
    unpresented_s: f64,
    error_meter: ErrorMeter,
}

impl Lane {
    /// A lane as its first frame leaves it: that frame's step is 0.
    pub fn new(method: Method, rules: &Rules) -> Self {
        let mut stepper = Stepper::new(method, rules.options);
        let advance = stepper.advance(0.0);
        Self {
            method,
            own_step_s: None,
            advance,
            ended_lap: None,
            drift_s: 0.0 - advance.drawing_lag_s(),
            drawn_gain_s: 0.0,
            error_s: None,
            stepper,
            walker: Walker::new(rules.options.base_fps),
            wrapped_px: 0.0,
            stopwatch: Stopwatch::default(),
            classic: rules.classic,
            unpresented_s: 0.0,
            error_meter: ErrorMeter::default(),
        }
    }

    /// Runs a frame that truly took `true_s`, and `read_s` by the game's clock.
    pub(super) fn run_frame(&mut self, true_s: f64, read_s: f64) {
        let accumulator_before_s = self.stepper.since_last_tick_s();
        let mut advance = self.stepper.advance(read_s);
        advance.step_s = self.own_step_s.unwrap_or(advance.step_s);
        self.drawn_gain_s = drawn_gain_s(&mut self.advance, advance);
        self.drift_s += self.drawn_gain_s - true_s;
        self.unpresented_s += self.drawn_gain_s;
        self.stopwatch.count_frame(true_s, if self.classic { read_s } else { true_s });
        self.ended_lap = None;

        if self.classic {
            self.ended_lap = self.walk_classic();
        } else {
            for _ in 0..advance.count {
                self.walker.update(advance.step_s);
            }
            let unwrapped_x = self.walker.x;
            if let Some(overshoot_px) = self.walker.wrap() {
                self.wrapped_px += unwrapped_x - self.walker.x;
                self.end_lap(overshoot_px, true_s, accumulator_before_s);
            }
        }
    }

    /// Places the crossing of the finish inside the frame, in proportion to the distance.
    fn end_lap(&mut self, overshoot_px: f64, true_s: f64, accumulator_before_s: f64) {
        // The time that is left in a fixed method's accumulator has passed too.
        let accumulator_s = self.stepper.since_last_tick_s();
        let gain_s = self.stepped_s() + accumulator_s - accumulator_before_s;
        let ago_s = |past_px: f64| {
            let game_s = past_px / SPEED_PX_PER_S + accumulator_s;
            if game_s < gain_s { true_s * game_s / gain_s } else { true_s + game_s - gain_s }
        };
        self.ended_lap =
            Some(self.stopwatch.split(ago_s(overshoot_px), ago_s(self.walker.x - START_X)));
    }

    fn walk_classic(&mut self) -> Option<Lap> {
        let mut has_finished = false;
        for _ in 0..self.advance.count {
            self.walker.update(self.advance.step_s);
            has_finished |= self.walker.wrap_classic();
        }
        has_finished.then(|| self.stopwatch.split(0.0, 0.0))
    }

    /// The game time by which the picture has moved on since this was last asked.
    pub(super) fn take_step_s(&mut self) -> f64 {
        std::mem::take(&mut self.unpresented_s)
    }

    /// Notes when a picture that had moved on by `step_s` reached the screen.
    pub(super) fn show(&mut self, step_s: f64, shown_s: f64) {
        self.error_meter.step(step_s);
        self.error_s = self.error_meter.show(shown_s);
    }

    /// Hands the walker to another method, where he is drawn: `fixed` draws a tick behind.
    pub(super) fn set_method(&mut self, method: Method, rules: &Rules) {
        let Self { stepper, advance, .. } = Self::new(method, rules);
        self.walker.update(advance.drawing_lag_s() - self.advance.drawing_lag_s());
        self.method = method;
        self.stepper = stepper;
        self.advance = advance;
        self.mark_mixed();
    }

    pub(super) fn retune(&mut self, rules: &Rules) {
        self.stepper.set_max_factor(rules.options.max_factor);
        self.stepper.set_refresh_hz(rules.options.refresh_hz);
    }

    /// A lap that has not begun is not spoilt by a change of settings.
    pub(super) fn mark_mixed(&mut self) {
        self.stopwatch.running.mixed |= self.stopwatch.running.frames > 0.0;
    }

    /// Whether the lane walks by a log's own steps.
    pub fn is_own(&self) -> bool {
        self.own_step_s.is_some()
    }

    pub fn name(&self) -> &'static str {
        if self.is_own() { "your game" } else { self.method.name() }
    }

    /// The game time that the last frame's updates added up to.
    pub fn stepped_s(&self) -> f64 {
        self.advance.step_s * f64::from(self.advance.count)
    }

    pub fn running_lap(&self) -> Lap {
        self.stopwatch.running
    }

    /// The walker's total distance, counting the time that is left in a fixed method's accumulator.
    pub fn walked_px(&self) -> f64 {
        self.wrapped_px + self.walker.x - START_X
            + self.stepper.since_last_tick_s() * SPEED_PX_PER_S
    }

    pub fn drawn_walker(&self) -> Walker {
        let mut walker = self.walker;
        walker.update(-self.advance.drawing_lag_s());
        walker
    }
}
