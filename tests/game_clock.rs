//! `GameClock`, held to its promises with time advanced by hand.

use std::time::Duration;

use proptest::{prelude::*, test_runner::RngSeed};
use walkby::timing::{GameClock, GameFrame};

fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

/// 200 frames of 13 to 19 ms.
fn uneven(clock: &mut GameClock) -> Vec<GameFrame> {
    (0..200).map(|frame| clock.advance(ms(13 + frame * frame % 7))).collect()
}

fn ticks(frames: &[GameFrame]) -> usize {
    frames.iter().map(|frame| frame.ticks().len()).sum()
}

#[test]
fn a_frame_counts_for_250_ms_at_most_unless_told_otherwise() {
    assert_eq!(GameClock::new().advance(ms(60_000)).delta(), ms(250));
    assert_eq!(GameClock::new().with_max_frame(ms(900)).advance(ms(60_000)).delta(), ms(900));
}

#[test]
fn smoothing_and_fixed_ticks_are_separate_choices_that_combine() {
    let shake = |frames: &[GameFrame]| {
        frames.windows(2).map(|pair| pair[0].delta().abs_diff(pair[1].delta())).sum::<Duration>()
    };
    let run = |is_smoothed| {
        uneven(&mut GameClock::new().with_smoothing(is_smoothed).with_tick_rate(100.0))
    };
    let (raw, smoothed) = (run(false), run(true));
    assert!(shake(&smoothed[50..]) < shake(&raw[50..]) / 5);
    assert!(ticks(&raw).abs_diff(ticks(&smoothed)) <= 1 && ticks(&raw) == 299);
    assert!(smoothed.iter().flat_map(GameFrame::ticks).all(|tick| tick == ms(10)));

    let untimed = GameClock::new().advance(ms(16));
    assert_eq!((untimed.ticks().collect(), untimed.interpolation()), (vec![ms(16)], 1.0));
}

#[test]
fn a_thousand_ticks_a_second_all_run_at_60_fps() {
    let mut clock = GameClock::new().with_tick_rate(1000.0);
    let frames: Vec<_> =
        (0..600).map(|_| clock.advance(Duration::from_nanos(16_666_667))).collect();
    assert_eq!(ticks(&frames), 10_000);
}

#[test]
fn paused_time_reaches_no_mean_and_no_debt() {
    let mut unpaused = GameClock::new().with_tick_rate(60.0);
    let last = uneven(&mut unpaused)[199];
    let mut clock = unpaused.clone();
    clock.pause();
    for frame in uneven(&mut clock) {
        assert_eq!(
            (frame.delta(), frame.ticks().len(), frame.interpolation()),
            (ms(0), 0, last.interpolation())
        );
    }
    clock.resume();
    assert_eq!(uneven(&mut clock), uneven(&mut unpaused));
}

#[test]
fn a_pause_with_no_frames_in_it_does_not_lengthen_the_next() {
    let mut clock = GameClock::new();
    clock.advance(ms(16));
    clock.pause();
    clock.resume();
    assert_eq!([60_000, 100].map(|elapsed| clock.advance(ms(elapsed)).delta()), [ms(16), ms(100)]);
}

#[test]
fn speed_changes_at_once_and_ticks_keep_their_length() {
    let mut clock = GameClock::new().with_tick_rate(100.0);
    (0..50).for_each(|_| _ = clock.advance(ms(20)));
    for (speed, ticks) in [(0.5, 1), (3.0, 6), (0.0, 0)] {
        clock.set_speed(speed);
        assert_eq!(clock.advance(ms(20)).ticks().collect::<Vec<_>>(), vec![ms(10); ticks]);
    }
    assert_eq!(clock.elapsed(), ms(1070));
}

#[test]
fn a_reset_clock_is_a_new_one() {
    let mut clock = GameClock::new().with_tick_rate(60.0);
    let first = uneven(&mut clock);
    clock.reset();
    assert_eq!((clock.elapsed(), uneven(&mut clock)), (ms(0), first));
}

