//! Writes the window's frames as a log. `docs/logs.md` describes the format.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use super::{Frame, MAX_FRAMES};

pub const RECORDING_COLUMNS: [&str; 4] = ["walkby_format", "start_ms", "shown_ms", "clock_ms"];
pub const FORMAT_VERSION: u32 = 1;

/// Spools to a nameless file, so that memory stays flat and a killed run leaves no litter.
pub struct Recorder {
    spool: BufWriter<File>,
    frames: usize,
    /// The latest frame. Its row is not written until it is known whether the frame was shown.
    newest: Option<Frame>,
    failure: Option<io::Error>,
}

impl Recorder {
    pub fn new() -> io::Result<Self> {
        let mut spool = BufWriter::new(tempfile::tempfile()?);
        writeln!(spool, "{}", RECORDING_COLUMNS.join(","))?;
        Ok(Self { spool, frames: 0, newest: None, failure: None })
    }

    pub fn add(&mut self, frame: &Frame) {
        self.write_newest();
        self.frames += 1;
        self.newest = Some(*frame).filter(|_| !self.has_overflowed());
    }

    pub fn note_shown(&mut self, shown_s: f64) {
        self.newest = self.newest.map(|frame| frame.shown_at(Some(shown_s)));
    }

    fn write_newest(&mut self) {
        if let Some(frame) = self.newest.take()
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
        self.write_newest();
        self.failure.map_or(Ok(()), Err)?;
        let mut spool = self.spool.into_inner()?;
        spool.rewind()?;
        io::copy(&mut spool, output).map(drop)
    }
}
