//! The game loop. [`GameLoop::frame`] has the same five steps as `examples/walk.rs`.

use std::time::Instant;

use anyhow::Result;
use winit::event_loop::ControlFlow as Wait;

use super::{
    EndedRun,
    keyboard::Keyboard,
    queue_fill::QueueFill,
    schedule::{Next, Schedule, Turn},
    screen::Screen,
    system::System,
    visibility::CHECK_PERIOD,
    wheel::Wheel,
};
use crate::{
    demo::{
        play::{Game, RunClock, Source, VsyncSupport},
        screens::Picture,
    },
    timing::Sleeper,
};

pub struct GameLoop {
    pub(super) game: Game,
    pub(super) source: Source,
    pub(super) picture: Picture,
    pub(super) screen: Screen,
    pub(super) clock: RunClock,
    /// Time stands still until this has filled the driver's queue.
    queue_fill: Option<QueueFill>,
    /// Whether vsync was wanted in the last turn.
    wanted_vsync: bool,
    pub(super) keyboard: Keyboard,
    pub(super) wheel: Wheel,
    /// The mouse, or a finger, went down on a lesson's time bar and has not come up.
    pub(super) is_dragging_time: bool,
    sleeper: Sleeper,
    /// When winit was asked for the next turn.
    turn_due: Instant,
    monitor_read: Instant,
}

impl GameLoop {
    /// Runs one frame, and returns the time at which it started.
    pub(super) fn frame(&mut self, due: Instant) -> Instant {
        // 1. Wait.
        let now = self.wait_until(due);
        // 2. Read the clock.
        let frames = self.source.frames_at(self.clock.read_s(now), &self.game);
        // 3. Update.
        self.game.update(frames);
        // 4. Draw.
        self.draw();
        // 5. Present.
        if !self.source.holds_picture(&self.game) {
            self.present();
        }
        now
    }

    /// A disturbed frame's picture is held back, and is presented here, as that frame ends.
    fn wait_until(&mut self, due: Instant) -> Instant {
        self.screen.system.sleep_until(due, &mut self.sleeper);
        if self.source.holds_picture(&self.game) {
            self.present();
        }
        Instant::now()
    }

    fn draw(&mut self) {
        self.picture.resize(self.screen.canvas_size());
        self.screen.add_damage(&self.picture.draw(&self.game));
    }

    fn present(&mut self) {
        if self.screen.present(&self.picture.canvas, self.game.wants_vsync()) {
            self.source.note_shown(self.clock.peek_s(Instant::now()), &mut self.game);
        }
    }

    /// Runs the frames that are due, and tells winit how to wait for the next. `None` ends the run.
    pub fn turn(&mut self) -> Result<Option<Wait>> {
        let has_presented = !self.is_over(Instant::now()) && self.check_screen()?;
        let mut turn = Turn { began: Instant::now(), has_presented };
        let mut now = turn.began;
        while !self.is_over(now) {
            match self.schedule(now).next(turn, now) {
                Next::Frame(due) => {
                    let started = self.frame(due);
                    turn.has_presented = true;
                    now = Instant::now();
                    self.source.note_drawn(self.clock.peek_s(now));
                    self.game.add_drawing_time((now - started).as_secs_f64());
                }
                Next::Turn(due) => {
                    self.turn_due = self.screen.system.safe_wake(due, now);
                    return Ok(Some(if due > now {
                        Wait::WaitUntil(self.turn_due)
                    } else {
                        Wait::Poll
                    }));
                }
            }
        }
        Ok(None)
    }

    fn schedule(&self, now: Instant) -> Schedule {
        let due = self.source.due_s(&self.game).and_then(|due_s| self.clock.instant_of(due_s, now));
        let fills_now = self.is_filling() && self.screen.is_ready(self.game.wants_vsync());
        let next_check = if fills_now { now } else { self.screen.next_check(now) };
        Schedule {
            frame_due: due.filter(|_| self.screen.is_ready(self.game.wants_vsync())),
            is_loaded: self.source.is_loaded(self.clock.peek_s(now), &self.game),
            next_check: self.deadline().map_or(next_check, |deadline| deadline.min(next_check)),
        }
    }

