//! Takes one trace through the first three steps: measure, name and advise.

use std::thread;

use super::{
    advice::Verdict,
    measure::{AnalysisOptions, MethodScore, StepErrors, Stepping, Summary, Timeline, score},
};
use crate::{frames::Trace, timing::Method};

/// Scoring four methods takes about as long as the verdict does.
const METHODS_PER_THREAD: usize = 4;

pub struct JudgedRun {
    /// The trace, without its frames and their figures, which would keep every log of a report in
    /// memory.
    pub trace: Trace,
    pub summary: Summary,
    /// The scores of the methods that were asked for. If none was, an export or a simulation has
    /// them all.
    pub scores: Vec<MethodScore>,

    pub verdict: Verdict,
    /// The figures over time, which are kept only for a plot.
    pub timeline: Option<Timeline>,
}

impl JudgedRun {
    pub fn of(trace: Trace, options: &AnalysisOptions) -> Self {
        let (frames, rules, chosen) = (&trace.frames[..], options.rules, &options.chosen);

        let scores_of = &|methods: &[Method]| score(frames, methods, rules, |_, _| {});
        let listed = match &chosen[..] {
            [] if options.exports_scores || trace.is_simulated() => Method::ALL,

            chosen => chosen,
        };
        let (scores, verdict, summary) = thread::scope(|scope| {
            let start = |methods| scope.spawn(move || scores_of(methods));
            let threads: Vec<_> = listed.chunks(METHODS_PER_THREAD).map(start).collect();
            let summary = scope.spawn(|| Summary::of(frames));
            let verdict = Verdict::of(&trace, options);
            let scores = threads.into_iter().flat_map(|thread| thread.join().expect("no panic"));
            (scores.collect::<Vec<_>>(), verdict, summary.join().expect("no panic"))
        });
        let in_use = match verdict.stepping {
            Stepping::Method(method) => Some(method),
            Stepping::OwnSteps => None,
        };
        let plotted = if chosen.is_empty() {
            in_use.into_iter().chain(verdict.recommended).collect()
        } else {
            chosen.clone()
        };
        let timeline = options
            .keeps_timeline
            .then(|| Timeline::of(&trace, plotted, rules, &verdict.paused_frames));
        let trace = Trace {
            frames: Vec::new(),
            lines: Vec::new(),
            parts: Vec::new(),
            messages: Vec::new(),
            own_steps_s: None,
            ..trace
        };
        Self { trace, summary, scores, verdict, timeline }
    }

    /// The errors of the steps that the game logged, if it logged any.
    pub fn own_errors(&self) -> Option<StepErrors> {
        (self.verdict.stepping == Stepping::OwnSteps).then_some(self.verdict.errors)
    }

    pub fn is_log(&self) -> bool {
        !self.trace.is_simulated()
    }
}
