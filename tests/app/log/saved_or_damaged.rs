//! However a log was saved it reads the same, and however it was damaged nothing panics.

use std::cell::Cell;

use proptest::{prelude::*, sample::Index};
use walkby::{
    analysis::{AnalysisOptions, MethodScore, Summary, Verdict, score},
    frames::MIN_FRAMES,
    log::{self, LogFlags, Question, Unit},
    timing::Method,
    walk::Rules,
};

use crate::harness::seeded;

const STRAY_TEXT: &str = "[-0-9e.,;\"\n\r\\x00N ]{0,3}";

/// A log of these frame times in each format, as rows of cells.
fn tables(times_us: &[u32]) -> [Vec<Vec<String>>; 8] {
    let ms = |us: u32| format!("{:.3}", f64::from(us) / 1e3);
    let table = |header: &str, row: &dyn Fn(usize, u32, u32) -> String| -> Vec<Vec<String>> {
        let rows = (0..times_us.len())
            .map(|index| row(index, times_us[index], times_us[..index].iter().sum()));
        std::iter::once(header.to_owned())
            .chain(rows)
            .map(|row| row.split('|').map(String::from).collect())
            .collect()
    };
    [
        table("Application|MsBetweenPresents|MsUntilDisplayed", &|_, us, _| {
            format!("Café.exe|{}|{}", ms(us), ms(us / 2))
        }),
        table("fps|frametime", &|_, us, _| format!("{:.1}|{}", 1e6 / f64::from(us), ms(us))),
        table("Frame|Time (ms)", &|index, _, sum_us| format!("{index}|{}", ms(sum_us))),
        table("walkby_format|start_ms|shown_ms|clock_ms", &|_, us, sum_us| {
            format!("1|{0}|{1}|{0}", ms(sum_us), ms(sum_us + us))
        }),
        table("ms", &|_, us, _| ms(us)),
        table("dt|step", &|_, us, _| format!("{}|16.000", ms(us))),
        table("EVENTS|FrameTime|GPU", &|_, us, _| format!("|{}|5", ms(us))),
        table("Ready", &|index, us, _| format!("frame {index} took {} ms", ms(us))),
    ]
}

#[derive(Clone, Copy, Debug, Default)]
struct Saving {
    delimiter: usize,
    line_end: usize,
    encoding: usize,
    has_decimal_commas: bool,
    quotes_all: bool,
    shouts: bool,
    has_title_and_gaps: bool,
    lacks_last_line_end: bool,
}

impl Saving {
    fn save(self, table: &[Vec<String>]) -> Vec<u8> {
        let (delimiter, line_end) =
            ([",", ";", "\t"][self.delimiter], ["\n", "\r\n", "\r"][self.line_end]);
        let cell = |cell: &String| {
            let cell = if self.has_decimal_commas { cell.replace('.', ",") } else { cell.clone() };
            let cell = if self.shouts { cell.to_uppercase() } else { cell };
            if self.quotes_all || cell.contains(delimiter) { format!("\"{cell}\"") } else { cell }
        };
        let mut lines: Vec<_> = table
            .iter()
            .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(delimiter))
            .collect();
        if self.has_title_and_gaps {
            lines.insert(2, delimiter.repeat(table[0].len() - 1));
            lines.splice(0..0, ["Tuesday's capture".to_owned(), String::new()]);
        }
        let text = lines.join(line_end) + if self.lacks_last_line_end { "" } else { line_end };
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.chars().map(|latin1| latin1 as u8).collect(),
        }
    }
}

prop_compose! {
    fn savings()(
        delimiter in 0..3usize,
        line_end in 0..3usize,
        encoding in 0..5usize,
        has_decimal_commas in any::<bool>(),
        quotes_all in any::<bool>(),
        shouts in any::<bool>(),
        has_title_and_gaps in any::<bool>(),
        lacks_last_line_end in any::<bool>(),
    ) -> Saving {
        Saving {
            delimiter,
            line_end,
            encoding,
            has_decimal_commas,
            quotes_all,
            shouts,
            has_title_and_gaps,
            lacks_last_line_end,
        }
    }
}

/// Frames of up to 200 ms would be asked about.
fn in_ms() -> LogFlags {
    LogFlags { unit: Some(Unit::Ms), ..LogFlags::default() }
}

fn times_us() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(500..200_000u32, 3..9)
}

proptest! {
#![proptest_config(seeded(500))]

#[test]
fn a_log_reads_the_same_however_it_was_saved(times_us in times_us(), saving in savings()) {
    for table in tables(&times_us) {
        let read = |saving: Saving| log::read(&saving.save(&table)[..], &in_ms()).unwrap();
        let (clean, saved) = (read(Saving::default()), read(saving));
        prop_assert!((clean.trace.frames[0].length_s * 1e6 - f64::from(times_us[0])).abs() < 1e-6);
        // As text, since a frame that was never shown holds a NaN.
        prop_assert_eq!(format!("{:?}", saved.trace.frames), format!("{:?}", clean.trace.frames));
        prop_assert_eq!(saved.warnings, clean.warnings);
    }
}

}

#[test]
fn a_damaged_log_is_refused_in_one_line_or_is_judged_in_finite_figures() {
    // There are enough rows for a verdict, and not only for `too-short`.
    let times_us = prop::collection::vec(500..200_000u32, 70..90);
    let wounds = prop::collection::vec((any::<Index>(), STRAY_TEXT, 0..6usize), 1..4);
    let judged = Cell::new(0);
    proptest!(seeded(500), |(times_us in times_us, saving in savings(), wounds in wounds)| {
        for table in tables(&times_us) {
            let mut bytes = saving.save(&table);
            for (place, inserted, removed) in &wounds {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..(start + removed).min(bytes.len()), inserted.bytes());
            }
            match log::read(&bytes[..], &in_ms()) {
                Err(error) if error.is::<Question>() => {}
                Err(error) => prop_assert!(!error.to_string().contains('\n'), "{error}"),
                Ok(log) => {
                    prop_assert!(
                        log.trace.frames.is_sorted_by_key(|frame| frame.start_s)
                            && Summary::of(&log.trace.frames).fps().is_finite()
                    );
                    let verdict = Verdict::of(&log.trace, &AnalysisOptions::default());
                    let error_ms = verdict.errors.error_ms;
                    let is_measured = error_ms > 0.0 && error_ms.is_finite();
                    let has_frames = log.trace.frames.len() >= MIN_FRAMES
                            && !log.trace.is_sampled
                            && log.trace.impossible_times.is_empty();
                    let is_judged = verdict.figures.is_ok();
                    prop_assert!(is_measured || !has_frames, "{verdict:?}");
                    prop_assert_eq!(is_judged, has_frames && log.trace.missing_time.is_none());
                    judged.set(judged.get() + usize::from(is_judged));
                    // Frames from 0.5 to 200 ms stutter, whatever became of a few of them.
                    prop_assert!(!verdict.findings.is_empty(), "{verdict:?}");
                    for MethodScore { score, .. } in score(&log.trace.frames, Method::ALL, Rules::default(), |_, _| {}) {
                        prop_assert!(
                            score.drift_ms.is_finite()
                                && score.error_ms.is_some_and(f64::is_finite)
                        );
                    }
                }
            }
        }
    });
    assert!(judged.get() > 500, "only {} of 4,000 logs were judged", judged.get());
}
