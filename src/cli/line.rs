//! Reads the command line, and runs the command that it names.

use anyhow::{Context, Result, bail};
use clap::{Parser, Subcommand, error::ErrorKind};

use super::{capture, compare, render, window};
use crate::{
    log::Question,
    output::{print_error, print_question},
};

const EXAMPLES: &str = "\
Examples:
  walkby                          Walk; the keys are on the screen
  walkby --lesson rates           See a fault, and press Enter to cure it
  walkby --cap 5 --laps 1         Time one lap at 5 FPS
  walkby --race --jitter 8        See which methods stutter
  walkby compare --log game.txt   Find out why your own game stutters
  ./game | walkby compare --log - The same, from its printed output
  walkby render --output race.gif --race";

/// See and choose how a game loop keeps time.
///
/// A pirate crosses the window in 6.5 s at any frame rate, if the loop's method is sound.
#[derive(Parser)]
#[command(name = "walkby", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowCommand,
}

#[derive(Subcommand)]
enum Command {
    Compare(compare::CompareCommand),
    Render(render::RenderCommand),
}

impl CommandLine {
    /// `None` when it asked only for help or the version, which has then been printed.
    pub fn read() -> Result<Option<Self>> {
        let error = match Self::try_parse() {
            Ok(command_line) => return Ok(Some(command_line)),
            Err(error) => error,
        };
        let text = error.render().to_string();
        if !error.use_stderr() {
            crate::output::print(&text)?;
            return Ok(None);
        }
        // Keep clap's cause and its tips, drop its usage block, and join them into one line.
        let paragraphs = text.trim_start_matches("error: ").split("\n\n");
        let wanted = paragraphs
            .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
        let words: Vec<_> =
            wanted.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        let remedy = if error.kind() == ErrorKind::ValueValidation { "" } else { "; see --help" };
        bail!("{}{remedy}", words.join("; "))
    }

    pub fn run(self) -> Result<()> {
        // The window listens for Ctrl-C itself, since it has laps to report.
        let Some(command) = self.command else { return self.window.run() };
        let on_ctrl_c: fn() = match command {
            Command::Compare(_) => capture::end_or_exit,
            Command::Render(_) => crate::output::exit_interrupted,
        };
        ctrlc::set_handler(on_ctrl_c).context("cannot listen for Ctrl-C")?;
        match command {
            Command::Compare(command) => command.run(),
            Command::Render(command) => command.run(),
        }
    }
}

/// Says why a command failed: in one line, or for a question, with a line for each choice.
pub fn explain(error: &anyhow::Error) {
    match error.downcast_ref::<Question>() {
        Some(question) => print_question(question),
        None => print_error(format_args!("{error:#}")),
    }
}
