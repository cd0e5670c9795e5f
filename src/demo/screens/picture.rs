//! Keeps the canvas up to date by redrawing only where this frame's shapes differ from the last's.

use std::rc::Rc;

use super::{footer, help, lesson, race, style::MARGINS, walker};
use crate::demo::{
    draw::{Assets, Canvas, Damage, Painter, Rect, Shape, Sheet, Viewport},
    lessons::{Course, LessonAction},
    play::{Action, Game, Screen},
};

/// The overlay changes this often. Nobody reads faster, and at thousands of frames a second it
/// would cost most of the time.
const OVERLAY_PERIOD_S: f64 = 0.125;
/// With the graph open, the overlay changes this often, or the graph would scroll in jerks.
const GRAPH_PERIOD_S: f64 = 0.032;

#[derive(Default)]
pub(super) struct Layer {
    pub shapes: Vec<Shape>,
    old_shapes: Vec<Shape>,
}

impl Layer {
    fn rebuild(
        &mut self,
        (assets, pointer, game): (&mut Assets, Option<(i32, i32)>, &Game),
        damage: &mut Damage,
        paint: fn(&mut Painter, &Game),
    ) {
        std::mem::swap(&mut self.shapes, &mut self.old_shapes);
        assets.recycle(&mut self.shapes);
        let is_slide = game.request.is_slide;
        paint(&mut Painter { shapes: &mut self.shapes, assets, pointer, is_slide }, game);
        for (new, old) in self.shapes.iter().zip(&self.old_shapes) {
            new.damage_since(old, damage);
        }
        let paired = self.shapes.len().min(self.old_shapes.len());
        for unpaired in self.shapes[paired..].iter().chain(&self.old_shapes[paired..]) {
            damage.add(unpaired.bounds());
        }
    }
}

pub struct Picture {
    pub canvas: Canvas,
    assets: Assets,
    /// What moves in every frame.
    pub(super) scene: Layer,
    /// Everything else, drawn over the scene.
    pub(super) overlay: Layer,
    overlay_built_s: Option<f64>,
    /// No frame has been drawn on this canvas yet.
    is_blank: bool,
    /// The pixel that the mouse is over.
    pointer: Option<(i32, i32)>,
}

impl Picture {
    pub fn new(sheet: Rc<Sheet>, (width, height): (u32, u32)) -> Self {
        Self {
            canvas: Canvas::new(width, height, MARGINS),
            assets: Assets::new(sheet, Viewport::new(width, height)),
            scene: Layer::default(),
            overlay: Layer::default(),
            overlay_built_s: None,
            is_blank: true,
            pointer: None,
        }
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        if size != self.canvas.size() {
            *self = Self::new(self.assets.sheet.clone(), size);
        }
    }

    /// Makes the next `draw` rebuild the overlay, however soon it comes.
    pub fn expire_overlay(&mut self) {
        self.overlay_built_s = None;
    }

    /// Moves the mouse, and returns whether that takes it on to a control or off one.
    pub fn point_at(&mut self, pointer: Option<(i32, i32)>) -> bool {
        let old_control = self.control_under_pointer();
        self.pointer = pointer;
        let has_changed = self.control_under_pointer() != old_control;
        if has_changed {
            self.expire_overlay();
        }
        has_changed
    }

    /// What a click would do.
    pub fn pointed_at(&self) -> Option<Action> {
        match self.control_under_pointer()? {
            (_, Action::Lesson(LessonAction::Seek(_))) => self.seek_to_pointer(),
            (_, action) => Some(action),
        }
    }

    /// The moment on the time bar that is level with the mouse, which may have strayed off the bar.
    pub fn seek_to_pointer(&self) -> Option<Action> {
        let Viewport { scale, picture } = self.assets.viewport;
        Some(lesson::seek_to(f64::from(self.pointer?.0 - picture.left) / scale))
    }

    fn control_under_pointer(&self) -> Option<(Rect, Action)> {
        let pointer = self.pointer?;
        self.overlay.shapes.iter().find_map(|shape| match *shape {
            Shape::Control(rect, action) if rect.contains(pointer) => Some((rect, action)),
            _ => None,
        })
    }

    /// Draws `game`, and returns what changed.
    pub fn draw(&mut self, game: &Game) -> Damage {
        let mut damage = Damage::default();
        if self.is_blank {
            damage.add(self.canvas.bounds());
            self.is_blank = false;
        }
        let (assets, pointer) = (&mut self.assets, self.pointer);
        self.scene.rebuild((assets, pointer, game), &mut damage, paint_scene);

        let now_s = game.journal.last_start_s;
        let period_s = match game.screen {
            // A lesson's values must change in the same frame as its lanes do.
            Screen::Lessons(Course::Lesson(_)) => 0.0,
            _ if game.controls.graph => GRAPH_PERIOD_S,
            _ => OVERLAY_PERIOD_S,
        };
        if self.overlay_built_s.is_none_or(|built_s| (now_s - built_s).abs() >= period_s) {
            self.overlay_built_s = Some(now_s);
            self.overlay.rebuild((assets, pointer, game), &mut damage, paint_overlay);
        }

        for rect in damage.clipped(assets.viewport.picture) {
            assets.redraw(&mut self.canvas, rect, &self.scene.shapes, &self.overlay.shapes);
        }
        damage
    }
}

fn paint_scene(painter: &mut Painter, game: &Game) {
    match &game.screen {
        _ if game.shows_help => {}
        Screen::Walker => walker::scene(painter, game),
        Screen::Race => race::scene(painter, game),
        Screen::Lessons(Course::Lesson(player)) => lesson::scene(painter, player),
        Screen::Lessons(Course::Summary) => {}
    }
}

fn paint_overlay(painter: &mut Painter, game: &Game) {
    if !painter.is_slide {
        footer::paint(painter, game);
    }
    match &game.screen {
        _ if game.shows_help => help::overlay(painter, game),
        Screen::Walker => walker::overlay(painter, game),
        Screen::Race => race::overlay(painter, game),
        Screen::Lessons(Course::Lesson(player)) => lesson::overlay(painter, game, player),
        Screen::Lessons(Course::Summary) => lesson::summary(painter, game),
    }
}
