//! Turns a file as it was saved into UTF-8 with plain line feeds.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER_BYTES: usize = 64 * 1024;
/// FrameView's rows, the widest known, are under 3 KB.
const LONGEST_LINE_BYTES: usize = 1 << 20;

/// Decodes UTF-16, with a byte-order mark or without, and drops UTF-8's mark.
pub fn utf8(mut source: impl Read) -> io::Result<impl BufRead> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let missing_mark: &[u8] = match start[..] {
        [1..0x80, 0, 1..0x80, 0] => b"\xff\xfe",
        [0, 1..0x80, 0, 1..0x80] => b"\xfe\xff",
        _ => b"",
    };
    let whole = missing_mark.chain(Cursor::new(start)).chain(source);
    let mut decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(whole);
    // A full first buffer lets the caller look past leading blank lines.
    let mut first = Vec::new();
    decoded.by_ref().take(4096).read_to_end(&mut first)?;
    Ok(BufReader::with_capacity(BUFFER_BYTES, Cursor::new(first).chain(decoded)))
}

/// Ends every line with one line feed, the last included, so that lines can be counted.
pub struct LineFeeds<R> {
    source: R,
    follows_return: bool,
    line_bytes: usize,
    pub last_line_was_unended: bool,
}

impl<R> LineFeeds<R> {
    pub fn new(source: R) -> Self {
        Self { source, follows_return: false, line_bytes: 0, last_line_was_unended: false }
    }

    /// Turns CR and CR LF into LF in place, and returns the new length.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        let (mut read, mut written) = (0, 0);
        while read < bytes.len() {
            if std::mem::take(&mut self.follows_return) && bytes[read] == b'\n' {
                read += 1;
            }
            let end = memchr::memchr(b'\r', &bytes[read..]).map_or(bytes.len(), |at| {
                bytes[read + at] = b'\n';
                self.follows_return = true;
                read + at + 1
            });
            if read != written {
                bytes.copy_within(read..end, written);
            }
            written += end - read;
            read = end;
        }
        written
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.source.read(buffer)?;
            if count == 0 {
                if buffer.is_empty() || std::mem::take(&mut self.line_bytes) == 0 {
                    return Ok(0);
                }
                (buffer[0], self.last_line_was_unended) = (b'\n', true);
                return Ok(1);
            }
            let count = self.convert(&mut buffer[..count]);
            self.line_bytes = match memchr::memrchr(b'\n', &buffer[..count]) {
                Some(at) => count - at - 1,
                None => self.line_bytes + count,
            };
            if self.line_bytes > LONGEST_LINE_BYTES {
                return Err(io::Error::other(
                    "a line is over 1 MB long; give a log with one frame a line",
                ));
            }
            if count > 0 {
                return Ok(count);
            }
        }
    }
}
