//! Caveats: what a log cannot show, because of something that it lacks.

use crate::{
    analysis::{
        findings::Finding,
        measure::{AnalysisOptions, Measurements, Stepping},
    },
    frames::{COMMON_MONITORS_HZ, DisplayTimes, Frame, Trace, is_sold_as, seconds_in},
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Caveat {
    NoSteps,
    NoDisplay,
    IdenticalTimes,
    IdenticalSteps,
    MaybeVsync,
}

impl Caveat {
    /// The caveats that apply to `trace`. `measured` is `None` if it was too short or too sparse to
    /// measure. A simulation has no caveats, since all about it is known.
    pub fn all_of(
        trace: &Trace,
        options: &AnalysisOptions,
        measured: Option<&Measurements>,
        findings: &[Finding],
    ) -> Vec<Self> {
        // The first frame is left out, since many loops log 0 for it.
        let is_alike = |pair: &[Frame]| (pair[0].length_s - pair[1].length_s).abs() < 1e-9;
        let has_identical_times =
            trace.frames.len() > 2 && trace.frames[1..].windows(2).all(is_alike);
        let has_identical_steps = measured.is_some_and(|it| {
            it.stepping == Stepping::OwnSteps
                && it.wrong_speed.is_none()
                && it.steps.are_identical(&it.classified)
        });
        let has_no_display = trace.display_times == DisplayTimes::Unknown;
        let fps = trace.frames.len() as f64 / seconds_in(&trace.frames);
        let may_have_had_vsync = has_no_display
            && options.refresh_hz.is_none()
            && !options.has_vsync
            && COMMON_MONITORS_HZ.into_iter().any(|hz| is_sold_as(fps, hz));
        let caveats = [
            (Self::NoSteps, trace.own_steps_s.is_none() && options.uses.is_none()),
            (Self::NoDisplay, has_no_display),
            (Self::IdenticalTimes, has_identical_times),
            (Self::IdenticalSteps, has_identical_steps),
            (Self::MaybeVsync, may_have_had_vsync && measured.is_some() && !findings.is_empty()),
        ];
        let apply = caveats.into_iter().filter(|&(_, applies)| applies && !options.is_simulated);
        apply.map(|(caveat, _)| caveat).collect()
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::NoSteps => {
                "The log has no step, so walkby assumed that the game moves by speed * dt. Fixed \
                 ticks or whole pixels can still judder, so log step= too."
            }
            Self::NoDisplay => {
                "The log cannot show what the screen did. If the game ran with vsync, add \
                 --vsync-at HZ."
            }
            Self::IdenticalTimes => {
                "Every frame time is the same, which looks like a fixed step and not a measured \
                 time."
            }
            Self::IdenticalSteps => {
                "Every step is the same, so the log cannot show whether the game's speed is tied \
                 to the frame rate. Log it again at another frame rate."
            }
            Self::MaybeVsync => {
                "The log runs at a monitor's rate, and cannot show what the screen did. If the \
                 game ran with vsync, add --vsync-at HZ, which may change the findings."
            }
        }
    }
}
