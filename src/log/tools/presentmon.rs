//! PresentMon's CSV, which OCAT, FrameView and CapFrameX write too.

use std::io::Read;

use anyhow::Result;

use super::{presents::Present, swap_chains::SwapChains};
use crate::log::{
    Log, LogFlags,
    table::{Header, Row, read_rows},
};

/// The values of the `FrameType` column for a frame that the game drew. Any other value marks a
/// frame that the driver made up by frame generation.
const OWN_FRAME_TYPES: [&str; 7] =
    ["Application", "", "NA", "NotSet", "Unspecified", "Unknown", "Repeated"];
/// The names that versions of PresentMon have given to the column of timestamps.
const STAMP_COLUMNS: &str =
    "timeinqpc timeinseconds timeinms qpctime cpustartqpc cpustarttime cpustartqpctime";

/// `None` where this version of PresentMon has no such column.
type ColumnIndex = Option<usize>;

#[derive(Clone, Copy)]
pub enum Columns {
    FromPresent {
        between: ColumnIndex,
        in_call: ColumnIndex,
        until_shown: ColumnIndex,
        dropped: ColumnIndex,
    },
    /// Versions 2.0 to 2.3 time each frame from its start, not from its present.
    FromStart { length: ColumnIndex, rest_of_length: ColumnIndex, latency: ColumnIndex },
}

impl Columns {
    pub fn recognise(header: &Header) -> Option<Self> {
        let find = |key: &str| header.find(key);
        let latency = find("displaylatency");
        Some(if let between @ Some(_) = find("msbetweenpresents") {
            Self::FromPresent {
                between,
                in_call: find("msinpresentapi"),
                until_shown: find("msuntildisplayed"),
                dropped: find("dropped"),
            }
        } else if let length @ Some(_) = find("application").or(latency).and(find("frametime")) {
            Self::FromStart { length, rest_of_length: None, latency }
        } else {
            let (length, rest_of_length) = (Some(find("cpubusy")?), Some(find("cpuwait")?));
            Self::FromStart { length, rest_of_length, latency }
        })
    }

    /// `None` for a row that has no frame time.
    fn present_in(self, row: &mut Row) -> Result<Option<Present>> {
        let (length_ms, in_call_ms, until_shown_ms) = match self {
            Self::FromPresent { between, in_call, until_shown, dropped } => {
                let Some(between_ms) = row.time(between)? else { return Ok(None) };
                let is_dropped = matches!(row.bytes(dropped), [b'1' | b'T' | b't', ..]);
                let until_shown_ms = if is_dropped { None } else { row.time(until_shown)? };
                (between_ms, Some(row.time(in_call)?.unwrap_or(0.0)), until_shown_ms)
            }
            Self::FromStart { length, rest_of_length, latency } => {
                let Some(length_ms) = row.time(length)? else { return Ok(None) };
                (length_ms + row.time(rest_of_length)?.unwrap_or(0.0), None, row.time(latency)?)
            }
        };
        let line = row.line;
        Ok(Some(Present { length_ms, in_call_ms, until_shown_ms, line, ..Present::default() }))
    }
}

/// Reads a PresentMon capture from `whole`. `lines` are its first lines, which show what wrote it.
pub fn read(
    whole: impl Read,
    header: &Header,
    columns: Columns,
    lines: &[&str],
    flags: &LogFlags,
) -> Result<Log> {
    let find = |key: &str| header.find(key);
    let (program, id, address) = (find("application"), find("processid"), find("swapchainaddress"));
    let (frame_type, stamp) = (find("frametype"), STAMP_COLUMNS.split(' ').find_map(find));
    let (mode, wait) = (find("presentmode"), find("cpuwait"));
    let gpu = ["msgpubusy", "gpubusy", "msgpuactive"].into_iter().find_map(find);
    let mut chains = SwapChains::default();
    let left_out = read_rows(whole, header, |row| {
        if row.header_above.is_some() {
            chains.forget_the_clocks();
        }
        let Some(mut present) = columns.present_in(row)? else { return Ok(false) };
        present.stamp = row.number_if_any(stamp);
        present.wait_ms = row.number_if_any(wait.filter(|_| present.in_call_ms.is_none()));
        present.gpu_ms = row.number_if_any(gpu);
        let presents = chains.presents_of(row.bytes(program), row.bytes(id), row.bytes(address));
        let frame_type = row.bytes(frame_type);
        if OWN_FRAME_TYPES.iter().any(|own| frame_type.eq_ignore_ascii_case(own.as_bytes())) {
            presents.add(present, row.bytes(mode));
        } else {
            presents.add_generated(present);
        }
        Ok(true)
    })?;

    // CapFrameX writes lines such as `//Cpu=...` above PresentMon's header.
    let mut above = lines[..header.lines_to_first_row as usize].iter();
    let tool = if above.any(|line| line.starts_with("//") && line.contains('=')) {
        "CapFrameX"
    } else if header.keys.iter().any(|key| key.starts_with("gpu0")) {
        "FrameView"
    } else if find("motherboard").is_some() {
        "OCAT"
    } else {
        "PresentMon"
    };
    let wanted = flags.process.as_deref().filter(|_| program.is_some());
    let mut log = chains.into_log(tool, wanted, flags)?;
    log.warnings.extend(left_out.warnings());
    Ok(log)
}
