//! CapFrameX's JSON: PresentMon's columns as arrays, in one or more runs.

use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::presents::{Present, Presents};
use crate::{
    frames::MAX_FRAMES,
    log::{
        Log, LogFlags,
        number::{MAX_TIME_MS, check_time},
    },
    output::excerpt,
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Capture {
    #[serde(alias = "info")]
    info: Option<Info>,
    #[serde(alias = "runs")]
    runs: Vec<CaptureRun>,
}

#[derive(Deserialize)]
struct Info {
    #[serde(rename = "ProcessName", alias = "processName", alias = "processname")]
    process_name: Option<String>,
}

#[derive(Deserialize)]
struct CaptureRun {
    #[serde(rename = "CaptureData", alias = "captureData", alias = "capturedata")]
    columns: CaptureColumns,
}

#[derive(Deserialize)]
struct CaptureColumns {
    #[serde(
        rename = "MsBetweenPresents",
        alias = "msBetweenPresents",
        alias = "msbetweenpresents"
    )]
    between: Vec<Cell>,
    #[serde(rename = "MsInPresentAPI", alias = "msInPresentAPI", alias = "msinpresentapi")]
    in_call: Option<Vec<Cell>>,
    #[serde(rename = "MsUntilDisplayed", alias = "msUntilDisplayed", alias = "msuntildisplayed")]
    until_shown: Option<Vec<Cell>>,
    /// This column is all zeros where the capture has no GPU time.
    #[serde(rename = "GpuActive", alias = "gpuActive", alias = "gpuactive")]
    gpu: Option<Vec<Cell>>,
    #[serde(rename = "Dropped", alias = "dropped")]
    dropped: Option<Vec<Cell>>,
    #[serde(rename = "PresentMode", alias = "presentMode", alias = "presentmode")]
    modes: Option<Vec<serde_json::Value>>,
}

/// A number, or NaN for an empty cell, which .NET writes as null or "NaN".
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Cell(f64);

impl TryFrom<serde_json::Value> for Cell {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        use serde_json::Value;
        let number = match &value {
            Value::Null => Some(f64::NAN),
            Value::Bool(flag) => Some(f64::from(*flag)),
            Value::String(text) if text == "NA" || text.is_empty() => Some(f64::NAN),
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        number
            .map(Self)
            .ok_or_else(|| format!("{} is not a number", excerpt(value.to_string().as_bytes())))
    }
}

fn time(column: Option<&Vec<Cell>>, index: usize) -> Result<Option<f64>> {
    let cell = column.and_then(|cells| cells.get(index)).filter(|cell| !cell.0.is_nan());
    cell.map(|cell| check_time(cell.0, MAX_TIME_MS)).transpose()
}

impl CaptureColumns {
    /// Whether this is from CapFrameX 1.7.4 or 1.7.5, which time each frame from its start and not
    /// from its present call, under the same column names. The only sign is that `MsInPresentAPI`
    /// is always 0.
    fn are_timed_from_start(&self) -> bool {
        let cells = self.in_call.as_deref().unwrap_or_default();
        !cells.is_empty() && cells.iter().all(|cell| cell.0 == 0.0)
    }

    fn add_frame(&self, index: usize, is_from_start: bool, presents: &mut Presents) -> Result<()> {
        let length_ms =
            time(Some(&self.between), index)?.context("its time is missing; capture it again")?;
        let in_call_ms = time(self.in_call.as_ref(), index)?.unwrap_or(0.0);
        let is_dropped = time(self.dropped.as_ref(), index)? == Some(1.0);
        let until_shown_ms =
            if is_dropped { None } else { time(self.until_shown.as_ref(), index)? };
        let in_call_ms = (!is_from_start).then_some(in_call_ms);
        let mode = self.modes.as_ref().and_then(|modes| modes.get(index));
        // walkby can do without a GPU time, so a bad one is no error.
        let gpu_ms = time(self.gpu.as_ref(), index).unwrap_or(None);
        let present =
            Present { length_ms, in_call_ms, until_shown_ms, gpu_ms, ..Present::default() };
        presents.add(present, mode.map(ToString::to_string).unwrap_or_default().as_bytes());
        Ok(())
    }
}

/// Whether the file starts like CapFrameX's JSON: an object that has a list named `runs`.
pub fn is_its_json(head: &[u8]) -> bool {
    let packed = || head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let has_runs = || {
        let packed: Vec<_> = packed().map(u8::to_ascii_lowercase).collect();
        packed.windows(8).any(|bytes| bytes == b"\"runs\":[")
    };
    packed().take(2).eq(b"{\"") && has_runs()
}

pub fn read(text: impl Read) -> Result<Log> {
    let capture: Capture = serde_json::from_reader(text)
        .map_err(|error| anyhow!("{error}; give the whole of the CapFrameX capture"))?;
    let frames: usize = capture.runs.iter().map(|run| run.columns.between.len()).sum();
    ensure!(frames <= MAX_FRAMES, "it is over the limit of ten million frames; give fewer runs");

    let mut presents = Presents::default();
    for (number, run) in (1..).zip(&capture.runs) {
        let is_from_start = run.columns.are_timed_from_start();
        for index in 0..run.columns.between.len() {
            let place = || format!("run {number}, frame {}", index + 1);
            run.columns.add_frame(index, is_from_start, &mut presents).with_context(place)?;
        }
    }
    let mut log = presents.into_log("CapFrameX", &LogFlags::default());
    log.origin.program =
        capture.info.and_then(|it| it.process_name).map(|it| excerpt(it.as_bytes()));
    Ok(log)
}
