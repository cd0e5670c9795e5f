//! Each cause, planted at random rates and sizes, is found, and no other.

use proptest::prelude::*;
use serde_json::Value;
use walkby::{
    analysis::{AnalysisOptions, Verdict, findings::Finding},
    frames::{Frame, RandomFaults, frames_of},
    timing::Method,
};

use crate::harness::{number, seeded};

#[derive(Clone, Copy, Debug)]
struct Game {
    frame_ms: f64,
    frames: usize,
    seed: u64,
}

impl Game {
    /// `time_ms` gets each frame's number and a random number from -1 to 1. An invisible jitter is
    /// added.
    fn run(self, time_ms: impl Fn(usize, f64) -> f64) -> Vec<Frame> {
        let mut rng = RandomFaults::new(self.seed);
        frames_of(
            (0..self.frames)
                .map(|index| (time_ms(index, rng.next_signed()) + 0.05 * rng.next_signed()) / 1e3),
        )
    }

    fn even(self) -> Vec<Frame> {
        self.run(|_, _| self.frame_ms)
    }
}

prop_compose! {
    fn games()(fps in 20.0..360.0f64, seconds in 8.0..20.0f64, seed: u64) -> Game {
        // Two or three ticks of Windows' timer give an even 32 or 21.3 FPS, which is a finding.
        let fps = if [32.0, 21.33].iter().any(|it| (fps - it).abs() < 0.2) { 33.0 } else { fps };
        Game { frame_ms: 1e3 / fps, frames: (fps * seconds) as usize, seed }
    }
}

fn verdict_with(frames: &[Frame], options: AnalysisOptions) -> Verdict {
    Verdict::of(&frames.to_vec().into(), &options)
}

fn verdict_of(frames: &[Frame]) -> Verdict {
    verdict_with(frames, AnalysisOptions::default())
}

fn at_refresh(hz: f64) -> AnalysisOptions {
    AnalysisOptions { refresh_hz: Some(hz), ..AnalysisOptions::default() }
}

fn kinds(verdict: &Verdict) -> Vec<&'static str> {
    verdict.findings.iter().map(|finding| finding.kind().into()).collect()
}

