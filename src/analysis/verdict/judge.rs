//! Measures a trace, looks for each finding in it, and puts the worst first.

use super::{
    Advice, Case, Caveat, GameFacts, LongFrames, Mark, Stepping,
    evidence::{Class, Evidence},
    method::MOST_DRIFT_MS,
    step_errors::StepErrors,
};
use crate::{
    analysis::findings::{
        FINDINGS, Finding, Kind, missed_refresh, missing_time, off_refresh, sampled, spikes, stall,
        too_short, uneven_steps, wrong_speed,
    },
    frames::{DisplayTimes, FEWEST_FRAMES, seconds_in},
};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub marks: Vec<Mark>,
    pub caveats: Vec<Caveat>,

    pub advice: Advice,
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
    pub fn of(game: &GameFacts) -> Self {
        let capped = off_refresh::capped_off_refresh(game);
        let evidence = Evidence::of(game, game.is_on_refreshes() && capped.is_none());
        let (frames, seconds) = (game.frames.len(), seconds_in(game.frames));
        let mut verdict = Self {
            caveats: Caveat::all_of(game),
            stepping: game.stepping(),
            has_display_times: game.display_times == DisplayTimes::Logged,
            throttled: off_refresh::is_throttled(game, 1e3 / evidence.usual_ms()),
            fps: frames as f64 / seconds,
            seconds,
            ..Self::default()
        };
        if game.is_sampled {
            return Self { findings: vec![sampled::of(frames)], ..verdict };
        } else if frames >= FEWEST_FRAMES {
            verdict.judge(Case::of(game, evidence, capped));
        } else {
            verdict.findings.extend(game.missing_time.map(missing_time::of));
        }
        if let Some(too_short) = too_short::find(frames, seconds, verdict.has_a_fault()) {
            verdict.findings.retain(|finding| !finding.is_slight);
            verdict.findings.push(too_short);
            (verdict.error_ms, verdict.whole_error_ms, verdict.advice.recommended) =
                (None, None, None);
        }
        if verdict.is_judged() && !verdict.findings.is_empty() && game.may_have_had_vsync() {
            verdict.caveats.push(Caveat::MaybeVsync);
        }
        verdict
    }

    fn judge(&mut self, mut case: Case) {
        let find_all = |case: &Case| FINDINGS.iter().filter_map(|(_, find)| find(case)).collect();
        self.findings = find_all(&case);
        // An all-clear must be earned.
        if self.findings.is_empty() && case.steps.now.is_visible() {
            case.blame_the_likelier_cause();
            self.findings = find_all(&case);
        }
        let Case { evidence, steps, .. } = &case;
        (self.marks, self.lost_ms) = (evidence.marks(), evidence.lost_ms());
        self.point_out_a_leap(&case);
        self.findings.sort_by(|a, b| b.cost_ms2.total_cmp(&a.cost_ms2));

        let whole =
            StepErrors::counting(evidence, steps.steps_s.iter().copied(), Class::is_playing);
        (self.error_ms, self.whole_error_ms) = (Some(steps.now.error_ms), Some(whole.error_ms));
        (self.advice, self.long_frames) = (case.advice, case.long_frames);
        (self.throttled, self.whole_ms_limiter_fps) = (case.throttled, case.whole_ms_limiter_fps);
        self.paused_frames = evidence.indices_of(Class::Paused).collect();
        self.paused_s =
            self.paused_frames.iter().map(|&index| evidence.times_ms[index]).sum::<f64>() / 1e3;

        let keeps_time = !self.has(wrong_speed::KIND);
        if self.stepping == Stepping::OwnSteps && keeps_time && steps.are_identical(evidence) {
            self.caveats.push(Caveat::IdenticalSteps);
        }
        let drift_ms = steps.now.drift_ms - steps.plain.drift_ms + 1e3 * self.paused_s;
        let is_explained =
            !keeps_time || self.has_long_frames() || self.advice.odd_motion.is_some();
        let is_far = drift_ms.abs() > 2.0 * MOST_DRIFT_MS;
        self.drift_s = (is_far && !is_explained).then_some(drift_ms / 1e3);
    }

    /// A mean hides one bad frame, so it is marked. The steps are blamed before the frames.
    fn point_out_a_leap(&mut self, case: &Case) {
        let blamed =
            self.findings.iter_mut().rfind(|found| found.is_unevenness && !found.is_slight);
        let Some(finding) = blamed.filter(|_| case.has_a_lone_leap()) else { return };
        let StepErrors { worst_ms, worst_frame, .. } = case.steps.now;
        let mark = case.evidence.mark(finding.kind, worst_frame);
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
