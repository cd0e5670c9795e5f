//! `uneven-frames`: the frame times vary visibly, and no other finding says why.

use super::{Fault, Finding, Remedy, Words, where_it_went};
use crate::analysis::measure::{Causes, FrameFault, Measurements, unevenness};

#[derive(Clone, Debug, serde::Serialize)]
pub struct UnevenFrames {
    change_ms: f64,
    clock_is_misread: bool,
    #[serde(skip)]
    is_throttled: bool,
    #[serde(skip)]
    pub is_slight: bool,
}

pub fn find(measured @ Measurements { classified, steps, .. }: &Measurements) -> Option<Finding> {
    measured.blame.frames.filter(|&fault| fault == FrameFault::Jitter)?;
    let (change_ms, is_throttled) = (measured.change_ms, measured.throttled);
    let has_a_step_fault = measured.blame.steps.is_some() || measured.wrong_speed.is_some();
    let is_slight = change_ms < unevenness::SLIGHT_SHARE * classified.mean_ms()
        && measured.times_explain_the_error()
        && !steps.plain.has_leap
        && (!steps.now.has_leap || has_a_step_fault);
    let clock_is_misread = unevenness::clock_is_misread(classified, change_ms);
    let fault =
        Fault::UnevenFrames(UnevenFrames { change_ms, clock_is_misread, is_throttled, is_slight });
    if is_slight {
        return Some(Finding::new(fault, f64::NEG_INFINITY));
    }
    let finding = Finding::new(fault, steps.frames_squared_error_ms2());
    Some(Finding { causes: measured.causes_of_unevenness(), ..finding })
}

impl UnevenFrames {
    pub fn words(&self, causes: &Causes) -> Words {
        let change = format!("by {:.2} ms on average", self.change_ms);
        let seen = match self.clock_is_misread {
            true => format!("The clock misreads each frame's time, {change}."),
            false => format!("A frame's time differs from the last {change}."),
        };
        if self.is_slight {
            let slight = "That is slight: it is under 5% of a frame, as in most real games.";
            let remedy = Remedy::to("nothing, unless you can see it");
            return Words::new([&seen, slight].join(" "), remedy);
        }
        let action = if self.clock_is_misread {
            "read a steadier clock"
        } else if self.is_throttled {
            "look for work that varies, a limiter that wakes late, or a clock that is read at \
             varying points in the frame"
        } else {
            "if nothing limits the frame rate, cap it at one that every frame can meet"
        };
        where_it_went::of_unevenness(seen, causes, Remedy::to(action))
    }
}
