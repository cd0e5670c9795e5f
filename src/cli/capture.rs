//! Reads a running game's output from a pipe. It shows how many frames have come, and the first
//! Ctrl-C ends the capture in place of the program.

use std::{
    io::{self, Cursor, Read},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    log::{self, Log, LogFlags},
    output::exit_interrupted,
};

/// Ctrl-C reaches the game too, which gets this long to flush its last lines and close the pipe.
const FLUSH_TIME: Duration = Duration::from_secs(1);
const POLL_TIME: Duration = Duration::from_millis(100);
const CHUNK_BYTES: usize = 64 * 1024;

/// This stays set after the pipe closes, since Ctrl-C may end the game before walkby hears of it.
static HAS_CAPTURED: AtomicBool = AtomicBool::new(false);
static INTERRUPTED_AT: OnceLock<Instant> = OnceLock::new();

/// Handles Ctrl-C. The first ends a capture, if one has begun, and any other ends the program.
pub fn end_or_exit() {
    if !HAS_CAPTURED.load(Ordering::SeqCst) || INTERRUPTED_AT.set(Instant::now()).is_err() {
        exit_interrupted();
    }
}

pub fn read(pipe: impl Read + Send + 'static, flags: &LogFlags) -> Result<Log> {
    HAS_CAPTURED.store(true, Ordering::SeqCst);
    // indicatif hides the count unless standard error is a terminal.
    let style = ProgressStyle::with_template("Frames read: {human_pos}. Ctrl-C ends the capture.")?;
    let count = ProgressBar::no_length().with_style(style);
    count.enable_steady_tick(POLL_TIME);
    let log =
        log::read_pipe(UntilCtrlC::new(pipe), flags, |frames| count.set_position(frames as u64));
    count.finish_and_clear();
    log
}

/// A pipe that ends soon after Ctrl-C, even if the game keeps it open. A read cannot be cancelled,
/// so another thread does the reading.
struct UntilCtrlC {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl UntilCtrlC {
    fn new(mut pipe: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match pipe.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|count| buffer[..count].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, chunk: Cursor::default() }
    }
}

impl Read for UntilCtrlC {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64
            && INTERRUPTED_AT.get().is_none_or(|at| at.elapsed() < FLUSH_TIME)
        {
            match self.chunks.recv_timeout(POLL_TIME) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