#[test]
fn a_frame_allocates_nothing() {
    let mut clock = GameClock::new().with_tick_rate(60.0);
    let counted = allocation_counter::measure(|| {
        (0..1000).for_each(|frame| _ = clock.advance(ms(frame % 40)).ticks().count())
    });
    assert_eq!(counted.count_total, 0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_game_never_runs_fast_to_make_up_for_a_stall(
        before_ms in prop::collection::vec(prop_oneof![Just(0), 4..34u64], 0..40),
        stalls_ms in prop::collection::vec(251..60_000u64, 1..5),
        zeros_after in 0..3usize,
        limit_ms in prop::sample::select(&[50, 100, 250, 900][..]),
    ) {
        let mut clock = GameClock::new().with_max_frame(ms(limit_ms));
        before_ms.iter().for_each(|&frame| _ = clock.advance(ms(frame)));
        let behind_s = ms(before_ms.iter().sum()).saturating_sub(clock.elapsed()).as_secs_f64();
        let stalled: Duration = stalls_ms.iter().map(|&it| clock.advance(ms(it)).delta()).sum();
        let after_ms = [vec![0; zeros_after], vec![16; 600]].concat();
        let played_s: f64 = after_ms.iter().map(|&it| clock.advance(ms(it)).delta_s()).sum();
        // It may still repay what it was behind before the stall, but nothing more.
        prop_assert!(played_s <= 600.0 * 0.016 + behind_s + 0.002, "{played_s} {behind_s}");
        prop_assert_eq!(stalled, ms(stalls_ms.iter().map(|&it| it.min(limit_ms)).sum()));
    }

    #[test]
    fn no_frame_time_makes_it_panic(
        frames in prop::collection::vec(
            prop_oneof![
                Just(Duration::MAX),
                Just(ms(0)),
                any::<Duration>(),
                (0..300u64).prop_map(ms),
            ],
            1..60,
        ),
        max_frame in prop_oneof![Just(ms(250)), Just(Duration::MAX)],
        speed in prop_oneof![0.0..4.0, Just(f64::MAX)],
    ) {
        let mut clock = GameClock::new().with_tick_rate(60.0).with_max_frame(max_frame);
        clock.set_speed(speed);
        for elapsed in frames {
            let frame = clock.advance(elapsed);
            prop_assert!(frame.ticks().len() as f64 <= (15.0 * speed.max(1.0)).ceil());
            prop_assert!((0.0..=1.0).contains(&frame.interpolation()));
        }
    }
}

#[test]
fn the_first_frame_after_any_pause_counts_for_no_more_than_the_last_before_it() {
    for frames_while_paused in 0..3 {
        let mut clock = GameClock::new().with_tick_rate(50.0).with_smoothing(false);
        clock.advance(ms(20));
        clock.pause();
        (0..frames_while_paused).for_each(|_| _ = clock.advance(ms(20)));
        clock.resume();
        let frame = clock.advance(ms(60_000));
        assert_eq!((frame.delta(), frame.ticks().len()), (ms(20), 1));
        assert_eq!(clock.advance(ms(100)).delta_s_f32(), 0.1);
    }
}

#[test]
fn the_ticks_keep_up_with_the_elapsed_time_at_any_speed() {
    for speed in [0.5, 10.0, 100.0] {
        let mut clock = GameClock::new().with_tick_rate(60.0);
        clock.set_speed(speed);
        let frames: Vec<_> = (0..300).map(|_| clock.advance(Duration::from_secs(1) / 30)).collect();
        let untaken_s = clock.elapsed().as_secs_f64() - ticks(&frames) as f64 / 60.0;
        assert!(untaken_s.abs() < 1.0 / 60.0 + 1e-6, "{untaken_s} s at a speed of {speed}");
    }
}

#[test]
fn each_single_step_of_a_paused_clock_is_one_ordinary_frame() {
    let starts: [fn(&mut GameClock); 3] = [
        |clock| clock.pause(),
        |clock| {
            clock.advance(ms(5));
            clock.pause();
            clock.reset();
        },
        |clock| {
            [20, 0].into_iter().for_each(|elapsed| _ = clock.advance(ms(elapsed)));
            clock.pause();
        },
    ];
    for start in starts {
        let mut clock = GameClock::new().with_smoothing(false);
        start(&mut clock);
        let steps = [20, 1, 20, 60_000].map(|elapsed| {
            clock.resume();
            let delta = clock.advance(ms(elapsed)).delta();
            clock.pause();
            delta
        });
        assert_eq!(steps[..3], [20, 1, 20].map(ms));
        assert!((ms(16)..=ms(20)).contains(&steps[3]));
    }
}
