//! A capture mixes programs, and a program may have several swap chains. This picks the game's.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use anyhow::{Result, bail};

use super::presents::Presents;
use crate::{
    log::{Log, LogFlags},
    output::{counted, excerpt},
};

/// Windows' compositor, which is in most captures and is never the game.
const COMPOSITOR: &str = "dwm.exe";
/// When a game replaces its swap chain, the rows of the old and the new may overlap by this many.
const HANDOVER_ROWS: usize = 8;
const MAX_LISTED_NAMES: usize = 5;

#[derive(Default)]
struct SwapChain {
    address: Vec<u8>,
    presents: Presents,
    /// The chain's first and last row, counted among those of its process.
    first_row: usize,
    last_row: usize,
}

#[derive(Default)]
struct Process {
    program: String,
    id: String,
    rows: usize,
    chains: Vec<SwapChain>,
}

#[derive(Default)]
pub struct SwapChains {
    processes: Vec<Process>,
    /// The index of the process with each program name and process id.
    by_identity: HashMap<[Vec<u8>; 2], usize>,
    last: Option<([Vec<u8>; 2], usize)>,
}

impl SwapChains {
    pub fn presents_of(&mut self, program: &[u8], id: &[u8], address: &[u8]) -> &mut Presents {
        // Most rows are from the same process as the row above.
        let index = match &self.last {
            Some((identity, index)) if *identity == [program, id] => *index,
            _ => {
                let identity = [program.to_vec(), id.to_vec()];
                let index = *self.by_identity.entry(identity.clone()).or_insert_with(|| {
                    let (program, id) = (excerpt(program), excerpt(id));
                    self.processes.push(Process { program, id, ..Process::default() });
                    self.processes.len() - 1
                });
                self.last.insert((identity, index)).1
            }
        };
        self.processes[index].presents_at(address)
    }

    pub fn forget_the_clocks(&mut self) {
        let chains = self.processes.iter_mut().flat_map(|process| &mut process.chains);
        chains.for_each(|chain| chain.presents.forget_the_clock());
    }

    /// The frames of the `wanted` program, or else of the busiest that has a name.
    pub fn into_log(
        self,
        tool: &'static str,
        wanted: Option<&str>,
        flags: &LogFlags,
    ) -> Result<Log> {
        let mut processes = self.processes;
        // A program with no name may be the compositor, so one that has a name comes before it.
        processes.sort_by_key(|process| {
            (process.is_named(COMPOSITOR), process.has_no_name(), Reverse(process.frames()))
        });
        if processes.is_empty() {
            return Ok(Log::default());
        }
        let Some(index) =
            processes.iter().position(|it| wanted.is_none_or(|name| it.is_named(name)))
        else {
            let (name, all) = (wanted.unwrap_or_default(), list(&processes));
            bail!("it has no program \"{name}\"; give --process one of: {all}");
        };
        let chosen = processes.remove(index);
        processes.retain(|process| !process.is_named(COMPOSITOR));
        let is_ambiguous = (chosen.has_no_name() || !processes.is_empty()) && !chosen.id.is_empty();
        let (name, id) = (chosen.name(), chosen.id.clone());
        let mut log = chosen.into_log(tool, flags);
        log.origin.first_reading =
            is_ambiguous.then(|| format!("Read the frames of process {id}."));
        if wanted.is_none() && !processes.is_empty() {
            let others = list(&processes);
            log.warn(format!("took {name} (id {id}); --process chooses another: {others}"));
        }
        Ok(log)
    }
}

impl SwapChain {
    fn len(&self) -> usize {
        self.presents.frames.len()
    }
}

