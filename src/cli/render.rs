//! `walkby render`: the window's picture, saved to a file with no display.

use std::{path::PathBuf, sync::LazyLock};

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, Args, Command};

use super::{
    flags::TimingFlags,
    input::{Input, InputFlags},
    picture_flags::PictureFlags,
    values::{self, within},
};
use crate::{
    demo::{
        Film,
        draw::{HEIGHT, WIDTH},
        gif,
        lessons::{LESSONS, Pan, Start},
        play::{Game, Playback, Request},
        png,
        screens::Picture,
    },
    frames::Trace,
    output::{Outputs, is_standard_stream},
    timing::TOLERANCE_S,
    walk::TRUE_LAP_S,
};

const MAX_GIF_S: f64 = 300.0;

const EXAMPLES: &str = "\
Examples:
  walkby render --output walker.png --at 3
  walkby render --output wall.gif --lesson wall --cure-at 8
  walkby render --output slide.png --lesson whole-pixels --dial 61 --slide --scale 2
  walkby render --output race.gif --race --fps 25 --jitter 10 --magnify
  walkby render --output game.gif --race --log game.csv --seconds 10";

/// Draw the window's picture as a PNG or a GIF, with no display
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(refused_in_a_lesson))]
pub struct RenderCommand {
    /// The file to make: .png for one moment, .gif for an animation at true speed
    #[arg(help_heading = "Output", long, short, value_name = "FILE", required = true)]
    output: Option<PathBuf>,
    /// The moment that a PNG shows [default: 3.25, half a lap; for a lesson, one that shows
    /// its point]
    #[arg(help_heading = "Output", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.0, 86_400.0), conflicts_with = "seconds")]
    at: Option<f64>,
    /// The length of a GIF, up to 300 [default: 6.5, one lap, after any --cure-at]
    #[arg(help_heading = "Output", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = within(0.02, MAX_GIF_S))]
    seconds: Option<f64>,
    /// Leave out the buttons, the time bar and the footer
    #[arg(help_heading = "Output", long)]
    slide: bool,
    #[command(flatten)]
    picture: PictureFlags,
    /// Simulate this frame rate [default: 60, or 30 for a race]; for a lesson's GIF, pictures a
    /// second
    #[arg(help_heading = "Frames", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = values::fps, conflicts_with_all = ["scenario", "log"])]
    fps: Option<f64>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    timing: TimingFlags,
}

/// A lesson has its own frames and its own code, so these flags would do nothing to its picture.
fn refused_in_a_lesson(flag: Arg) -> Arg {
    static TIMING: LazyLock<Command> =
        LazyLock::new(|| TimingFlags::augment_args(Command::new("")));
    let sets_timing = TIMING.get_arguments().any(|timing| timing.get_id() == flag.get_id());
    let adds_a_view = matches!(flag.get_id().as_str(), "magnify" | "graph");
    if sets_timing || adds_a_view { flag.conflicts_with("lesson") } else { flag }
}

fn usual_fps(request: &Request) -> f64 {
    match request {
        // A lesson's lanes have their own frames. This rate only samples them, and a GIF counts in
        // hundredths of a second.
        Request { lesson: Some(_), .. } => 100.0,
        Request { race: true, .. } => 30.0,
        Request { .. } => 60.0,
    }
}

impl RenderCommand {
    pub fn run(self) -> Result<()> {
        let is_gif = self.is_gif()?;
        let output = Outputs::protecting_inputs(self.input.log.iter().chain(&self.picture.sheet))
            .check(&self.output)?;
        let output = output.context("give --output a .png or .gif file")?;
        let scale = self.picture.scale.unwrap_or(1);
        let size = (scale * WIDTH as u32, scale * HEIGHT as u32);
        let picture = Picture::new(self.picture.sheet()?.into(), size);

        let input = self.input.input()?;
        let mut request =
            self.picture.request(&self.timing, input.as_ref().and_then(Input::monitor_hz))?;
        ensure!(
            is_gif || self.fps.is_none() || request.lesson.is_none(),
            "--fps sets only how many pictures a lesson's GIF has; set a lane's rate with --dial"
        );
        let lesson = match request.lesson {
            Some(Start::Lesson(start)) => Some(&LESSONS[start.index]),
            Some(Start::Summary) | None => None,
        };
        let has_pan = request.lesson.is_none() || lesson.is_some_and(|it| it.pan != Pan::Never);
        ensure!(
            !request.pan || has_pan,
            "only the lessons rates, ticks, smoothing and refresh have a pan; leave out --pan"
        );
        request.is_slide = self.slide;
        let input = input.unwrap_or(Input::Fps(self.fps.unwrap_or(usual_fps(&request))));
        if request.lesson.is_none() {
            request.playing = Some(input.short_name());
        }

        let usual_s = match self.picture.cure_at {
            Some(cure_at_s) if is_gif => (cure_at_s + TRUE_LAP_S).min(MAX_GIF_S),
            None if is_gif => TRUE_LAP_S,
            _ => lesson.map_or(TRUE_LAP_S / 2.0, |lesson| lesson.slide_s * lesson.slowdown),
        };
        let asked_s = self.at.or(self.seconds);
        let trace = self.load(&input, asked_s.unwrap_or(usual_s))?;
        request.own_steps_s = trace.own_steps_s;
        let playback = Playback::new(trace.frames);
        let seconds = asked_s.unwrap_or(usual_s.min(playback.seconds()));
        ensure!(
            seconds <= playback.seconds() + TOLERANCE_S,
            "{} lasts only {:.2} s; ask for less than {seconds}",
            input.name(),
            playback.seconds()
        );

        let film = Film { game: Game::new(request), playback, picture };
        output.write(&if is_gif { gif(film, seconds)? } else { png(film, seconds)? })
    }

    fn is_gif(&self) -> Result<bool> {
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .unwrap_or_default()
            .to_ascii_lowercase();
        match extension.to_str() {
            Some("png") if self.seconds.is_some() => {
                bail!("a PNG shows one moment; use --at, or name the file .gif")
            }
            Some("gif") if self.at.is_some() => {
                bail!("a GIF starts at 0; use --seconds, or name the file .png")
            }
            Some(kind @ ("png" | "gif")) => Ok(kind == "gif"),
            _ if self.output.as_deref().is_some_and(is_standard_stream) => {
                Ok(self.seconds.is_some())
            }
            _ => bail!("--output must end in .png or .gif"),
        }
    }

    fn load(&self, input: &Input, seconds: f64) -> Result<Trace> {
        input.check_length(seconds)?;
        // Playback counts from when the first frame is shown, so a simulation needs that much more.
        let first_frame_s = if input.is_log() {
            0.0
        } else {
            input.load_to_play(&self.timing, 2.0 * TOLERANCE_S)?.frames[0].length_s
        };
        input.load_to_play(&self.timing, seconds + first_frame_s)
    }
}
