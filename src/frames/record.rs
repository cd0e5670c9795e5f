//! Writes the window's frames as a log. `docs/logs.md` describes the format.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use super::{Frame, LivePlacer, MAX_FRAMES};

pub const RECORDING_COLUMNS: [&str; 4] = ["walkby_format", "start_ms", "shown_ms", "clock_ms"];
pub const FORMAT_VERSION: u32 = 1;
/// A frame's row is held back for this many frames, by when it is known when it was shown.
const HELD_FRAMES: usize = 2 * LivePlacer::<()>::MAX_WAITING;

/// Spools to a nameless file, so that memory stays flat and a killed run leaves no litter.
pub struct Recorder {
    spool: BufWriter<File>,
    frames: usize,
    /// The latest frames, whose rows are not yet written.
    held: VecDeque<Frame>,
    written: usize,
    failure: Option<io::Error>,
}

impl Recorder {
    pub fn new() -> io::Result<Self> {
        let mut spool = BufWriter::new(tempfile::tempfile()?);
        writeln!(spool, "{}", RECORDING_COLUMNS.join(","))?;
        Ok(Self {
            spool,
            frames: 0,
            held: VecDeque::with_capacity(HELD_FRAMES),
            written: 0,
            failure: None,
        })
    }

    pub fn add(&mut self, frame: &Frame) {
        if self.held.len() == HELD_FRAMES {
            self.write_oldest();
        }
        self.frames += 1;
        if !self.has_overflowed() {
            self.held.push_back(*frame);
        }
    }

    /// Notes when the frame of this index, from 0, reached the screen.
    pub fn note_shown(&mut self, index: usize, shown_s: f64) {
        if let Some(frame) = index.checked_sub(self.written).and_then(|at| self.held.get_mut(at)) {
            *frame = frame.shown_at(Some(shown_s));
        }
    }

    fn write_oldest(&mut self) {
        self.written += 1;
        if let Some(frame) = self.held.pop_front()
            && self.failure.is_none()
        {
            self.failure = self.write_row(&frame).err();
        }
    }

    fn write_row(&mut self, frame: &Frame) -> io::Result<()> {
        write!(self.spool, "{FORMAT_VERSION},{:.6},", frame.start_s * 1e3)?;
        match frame.shown_s() {
            Some(shown_s) => write!(self.spool, "{:.6}", shown_s * 1e3)?,
            None => write!(self.spool, "NA")?,
        }
        writeln!(self.spool, ",{:.6}", frame.clock_s * 1e3)
    }

    /// Whether frames were left out, so that the recording is no longer than a log may be.
    pub fn has_overflowed(&self) -> bool {
        self.frames > MAX_FRAMES
    }

    pub fn copy_to(mut self, output: &mut dyn Write) -> io::Result<()> {
        while !self.held.is_empty() {
            self.write_oldest();
        }
        self.failure.map_or(Ok(()), Err)?;
        let mut spool = self.spool.into_inner()?;
        spool.rewind()?;
        io::copy(&mut spool, output).map(drop)
    }
}
