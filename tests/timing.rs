//! Each method, the limiter and the counter, held to their promises with time advanced by hand.

use std::time::{Duration, Instant};

use proptest::{prelude::*, test_runner::RngSeed};
use walkby::timing::{
    FpsCounter, FrameLimiter, MAX_TICKS_PER_FRAME, Method, Options, Stepper, tick_limit_for,
};

const BASE_FRAME_S: f64 = 1.0 / 60.0;

fn started(method: Method) -> Stepper {
    let mut stepper = Stepper::new(method, Options::default());
    stepper.advance(0.0);
    stepper
}

fn gain_s(stepper: &mut Stepper, frame_s: f64) -> f64 {
    let advance = stepper.advance(frame_s);
    advance.step_s * f64::from(advance.count)
}

/// Game time minus clock time after all these frames.
fn drift_s(method: Method, frames_s: &[f64]) -> f64 {
    let mut stepper = started(method);
    frames_s.iter().map(|&frame_s| gain_s(&mut stepper, frame_s) - frame_s).sum()
}

fn frames_up_to(longest_s: f64) -> impl Strategy<Value = Vec<f64>> {
    let frame_s = prop_oneof![1 => Just(0.0), 3 => 0.0..0.002, 6 => 0.0..0.05, 1 => 0.0..longest_s];
    prop::collection::vec(frame_s, 1..400)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_method_ever_draws_backwards(frames_s in frames_up_to(100.0)) {
        for &method in Method::ALL {
            let mut stepper = Stepper::new(method, Options::default());
            let mut lag_s = stepper.advance(0.0).drawing_lag_s();
            for &frame_s in &frames_s {
                let advance = stepper.advance(frame_s);
                prop_assert!(advance.step_s >= 0.0 && (0.0..=1.0).contains(&advance.interpolation));
                let drawn_gain_s =
                    advance.step_s * f64::from(advance.count) + lag_s - advance.drawing_lag_s();
                prop_assert!(drawn_gain_s >= -1e-12, "{method} drew {drawn_gain_s} s");
                lag_s = advance.drawing_lag_s();
            }
        }
    }

    #[test]
    fn variable_and_snapped_keep_the_clocks_time(frames_s in frames_up_to(100.0)) {
        prop_assert_eq!(drift_s(Method::Variable, &frames_s), 0.0);
        prop_assert!(drift_s(Method::Snapped, &frames_s).abs() <= BASE_FRAME_S / 2.0 + 2e-6);
    }

    #[test]
    fn the_fixed_methods_keep_the_clocks_time_within_their_tick_limit(
        frames_s in frames_up_to(0.25),
    ) {
        for method in [Method::Fixed, Method::FixedRaw] {
            prop_assert!((-BASE_FRAME_S..2e-6).contains(&drift_s(method, &frames_s)));
        }
    }

    #[test]
    fn steady_settles_within_a_frame_and_a_clock_tick(
        past_s in frames_up_to(100.0),
        fps in 4.5..2000.0f64,
        tick_s in prop_oneof![Just(1e-9), 1e-4..0.06],
    ) {
        let mut stepper = started(Method::Steady);
        let mut drift_s: f64 =
            past_s.iter().map(|&frame_s| gain_s(&mut stepper, frame_s) - frame_s).sum();
        let reading_s = |frame: u32| (f64::from(frame) / fps / tick_s).floor() * tick_s;
        for frame in 1..2500 {
            drift_s += gain_s(&mut stepper, reading_s(frame) - reading_s(frame - 1)) - 1.0 / fps;
            prop_assert!(
                frame < 2000 || drift_s.abs() < 1.0 / fps + tick_s,
                "{drift_s} s at frame {frame}"
            );
        }
    }

    #[test]
    fn steady_follows_even_frames_from_the_fourth_after_any_hitch_or_change_of_rate(
        stretches in prop::collection::vec(
            (5.0..1000.0f64, 1..120u32, prop::collection::vec(0.001..0.3f64, 0..4)),
            1..12,
        ),
    ) {
        let mut stepper = started(Method::Steady);
        let mut drift_s = 0.0;
        for (fps, frames, hitches_s) in stretches {
            for frame in 1..=frames {
                let share = gain_s(&mut stepper, 1.0 / fps) * fps;
                prop_assert!(
                    frame < 4 || (0.75..=1.25).contains(&share),
                    "{share} of frame {frame} at {fps} FPS"
                );
                drift_s += (share - 1.0) / fps;
            }
            drift_s += hitches_s
                .iter()
                .map(|&hitch_s| gain_s(&mut stepper, hitch_s) - hitch_s)
                .sum::<f64>();
        }
        drift_s +=
            (0..2000).map(|_| gain_s(&mut stepper, BASE_FRAME_S) - BASE_FRAME_S).sum::<f64>();
        prop_assert!(drift_s.abs() < 1e-4, "it still owes {drift_s} s");
    }

    #[test]
    fn snapped_takes_whole_refresh_periods(frames_s in frames_up_to(1.0)) {
        let mut stepper = started(Method::Snapped);
        for frame_s in frames_s {
            let periods = gain_s(&mut stepper, frame_s) * 60.0;
            prop_assert!((periods - periods.round()).abs() < 1e-9);
        }
    }

    #[test]
    fn average_and_blended_use_the_last_60_frames_or_those_so_far(frames_s in frames_up_to(1.0)) {
        let (mut average, mut blended) = (started(Method::Average), started(Method::Blended));
        for (index, &frame_s) in frames_s.iter().enumerate() {
            let recent_s = &frames_s[index.saturating_sub(59)..=index];
            let mean_s = recent_s.iter().sum::<f64>() / recent_s.len() as f64;
            prop_assert!((gain_s(&mut average, frame_s) - mean_s).abs() < 1e-12);
            prop_assert!((gain_s(&mut blended, frame_s) - (mean_s + frame_s) / 2.0).abs() < 1e-12);
        }
    }
}

