//! Takes one trace through the first three steps: measure, name and advise.

use std::thread;

use super::{
    advice::Verdict,
    measure::{AnalysisOptions, MethodScore, OwnScore, OwnSteps, Summary, Timeline, score},
};
use crate::{frames::Trace, timing::Method};

/// Scoring four methods takes about as long as the verdict does.
const METHODS_PER_THREAD: usize = 4;

pub struct JudgedRun {
    /// The trace, without its frames and steps, which would keep every log of a report in memory.
    pub trace: Trace,
    pub summary: Summary,
    /// The scores of the methods that were asked for. If none was, an export or a simulation has
    /// them all.
    pub scores: Vec<MethodScore>,
    pub featured_scores: Vec<MethodScore>,
    /// The score of the steps that the game logged.
    pub own: Option<OwnScore>,
    pub now: OwnScore,
    pub verdict: Verdict,
    /// The figures over time, which are kept only for a plot.
    pub timeline: Option<Timeline>,
}

impl JudgedRun {
    pub fn of(trace: Trace, options: &AnalysisOptions) -> Self {
        let (frames, rules, chosen) = (&trace.frames[..], options.rules, &options.chosen);
        let used = options.uses.unwrap_or(Method::Variable);
        let scores_of = &|methods: &[Method]| score(frames, methods, rules, |_, _| {});
        let listed = match &chosen[..] {
            [] if options.exports_scores || trace.is_simulated() => Method::ALL,
            [] => &[used, Method::Steady],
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
        let score_of = |method: Method| {
            let listed = scores.iter().find(|score| score.method == method);
            listed.copied().unwrap_or_else(|| scores_of(&[method])[0])
        };
        let paused_frames = &verdict.paused_frames;
        let own_steps =
            trace.own_steps_s.as_deref().map(|steps_s| OwnSteps { steps_s, paused_frames });
        let own = own_steps.map(|own| OwnScore::of(frames, own));
        let used_score = own.is_none().then(|| score_of(used));
        let advised_score = verdict.advice.recommended.map(|(method, _)| score_of(method));
        let featured_scores: Vec<_> = if chosen.is_empty() {
            used_score.into_iter().chain(advised_score).collect()
        } else {
            scores.clone()
        };
        let featured = featured_scores.iter().map(|score| score.method).collect();
        Self {
            summary,
            scores,
            featured_scores,
            own,
            now: own
                .or(used_score.as_ref().map(OwnScore::from))
                .expect("it has steps, or a method"),
            timeline: options
                .keeps_timeline
                .then(|| Timeline::of(frames, featured, rules, own_steps)),
            verdict,
            trace: Trace { frames: Vec::new(), own_steps_s: None, ..trace },
        }
    }

    pub fn is_log(&self) -> bool {
        !self.trace.is_simulated()
    }

    pub fn title(&self) -> String {
        let Trace { name, tool, program, .. } = &self.trace;
        let program = program.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
        if self.is_log() {
            format!("Log {name}{program}, from {tool}")
        } else {
            format!("Simulated: {name}")
        }
    }
}
