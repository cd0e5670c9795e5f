//! The pieces of text that more than one view shows.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;

use super::{
    HEIGHT, Rect, WIDTH,
    figure::fit,
    font::Font,
    shape::{Pen, Shape},
};
use crate::{
    demo::play::{Action, Game, Vsync, action_of_key},
    frames::walk::{Lane, Lap, Peak, SPEED_PX_PER_S, is_a_true_lap},
    output::{
        colours::{BAD, Colour, GOOD, GREY, INK, KEY, WASH, colour_of},
        rounded,
    },
    timing::Method,
};

pub const MARGIN: i32 = 6;
pub const FOOTER_TOP: i32 = HEIGHT - 14;
/// Where the ground is in the one-walker view. Rows 140 to 295 hold nothing but the walker.
pub const GROUND_TOP: i32 = 296;
/// One millisecond of error is only 0.12 px.
pub const MAGNIFICATION: f64 = 20.0;

/// How far X moves a walker from his place.
pub fn magnified_error_px(game: &Game, lane: &Lane) -> f64 {
    let error_s = lane.error_s.filter(|_| game.controls.magnify).unwrap_or(0.0);
    // A stall would throw him off the screen.
    (error_s * MAGNIFICATION * SPEED_PX_PER_S).clamp(-120.0, 120.0)
}

pub fn colour_of_lap(seconds: f64) -> Colour {
    if is_a_true_lap(seconds) { GOOD } else { BAD }
}

pub fn colour_of_method_lane(lane: &Lane) -> Colour {
    if lane.is_own() { INK } else { colour_of(lane.method) }
}

pub fn lap_flag(lap: &Lap) -> &'static str {
    match lap {
        Lap { stalled: true, .. } => " stalled",
        Lap { mixed: true, .. } => " mixed",
        _ => "",
    }
}

impl Pen<'_> {
    /// A key, and its label.
    pub fn key(&mut self, action: Action) -> &mut Self {
        self.key_as(action, action.key().label)
    }

    pub fn key_as(&mut self, action: Action, label: &str) -> &mut Self {
        self.key_name(action.key().name, action).ink(format_args!(" {label}"))
    }

    /// A key's name, which starts a control. Each half of `Up/Down` is a control of its own.
    pub fn key_name(&mut self, name: &str, action: Action) -> &mut Self {
        for piece in name.split_inclusive('/') {
            let named = action_of_key(piece.trim_end_matches('/'));
            self.control(named.or(Some(action))).write(KEY, piece);
        }
        self
    }

    /// A sentence in which each `[key]` stands out.
    pub fn prose(&mut self, sentence: impl Display) -> &mut Self {
        let mut text = ArrayString::<160>::new();
        _ = write!(text, "{sentence}");
        for (index, piece) in text.split(['[', ']']).enumerate() {
            let is_key = index % 2 == 1;
            self.control(is_key.then(|| action_of_key(piece)).flatten());
            self.write(if is_key { KEY } else { INK }, piece);
        }
        self
    }

    /// A setting's value between `before` and `after`, or "off".
    pub fn state(&mut self, before: &str, value: Option<f64>, after: &str) -> &mut Self {
        match value {
            Some(value) => self.write(GOOD, format_args!("{before}{}{after}", rounded(value, 2))),
            None => self.write(GREY, "off"),
        }
    }

    pub fn switch(&mut self, is_on: bool, words: &str) -> &mut Self {
        self.write(if is_on { GOOD } else { GREY }, if is_on { words } else { "off" })
    }

    /// Frames a second, and ticks a second where a lane has fixed ones.
    pub fn rates(&mut self, game: &Game) -> &mut Self {
        self.ink(format_args!("FPS: {}", fit(game.stats.rates.fps(), 7, 1)));
        if let Some(ticks) = game.stats.rates.ticks_per_s(&game.world) {
            self.ink(format_args!("  ticks/s: {}", fit(ticks, 5, 1)));
        }
        self
    }

    pub fn limit(&mut self, game: &Game) -> &mut Self {
        match &game.request.playing {
            _ if game.controls.paused => {
                self.write(BAD, "paused: ").prose("[Space] goes on, [.] takes one frame")
            }
            Some(name) => self.write(GREY, "playing: ").ink(name),
            None if game.judders() => self.write(
                BAD,
                format_args!("this rate judders on a {:.0} Hz monitor", game.refresh_hz()),
            ),
            None if game.vsync() == Vsync::HeldByDisplay => {
                self.write(GREY, "limited by: ").ink("the display's refresh")
            }
            None => self.write(GREY, "limited by: ").ink(game.limit().describe()),
        }
    }

    /// The disturbances that are on, each with its key if that is live.
    pub fn disturbances(&mut self, game: &Game) -> &mut Self {
        let disturbances = &game.controls.settings.disturbances;
        for (action, sign, ms) in [
            (Action::Load, " ", disturbances.load_ms),
            (Action::Jitter, " ±", disturbances.jitter_ms),
            (Action::Hitch, " ", disturbances.hitch.map(|hitch| hitch.length_ms)),
            (
                Action::CoarseTimer,
                " ",
                disturbances
                    .timer_resolution_ms
                    .map(|ms| rounded(ms, if ms < 10.0 { 2 } else { 0 })),
            ),
            (Action::ClockNoise, " ±", disturbances.clock_noise_ms),
        ] {
            match ms {
                Some(_) if game.offers(action) => self.key(action),
                Some(_) => self.control(None).ink(action.key().label),
                None => continue,
            };
            self.state(sign, ms, "ms").skip(2);
        }
        self
    }

    /// A lane's last `count` peaks, the newest first, each with the frame rate that it was reached
    /// at. Where room is short, only the newest has its units.
    pub fn peaks(&mut self, game: &Game, lane: &Lane, count: usize, is_brief: bool) -> &mut Self {
        let peaks = &game.stats.record(lane).peaks;
        if peaks.is_empty() {
            self.write(GREY, "still rising");
        }
        for (age, Peak { height_px, fps, .. }) in peaks.iter().rev().take(count).enumerate() {
            let (colour, comma) = if age == 0 { (INK, "") } else { (GREY, ", ") };
            let [px, rate] = if is_brief && age > 0 { ["", ""] } else { [" px", " FPS"] };
            self.write(colour, format_args!("{comma}{height_px:.1}{px} at {fps:.0}{rate}"));
        }
        self
    }
}

/// A few words for each method.
pub fn description(lane: &Lane) -> &'static str {
    match lane.method {
        _ if lane.is_own() => "the steps in its log",
        Method::Locked => "same step in every frame",
        Method::Variable => "steps by the frame time",
        Method::Blended => "half frame time, half mean",
        Method::Average => "steps by the mean time",
        Method::Fixed => "equal ticks, drawn smoothly",
        Method::FixedRaw => "equal ticks, drawn as is",
        Method::Snapped => "steps by whole refreshes",
        Method::Steady => "smooths the frame times",
    }
}

/// The keys that are live, each with its own label unless another is given.
pub fn footer(shapes: &mut Vec<Shape>, game: &Game, keys: &[(Action, Option<&str>)]) {
    shapes.push(Shape::Fill(Rect::new(0, FOOTER_TOP, WIDTH, HEIGHT - FOOTER_TOP), WASH));
    let mut pen = Pen::at(shapes, MARGIN, HEIGHT - 4, Font::Plain);
    for &(action, label) in keys.iter().filter(|(action, _)| game.offers(*action)) {
        let label = if action == Action::Quit && game.controls.is_full_screen {
            Some("window")
        } else {
            label
        };
        pen.key_as(action, label.unwrap_or(action.key().label)).skip(2);
    }
}
