//! PresentMon's CSV, which OCAT, FrameView and CapFrameX write too.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::presents::{Present, Presents};
use crate::{
    text::{counted, excerpt},
    trace::log::{
        Hints, Log,
        table::{Header, Row, RowReader},
    },
};

/// Windows' compositor, which is in most captures and is never the game.
const COMPOSITOR: &str = "dwm.exe";

/// What `FrameType` says of a frame that the game drew. Any other type was generated.
const OWN_FRAME_TYPES: [&str; 7] =
    ["Application", "", "NA", "NotSet", "Unspecified", "Unknown", "Repeated"];
const STAMP_COLUMNS: [&str; 7] = [
    "timeinqpc",
    "timeinseconds",
    "timeinms",
    "qpctime",
    "cpustartqpc",
    "cpustarttime",
    "cpustartqpctime",
];

struct SwapChain {
    program: String,
    process_id: String,
    presents: Presents,
}

impl SwapChain {
    /// PresentMon leaves the name empty for a program that it may not look into.
    fn name(&self) -> String {
        match self.program.as_str() {
            "" => format!("process {}", self.process_id),
            program => program.to_owned(),
        }
    }

    fn is_named(&self, name: &str) -> bool {
        let stem = |name: &str| name.trim().to_lowercase().trim_end_matches(".exe").to_owned();
        stem(&self.program) == stem(name) || self.process_id == name
    }
}

/// `None` where this version of PresentMon has no such column.
type ColumnIndex = Option<usize>;

#[derive(Clone, Copy)]
enum Times {
    FromPresent {
        between: ColumnIndex,
        in_call: ColumnIndex,
        until_shown: ColumnIndex,
        dropped: ColumnIndex,
    },
    /// Versions 2.0 to 2.3 time each frame from its start, not from its present.
    FromStart { length: ColumnIndex, rest_of_length: ColumnIndex, latency: ColumnIndex },
}

pub struct PresentMon {
    tool: &'static str,
    times: Times,
    frame_type: ColumnIndex,
    stamp: ColumnIndex,
    wanted_process: Option<String>,
    /// The columns of the application, the process and the swap chain.
    identity_columns: [ColumnIndex; 3],
    chains: Vec<SwapChain>,
    chain_by_identity: HashMap<[Vec<u8>; 3], usize>,
    last_identity: [Vec<u8>; 3],
    last_chain: usize,
}

impl PresentMon {
    pub fn recognise(header: &Header, hints: &Hints) -> Option<Self> {
        let find = |key: &str| header.find(key);
        let identity_columns = ["application", "processid", "swapchainaddress"].map(find);
        let latency = find("displaylatency");
        let times = if let between @ Some(_) = find("msbetweenpresents") {
            let [in_call, until_shown, dropped] =
                ["msinpresentapi", "msuntildisplayed", "dropped"].map(find);
            Times::FromPresent { between, in_call, until_shown, dropped }
        } else if let length @ Some(_) = identity_columns[0].or(latency).and(find("frametime")) {
            Times::FromStart { length, rest_of_length: None, latency }
        } else {
            Times::FromStart {
                length: Some(find("cpubusy")?),
                rest_of_length: Some(find("cpuwait")?),
                latency,
            }
        };
        let tool = if header.follows_capframex_comments {
            "CapFrameX"
        } else if header.keys.iter().any(|key| key.starts_with("gpu0")) {
            "FrameView"
        } else if find("motherboard").is_some() {
            "OCAT"
        } else {
            "PresentMon"
        };
        Some(Self {
            tool,
            times,
            frame_type: find("frametype"),
            stamp: find("frametype").and(STAMP_COLUMNS.into_iter().find_map(find)),
            wanted_process: hints.process.clone(),
            identity_columns,
            chains: Vec::new(),
            chain_by_identity: HashMap::new(),
            last_identity: Default::default(),
            last_chain: 0,
        })
    }

