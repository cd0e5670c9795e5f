//! What the game loop does with each of winit's events: keys, the mouse, touches and the window's.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    time::Instant,
};

use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent},
};

use super::game_loop::GameLoop;
use crate::demo::{
    lessons::LessonAction,
    play::{Action, LoopCommand},
};

impl GameLoop {
    /// Handles an event. `Break` ends the run.
    pub fn handle_event(&mut self, event: WindowEvent) -> ControlFlow<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Break(()),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let key = self.keyboard.pressed_key(&event, is_synthetic);
                if let Some(action) = key.and_then(|name| self.game.action_of_key(&name)) {
                    return self.act(action);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => return self.point_at(Some(position)),
            WindowEvent::CursorLeft { .. } => return self.point_at(None),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => match state {
                ElementState::Pressed => return self.click(),
                ElementState::Released => self.is_dragging_time = false,
            },
            WindowEvent::Touch(touch) => return self.touch(touch),
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(steps) = self.wheel.scroll(delta, self.screen.density(), Instant::now())
                {
                    return self.act(Action::of_the_wheel(steps, self.picture.pointed_at()));
                }
            }
            WindowEvent::Moved(_) | WindowEvent::Focused(true) => self.read_monitor(),
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                self.screen.follow_density(scale_factor, inner_size_writer)
            }
            WindowEvent::Occluded(is_occluded) => self.screen.set_occluded(is_occluded),
            WindowEvent::Resized(size) => {
                self.screen.resize(size);
                self.game.is_full_screen = self.screen.is_full_screen();
            }
            WindowEvent::RedrawRequested => {
                self.screen.expose(Instant::now());
                if self.screen.must_repaint_at_once() {
                    self.redraw();
                    self.screen.present(&self.picture.canvas, self.game.wants_vsync());
                }
            }
            _ => {}
        }
        Continue(())
    }

    fn point_at(&mut self, position: Option<PhysicalPosition<f64>>) -> ControlFlow<()> {
        if self.picture.point_at(position.map(|at| (at.x.floor() as i32, at.y.floor() as i32))) {
            self.screen.ask_for_repaint();
        }
        match self.picture.seek_to_pointer() {
            Some(seek) if self.is_dragging_time => self.act(seek),
            _ => Continue(()),
        }
    }

    fn click(&mut self) -> ControlFlow<()> {
        let Some(action) = self.picture.pointed_at() else { return Continue(()) };
        self.is_dragging_time = matches!(action, Action::Lesson(LessonAction::Seek(_)));
        self.act(action)
    }

    /// A touch screen sends no clicks, so a finger stands in for the mouse.
    fn touch(&mut self, Touch { phase, location, .. }: Touch) -> ControlFlow<()> {
        match phase {
            TouchPhase::Started => {
                self.point_at(Some(location))?;
                self.click()
            }
            TouchPhase::Moved => self.point_at(Some(location)),
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.is_dragging_time = false;
                self.point_at(None)
            }
        }
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        match self.game.apply(action) {
            Some(LoopCommand::Quit) => return Break(()),
            Some(LoopCommand::FullScreen) => {
                self.screen.toggle_full_screen();
                self.game.is_full_screen = self.screen.is_full_screen();
            }
            Some(LoopCommand::Hitch) => self.source.hitch_next_frame(),
            Some(LoopCommand::OneFrame) => self.take_one_frame(),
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
}
