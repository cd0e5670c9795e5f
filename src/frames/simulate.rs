//! A simulated computer. It makes up frames, or adds load, jitter and vsync to frames from a log.

use anyhow::{Result, ensure};

use super::{Disturbances, FaultyClock, Frame, MAX_FRAMES, RandomFaults};
use crate::timing::TOLERANCE_S;

#[derive(Clone, Copy, Debug, Default)]
pub struct Machine {
    pub disturbances: Disturbances,
    /// With vsync on, the monitor's rate: each frame waits for its next refresh.
    pub vsync_hz: Option<f64>,
    pub seed: u64,
}

impl Machine {
    /// Simulates `seconds` of frames. `length_s` is given each frame's start time, and returns how
    /// long that frame would take with no disturbance.
    pub fn run(&self, seconds: f64, mut length_s: impl FnMut(f64) -> f64) -> Result<Vec<Frame>> {
        let mut faults = RandomFaults::new(self.seed);
        let (mut frames, mut start_s) = (Vec::new(), 0.0);
        while start_s < seconds - TOLERANCE_S {
            ensure!(
                frames.len() < MAX_FRAMES,
                "{seconds} s of this is over the limit of ten million frames; lower --seconds"
            );
            let length_s = self.disturbed_s(start_s, length_s(start_s), &mut faults);
            frames.push(Frame::shown_at_its_end(start_s, length_s));
            start_s += length_s;
        }
        self.misread_clock(&mut frames);
        Ok(frames)
    }

    pub fn is_disturbing(&self) -> bool {
        self.disturbances != Disturbances::default() || self.vsync_hz.is_some()
    }

    /// Applies the disturbances to frames from a log. A frame that grows delays all that follow it.
    pub fn disturb(&self, frames: &mut [Frame]) {
        if self.disturbances.slows_frames() || self.vsync_hz.is_some() {
            let mut faults = RandomFaults::new(self.seed);
            let mut delay_s = 0.0;
            for index in 0..frames.len() {
                let Frame { start_s, clock_s, length_s, shown_s } = frames[index];
                let until_next_s =
                    frames.get(index + 1).map_or(length_s, |next| next.start_s - start_s);
                let (start_s, clock_s) = (start_s + delay_s, clock_s + delay_s);
                let length_s = self.disturbed_s(start_s, until_next_s, &mut faults);
                delay_s += length_s - until_next_s;
                // With vsync, the frame is shown on the refresh at which it now ends, whatever the
                // log said.
                let shown_s =
                    if self.vsync_hz.is_some() { start_s + length_s } else { shown_s + delay_s };
                frames[index] = Frame { start_s, clock_s, length_s, shown_s };
            }
        }
        self.misread_clock(frames);
    }

    fn disturbed_s(&self, start_s: f64, length_s: f64, faults: &mut RandomFaults) -> f64 {
        let jittered_s = self
            .disturbances
            .jittered_s(length_s + self.disturbances.load_s(), faults.next_signed());
        let length_s = jittered_s.max(faults.hitch_s(&self.disturbances, start_s));
        match self.vsync_hz {
            Some(hz) => ((length_s - TOLERANCE_S) * hz).ceil().max(1.0) / hz,
            None => length_s,
        }
    }

    fn misread_clock(&self, frames: &mut [Frame]) {
        if self.disturbances.faults_clock() {
            let mut clock = FaultyClock::new(self.seed);
            for frame in frames {
                frame.clock_s = clock.read_s(frame.start_s, &self.disturbances);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wild_jitter_and_noise_keep_frames_positive_and_the_clock_going_forward() {
        let disturbances = Disturbances {
            jitter_ms: Some(50.0),
            clock_noise_ms: Some(50.0),
            ..Disturbances::default()
        };
        let frames = Machine { disturbances, ..Machine::default() }.run(20.0, |_| 0.001).unwrap();
        assert!((19_700..20_300).contains(&frames.len()), "jitter keeps the mean rate");
        for pair in frames.windows(2) {
            assert!(pair[1].start_s > pair[0].start_s && pair[1].clock_s >= pair[0].clock_s);
        }
    }

    #[test]
    fn vsync_holds_each_frame_to_the_next_refresh() {
        let machine = Machine { vsync_hz: Some(60.0), ..Machine::default() };
        for (fps, frames) in [(1000.0, 600), (60.0, 600), (59.0, 300), (25.0, 200)] {
            assert_eq!(machine.run(10.0, |_| 1.0 / fps).unwrap().len(), frames, "{fps} FPS");
        }
    }

    #[test]
    fn disturbing_a_log_gives_what_simulating_it_gives() {
        let disturbances =
            Disturbances { load_ms: Some(3.0), jitter_ms: Some(2.0), ..Disturbances::default() };
        let machine = Machine { disturbances, ..Machine::default() };
        let mut logged = Machine::default().run(1.0, |_| 0.01).unwrap();
        machine.disturb(&mut logged);
        for (logged, simulated) in logged.iter().zip(machine.run(2.0, |_| 0.01).unwrap()) {
            assert!((logged.start_s - simulated.start_s).abs() < 1e-9);
            assert!((logged.shown_s - simulated.shown_s).abs() < 1e-9);
        }
    }
}