impl Process {
    /// The frames of the swap chain at `address`. One that has been absent for a while counts as a
    /// new chain, since Windows reuses addresses.
    fn presents_at(&mut self, address: &[u8]) -> &mut Presents {
        self.rows += 1;
        let is_recent = |chain: &SwapChain| self.rows - chain.last_row <= 4 * HANDOVER_ROWS;
        let is_it = |chain: &SwapChain| chain.address == address && is_recent(chain);
        // The chain in use is moved to the end, so the search is short.
        let from_end =
            self.chains.iter().rev().take_while(|chain| is_recent(chain)).position(is_it);
        match from_end.map(|from_end| self.chains.len() - 1 - from_end) {
            Some(index) => self.chains[index..].rotate_left(1),
            None => {
                let (address, first_row) = (address.to_vec(), self.rows);
                self.chains.push(SwapChain { address, first_row, ..SwapChain::default() });
            }
        }
        let chain = self.chains.last_mut().expect("it was just put there");
        chain.last_row = self.rows;
        &mut chain.presents
    }

    fn frames(&self) -> usize {
        self.chains.iter().map(SwapChain::len).sum()
    }

    /// With no administrator's rights, PresentMon cannot look up every program's name.
    fn has_no_name(&self) -> bool {
        ["", "<unknown>", "<error>"].contains(&&*self.program)
    }

    fn name(&self) -> String {
        if self.has_no_name() { "a program with no name".to_owned() } else { self.program.clone() }
    }

    fn is_named(&self, name: &str) -> bool {
        let stem = |name: &str| name.trim().to_lowercase().trim_end_matches(".exe").to_owned();
        stem(&self.program) == stem(name) || self.id == name
    }

    /// Joins the swap chains that follow one another. Of two that overlap, the busier is read.
    fn into_log(mut self, tool: &'static str, flags: &LogFlags) -> Log {
        // PresentMon gives the address 0 to presents that it could not tie to any swap chain.
        let is_untied = |chain: &SwapChain| chain.address.iter().all(|byte| b"0xX".contains(byte));
        let busiest_is_untied =
            self.chains.iter().max_by_key(|chain| chain.len()).is_some_and(is_untied);
        self.chains.sort_by_key(|chain| chain.first_row);
        let (mut run, mut left_out) = (Vec::<SwapChain>::new(), BTreeMap::new());
        for mut chain in self.chains {
            let overlaps = |last: &&mut SwapChain| {
                chain.first_row + HANDOVER_ROWS < last.last_row || chain.last_row < last.last_row
            };
            match run.last_mut().filter(overlaps) {
                _ if is_untied(&chain) != busiest_is_untied => {}
                Some(last) if chain.len() > last.len() => std::mem::swap(last, &mut chain),
                Some(_) => {}
                None => {
                    run.push(chain);
                    continue;
                }
            }
            *left_out.entry(excerpt(&chain.address)).or_insert(0) += chain.len();
        }
        let count = run.len();
        let mut presents = run.into_iter().map(|chain| chain.presents);
        let mut whole = presents.next().unwrap_or_default();
        presents.for_each(|later| whole.append(later));
        let mut log = whole.into_log(tool, flags);
        log.origin.program = Some(self.program).filter(|name| !name.is_empty());
        if count > 1 {
            log.origin.notes.push(format!(
                "Read {count} swap chains as one run. A wait between two of them is in no frame."
            ));
        }
        if !left_out.is_empty() {
            let describe = |(address, frames)| format!("{address} ({})", counted(frames, "frame"));
            let names = shortened(left_out.into_iter().map(describe));
            log.origin.notes.push(format!("Left out the game's other swap chains: {names}."));
        }
        log
    }
}

fn list(processes: &[Process]) -> String {
    shortened(processes.iter().map(|process| {
        format!("{} (id {}, {})", process.name(), process.id, counted(process.frames(), "frame"))
    }))
}

fn shortened(mut names: impl Iterator<Item = String>) -> String {
    let first: Vec<_> = names.by_ref().take(MAX_LISTED_NAMES).collect();
    first.join(", ") + if names.next().is_some() { ", ..." } else { "" }
}
