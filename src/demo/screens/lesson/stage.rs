//! A lesson's lanes: the ground, the pirate, his trail, the wall and the parrot.

use super::layout::{LaneBox, SUM_HEIGHT, TRACK_LEFT};
use crate::{
    demo::{
        draw::{Area, Art, Icon, Painter, Prop, WIDTH},
        lessons::{Player, Scene, Stage, TrailMark},
        play::Game,
        screens::{
            style::{GROUND, SMALL},
            widgets::colour_of_rating,
        },
    },
    output::colours::{BAD, Colour, GREY, INK, KEY, RULE, WHITE},
    timing::TOLERANCE_S,
    walk::{LAP_PX, Walker},
};

/// Jumps are drawn this much lower than they are, to fit between the sums and the code.
const JUMP_SCALE: f64 = 0.62;
/// A lane leaves room for a walker of this width. A user's wider sprite overhangs its ends.
const MAX_WALKER_WIDTH: f64 = 68.0;
const MIN_BAR_DEPTH: f64 = 4.0;
/// Marks for shorter moves than this could not be told apart, and make one band.
const MIN_SEPARATE_MOVE_PX: f64 = 7.0;
const FLAPS_PER_S: f64 = 8.0;
const BRICK: Colour = 0xc0_58_3c;

pub fn scene(painter: &mut Painter, game: &Game, player: &Player) {
    for (index, lane) in player.lanes.iter().enumerate() {
        let (scene, place) = (&lane.scene, LaneBox::of(player, index));
        if game.controls.pan && player.lesson().has_pan {
            let top = place.area.top + SUM_HEIGHT;
            let sky = Area { left: TRACK_LEFT, top, right: WIDTH, bottom: place.ground };
            painter.rail(sky, scene.panned_px);
        }
        let colour = scene.figure.as_ref().map_or(GREY, |figure| colour_of_rating(figure.rating));
        let mut lane = LanePainter { painter, scene, colour, place };
        match player.lesson().stage {
            Stage::Lap | Stage::LapWithBars => lane.lap(),
            Stage::Stretch => lane.stretch(),
            Stage::Wall { from_x, to_x } => lane.wall(from_x, to_x),
            Stage::Arcs => lane.jump(),
            Stage::Perch { gap_px } => lane.perch(gap_px, player.elapsed_s),
        }
    }
}

struct LanePainter<'a, 'b> {
    painter: &'a mut Painter<'b>,
    scene: &'a Scene,
    colour: Colour,
    place: LaneBox,
}

impl LanePainter<'_, '_> {
    fn lap(&mut self) {
        let (start, finish) = (TRACK_LEFT + MAX_WALKER_WIDTH / 2.0, WIDTH - MAX_WALKER_WIDTH / 2.0);
        let place_of = |x: f64| start + x / LAP_PX * (finish - start);
        self.ground(TRACK_LEFT, WIDTH);
        self.chequered_post(finish);
        self.pirate(place_of(self.scene.x), Art::Walker);
        self.bars(place_of);
    }

    fn stretch(&mut self) {
        let place_of = |x: f64| TRACK_LEFT + MAX_WALKER_WIDTH / 2.0 + x;
        self.ground(TRACK_LEFT, WIDTH);
        if let Some(x) = self.scene.outline_x {
            self.pirate(place_of(x), Art::WalkerOutline);
        }
        self.pirate(place_of(self.scene.x), Art::Walker);
        self.bars(place_of);
    }

    /// Under the ground, each move is an arc between the points that were tested.
    fn wall(&mut self, from_x: f64, to_x: f64) {
        let place_of = |x: f64| TRACK_LEFT + MAX_WALKER_WIDTH + x;
        let (ground, height) = (self.place.ground, self.place.walker_height);
        // At the end of a stride, his toe is this far in front of his middle.
        let toe_reach = 0.36 * self.painter.walker_width(height);
        self.ground(TRACK_LEFT, WIDTH);
        // His outline recalls the last try, until he is past the wall himself.
        if let Some(x) = self.scene.outline_x.filter(|_| self.scene.x < to_x) {
            let left = place_of(x) - toe_reach - self.painter.walker_width(height) / 2.0;
            self.painter.sprite(Art::WalkerOutline(0), (left, ground - height), height);
            self.painter.text_before(
                (left - 2.0, ground - height + 12.0),
                SMALL,
                BAD,
                "got through",
            );
        }
        self.prop(Art::Prop, Prop::Wall, place_of(from_x) - 2.0, ground - Prop::Wall.size().1);
        self.pirate(place_of(self.scene.x) - toe_reach, Art::Walker);

        let (floor, toe) = (ground + 19.0, place_of(self.scene.x));
        self.painter.fill(Area::new(place_of(from_x), floor - 6.0, to_x - from_x, 9.0), BRICK);
        self.painter.line(Area::new(toe - 0.4, ground, 0.8, floor - ground), KEY);
        self.painter.icon(Icon::Dot, Area::centred(toe, ground, 7.0, 7.0), KEY);
        for hop in self.scene.trail.chunk_by(|a, b| is_short(a) && is_short(b)) {
            let (left, right) = (place_of(hop[0].from_x), place_of(hop[hop.len() - 1].to_x));
            if is_short(&hop[0]) {
                self.painter.fill(Area::new(left, floor - 1.0, right - left, 2.0), KEY);
            } else {
                self.painter.icon(
                    Icon::Arc,
                    Area::new(left, floor - 15.0, right - left, 15.0),
                    KEY,
                );
            }
            self.painter.icon(Icon::Dot, Area::centred(right, floor, 4.0, 4.0), KEY);
        }
    }

