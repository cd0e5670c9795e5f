//! The game loop in an open window: wait, hear keys, start a frame, show it.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::Fullscreen,
};

use super::{
    Outcome, WindowOptions,
    guard::catching_panics,
    keys::Keyboard,
    open,
    screen::Screen,
    visibility::{self, Visibility},
};
use crate::{
    draw::{Picture, Sheet},
    play::{Action, Plan, Run, VsyncSupport},
    timing::Sleeper,
};

/// How long to rest when the presenter could not show a picture.
const RETRY_AFTER: Duration = Duration::from_millis(20);

/// Asking winit for events costs about as much as a fast frame, so those run in a row for this long.
const LONGEST_TURN: Duration = Duration::from_micros(500);

pub struct GameLoop {
    run: Run,
    picture: Picture,
    screen: Screen,
    visibility: Visibility,
    keyboard: Keyboard,
    sleeper: Sleeper,
    refresh_hz: Option<f64>,
    needs_repaint: bool,
    /// The presenter could not show the last picture. No frames run until it can.
    is_blocked: bool,
    /// Dealt with a turn later, when the events may say that the window was simply closed.
    presenter_fault: Option<anyhow::Error>,
}

impl GameLoop {
    pub fn new(
        event_loop: &ActiveEventLoop,
        mut plan: Plan,
        sheet: Sheet,
        options: WindowOptions,
    ) -> Result<Self> {
        let screen = Screen::new(open::window(event_loop, options.scale)?, options.presenter)?;
        if let Some(refresh_hz) = options.refresh_hz.or(screen.refresh_hz()) {
            plan.setup.rules.options.refresh_hz = refresh_hz;
        }
        let now = Instant::now();
        let mut game = Self {
            run: Run::new(plan, now),
            picture: Picture::new(sheet),
            visibility: Visibility::new(&screen.window, now),
            screen,
            keyboard: Keyboard::default(),
            sleeper: Sleeper::default(),
            refresh_hz: options.refresh_hz,
            // The first present is slow, and belongs in no lap.
            needs_repaint: true,
            is_blocked: false,
            presenter_fault: None,
        };
        game.describe_screen();
        Ok(game)
    }

    /// Drops the window, and keeps the run.
    pub fn close(mut self, now: Instant) -> Outcome {
        self.run.record_unshown(None);
        let (presenter, seconds) = (self.screen.presenter_name(), self.run.seconds(now));
        Outcome { run: self.run, presenter, seconds, fault: None }
    }

    fn describe_screen(&mut self) {
        let usual_hz = self.run.session.world.rules().options.refresh_hz;
        let refresh_hz = self.refresh_hz.or(self.screen.refresh_hz()).unwrap_or(usual_hz);
        self.run.set_screen(self.screen.vsync_support(), refresh_hz);
    }

