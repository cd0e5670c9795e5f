//! All that walkby concludes of one log or simulation: its findings, and the advice.

use std::thread;

use itertools::Itertools;

use super::{Caveat, method::Advice, remarks};
use crate::{
    analysis::{
        findings::{Finding, Kind, bad_clock, find_all, missing_time, sampled, too_short},
        measure::{
            AnalysisOptions, Class, ClassifiedFrames, GatedFrames, Measurements, RunFigures,
            StepErrors, Stepping, refresh,
        },
    },
    frames::{DisplayTimes, MIN_FRAMES, Trace, seconds_in},
    timing::Method,
};

/// Why a log cannot show how smooth its game is. Every gate fails on such a log.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Unjudged {
    #[strum(transparent)]
    Has(Kind),
    /// Every frame time is the same, so the game printed a constant and measured nothing.
    IdenticalTimes,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The figures by which two builds are compared, or the reason why the log cannot be judged.
    pub figures: Result<RunFigures, Unjudged>,
    /// A warning that the log itself may mislead. The report gives it before the findings.
    pub warning: Option<String>,
    pub findings: Vec<Finding>,
    pub(super) advice: Advice,
    /// The sentences that the report prints after the findings.
    pub remarks: Vec<String>,
    pub caveats: Vec<Caveat>,
    pub stepping: Stepping,
    /// Whether vsync or a cap already holds the frame rate.
    pub throttled: bool,
    /// The game's animation error, over every frame in which it was not paused.
    pub errors: StepErrors,
    pub has_display_times: bool,
    pub gated_frames: Option<GatedFrames>,
    /// The indices of the frames in which the game was paused, in order.
    pub paused_frames: Vec<usize>,
}

impl Verdict {
    pub fn of(trace: &Trace, options: &AnalysisOptions) -> Self {
        let (frames, seconds) = (trace.frames.len(), seconds_in(&trace.frames));
        let unusable = bad_clock::find(trace).or(sampled::find(trace));
        let is_usable = unusable.is_none();
        let can_measure = frames >= MIN_FRAMES && is_usable;
        let measured = can_measure.then(|| Measurements::of(trace, options));
        let mut findings = match &measured {
            Some(measured) => find_all(measured),
            None => Vec::from_iter(unusable.or(missing_time::find(trace))),
        };
        let has_a_fault = findings.iter().any(|found| !found.is_slight());
        let too_short = too_short::find(frames, seconds, has_a_fault).filter(|_| is_usable);
        let measured = measured.filter(|_| too_short.is_none());
        findings.retain(|found| !found.is_slight() || too_short.is_none());
        findings.extend(too_short);

        let caveats = Caveat::all_of(trace, options, measured.as_ref(), &findings);
        let has_display_times = trace.display_times == DisplayTimes::Logged;
        let is_constant = caveats.contains(&Caveat::IdenticalTimes) && !has_display_times;
        let spoils_the_log = |kind: &Kind| {
            matches!(kind, Kind::TooShort | Kind::Sampled | Kind::MissingTime | Kind::BadClock)
        };
        let unjudged = (findings.iter().map(Finding::kind).find(spoils_the_log).map(Unjudged::Has))
            .or(is_constant.then_some(Unjudged::IdenticalTimes));
        let mut verdict = Self {
            figures: unjudged.map_or(Ok(RunFigures::default()), Err),
            warning: None,
            findings,
            advice: Advice::default(),
            remarks: Vec::new(),
            caveats,
            stepping: Stepping::of(trace, options),
            throttled: refresh::is_throttled(options, frames as f64 / seconds),
            errors: StepErrors::default(),
            has_display_times,
            gated_frames: None,
            paused_frames: Vec::new(),
        };
        if let Some(measured) = &measured {
            verdict.advise(measured);
        } else if let Some(steps_s) = &trace.own_steps_s {
            let classified = ClassifiedFrames::of(trace, false);
            verdict.errors = StepErrors::of_all(&classified, steps_s.iter().copied());
        }
        verdict
    }

    fn advise(&mut self, measured: &Measurements) {
        let (advice, figures) = thread::scope(|scope| {
            let figures = scope.spawn(|| RunFigures::of(measured));
            (Advice::choose(measured, &self.findings), figures.join().expect("no panic"))
        });
        self.advice = advice;
        let is_only_constant = self.findings.is_empty() && self.figures.is_err();
        self.warning = remarks::warning(measured, is_only_constant);
        self.remarks.extend(match self.findings[..] {
            [] => (!is_only_constant).then(|| remarks::all_clear(measured)),
            _ => self.advice_apart(),
        });
        let is_smooth = self.figures.is_ok() && self.findings.iter().all(Finding::is_slight);
        self.remarks.extend(remarks::camera(measured).filter(|_| is_smooth));
        self.remarks.extend(remarks::others(&advice, measured, figures.paused_s));
        self.throttled = measured.throttled;
        self.errors = figures.errors;
        self.gated_frames = measured.gated_frames;
        self.paused_frames = measured.classified.indices_of(Class::Paused).collect();
        if self.figures.is_ok() {
            self.figures = Ok(figures);
        }
    }

    pub fn recommended(&self) -> Option<Method> {
        Some(self.advice.recommended?.method)
    }

    pub fn finding(&self, kind: Kind) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.kind() == kind)
    }

    /// Whether the log has a finding of this kind, and it is more than slight.
    pub fn has_fault(&self, kind: Kind) -> bool {
        self.finding(kind).is_some_and(|found| !found.is_slight())
    }

    /// What was seen of `finding`, and what to do about it, on one line.
    pub fn text_of(&self, finding: &Finding) -> String {
        [finding.words().seen.join(" "), self.remedy_for(finding)].join(" ")
    }

    /// The warning, the findings and the remarks, as one paragraph.
    pub fn paragraph(&self) -> String {
        let findings = self.findings.iter().map(|finding| self.text_of(finding));
        self.warning.iter().cloned().chain(findings).chain(self.remarks.clone()).join(" ")
    }
}
