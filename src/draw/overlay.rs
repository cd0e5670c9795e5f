//! The pieces of text that both views show.

use std::fmt::Display;

use super::{
    Colour, HEIGHT, Rect, WIDTH,
    font::Font,
    shape::{Pen, Shape},
    style::{BAD, GOOD, GREY, INK, KEY, WASH},
};
use crate::{
    play::Game,
    trace::Trouble,
    walk::{Lane, Lap, SPEED_PX_PER_S, TRUE_LAP_S},
};

pub const MARGIN: i32 = 6;
pub const FOOTER_TOP: i32 = HEIGHT - 14;
/// One millisecond of error is only 0.12 px.
pub const MAGNIFICATION: f64 = 20.0;

/// How far X moves a walker from his place.
pub fn magnified_error_px(game: &Game, lane: &Lane) -> f64 {
    let error_s = lane.error_s.filter(|_| game.controls.magnify).unwrap_or(0.0);
    // A stall would throw him off the screen.
    (error_s * MAGNIFICATION * SPEED_PX_PER_S).clamp(-120.0, 120.0)
}

/// Green within half a percent of a true lap.
pub fn colour_of_lap(seconds: f64) -> Colour {
    if (seconds / TRUE_LAP_S - 1.0).abs() < 0.005 { GOOD } else { BAD }
}

pub fn lap_flag(lap: &Lap) -> &'static str {
    match lap {
        Lap { stalled: true, .. } => " stalled",
        Lap { mixed: true, .. } => " mixed",
        _ => "",
    }
}

impl Pen<'_> {
    /// A key, and what it does.
    pub fn key(&mut self, key: &str, label: impl Display) -> &mut Self {
        self.write(KEY, key).ink(format_args!(" {label}"))
    }

    /// A setting's value between `before` and `after`, or "off".
    pub fn state(&mut self, before: &str, value: Option<f64>, after: &str) -> &mut Self {
        match value {
            Some(value) => {
                self.write(GOOD, format_args!("{before}{}{after}", crate::text::rounded(value, 2)))
            }
            None => self.write(GREY, "off"),
        }
    }

    pub fn switch(&mut self, is_on: bool, words: &str) -> &mut Self {
        self.write(if is_on { GOOD } else { GREY }, if is_on { words } else { "off" })
    }

    pub fn fps(&mut self, game: &Game) -> &mut Self {
        match game.stats.rates.fps() {
            fps if fps >= 99_999.0 => self.ink(format_args!("FPS: {fps:7.0}")),
            fps => self.ink(format_args!("FPS: {fps:7.1}")),
        }
    }

    pub fn limit(&mut self, game: &Game) -> &mut Self {
        match &game.request.playing {
            _ if game.controls.paused => self.write(BAD, "paused: Space goes on"),
            Some(name) => self.write(GREY, "playing: ").ink(name),
            None => self.write(GREY, "limited by: ").ink(game.limit().describe()),
        }
    }

    /// The disturbances that flags have added to the trace being played.
    pub fn added_trouble(&mut self, trouble: &Trouble) -> &mut Self {
        let amounts = [
            ("load ", trouble.load_ms),
            ("jitter ±", trouble.jitter_ms),
            ("hitches ", trouble.hitch.map(|hitch| hitch.length_ms)),
            ("timer ", trouble.timer_resolution_ms),
            ("clock noise ±", trouble.clock_noise_ms),
        ];
        for (name, ms) in amounts.into_iter().filter(|(_, ms)| ms.is_some()) {
            self.state(name, ms, " ms  ");
        }
        self
    }

    /// A lane's peaks, each with the frame rate that it was reached at.
    pub fn peaks(&mut self, game: &Game, lane: &Lane) -> &mut Self {
        let peaks = &game.stats.record(lane.method).peaks;
        if peaks.is_empty() {
            self.write(GREY, " -");
        }
        for (age, peak) in peaks.iter().rev().enumerate() {
            self.write(if age == 0 { INK } else { GREY }, format_args!(" {:.1}", peak.height_px));
            match peak.fps {
                fps if fps >= 9999.5 => self.write(GREY, format_args!("@{:.0}k", fps / 1e3)),
                fps => self.write(GREY, format_args!("@{fps:.0}")),
            };
        }
        self
    }
}

pub fn footer(shapes: &mut Vec<Shape>, keys: &[(&str, &str)]) {
    shapes.push(Shape::Fill(Rect::new(0, FOOTER_TOP, WIDTH, HEIGHT - FOOTER_TOP), WASH));
    let mut pen = Pen::at(shapes, MARGIN, HEIGHT - 4, Font::Small);
    for (key, label) in keys {
        pen.key(key, format_args!("{label}   "));
    }
}
