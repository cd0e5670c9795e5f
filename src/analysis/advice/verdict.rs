//! All that walkby concludes of one trace.

use std::thread;

use super::{Caveat, method::Advice, remarks};
use crate::{
    analysis::{
        findings::{Finding, Kind, find_all, missing_time, sampled, too_short},
        measure::{
            AnalysisOptions, Class, ClassifiedFrames, LongFrames, Measurements, RunFigures,
            StepErrors, Stepping, refresh,
        },
    },
    frames::{DisplayTimes, MIN_FRAMES, Trace, seconds_in},
    timing::Method,
};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// A warning that the log itself may mislead. The report gives it before the findings.
    pub warning: Option<String>,
    pub findings: Vec<Finding>,
    /// The sentences that follow the findings.
    pub remarks: Vec<String>,
    pub caveats: Vec<Caveat>,
    pub recommended: Option<Method>,
    pub stepping: Stepping,
    /// Whether vsync or a cap already holds the frame rate.
    pub throttled: bool,
    /// The figures that before and after compares. They are `None` where the log cannot be judged.
    pub figures: Option<RunFigures>,
    /// The game's errors in all the frames that it played.
    pub errors: StepErrors,
    pub has_display_times: bool,
    pub gated_frames: Option<LongFrames>,
    /// The frames in which the game was paused, in order, and how long they lasted.
    pub paused_frames: Vec<usize>,
    pub paused_s: f64,
}

impl Verdict {
    pub fn of(trace: &Trace, options: &AnalysisOptions) -> Self {
        let (frames, seconds) = (trace.frames.len(), seconds_in(&trace.frames));
        let can_measure = frames >= MIN_FRAMES && !trace.is_sampled;
        let measured = can_measure.then(|| Measurements::of(trace, options));
        let mut findings = match &measured {
            Some(measured) => find_all(measured),
            None if trace.is_sampled => vec![sampled::of(frames)],
            None => Vec::from_iter(trace.missing_time.map(missing_time::of)),
        };
        let has_a_fault = findings.iter().any(|found| !found.is_slight);
        let too_short = too_short::find(frames, seconds, has_a_fault).filter(|_| !trace.is_sampled);
        let measured = measured.filter(|_| too_short.is_none());
        findings.retain(|found| !found.is_slight || too_short.is_none());
        findings.extend(too_short);

        let unadvised = Self {
            caveats: Caveat::all_of(trace, options, measured.as_ref(), &findings),
            findings,
            stepping: Stepping::of(trace, options),
            throttled: refresh::is_throttled(options, frames as f64 / seconds),

            has_display_times: trace.display_times == DisplayTimes::Logged,
            ..Self::default()
        };
        match (&measured, &trace.own_steps_s) {
            (Some(measured), _) => unadvised.with_advice(measured, options),
            (None, Some(steps_s)) => {
                let errors = StepErrors::of_all(
                    &ClassifiedFrames::of(trace, false),
                    steps_s.iter().copied(),
                );
                Self { errors, ..unadvised }
            }
            (None, None) => unadvised,
        }
    }

    fn with_advice(mut self, measured: &Measurements, options: &AnalysisOptions) -> Self {
        let classified = &measured.classified;
        let paused_frames: Vec<_> = classified.indices_of(Class::Paused).collect();
        let paused_s =
            paused_frames.iter().map(|&index| classified.times_ms[index]).sum::<f64>() / 1e3;
        let (advice, figures) = thread::scope(|scope| {
            let figures = scope.spawn(|| RunFigures::of(measured));
            (Advice::choose(measured, options.rules.options), figures.join().expect("no panic"))
        });
        let has_constant_times = self.findings.is_empty() && self.has_constant_times();
        let conclusion = match self.findings[..] {
            [] => (!has_constant_times).then(|| remarks::all_clear(measured)),
            _ => remarks::add_to_remedies(
                &mut self.findings,
                &advice,
                measured,
                options.rules.options,
            ),
        };
        Self {
            warning: remarks::warning(measured, has_constant_times),
            remarks: conclusion
                .into_iter()
                .chain(remarks::others(&advice, measured, paused_s))
                .collect(),
            recommended: advice.recommended.map(|(method, _)| method),
            throttled: measured.throttled,
            errors: figures.errors,
            figures: Some(figures),
            gated_frames: measured.gated_frames,
            paused_frames,
            paused_s,
            ..self
        }
    }

    /// Whether the log could be judged. One that is too short, or holds only samples, cannot be.
    pub fn is_judged(&self) -> bool {
        self.figures.is_some()
    }

    pub fn finding(&self, kind: Kind) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.kind == kind)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.finding(kind).is_some()
    }

    /// Whether the log's frame times are a constant, and no display times show what really
    /// happened.
    fn has_constant_times(&self) -> bool {
        self.caveats.contains(&Caveat::IdenticalTimes) && !self.has_display_times
    }

    /// The finding or the caveat, if there is one, that keeps the log from showing how smooth the
    /// game is. Every gate fails on it.
    pub fn why_unjudged(&self) -> Option<&'static str> {
        let kinds = [too_short::KIND, sampled::KIND, missing_time::KIND];
        let finding =
            self.findings.iter().map(|found| found.kind).find(|kind| kinds.contains(kind));
        finding.or(self.has_constant_times().then(|| Caveat::IdenticalTimes.name()))
    }

    /// How many of the findings are more than slight.
    pub fn faults(&self) -> usize {
        self.findings.iter().filter(|finding| !finding.is_slight).count()
    }

    /// The warning, the findings and the remarks, as one paragraph.
    pub fn paragraph(&self) -> String {
        let findings = self.findings.iter().map(Finding::text);
        self.warning
            .iter()
            .cloned()
            .chain(findings)
            .chain(self.remarks.clone())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