#[test]
fn the_running_sum_equals_a_fresh_sum_after_ten_million_frames() {
    let frame_s = |frame: u64| match frame % 100_003 {
        0 => 3600.0,
        _ => (frame.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64 * 2e-9,
    };
    let last_step_s = |frames: std::ops::Range<u64>| {
        let mut stepper = started(Method::Average);
        frames.fold(0.0, |_, frame| gain_s(&mut stepper, frame_s(frame)))
    };
    assert_eq!(last_step_s(0..10_000_000), last_step_s(9_999_940..10_000_000));
}

#[test]
fn the_first_frame_moves_nothing() {
    for &method in Method::ALL {
        assert_eq!(gain_s(&mut Stepper::new(method, Options::default()), 0.0), 0.0, "{method}");
    }
}

#[test]
fn a_broken_frame_time_counts_as_zero() {
    for frame_s in [-1.0, f64::NAN, f64::INFINITY] {
        for &method in &Method::ALL[1..] {
            assert!(
                gain_s(&mut started(method), frame_s).abs() < 1e-12,
                "{method} given {frame_s}"
            );
        }
    }
}

#[test]
fn a_broken_frame_time_counts_as_zero_in_a_method_that_has_a_history() {
    for frame_s in [-1.0, f64::NAN, f64::INFINITY] {
        for &method in Method::ALL {
            let mut broken = started(method);
            (0..100).for_each(|frame| _ = broken.advance(0.01 + f64::from(frame % 3) * 0.004));
            let mut zero = broken.clone();
            assert_eq!(broken.advance(frame_s), zero.advance(0.0), "{method} given {frame_s}");
            assert_eq!(broken.advance(0.01), zero.advance(0.01), "{method} after {frame_s}");
        }
    }
}

#[test]
fn a_broken_frame_time_counts_as_zero_in_the_counter() {
    let mut counter = FpsCounter::default();
    [0.25, f64::NAN, -1.0, f64::INFINITY, 0.75]
        .into_iter()
        .for_each(|frame_s| counter.record(frame_s));
    assert_eq!(counter.fps(), 5.0);
}

#[test]
fn steady_passes_hitches_through_and_does_not_lurch_after_them() {
    let even = |fps: u32, seconds: u32| vec![1.0 / f64::from(fps); (fps * seconds) as usize];
    for frames_s in [
        [even(60, 2), vec![0.2, 0.2], even(60, 2)].concat(),
        [even(30, 2), vec![0.24], even(120, 2)].concat(),
        [even(1000, 5), vec![0.2]].concat().repeat(4),
    ] {
        let mut stepper = started(Method::Steady);
        for frame_s in frames_s {
            let share = gain_s(&mut stepper, frame_s) / frame_s;
            assert!((share - 1.0).abs() < 1e-6, "{share} of a frame of {frame_s} s");
        }
    }
}

#[test]
fn the_tick_limit_suits_the_tick_rate_unless_it_is_set() {
    let usual_limit = Options::default().max_ticks_per_frame;
    for (max_ticks_per_frame, ticks) in
        [(usual_limit, 10_000), (MAX_TICKS_PER_FRAME, 9_000), (tick_limit_for(1000.0), 10_000)]
    {
        let mut options = Options::default();
        options.tick_rate_hz = 1000.0;
        options.max_ticks_per_frame = max_ticks_per_frame;
        let mut stepper = Stepper::new(Method::Fixed, options);
        assert_eq!((0..600).map(|_| stepper.advance(BASE_FRAME_S).count).sum::<u32>(), ticks);
    }
}

#[test]
fn fixed_ticks_once_a_frame_at_exactly_60_fps() {
    let mut stepper = started(Method::Fixed);
    for frame in 1..100_000 {
        let frame_s = f64::from(frame) / 60.0 - f64::from(frame - 1) / 60.0;
        assert_eq!(stepper.advance(frame_s).count, 1, "frame {frame}");
    }
}

#[test]
fn fixed_drops_the_time_beyond_its_tick_limit() {
    let mut stepper = started(Method::Fixed);
    assert_eq!(stepper.advance(60.0).count, MAX_TICKS_PER_FRAME);
    assert_eq!(stepper.advance(BASE_FRAME_S).count, 1);
}

#[test]
fn steady_passes_a_stall_straight_through() {
    let mut stepper = started(Method::Steady);
    let steps_s = [0.01, 0.01, 0.26, 0.01].map(|frame_s| gain_s(&mut stepper, frame_s));
    assert_eq!(steps_s, [0.01, 0.01, 0.26, 0.01]);
}

#[test]
fn the_factor_cap_never_repays_the_excess() {
    let mut stepper = started(Method::Variable);
    stepper.set_max_factor(Some(4.0));
    assert_eq!(gain_s(&mut stepper, 1.0), 4.0 / 60.0);
    assert_eq!(gain_s(&mut stepper, 0.01), 0.01);
}

#[test]
fn late_wakes_cost_the_limiter_no_rate_and_a_stall_brings_no_burst() {
    let start = Instant::now();
    let at = |ms| start + Duration::from_millis(ms);
    let mut limiter = FrameLimiter::new(100.0);
    limiter.start_frame(start);
    for frame in 1..=1000 {
        limiter.start_frame(at(frame * 10 + frame % 4));
    }
    assert_eq!(limiter.deadline(), Some(at(10_010)));
    limiter.start_frame(at(12_345));
    assert_eq!(limiter.deadline(), Some(at(12_355)));
}

#[test]
fn the_counter_shows_the_rate_so_far_and_then_each_whole_second() {
    let mut counter = FpsCounter::default();
    assert_eq!(counter.fps(), 0.0);
    let readings = [0.25, 0.25, 0.25, 0.25, 0.5, 0.5].map(|frame_s| {
        counter.record(frame_s);
        counter.fps()
    });
    assert_eq!(readings, [4.0, 4.0, 4.0, 4.0, 4.0, 2.0]);
}

#[test]
fn steady_forgets_the_long_frames_that_a_game_begins_with() {
    let noise_s = |frame: u32| 1e-3 * f64::from(frame * frame).sin();
    for first_frames_s in [&[0.25][..], &[0.05], &[0.25, 0.2], &[0.2, 0.03, 0.08, 0.002]] {
        let mut stepper = started(Method::Steady);
        first_frames_s.iter().for_each(|&frame_s| _ = stepper.advance(frame_s));
        let error_s = |frame| {
            let read_s = BASE_FRAME_S + noise_s(frame + 1) - noise_s(frame);
            (gain_s(&mut stepper, read_s) - BASE_FRAME_S).abs()
        };
        let second_second_s: f64 = (0..120).map(error_s).collect::<Vec<_>>()[60..].iter().sum();
        assert!(second_second_s / 60.0 < 0.15e-3, "{first_frames_s:?}");
    }
}

#[test]
fn a_stepper_panics_only_for_an_option_that_its_method_uses() {
    let mut options = Options::default();
    options.tick_rate_hz = f64::NAN;
    let panics = |method| std::panic::catch_unwind(|| Stepper::new(method, options)).is_err();
    assert_eq!([Method::Steady, Method::Fixed].map(panics), [false, true]);
}
