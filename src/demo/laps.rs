//! What the window reports as it quits.

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    demo::play::{EndedLap, Game},
    output::{Table, counted, figure},
    walk::Lane,
};

pub fn laps_text(game: &Game, presenter: &str, gpu: Option<&str>, seconds: f64) -> String {
    let laps = &game.table;
    let mut table = Table::new(
        ["method", "settings", "laps", "FPS", "walk-by", "vs 6.5 s", "unscaled", "CPU"],
        2,
    );
    for row in &laps.rows {
        table.rows.push(vec![
            row.conditions.method.to_string(),
            row.words.join(", "),
            row.laps.to_string(),
            figure(row.fps(), 1),
            format!("{:.3} s", row.walk_by_s()),
            format!("{:+.3} s", row.difference_s()),
            format!("{:.3} s", row.unscaled_s()),
            row.cpu_percent().map_or("-".to_owned(), |percent| format!("{percent:.1}%")),
        ]);
    }
    let mut text = if laps.rows.is_empty() {
        "The table has no lap that was walked whole, with one set of settings.\n".to_owned()
    } else {
        table.text()
    };
    text += &format!(
        "{} in {seconds:.1} s, with the {presenter} presenter{}.\n",
        counted(game.journal.frames as usize, "frame"),
        gpu.map(|gpu| format!(", on {gpu}")).unwrap_or_default()
    );
    for (count, reason) in [
        (laps.mixed_laps, "in which a setting changed"),
        (laps.stalled_laps, "in which a frame took over 1 s"),
        (laps.visited_laps, "in lanes that were opened with Tab"),
    ] {
        if count > 0 {
            text += &format!("Left out: {} {reason}.\n", counted(count, "lap"));
        }
    }
    text
}

#[derive(Serialize)]
struct WalkJson<'a> {
    presenter: &'a str,
    frames: u64,
    seconds: f64,
    fps: f64,
    laps: Vec<LapJson>,
    lanes: Vec<LaneJson>,
}

#[derive(Serialize)]
struct LaneJson {
    method: &'static str,
    error_ms: Option<f64>,
}

#[derive(Serialize)]
struct LapJson {
    seconds: f64,
    fps: f64,
    method: &'static str,
    vsync: bool,
    sleep_ms: Option<f64>,
    cap_fps: Option<f64>,
    max_factor: Option<f64>,
    mixed: bool,
    stalled: bool,
}

pub fn laps_json(
    game: &Game,
    presenter: &str,
    seconds: f64,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let lap = |EndedLap { lap, method, settings }: &EndedLap| LapJson {
        seconds: lap.seconds,
        fps: lap.fps(),
        method: method.name(),
        vsync: settings.vsync,
        sleep_ms: settings.sleep_ms,
        cap_fps: settings.cap_fps,
        max_factor: settings.max_factor,
        mixed: lap.mixed,
        stalled: lap.stalled,
    };
    let journal = &game.journal;
    let laps = journal.laps.iter().map(lap).collect();
    let lanes = game.track().map_or(Vec::new(), |track| {
        let lane = |(index, lane): (usize, &Lane)| LaneJson {
            method: lane.name(),
            error_ms: track.stutter.error_ms(index),
        };
        track.world.lanes().iter().enumerate().map(lane).collect()
    });
    serde_json::to_writer_pretty(
        &mut *sink,
        &WalkJson { presenter, frames: journal.frames, seconds, fps: journal.fps(), laps, lanes },
    )?;
    writeln!(sink)
}
