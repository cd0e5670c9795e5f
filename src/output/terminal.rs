//! Standard output and standard error, either of which may be a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use super::printable;

/// A closed pipe is no error: a reader such as `head` closes it once it has enough.
pub fn ignore_broken_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    ignore_broken_pipe(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn warn(warning: impl Display) {
    print_error(format_args!("warning: {warning}"));
}

/// One line on standard error, whatever the file names and cells quoted in it hold.
pub fn print_error(message: impl Display) {
    _ = writeln!(io::stderr(), "walkby: {}", printable(&message.to_string()));
}

/// Several lines on standard error. Any text of the user's in them must be printable already.
pub fn print_question(question: impl Display) {
    _ = writeln!(io::stderr(), "walkby: {question}");
}
