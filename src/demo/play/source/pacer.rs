//! When the window's next frame is due, under every throttle and disturbance at once.
//!
//! ```text
//! started        ended                                      due
//!    |-- drawing --|-- load --|-- sleep --|....cap....|.vsync.|
//! ```
//!
//! Each call takes the current settings, so that a key acts at once, even under a cap of 5 FPS.

use crate::{demo::play::Settings, frames::RandomFaults};

/// A capped frame may go this early to make a refresh. Otherwise a cap at the refresh rate would
/// miss every second one.
const REFRESH_SLACK_S: f64 = 0.001;
/// The K key's hitch is long enough to see, and short of a stall.
const KEY_HITCH_S: f64 = 0.2;

pub struct Pacer {
    faults: RandomFaults,
    started_s: f64,
    ended_s: f64,
    /// `None` if this frame started with no cap.
    slot: Option<CapSlot>,
    jitter_random: f64,
    hitch_s: f64,
    wants_hitch: bool,
}

/// A frame's place in the cap's schedule.
#[derive(Clone, Copy)]
struct CapSlot {
    fps: f64,
    due_s: f64,
}

impl Pacer {
    pub fn new(seed: u64) -> Self {
        Self {
            faults: RandomFaults::new(seed),
            started_s: 0.0,
            ended_s: 0.0,
            slot: None,
            jitter_random: 0.0,
            hitch_s: 0.0,
            wants_hitch: false,
        }
    }

    pub fn hitch_next_frame(&mut self) {
        self.wants_hitch = true;
    }

    pub fn start_frame(&mut self, now_s: f64, settings: &Settings) {
        // As in `FrameLimiter`, waking late costs no rate, and no burst follows a stall.
        self.slot = settings.cap_fps.map(|fps| {
            let due_s = self.cap_due_s(fps, settings);
            let is_on_schedule = self.slot.is_some() && now_s < due_s + 1.0 / fps;
            CapSlot { fps, due_s: if is_on_schedule { due_s } else { now_s } }
        });
        self.started_s = now_s;
        self.ended_s = now_s;
        self.jitter_random = self.faults.next_signed();
        self.hitch_s = self.faults.hitch_s(&settings.disturbances, now_s);
        if self.wants_hitch {
            self.wants_hitch = false;
            self.hitch_s =
                settings.disturbances.hitch.map_or(KEY_HITCH_S, |hitch| hitch.length_ms / 1e3);
        }
    }

    pub fn end_drawing(&mut self, now_s: f64) {
        self.ended_s = now_s;
    }

    pub fn is_disturbed(&self, settings: &Settings) -> bool {
        let disturbances = &settings.disturbances;
        self.hitch_s > 0.0 || disturbances.load_ms.is_some() || disturbances.jitter_ms.is_some()
    }

    pub fn loaded_until_s(&self, settings: &Settings) -> f64 {
        self.ended_s + settings.disturbances.load_s()
    }

    /// `timer_hz` is the rate of the timer that stands in for vsync, if one does.
    pub fn due_s(&self, settings: &Settings, timer_hz: Option<f64>) -> f64 {
        let rested_s = self.ended_s
            + settings.disturbances.jittered_s(settings.mean_wait_s(), self.jitter_random);
        let ready_s = rested_s.max(self.started_s + self.hitch_s);
        let capped_s = settings.cap_fps.map_or(0.0, |fps| self.cap_due_s(fps, settings));
        match timer_hz {
            Some(hz) => ((ready_s.max(capped_s - REFRESH_SLACK_S) * hz).floor() + 1.0) / hz,
            None => ready_s.max(capped_s),
        }
    }

