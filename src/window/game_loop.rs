//! The game loop. [`GameLoop::frame`] has the same five steps as `examples/walk.rs`.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    time::{Duration, Instant},
};

use anyhow::Result;
use winit::{event::WindowEvent, event_loop::ControlFlow as Wait};

use super::{keyboard::Keyboard, screen::Screen};
use crate::{
    draw::Picture,
    play::{Action, Errand, Game, RunClock, Source},
    timing::Sleeper,
};

/// Asking winit for events costs about as much as a fast frame, so those run in a row for this long.
const LONGEST_TURN: Duration = Duration::from_micros(500);

/// A shorter wait is slept through, without listening for keys. Nobody notices that delay, and at
/// 60 FPS it saves being woken by winit and by the display.
const LONGEST_DEAF_WAIT: Duration = Duration::from_millis(20);

pub struct GameLoop {
    game: Game,
    source: Source,
    picture: Picture,
    screen: Screen,
    clock: RunClock,
    sleeper: Sleeper,
    keyboard: Keyboard,
    /// When winit was asked for the next turn.
    turn_due: Instant,
}

impl GameLoop {
    /// One frame. Returns when it started.
    fn frame(&mut self, due: Instant) -> Instant {
        // 1. Wait.
        let now = self.wait_until(due);
        // 2. Read the clock.
        let frames = self.source.frames_at(self.clock.read_s(now), &self.game);
        // 3. Update.
        self.game.update(frames);
        // 4. Draw.
        self.screen.add_damage(&self.picture.draw(&self.game));
        // 5. Present.
        if !self.source.holds_picture(&self.game) {
            self.present();
        }
        now
    }

    /// A disturbed frame's picture is held back, and is presented here, as that frame ends.
    fn wait_until(&mut self, due: Instant) -> Instant {
        let woke = self.sleeper.sleep_until(due);
        if !self.source.holds_picture(&self.game) {
            return woke;
        }
        self.present();
        Instant::now()
    }

    fn present(&mut self) {
        if self.screen.present(&self.picture.canvas, self.game.wants_vsync()) {
            self.source.note_shown(self.clock.peek_s(Instant::now()), &mut self.game);
        }
    }

    /// Runs the frames that are due, and tells winit how to wait for the next. `None` ends the run.
    pub fn turn(&mut self) -> Result<Option<Wait>> {
        if self.is_over(Instant::now()) {
            return Ok(None);
        }
        let has_repainted = self.tend_screen()?;
        let mut now = Instant::now();
        let turn_ends = now + LONGEST_TURN;
        // On X11 a picture may not leave until winit has its turn, so no sleep follows one here.
        let mut latest_due = if has_repainted { turn_ends } else { now + LONGEST_DEAF_WAIT };
        while let Some(due) = self.next_frame(now)
            && due <= latest_due
            && !self.is_loaded(now)
            && now < turn_ends
            && !self.is_over(now)
        {
            let started = self.frame(due);
            latest_due = turn_ends;
            now = Instant::now();
            self.source.note_drawn(self.clock.peek_s(now));
            self.game.stats.add_drawing_time((now - started).as_secs_f64());
        }
        self.turn_due = self.next_turn(now);
        Ok(Some(if self.turn_due > now { Wait::WaitUntil(self.turn_due) } else { Wait::Poll }))
    }

    /// Mends the presenter, repaints, and stops time while nobody can see the window or use it.
    /// Says whether it repainted.
    fn tend_screen(&mut self) -> Result<bool> {
        if self.screen.system.held_the_loop(self.turn_due, Instant::now()) {
            self.clock.stop(self.turn_due);
        }
        if self.screen.recover(Instant::now())? {
            self.describe_monitor();
        }
        let repaints = self.screen.should_repaint(self.game.wants_vsync(), Instant::now());
        if repaints {
            self.repaint();
        }
        if self.game.controls.paused || !self.screen.is_showing() {
            self.clock.stop(Instant::now());
        } else {
            self.clock.go(Instant::now());
        }
        Ok(repaints)
    }