    fn presents_of(&mut self, row: &Row) -> &mut Presents {
        let cells = self.identity_columns.map(|column| row.bytes(column));
        // Most rows are from the same chain as the row above.
        if self.chains.is_empty()
            || self.last_identity.iter().zip(cells).any(|(last, cell)| last != cell)
        {
            for (last, cell) in self.last_identity.iter_mut().zip(cells) {
                cell.clone_into(last);
            }
            self.last_chain = self
                .chain_by_identity
                .get(&self.last_identity)
                .copied()
                .unwrap_or(self.chains.len());
        }
        if self.last_chain == self.chains.len() {
            self.chain_by_identity.insert(self.last_identity.clone(), self.last_chain);
            let (program, process_id) = (excerpt(cells[0]), excerpt(cells[1]));
            self.chains.push(SwapChain { program, process_id, presents: Presents::default() });
        }
        &mut self.chains[self.last_chain].presents
    }
}

impl RowReader for PresentMon {
    fn add(&mut self, row: &mut Row) -> Result<bool> {
        let (length_ms, in_call_ms, until_shown_ms) = match self.times {
            Times::FromPresent { between, in_call, until_shown, dropped } => {
                let Some(between_ms) = row.time(between)? else { return Ok(false) };
                let is_dropped = matches!(row.bytes(dropped), [b'1' | b'T' | b't', ..]);
                let until_shown_ms = if is_dropped { None } else { row.time(until_shown)? };
                (between_ms, Some(row.time(in_call)?.unwrap_or(0.0)), until_shown_ms)
            }
            Times::FromStart { length, rest_of_length, latency } => {
                let Some(length_ms) = row.time(length)? else { return Ok(false) };
                (length_ms + row.time(rest_of_length)?.unwrap_or(0.0), None, row.time(latency)?)
            }
        };
        // Only ever compared, so a date or a spreadsheet's mangling does no harm.
        let stamp = self.stamp.and_then(|column| row.text(column).parse().ok());
        let present = Present { length_ms, in_call_ms, until_shown_ms, stamp };
        let frame_type = row.bytes(self.frame_type);
        if OWN_FRAME_TYPES.iter().any(|own| frame_type.eq_ignore_ascii_case(own.as_bytes())) {
            self.presents_of(row).add(present);
        } else {
            self.presents_of(row).add_generated(present);
        }
        Ok(true)
    }

    fn finish(mut self) -> Result<Log> {
        let chains = &mut self.chains;
        chains.sort_by_key(|chain| {
            (chain.is_named(COMPOSITOR), usize::MAX - chain.presents.frames.len())
        });
        let wanted = self.wanted_process.as_deref().filter(|_| self.identity_columns[0].is_some());
        let index =
            match wanted.map(|name| (name, chains.iter().position(|chain| chain.is_named(name)))) {
                _ if chains.is_empty() => return Ok(Log::default()),
                Some((name, None)) => {
                    bail!("it has no program \"{name}\"; give --process one of: {}", list(chains))
                }
                Some((_, Some(index))) => index,
                None => 0,
            };
        let chosen = chains.remove(index);
        chains.retain(|chain| !chain.is_named(COMPOSITOR) && chain.process_id != chosen.process_id);
        let program = Some(chosen.program.clone()).filter(|program| !program.is_empty());
        let name = chosen.name();
        let mut log = chosen.presents.into_log(self.tool, program);
        if wanted.is_none() && !chains.is_empty() {
            log.warn(format!(
                "took {name}, the busiest; --process chooses another: {}",
                list(chains)
            ));
        }
        Ok(log)
    }
}

fn list(chains: &[SwapChain]) -> String {
    const MOST_LISTED: usize = 5;
    let describe = |chain: &SwapChain| {
        let frames = counted(chain.presents.frames.len(), "frame");
        match chain.program.as_str() {
            "" => format!("{} ({frames})", chain.name()),
            program => format!("{program} (id {}, {frames})", chain.process_id),
        }
    };
    let names: Vec<_> = chains.iter().take(MOST_LISTED).map(describe).collect();
    names.join(", ") + if chains.len() > MOST_LISTED { ", ..." } else { "" }
}
