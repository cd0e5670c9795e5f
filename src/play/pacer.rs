//! When the window's next frame is due, under every throttle and disturbance at once.
//!
//! ```text
//! started        ended                                      due
//!    |-- drawing --|-- load --|-- sleep --|....cap....|.vsync.|
//! ```

use std::time::{Duration, Instant};

use super::{Settings, Vsync};
use crate::{timing::FrameLimiter, trace::Troublemaker};

/// A cap equal to the refresh rate must not miss every other refresh by a hair.
const REFRESH_SLACK: Duration = Duration::from_millis(1);
/// Long enough to see, and just short of what `steady` passes straight through.
const KEY_HITCH_S: f64 = 0.2;

/// What sets the frame rate now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Limit {
    #[default]
    Nothing,
    Vsync,
    Sleep,
    Cap,
    Load,
    Jitter,
}

impl Limit {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Vsync => "vsync",
            Self::Sleep => "sleep",
            Self::Cap => "the cap",
            Self::Load => "load",
            Self::Jitter => "jitter",
        }
    }
}

pub struct Pacer {
    settings: Settings,
    vsync: Vsync,
    refresh_s: f64,
    limiter: Option<FrameLimiter>,
    troublemaker: Troublemaker,
    first_refresh: Instant,
    has_started: bool,
    started: Instant,
    ended: Instant,
    /// A running mean, so that one slow frame does not make the overlay flicker.
    drawing_s: f64,
    jitter_roll: f64,
    hitch_s: f64,
    wants_hitch: bool,
}

impl Pacer {
    pub fn new(seed: u64, now: Instant) -> Self {
        Self {
            settings: Settings::default(),
            vsync: Vsync::Off,
            refresh_s: 1.0 / 60.0,
            limiter: None,
            troublemaker: Troublemaker::new(seed),
            first_refresh: now,
            has_started: false,
            started: now,
            ended: now,
            drawing_s: 0.0,
            jitter_roll: 0.0,
            hitch_s: 0.0,
            wants_hitch: false,
        }
    }

    /// New settings apply to the frame in progress, so a key never waits out a slow cap.
    pub fn configure(&mut self, settings: Settings, vsync: Vsync, refresh_hz: f64) {
        if settings != self.settings {
            self.settings = settings;
            self.reschedule();
        }
        (self.vsync, self.refresh_s) = (vsync, 1.0 / refresh_hz);
    }

    /// Counts the cap's deadlines from the frame in progress, if there is one yet.
    fn reschedule(&mut self) {
        self.limiter = self.settings.cap_fps.map(FrameLimiter::new);
        if let Some(limiter) = self.limiter.as_mut().filter(|_| self.has_started) {
            limiter.start_frame(self.started);
        }
    }

    pub fn hitch_next_frame(&mut self) {
        self.wants_hitch = true;
    }

    /// `start_s` is the same moment as `now`, without the time spent paused.
    pub fn start_frame(&mut self, now: Instant, start_s: f64) {
        (self.has_started, self.started, self.ended) = (true, now, now);
        self.limiter.iter_mut().for_each(|limiter| limiter.start_frame(now));
        self.jitter_roll = self.troublemaker.roll();
        self.hitch_s = self.troublemaker.hitch_s(&self.settings.trouble, start_s);
        if std::mem::take(&mut self.wants_hitch) {
            self.hitch_s =
                self.settings.trouble.hitch.map_or(KEY_HITCH_S, |hitch| hitch.length_ms / 1e3);
        }
    }

    pub fn end_drawing(&mut self, now: Instant) {
        self.ended = now;
        self.drawing_s += 0.2 * ((now - self.started).as_secs_f64() - self.drawing_s);
    }

    /// Moves the schedule on by a pause.
    pub fn postpone(&mut self, pause: Duration) {
        (self.started, self.ended) = (self.started + pause, self.ended + pause);
        self.reschedule();
    }

    /// Disturbances stand for work between reading the clock and showing the picture. So the
    /// picture waits for the frame's end, which is what makes uneven frames stutter.
    pub fn holds_picture(&self) -> bool {
        let trouble = &self.settings.trouble;
        self.hitch_s > 0.0 || trouble.load_ms.is_some() || trouble.jitter_ms.is_some()
    }

    /// Load is work, so the loop keeps a core busy until then.
    pub fn busy_until(&self) -> Instant {
        self.ended + Duration::from_secs_f64(self.settings.trouble.load_s())
    }

