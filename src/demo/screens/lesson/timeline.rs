//! The timeline: the loop of each lane that has the dial, with time running to the right.
//!
//! It is a still page with a moving cursor, because a scrolling one would be a blur. Everything on
//! it is read from the frames that the lesson's code ran, and what is still to come is grey.

use std::ops::Range;

use super::layout::TRACK_RIGHT;
use crate::{
    demo::{
        draw::{Area, Icon, Painter},
        lessons::{
            LessonAction, LessonFrame, LessonLane, Page, Player, REFRESH_S, Refresh, Row, Timeline,
        },
        screens::{
            style::{FAINT, HOVER, LEFT, SMALL, SMALL_BOLD},
            widgets::{AMBER, colour_of_rating},
        },
    },
    output::{
        colours::{BAD, Colour, GOOD, GREY, INK, KEY, RULE, WHITE},
        rounded,
    },
    timing::TOLERANCE_S,
    walk::SPEED_PX_PER_S,
};

const PLOT_LEFT: f64 = 124.0;
const HEADING_HEIGHT: f64 = 20.0;
/// A row of bars writes their values above them if it is this high.
const MIN_LABELLED_HEIGHT: f64 = 30.0;
pub const CURSOR: Colour = 0xff_e6_8c;
const CURSOR_CAP: Colour = 0xff_c0_00;
const TO_COME: Colour = 0xe0_e3_ea;
/// Frames take these in turn, so that a refresh shows which frames it read.
const FRAME_BLUES: [Colour; 2] = [0xbc_d2_f8, 0x8c_b0_f0];
pub const SPENT: Colour = 0xc8_64_00;
pub const LEFT_OVER: Colour = 0xf4_bc_7c;
const DROPPED: Colour = 0x80_88_9c;

pub fn paint(painter: &mut Painter, player: &Player, timeline: &Timeline, area: Area) {
    let height = area.height() / player.dialled_lanes().count() as f64;
    let mut charts = Vec::new();
    for (index, lane) in (0..).zip(player.dialled_lanes()) {
        let top = area.top + f64::from(index) * height;
        let page_s = page_s(timeline.page, lane, player);
        let area = Area { top, bottom: top + height - 3.0, ..area };
        charts.push((Chart { lane, page_s, now_s: player.elapsed_s }, area));
    }
    let stops = Area { top: area.top + HEADING_HEIGHT, bottom: area.bottom - 1.0, ..area };
    let cursor = charts[0].0.cursor(painter, &player.stops_s, stops);
    for (chart, area) in charts {
        chart.heading(painter, player, timeline.rows, area);
        chart.rows(painter, timeline.rows, Area { top: area.top + HEADING_HEIGHT, ..area });
        // The blocks hide most of the cursor's column, so it has a bright cap at each end.
        for top in [area.top + HEADING_HEIGHT - 2.0, area.bottom] {
            painter.fill(Area { top, bottom: top + 3.0, ..cursor }, CURSOR_CAP);
        }
    }
}

/// The times that the page which holds the present moment starts and ends at.
fn page_s(page: Page, lane: &LessonLane, player: &Player) -> Range<f64> {
    match page {
        Page::Seconds(length_s) => {
            let now_s = player.elapsed_s.min(player.lesson().round_s - length_s);
            let start_s = ((now_s + TOLERANCE_S) / length_s).floor() * length_s;
            start_s..start_s + length_s
        }
        Page::Frames(count) => {
            let index = lane.frames_until(player.elapsed_s).len() - 1;
            let first = (index / count * count).min(lane.frames.len() - count);
            lane.frames[first].start_s..lane.frames[first + count - 1].end_s()
        }
    }
}

/// One lane's part of the timeline.
struct Chart<'a> {
    lane: &'a LessonLane,
    page_s: Range<f64>,
    now_s: f64,
}

