//! Reads a log from a file or a pipe, and applies the flags that change how it is taken.

use std::{
    fmt::Display,
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::{Result, anyhow, ensure};

use super::capture;
use crate::{
    frames::{DisplayTimes, Frame, Machine, Origin, Trace, place_on_refreshes},
    log::{self, Log, LogFlags, Question},
    output::{is_standard_stream, printable, warn},
};

pub struct LogInput<'a> {
    pub path: &'a Path,
    pub flags: LogFlags,
}

impl LogInput<'_> {
    pub fn name(&self) -> String {
        if is_standard_stream(self.path) {
            return "standard input".to_owned();
        }
        printable(&self.path.to_string_lossy())
    }

    fn warn(&self, warning: impl Display) {
        warn(format_args!("{}: {warning}", self.name()));
    }

    /// `machine` disturbs the frames. `vsync_at_hz` says that the game itself ran with vsync.
    pub fn load(&self, machine: Machine, vsync_at_hz: Option<f64>) -> Result<(Trace, Origin)> {
        let log = self.read().map_err(|error| match error.downcast::<Question>() {
            Ok(mut question) => {
                question.subject = self.name();
                question.into()
            }
            Err(error) => error.context(format!("cannot use {}", self.name())),
        })?;
        log.warnings.iter().for_each(|warning| self.warn(warning));
        let (is_recording, mut trace) = (log.is_a_recording(), log.trace);

        if machine.vsync_hz.is_some() {
            self.warn(
                "--vsync on holds each logged frame to the next refresh; if the game already ran \
                 with vsync, give --vsync-at HZ instead",
            );
        }
        if machine.is_disturbing() && trace.own_steps_s.take().is_some() {
            self.warn("its steps are left out, since the flags change its frames");
        }
        if machine.is_disturbing() {
            // The parts and the other output do not explain frames that the flags have changed.
            trace.parts.clear();
            trace.messages.clear();
        }
        machine.disturb(&mut trace.frames);

        let can_place = is_recording || trace.display_times == DisplayTimes::Unknown;
        if let Some(hz) = vsync_at_hz.filter(|_| can_place && !trace.is_sampled) {
            let place = if is_recording { place_recording } else { place_on_refreshes };
            if place(&mut trace.frames, hz) {
                trace.display_times = DisplayTimes::Vsync { hz };
            } else {
                self.warn(format_args!(
                    "vsync is not holding, because frames come faster than {hz} Hz, so they were \
                     scored without it; check the monitor's rate and the driver's settings"
                ));
            }
        }
        Ok((trace, Origin { name: self.name(), ..log.origin }))
    }

    fn read(&self) -> Result<Log> {
        let path = self.path;
        let source: Box<dyn Read + Send> = if is_standard_stream(path) {
            ensure!(
                !io::stdin().is_terminal(),
                "it is the keyboard; pipe a log in, or name a file"
            );
            Box::new(io::stdin())
        } else {
            ensure!(!path.is_dir(), "it is a folder; name a log in it");
            Box::new(File::open(path).map_err(|error| anyhow!("{error}; check the path"))?)
        };
        let mut log = match is_standard_stream(path) || !path.is_file() {
            true => capture::read(source, &self.flags)?,
            false => log::read(source, &self.flags)?,
        };
        log.trim(&self.flags);
        let (skip_s, frames) = (self.flags.skip_s.unwrap_or(0.0), log.trace.frames.len());
        match self.flags.seconds {
            Some(seconds) => ensure!(
                frames > 0,
                "--seconds {seconds} leaves no frame after --skip {skip_s}; change one"
            ),
            None => ensure!(frames >= 2, "--skip {skip_s} leaves under two frames; lower it"),
        }
        ensure!(
            log.trace.has_times(),
            "every frame time that is left to judge is 0; log the times with more decimals"
        );
        Ok(log)
    }
}

/// `place_on_refreshes` for walkby's own recording, whose `shown_ms` may be only the time at which
/// a picture was handed to the driver. A frame that was never drawn stays unshown.
fn place_recording(frames: &mut [Frame], hz: f64) -> bool {
    let mut drawn: Vec<_> = frames.iter().filter(|it| it.shown_s().is_some()).copied().collect();
    let Some(&first) = drawn.first() else { return true };
    // The driver's queue delays every picture alike, which is no missed refresh.
    let delay_s = first.shown_s().map_or(0.0, |shown_s| shown_s - first.start_s - 1.0 / hz);
    for frame in &mut drawn {
        *frame = frame.shown_at(frame.shown_s().map(|shown_s| shown_s - delay_s));
    }
    let holds = place_on_refreshes(&mut drawn, hz);
    if holds {
        let slots = frames.iter_mut().filter(|frame| frame.shown_s().is_some());
        slots.zip(drawn).for_each(|(slot, placed)| *slot = placed);
    }
    holds
}