/// A finding's own keys in the JSON.
fn figures_of(finding: &Finding) -> Value {
    serde_json::to_value(&finding.fault).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_smooth_game_gets_no_finding_and_no_advice(game in games(), fraction in 1..4u32) {
        let frames = game.even();
        let verdict = verdict_with(&frames, at_refresh(f64::from(fraction) * 1e3 / game.frame_ms));
        prop_assert!(
            verdict.findings.is_empty()
                && verdict.recommended().is_none()
                && verdict.remarks.iter().all(|remark| !remark.contains("the clock")),
            "{verdict:?}"
        );
    }

    #[test]
    fn regular_spikes_are_counted_and_timed(
        game in games(),
        every in 8..50usize,
        size in 0.0..1.0f64,
    ) {
        let min_ms = (1.6 * game.frame_ms).max(game.frame_ms + 4.5);
        let spike_ms = min_ms + size * (245.0 - min_ms);
        let frames = game.run(|index, _| if index % every == 5 { spike_ms } else { game.frame_ms });
        let verdict = verdict_of(&frames);
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["spikes"]);
        let figures = figures_of(&verdict.findings[0]);
        let (count, period_s) = (&figures["count"], number(&figures["period_s"]));
        prop_assert_eq!(count, (game.frames - 5).div_ceil(every));
        prop_assert!(
            (period_s * 1e3 - (spike_ms + (every - 1) as f64 * game.frame_ms)).abs() < 1.0
                && verdict.recommended().is_none()
        );
    }

    #[test]
    fn a_stall(game in games(), place in 0.0..1.0f64, stall_ms in 251.0..60_000.0f64) {
        let place = (place * game.frames as f64) as usize;
        let frames = game.run(|index, _| if index == place { stall_ms } else { game.frame_ms });
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["stall"]);
    }

    #[test]
    fn an_alternation(game in games(), share in 0.1..0.9f64, phase in 0..2usize) {
        let frames = game.run(|index, _| {
            game.frame_ms * if index % 2 == phase { 1.0 + share } else { 1.0 - share }
        });
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["alternating"]);
    }

    #[test]
    fn a_coarse_clock(
        game in games(),
        tick_ms in prop::sample::select(&[0.5, 1.0, 2.0, 15.625, 54.925][..]),
    ) {
        prop_assume!((0.05..0.95).contains(&(game.frame_ms / tick_ms).fract()));
        let reading_ms = |index: usize| (index as f64 * game.frame_ms / tick_ms).floor() * tick_ms;
        let frames = frames_of(
            (0..game.frames).map(|index| (reading_ms(index + 1) - reading_ms(index)) / 1e3),
        );
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["coarse-clock"]);
    }

    #[test]
    fn uneven_frames(game in games(), share in 0.16..0.3f64) {
        let frames = game.run(|_, random| game.frame_ms * (1.0 + share * random));
        let verdict = verdict_of(&frames);
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["uneven-frames"]);
        let recommended = verdict.recommended();
        prop_assert!(
            recommended == Some(Method::Steady)
                || (recommended.is_none() && verdict.errors.error_ms < 1.3),
            "{verdict:?}"
        );
    }

    #[test]
    fn an_uneven_display(game in games(), share in 0.2..0.45f64) {
        let mut rng = RandomFaults::new(!game.seed);
        let late = |frame: &Frame| {
            frame.shown_at(Some(frame.start_s + (2.0 + share * rng.next_signed()) * game.frame_ms / 1e3))
        };
        let frames: Vec<_> = game.even().iter().map(late).collect();
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["uneven-display"]);
    }

    #[test]
    fn a_rate_off_the_refresh(game in games(), ratio in prop_oneof![0.3..0.98f64, 1.02..1.96]) {
        let frames = game.even();
        prop_assert_eq!(
            kinds(&verdict_with(&frames, at_refresh(ratio * 1e3 / game.frame_ms))),
            ["off-refresh"]
        );
    }

    #[test]
    fn a_change_of_rate(
        game in games(),
        ratio in 1.15..3.0f64,
        place in 0.35..0.65f64,
        slows: bool,
    ) {
        let place = (place * game.frames as f64) as usize;
        let frames = game
            .run(|index, _| game.frame_ms * if (index >= place) == slows { ratio } else { 1.0 });
        let verdict = verdict_of(&frames);
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["rate-change"]);
        let figures = figures_of(&verdict.findings[0]);
        prop_assert!(figures["count"] == 1 && figures["at_s"] == frames[place].start_s, "{figures}");
    }

    #[test]
    fn a_rate_that_swings_up_and_down(game in games(), period_s in 1.0..2.5f64, share in 0.3..0.5f64) {
        prop_assume!(game.frame_ms < 20.0);
        let turns = |index: usize| index as f64 * game.frame_ms / 1e3 / period_s;
        let swing = |index| (std::f64::consts::TAU * turns(index)).sin();
        let frames = game.run(|index, _| game.frame_ms * (1.0 + share * swing(index)));
        prop_assert!(kinds(&verdict_of(&frames)).contains(&"rate-change"));
    }

    #[test]
    fn a_sleep_by_windows_timer(game in games(), long_share in 0.05..=1.2f64, fewest in 1..=5) {
        let ticks = |random: f64| f64::from(fewest) + f64::from((random + 1.0) / 2.0 < long_share);
        let frames = game.run(|_, random| 15.625 * ticks(random));
        prop_assert_eq!(kinds(&verdict_of(&frames)), ["coarse-sleep"]);
    }

    #[test]
    fn whatever_a_finding_says_of_a_frames_length_is_true_of_a_frame_in_the_log(
        game in games(),
        monitor_hz in prop::sample::select(&[60.0, 75.0, 144.0, 240.0][..]),
        noise in 0.0..0.3f64,
        long in prop::collection::vec((0..160usize, 1.0..40.0f64), 1..20),
    ) {
        let ratio = |index: usize| long.iter().find(|(at, _)| *at == index).map_or(1.0, |it| it.1.round());
        let frames = game.run(|index, random| 1e3 / monitor_hz * (ratio(index) + noise * random));
        let has_one_of = |ms: f64, slack_ms: f64| frames.iter().any(|frame| (1e3 * frame.length_s - ms).abs() <= slack_ms);
        let lengths = regex::Regex::new(r"took ([0-9.]+) ms").unwrap();
        let mut checked = 0;
        let verdict = verdict_of(&frames);
        for found in &verdict.findings {
            let text = verdict.text_of(found);
            prop_assert!(figures_of(found)["worst_ms"].as_f64().is_none_or(|ms| has_one_of(ms, 1e-9)));
            for said in lengths.captures_iter(&text) {
                prop_assert!(has_one_of(said[1].parse().unwrap(), 0.5), "{text}");
                checked += 1;
            }
        }
        prop_assume!(checked > 0);
    }

    #[test]
    fn ticks_out_of_step(game in games()) {
        prop_assume!((0.05..0.95).contains(&(game.frame_ms * 0.06).fract()));
        let frames = game.even();
        let options = AnalysisOptions { uses: Some(Method::FixedRaw), ..Default::default() };
        let verdict = verdict_with(&frames, options);
        prop_assert_eq!(kinds(&verdict), ["tick-beat"]);
        prop_assert_eq!(
            verdict.recommended(),
            Some(Method::Fixed)
        );
    }

    #[test]
    fn any_frames_at_all_get_a_verdict_in_finite_figures(
        times_ms in prop::collection::vec(
            prop_oneof![Just(0.0), 0.0..40.0f64, 0.0..900.0f64],
            60..200,
        ),
        uses in prop::sample::select(Method::ALL),
    ) {
        let options = AnalysisOptions { uses: Some(uses), ..Default::default() };
        let verdict = verdict_with(&frames_of(times_ms.iter().map(|ms| ms / 1e3)), options);
        let faults: Vec<_> = verdict.findings.iter().map(|found| &found.fault).collect();
        let all = format!("{} {faults:?} {:?}", verdict.paragraph(), verdict.figures);
        prop_assert!(!all.contains("NaN") && !all.contains("inf"), "{all}");
        // An infinite error only lists its finding first or last, but NaN has no place in the
        // order.
        prop_assert!(verdict.findings.iter().all(|found| !found.squared_error_ms2.is_nan()));
    }
}