    fn cap_due_s(&self, fps: f64, settings: &Settings) -> f64 {
        let from_s = match self.slot {
            Some(slot) if slot.fps == fps => slot.due_s,
            _ => self.started_s,
        };
        from_s + settings.disturbances.jittered_s(1.0 / fps, self.jitter_random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        demo::play::{Vsync, limit::Limit},
        frames::Disturbances,
    };

    /// Frame times in milliseconds, where drawing takes 1 ms and every wake is 50 µs late.
    fn frames_ms(settings: &Settings, vsync: Vsync) -> Vec<f64> {
        let (mut pacer, mut now_s) = (Pacer::new(0), 0.0);
        let frame_ms = |_| {
            let started_s = now_s;
            pacer.start_frame(started_s, settings);
            pacer.end_drawing(started_s + 1e-3);
            now_s = pacer.due_s(settings, (vsync == Vsync::Timer).then_some(60.0)) + 50e-6;
            (now_s - started_s) * 1e3
        };
        (0..10_000).map(frame_ms).skip(3).collect()
    }

    fn jittery(cap_fps: f64, jitter_ms: f64) -> Settings {
        let disturbances = Disturbances { jitter_ms: Some(jitter_ms), ..Disturbances::default() };
        Settings { cap_fps: Some(cap_fps), disturbances, ..Settings::default() }
    }

    #[test]
    fn the_slowest_throttle_sets_the_pace_and_is_named() {
        for (sleep_ms, cap_fps, vsync, frame_ms, limit) in [
            (None, None, Vsync::Off, 1.05, Limit::Nothing),
            (None, Some(5000.0), Vsync::Off, 1.05, Limit::Nothing),
            (Some(10.0), Some(144.0), Vsync::Off, 11.05, Limit::Sleep),
            (Some(10.0), Some(50.0), Vsync::Off, 20.0, Limit::Cap),
            (Some(10.0), Some(144.0), Vsync::Timer, 1e3 / 60.0, Limit::Vsync),
            (None, Some(60.0), Vsync::Timer, 1e3 / 60.0, Limit::Vsync),
            (None, Some(30.0), Vsync::Timer, 1e3 / 30.0, Limit::Cap),
            (Some(20.0), None, Vsync::Timer, 1e3 / 30.0, Limit::Sleep),
        ] {
            let settings = Settings { sleep_ms, cap_fps, ..Settings::default() };
            let is_even = frames_ms(&settings, vsync).iter().all(|ms| (ms - frame_ms).abs() < 1e-3);
            assert!(is_even, "{settings:?} {vsync:?}");
            assert_eq!(Limit::of(&settings, vsync, 60.0, 1e-3), limit, "{settings:?} {vsync:?}");
        }
    }

    #[test]
    fn jitter_varies_a_capped_frame_by_its_amount() {
        let frames_ms = frames_ms(&jittery(25.0, 8.0), Vsync::Off);
        let least = frames_ms.iter().copied().fold(f64::MAX, f64::min);
        let most = frames_ms.iter().copied().fold(0.0, f64::max);
        assert!((31.9..32.3).contains(&least) && (47.8..48.1).contains(&most), "{least} to {most}");
    }

    #[test]
    fn jitter_longer_than_the_frame_leaves_the_caps_rate_alone() {
        for (cap_fps, jitter_ms) in [(240.0, 8.0), (60.0, 30.0)] {
            let settings = jittery(cap_fps, jitter_ms);
            let frames_ms = frames_ms(&settings, Vsync::Off);
            let fps = 1e3 * frames_ms.len() as f64 / frames_ms.iter().sum::<f64>();
            assert!((fps / cap_fps - 1.0).abs() < 0.01, "{fps} under a cap of {cap_fps}");
            assert_eq!(Limit::of(&settings, Vsync::Off, 60.0, 1e-3), Limit::Cap);
        }
    }

    #[test]
    fn lifting_a_slow_cap_ends_the_wait_at_once() {
        let capped = Settings { cap_fps: Some(5.0), ..Settings::default() };
        let mut pacer = Pacer::new(0);
        pacer.start_frame(1.0, &capped);
        assert_eq!(pacer.due_s(&capped, None), 1.2);
        assert_eq!(pacer.due_s(&Settings::default(), None), 1.0);
    }
}