    fn jump(&mut self) {
        let (area, ground) = (self.place.area, self.place.ground);
        let place_of = |x: f64| area.left + 10.0 + MAX_WALKER_WIDTH / 2.0 + x;
        let (left, right) = (area.left + 10.0, area.right - 10.0);
        self.ground(left, right);
        let peak_px = self.scene.trail.iter().map(|mark| mark.height_px).fold(0.0, f64::max);
        if self.scene.height_px < peak_px {
            let top = ground - JUMP_SCALE * peak_px - 0.75;
            self.painter.line(Area::new(left, top, right - left, 1.5), self.colour);
        }
        for mark in &self.scene.trail {
            let (x, y) = (place_of(mark.to_x), ground - JUMP_SCALE * mark.height_px);
            self.painter.icon(Icon::Dot, Area::centred(x, y, 4.0, 4.0), KEY);
        }
        self.pirate(place_of(self.scene.x), Art::Walker);
    }

    fn perch(&mut self, gap_px: f64, now_s: f64) {
        let (width, height) = Prop::ParrotPerched.size();
        let place_of = |x: f64| TRACK_LEFT + width + x;
        // The parrot lands on the pirate's shoulder.
        let top = self.place.ground - 0.28 * self.place.walker_height - height;
        self.ground(TRACK_LEFT, WIDTH);
        self.pirate(place_of(gap_px) + 8.0, Art::Walker);
        if let Some(x) = self.scene.outline_x {
            self.prop(Art::PropOutline, Prop::ParrotWingsUp, place_of(x) - width, top);
            let at = (place_of(x) - width + 4.0, self.place.ground - 5.0);
            self.painter.text_before(at, SMALL, KEY, "at 1 s");
        }
        let parrot = match ((now_s + TOLERANCE_S) * FLAPS_PER_S) as u32 % 2 {
            _ if gap_px - self.scene.x < 3.0 => Prop::ParrotPerched,
            0 => Prop::ParrotWingsUp,
            _ => Prop::ParrotWingsDown,
        };
        self.prop(Art::Prop, parrot, place_of(self.scene.x) - width, top);
        self.bars(|x| place_of(x) - width / 2.0);
    }

    fn ground(&mut self, left: f64, right: f64) {
        self.painter.line(Area::new(left, self.place.ground, right - left, 1.6), GROUND);
    }

    fn chequered_post(&mut self, left: f64) {
        const SQUARE: f64 = 6.0;
        const ROWS: u8 = 8;
        let height = SQUARE * f64::from(ROWS);
        let top = self.place.ground - height;
        self.painter.fill(Area::new(left - 1.0, top - 1.0, 2.0 * SQUARE + 2.0, height + 1.0), RULE);
        for (row, column) in (0..ROWS).flat_map(|row| [(row, 0), (row, 1)]) {
            let (x, y) = (left + SQUARE * f64::from(column), top + SQUARE * f64::from(row));
            let colour = if (row + column) % 2 == 0 { INK } else { WHITE };
            self.painter.fill(Area::new(x, y, SQUARE, SQUARE), colour);
        }
    }

    /// A bar under the ground for each frame.
    fn bars(&mut self, place_of: impl Fn(f64) -> f64) {
        let top = self.place.ground + 2.0;
        let max_depth = (self.place.area.bottom - top - 2.0).max(MIN_BAR_DEPTH);
        let depth = |mark: &TrailMark| mark.height_px.round().clamp(MIN_BAR_DEPTH, max_depth);
        let joins =
            |a: &TrailMark, b: &TrailMark| is_short(a) && is_short(b) && depth(a) == depth(b);
        for marks in self.scene.trail.chunk_by(joins) {
            let (first, last) = (&marks[0], &marks[marks.len() - 1]);
            let gap = if is_short(last) { 0.0 } else { 1.0 };
            let (left, right) = (place_of(first.from_x), place_of(last.to_x) - gap);
            self.painter.fill(Area { left, top, right, bottom: top + depth(first) }, self.colour);
        }
    }

    fn pirate(&mut self, middle: f64, art: fn(usize) -> Art) {
        let mut walker = Walker::new(60.0);
        walker.update(self.scene.walked_s);
        let height = self.place.walker_height;
        let left = middle - self.painter.walker_width(height) / 2.0;
        let top = self.place.ground - height - JUMP_SCALE * self.scene.height_px;
        self.painter.sprite(art(self.painter.pose(&walker)), (left, top), height);
    }

    fn prop(&mut self, art: fn(Prop) -> Art, prop: Prop, left: f64, top: f64) {
        self.painter.sprite(art(prop), (left, top), prop.size().1);
    }
}

fn is_short(mark: &TrailMark) -> bool {
    mark.to_x - mark.from_x < MIN_SEPARATE_MOVE_PX
}
