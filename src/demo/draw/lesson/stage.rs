//! A lesson's lanes: the ground, the pirate, his trail, the wall and the parrot.

use super::code_box;
use crate::{
    demo::{
        draw::{
            Rect, WIDTH,
            font::Font,
            props::Prop,
            shape::{Pen, Shape},
            sprite::{Art, Sprites},
        },
        lessons::{LessonLane, Player, Rating, Scene, Stage, TrailMark},
    },
    frames::walk::{LAP_PX, Walker},
    output::colours::{BAD, Colour, GOOD, GREY, GROUND, INK, KEY, RULE, WHITE},
    timing::TOLERANCE_S,
};

pub(super) const LANES_TOP: i32 = 82;
/// The colour of a lane whose code helps, but at a price.
const PART_CURED: Colour = 0xb4_5a_00;
/// Jumps are drawn this much lower than they are, to fit between the sentence and the code.
const JUMP_SCALE: f64 = 0.6;
/// Left of this are the figures.
pub(super) const TRACK_LEFT: i32 = 178;
/// The top of each lane is kept clear for its sum.
pub(super) const SUM_HEIGHT: i32 = 21;
/// The walker is drawn at twice the size of the art, or smaller in a low lane.
const WALKER_HEIGHTS: [i32; 3] = [104, 78, 58];
/// A wider sprite overhangs its lane's ends, and does not shorten the track.
const WIDEST_WALKER: i32 = 68;
const THINNEST_MARK: i32 = 4;
const FLAPS_PER_S: f64 = 8.0;

/// One lane's place on the screen.
pub(super) struct LaneBox {
    pub area: Rect,
    pub ground: i32,
}

impl LaneBox {
    pub fn of(player: &Player, index: usize) -> Self {
        let (index, count) = (index as i32, player.lanes.len() as i32);
        let room = code_box::area(player).top - LANES_TOP;
        let (width, height) = (WIDTH / count, room / count);
        let row = Rect::new(0, LANES_TOP + index * height, WIDTH, height);
        let (area, below_ground) = match player.lesson().stage {
            Stage::Arcs => (Rect::new(index * width, LANES_TOP, width, room), 55),
            Stage::Stretch | Stage::LapWithBars => {
                (row, (height - SUM_HEIGHT - WALKER_HEIGHTS[2]).min(54))
            }
            Stage::Wall { .. } => {
                (row, (height - SUM_HEIGHT - WALKER_HEIGHTS[0] - 26).clamp(6, 30))
            }
            Stage::Lap | Stage::Perch { .. } => (row, 6),
        };
        Self { area, ground: area.bottom - below_ground }
    }
}

pub fn walker_height(player: &Player) -> i32 {
    let place = LaneBox::of(player, 0);
    let [large, medium, small] = WALKER_HEIGHTS;
    match place.ground - place.area.top - SUM_HEIGHT {
        _ if player.lesson().stage == Stage::Arcs => medium,
        room if room >= large => large,
        room if room >= medium => medium,
        _ => small,
    }
}

pub(super) fn colour_of_lane(lane: &LessonLane) -> Colour {
    match lane.scene.figure.as_ref().map(|figure| figure.rating) {
        Some(Rating::Right) => GOOD,
        Some(Rating::Partly) => PART_CURED,
        Some(Rating::Wrong) => BAD,
        Some(Rating::Lucky) | None => GREY,
    }
}

pub fn walkers(shapes: &mut Vec<Shape>, player: &Player, sprites: &Sprites) {
    for (index, lane) in player.lanes.iter().enumerate() {
        let place = LaneBox::of(player, index);
        let mut stage =
            Painter { shapes, sprites, scene: &lane.scene, colour: colour_of_lane(lane), place };
        match player.lesson().stage {
            Stage::Lap | Stage::LapWithBars => stage.lap(),
            Stage::Stretch => stage.stretch(),
            Stage::Wall { x } => stage.wall(x),
            Stage::Arcs => stage.arc(),
            Stage::Perch { gap_px } => stage.perch(gap_px, player.elapsed_s),
        }
    }
}

fn lift(height_px: f64) -> i32 {
    (height_px * JUMP_SCALE).round() as i32
}

struct Painter<'a> {
    shapes: &'a mut Vec<Shape>,
    sprites: &'a Sprites,
    scene: &'a Scene,
    colour: Colour,
    place: LaneBox,
}

