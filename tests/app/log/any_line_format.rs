//! Names before or after their numbers, any separator, and other numbers beside the frame time. The
//! truth is the frames that each log was printed from.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::TestRunner,
};
use walkby::{
    analysis::{AnalysisOptions, Verdict},
    log::{self, LogFlags},
};

use crate::{
    harness::seeded,
    log::among_other_output::{Reading, reading_of, times_ms},
};

/// Where the names stand.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    /// `dt=16.7 x=3.0`, with this between a name and its number.
    Before(&'static str),
    /// `16.7 dt, 3.0 x`
    After,
    /// `dt, x: 16.7, 3.0`
    NamesFirst,
    NoNames,
}

#[derive(Clone, Debug)]
struct Format {
    layout: Layout,
    separator: &'static str,
    /// The name of each number on the line. The frame time is the first of `TIME_NAMES` among them.
    names: Vec<&'static str>,
    /// As it is written after the frame time, and how many of it make a millisecond.
    unit: (&'static str, f64),
}

const TIME_NAMES: [&str; 4] = ["dt", "delta", "frametime", "deltaTime"];
const OTHER_NAMES: [&str; 7] = ["x", "speed", "update", "enemies", "frame", "step", "fps"];
const SEPARATORS: [&str; 7] = [" ", ", ", "\t", "; ", " | ", "  ", ""];

fn formats() -> impl Strategy<Value = Format> {
    use Layout::*;
    let layouts =
        [Before("="), Before(": "), Before(" "), Before("\t"), After, NamesFirst, NoNames];
    let names = (select(&TIME_NAMES[..]), subsequence(&OTHER_NAMES[..], 0..4));
    let names = names.prop_map(|(time, others)| [vec![time], others].concat()).prop_shuffle();
    let units = select(&[("", 1.0), ("", 1e-3), ("ms", 1.0), (" ms", 1.0)][..]);
    (select(layouts.to_vec()), select(&SEPARATORS[..]), names, units)
        .prop_map(|(layout, separator, names, unit)| Format { layout, separator, names, unit })
        .prop_filter("nobody could read numbers that run together", |format| {
            let has_marks = matches!(format.layout, Before("=" | ": "));
            !format.separator.is_empty() || (has_marks && format.unit.0.is_empty())
        })
}

impl Format {
    fn line(&self, frame: usize, time_ms: f64) -> String {
        let (unit, per_ms) = self.unit;
        let wobble = (frame as f64 * 1.7).sin();
        let number = |name: &&str| match *name {
            "x" => format!("{:.2}", 20.0 + 9.0 * (frame as f64 / 9.0).sin()),
            "speed" => "20.0".to_owned(),
            "update" => format!("{:.2}", 3.0 + wobble / 5.0),
            "enemies" => format!("{:.0}", 30.0 + 9.0 * wobble),
            "frame" => frame.to_string(),
            "step" => format!("{:.6}", (16.7 + wobble / 9.0) * per_ms),
            "fps" => format!("{:.1}", 1e3 / time_ms),
            _ => format!("{:.6}{unit}", time_ms * per_ms),
        };
        let each = |piece: &dyn Fn(&&str) -> String| {
            self.names.iter().map(piece).collect::<Vec<_>>().join(self.separator)
        };
        let line = match self.layout {
            Layout::Before(mark) => each(&|name| format!("{name}{mark}{}", number(name))),
            Layout::After => each(&|name| format!("{} {name}", number(name))),
            Layout::NamesFirst => format!("{}: {}", self.names.join(", "), each(&number)),
            Layout::NoNames => each(&number),
        };
        line + "\n"
    }

    fn is_plain_pairs(&self) -> bool {
        matches!(self.layout, Layout::Before(_)) && !self.separator.is_empty()
    }
}

#[test]
fn any_format_is_read_right_or_asked_about_and_plain_pairs_are_never_asked_about() {
    const CASES: u32 = 1500;
    let questions = Cell::new(0);
    let check = |(format, times_ms): (Format, Vec<f64>)| {
        let lines = times_ms.iter().enumerate().map(|(frame, &ms)| format.line(frame, ms));
        if reading_of(&lines.collect::<String>(), &times_ms)? == Reading::AfterAQuestion {
            prop_assert!(!format.is_plain_pairs(), "it asks about {}", format.line(1, 16.7));
            questions.set(questions.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(CASES)).run(&(formats(), times_ms()), check).unwrap();
    // Three layouts in seven leave the names in doubt, where there are several numbers.
    assert!(questions.get() < CASES / 3, "it asked about {} logs", questions.get());
}

/// In each line, `T` stands for the frame's time. Before it stands its mean `M`, its work `W`, its
/// sleep `S`, its distance `D` from a target, or a constant `C`.
const LINES_WITH_A_DECOY: [&str; 10] = [
    "Frame time: M avg, T last",
    "dt: M avg, T last",
    "frametime=M last=T",
    "frame time: W (work), T (total)",
    "delta=W total=T",
    "Frame took W, slept S, total T",
    "frame time S asleep, T in all",
    "delta=D actual=T",
    "dt=C real=T",
    "deltaTime\tM\twall\tT",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_mean_a_part_or_a_sleep_before_the_frames_time_is_never_taken_for_it(
        template in select(&LINES_WITH_A_DECOY[..]),
        (unit, per_ms) in select(&[("", 1.0), ("", 1e-3), ("ms", 1.0), (" ms", 1.0)][..]),
        weight in 0.02..0.4f64,
        mut times_ms in times_ms(),
    ) {
        // A log with no spike at all hides nothing from a reader that takes its mean.
        times_ms[40] = 80.0;
        let (mut text, mut mean_ms) = (String::new(), 16.7);
        for (frame, &time_ms) in times_ms.iter().enumerate() {
            mean_ms += weight * (time_ms - mean_ms);
            let work_ms = 3.0 + (frame as f64 * 1.7).sin() / 5.0;
            for letter in template.split_inclusive(|_| true) {
                let ms = match letter {
                    "T" if !text.ends_with("delta") => time_ms,
                    "M" => mean_ms,
                    "W" => work_ms,
                    "S" => 16.7 - work_ms,
                    "D" => time_ms - 13.0,
                    "C" => 16.667,
                    _ => {
                        text += letter;
                        continue;
                    }
                };
                text += &format!("{:.6}{unit}", ms * per_ms);
            }
            text.push('\n');
        }
        reading_of(&text, &times_ms)?;
    }

    #[test]
    fn stray_lines_of_digits_dots_commas_and_words_never_panic_overflow_the_stack_or_hang(
        format in formats(),
        times_ms in times_ms(),
        strays in prop::collection::vec(
            (0..70usize, "([0-9]{1,3}|16\\.7|1\\.2\\.3|[., ]| |, |dt|ms|frame|slow|v|=|: |\\[|\t){1,8}"),
            1..5,
        ),
        is_a_bare_list: bool,
    ) {
        let line = |(frame, &ms): (usize, &f64)| match is_a_bare_list {
            true => format!("{ms:.3}\n"),
            false => format.line(frame, ms),
        };
        let mut lines: Vec<_> = times_ms.iter().enumerate().map(line).collect();
        for (index, stray) in strays {
            lines.insert(index, stray + "\n");
        }
        match log::read(lines.concat().as_bytes(), &LogFlags::default()) {
            Ok(log) => {
                let verdict = Verdict::of(&log.trace, &AnalysisOptions::default());
                prop_assert!(!verdict.paragraph().is_empty());
            }
            Err(error) => prop_assert!(format!("{error:#}").lines().count() <= 60, "{error}"),
        }
    }
}
