//! Reads a running game's output from a pipe. It shows how many frames have come, and the first
//! Ctrl-C ends the capture in place of the program.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, Write},
    path::PathBuf,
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
    output::{exit_interrupted, warn},
};

/// Ctrl-C reaches the game too, which gets this long to flush its last lines and close the pipe.
const FLUSH_TIME: Duration = Duration::from_secs(1);
/// A capture that took this long was played, and not copied from a file, so it cannot be had again.
const MIN_PLAYED_TIME: Duration = Duration::from_secs(2);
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
    let (began, mut pipe) = (Instant::now(), UntilCtrlC::new(pipe));
    let log = log::read_pipe(&mut pipe, flags, |frames| count.set_position(frames as u64));
    count.finish_and_clear();
    let was_played = INTERRUPTED_AT.get().is_some() || began.elapsed() >= MIN_PLAYED_TIME;
    if log.is_err() && was_played {
        match pipe.spool.and_then(keep) {
            Ok(path) => warn(format_args!("the capture is kept; use --log {}", path.display())),
            Err(error) => warn(format_args!("the capture could not be kept: {error}")),
        }
    }
    log
}

/// Copies the spool to a file that outlasts the program.
fn keep(mut spool: File) -> io::Result<PathBuf> {
    let mut kept = tempfile::Builder::new().prefix("walkby-capture-").suffix(".txt").tempfile()?;
    spool.rewind()?;
    io::copy(&mut spool, &mut kept)?;
    Ok(kept.keep()?.1)
}

/// A pipe that ends soon after Ctrl-C, even if the game keeps it open. A read cannot be cancelled,
/// so another thread does the reading.
struct UntilCtrlC {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    /// A nameless copy of what has come, in case walkby has a question about it.
    spool: io::Result<File>,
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
        Self { chunks, chunk: Cursor::default(), spool: tempfile::tempfile() }
    }
}

impl Read for UntilCtrlC {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64
            && INTERRUPTED_AT.get().is_none_or(|at| at.elapsed() < FLUSH_TIME)
        {
            match self.chunks.recv_timeout(POLL_TIME) {
                Ok(chunk) => {
                    self.chunk = Cursor::new(chunk?);
                    if let Ok(spool) = &mut self.spool
                        && let Err(error) = spool.write_all(self.chunk.get_ref())
                    {
                        self.spool = Err(error);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
