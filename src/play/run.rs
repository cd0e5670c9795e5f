//! A session run against the real clock: when frames are due, pauses, the end, and what is kept.

use std::time::{Duration, Instant};

use super::{Action, Pacer, Playback, Session, Settings, Setup, VsyncSupport, VsyncWatch};
use crate::{
    timing::Method,
    trace::{FaultyClock, Frame, Recorder},
    walk::Lap,
};

/// What the command line asks of a run.
#[derive(Default)]
pub struct Plan {
    pub setup: Setup,
    pub seed: u64,
    pub playback: Option<Playback>,
    pub recorder: Option<Recorder>,
    /// Only an export needs every lap, and uncapped `locked` ends dozens a second.
    pub keeps_laps: bool,
    pub until_laps: Option<u64>,
    pub until_seconds: Option<f64>,
}

pub struct EndedLap {
    pub lap: Lap,
    pub method: Method,
    pub settings: Settings,
}

pub struct Run {
    pub session: Session,
    pub plan: Plan,
    pub laps: Vec<EndedLap>,
    pub frames: u64,
    pacer: Pacer,
    clock: FaultyClock,
    vsync_watch: VsyncWatch,
    vsync_support: VsyncSupport,
    refresh_hz: f64,
    first_frame: Option<Instant>,
    stopped_since: Option<Instant>,
    stopped_for: Duration,
    last_start_s: f64,
    /// The live frame that has started and is not yet on the screen.
    unshown: Option<Frame>,
}

impl Run {
    pub fn new(plan: Plan, now: Instant) -> Self {
        Self {
            session: Session::new(plan.setup.clone()),
            laps: Vec::new(),
            frames: 0,
            pacer: Pacer::new(plan.seed, now),
            clock: FaultyClock::new(plan.seed),
            vsync_watch: VsyncWatch::default(),
            vsync_support: VsyncSupport::None,
            refresh_hz: plan.setup.rules.options.refresh_hz,
            first_frame: None,
            stopped_since: None,
            stopped_for: Duration::ZERO,
            last_start_s: 0.0,
            unshown: None,
            plan,
        }
    }

    pub fn set_screen(&mut self, vsync_support: VsyncSupport, refresh_hz: f64) {
        (self.vsync_support, self.refresh_hz) = (vsync_support, refresh_hz);
        self.configure();
    }

    pub fn apply(&mut self, action: Action) {
        if action == Action::Hitch {
            self.pacer.hitch_next_frame();
        }
        self.session.apply(action);
        self.configure();
    }

    fn configure(&mut self) {
        self.session.vsync = self.vsync_watch.vsync(self.wants_vsync(), self.vsync_support);
        self.pacer.configure(self.session.settings, self.session.vsync, self.refresh_hz);
        self.session.limit = self.pacer.limit();
    }

    /// A trace's vsync is already in its frames.
    pub fn wants_vsync(&self) -> bool {
        self.session.settings.vsync && self.plan.playback.is_none()
    }

    /// Time stands still while the user has paused, and while nobody can see the window.
    pub fn stop_or_go(&mut self, is_hidden: bool, now: Instant) {
        if is_hidden || self.session.paused {
            self.stopped_since.get_or_insert(now);
        } else if let Some(since) = self.stopped_since.take() {
            self.pacer.postpone(now - since);
            if self.first_frame.is_some() {
                self.stopped_for += now - since;
            }
        }
    }

    /// Since the first frame, without the stops.
    fn running_s(&self, now: Instant) -> f64 {
        self.first_frame
            .map_or(0.0, |first| (now - first).saturating_sub(self.stopped_for).as_secs_f64())
    }

