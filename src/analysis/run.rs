//! Analyses one log or simulation: gives its verdict, and scores the time-step methods on it.

use std::thread;

use super::{
    advice::Verdict,
    findings::Kind,
    measure::{AnalysisOptions, MethodScore, StepErrors, Stepping, Summary, Timeline, score},
};
use crate::{
    frames::{Origin, Trace},
    timing::Method,
};

/// Scoring four methods takes about as long as the verdict, which runs beside them, so the threads
/// end together.
const METHODS_PER_THREAD: usize = 4;

/// What a report needs of one log or simulation. The frames are not kept, since a report may cover
/// many long logs.
pub struct AnalysedRun {
    pub origin: Origin,
    pub summary: Summary,
    /// The scores of the methods that `--method` named. With no `--method`, a simulation or an
    /// export has every method's, and a log's printed report has none.
    pub scores: Vec<MethodScore>,
    pub verdict: Verdict,
    /// The frame times and errors over time, if a plot was asked for.
    pub timeline: Option<Timeline>,
}

impl AnalysedRun {
    pub fn of(trace: &Trace, origin: Origin, options: &AnalysisOptions) -> Self {
        let (frames, rules, chosen) = (&trace.frames[..], options.rules, &options.chosen);

        let scores_of = &|methods: &[Method]| score(frames, methods, rules, |_, _| {});
        let listed = match &chosen[..] {
            [] if options.exports_scores || options.is_simulated => Method::ALL,
            chosen => chosen,
        };
        let (scores, verdict, summary) = thread::scope(|scope| {
            let start = |methods| scope.spawn(move || scores_of(methods));
            let threads: Vec<_> = listed.chunks(METHODS_PER_THREAD).map(start).collect();
            let summary = scope.spawn(|| Summary::of(frames));
            let verdict = Verdict::of(trace, options);
            let scores = threads.into_iter().flat_map(|thread| thread.join().expect("no panic"));
            (scores.collect::<Vec<_>>(), verdict, summary.join().expect("no panic"))
        });
        let in_use = match verdict.stepping {
            Stepping::Method(method) => Some(method),
            Stepping::OwnSteps => None,
        };
        let plotted = if chosen.is_empty() {
            in_use.into_iter().chain(verdict.recommended()).collect()
        } else {
            chosen.clone()
        };
        let timeline = options
            .keeps_timeline
            .then(|| Timeline::of(trace, plotted, rules, &verdict.paused_frames));
        Self { origin, summary, scores, verdict, timeline }
    }

    /// The errors of the steps that the game logged, if it logged any.
    pub fn own_errors(&self) -> Option<StepErrors> {
        (self.verdict.stepping == Stepping::OwnSteps).then_some(self.verdict.errors)
    }

    pub fn is_sampled(&self) -> bool {
        self.verdict.finding(Kind::Sampled).is_some()
    }

    pub fn is_log(&self) -> bool {
        self.origin.tool.is_some()
    }
}
