//! Recognises the logs of capture tools, and holds what is particular to each.

pub mod capframex;
pub mod presentmon;
mod presents;
pub mod recording;
mod swap_chains;

use anyhow::{Result, ensure};

use super::{Log, Unit, table::Header};

/// How to tell that a tool logged samples and not every frame, and what to do about it.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// The rows are samples if over this many times as much time passed as they add up to.
    min_ratio: f64,
    remedy: &'static str,
}

impl Sampling {
    pub const OF_ANY_LOG: Self =
        Self { min_ratio: f64::MAX, remedy: "log every frame, from its start to the next one's" };
    const AFTERBURNER: Self =
        Self { min_ratio: 0.0, remedy: "capture with PresentMon or CapFrameX" };
    const MANGOHUD: Self = Self { min_ratio: 1.25, remedy: "capture with log_interval=0" };

    pub fn mark(self, log: &mut Log) {
        let ratio = log.trace.missing_time.map_or(1.0, |time| time.other_s / time.frames_s);
        if log.trace.is_sampled || ratio > self.min_ratio {
            (log.trace.is_sampled, log.trace.missing_time) = (true, None);
            let fault = "its rows are samples, not frames, so stutter cannot be scored from them";
            log.warn(format!("{fault}; {}", self.remedy));
        }
    }
}

/// Unreal's columns that time a part of the frame, each with the name to show for it. Its CSV
/// profiler writes the long column names, and its FPS chart the short ones.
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
    /// The first cell of each row of data, if the tool mixes those with other kinds of row.
    pub row_code: Option<&'static [u8]>,
    /// Whether later rows may have columns that the header lacks.
    pub adds_columns: bool,
    pub sampling: Option<Sampling>,
    /// The key of each column that times a part of the frame, and that part's name.
    pub parts: &'static [(&'static str, &'static str)],
}

impl TableTool {
    pub fn recognise(header: &Header) -> Option<Self> {
        let has = |key| header.find(key).is_some();
        let tool =
            |name| Self { name, column: "frametime", unit: Some(Unit::Ms), ..Self::default() };
        let unreal = Self { parts: &UNREAL_PARTS, ..tool("Unreal") };
        let is_fraps = || {
            header.keys[1] == "timems"
                && header.names[1].contains('(')
                && header.filled_columns() == 2
        };
        Some(match &*header.keys[0] {
            // Afterburner's header row starts with the code 02, which a spreadsheet saves as 2.
            "02" | "2" if has("frametime") => {
                let (row_code, sampling) = (Some(&b"80"[..]), Some(Sampling::AFTERBURNER));
                Self { row_code, sampling, adds_columns: true, ..tool("MSI Afterburner") }
            }
            "events" if has("frametime") => Self { adds_columns: true, ..unreal },
            "timesec" if has("framems") => Self { column: "frame ms", ..unreal },
            "frame" if is_fraps() => {
                Self { column: "time ms", has_timestamps: true, ..tool("FRAPS") }
            }
            // Older MangoHud writes microseconds, so the unit is worked out from its `fps` column.
            _ if has("fps") && has("frametime") && (has("elapsed") || has("cpuload")) => {
                Self { unit: None, sampling: Some(Sampling::MANGOHUD), ..tool("MangoHud") }
            }
            _ => return None,
        })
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