    /// Handles an event, and returns the action that it amounted to.
    pub fn hear(&mut self, event: WindowEvent) -> Option<Action> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Action::Quit),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let action = self.keyboard.action(&event, is_synthetic)?;
                self.act(action);
                return Some(action);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_occluded) => self.visibility.is_occluded = is_occluded,
            WindowEvent::Moved(_) | WindowEvent::Focused(true) => self.describe_screen(),
            WindowEvent::Resized(size) => (self.screen.size, self.needs_repaint) = (size, true),
            WindowEvent::RedrawRequested if !self.visibility.take_callback() => {
                self.screen.expose();
                self.visibility.check_soon(Instant::now());
                self.needs_repaint = true;
                // Windows runs a loop of its own during a resize, and comes here but takes no turn.
                if cfg!(windows) && !self.screen.has_no_size() {
                    self.repaint();
                }
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) {
        let window = &self.screen.window;
        if action == Action::FullScreen {
            window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
        }
        self.run.apply(action);
        self.needs_repaint = true;
    }

    /// Runs the frames that are due, and says how to wait for the next. `None` ends the run.
    pub fn turn(&mut self) -> Result<Option<ControlFlow>> {
        let now = Instant::now();
        if let Some(fault) = self.presenter_fault.take() {
            catching_panics(|| self.screen.recover(fault, now))?;
            self.describe_screen();
            self.needs_repaint = true;
        }
        if self.run.is_over(now) {
            return Ok(None);
        }
        let is_hidden =
            self.visibility.is_hidden(&self.screen.window, now) || self.screen.has_no_size();
        let may_present = !(is_hidden || self.awaits_vsync());
        if may_present && (self.needs_repaint || self.is_blocked) {
            self.repaint();
        }
        let now = Instant::now();
        self.run.stop_or_go(is_hidden || self.is_blocked, now);

        let (turn_ends, mut now) = (now + LONGEST_TURN, now);
        while let Some(due) = self.next_frame(now)
            && due <= now + self.sleeper.lead()
            && now < turn_ends
            && !(self.run.is_busy(now) || self.run.is_over(now) || self.is_blocked)
        {
            let woke = self.sleeper.sleep_until(due);
            now = self.frame(woke);
        }
        Ok(Some(self.next_wait(now)))
    }

    fn has_driver_vsync(&self) -> bool {
        match self.screen.vsync_support() {
            VsyncSupport::None => false,
            VsyncSupport::Switchable => self.run.wants_vsync(),
            VsyncSupport::AlwaysOn => true,
        }
    }

    fn awaits_vsync(&self) -> bool {
        self.visibility.awaits_callback() && self.has_driver_vsync()
    }

    fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.run.due(now).filter(|_| !self.awaits_vsync() && self.presenter_fault.is_none())
    }

    /// Waits in winit, still hearing keys, until the sleeper must take over.
    fn next_wait(&self, now: Instant) -> ControlFlow {
        let frame =
            self.next_frame(now).map(|due| due.checked_sub(self.sleeper.lead()).unwrap_or(now));
        let retry = self.is_blocked.then(|| now + RETRY_AFTER);
        let check = now + visibility::CHECK_PERIOD;
        let wake =
            [frame, retry, self.run.deadline()].into_iter().flatten().fold(check, Instant::min);
        if wake <= now
            || self.run.is_busy(now)
            || self.run.is_over(now)
            || self.presenter_fault.is_some()
        {
            ControlFlow::Poll
        } else {
            ControlFlow::WaitUntil(wake)
        }
    }

    /// Returns when its drawing ended.
    fn frame(&mut self, woke: Instant) -> Instant {
        let mut now = woke;
        if self.run.holds_picture() {
            self.show_frame();
            now = Instant::now();
        }
        self.run.start_frame(woke, now);
        self.screen.damage.add_all(&self.picture.update(&self.run.session));
        if !self.run.holds_picture() {
            self.show_frame();
        }
        let ended = Instant::now();
        self.run.end_drawing(ended);
        ended
    }

    fn show_frame(&mut self) {
        if self.present() {
            self.run.show(Instant::now());
        }
    }

    /// Answers a key or a resize at once, however far off the next frame is.
    fn repaint(&mut self) {
        self.needs_repaint = false;
        self.picture.expire_words();
        self.screen.damage.add_all(&self.picture.update(&self.run.session));
        self.present();
        // The next frame brings the readings that answer the key.
        self.picture.expire_words();
    }

    fn present(&mut self) -> bool {
        if self.presenter_fault.is_some() {
            return false;
        }
        self.visibility.before_present(
            &self.screen.window,
            self.has_driver_vsync(),
            Instant::now(),
        );
        let result = self.screen.present(&self.picture.canvas, self.run.wants_vsync());
        let was_shown = matches!(result, Ok(true));
        if !was_shown {
            // No picture went out to carry the request.
            self.visibility.take_callback();
        }
        (self.is_blocked, self.presenter_fault) = (matches!(result, Ok(false)), result.err());
        was_shown
    }
}
