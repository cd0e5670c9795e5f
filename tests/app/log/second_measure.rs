//! The frames against a second measure in the same log. A modelled game knows how much time it left
//! out of what it printed.

use proptest::{prelude::*, sample::select};
use walkby::{
    frames::RandomFaults,
    log::{self, LogFlags, Unit},
};

use crate::harness::*;

/// A header, and a line: `T` is the printed time in ms, `C` the time of day, `S` and `M` the clock
/// in seconds and milliseconds, `N` the frame's number, and `F` the true frame rate.
const WITH_A_CLOCK: [(&str, &str); 9] = [
    ("", "[C] frame took T ms"),
    ("", "2026-03-01_C info dt=T"),
    ("", "[S] dt: T"),
    ("", "t=S dt=T"),
    ("", "{\"timestamp\": M, \"dt\": T}"),
    ("", "dt=T elapsed: S s"),
    ("time,dt\n", "M,T"),
    ("when;dt;x\n", "C;T;3"),
    ("now\tframe_ms\n", "S\tT"),
];
const WITH_AN_UNNAMED_CLOCK: [(&str, &str); 5] =
    [("", "S frametime T"), ("", "M: dt=T"), ("", "dt=T ticks=M"), ("", "S,T"), ("at,dt\n", "S,T")];
