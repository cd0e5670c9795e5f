//! `walkby`: the walker in a real window.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use cpu_time::ProcessTime;

use super::{
    flags::TimingFlags,
    input::{Input, InputFlags, USUAL_SECONDS},
    picture_flags::PictureFlags,
    values::{self, Cap, within},
};
use crate::{
    demo::{
        laps_json, laps_text,
        play::{Game, Live, Playback, Request, Source},
        window::{self, EndedRun, PresenterChoice},
    },
    frames::{MAX_FRAMES, Recorder, Trace},
    output::{Output, Outputs, warn},
};

#[derive(Args)]
pub struct WindowCommand {
    /// Sleep this long each frame
    #[arg(help_heading = "Throttles", long, value_name = "MS", allow_hyphen_values = true)]
    #[arg(value_parser = values::milliseconds, conflicts_with_all = ["scenario", "log"])]
    sleep: Option<f64>,
    /// Hold the frame rate to this [default: off, or 30 for a race with no throttle]
    #[arg(help_heading = "Throttles", long, value_name = "FPS|off", allow_hyphen_values = true)]
    #[arg(value_parser = values::cap, conflicts_with_all = ["scenario", "log"])]
    cap: Option<Cap>,

    #[command(flatten)]
    timing: TimingFlags,
    #[command(flatten)]
    picture: PictureFlags,
    /// What shows the picture; auto uses pixels on a real GPU
    #[arg(
        help_heading = "Picture",
        long,
        value_name = "auto|pixels|software",
        default_value = "auto",
        ignore_case = true,
        hide_possible_values = true
    )]
    presenter: PresenterChoice,
    #[command(flatten)]
    input: InputFlags,

    /// Quit after this many laps; in a race, when every lane has them
    #[arg(help_heading = "Scripting", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = within(1u64, 1_000_000_000), conflicts_with_all = ["seconds", "lesson"])]
    laps: Option<u64>,
    /// Quit after this long
    #[arg(help_heading = "Scripting", long, value_name = "S", allow_hyphen_values = true)]
    #[arg(value_parser = values::seconds)]
    seconds: Option<f64>,
    /// Save every lap as JSON; - is standard output
    #[arg(help_heading = "Scripting", long, value_name = "FILE")]
    export_json: Option<PathBuf>,
    /// Save every frame's times, for --log
    #[arg(help_heading = "Scripting", long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl WindowCommand {
    pub fn run(self) -> Result<()> {
        let mut outputs =
            Outputs::protecting_inputs(self.input.log.iter().chain(&self.picture.sheet));
        let (json, recording) = (outputs.check(&self.export_json)?, outputs.check(&self.record)?);
        let sheet = self.picture.sheet()?;
        let input = self.input.input()?;
        let mut request = self.request(input.as_ref())?;
        let source = match &input {
            Some(input) => Source::Replayed(self.playback(input, &mut request)?),
            None => Source::Live(Live::new(self.timing.seed)),
        };
        let mut game = Game::new(request);
        game.table.cpu_clock =
            Some(|| ProcessTime::try_now().map_or(0.0, |now| now.as_duration().as_secs_f64()));
        let recorder = recording.as_ref().map(|_| Recorder::new()).transpose();
        game.journal.recorder =
            recorder.context("cannot record; point TMPDIR at a writable folder")?;

        let report = |EndedRun { mut game, presenter, gpu, seconds, has_played_out }| {
            if has_played_out && let Some(asked) = self.laps.filter(|&laps| game.laps() < laps) {
                warn(format_args!("the frames ran out after {} of the {asked} laps", game.laps()));
            }
            // All three outputs are tried before any error is returned, so that one failure loses
            // only one.
            let recorded =
                recording.zip(game.journal.recorder.take()).map_or(Ok(()), save_recording);
            let exported = json.map_or(Ok(()), |output| {
                output.write_with(|sink| laps_json(&game, presenter, seconds, sink))
            });
            let printed = outputs.say(&laps_text(&game, presenter, gpu.as_deref(), seconds));
            recorded.and(exported).and(printed)
        };
        window::run(game, source, sheet, self.presenter, self.picture.scale, report)
    }

    fn request(&self, input: Option<&Input>) -> Result<Request> {
        let mut request = self.picture.request(&self.timing, input.and_then(Input::monitor_hz))?;
        request.first_settings.sleep_ms = values::zero_as_off(self.sleep);
        request.first_settings.cap_fps = self.cap.and_then(|cap| cap.0);
        Ok(Request {
            // A trace was not made on this monitor, and must score here as it does in `compare`.
            follows_monitor: self.timing.refresh_hz().is_none() && input.is_none(),
            stays_uncapped: matches!(self.cap, Some(Cap(None))),
            playing: input.map(Input::short_name),
            keeps_laps: self.export_json.is_some(),
            until_laps: self.laps,
            until_seconds: self.seconds,
            ..request
        })
    }

    /// A scenario is simulated for as long as `--laps` needs, which only walking it can tell.
    fn playback(&self, input: &Input, request: &mut Request) -> Result<Playback> {
        let mut seconds = self.seconds.unwrap_or(USUAL_SECONDS);
        let Trace { mut frames, own_steps_s, .. } = input.load_to_play(&self.timing, seconds)?;
        request.own_steps_s = own_steps_s;
        while self.laps.is_some() && !input.is_log() {
            let mut rehearsal = Game::new(request.clone());
            rehearsal.update(&frames);
            if rehearsal.has_its_laps() {
                break;
            }
            ensure!(
                frames.len() < MAX_FRAMES / 2,
                "that many laps need too long a scenario; lower --laps"
            );
            seconds *= 2.0;
            frames = input.load_to_play(&self.timing, seconds)?.frames;
        }
        Ok(Playback::new(frames))
    }
}

fn save_recording((output, recorder): (Output, Recorder)) -> Result<()> {
    if recorder.has_overflowed() {
        warn("the recording stops at ten million frames; cap the frame rate to record for longer");
    }
    output.write_with(|sink| recorder.copy_to(sink))
}

#[cfg(test)]
mod tests {
    use clap::{Command, FromArgMatches};

    use super::*;

    #[test]
    fn a_scenario_lasts_for_the_laps_that_were_asked_for() {
        for flags in ["--scenario hitch", "--scenario slowdown --race --max-factor 1"] {
            let line = format!("walkby --laps 30 {flags}");
            let matches = WindowCommand::augment_args(Command::new("walkby"))
                .get_matches_from(line.split(' '));
            let command = WindowCommand::from_arg_matches(&matches).unwrap();
            let input = command.input.input().unwrap().unwrap();
            let mut game = Game::new(command.request(Some(&input)).unwrap());
            game.update(
                command
                    .playback(&input, &mut game.request.clone())
                    .unwrap()
                    .take_due(f64::INFINITY),
            );
            assert_eq!(game.laps(), 30, "{flags}");
        }
    }
}