    pub fn due(&self) -> Instant {
        let (trouble, seconds) = (&self.settings.trouble, Duration::from_secs_f64);
        let jittered = |length_s| seconds(trouble.jittered_s(length_s, self.jitter_roll));
        // With no wait to vary, jitter brings its own.
        let rested = self.ended + jittered(self.extra_s().max(trouble.jitter_s()));
        let capped = match &self.limiter {
            Some(limiter) if trouble.jitter_ms.is_some() => {
                self.started + jittered(limiter.period().as_secs_f64())
            }
            Some(limiter) => limiter.deadline().unwrap_or(rested),
            None => rested,
        };
        let ready = rested.max(self.started + seconds(self.hitch_s));
        if self.vsync != Vsync::Timer {
            return ready.max(capped);
        }
        let waited = (ready - self.first_refresh)
            .max((capped - self.first_refresh).saturating_sub(REFRESH_SLACK));
        let refreshes = (waited.as_secs_f64() / self.refresh_s).floor() + 1.0;
        self.first_refresh + seconds(refreshes * self.refresh_s)
    }

    fn extra_s(&self) -> f64 {
        self.settings.trouble.load_s() + self.settings.sleep_ms.unwrap_or(0.0) / 1e3
    }

    pub fn limit(&self) -> Limit {
        let trouble = &self.settings.trouble;
        let cap_s = self.settings.cap_fps.map_or(0.0, f64::recip);
        let refresh_s = if self.vsync.is_in_effect() { self.refresh_s } else { 0.0 };
        // Under the driver's vsync, drawing includes the wait for it.
        let waits_in_drawing = self.vsync.is_in_effect() && self.vsync != Vsync::Timer;
        let drawing_s = if waits_in_drawing { 0.0 } else { self.drawing_s };
        let unpaced_s = drawing_s + self.extra_s().max(trouble.jitter_s());
        match () {
            _ if refresh_s > 0.0 && refresh_s * 1.01 >= cap_s.max(unpaced_s) => Limit::Vsync,
            _ if cap_s > unpaced_s => Limit::Cap,
            _ if trouble.jitter_s() > self.extra_s() => Limit::Jitter,
            _ if trouble.load_ms > self.settings.sleep_ms => Limit::Load,
            _ if self.settings.sleep_ms.is_some() => Limit::Sleep,
            _ => Limit::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Trouble;

    /// Frame times in milliseconds, where drawing takes 1 ms and every wake is 50 µs late.
    fn pace(settings: Settings, vsync: Vsync) -> (Vec<f64>, Limit) {
        let first = Instant::now();
        let (mut pacer, mut now) = (Pacer::new(0, first), first);
        pacer.configure(settings, vsync, 60.0);
        let frame_ms = |_| {
            pacer.start_frame(now, (now - first).as_secs_f64());
            pacer.end_drawing(now + Duration::from_millis(1));
            let started = std::mem::replace(&mut now, pacer.due() + Duration::from_micros(50));
            (now - started).as_secs_f64() * 1e3
        };
        let mut frames_ms: Vec<_> = (0..1000).map(frame_ms).collect();
        frames_ms.drain(..3);
        (frames_ms, pacer.limit())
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
            let (frames_ms, named) = pace(settings, vsync);
            assert!(
                frames_ms.iter().all(|ms| (ms - frame_ms).abs() < 1e-3),
                "{settings:?} {vsync:?}"
            );
            assert_eq!(named, limit, "{settings:?} {vsync:?}");
        }
    }

    #[test]
    fn jitter_varies_a_capped_frame_by_its_amount() {
        let trouble = Trouble { jitter_ms: Some(8.0), ..Trouble::default() };
        let (frames_ms, _) =
            pace(Settings { cap_fps: Some(25.0), trouble, ..Settings::default() }, Vsync::Off);
        let least = frames_ms.iter().copied().fold(f64::MAX, f64::min);
        let most = frames_ms.iter().copied().fold(0.0, f64::max);
        assert!((32.0..32.3).contains(&least) && (47.8..48.1).contains(&most), "{least} to {most}");
    }

    #[test]
    fn lifting_a_slow_cap_ends_the_wait_at_once() {
        let now = Instant::now();
        let mut pacer = Pacer::new(0, now);
        pacer.start_frame(now, 0.0);
        pacer.configure(Settings { cap_fps: Some(5.0), ..Settings::default() }, Vsync::Off, 60.0);
        assert_eq!(pacer.due(), now + Duration::from_millis(200));
        pacer.configure(Settings::default(), Vsync::Off, 60.0);
        assert_eq!(pacer.due(), now);
    }
}
