//! A file as it was saved, turned into lines of UTF-8.

use std::{
    borrow::Cow,
    io::{self, BufReader, Cursor, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

const BUFFER_BYTES: usize = 64 * 1024;
/// FrameView's rows, the widest known, are under 3 KB.
pub const LONGEST_LINE_BYTES: usize = 1 << 20;

pub fn text(mut source: impl Read) -> io::Result<BufReader<impl Read>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    // UTF-16 that has lost its byte-order mark.
    let missing_mark: &[u8] = match start[..] {
        [1..0x80, 0, 1..0x80, 0] => b"\xff\xfe",
        [0, 1..0x80, 0, 1..0x80] => b"\xfe\xff",
        _ => b"",
    };
    let whole = missing_mark.chain(Cursor::new(start)).chain(source);
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(whole);
    Ok(BufReader::with_capacity(BUFFER_BYTES, LF::wrap_reader(decoded)))
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    if text.contains('\x1b') { console::strip_ansi_codes(text) } else { text.into() }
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

    /// Whether the end has been reached, in a line with no line end.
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
        if self.open_line_bytes > LONGEST_LINE_BYTES {
            return Err(io::Error::other(
                "a line is over 1 MB long; give a log with one frame a line",
            ));
        }
        Ok(count)
    }
}
