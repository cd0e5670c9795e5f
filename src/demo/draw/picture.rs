//! Keeps the canvas up to date by redrawing only where this frame's shapes differ from the last's.

use super::{
    Canvas, Damage, Sheet, help, lesson, race, shape::Shape, sheet_cut::FRAME_HEIGHT, solo,
    sprite::Sprites,
};
use crate::{
    demo::play::{Action, Game, View},
    output::colours::WHITE,
};

/// The words change this often. Nobody reads faster, and at thousands of frames a second the words
/// would cost most of the time.
const WORDS_PERIOD_S: f64 = 0.064;
/// Strips and graphs scroll, and would look jerky at the pace of words.
const CHARTS_PERIOD_S: f64 = 0.032;
/// The lists have room for more shapes than the busiest view has, so that no frame allocates.
const MOST_SHAPES: usize = 320;

struct Layer {
    shapes: Vec<Shape>,
    old_shapes: Vec<Shape>,
}

impl Layer {
    fn new() -> Self {
        Self {
            shapes: Vec::with_capacity(MOST_SHAPES),
            old_shapes: Vec::with_capacity(MOST_SHAPES),
        }
    }

    fn rebuild(&mut self, damage: &mut Damage, build: impl FnOnce(&mut Vec<Shape>)) {
        std::mem::swap(&mut self.shapes, &mut self.old_shapes);
        self.shapes.clear();
        build(&mut self.shapes);
        let shared = self.shapes.len().min(self.old_shapes.len());
        for (new, old) in self.shapes.iter().zip(&self.old_shapes) {
            new.damage_since(old, damage);
        }
        for unmatched in self.shapes[shared..].iter().chain(&self.old_shapes[shared..]) {
            damage.add(unmatched.area());
        }
    }
}

pub struct Picture {
    pub canvas: Canvas,
    sheet: Sheet,
    sprites: Sprites,
    walkers: Layer,
    /// Everything else, drawn over the walkers.
    words: Layer,
    words_written_s: Option<f64>,
}

impl Picture {
    pub fn new(sheet: Sheet) -> Self {
        Self {
            canvas: Canvas::default(),
            sprites: Sprites::new(&sheet, FRAME_HEIGHT as i32),
            sheet,
            walkers: Layer::new(),
            words: Layer::new(),
            words_written_s: None,
        }
    }

    /// Makes the next update rewrite the words, however soon it comes.
    pub fn expire_words(&mut self) {
        self.words_written_s = None;
    }

    /// What a click on this pixel does. A panel hides the controls that are under it.
    pub fn control_at(&self, pixel: (i32, i32)) -> Option<Action> {
        self.words.shapes.iter().rev().find_map(|shape| match *shape {
            Shape::Control(area, action) if area.holds(pixel) => Some(Some(action)),
            Shape::Fill(area, _) if area.holds(pixel) => Some(None),
            _ => None,
        })?
    }

    /// Draws `game`, and returns what changed.
    pub fn draw(&mut self, game: &Game) -> Damage {
        let mut damage = Damage::default();
        let height = match &game.view {
            View::Walker | View::Summary => FRAME_HEIGHT as i32,
            View::Race | View::AllLanes => race::walker_height(game),
            View::Lesson(player) => lesson::walker_height(player),
        };
        if height != self.sprites.height {
            self.sprites = Sprites::new(&self.sheet, height);
        }
        let sprites = &self.sprites;
        self.walkers.rebuild(&mut damage, |shapes| match &game.view {
            View::Walker => solo::walker(shapes, game, sprites),
            View::Race | View::AllLanes => race::walkers(shapes, game, sprites),
            View::Lesson(player) => lesson::walkers(shapes, player, sprites),
            View::Summary => {}
        });

        let now_s = game.world.elapsed_s;
        let period_s = match game.view {
            View::Walker if !game.controls.graph => WORDS_PERIOD_S,
            View::Walker | View::Race | View::AllLanes | View::Summary => CHARTS_PERIOD_S,
            // Its words must change in the same frame as its lanes do.
            View::Lesson(_) => 0.0,
        };
        if self.words_written_s.is_none_or(|written_s| (now_s - written_s).abs() >= period_s) {
            self.words_written_s = Some(now_s);
            self.words.rebuild(&mut damage, |shapes| {
                match &game.view {
                    View::Walker => solo::words(shapes, game, sprites),
                    View::Race | View::AllLanes => race::words(shapes, game, sprites),
                    View::Lesson(player) => lesson::words(shapes, game, player),
                    View::Summary => lesson::summary(shapes, game),
                }
                if game.controls.help {
                    help::panel(shapes, game);
                }
            });
        }

        for &rect in damage.rects() {
            self.canvas.fill(rect, WHITE);
            for shape in self.walkers.shapes.iter().chain(&self.words.shapes) {
                shape.draw(&mut self.canvas, rect, sprites);
            }
        }
        damage
    }
}

#[cfg(test)]
#[path = "picture_tests.rs"]
mod tests;