    /// Replaces a presenter that failed, repaints if the window needs it, and stops time while
    /// nobody can see the window. Returns whether it presented.
    fn check_screen(&mut self) -> Result<bool> {
        let (now, wants_vsync) = (Instant::now(), self.game.wants_vsync());
        if self.screen.system.held_the_loop(self.turn_due, now) {
            self.stop_time(self.turn_due);
        }
        // Wayland does not say when a window comes on to a monitor, so it is asked now and then.
        let may_have_moved =
            self.screen.system == System::Wayland && now >= self.monitor_read + CHECK_PERIOD;
        let is_a_new_presenter = self.screen.recover(now)?;
        if is_a_new_presenter || may_have_moved {
            self.read_monitor();
        }
        let hidden_since = self.screen.check_hidden(wants_vsync, now);
        let has_switched = std::mem::replace(&mut self.wanted_vsync, wants_vsync) != wants_vsync;
        if !self.may_run() || has_switched || is_a_new_presenter {
            self.stop_time(hidden_since.unwrap_or(now));
        }
        let has_presented = self.repaint(now);
        if self.queue_fill.is_none() {
            self.clock.go(Instant::now());
        }
        Ok(has_presented)
    }

    /// The driver's queue runs empty while time stands still, and a new swap chain's starts so.
    fn stop_time(&mut self, at: Instant) {
        self.clock.stop(at);
        self.queue_fill = Some(QueueFill::default());
    }

    fn may_run(&self) -> bool {
        !self.game.is_paused && self.screen.is_showing()
    }

    fn is_filling(&self) -> bool {
        self.queue_fill.is_some() && self.may_run()
    }

    /// Shows a change that no frame will show soon, or fills the queue. Returns whether it
    /// presented.
    fn repaint(&mut self, now: Instant) -> bool {
        let wants_vsync = self.game.wants_vsync();
        if self.is_filling() {
            self.clock.stop(now);
            self.screen.ask_for_repaint();
        }
        if !self.screen.take_repaint(wants_vsync) {
            return false;
        }
        self.redraw();
        if self.schedule(now).has_a_frame_soon(now) {
            return false;
        }
        let was_shown = self.screen.present(&self.picture.canvas, wants_vsync);
        let (support, hz) = (self.screen.vsync_support(), self.game.monitor_hz());
        if was_shown
            && self.is_filling()
            && let Some(fill) = &mut self.queue_fill
            // The software presenter has no queue.
            && (support == VsyncSupport::None
                || fill.add_present(Instant::now(), support.waits(wants_vsync), hz))
        {
            self.game.note_forced_vsync(!wants_vsync && fill.was_held(hz));
            self.queue_fill = None;
        }
        true
    }

    /// When `--seconds` runs out. The first filling of the queue does not use any of it up.
    fn deadline(&self) -> Option<Instant> {
        let is_starting = self.is_filling() && !self.clock.has_started();
        self.clock.wall_deadline(self.game.request.until_seconds.filter(|_| !is_starting)?)
    }

    fn is_over(&self, now: Instant) -> bool {
        self.game.has_its_laps()
            || self.deadline().is_some_and(|deadline| now >= deadline)
            || self.has_played_out()
    }

    fn has_played_out(&self) -> bool {
        self.source.due_s(&self.game).is_none()
    }

    /// Brings the picture up to date with a key, the mouse or a resize, between two frames.
    pub(super) fn redraw(&mut self) {
        self.picture.expire_overlay();
        self.draw();
        self.screen.show_a_hand(self.picture.pointed_at().is_some());
        // A key changes the readings only in the next frame, so that frame rebuilds the overlay
        // too.
        self.picture.expire_overlay();
    }

    pub(super) fn read_monitor(&mut self) {
        self.monitor_read = Instant::now();
        self.game.set_monitor(self.screen.refresh_hz(), self.screen.vsync_support());
    }

    pub fn new(game: Game, source: Source, picture: Picture, screen: Screen) -> Self {
        let mut game_loop = Self {
            wheel: Wheel::new(screen.system),
            queue_fill: Some(QueueFill::default()),
            wanted_vsync: game.wants_vsync(),
            game,
            source,
            picture,
            screen,
            clock: RunClock::default(),
            keyboard: Keyboard::default(),
            is_dragging_time: false,
            sleeper: Sleeper::frugal(),
            turn_due: Instant::now(),
            monitor_read: Instant::now(),
        };
        game_loop.read_monitor();
        game_loop
    }

    /// Closes the window, and hands back the game.
    pub fn end(mut self) -> EndedRun {
        self.game.flush_pictures();
        EndedRun {
            presenter: self.screen.presenter_name(),
            gpu: self.screen.gpu_name(),
            seconds: self.clock.wall_seconds(Instant::now()),
            has_played_out: self.has_played_out(),
            game: self.game,
        }
    }
}
