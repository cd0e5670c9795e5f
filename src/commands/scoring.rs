//! Scores and judges one trace, for `walkby compare`.

use std::thread;

use anyhow::{Result, ensure};

use super::{
    flags::TimingFlags,
    input::{Input, USUAL_SECONDS},
};
use crate::{
    report::{Scored, warn},
    score::{Case, OwnScore, Score, Series, Summary, Verdict, score},
    timing::Method,
    trace::Screen,
};

pub struct Scoring<'a> {
    pub timing: &'a TimingFlags,
    pub seconds: Option<f64>,
    /// Whether to keep what a plot needs.
    pub keeps_series: bool,
}

impl Scoring<'_> {
    /// `uses` is the game's method, if the user named it.
    pub fn run(&self, input: &Input, uses: Option<Method>) -> Result<Scored> {
        let mut log = input.load(self.timing, self.seconds.unwrap_or(USUAL_SECONDS))?;
        if let Some(seconds) = self.seconds {
            log.keep(0.0..input.skip_s() + seconds);
            ensure!(!log.frames.is_empty(), "--seconds {seconds} leaves no frame; raise it");
        }
        let (frames, own_steps_s) = (&log.frames[..], log.own_steps_s.as_deref());
        if uses.is_some() && own_steps_s.is_some() {
            warn(format_args!("{}: --uses has no effect, because it has steps", input.name()));
        }
        let rules = self.timing.rules(input.monitor_hz());
        // With no display times, `Screen::Vsync` says whether vsync really held.
        let is_captured_with_vsync =
            self.timing.vsync_at.is_some() && log.screen != Screen::Unknown;
        let case = Case {
            frames,
            screen: log.screen,
            is_sampled: log.is_sampled,
            own_steps_s,
            uses,
            options: rules.options,
            refresh_hz: self.timing.refresh_hz().or(input.monitor_hz()),
            has_vsync: self.timing.settings().vsync || is_captured_with_vsync,
        };
        let (all_scores, verdict, summary) = thread::scope(|scope| {
            let scoring = scope.spawn(|| score(frames, Method::ALL, rules, |_, _| {}));
            let (verdict, summary) = (Verdict::of(&case), Summary::of(frames));
            (scoring.join().expect("scoring does not panic"), verdict, summary)
        });
        let scores_of = |methods: &[Method]| -> Vec<Score> {
            let score_of =
                |method: &Method| all_scores.iter().find(|score| score.method == *method);
            methods.iter().filter_map(score_of).copied().collect()
        };

        let (chosen, used) = (self.timing.methods(), uses.unwrap_or(Method::Variable));
        let own = own_steps_s.map(|steps_s| OwnScore::of(frames, steps_s));
        let advised = verdict.recommended.map(|(method, _)| method);
        let now_and_advised = own.is_none().then_some(used).into_iter().chain(advised).collect();
        let featured = if chosen.is_empty() { now_and_advised } else { chosen.clone() };
        Ok(Scored {
            source: input.name(),
            tool: input.is_log().then_some(log.tool),
            summary,
            scores: scores_of(if chosen.is_empty() { Method::ALL } else { &chosen }),
            featured_scores: scores_of(&featured),
            own,
            now: own.unwrap_or((&scores_of(&[used])[0]).into()),
            verdict,
            series: self.keeps_series.then(|| Series::of(frames, featured, rules, own_steps_s)),
            program: log.program,
            read_as: log.read_as,
        })
    }
}
