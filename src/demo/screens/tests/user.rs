//! Someone at a simulated machine, who presses keys, clicks, and reads the screen.

use std::rc::Rc;

use crate::demo::{
    draw::{Area, Rect, Shape, Sheet},
    lessons::{Course, LessonStart, Player, Start},
    play::{Action, Game, Live, LoopCommand, Request, Screen, Source},
    screens::{Picture, style::FOOTER},
};

pub const HINT: Area = Area::band(FOOTER.top - 42.0, FOOTER.top);

thread_local! {
    pub static PIRATE: Rc<Sheet> = Rc::new(Sheet::pirate());
}

pub struct User {
    pub game: Game,
    pub picture: Picture,
    pub now_s: f64,
    /// How long the machine takes to draw a frame.
    pub work_s: f64,
    source: Source,
}

impl User {
    /// A 854×480 window, on a machine that draws 200 frames a second.
    pub fn new(request: Request) -> Self {
        Self {
            game: Game::new(request),
            picture: Picture::new(PIRATE.with(Rc::clone), (854, 480)),
            now_s: 0.0,
            work_s: 0.005,
            source: Source::Live(Live::new(1)),
        }
    }

    pub fn in_lesson(index: usize, is_cured: bool) -> Self {
        let lesson = Some(Start::Lesson(LessonStart { index, is_cured, ..<_>::default() }));
        Self::new(Request { lesson, ..Request::default() })
    }

    pub fn player(&mut self) -> &mut Player {
        let Screen::Lessons(Course::Lesson(player)) = &mut self.game.screen else {
            panic!("no lesson is open")
        };
        player
    }

    pub fn after_pressing(keys: &str) -> Self {
        let mut user = Self::new(Request::default());
        user.press(keys);
        user
    }

    /// A key that the open screen does not have does nothing.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            if let Some(action) = self.game.action_of_key(key) {
                self.act(action);
            }
        }
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        if self.game.apply(action.into()) == Some(LoopCommand::Hitch) {
            self.source.hitch_next_frame();
        }
    }

    /// Takes the steps of `GameLoop::frame`, apart from the drawing.
    pub fn run_frame(&mut self) {
        self.source.note_shown(self.now_s, &mut self.game);
        self.game.update(self.source.frames_at(self.now_s, &self.game));
        self.now_s += self.work_s;
        if !self.source.holds_picture(&self.game) {
            self.source.note_shown(self.now_s, &mut self.game);
        }
        self.source.note_drawn(self.now_s);
        self.now_s = self.source.due_s(&self.game).unwrap().max(self.now_s);
    }

    pub fn wait(&mut self, seconds: f64) {
        let until_s = self.now_s + seconds;
        while self.now_s < until_s {
            self.run_frame();
        }
    }

    /// Brings the picture up to date.
    pub fn look(&mut self) -> &Self {
        self.picture.expire_overlay();
        self.picture.draw(&self.game);
        self
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> + Clone {
        self.picture.scene.shapes.iter().chain(&self.picture.overlay.shapes)
    }

    /// Each piece of text, and the box from the top of its capitals to the foot of its letters.
    pub fn texts(&self) -> Vec<(&str, Area)> {
        let mut texts = Vec::new();
        for shape in self.shapes() {
            let Shape::Text(_, text) = shape else { continue };
            let words = text.words.trim_end();
            let indent = text.font.width(words) - text.font.width(words.trim_start());
            let descent_em = if words.contains(['g', 'j', 'p', 'q', 'y']) { 0.22 } else { 0.0 };
            let area = Area {
                left: text.left + indent,
                top: f64::from(text.baseline) - 0.72 * text.font.size,
                right: text.left + text.font.width(words),
                bottom: f64::from(text.baseline) + descent_em * text.font.size,
            };
            texts.extend((!words.is_empty()).then_some((words.trim_start(), area)));
        }
        texts
    }

    /// The text that is written next after `label`.
    pub fn reading(&self, label: &str) -> Option<&str> {
        self.texts().into_iter().map(|(words, _)| words).skip_while(|words| *words != label).nth(1)
    }

    pub fn number(&self, label: &str) -> Option<f64> {
        self.reading(label)?.trim_end_matches(" s").replace(',', "").parse().ok()
    }

    pub fn hint(&self) -> String {
        let in_the_hint = self.texts().into_iter().filter(|(_, area)| is_in_the_hint(area.top));
        in_the_hint.map(|(words, _)| words).collect::<Vec<_>>().join(" ")
    }

    /// The keys that the hint's second line, its advice, says to press.
    pub fn advised_keys(&self) -> Vec<String> {
        let is_advice = |area: Area| (HINT.middle_y()..HINT.bottom).contains(&area.top);
        let is_on_a_key = |area: Area| {
            let middle = (area.middle_x() as i32, area.middle_y() as i32);
            self.controls().any(|(rect, _)| rect.contains(middle))
        };
        let keys = self.texts().into_iter().filter(|text| is_advice(text.1) && is_on_a_key(text.1));
        keys.map(|(name, _)| name.to_owned()).collect()
    }

    /// The box of each sprite's ink.
    pub fn sprites(&self) -> Vec<Area> {
        let sprites = self.shapes().filter(|shape| matches!(shape, Shape::Sprite { .. }));
        sprites.map(Shape::bounds).filter(|rect| !rect.is_empty()).map(area_of).collect()
    }

    pub fn controls(&self) -> impl Iterator<Item = (Rect, Action)> {
        self.shapes().filter_map(|shape| match *shape {
            Shape::Control(rect, action) => Some((rect, action)),
            _ => None,
        })
    }

    /// Clicks the first text that reads `words`, and returns what that did.
    pub fn click(&mut self, words: &str) -> Option<Action> {
        let texts = self.look().texts();
        let (_, area) = *texts.iter().find(|(text, _)| *text == words).expect(words);
        self.picture.point_at(Some((area.left as i32 + 2, area.middle_y() as i32)));
        let action = self.picture.pointed_at()?;
        self.act(action);
        Some(action)
    }
}

/// The test's window has one pixel to a unit.
pub fn area_of(rect: Rect) -> Area {
    Area::new(rect.left.into(), rect.top.into(), rect.width().into(), rect.height().into())
}

fn is_in_the_hint(y: f64) -> bool {
    (HINT.top..HINT.bottom).contains(&y)
}
