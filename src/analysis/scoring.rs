//! Scores and judges one trace, for `walkby compare`.

use std::thread;

use super::{GameFacts, OwnScore, OwnSteps, Score, Scored, Summary, Timeline, Verdict, score};
use crate::{
    frames::{Trace, walk::Rules},
    timing::Method,
};

/// Scoring four methods takes about as long as the verdict does.
const METHODS_PER_THREAD: usize = 4;

/// What the user has said about a trace, and wants to know of it.
pub struct Scoring {
    pub rules: Rules,
    /// The game's method, the monitor's rate, and whether there was vsync, as far as they are known.
    pub uses: Option<Method>,
    pub refresh_hz: Option<f64>,
    pub has_vsync: bool,
    /// The methods that were asked for, if any were.
    pub chosen: Vec<Method>,
    /// Whether an export lists every method's scores. A log's report needs only two.
    pub exports_scores: bool,
    /// Whether to keep what a plot needs.
    pub keeps_timeline: bool,
    pub is_gated: bool,
}

impl Scoring {
    pub fn run(self, trace: Trace) -> Scored {
        let Self { rules, uses, refresh_hz, has_vsync, chosen, is_gated, .. } = self;
        let (frames, own_steps_s) = (&trace.frames[..], trace.own_steps_s.as_deref());
        let game = GameFacts {
            frames,
            display_times: trace.display_times,
            is_simulated: trace.origin.is_none(),
            is_sampled: trace.is_sampled,
            missing_time: trace.missing_time,
            own_steps_s,
            uses,
            options: rules.options,
            refresh_hz,
            has_vsync,
            is_gated,
        };
        let used = uses.unwrap_or(Method::Variable);
        let scores_of = |game: &GameFacts, methods: &[Method]| {
            score(game.frames, methods, Rules { options: game.options, ..rules }, |_, _| {})
        };
        let listed = match &chosen[..] {
            [] if self.exports_scores || game.is_simulated => Method::ALL,
            // `steady` is the usual advice, so it is scored while the verdict is being reached.
            [] => &[used, Method::Steady],
            chosen => chosen,
        };

        let (scores, verdict, summary) = thread::scope(|scope| {
            let (game, scores_of) = (&game, &scores_of);
            let start = |methods| scope.spawn(move || scores_of(game, methods));
            let threads: Vec<_> = listed.chunks(METHODS_PER_THREAD).map(start).collect();
            let summary = scope.spawn(|| Summary::of(frames));
            let verdict = Verdict::of(game);
            let scores = threads.into_iter().flat_map(|thread| thread.join().expect("no panic"));
            (scores.collect::<Vec<_>>(), verdict, summary.join().expect("no panic"))
        });
        let score_of = |method: Method| {
            let listed = scores.iter().find(|score| score.method == method);
            listed.copied().unwrap_or_else(|| scores_of(&game, &[method])[0])
        };

        let paused_frames = &verdict.paused_frames;
        let own_steps = own_steps_s.map(|steps_s| OwnSteps { steps_s, paused_frames });
        let own = own_steps.map(|own| OwnScore::of(frames, own));
        let used_score = own.is_none().then(|| score_of(used));
        let advised_score = verdict.advice.recommended.map(|(method, _)| score_of(method));
        let featured_scores: Vec<Score> = if chosen.is_empty() {
            used_score.into_iter().chain(advised_score).collect()
        } else {
            scores.clone()
        };
        let featured = featured_scores.iter().map(|score| score.method).collect();
        Scored {
            source: trace.name,
            origin: trace.origin,
            summary,
            scores,
            featured_scores,
            own,
            now: own
                .or(used_score.as_ref().map(OwnScore::from))
                .expect("it has steps, or a method"),
            timeline: self.keeps_timeline.then(|| Timeline::of(frames, featured, rules, own_steps)),
            verdict,
        }
    }
}
