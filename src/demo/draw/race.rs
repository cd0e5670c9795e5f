//! The race: a lane for each method, with its figures on the left and its track on the right.

use super::{
    Rect, WIDTH,
    figure::fit,
    font::Font,
    graph,
    overlay::{
        self, FOOTER_TOP, MARGIN, colour_of_lap, colour_of_method_lane, description, lap_flag,
    },
    pan,
    shape::{Pen, Shape},
    sprite::{Art, Sprites},
};
use crate::{
    demo::play::{Action, Game, Vsync},
    frames::walk::{LAP_PX, Lane, START_X, TRUE_LAP_S},
    output::{
        colours::{BAD, GREY, INK, RULE, WASH},
        rounded,
    },
    timing::Method,
};

/// This leaves 420 rows for the lanes: four lanes hold the art at exactly twice its size, and eight
/// at its size.
const LANES_TOP: i32 = 46;
const GRAPH_HEIGHT: i32 = 112;
const FIGURES_RIGHT: i32 = 232;
/// The track is shorter than a lap, so a full-size walker's feet would skate.
const TALLEST_WALKER: i32 = 130;
/// A lane that is lower than this has its stutter graph beside its figures, and not below them.
const TALL_LANE: i32 = 70;
const NARROW_STRIP: i32 = 72;
/// The jump that takes his hat to the top of his lane: `variable`'s at 10 FPS.
const HIGHEST_JUMP_PX: f64 = 180.0;

fn lane_height(game: &Game) -> i32 {
    let bottom = FOOTER_TOP - if game.controls.graph { GRAPH_HEIGHT } else { 0 };
    (bottom - LANES_TOP) / game.world.lanes().len() as i32
}

pub fn walker_height(game: &Game) -> i32 {
    match lane_height(game) {
        // Once there are jumps, each lane keeps a quarter clear for them.
        height if game.stats.has_jumped => (height * 3 / 4).min(TALLEST_WALKER),
        height @ (52 | 104..TALLEST_WALKER) => height / 52 * 52,
        height => (height - 1).min(TALLEST_WALKER),
    }
}

struct Track {
    lane_height: i32,
    /// Where a walker's middle is as a lap starts, and as it ends.
    start: i32,
    finish: i32,
    half_width: i32,
}

impl Track {
    fn new(game: &Game, sprites: &Sprites) -> Self {
        let lane_height = lane_height(game);
        let left = FIGURES_RIGHT + if lane_height < TALL_LANE { NARROW_STRIP } else { 0 };
        let half_width = sprites.width.min(120) / 2;
        Self {
            lane_height,
            start: left + half_width + 2,
            finish: WIDTH - half_width - 2,
            half_width,
        }
    }

    fn x(&self, share_of_lap: f64) -> i32 {
        self.start + (share_of_lap * f64::from(self.finish - self.start)).round() as i32
    }

    fn top(&self, lane: usize) -> i32 {
        LANES_TOP + lane as i32 * self.lane_height
    }
}

pub fn walkers(shapes: &mut Vec<Shape>, game: &Game, sprites: &Sprites) {
    let (track, lanes) = (Track::new(game, sprites), game.world.lanes());
    for (index, lane) in lanes.iter().enumerate().filter(|_| game.controls.pan) {
        let (left, top) = (track.start - track.half_width - 2, track.top(index));
        shapes
            .push(pan::rail(lane, Rect { left, top, right: WIDTH, bottom: track.top(index + 1) }));
    }
    // The line runs just in front of a walker who is on time, where he does not hide it.
    let true_x =
        track.x((game.world.elapsed_s / TRUE_LAP_S + 1e-9).fract()) + track.half_width * 3 / 4;
    shapes.push(Shape::Fill(
        Rect::new(true_x, LANES_TOP, 1, track.top(lanes.len()) - LANES_TOP),
        INK,
    ));

    for (index, lane) in lanes.iter().enumerate() {
        let walker = lane.drawn_walker();
        let x = track.x((walker.x + overlay::magnified_error_px(game, lane) - START_X) / LAP_PX);
        let x = x.clamp(track.start, track.finish);
        let headroom = (track.lane_height - 1 - sprites.height).max(0);
        let lift = (lane.drawn_height_px() / HIGHEST_JUMP_PX).min(1.0) * f64::from(headroom);
        let corner = (x - sprites.width / 2, track.top(index) + headroom - lift as i32);
        shapes.push(Shape::sprite(sprites, corner, Art::Walker(walker.pose(sprites.poses()))));
    }
}

pub fn words(shapes: &mut Vec<Shape>, game: &Game, sprites: &Sprites) {
    let (track, lanes) = (Track::new(game, sprites), game.world.lanes());
    overlay::footer(
        shapes,
        game,
        &[
            (
                Action::NextView,
                Some(if game.world.method_lanes().len() < Method::ALL.len() {
                    "all lanes"
                } else {
                    "one walker"
                }),
            ),
            (Action::Pan, None),
            (Action::Magnify, game.controls.magnify.then_some("stutter is ×20")),
            (Action::Jump, None),
            (Action::Graph, None),
            (Action::Restart, None),
            (Action::Help, None),
            (Action::Quit, None),
        ],
    );
    shapes.push(Shape::Fill(Rect::new(0, 0, WIDTH, LANES_TOP), WASH));
    let scale_ms = graph::error_scale_ms(game);
    for (index, lane) in lanes.iter().enumerate() {
        let (top, bottom) = (track.top(index), track.top(index + 1));
        shapes.push(Shape::Fill(Rect::new(0, bottom - 1, WIDTH, 1), RULE));
        let strip = if track.lane_height < TALL_LANE {
            Rect::new(FIGURES_RIGHT, top + 3, NARROW_STRIP - 2, track.lane_height - 7)
        } else {
            let top = top + if game.stats.has_jumped { 46 } else { 34 };
            Rect { left: MARGIN, top, right: FIGURES_RIGHT - 4, bottom: (bottom - 5).min(top + 80) }
        };
        graph::error_strip(shapes, game, index, strip, scale_ms);
        figures(shapes, game, lane, top, if track.lane_height < 45 { 12 } else { 14 });
    }
    header(shapes, game, scale_ms);
    if game.controls.graph {
        graph::panel(shapes, game, Rect::new(0, FOOTER_TOP - GRAPH_HEIGHT, WIDTH, GRAPH_HEIGHT));
    }
}