impl Painter<'_> {
    fn lap(&mut self) {
        let (start, finish) = (TRACK_LEFT + WIDEST_WALKER / 2, WIDTH - WIDEST_WALKER / 2 - 4);
        let place_of = |x: f64| start + (x / LAP_PX * f64::from(finish - start)).round() as i32;
        self.ground(TRACK_LEFT, WIDTH);
        self.chequered_post(finish);
        self.trail(place_of);
        self.pirate(place_of(self.scene.x), Art::Walker);
    }

    fn stretch(&mut self) {
        let place_of = |x: f64| TRACK_LEFT + WIDEST_WALKER / 2 + x.round() as i32;
        self.ground(TRACK_LEFT, WIDTH);
        self.trail(place_of);
        if let Some(x) = self.scene.outline_x {
            self.pirate(place_of(x), Art::Outline);
        }
        self.pirate(place_of(self.scene.x), Art::Walker);
    }

    /// The point that is tested is the tip of his nose.
    fn wall(&mut self, wall_x: f64) {
        let place_of = |x: f64| TRACK_LEFT + WIDEST_WALKER + x.round() as i32;
        self.ground(TRACK_LEFT, WIDTH);
        self.trail(place_of);
        let middle_of = |x: f64| place_of(x) - self.sprites.width * 2 / 5;
        let (middle, last_pass) = (middle_of(self.scene.x), self.scene.outline_x.map(middle_of));
        if let Some(last_pass) = last_pass {
            let top = self.place.ground - self.sprites.height;
            let corner = (last_pass - self.sprites.width / 2, top);
            self.shapes.push(Shape::sprite(self.sprites, corner, Art::Outline(0)));
            Pen::at(self.shapes, last_pass - 64, top - 6, Font::Large).write(BAD, "got through");
        }
        self.pirate(middle, Art::Walker);
        self.prop(Prop::Wall, (place_of(wall_x) - 2, self.place.ground - Prop::Wall.size().1));
    }

    fn arc(&mut self) {
        let (area, ground) = (self.place.area, self.place.ground);
        let place_of = |x: f64| area.left + 10 + WIDEST_WALKER / 2 + x.round() as i32;
        self.ground(area.left + 6, area.right - 6);
        let peak_px = self.scene.trail.iter().map(|mark| mark.height_px).fold(0.0, f64::max);
        if self.scene.height_px < peak_px {
            self.fill(
                Rect::new(area.left, ground - lift(peak_px) - 1, area.width(), 3),
                self.colour,
            );
        }
        for mark in &self.scene.trail {
            let (x, y) = (place_of(mark.to_x), ground - lift(mark.height_px));
            self.fill(Rect::new(x - 2, y - 2, 5, 5), KEY);
        }
        self.pirate(place_of(self.scene.x), Art::Walker);
    }

    fn perch(&mut self, gap_px: f64, now_s: f64) {
        let (width, height) = Prop::ParrotOutline.size();
        let place_of = |x: f64| TRACK_LEFT + width + x.round() as i32;
        // It lands on his shoulder.
        let top = self.place.ground - self.sprites.height * 3 / 10 - height;
        self.ground(TRACK_LEFT, WIDTH);
        self.trail(|x| place_of(x) - width / 2);
        if let Some(x) = self.scene.outline_x {
            self.prop(Prop::ParrotOutline, (place_of(x) - width, top));
            Pen::at(self.shapes, place_of(x) - width - 12, top + height + 12, Font::Large)
                .write(KEY, "1 s");
        }
        self.pirate(place_of(gap_px) + 8, Art::Walker);
        let parrot = match ((now_s + TOLERANCE_S) * FLAPS_PER_S) as u32 % 2 {
            _ if gap_px - self.scene.x < 3.0 => Prop::ParrotPerched,
            0 => Prop::ParrotWingsUp,
            _ => Prop::ParrotWingsDown,
        };
        self.prop(parrot, (place_of(self.scene.x) - width, top));
    }

    fn ground(&mut self, left: i32, right: i32) {
        self.fill(Rect::new(left, self.place.ground, right - left, 2), GROUND);
    }

    fn chequered_post(&mut self, x: i32) {
        let top = self.place.ground - 54;
        self.fill(Rect::new(x - 1, top - 1, 14, 55), RULE);
        for (row, column) in (0..9).flat_map(|row| [(row, 0), (row, 1)]) {
            let colour = if (row + column) % 2 == 0 { INK } else { WHITE };
            self.fill(Rect::new(x + 6 * column, top + 6 * row, 6, 6), colour);
        }
    }

    /// A block under the ground for each frame. Those too narrow to tell apart make one band.
    fn trail(&mut self, place_of: impl Fn(f64) -> i32) {
        let top = self.place.ground + 2;
        let deepest = (self.place.area.bottom - top - 2).max(THINNEST_MARK);
        let depth =
            |mark: &TrailMark| (mark.height_px.round() as i32).clamp(THINNEST_MARK, deepest);
        let is_narrow = |mark: &TrailMark| mark.to_x - mark.from_x < 7.0;
        let joins =
            |a: &TrailMark, b: &TrailMark| is_narrow(a) && is_narrow(b) && depth(a) == depth(b);
        for marks in self.scene.trail.chunk_by(joins) {
            let (first, last) = (&marks[0], &marks[marks.len() - 1]);
            let right = place_of(last.to_x) - i32::from(!is_narrow(last));
            self.fill(
                Rect { left: place_of(first.from_x), top, right, bottom: top + depth(first) },
                self.colour,
            );
        }
    }

    fn pirate(&mut self, middle: i32, art: fn(usize) -> Art) {
        let mut walker = Walker::new(60.0);
        walker.update(self.scene.walked_s);
        let top = self.place.ground - self.sprites.height - lift(self.scene.height_px);
        let art = art(walker.pose(self.sprites.poses()));
        self.shapes.push(Shape::sprite(self.sprites, (middle - self.sprites.width / 2, top), art));
    }

    fn prop(&mut self, prop: Prop, corner: (i32, i32)) {
        self.shapes.push(Shape::sprite(self.sprites, corner, Art::Prop(prop)));
    }

    fn fill(&mut self, rect: Rect, colour: Colour) {
        self.shapes.push(Shape::Fill(rect, colour));
    }
}
