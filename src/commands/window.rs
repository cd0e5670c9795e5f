//! `walkby`: the walker in a real window.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::{
    flags::{PictureFlags, TimingFlags},
    input::{InputFlags, USUAL_SECONDS},
    values::{self, Cap, within},
};
use crate::{
    draw::Sheet,
    play::{Plan, Playback},
    report::{Outputs, laps_json, laps_text, warn},
    trace::Recorder,
    window::{self, Outcome, PresenterChoice, WindowOptions},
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
    /// Open at this multiple of 640×480 [default: the largest that suits the monitor]
    #[arg(help_heading = "Picture", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = within(1u32, 8))]
    scale: Option<u32>,
    #[command(flatten)]
    input: InputFlags,

    /// Quit after this many laps; in a race, when every lane has them
    #[arg(help_heading = "Scripting", long, value_name = "N", allow_hyphen_values = true)]
    #[arg(value_parser = within(1u64, 1_000_000_000), conflicts_with = "seconds")]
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
        let mut outputs = Outputs::sparing([&self.input.log, &self.picture.sheet]);
        let (json, recording) = (outputs.check(&self.export_json)?, outputs.check(&self.record)?);
        let sheet = Sheet::load(self.picture.sheet.as_deref())?;
        let plan = self.plan()?;
        // A trace was not made on this monitor, and must score here as it does in `compare`.
        let refresh_hz = plan
            .playback
            .as_ref()
            .map(|_| plan.setup.rules.options.refresh_hz)
            .or(self.timing.refresh);
        let options = WindowOptions { presenter: self.presenter, scale: self.scale, refresh_hz };

        let Outcome { mut run, presenter, seconds, fault } = window::run(plan, sheet, options)?;

        // Each is tried, so that one that fails does not take the others with it.
        let recorded = recording.zip(run.plan.recorder.take()).map_or(Ok(()), |(output, recorder)| {
            if recorder.has_overflowed() {
                warn("the recording stops at ten million frames; cap the frame rate to record for longer");
            }
            output.write_with(|sink| recorder.copy_to(sink))
        });
        let exported = json.map_or(Ok(()), |output| {
            output.write_with(|sink| laps_json(&run, presenter, seconds, sink))
        });
        let printed = outputs.say(&laps_text(&run, presenter, seconds));
        recorded.and(exported).and(printed).and(fault.map_or(Ok(()), Err))
    }

    fn plan(&self) -> Result<Plan> {
        let input = self.input.input();
        let mut setup =
            self.picture.setup(&self.timing, input.as_ref().and_then(|input| input.monitor_hz()));
        setup.settings.sleep_ms = values::unless_zero(self.sleep);
        setup.settings.cap_fps = self.cap.and_then(|cap| cap.0);
        setup.stays_uncapped = matches!(self.cap, Some(Cap(None)));
        setup.playing = input.as_ref().map(|input| input.short_name());

        let log = input
            .map(|input| input.load(&self.timing, self.seconds.unwrap_or(USUAL_SECONDS)))
            .transpose()?;
        let recorder = self.record.as_ref().map(|_| Recorder::new()).transpose();
        Ok(Plan {
            setup,
            seed: self.timing.seed,
            playback: log.map(|log| Playback::new(log.frames)),
            recorder: recorder.context("cannot record; point TMPDIR at a writable folder")?,
            keeps_laps: self.export_json.is_some(),
            until_laps: self.laps,
            until_seconds: self.seconds,
        })
    }
}
