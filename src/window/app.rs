//! The event loop's side of a run: wait, hear keys, start a frame, show it.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Fullscreen, WindowId},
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

/// Ctrl-C, or a request to terminate.
pub struct Interrupt;

pub struct App {
    options: WindowOptions,
    /// Waits here until winit allows a window.
    unopened: Option<(Plan, Sheet)>,
    open: Option<Open>,
    ended: Option<Outcome>,
    fault: Option<anyhow::Error>,
}

impl App {
    pub fn new(plan: Plan, sheet: Sheet, options: WindowOptions) -> Self {
        Self { options, unopened: Some((plan, sheet)), open: None, ended: None, fault: None }
    }

    /// Drops the window while the display is still connected, and keeps the run.
    fn close(&mut self, now: Instant) {
        if let Some(Open { mut run, screen, .. }) = self.open.take() {
            run.record_unshown(None);
            let (presenter, seconds) = (screen.presenter_name(), run.seconds(now));
            self.ended = Some(Outcome { run, presenter, seconds, fault: None });
        }
    }

    pub fn into_outcome(mut self, fault: Option<anyhow::Error>, now: Instant) -> Result<Outcome> {
        self.close(now);
        match (self.ended, self.fault.or(fault)) {
            (Some(outcome), fault) => Ok(Outcome { fault, ..outcome }),
            (None, fault) => {
                Err(fault.unwrap_or_else(|| anyhow!("stopped before the window opened")))
            }
        }
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        self.close(Instant::now());
        event_loop.exit();
    }
}

impl ApplicationHandler<Interrupt> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self
            .unopened
            .take()
            .map(|(plan, sheet)| Open::new(event_loop, plan, sheet, self.options))
        {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(fault)) => {
                self.fault = Some(fault);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Interrupt) {
        self.quit(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.open.as_mut().is_some_and(|open| open.hear(event) == Some(Action::Quit)) {
            self.quit(event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.open.as_mut().map(Open::turn) {
            Some(Ok(Some(flow))) => event_loop.set_control_flow(flow),
            Some(result) => {
                self.fault = result.err();
                self.quit(event_loop);
            }
            None => {}
        }
    }
}

struct Open {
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

impl Open {
    fn new(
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
        let mut open = Self {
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
        open.describe_screen();
        Ok(open)
    }

    fn describe_screen(&mut self) {
        let usual_hz = self.run.session.world.rules().options.refresh_hz;
        let refresh_hz = self.refresh_hz.or(self.screen.refresh_hz()).unwrap_or(usual_hz);
        self.run.set_screen(self.screen.vsync_support(), refresh_hz);
    }

    /// Handles an event, and returns the action that it amounted to.
    fn hear(&mut self, event: WindowEvent) -> Option<Action> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Action::Quit),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                return self
                    .keyboard
                    .action(&event, is_synthetic)
                    .inspect(|&action| self.act(action));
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
    fn turn(&mut self) -> Result<Option<ControlFlow>> {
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