fn figures(shapes: &mut Vec<Shape>, game: &Game, lane: &Lane, top: i32, pitch: i32) {
    let baseline = |line: i32| top + pitch * line - 2;
    let colour = colour_of_method_lane(lane);
    if game.controls.graph && lane.name() == game.lane().name() {
        shapes.push(Shape::Fill(Rect::new(0, top + 2, 3, 2 * pitch), colour));
    }
    let mut pen = Pen::at(shapes, MARGIN, baseline(1), Font::Bold);
    pen.write(colour, lane.name())
        .font(Font::Small)
        .write(GREY, format_args!(" {}", description(lane)));

    let mut pen = Pen::at(shapes, MARGIN, baseline(2), Font::Small);
    pen.margin(FIGURES_RIGHT);
    match game.stats.record(lane).last_lap {
        Some(lap) => {
            let label = Some(lap_flag(&lap).trim_start())
                .filter(|flag| !flag.is_empty())
                .unwrap_or("walk-by");
            pen.write(GREY, format_args!("{label:7}"))
                .write(colour_of_lap(lap.seconds), format_args!("{} s", fit(lap.seconds, 7, 3)))
        }
        None => pen.write(GREY, "walk-by").write(GREY, "  -.--- s"),
    };
    pen.write(GREY, "   drift ");
    let colour = if lane.drift_s.abs() > 0.05 { BAD } else { INK };
    match lane.drift_s {
        seconds if seconds.abs() >= 1.0 => {
            pen.write(colour, format_args!("{:+} s", fit(seconds, 7, 2)))
        }
        seconds => pen.write(colour, format_args!("{:+} ms", fit(rounded(seconds * 1e3, 1), 7, 1))),
    };

    if game.stats.has_jumped {
        Pen::at(shapes, MARGIN, baseline(3), Font::Small)
            .margin(FIGURES_RIGHT)
            .peaks(game, lane, 2, true);
    }
}

fn header(shapes: &mut Vec<Shape>, game: &Game, scale_ms: f64) {
    let settings = &game.controls.settings;
    let mut pen = Pen::at(shapes, MARGIN, 12, Font::Bold);
    pen.rates(game).font(Font::Plain).skip(2);
    // These two notices need the whole line.
    if game.controls.paused || game.judders() {
        pen.limit(game);
    } else {
        pen.margin(478)
            .limit(game)
            .margin(WIDTH)
            .tab(484)
            .font(Font::Small)
            .write(GREY, format_args!("stutter graphs: ±{scale_ms} ms"));
    }

    let mut pen = Pen::at(shapes, MARGIN, 26, Font::Small);
    if game.offers(Action::Vsync) {
        let vsync = game.vsync();
        pen.key(Action::Vsync)
            .skip(1)
            .switch(vsync != Vsync::Off, vsync.describe_briefly())
            .skip(2);
        pen.key(Action::Sleep).skip(1).state("", settings.sleep_ms, "").skip(2);
        pen.key_as(Action::Cap, "cap ").state("", settings.cap_fps, "").skip(2);
        if settings.max_factor.is_some() {
            pen.key_as(Action::FactorCap, "limit ").state("", settings.max_factor, "").skip(2);
        }
    } else {
        pen.key(Action::FactorCap).skip(1).state("", settings.max_factor, "").skip(2);
    }
    pen.disturbances(game);
    Pen::at(shapes, MARGIN, 40, Font::Plain).prose(caption(game));
}

/// A change of settings spoils the lanes' laps, so a caption that asks for one asks for R too.
fn caption(game: &Game) -> &'static str {
    let disturbances = &game.controls.settings.disturbances;
    let is_disturbed = disturbances.jitter_ms.is_some()
        || disturbances.faults_clock()
        || game.request.playing.is_some();
    match (is_disturbed, game.controls.magnify) {
        (true, true) => {
            "The black line keeps true time. Stutter is drawn 20 times as big: who shakes?"
        }
        (true, false) if game.controls.pan => {
            "Each rail scrolls by its own lane's steps. Follow a post with your eyes: which jerks?"
        }
        (true, false) => {
            "The black line keeps true time. A ragged graph is stutter: [P] and [X] make it plain."
        }
        (false, true) => "Stutter is drawn 20 times as big. Press [N] for a noisy clock, then [R].",
        (false, false) if game.stats.has_jumped => {
            "Each lane says how high he jumped. Press [Up], then [R], and jump again: whose changes?"
        }
        (false, false) => {
            "The black line keeps true time. Drift is the gap to it. Try [Up], then [R]."
        }
    }
}
