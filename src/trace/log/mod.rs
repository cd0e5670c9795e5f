//! Reads a frame-time log, whichever tool wrote it. `docs/logs.md` lists the formats.

mod capframex;
mod decode;
mod fraps;
mod header;
mod list;
mod mangohud;
mod number;
mod presentmon;
mod recording;
mod rows;

use std::io::{BufRead, Read};

use anyhow::{Result, bail, ensure};

use super::Frame;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Unit {
    S,
    Ms,
    Us,
}

impl Unit {
    fn seconds(self) -> f64 {
        match self {
            Self::S => 1.0,
            Self::Ms => 1e-3,
            Self::Us => 1e-6,
        }
    }

    fn spelt(word: &str) -> Option<Self> {
        match word {
            "s" | "sec" | "secs" | "seconds" => Some(Self::S),
            "ms" | "msec" | "millis" | "milliseconds" => Some(Self::Ms),
            "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => Some(Self::Us),
            _ => None,
        }
    }
}

/// What the user says about a log.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub process: Option<String>,
    pub unit: Option<Unit>,
}

#[derive(Debug, Default)]
pub struct Log {
    pub tool: &'static str,
    pub program: Option<String>,
    pub frames: Vec<Frame>,
    /// Its rows are samples taken now and then, which say nothing of stutter.
    pub is_sampled: bool,
    pub own_steps_s: Option<Vec<f64>>,
    pub read_as: Option<String>,
    pub warnings: Vec<String>,
    /// Whether the format leaves the unit open.
    heeds_unit: bool,
}

pub fn read(source: impl Read, hints: &Hints) -> Result<Log> {
    let mut text = decode::utf8(source)?;
    let mut log = if text.fill_buf()?.trim_ascii_start().starts_with(b"{") {
        capframex::read(text)?
    } else {
        rows::read(text, hints)?
    };

    let frames = log.frames.len();
    ensure!(frames >= 2, "it holds {}; capture for longer", counted(frames, "frame"));
    if log.frames.iter().all(|frame| frame.length_s < 1e-9) {
        bail!("every frame time in it is 0; log the times with more decimals");
    }
    if log.frames.iter().filter_map(Frame::shown_s).nth(1).is_none() {
        log.warn("it has no display times, so each frame counts as shown when the next one starts");
        show_each_as_the_next_starts(&mut log.frames);
    }
    if hints.process.is_some() && log.program.is_none() {
        log.warn("--process has no effect, because it names no programs");
    }
    if hints.unit.is_some() && !log.heeds_unit {
        log.warn(format!("--unit has no effect, because {} writes milliseconds", log.tool));
    }
    Ok(log)
}

impl Log {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}

fn show_each_as_the_next_starts(frames: &mut [Frame]) {
    let mut next_start_s = None;
    for frame in frames.iter_mut().rev() {
        frame.shown_s =
            next_start_s.replace(frame.start_s).unwrap_or(frame.start_s + frame.length_s);
    }
}

impl From<Vec<Frame>> for Log {
    fn from(frames: Vec<Frame>) -> Self {
        Self { frames, ..Self::default() }
    }
}
