//! PresentMon's CSV, which OCAT, FrameView and CapFrameX write too.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::{
    Hints, Log,
    header::Header,
    rows::{Format, Row},
};
use crate::{
    text::{counted, excerpt},
    trace::Frame,
};

/// Windows' compositor, which is in most captures and is never the game.
const COMPOSITOR: &str = "dwm.exe";

/// Builds frames from the times between one swap chain's present calls.
#[derive(Default)]
pub struct Presents {
    pub frames: Vec<Frame>,
    presented_s: f64,
    next_start_s: f64,
}

impl Presents {
    /// A frame starts when the present call before it returns.
    pub fn add(&mut self, between_ms: f64, in_call_ms: f64, until_shown_ms: Option<f64>) {
        self.presented_s += between_ms / 1e3;
        let shown_s = until_shown_ms.map(|ms| self.presented_s + ms / 1e3);
        self.frames.push(Frame::new(self.next_start_s, between_ms / 1e3, shown_s));
        self.next_start_s = self.next_start_s.max(self.presented_s + in_call_ms / 1e3);
    }

    /// Versions 2.0 to 2.3 time each frame from its start, not from its present.
    fn add_from_start(&mut self, length_ms: f64, latency_ms: Option<f64>) {
        let shown_s = latency_ms.map(|ms| self.next_start_s + ms / 1e3);
        self.frames.push(Frame::new(self.next_start_s, length_ms / 1e3, shown_s));
        self.next_start_s += length_ms / 1e3;
    }
}

struct SwapChain {
    program: String,
    process_id: String,
    presents: Presents,
}

impl SwapChain {
    fn is_named(&self, name: &str) -> bool {
        let stem = |name: &str| name.trim().to_lowercase().trim_end_matches(".exe").to_owned();
        stem(&self.program) == stem(name) || self.process_id == name
    }
}

type Column = Option<usize>;

#[derive(Clone, Copy)]
enum Times {
    FromPresent { between: Column, in_call: Column, until_shown: Column, dropped: Column },
    FromStart { length: Column, rest_of_length: Column, latency: Column },
}

pub struct PresentMon {
    tool: &'static str,
    times: Times,
    /// Application, process and swap chain.
    identity_columns: [Column; 3],
    chains: Vec<SwapChain>,
    chain_by_identity: HashMap<[Vec<u8>; 3], usize>,
    last_identity: [Vec<u8>; 3],
    last_chain: usize,
}

impl PresentMon {
    pub fn recognise(header: &Header) -> Option<Box<dyn Format>> {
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
        let tool = match () {
            _ if header.follows_capframex_comments => "CapFrameX",
            _ if header.keys.iter().any(|key| key.starts_with("gpu0")) => "FrameView",
            _ if find("motherboard").is_some() => "OCAT",
            _ => "PresentMon",
        };
        let (chains, chain_by_identity, last_identity, last_chain) = Default::default();
        Some(Box::new(Self {
            tool,
            times,
            identity_columns,
            chains,
            chain_by_identity,
            last_identity,
            last_chain,
        }))
    }

    fn presents_of(&mut self, row: &Row) -> &mut Presents {
        let cells = self.identity_columns.map(|column| row.text(column));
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

impl Format for PresentMon {
    fn add(&mut self, row: &mut Row, _: &Hints) -> Result<bool> {
        match self.times {
            Times::FromPresent { between, in_call, until_shown, dropped } => {
                let Some(between_ms) = row.time(between)? else { return Ok(false) };
                let in_call_ms = row.time(in_call)?.unwrap_or(0.0);
                let is_dropped = matches!(row.text(dropped), [b'1' | b'T' | b't', ..]);
                let until_shown_ms = if is_dropped { None } else { row.time(until_shown)? };
                self.presents_of(row).add(between_ms, in_call_ms, until_shown_ms);
            }
            Times::FromStart { length, rest_of_length, latency } => {
                let Some(length_ms) = row.time(length)? else { return Ok(false) };
                let length_ms = length_ms + row.time(rest_of_length)?.unwrap_or(0.0);
                let latency_ms = row.time(latency)?;
                self.presents_of(row).add_from_start(length_ms, latency_ms);
            }
        }
        Ok(true)
    }

    fn finish(mut self: Box<Self>, hints: &Hints) -> Result<Log> {
        let mut log = Log { tool: self.tool, ..Log::default() };
        let chains = &mut self.chains;
        chains.sort_by_key(|chain| {
            (chain.is_named(COMPOSITOR), usize::MAX - chain.presents.frames.len())
        });
        let wanted = hints.process.as_deref().filter(|_| self.identity_columns[0].is_some());
        let index =
            match wanted.map(|name| (name, chains.iter().position(|chain| chain.is_named(name)))) {
                _ if chains.is_empty() => return Ok(log),
                Some((name, None)) => {
                    bail!("it has no program \"{name}\"; give --process one of: {}", list(chains))
                }
                Some((_, Some(index))) => index,
                None => 0,
            };
        let chosen = chains.remove(index);
        chains.retain(|chain| !chain.is_named(COMPOSITOR) && chain.process_id != chosen.process_id);
        if wanted.is_none() && !chains.is_empty() {
            log.warn(format!(
                "took {}, the busiest; --process chooses another: {}",
                chosen.program,
                list(chains)
            ));
        }
        log.program = Some(chosen.program).filter(|program| !program.is_empty());
        log.frames = chosen.presents.frames;
        Ok(log)
    }
}

fn list(chains: &[SwapChain]) -> String {
    const MOST_LISTED: usize = 5;
    let describe = |chain: &SwapChain| {
        let frames = counted(chain.presents.frames.len(), "frame");
        format!("{} (id {}, {frames})", chain.program, chain.process_id)
    };
    let names: Vec<_> = chains.iter().take(MOST_LISTED).map(describe).collect();
    names.join(", ") + if chains.len() > MOST_LISTED { ", ..." } else { "" }
}
