//! A lesson's lanes: the ground, the pirate, the wall, the parrot and the monitor.

use super::layout::{Layout, TRACK_LEFT, TRACK_RIGHT};
use crate::{
    demo::{
        draw::{Area, Art, Icon, Painter, Prop},
        lessons::{Hops, LessonFrame, LessonLane, Player, Stage},
        screens::{
            style::{FAINT, GROUND, LEFT, SMALL, SMALL_BOLD},
            widgets::finish_line,
        },
    },
    output::{
        colours::{BAD, Colour, GREY, INK, KEY},
        rounded,
    },
    timing::TOLERANCE_S,
    walk::{LAP_PX, Walker},
};

/// A track leaves this much room at each end for half a walker. A user's wider sprite is cut off.
const HALF_WALKER: f64 = 30.0;
/// The top of a lane that has a sum is kept clear for it.
const SUM_HEIGHT: f64 = 24.0;
/// The wall is drawn this many times its size, so that the moves that pass it are plain.
const WALL_ZOOM: f64 = 1.7;
const FLAPS_PER_S: f64 = 8.0;
const BRICK: Colour = 0xe0_a8_90;

pub fn scene(painter: &mut Painter, player: &Player) {
    let (layout, now_s) = (Layout::of(painter, player), player.elapsed_s);
    for (index, lane) in player.lanes.iter().enumerate() {
        let area = layout.lane(player, index);
        let top = area.top + if lane.frames[1].sum.is_empty() { 6.0 } else { SUM_HEIGHT };
        let sky = Area { left: TRACK_LEFT, top, right: TRACK_RIGHT, bottom: area.bottom - 6.0 };
        let (frame, has_pan) = (lane.frame_at(now_s), player.has_pan);
        painter.clipped(area, |painter| {
            let mut lane = LanePainter { painter, lane, frame, sky, has_pan, now_s };
            match player.lesson().stage {
                Stage::Lap => lane.walk(LAP_PX, true),
                Stage::Stretch { length_px } => lane.walk(length_px, false),
                Stage::Wall { from_x, to_x } => lane.wall(from_x, to_x),
                Stage::Arcs { meant_px } => lane.jump(area, meant_px),
                Stage::Perch { gap_px } => lane.perch(gap_px),
                Stage::Monitor { length_px } => lane.monitor(length_px),
            }
        });
    }
}

struct LanePainter<'a, 'b> {
    painter: &'a mut Painter<'b>,
    lane: &'a LessonLane,
    frame: &'a LessonFrame,
    /// The room above the ground, which the walker is as tall as.
    sky: Area,
    has_pan: bool,
    now_s: f64,
}

impl LanePainter<'_, '_> {
    fn walk(&mut self, length_px: f64, has_a_post: bool) {
        let (start, finish) = (self.sky.left + HALF_WALKER, self.sky.right - HALF_WALKER);
        let place_of = |x: f64| start + x / length_px * (finish - start);
        self.scenery(self.frame);
        if has_a_post {
            finish_line(self.painter, Area::new(finish, self.sky.bottom - 48.0, 12.0, 48.0), INK);
        }
        if let Some(x) = self.frame.outline_x {
            self.pirate(place_of(x), Art::WalkerOutline, self.frame);
        }
        self.pirate(place_of(self.frame.x), Art::Walker, self.frame);
    }

    /// Under the ground, each move is an arc between two points at which the wall was tested.
    fn wall(&mut self, from_x: f64, to_x: f64) {
        let place_of = |x: f64| TRACK_LEFT + 54.0 + WALL_ZOOM * x;
        let caption_baseline = self.sky.bottom;
        self.sky.bottom -= 58.0;
        let (ground, floor) = (self.sky.bottom, self.sky.bottom + 38.0);
        self.scenery(self.frame);
        let wall = Area::new(place_of(from_x), ground + 2.0, WALL_ZOOM * (to_x - from_x), 42.0);
        self.painter.fill(wall, BRICK);
        let height = WALL_ZOOM * Prop::Wall.size().1;
        let corner = (wall.left - 2.0 * WALL_ZOOM, ground - height);
        self.painter.clipped(self.sky, |it| it.sprite(Art::Prop(Prop::Wall), corner, height));
        // At the end of a stride, his toe is this far in front of his middle.
        let toe_reach = 0.36 * self.painter.walker_width(self.sky.height());
        self.pirate(place_of(self.frame.x) - toe_reach, Art::Walker, self.frame);

        let Some(Hops { from_x: start_x, length_px }) = self.frame.hops else { return };
        let caption = format!(
            "Each move is {} px, and the wall is {} px thick.",
            rounded(length_px, 1),
            to_x - from_x
        );
        self.painter.text((TRACK_LEFT + 54.0, caption_baseline), SMALL, GREY, caption);
        let width = WALL_ZOOM * length_px;
        let (height, dot) = ((0.8 * width).clamp(5.0, 32.0), (0.7 * width).min(8.0));
        for hop in 0..((self.frame.x - start_x) / length_px).round() as u32 {
            let x = start_x + f64::from(hop) * length_px;
            let colour = if x < from_x && x + length_px >= to_x { BAD } else { KEY };
            let arc = Area::new(place_of(x), floor - height, width, height);
            self.painter.icon(Icon::Arc, arc, colour);
            self.painter.icon(Icon::Dot, Area::centred(arc.right, floor, dot, dot), colour);
        }
    }

