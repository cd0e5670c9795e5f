//! Keeps the canvas up to date by redrawing only where this frame's shapes differ from the last's.

use super::{
    Canvas, Damage, Sheet, help, lesson, race, shape::Shape, sheet_cut::FRAME_HEIGHT, solo,
    sprite::Sprites, style::WHITE,
};
use crate::play::{Game, View};

/// Nobody reads faster, and at thousands of frames a second the words would cost most of the time.
const WORDS_PERIOD_S: f64 = 0.064;
/// Strips and graphs scroll, and would look jerky at the pace of words.
const CHARTS_PERIOD_S: f64 = 0.032;
/// More than the busiest view has, so that no frame allocates.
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

    /// Draws `game`, and returns what changed.
    pub fn draw(&mut self, game: &Game) -> Damage {
        let mut damage = Damage::default();
        let height = match &game.view {
            View::Walker => FRAME_HEIGHT as i32,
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
        });

        let now_s = game.world.elapsed_s;
        let period_s = match game.view {
            View::Walker if !game.controls.graph => WORDS_PERIOD_S,
            View::Walker | View::Race | View::AllLanes => CHARTS_PERIOD_S,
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
mod tests {
    use super::*;
    use crate::{
        draw::{HEIGHT, WIDTH},
        lessons::{LESSONS, Start},
        play::{Action, Request},
        trace::{Frame, RandomFaults},
    };

    const ACTIONS: [Action; 16] = {
        use Action::*;
        [
            NextView,
            NextMethod,
            Jump,
            Magnify,
            Graph,
            Help,
            Pause,
            Cap,
            FactorCap,
            Jitter,
            Load,
            Restart,
            OpenLesson(2),
            OpenLesson(4),
            SwitchSides,
            OpenWalker,
        ]
    };

    #[test]
    fn redrawing_only_what_changed_gives_the_same_picture_as_drawing_it_all() {
        let sheet = Sheet::pirate();
        let (mut game, mut picture) = (Game::new(Request::default()), Picture::new(sheet.clone()));
        let (mut dice, mut start_s) = (RandomFaults::new(1), 0.0);
        let mut screen = Canvas::default();
        for frame in 0..1500 {
            let length_s = if frame % 401 == 400 { 9.0 } else { 0.05 + 0.049 * dice.roll() };
            game.update(&[Frame::shown_at_its_end(start_s, length_s)]);
            start_s += length_s;
            if frame % 9 == 0 {
                game.apply(ACTIONS[((dice.roll() + 1.0) * 8.0) as usize % 16]);
            }
            picture.expire_words();
            for rect in picture.draw(&game).rects() {
                let columns = rect.left as usize..rect.right as usize;
                for y in rect.top..rect.bottom {
                    screen.row_mut(y)[columns.clone()]
                        .copy_from_slice(&picture.canvas.row(y)[columns.clone()]);
                }
            }
            assert!(picture.words.shapes.len() <= MOST_SHAPES);
            if frame % 7 == 0 {
                let mut fresh = Picture::new(sheet.clone());
                fresh.draw(&game);
                assert!(screen == fresh.canvas, "frame {frame}");
            }
        }
    }

    #[test]
    fn a_frame_allocates_nothing() {
        for race in [false, true] {
            let mut game = Game::new(Request { race, graph: race, ..Request::default() });
            let mut picture = Picture::new(Sheet::pirate());
            let mut run = |frames: std::ops::Range<u32>| {
                for frame in frames {
                    game.update(&[Frame::shown_at_its_end(f64::from(frame) / 90.0, 1.0 / 90.0)]);
                    picture.draw(&game);
                }
            };
            // The first laps add the table's rows.
            run(0..600);
            assert_eq!(allocation_counter::measure(|| run(600..1300)).count_total, 0);
        }
    }

    #[test]
    fn no_jump_takes_him_into_the_words_or_out_of_his_lane() {
        for (tabs, fps) in [(0, 5.0), (0, 60.0), (1, 5.0), (1, 60.0), (2, 10.0)] {
            let (mut game, mut picture) =
                (Game::new(Request::default()), Picture::new(Sheet::pirate()));
            (0..tabs).for_each(|_| _ = game.apply(Action::NextView));
            game.apply(Action::Jump);
            let mut tops = Vec::new();
            for frame in 0..fps as u32 {
                game.update(&[Frame::shown_at_its_end(f64::from(frame) / fps, 1.0 / fps)]);
                picture.draw(&game);
                let walkers = picture
                    .walkers
                    .shapes
                    .iter()
                    .filter(|shape| matches!(shape, Shape::Sprite { .. }));
                for walker in walkers.map(Shape::area) {
                    tops.push(walker.top);
                    assert!(
                        picture
                            .words
                            .shapes
                            .iter()
                            .all(|word| word.area().within(walker).is_empty()),
                        "{tabs} {fps}"
                    );
                }
            }
            assert!(tops.iter().any(|&top| top < tops[0] - 3), "he leaves the ground");
        }
    }

    #[test]
    fn no_word_of_any_lesson_is_cut_short_or_touches_a_sprite() {
        for (index, is_cured) in
            (0..LESSONS.len()).flat_map(|index| [(index, false), (index, true)])
        {
            let lesson = Some(Start { index, is_cured, switch_after_s: None });
            let mut game = Game::new(Request { lesson, ..Request::default() });
            let mut picture = Picture::new(Sheet::pirate());
            for frame in 0..110 {
                game.update(&[Frame::shown_at_its_end(f64::from(frame) / 10.0, 0.1)]);
                picture.draw(&game);
                for word in &picture.words.shapes {
                    assert!(!word.is_cut_short(), "lesson {}", index + 1);
                    let mut sprites = picture
                        .walkers
                        .shapes
                        .iter()
                        .filter(|shape| matches!(shape, Shape::Sprite { .. }));
                    assert!(
                        sprites.all(|sprite| sprite.area().within(word.area()).is_empty()),
                        "lesson {}",
                        index + 1
                    );
                }
            }
        }
    }

    #[test]
    fn the_walkers_rows_hold_nothing_but_the_sheets_frame() {
        let sheet = Sheet::pirate();
        for actions in [&[][..], &[Action::Graph, Action::Pause, Action::Magnify], &[Action::Help]]
        {
            let (mut game, mut picture) =
                (Game::new(Request::default()), Picture::new(sheet.clone()));
            actions.iter().for_each(|&action| _ = game.apply(action));
            (0..=180).for_each(|frame| {
                game.update(&[Frame::read_as(f64::from(frame) / 60.0, f64::from(frame) / 60.0)])
            });
            picture.draw(&game);
            // After 3 s, x is 240 and guyframe is 5.2.
            for (x, y) in (0..WIDTH).flat_map(|x| (140..296.min(HEIGHT)).map(move |y| (x, y))) {
                let pixel = sheet.frames[4].get_pixel_checked((x - 240) as u32, y as u32 - 140);
                let expected =
                    pixel.map_or(WHITE, |rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
                assert_eq!(picture.canvas.row(y)[x as usize], expected, "at {x}, {y}");
            }
        }
    }
}
