use std::process::ExitCode;

use walkby::cli::{CommandLine, GateFailure, explain};

/// What command-line programs return when they were called wrongly.
const BAD_USAGE: u8 = 2;
const FAILED_THE_GATE: u8 = 3;

fn main() -> ExitCode {
    let (error, code) = match CommandLine::read().map(|line| line.map_or(Ok(()), CommandLine::run))
    {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) if error.is::<GateFailure>() => (error, ExitCode::from(FAILED_THE_GATE)),
        Ok(Err(error)) => (error, ExitCode::FAILURE),
        Err(error) => (error, ExitCode::from(BAD_USAGE)),
    };
    explain(&error);
    code
}
