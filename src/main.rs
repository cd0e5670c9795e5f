//! Runs the command line, and turns its result into an exit code.

use std::process::ExitCode;

use walkby::cli::{CommandLine, GateFailure, explain};

/// What command-line programs return when they were called wrongly.
const BAD_USAGE: u8 = 2;
const FAILED_THE_GATE: u8 = 3;

fn main() -> ExitCode {
    let command_line = match CommandLine::read() {
        Ok(Some(command_line)) => command_line,
        // `--help` or `--version` has been answered.
        Ok(None) => return ExitCode::SUCCESS,
        Err(error) => {
            explain(&error);
            return ExitCode::from(BAD_USAGE);
        }
    };
    let Err(error) = command_line.run() else {
        return ExitCode::SUCCESS;
    };
    explain(&error);
    if error.is::<GateFailure>() { ExitCode::from(FAILED_THE_GATE) } else { ExitCode::FAILURE }
}