impl Chart<'_> {
    /// The part of `row` that lies between two times, unless none of it is on the page.
    fn cell(&self, row: Area, from_s: f64, to_s: f64) -> Option<Area> {
        let Range { start, end } = self.page_s;
        let x_of = |at_s: f64| {
            let share = (at_s - start) / (end - start);
            PLOT_LEFT + share.clamp(0.0, 1.0) * (TRACK_RIGHT - PLOT_LEFT)
        };
        let is_on_the_page = to_s > start + TOLERANCE_S && from_s < end - TOLERANCE_S;
        is_on_the_page.then(|| Area { left: x_of(from_s), right: x_of(to_s), ..row })
    }

    /// Each frame on the page, with its index and its part of `row`.
    fn frames(&self, row: Area) -> impl Iterator<Item = (usize, &LessonFrame, Area)> {
        self.lane.frames.iter().enumerate().filter_map(move |(index, frame)| {
            Some((index, frame, with_gaps(self.cell(row, frame.start_s, frame.end_s())?)))
        })
    }

    fn tears(&self) -> bool {
        self.lane.refreshes.iter().any(|refresh| refresh.tear.is_some())
    }

    /// `colour` for what started by now, and grey for what is still to come.
    fn once_at(&self, start_s: f64, colour: Colour) -> Colour {
        if start_s <= self.now_s + TOLERANCE_S { colour } else { TO_COME }
    }

    /// Marks the present frame or refresh, and returns its column. A click on any column goes to
    /// it.
    fn cursor(&self, painter: &mut Painter, stops_s: &[f64], area: Area) -> Area {
        let mut cursor = area;
        for (index, &start_s) in stops_s.iter().enumerate() {
            let end_s = stops_s.get(index + 1).map_or(f64::INFINITY, |&end_s| end_s);
            let Some(column) = self.cell(area, start_s, end_s) else { continue };
            if (start_s..end_s).contains(&(self.now_s + TOLERANCE_S)) {
                cursor = column;
                painter.fill(column, CURSOR);
            }
            if painter.control(column, LessonAction::GoTo(start_s)) {
                painter.fill(column, HOVER);
            }
        }
        cursor
    }

    fn heading(&self, painter: &mut Painter, player: &Player, rows: &[Row], area: Area) {
        painter.line(Area { bottom: area.top + 0.8, ..area }, RULE);
        let baseline = area.top + 15.0;
        let x = painter.text((LEFT, baseline), SMALL_BOLD, KEY, &self.lane.label);
        let mut words = format!(", over {} s", rounded(self.page_s.end - self.page_s.start, 2));
        if rows.contains(&Row::Refreshes) {
            words += &format!(", played at 1/{} of its real speed", player.slowdown());
        }
        painter.text((x, baseline), SMALL, GREY, words + ". Yellow is now.");
        if !rows.contains(&Row::Accumulator) {
            return;
        }
        let drops = self.lane.frames.iter().any(|frame| frame.ticks.dropped_s > 1e-6);
        let parts = [(DROPPED, "dropped"), (LEFT_OVER, "left over"), (SPENT, "used by ticks")];
        let mut right = TRACK_RIGHT;
        for &(colour, name) in &parts[usize::from(!drops)..] {
            let left = painter.text_before((right, baseline), SMALL, GREY, name) - 14.0;
            painter.icon(Icon::Plate, Area::new(left, baseline - 9.5, 10.0, 10.0), colour);
            right = left - 12.0;
        }
    }

    fn rows(&self, painter: &mut Painter, rows: &[Row], area: Area) {
        // A row's share of the height, and its label.
        let style_of = |row: &Row| match row {
            Row::Frames if rows.contains(&Row::Refreshes) => (2.0, "game's frames"),
            Row::Frames if self.frames(area).count() > 20 => (2.0, "frames"),
            Row::Frames => (2.0, "frames, ms"),
            Row::Dt => (3.5, "measured dt, ms"),
            Row::Accumulator => (5.0, "accumulator"),
            Row::Ticks if rows.contains(&Row::Moves) => (2.0, "ticks"),
            Row::Ticks => (6.0, "ticks"),
            Row::Moves => (4.0, "he moves, px"),
            Row::Refreshes => (2.0, "monitor reads"),
            Row::Pictures if self.tears() => (2.0, "the picture is"),
            Row::Pictures => (2.0, "on screen, ms"),
        };
        let unit = area.height() / rows.iter().map(|row| style_of(row).0).sum::<f64>();
        let mut top = area.top;
        for row in rows {
            let (share, label) = style_of(row);
            let area = Area { top: top + 1.5, bottom: top + share * unit - 1.5, ..area };
            top += share * unit;
            painter.text((LEFT, SMALL.baseline_around(area.middle_y())), SMALL, GREY, label);
            match row {
                Row::Frames => self.frame_blocks(painter, area),
                Row::Dt => self.bars(painter, area, KEY, 1e3, |frame| frame.dt),
                Row::Accumulator => self.accumulator(painter, area),
                Row::Ticks => self.ticks(painter, area),
                Row::Moves => {
                    let figure = self.lane.figure_at(self.page_s.end);
                    let colour = figure.map_or(GREY, |figure| colour_of_rating(figure.rating));
                    self.bars(painter, area, colour, SPEED_PX_PER_S, |it| {
                        it.moved_px / SPEED_PX_PER_S
                    });
                }
                Row::Refreshes => self.refreshes(painter, area),
                Row::Pictures => self.pictures(painter, area),
            }
        }
    }

    /// A block has the frame's number if refreshes refer to it, and otherwise its length.
    fn frame_blocks(&self, painter: &mut Painter, row: Area) {
        // A torn refresh is drawn whole, so it already shows the frame that starts within it.
        let torn = self.lane.refresh_at(self.now_s).filter(|refresh| refresh.tear.is_some());
        for (index, frame, cell) in self.frames(row) {
            let tearing = torn.filter(|refresh| refresh.frame + 1 == index);
            let start_s = tearing.map_or(frame.start_s, |refresh| refresh.start_s);
            painter.fill(cell, self.once_at(start_s, FRAME_BLUES[index % 2]));
            let words = match self.lane.refreshes.is_empty() {
                true => format!("{:.0}", 1e3 * frame.length_s),
                false => (index + 1).to_string(),
            };
            write_in(painter, cell, INK, words);
        }
    }

    /// A bar for a time that each frame has, labelled in units of which a second holds `per_s`.
    /// The scale has room for the longest `dt`, so that smoothed moves can be compared with it.
    fn bars(
        &self,
        painter: &mut Painter,
        row: Area,
        colour: Colour,
        per_s: f64,
        seconds_of: impl Fn(&LessonFrame) -> f64,
    ) {
        let room_s =
            |frame: &LessonFrame| seconds_of(frame).max(frame.dt).max(1.5 * frame.length_s);
        let max_s = self.frames(row).map(|(_, frame, _)| room_s(frame)).fold(0.0, f64::max);
        let label_height = if row.height() >= MIN_LABELLED_HEIGHT { 13.0 } else { 0.0 };
        painter.line(Area::new(PLOT_LEFT, row.bottom, TRACK_RIGHT - PLOT_LEFT, 0.8), RULE);
        for (_, frame, cell) in self.frames(row).filter(|(index, ..)| *index > 0) {
            let top = row.bottom - seconds_of(frame) / max_s * (row.height() - label_height);
            painter.fill(Area { top, ..cell }, self.once_at(frame.start_s, colour));
            if label_height > 0.0 {
                let value = per_s * seconds_of(frame);
                let words = rounded(value, usize::from(value < 20.0)).to_string();
                // A bar's label may use the gaps beside it.
                let above = Area::new(
                    cell.left - 1.0,
                    top - label_height,
                    cell.width() + 2.0,
                    label_height,
                );
                write_in(painter, above, INK, words);
            }
        }
    }

    /// A bar is what the accumulator held once `dt` was added, in the parts that it then went to.
    fn accumulator(&self, painter: &mut Painter, row: Area) {
        let parts_of = |LessonFrame { ticks, .. }: &LessonFrame| {
            [(ticks.left_over_s, LEFT_OVER), (ticks.spent_s(), SPENT), (ticks.dropped_s, DROPPED)]
        };
        let total_s = |frame| parts_of(frame).iter().map(|part| part.0).sum::<f64>();
        let tick_s = self.lane.frames[1].ticks.tick_s;
        let max_s = self.frames(row).map(|(_, frame, _)| total_s(frame)).fold(tick_s, f64::max);
        for (_, frame, cell) in self.frames(row) {
            let mut bottom = row.bottom;
            for (seconds, colour) in parts_of(frame) {
                let top = bottom - seconds / max_s * row.height();
                painter.fill(Area { top, bottom, ..cell }, self.once_at(frame.start_s, colour));
                bottom = top;
            }
        }
        let y = row.bottom - tick_s / max_s * row.height();
        painter.line(Area::new(PLOT_LEFT - 2.0, y, TRACK_RIGHT - PLOT_LEFT + 2.0, 0.8), INK);
        painter.text_before((PLOT_LEFT - 4.0, SMALL.baseline_around(y)), SMALL, INK, "TICK");
    }

    /// A dot for each tick. A row that has room writes their count under them.
    fn ticks(&self, painter: &mut Painter, row: Area) {
        let count_height = if row.height() >= MIN_LABELLED_HEIGHT { 15.0 } else { 0.0 };
        let height = row.height() - count_height;
        // Every dot on a page is the same size: the largest at which each frame's dots fit.
        let across = |cell: Area, pitch: f64| (cell.width() / pitch).floor().max(1.0);
        let all_fit = |&pitch: &f64| {
            self.frames(row).all(|(_, frame, cell)| {
                across(cell, pitch) * (height / pitch).floor() >= f64::from(frame.ticks.count)
            })
        };
        let pitch = [11.0, 9.0, 7.0, 6.0, 5.0, 4.0].into_iter().find(all_fit).unwrap_or(3.0);
        for (_, frame, cell) in self.frames(row) {
            let count = f64::from(frame.ticks.count);
            let across = across(cell, pitch).min(count);
            let left = cell.middle_x() - pitch * (across - 1.0) / 2.0;
            let top = row.top + (height - pitch * (count / across).ceil() + pitch) / 2.0;
            for tick in (0..frame.ticks.count).map(f64::from) {
                let (x, y) =
                    (left + pitch * (tick % across), top + pitch * (tick / across).floor());
                let dot = Area::centred(x, y, 0.8 * pitch, 0.8 * pitch);
                painter.icon(Icon::Dot, dot, self.once_at(frame.start_s, SPENT));
            }
            if count_height > 0.0 {
                write_in(painter, Area { top: row.top + height, ..cell }, INK, count.to_string());
            }
        }
    }

    /// Each refresh has the colour and the number of the frame that it read, or of both.
    fn refreshes(&self, painter: &mut Painter, row: Area) {
        for &Refresh { start_s, frame, tear, .. } in &self.lane.refreshes {
            let Some(cell) = self.cell(row, start_s, start_s + REFRESH_S) else { continue };
            let swap_x = cell.left + tear.unwrap_or(1.0) * cell.width();
            let cell = with_gaps(cell);
            let swap_x = swap_x.clamp(cell.left, cell.right);
            let parts = [Area { right: swap_x, ..cell }, Area { left: swap_x, ..cell }];
            for (frame, part) in (frame..).zip(parts) {
                painter.fill(part, self.once_at(start_s, FRAME_BLUES[frame % 2]));
            }
            // A torn refresh has one frame's number above the other's, as the screen has the
            // frames.
            let lines = 1 + usize::from(tear.is_some());
            let height = cell.height() / lines as f64;
            for line in 0..lines {
                let area =
                    Area::new(cell.left, cell.top + line as f64 * height, cell.width(), height);
                write_in(painter, area, INK, (frame + line + 1).to_string());
            }
        }
    }

    /// A block for each stretch of time in which the monitor's picture stays the same.
    fn pictures(&self, painter: &mut Painter, row: Area) {
        let tears = self.tears();
        let is_the_same = |a: &Refresh, b: &Refresh| (a.frame, a.tear) == (b.frame, b.tear);
        for refreshes in self.lane.refreshes.chunk_by(is_the_same) {
            let (start_s, length_s) = (refreshes[0].start_s, refreshes.len() as f64 * REFRESH_S);
            let Some(cell) = self.cell(row, start_s, start_s + length_s) else { continue };
            let length = format!("{:.0}", 1e3 * length_s);
            let (colour, words) = match refreshes {
                [Refresh { tear: Some(_), .. }] => (BAD, "torn".into()),
                [.., Refresh { is_extra: true, .. }] => (AMBER, length),
                _ if tears => (GOOD, "fine".into()),
                _ => (GOOD, length),
            };
            let colour = self.once_at(start_s, colour);
            painter.fill(with_gaps(cell), colour);
            write_in(painter, cell, if colour == TO_COME { FAINT } else { WHITE }, words);
        }
    }
}

/// Leaves a gap between a cell and its neighbours.
fn with_gaps(cell: Area) -> Area {
    let gap = (cell.width() / 4.0).min(1.0);
    Area { left: cell.left + gap, right: cell.right - gap, ..cell }
}

/// Writes `words` in the middle of a cell, unless they would reach into the next one's.
fn write_in(painter: &mut Painter, cell: Area, colour: Colour, words: String) {
    if SMALL.width(&words) <= cell.width() + 1.0 {
        let at = (cell.middle_x(), SMALL.baseline_around(cell.middle_y()));
        painter.text_centred(at, SMALL, colour, words);
    }
}
