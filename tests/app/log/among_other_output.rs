//! The reader's promise. The truth is the frames that a log was made from: whatever else is printed
//! around them, walkby reads exactly those, or it asks, and one of its flags reads exactly those.

use proptest::{prelude::*, sample::select};
use walkby::log::{self, Log, LogFlags, Question, Unit};

use crate::harness::seeded;

/// In each piece, `#` stands for the frame's number, `@` for the clock, and `~` for a position.
#[derive(Clone, Debug)]
struct Style {
    prefix: &'static str,
    /// The log level of an ordinary frame, and of a slow one.
    levels: [&'static str; 2],
    label: &'static str,
    /// As it is written after the number, and how many of it make a millisecond.
    unit: (&'static str, f64),
    /// What follows an ordinary frame's time, and a slow one's.
    endings: [&'static str; 2],
    /// A constant or another quantity on the same line, before the label and after the ending.
    beside: [&'static str; 2],
    is_coloured: bool,
    other_output: &'static str,
    /// What parts the thousands of a time.
    thousands_mark: &'static str,
}

const PREFIXES: [&str; 8] = [
    "",
    "[game] ",
    "[@] ",
    "2026-03-01 12:30:05.123 ",
    "2026-03-01T12:30:05Z game: ",
    "03-01 12:30:05.123  4242  4250 ",
    "main.js:42 ",
    "[frame #] ",
];
const LEVELS: [[&str; 2]; 6] = [
    ["", ""],
    ["", "SLOW "],
    ["INFO ", "WARN "],
    ["[debug] ", "[warning] "],
    ["I/Game: ", "W/Game: "],
    ["ok ", "HITCH! "],
];
const LABELS: [&str; 12] = [
    "",
    "total: ",
    "render dt=",
    "dt=",
    "dt: ",
    "delta ",
    "deltaTime = ",
    "frame time: ",
    "frametime ",
    "Frame took ",
    "frame # took ",
    "\"dt\": ",
];
const UNITS: [(&str, f64); 6] =
    [("", 1.0), ("", 1e-3), ("ms", 1.0), (" ms", 1.0), (" s", 1e-3), ("us", 1e3)];
const ENDINGS: [[&str; 2]; 5] = [
    ["", ""],
    ["", " <-- slow"],
    [" (ok)", " (over budget!)"],
    [" walking", " loading level"],
    ["", " gc ran 3 times"],
];
const BESIDE: [[&str; 2]; 9] = [
    ["", " gpu time=3.1# ms"],
    ["", ", work frame time: 2.5# ms"],
    ["", ""],
    ["", " budget=16.67 ms"],
    ["target 16.67 ms, ", ""],
    ["", " fixed dt=0.02"],
    ["x=~ ", ""],
    ["", " x=~ fps=60"],
    ["entities: 412, ", ""],
];
const OTHER_OUTPUT: [&str; 18] = [
    "",
    "Saving...\n",
    "player at ~, 40\n",
    "Loaded 12 textures in 350 ms\n",
    "FPS: 59.8\n",
    "warning: 3 sounds dropped\n\n",
    "Loaded level in 850 ms\n",
    "Player health: 100.000\n",
    "GC freed 3.250 MB in 0.125 s\n",
    "ping 48.250 ms, at ~\n",
    "Slow query: 120 ms\n",
    "mouse delta: 120\n",
    // From here on, no reader could tell them from frames.
    "net dt=50.000\n",
    "net delta 0.050 s\n",
    "850.000 ms to load the level\n",
    "99.500 percent loaded\n",
    "lag compensation: 100.000 ms\n",
    "First frame took 850.000 ms\n",
];
const HARMLESS_OUTPUTS: usize = 10;
const THOUSANDS_MARKS: [&str; 5] = ["", "", ",", "'", "\u{a0}"];

prop_compose! {
    fn styles()(
        prefix in select(&PREFIXES[..]),
        levels in select(&LEVELS[..]),
        label in select(&LABELS[..]),
        unit in select(&UNITS[..]),
        endings in select(&ENDINGS[..]),
        beside in select(&BESIDE[..]),
        is_coloured: bool,
        other_output in select(&OTHER_OUTPUT[..]),
        thousands_mark in select(&THOUSANDS_MARKS[..]),
    ) -> Style {
        Style { prefix, levels, label, unit, endings, beside, is_coloured, other_output, thousands_mark }
    }
}

/// Mostly 60 FPS, with a slow frame now and then, and a few of over a second.
pub fn times_ms() -> impl Strategy<Value = Vec<f64>> {
    let time_us =
        prop_oneof![48 => 15_000..18_500u32, 4 => 40_000..200_000u32, 1 => 1_000_000..4_000_000u32];
    prop::collection::vec(time_us.prop_map(|us| f64::from(us) / 1e3), 70..140)
}

impl Style {
    fn print(&self, times_ms: &[f64]) -> String {
        let (mut text, mut clock_s) = ("Engine 4.2.1, built 2025-11-30\n".to_owned(), 0.0);
        for (index, &time_ms) in times_ms.iter().enumerate() {
            let is_slow = usize::from(time_ms > 30.0);
            let (unit, per_ms) = self.unit;
            let decimals = (3.0 - per_ms.log10()).round() as usize;
            let mut time = format!("{:.decimals$}{unit}", time_ms * per_ms);
            if per_ms == 1.0 && time_ms >= 1e3 {
                time.insert_str(1, self.thousands_mark);
            }
            if self.is_coloured {
                time = format!("\x1b[{}m{time}\x1b[0m", ["32", "1;31"][is_slow]);
            }
            let [before, after] = self.beside;
            let (level, ending) = (self.levels[is_slow], self.endings[is_slow]);
            let other = if index % 23 == 7 { self.other_output } else { "" };
            clock_s += time_ms / 1e3;
            let line = format!(
                "{}{level}{before}{}{time}{ending}{after}\n{other}",
                self.prefix, self.label
            );
            text += &line
                .replace('#', &index.to_string())
                .replace('@', &format!("{clock_s:.3}"))
                .replace("05.123", &format!("{:06.3}", clock_s % 60.0))
                .replace('~', &format!("{:.1}", 90.0 + 80.0 * clock_s.sin()));
        }
        text
    }

    /// The manual's own line, and output that does not look like frames, must need no flag.
    fn needs_no_flag(&self) -> bool {
        self.label == "dt="
            && self.levels[1] != "SLOW "
            && self.levels[0] != "ok "
            && !self.beside[1].contains("dt")
            && !self.beside[1].contains("frame")
            && OTHER_OUTPUT[..HARMLESS_OUTPUTS].contains(&self.other_output)
    }
}

fn hints_of(flags: &str) -> LogFlags {
    let mut hints = LogFlags::default();
    for flag in flags.split("--").map(str::trim) {
        match flag.split_once(' ') {
            Some(("column", name)) => hints.column = name.trim_matches('"').parse().ok(),
            Some(("unit", symbol)) => hints.unit = Unit::spelt(symbol),
            _ => hints.timestamps |= flag == "timestamps",
        }
    }
    hints
}

fn is_exactly(log: &Log, times_ms: &[f64]) -> bool {
    let mut pairs = log.trace.frames.iter().zip(times_ms);
    log.trace.frames.len() == times_ms.len()
        && pairs.all(|(frame, ms)| (frame.length_s * 1e3 - ms).abs() < 1e-6)
        && !log.trace.is_sampled
        && log.trace.missing_time.is_none()
}

#[derive(PartialEq)]
pub enum Reading {
    AtOnce,
    AfterAQuestion,
}

/// Fails unless `text` is read as exactly `times_ms`, with no flag or with one that walkby offers.
pub fn reading_of(text: &str, times_ms: &[f64]) -> Result<Reading, TestCaseError> {
    let read = |flags: &str| log::read(text.as_bytes(), &hints_of(flags));
    let start = text.lines().take(12).collect::<Vec<_>>().join("\n");
    match read("").map_err(|error| error.downcast::<Question>()) {
        Ok(log) if is_exactly(&log, times_ms) => Ok(Reading::AtOnce),
        Ok(_) => Err(TestCaseError::fail(format!("misread: {start}"))),
        Err(Err(refusal)) => Err(TestCaseError::fail(format!("{refusal}: {start}"))),
        Err(Ok(question)) => {
            let mut logs = question.choices.iter().map(|choice| read(&choice.flags));
            let has_an_answer = logs.any(|log| log.is_ok_and(|log| is_exactly(&log, times_ms)));
            prop_assert!(has_an_answer, "{question}: {start}");
            Ok(Reading::AfterAQuestion)
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_frames_are_read_exactly_or_it_asks_and_one_of_its_flags_reads_them_exactly(
        style in styles(),
        times_ms in times_ms(),
    ) {
        let reading = reading_of(&style.print(&times_ms), &times_ms)?;
        prop_assert!(reading == Reading::AtOnce || !style.needs_no_flag());
    }
}