    /// `None` while time stands still, or the screen cannot take a picture.
    fn next_frame(&self, now: Instant) -> Option<Instant> {
        let due = self.clock.instant_of(self.source.due_s(&self.game)?, now)?;
        self.screen.is_ready(self.game.wants_vsync()).then_some(due)
    }

    /// Most of a long wait is spent in winit, which hears keys. The sleeper takes only the last of it.
    fn next_turn(&self, now: Instant) -> Instant {
        let frame = self.next_frame(now);
        let is_soon =
            frame.is_some_and(|due| due <= now + LONGEST_DEAF_WAIT || self.is_loaded(now));
        if is_soon || self.is_over(now) {
            return now;
        }
        let handover = frame.map(|due| now + (due - now).saturating_sub(self.sleeper.lead()));
        let needed = [handover, self.deadline()].into_iter().flatten();
        self.screen.system.safe_wake(needed.fold(self.screen.next_check(now), Instant::min), now)
    }

    fn is_loaded(&self, now: Instant) -> bool {
        self.source.is_loaded(self.clock.peek_s(now), &self.game)
    }

    /// When `--seconds` runs out.
    fn deadline(&self) -> Option<Instant> {
        self.clock.wall_deadline(self.game.request.until_seconds?)
    }

    fn is_over(&self, now: Instant) -> bool {
        self.game.has_its_laps()
            || self.deadline().is_some_and(|deadline| now >= deadline)
            || self.has_played_out()
    }

    pub fn has_played_out(&self) -> bool {
        self.source.due_s(&self.game).is_none()
    }

    /// Handles an event. `Break` ends the run.
    pub fn hear(&mut self, event: WindowEvent) -> ControlFlow<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Break(()),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let Some(action) = self.keyboard.action(&event, is_synthetic) {
                    return self.act(action);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Moved(_) | WindowEvent::Focused(true) => self.describe_monitor(),
            WindowEvent::Occluded(is_occluded) => self.screen.set_occluded(is_occluded),
            WindowEvent::Resized(size) => self.screen.resize(size),
            WindowEvent::RedrawRequested => {
                self.screen.expose(Instant::now());
                if self.screen.must_repaint_at_once() {
                    self.repaint();
                }
            }
            _ => {}
        }
        Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        match self.game.apply(action) {
            Some(Errand::Quit) => return Break(()),
            Some(Errand::FullScreen) => self.screen.toggle_full_screen(),
            Some(Errand::Hitch) => self.source.hitch_next_frame(),
            Some(Errand::OneFrame) => self.take_one_frame(),
            None => {}
        }
        self.screen.ask_for_repaint();
        Continue(())
    }

    fn take_one_frame(&mut self) {
        let now = Instant::now();
        self.clock.stop(now);
        if let Some(due_s) = self.source.single_frame_due_s(&self.game)
            && self.screen.is_ready(self.game.wants_vsync())
        {
            self.clock.skip_to(due_s);
            self.frame(now);
        }
    }

    /// Answers a key or a resize at once, however far off the next frame is.
    fn repaint(&mut self) {
        self.picture.expire_words();
        self.screen.add_damage(&self.picture.draw(&self.game));
        self.screen.present(&self.picture.canvas, self.game.wants_vsync());
        // The next frame brings the readings that answer the key.
        self.picture.expire_words();
    }

    fn describe_monitor(&mut self) {
        self.game.set_monitor(self.screen.refresh_hz(), self.screen.vsync_support());
    }

    pub fn new(game: Game, source: Source, picture: Picture, screen: Screen) -> Self {
        let mut game_loop = Self {
            game,
            source,
            picture,
            screen,
            clock: RunClock::default(),
            sleeper: Sleeper::frugal(),
            keyboard: Keyboard::default(),
            turn_due: Instant::now(),
        };
        game_loop.describe_monitor();
        game_loop
    }

    pub fn presenter_name(&self) -> &'static str {
        self.screen.presenter_name()
    }

    pub fn seconds(&self, now: Instant) -> f64 {
        self.clock.wall_seconds(now)
    }

    /// Drops the window.
    pub fn into_game(self) -> Game {
        self.game
    }
}
