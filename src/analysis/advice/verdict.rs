//! Measures a trace, looks for each finding in it, and puts the worst first.

use super::{Advice, Caveat, method::MOST_DRIFT_MS};
use crate::{
    analysis::{
        findings::{
            FINDINGS, Finding, Kind, alternating,
            marks::{self, Mark},
            missed_refresh, missing_time, sampled, spikes, stall, too_short, uneven_frames,
            uneven_steps, wrong_speed,
        },
        measure::{
            AnalysisOptions, Class, LongFrames, Measurements, OddMotion, StepErrors, StepFault,
            Stepping, refresh,
        },
    },
    frames::{COMMON_MONITORS_HZ, DisplayTimes, FEWEST_FRAMES, Trace, is_sold_as, seconds_in},
};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub marks: Vec<Mark>,
    pub caveats: Vec<Caveat>,

    pub advice: Advice,
    pub odd_motion: Option<OddMotion>,
    pub stepping: Stepping,
    pub has_display_times: bool,
    /// Vsync or a cap already holds the frame rate.
    pub throttled: bool,
    /// The rate that a limiter was asked for and the rate that it gives, if it waits whole ms.
    pub whole_ms_limiter_fps: Option<(f64, f64)>,
    /// The game's error on its ordinary frames. `None` where the log cannot be judged.
    pub error_ms: Option<f64>,
    /// The game's error with the long frames too. Only pauses are left out.
    pub whole_error_ms: Option<f64>,
    pub fps: f64,
    /// How long the log is, and how much longer its long frames took than usual ones.
    pub seconds: f64,
    pub lost_ms: f64,
    pub long_frames: Option<LongFrames>,
    /// The frames in which the game was paused, in order, and how long they lasted.
    pub paused_frames: Vec<usize>,
    pub paused_s: f64,
    /// How far the game ends ahead of the clock, if that is far and no finding explains it.
    pub drift_s: Option<f64>,
}

impl Verdict {
    pub fn of(trace: &Trace, options: &AnalysisOptions) -> Self {
        let (frames, seconds) = (trace.frames.len(), seconds_in(&trace.frames));
        let mut verdict = Self {
            caveats: Caveat::all_of(trace, options),
            stepping: Stepping::of(trace, options),
            has_display_times: trace.display_times == DisplayTimes::Logged,
            throttled: refresh::is_throttled(options, frames as f64 / seconds),
            fps: frames as f64 / seconds,
            seconds,
            ..Self::default()
        };
        if trace.is_sampled {
            return Self { findings: vec![sampled::of(frames)], ..verdict };
        } else if frames >= FEWEST_FRAMES {
            verdict.judge(&Measurements::of(trace, options), options);
        } else {
            verdict.findings.extend(trace.missing_time.map(missing_time::of));
        }
        if let Some(too_short) = too_short::find(frames, seconds, verdict.has_a_fault()) {
            verdict.findings.retain(|finding| !finding.is_slight);
            verdict.findings.push(too_short);
            (verdict.error_ms, verdict.whole_error_ms, verdict.advice.recommended) =
                (None, None, None);
        }
        let is_unknown = trace.display_times == DisplayTimes::Unknown
            && options.refresh_hz.is_none()
            && !options.has_vsync
            && !trace.is_simulated();
        let is_at_a_monitors_rate =
            COMMON_MONITORS_HZ.into_iter().any(|hz| is_sold_as(verdict.fps, hz));
        if verdict.is_judged()
            && !verdict.findings.is_empty()
            && is_unknown
            && is_at_a_monitors_rate
        {
            verdict.caveats.push(Caveat::MaybeVsync);
        }
        verdict
    }

    fn judge(&mut self, measured: &Measurements, options: &AnalysisOptions) {
        self.findings = FINDINGS.iter().filter_map(|(_, find)| find(measured)).collect();
        self.advice = Advice::choose(measured, options.rules.options);
        for found in self.findings.iter_mut().filter(|found| {
            [alternating::KIND, uneven_frames::KIND].contains(&found.kind) && !found.is_slight
        }) {
            let search = &found.remedy;
            found.remedy = if self.advice.smooths() {
                let search = if found.kind == alternating::KIND { search } else { "" };
                format!("Smooth dt before you move anything by it. {search}").trim_end().to_owned()
            } else if measured.wrong_speed.is_some()
                || measured.misses.is_some()
                || measured.blame.steps == Some(StepFault::Uneven)
            {
                format!("{search} Do not smooth dt until the other finding is cured.")
            } else {
                format!("{search} Smoothing dt would gain little here.")
            };
        }
        let Measurements { sorted, steps, .. } = measured;
        (self.marks, self.lost_ms) = (marks::marks(sorted), sorted.lost_ms());
        self.point_out_a_leap(measured);
        self.findings.sort_by(|a, b| b.cost_ms2.total_cmp(&a.cost_ms2));

        let whole = StepErrors::counting(sorted, steps.steps_s.iter().copied(), Class::is_playing);
        (self.error_ms, self.whole_error_ms) = (Some(steps.now.error_ms), Some(whole.error_ms));
        (self.odd_motion, self.long_frames) = (measured.odd_motion, measured.long_frames);
        (self.throttled, self.whole_ms_limiter_fps) =
            (measured.throttled, measured.whole_ms_limiter_fps);
        self.paused_frames = sorted.indices_of(Class::Paused).collect();
        self.paused_s =
            self.paused_frames.iter().map(|&index| sorted.times_ms[index]).sum::<f64>() / 1e3;

        let keeps_time = !self.has(wrong_speed::KIND);
        if self.stepping == Stepping::OwnSteps && keeps_time && steps.are_identical(sorted) {
            self.caveats.push(Caveat::IdenticalSteps);
        }
        let drift_ms = steps.now.drift_ms - steps.plain.drift_ms + 1e3 * self.paused_s;
        let is_explained = !keeps_time || self.has_long_frames() || self.odd_motion.is_some();
        let is_far = drift_ms.abs() > 2.0 * MOST_DRIFT_MS;
        self.drift_s = (is_far && !is_explained).then_some(drift_ms / 1e3);
    }

    /// A mean hides one bad frame, so it is marked. The steps are blamed before the frames.
    fn point_out_a_leap(&mut self, measured: &Measurements) {
        let blamed =
            self.findings.iter_mut().rfind(|found| found.is_unevenness && !found.is_slight);
        let Some(finding) = blamed.filter(|_| measured.has_a_lone_leap()) else { return };
        let StepErrors { worst_ms, worst_frame, .. } = measured.steps.now;
        let mark = marks::mark(&measured.sorted, finding.kind, worst_frame);
        if finding.kind != uneven_steps::KIND {
            finding.seen +=
                &format!(" The worst frame is {worst_ms:.0} ms off, at {:.1} s.", mark.at_s);
        }
        self.marks.push(mark);
    }

    /// It is not, if the log is too short or holds only samples.
    pub fn is_judged(&self) -> bool {
        self.error_ms.is_some()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    /// Whether it has a finding that is more than slight.
    pub fn has_a_fault(&self) -> bool {
        self.findings.iter().any(|finding| !finding.is_slight)
    }

    pub fn has_long_frames(&self) -> bool {
        [spikes::KIND, stall::KIND, missed_refresh::KIND].into_iter().any(|kind| self.has(kind))
    }

    pub fn lost_ms_per_s(&self) -> f64 {
        self.lost_ms / self.seconds
    }
}
