//! The gate, and the start-up that is left out before it judges.

use proptest::{collection::vec, prelude::*, sample::select};
use walkby::frames::RandomFaults;

use crate::harness::*;

const FRAMES: usize = 600;

fn printed(times_ms: &[f64]) -> String {
    times_ms.iter().map(|ms| format!("dt={ms:.3} ms\n")).collect()
}

fn fails(text: &str, gate: &str) -> bool {
    let output = Folder::with("log", text).command(&format!("compare --log log {gate}")).output();
    match output.unwrap().status.code() {
        Some(0) => false,
        Some(3) => true,
        other => panic!("{gate} exits with {other:?}"),
    }
}

/// The frames of a game at this rate, each off by up to `share` of a frame.
fn even_ms(fps: f64, share: f64, seed: u64) -> Vec<f64> {
    let mut rng = RandomFaults::new(seed);
    (0..FRAMES).map(|_| 1e3 / fps * (1.0 + share * rng.next_signed())).collect()
}

/// Up to 120 long frames after the start-up: alone, in a row, or at a regular interval.
#[derive(Clone, Copy, Debug)]
struct LongFrames {
    first: usize,
    count: usize,
    every: usize,
    /// How many times the usual length they take.
    ratio: f64,
}

impl LongFrames {
    fn plant(self, times_ms: &mut [f64], fps: f64) {
        for time_ms in times_ms[self.first..].iter_mut().step_by(self.every).take(self.count) {
            *time_ms = time_ms.max(self.ratio * 1e3 / fps + 4.5);
        }
    }
}

prop_compose! {
    fn long_frames()(
        first in 10..FRAMES,
        count in prop_oneof![Just(1), 2..15usize, 15..120usize],
        every in prop_oneof![Just(1), 2..5usize, 5..70usize],
        ratio in prop_oneof![1.7..4.0, 4.0..120.0],
    ) -> LongFrames {
        LongFrames { first, count, every, ratio }
    }
}

fn rates() -> impl Strategy<Value = f64> {
    prop_oneof![select(&[30.0, 60.0, 144.0][..]), 25.0..300.0]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_start_up_is_left_out_and_a_later_spike_never_is(
        fps in rates(),
        start_ms in vec(prop_oneof![0.0..1.0f64, 100.0..3000.0], 0..=10),
        place in prop_oneof![10..20usize, 20..FRAMES],
        ratio in 1.7..60.0f64,
        seed: u64,
    ) {
        let mut times_ms = even_ms(fps, 0.002, seed);
        times_ms[..start_ms.len()].copy_from_slice(&start_ms);
        let smooth = Folder::with("log", printed(&times_ms)).compare("--log log");
        prop_assert!(kinds(&smooth).is_empty(), "{smooth:#}");
        prop_assert_eq!(&smooth["frames"], FRAMES - start_ms.len());
        prop_assert_eq!(smooth["notes"].to_string().contains("start-up"), !start_ms.is_empty());

        times_ms[place] = ratio * 1e3 / fps + 4.5;
        let spiked = Folder::with("log", printed(&times_ms)).compare("--log log");
        let kind = if times_ms[place] > 250.001 { "stall" } else { "spikes" };
        prop_assert_eq!(kinds(&spiked), [kind]);
        assert_near(number(&spiked["findings"][0]["worst_ms"]), times_ms[place], 0.001);
    }

    #[test]
    fn longer_or_more_long_frames_never_pass_a_gate_that_failed(
        fps in rates(),
        share in select(&[0.002, 0.03, 0.1][..]),
        (some, more) in (long_frames(), long_frames()),
        longer in prop_oneof![Just(1.0), 1.0..30.0],
        gate in select(&["spikes", "spikes", "stall", "any"][..]),
        seed: u64,
    ) {
        let (mut times_ms, gate) = (even_ms(fps, share, seed), format!("--fail-on {gate}"));
        some.plant(&mut times_ms, fps);
        let has_a_stall = times_ms.iter().any(|&ms| ms > 250.001);
        let must_fail = has_a_stall || !gate.ends_with("stall");
        prop_assert_eq!(fails(&printed(&times_ms), &gate), must_fail);
        prop_assume!(must_fail);

        LongFrames { ratio: some.ratio * longer, ..some }.plant(&mut times_ms, fps);
        prop_assert!(fails(&printed(&times_ms), &gate), "made longer");
        more.plant(&mut times_ms, fps);
        prop_assert!(fails(&printed(&times_ms), &gate), "with more");
    }

    #[test]
    fn ragged_frames_are_no_long_frames(fps in rates(), share in 0.0..0.3f64, seed: u64) {
        let gate = "--refresh 1000 --fail-on spikes,stall";
        prop_assert!(!fails(&printed(&even_ms(fps, share, seed)), gate));
    }
}

#[test]
fn long_frames_fail_even_where_they_are_nearly_all_of_the_log() {
    for (long_ms, gate) in [(60.0, "--fail-on spikes"), (400.0, "--fail-on stall")] {
        let mut times_ms = even_ms(60.0, 0.002, 1);
        times_ms[30..].fill(long_ms);
        assert!(fails(&printed(&times_ms), gate), "{gate}");
    }
}

#[test]
fn every_gate_fails_on_a_log_that_cannot_be_judged() {
    let sampled =
        "fps,frametime,elapsed\n60,16.6,100000000\n60,16.6,200000000\n60,16.6,300000000\n";
    let skips_frames: String =
        (0..FRAMES).map(|index| format!("frame {} dt=16.7\n", index + index / 100 * 9)).collect();
    let all_the_same = "dt=16.667\n".repeat(FRAMES);
    for text in [sampled, &skips_frames, &all_the_same, &printed(&even_ms(60.0, 0.002, 1)[..30])] {
        for gate in ["--fail-on any", "--fail-on tick-beat", "--max-error 99"] {
            assert!(fails(text, gate), "{gate} passes {text}");
        }
        assert!(!fails(text, ""));
    }
}

#[test]
fn a_kind_stands_only_for_itself_and_a_slight_finding_fails_only_by_name() {
    let too_fast = printed(&even_ms(60.0, 0.002, 1)).replace('\n', " step=33.3\n");
    let slight = printed(&even_ms(50.0, 0.03, 1));
    for (text, kinds, expected) in [
        (&too_fast, "uneven-frames", false),
        (&too_fast, "WRONG-SPEED", true),
        (&too_fast, "any", true),
        (&slight, "any", false),
        (&slight, "any,uneven-frames", true),
    ] {
        assert_eq!(fails(text, &format!("--fail-on {kinds}")), expected, "{kinds}");
    }
}
