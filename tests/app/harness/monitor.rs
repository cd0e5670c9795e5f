//! walkby under the simulated monitor of `tests/monitor`, and that monitor's log.

use crate::harness::{
    WALKBY,
    x_server::{Walkby, XServer},
};

const RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/monitor/run");

#[derive(Clone, Copy, Debug)]
pub struct Monitor {
    pub hz: f64,
    pub wake_ms: f64,
    pub forces_vsync: bool,
}

/// One picture that was presented to the monitor.
#[derive(serde::Deserialize)]
pub struct Shown {
    pub shown_s: f64,
    pub width: u64,
    pub height: u64,
    pub uploaded_px: u64,
}

impl Monitor {
    pub fn at(hz: f64) -> Self {
        Self { hz, wake_ms: 2.0, forces_vsync: false }
    }

    /// Starts the pixels presenter, which records to `frames.csv`. Xvfb states no refresh rate, so
    /// walkby is told the rate that such a monitor is sold as.
    pub fn walkby<'a>(self, server: &'a XServer, flags: &str) -> Walkby<'a> {
        let mut command = server.command(RUN, "");
        command.arg(WALKBY).args(flags.split_whitespace());
        command.args(["--presenter", "pixels", "--scale", "1", "--record", "frames.csv"]);
        command.args(["--refresh", &self.hz.round().to_string()]).envs([
            ("MONITOR_HZ", self.hz.to_string()),
            ("MONITOR_WAKE_MS", self.wake_ms.to_string()),
            ("MONITOR_FORCES_VSYNC", u8::from(self.forces_vsync).to_string()),
            ("MONITOR_LOG", "shown.csv".to_owned()),
        ]);
        server.spawn(command)
    }
}

/// Every picture of a run that has ended.
pub fn pictures(walkby: &Walkby) -> Vec<Shown> {
    let mut log = csv::Reader::from_path(walkby.folder.path("shown.csv")).unwrap();
    log.deserialize().map(Result::unwrap).collect()
}

/// When each frame started by walkby's recording, and when the monitor showed it, in seconds.
/// The pictures that filled the queue before the first frame are left out.
pub fn frames_s(walkby: &Walkby) -> Vec<(f64, f64)> {
    let (recording, pictures) = (walkby.folder.text("frames.csv"), pictures(walkby));
    let presented = recording.lines().skip(1).filter(|row| !row.contains("NA"));
    let starts_ms: Vec<f64> =
        presented.map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
    let shown = &pictures[pictures.len() - starts_ms.len()..];
    starts_ms.iter().zip(shown).map(|(ms, picture)| (ms / 1e3, picture.shown_s)).collect()
}