    /// When the next frame starts. `None` while time stands still.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        match (self.first_frame, &self.plan.playback) {
            _ if self.stopped_since.is_some() => None,
            (None, _) => Some(now),
            (Some(_), None) => Some(self.pacer.due()),
            (Some(first), Some(playback)) => {
                let due_s = playback.due_s().unwrap_or(0.0).min(1e9);
                Some(first + self.stopped_for + Duration::from_secs_f64(due_s))
            }
        }
    }

    pub fn is_busy(&self, now: Instant) -> bool {
        self.plan.playback.is_none()
            && self.stopped_since.is_none()
            && now < self.pacer.busy_until()
    }

    /// See [`Pacer::holds_picture`].
    pub fn holds_picture(&self) -> bool {
        self.unshown.is_some() && self.pacer.holds_picture()
    }

    /// Starts the frame that was due at `woke`. A held picture was shown between then and `now`.
    pub fn start_frame(&mut self, woke: Instant, now: Instant) {
        self.first_frame.get_or_insert(now);
        let start_s = self.running_s(now);
        if self.plan.playback.is_some() {
            return self.play_due(start_s);
        }
        self.record_unshown(None);
        self.pacer.start_frame(woke, start_s);
        let clock_s = self.clock.read_s(start_s, &self.session.settings.trouble);
        self.session.advance(start_s, clock_s);
        self.unshown = Some(Frame::read_as(clock_s, start_s));
        self.vsync_watch.add_frame(
            self.session.vsync,
            start_s - self.last_start_s,
            self.refresh_hz,
        );
        self.count_frame(start_s);
        self.configure();
    }

    fn play_due(&mut self, now_s: f64) {
        while !self.has_its_laps()
            && let Some(frame) =
                self.plan.playback.as_mut().and_then(|playback| playback.take_due(now_s))
        {
            self.session.play(&frame);
            self.plan.recorder.iter_mut().for_each(|recorder| recorder.add(&frame));
            self.count_frame(frame.start_s);
        }
    }

    fn count_frame(&mut self, start_s: f64) {
        self.frames += 1;
        self.last_start_s = start_s;
        if self.plan.keeps_laps {
            let settings = self.session.settings;
            for lane in self.session.world.lanes() {
                self.laps.extend(lane.ended_lap.map(|lap| EndedLap {
                    lap,
                    method: lane.method,
                    settings,
                }));
            }
        }
    }

    pub fn end_drawing(&mut self, now: Instant) {
        self.pacer.end_drawing(now);
    }

    /// Notes that the frame in hand has reached the screen.
    pub fn show(&mut self, now: Instant) {
        if self.unshown.is_some() {
            let shown_s = self.running_s(now);
            self.session.show(shown_s);
            self.record_unshown(Some(shown_s));
        }
    }

    pub fn record_unshown(&mut self, shown_s: Option<f64>) {
        if let (Some(frame), Some(recorder)) = (self.unshown.take(), &mut self.plan.recorder) {
            recorder.add(&frame.shown_at(shown_s));
        }
    }

    /// When `--seconds` runs out. It goes by the wall clock, so that a script is never
    /// left waiting.
    pub fn deadline(&self) -> Option<Instant> {
        Some(
            self.first_frame.or(self.stopped_since)?
                + Duration::from_secs_f64(self.plan.until_seconds?),
        )
    }

    fn has_its_laps(&self) -> bool {
        self.plan.until_laps.is_some_and(|laps| self.session.laps() >= laps)
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.has_its_laps()
            || self.deadline().is_some_and(|deadline| now >= deadline)
            || self.plan.playback.as_ref().is_some_and(|playback| playback.due_s().is_none())
    }

    pub fn seconds(&self, now: Instant) -> f64 {
        self.first_frame.map_or(0.0, |first| (now - first).as_secs_f64())
    }

    /// Over the time that the walker walked.
    pub fn fps(&self) -> f64 {
        if self.last_start_s > 0.0 { (self.frames - 1) as f64 / self.last_start_s } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_start_a_pause_and_hidden_time_are_in_no_lap() {
        let settings = Settings { cap_fps: Some(50.0), ..Settings::default() };
        let setup = Setup { settings, ..Setup::default() };
        let mut now = Instant::now();
        let mut run =
            Run::new(Plan { setup, keeps_laps: true, until_laps: Some(1), ..Plan::default() }, now);
        run.set_screen(VsyncSupport::None, 60.0);
        now += Duration::from_millis(5);
        while !run.is_over(now) {
            if run.frames == 100 || run.frames == 200 {
                run.session.paused = run.frames == 100;
                run.stop_or_go(run.frames == 200, now);
                assert_eq!(run.due(now), None);
                now += Duration::from_secs(30);
                run.session.paused = false;
                run.stop_or_go(false, now);
            }
            now = run.due(now).unwrap();
            run.start_frame(now, now);
        }
        let lap = run.laps[0].lap;
        assert!((lap.seconds - 6.5).abs() < 1e-6 && !lap.stalled && !lap.mixed, "{lap:?}");
        assert_eq!((run.frames, run.fps(), run.seconds(now)), (326, 50.0, 66.5));
    }
}