const WITH_A_RATE_OR_A_COUNTER: [(&str, &str); 5] = [
    ("", "frame N: dt=T"),
    ("", "frame_count=N delta T"),
    ("frame,dt\n", "N,T"),
    ("", "T ms (F fps)"),
    ("fps,dt\n", "F,T"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Printing {
    EveryRawTime,
    /// `dt` is limited to a little over the usual frame.
    Limited,
    /// Only this share of each frame.
    Part(f64),
    EveryNthFrame(usize),
}

#[derive(Clone, Copy, Debug)]
struct Game {
    fps: f64,
    /// The stamp is taken up to this share of a frame late.
    lateness: f64,
    /// The lines are stamped together, when this many have gathered in a buffer.
    burst: usize,
    /// A spike of 120 ms comes twice a second.
    has_spikes: bool,
    seed: u64,
}

prop_compose! {
    fn games()(
        fps in 25.0..240.0,
        lateness in select(&[0.0, 0.3, 0.9][..]),
        burst in select(&[1, 1, 8, 30][..]),
        has_spikes: bool,
        seed: u64,
    ) -> Game {
        Game { fps, lateness, burst, has_spikes, seed }
    }
}

impl Game {
    fn print(&self, (header, line): (&str, &str), printing: Printing) -> String {
        let (mut rng, usual_ms) = (RandomFaults::new(self.seed), 1e3 / self.fps);
        let (mut clock_ms, mut frames) = (0.0, Vec::new());
        for index in 0..(20.0 * self.fps) as usize {
            let is_spike = self.has_spikes && index % (self.fps as usize / 2) == 3;
            let time_ms = if is_spike { 120.0 } else { usual_ms * (1.0 + 0.1 * rng.next_signed()) };
            clock_ms += time_ms;
            frames.push((
                time_ms,
                clock_ms + self.lateness * usual_ms * rng.next_signed().abs() / 2.0,
            ));
        }
        let mut text = header.to_owned();
        for (index, &(time_ms, _)) in frames.iter().enumerate() {
            let printed_ms = match printing {
                Printing::EveryNthFrame(nth) if index % nth != 0 => continue,
                Printing::Limited => time_ms.min(1.1 * usual_ms),
                Printing::Part(share) => share * time_ms,
                _ => time_ms,
            };
            let stamp_s = frames[index.next_multiple_of(self.burst).min(frames.len() - 1)].1 / 1e3;
            // The log runs past midnight.
            let day_s = (86_395.0 + (stamp_s * 1e3).round() / 1e3) % 86_400.0;
            let (hours, minutes) = (day_s as u32 / 3600, day_s as u32 / 60 % 60);
            text += &line
                .replace('T', &format!("{printed_ms:.3}"))
                .replace('C', &format!("{hours:02}:{minutes:02}:{:06.3}", day_s % 60.0))
                .replace('S', &format!("{stamp_s:.3}"))
                .replace('M', &format!("{:.0}", 1.7e12 + stamp_s * 1e3))
                .replace('N', &index.to_string())
                .replace('F', &format!("{:.0}", 1e3 / time_ms));
            text.push('\n');
        }
        text
    }

    fn found(&self, shape: (&str, &str), printing: Printing) -> &'static str {
        let hints = LogFlags { unit: Some(Unit::Ms), ..LogFlags::default() };
        let log = log::read(self.print(shape, printing).as_bytes(), &hints).unwrap();
        match log.trace.missing_time {
            Some(_) => "missing-time",
            None if log.trace.is_sampled => "sampled",
            None => "nothing",
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_clock_tells_whole_frames_from_limited_ones_parts_and_samples(
        game in games(),
        shape in select(&WITH_A_CLOCK[..]),
    ) {
        prop_assert_eq!(game.found(shape, Printing::EveryRawTime), "nothing");
        let limited = if game.has_spikes { "missing-time" } else { "nothing" };
        prop_assert_eq!(Game { burst: game.burst.min(8), ..game }.found(shape, Printing::Limited), limited);
        prop_assert_eq!(game.found(shape, Printing::Part(0.7)), "missing-time");
        prop_assert_eq!(game.found(shape, Printing::EveryNthFrame(20)), "sampled");
    }

    #[test]
    fn a_clock_with_any_label_or_none_is_known_by_keeping_time_between_the_hidden_spikes(
        game in games(),
        shape in select(&WITH_AN_UNNAMED_CLOCK[..]),
    ) {
        prop_assert_eq!(game.found(shape, Printing::EveryRawTime), "nothing");
        let game = Game { lateness: 0.0, burst: 1, has_spikes: true, ..game };
        prop_assert_eq!(game.found(shape, Printing::Limited), "missing-time");
    }

    #[test]
    fn a_frame_rate_or_a_counter_tells_whole_frames_from_parts_and_samples(
        game in games(),
        shape in select(&WITH_A_RATE_OR_A_COUNTER[..]),
    ) {
        prop_assert_eq!(game.found(shape, Printing::EveryRawTime), "nothing");
        let game = Game { has_spikes: false, ..game };
        let (some, most) = match shape.1.contains('F') {
            true => (Printing::Part(0.6), Printing::Part(0.25)),
            false => (Printing::EveryNthFrame(2), Printing::EveryNthFrame(20)),
        };
        prop_assert_eq!([some, most].map(|p| game.found(shape, p)), ["missing-time", "sampled"]);
    }
}

const SPIKY: Game = Game { fps: 60.0, lateness: 0.0, burst: 1, has_spikes: true, seed: 1 };

fn lines(line: impl Fn(usize) -> String) -> String {
    (0..600).map(|index| line(index) + "\n").collect()
}

#[test]
fn numbers_that_only_look_like_a_second_measure_find_nothing() {
    let dt = |index: usize| [16.6, 16.7, 16.7][index % 3];
    for text in [
        lines(|n| format!("dt={} score={}", dt(n), 100 * n)),
        lines(|n| format!("dt={} score={}", dt(n), 17 * n + 500 * (n / 200))),
        lines(|n| format!("{:.2} dt={}", n as f64 * 1.5 / 60.0, dt(n))),
        lines(|n| format!("dt={} time={n}", dt(n))),
        lines(|n| format!("dt={} physics frame {}", dt(n), 2 * n)),
        lines(|n| format!("dt={} frame={}", dt(n), n / 4 % 6 * 2)),
        lines(|n| format!("dt={} target fps: 30", dt(n))),
        lines(|n| format!("dt={} video 24 fps, server 20 Hz", dt(n))),
        lines(|n| format!("dt={} time={}", dt(n), n.min(200) * 50 / 3)),
        // Whole milliseconds, rounded down.
        lines(|n| format!("t={:.3} dt=16", n as f64 / 60.0)),
    ] {
        let run = Folder::with("log", &text).compare("--log log");
        assert!(kinds(&run).is_empty(), "{}{run:#}", &text[..60]);
    }
}

#[test]
fn the_finding_gives_both_totals_and_the_line_and_makes_the_outcome_unknown() {
    let hidden_at = |frame: usize, hidden_s: f64| {
        lines(|n| {
            let clock_s = n as f64 / 50.0 + if n >= frame { hidden_s } else { 0.0 };
            format!("t={clock_s:.3} dt={}", ["19.99", "20.01"][n % 2])
        })
    };
    let folder = Folder::with("log", hidden_at(20, 0.5));
    let run = folder.compare("--log log");
    let found = finding(&run, "missing-time").unwrap();
    assert_near(number(&found["frames_s"]), 11.98, 1e-3);
    assert_near(number(&found["other_s"]), 12.48, 1e-3);
    assert!(found["text"].as_str().unwrap().contains("line 21"), "{found}");
    assert!(kinds(&folder.compare("--log log --skip 1")).is_empty());
    folder.command("compare --log log --max-error 99").assert().code(3);

    let whole = SPIKY.print(WITH_A_CLOCK[0], Printing::EveryRawTime);
    assert_eq!(outcome(&whole, &SPIKY.print(WITH_A_CLOCK[0], Printing::Limited), ""), "unknown");

    let two_runs = Folder::with("log", hidden_at(300, 40.0));
    assert!(kinds(&two_runs.compare("--log log")).is_empty());
    assert!(two_runs.run("compare --log log").1.contains("40 s above line 301"));
}

#[test]
fn a_limited_time_beside_its_raw_one_is_asked_about_whatever_the_raw_one_is_called() {
    let raw_ms = |index: usize| if index % 100 == 50 { 76.7 } else { [16.6, 16.7f64][index % 2] };
    for text in [
        lines(|n| format!("dt={} real={}", raw_ms(n).min(20.0), raw_ms(n))),
        lines(|n| format!("real: {:.4} dt: {} ms", raw_ms(n) / 1e3, raw_ms(n).min(20.0))),
        "dt,real\n".to_owned() + &lines(|n| format!("{},{}", raw_ms(n).min(20.0), raw_ms(n))),
    ] {
        let folder = Folder::with("log", text);
        folder.asks("compare --log log", &["--column dt", "--column real"]);
        assert_eq!(kinds(&folder.compare("--log log --column real")), ["spikes"]);
    }
}

#[test]
fn rows_that_are_cut_out_of_a_capture_are_missing_time_in_any_unit_of_its_clock() {
    for (column, per_s) in [("TimeInSeconds", 1.0), ("TimeInMs", 1e3), ("TimeInQPC", 1e7)] {
        let capture = |cut: std::ops::Range<usize>| {
            let row = |n: usize| format!("g.exe,{},20,5\n", (50.0 + 0.02 * n as f64) * per_s);
            let rows: String = (0..600).filter(|n| !cut.contains(n)).map(row).collect();
            let text = format!("Application,{column},MsBetweenPresents,MsUntilDisplayed\n{rows}");
            Folder::with("log", text).compare("--log log")
        };
        assert!(kinds(&capture(0..0)).is_empty());
        let run = capture(200..350);
        let found = finding(&run, "missing-time").unwrap();
        assert_near(number(&found["other_s"]) - number(&found["frames_s"]), 3.0, 1e-6);
        assert_eq!(found["line"], 202);
    }
}
