//! What is particular to each capture tool.

pub mod capframex;
pub mod presentmon;
mod presents;
pub mod recording;
mod swap_chains;

use anyhow::{Result, ensure};

use super::{Unit, table::Header};
use crate::frames::Trace;

/// MangoHud's rows are samples if they cover this much more time than their frames add up to.
const MANGOHUD_SAMPLED_RATIO: f64 = 1.25;

/// Each column's key, and the part's name. Unreal's CSV profiler has the long keys, and its FPS
/// chart the short ones.
const UNREAL_PARTS: [(&str, &str); 7] = [
    ("gamethreadtime", "game thread"),
    ("gt", "game thread"),
    ("renderthreadtime", "render thread"),
    ("rt", "render thread"),
    ("rhithreadtime", "RHI thread"),
    ("gputime", "GPU"),
    ("gpu", "GPU"),
];

/// A tool whose log is an ordinary table, once it is known which column to take.
#[derive(Clone, Copy, Default)]
pub struct TableTool {
    pub name: &'static str,
    pub column: &'static str,
    pub unit: Option<Unit>,
    pub has_timestamps: bool,
    /// What the tool's rows of figures start with, where other rows come between them.
    pub row_code: Option<&'static [u8]>,
    /// Whether later rows may have columns that the header lacks.
    pub adds_columns: bool,
    /// The key of each column that times a part of the frame, and that part's name.
    pub parts: &'static [(&'static str, &'static str)],
}

impl TableTool {
    pub fn recognise(header: &Header) -> Option<Self> {
        let has = |key| header.find(key).is_some();
        let tool =
            |name| Self { name, column: "frametime", unit: Some(Unit::Ms), ..Self::default() };
        let unreal = Self { parts: &UNREAL_PARTS, ..tool("Unreal") };
        Some(match &*header.keys[0] {
            // A spreadsheet drops the zero of the code 02.
            "02" | "2" if has("frametime") => {
                Self { row_code: Some(b"80"), adds_columns: true, ..tool("MSI Afterburner") }
            }
            "events" if has("frametime") => Self { adds_columns: true, ..unreal },
            "timesec" if has("framems") => Self { column: "frame ms", ..unreal },
            "frame"
                if header.keys[1] == "timems"
                    && header.names[1].contains('(')
                    && header.filled_columns() == 2 =>
            {
                Self { column: "time ms", has_timestamps: true, ..tool("FRAPS") }
            }
            // Older versions write microseconds, which the frame rate beside them proves.
            _ if has("fps") && has("frametime") && (has("elapsed") || has("cpuload")) => {
                Self { unit: None, ..tool("MangoHud") }
            }
            _ => return None,
        })
    }

    /// Afterburner logs only samples, and so does MangoHud unless it is told otherwise.
    pub fn mark_samples(&self, log: &mut Trace) {
        let skips_rows = log
            .missing_time
            .is_some_and(|time| time.other_s > MANGOHUD_SAMPLED_RATIO * time.frames_s);
        match self.name {
            "MSI Afterburner" => log.mark_sampled("capture with PresentMon or CapFrameX"),
            "MangoHud" if log.is_sampled || skips_rows => {
                log.mark_sampled("capture with log_interval=0")
            }
            _ => {}
        }
    }
}

pub fn refuse_a_summary(header: &Header) -> Result<()> {
    let has = |key| header.find(key).is_some();
    ensure!(
        !(has("logname") && has("avgfps")),
        "it is FrameView's summary, which holds no frames; give the _Log.csv beside it"
    );
    ensure!(
        !(has("1minfps") && has("averagefps")),
        "it is MangoHud's summary, which holds no frames; give the file beside it, whose name \
         lacks _summary"
    );
    Ok(())
}
