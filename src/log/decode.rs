//! A file as it was saved, turned into lines of UTF-8.

use std::io::{self, BufReader, Read};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

const BUFFER_BYTES: usize = 64 * 1024;
/// FrameView's rows, the widest known, are under 3 KB.
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_TEXT_BYTES: u64 = 1 << 30;

pub fn text(source: impl Read) -> BufReader<impl Read> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    BufReader::with_capacity(BUFFER_BYTES, LF::wrap_reader(decoded))
}

/// The text without its colours. A byte that is not UTF-8 becomes U+FFFD.
pub fn plain(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned() } else { text }
}

/// Reads the whole log into memory, since choosing its frame times takes all of its lines.
pub fn whole_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let count = LineLimit::new(source).take(MAX_TEXT_BYTES).read_to_end(&mut bytes)?;
    ensure!((count as u64) < MAX_TEXT_BYTES, "it is over the limit of 1 GB; give a part of it");
    Ok(plain(bytes))
}

/// Refuses an endless line, which the csv crate would gather until memory ran out.
pub struct LineLimit<R> {
    source: R,
    /// The bytes since the last line feed.
    open_line_bytes: usize,
    has_ended: bool,
}

impl<R> LineLimit<R> {
    pub fn new(source: R) -> Self {
        Self { source, open_line_bytes: 0, has_ended: false }
    }

    /// Whether the file has ended, and its last line had no line feed.
    pub fn has_ended_mid_line(&self) -> bool {
        self.has_ended && self.open_line_bytes > 0
    }
}

impl<R: Read> Read for LineLimit<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.has_ended = count == 0;
        self.open_line_bytes = match buffer[..count].iter().rposition(|&byte| byte == b'\n') {
            Some(at) => count - at - 1,
            None => self.open_line_bytes + count,
        };
        if self.open_line_bytes > MAX_LINE_BYTES {
            return Err(io::Error::other(
                "a line is over 1 MB long; give a log with one frame a line",
            ));
        }
        Ok(count)
    }
}
