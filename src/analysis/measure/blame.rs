//! Decides what makes the motion shake between the long frames: the game's own steps, a coarse
//! clock, or uneven frames.

use super::{
    Class, Measurements, StepErrors,
    clock_tick::{self, Tick},
    logged_thing::{OddMotion, odd_motion},
    unevenness::frames_alternate,
};
use crate::frames::VISIBLE_ERROR_MS;

#[derive(Default)]
pub struct Blame {
    pub steps: Option<StepFault>,
    pub clock: Option<Tick>,
    pub frames: Option<FrameFault>,
    pub odd_motion: Option<OddMotion>,
}

/// How the game's own movement is less smooth than plain `speed * dt` would be.
#[derive(Clone, Copy, PartialEq)]
pub enum StepFault {
    /// The game moves in whole logic ticks or pixels, so some frames move further than others.
    WholeTicks,
    Uneven,
}

/// How the frames themselves are uneven.
#[derive(Clone, Copy, PartialEq)]
pub enum FrameFault {
    /// The frames reach the screen more unevenly than their times explain.
    Display,
    Alternation,
    Jitter,
}

impl Blame {
    pub fn of(measured @ Measurements { trace, classified, steps, .. }: &Measurements) -> Self {
        // Missed refreshes can cause all of the error, and then the frame times are not to blame.
        let is_from_misses = measured.misses_refreshes() && !measured.times_explain_the_error();
        let is_visible =
            steps.now.error_ms.min(steps.plain.error_ms) >= VISIBLE_ERROR_MS && !is_from_misses;
        let tick = measured.tick.filter(|&tick| clock_tick::explains_the_times(classified, tick));
        let clock = tick.filter(|_| is_visible || !trace.is_on_refreshes());
        let mut blames_steps = measured.wrong_speed.is_none() && steps.add_error(classified);
        let mut blames_frames = is_visible && tick.is_none() && !measured.has_a_coarse_sleep;

        // A game with a visible error must never be called smooth. If no cause has been found,
        // blame the frames if plain `speed * dt` would have half of that error too, and otherwise
        // the steps.
        let has_a_cause =
            blames_steps || blames_frames || clock.is_some() || has_another_fault(measured);
        if steps.now.is_visible() && !has_a_cause {
            let size_ms = |errors: StepErrors| {
                if measured.has_a_lone_leap() { errors.worst_ms } else { errors.error_ms }
            };
            blames_frames = size_ms(steps.plain) >= size_ms(steps.now) / 2.0;
            blames_steps = !blames_frames;
        }
        let are_whole_ticks = steps.are_whole && steps.backward() == 0;
        let fault = if are_whole_ticks { StepFault::WholeTicks } else { StepFault::Uneven };
        let may_be_motion = blames_steps && !are_whole_ticks && trace.own_steps_s.is_some();
        let odd_motion = may_be_motion.then(|| odd_motion(classified, &steps.steps_s, true));
        let (steps, odd_motion) = (blames_steps.then_some(fault), odd_motion.flatten());
        Self { steps, clock, frames: blames_frames.then(|| frame_fault(measured)), odd_motion }
    }
}

fn frame_fault(measured: &Measurements) -> FrameFault {
    if !measured.times_explain_the_error() && !measured.trace.is_on_refreshes() {
        FrameFault::Display
    } else if frames_alternate(&measured.classified) {
        FrameFault::Alternation
    } else {
        FrameFault::Jitter
    }
}

fn has_another_fault(measured: &Measurements) -> bool {
    let is_a_fault = |class: &Class| {
        matches!(class, Class::Spike | Class::Stall | Class::Missed | Class::NewRate)
    };
    measured.wrong_speed.is_some()
        || measured.trace.missing_time.is_some()
        || measured.off_refresh.is_some()
        || measured.has_a_coarse_sleep
        || measured.classified.classes().iter().any(is_a_fault)
}