    fn jump(&mut self, column: Area, meant_px: f64) {
        let (left, right, ground) = (column.left + LEFT, column.right - 6.0, column.bottom - 56.0);
        let place_of = |x: f64| left + 24.0 + x;
        self.sky = Area { left, top: ground - 52.0, right, bottom: ground };
        self.scenery(self.frame);
        self.painter.line(Area::new(left, ground - meant_px, right - left, 1.2), FAINT);
        for frame in self.lane.frames_until(self.now_s).iter().filter(|it| it.height_px > 0.0) {
            let dot = Area::centred(place_of(frame.x), ground - frame.height_px, 4.5, 4.5);
            self.painter.icon(Icon::Dot, dot, KEY);
        }
        self.pirate(place_of(self.frame.x), Art::Walker, self.frame);
    }

    fn perch(&mut self, gap_px: f64) {
        let (width, height) = Prop::ParrotPerched.size();
        let (start, finish) = (self.sky.left, self.sky.right - HALF_WALKER - width);
        let left_of = |x: f64| start + x / gap_px * (finish - start);
        // The parrot lands on the pirate's shoulder.
        let top = self.sky.bottom - 0.28 * self.sky.height() - height;
        self.scenery(self.frame);
        self.pirate(left_of(gap_px) + width + 8.0, Art::Walker, self.frame);
        let parrot = match ((self.now_s + TOLERANCE_S) * FLAPS_PER_S) as u32 % 2 {
            _ if gap_px - self.frame.x < 3.0 => Prop::ParrotPerched,
            0 => Prop::ParrotWingsUp,
            _ => Prop::ParrotWingsDown,
        };
        // The outline shows once the parrot has flown clear of it.
        if let Some(x) = self.frame.outline_x.filter(|x| self.frame.x > x + 5.0) {
            self.painter.sprite(Art::PropOutline(Prop::ParrotWingsUp), (left_of(x), top), height);
            self.painter.text_before(
                (left_of(x) - 2.0, self.sky.bottom - 6.0),
                SMALL,
                KEY,
                "at 1 s",
            );
        }
        self.painter.sprite(Art::Prop(parrot), (left_of(self.frame.x), top), height);
    }

    /// Above a tear the monitor shows one frame, and below it the next.
    fn monitor(&mut self, length_px: f64) {
        let Some(refresh) = self.lane.refresh_at(self.now_s) else { return };
        self.sky.right -= 66.0;
        let (screen, frames) = (self.sky, &self.lane.frames[refresh.frame..]);
        let tear_y = screen.top + refresh.tear.unwrap_or(1.0) * screen.height();
        let start = screen.left + 56.0 - (frames[0].x / length_px).floor() * length_px;
        let parts = [Area { bottom: tear_y, ..screen }, Area { top: tear_y, ..screen }];
        for (frame, part) in frames.iter().zip(parts) {
            let (lane, has_pan, now_s) = (self.lane, self.has_pan, self.now_s);
            self.painter.clipped(part, |painter| {
                let mut lane = LanePainter { painter, lane, frame, sky: screen, has_pan, now_s };
                lane.scenery(frame);
                lane.pirate(start + frame.x, Art::Walker, frame);
            });
        }
        let (left, number) = (screen.right + 6.0, refresh.frame + 1);
        self.painter.text((left, screen.top + 10.0), SMALL, INK, format!("frame {number}"));
        if refresh.tear.is_some() {
            self.painter.text((left, screen.bottom), SMALL, INK, format!("frame {}", number + 1));
            self.painter.line(Area::new(screen.left, tear_y, screen.width() + 4.0, 1.0), BAD);
            let middle_y = tear_y.clamp(screen.top + 22.0, screen.bottom - 20.0);
            self.painter.text((left, SMALL.baseline_around(middle_y)), SMALL_BOLD, BAD, "tear");
        }
    }

    fn scenery(&mut self, frame: &LessonFrame) {
        if self.has_pan {
            self.painter.rail(self.sky, frame.panned_px);
        }
        self.painter.line(Area::new(self.sky.left, self.sky.bottom, self.sky.width(), 1.6), GROUND);
    }

    fn pirate(&mut self, middle: f64, art: fn(usize) -> Art, frame: &LessonFrame) {
        let mut walker = Walker::new(60.0);
        walker.update(frame.walked_s);
        let height = self.sky.height();
        let left = middle - self.painter.walker_width(height) / 2.0;
        let top = self.sky.top - frame.height_px;
        self.painter.sprite(art(self.painter.pose(&walker)), (left, top), height);
    }
}
