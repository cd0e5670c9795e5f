use std::process::ExitCode;

use walkby::commands::{CommandLine, complain};

/// What command-line programs return when they were called wrongly.
const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let (error, code) = match CommandLine::read().map(|line| line.map_or(Ok(()), CommandLine::run))
    {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, ExitCode::FAILURE),
        Err(error) => (error, ExitCode::from(BAD_USAGE)),
    };
    complain(format_args!("{error:#}"));
    code
}
