//! The sentences that the findings about long frames share.

use serde_json::{Value, json};

use super::{Finding, marks};
use crate::{
    analysis::measure::{Class, ClassifiedFrames, Measurements, ScreenFreezes},
    output::counted,
};

const MAX_LISTED_FRAMES: usize = 10;

/// The long frames of `class`, less those in which the game was on time and only the screen froze.
pub fn without_screen_freezes(
    classified: &ClassifiedFrames,
    class: Class,
    freezes: &ScreenFreezes,
) -> Vec<usize> {
    classified
        .indices_of(class)
        .filter(|index| freezes.frames.binary_search(index).is_err())
        .collect()
}

/// A sentence such as "The worst took 71 ms, at 4.0 s (line 341)."
pub fn worst(
    Measurements { classified, trace, .. }: &Measurements,
    frames: &[usize],
) -> Option<String> {
    let index = classified.longest_of(frames)?;
    let subject = if frames.len() == 1 { "It" } else { "The worst" };
    let (ms, at_s) = (classified.lengths_ms[index], classified.frames[index].start_s);
    let line = trace.lines.get(index).map(|line| format!(" (line {line})")).unwrap_or_default();
    Some(format!("{subject} took {ms:.0} ms, at {at_s:.1} s{line}."))
}

/// Completes `spikes` or `stall`. `own` describes the game's own long frames, if it has any. This
/// adds the screen's freezes, and the JSON's figures for both.
pub fn complete(
    own: Finding,
    measured: &Measurements,
    class: Class,
    freezes: &ScreenFreezes,
) -> Option<Finding> {
    let Measurements { classified, trace, .. } = measured;
    let mut all: Vec<_> = classified.indices_of(class).collect();
    let mut finding = Finding { marks: marks(classified, all.clone()), ..own };
    all.sort_by(|&a, &b| classified.lengths_ms[b].total_cmp(&classified.lengths_ms[a]));
    let json_of = |&index: &usize| json!({"line": trace.lines.get(index), "at_s": classified.frames[index].start_s, "ms": classified.lengths_ms[index]});
    let worst: Vec<Value> = all.iter().take(MAX_LISTED_FRAMES).map(json_of).collect();
    finding.figures["count"] = all.len().into();
    finding.figures["worst_ms"] = worst.first()?["ms"].clone();
    finding.figures["worst_at_s"] = worst[0]["at_s"].clone();
    finding.figures["worst"] = worst.into();
    if let Some((seen, remedy)) = frozen_screen(classified, freezes) {
        finding.seen = format!("{}\n{seen}", finding.seen).trim_start().to_owned();
        finding.remedy = format!("{} {remedy}", finding.remedy).trim_start().to_owned();
    }
    Some(Finding { squared_error_ms2: measured.squared_error_of(class), ..finding })
}

/// What was seen of the screen's own freezes, and their remedy.
fn frozen_screen(
    classified: &ClassifiedFrames,
    freezes: &ScreenFreezes,
) -> Option<(String, String)> {
    let (count, longest) = (freezes.frames.len(), classified.longest_of(&freezes.frames)?);
    let times = if count == 1 { "once".to_owned() } else { counted(count, "time") };
    let cause = match freezes.dropped_frames {
        0 => "a picture reached it late".to_owned(),
        1 => "1 frame was dropped".to_owned(),
        frames => format!("{} were dropped", counted(frames, "frame")),
    };
    let seen = format!(
        "The screen froze {times} while the game's frames were even, because {cause}. {} lasted \
         {:.0} ms, at {:.1} s.",
        if count == 1 { "That" } else { "The longest freeze" },
        classified.lengths_ms[longest],
        classified.frames[longest].start_s
    );
    let remedy = "Find what keeps the frames from the screen: a slow GPU, an overlay, a recorder, the \
                  compositor or the driver. Try full screen.";
    Some((seen, remedy.to_owned()))
}

/// A sentence on the game time that is dropped from long frames. There is none for a game at the
/// wrong speed, which loses time in every frame.
pub fn lost_time(measured: &Measurements, long: Class) -> Option<String> {
    let lost_s = measured.seconds_dropped_from(long).filter(|_| measured.wrong_speed.is_none())?;
    Some(format!(
        "A limit on dt, or a fixed step, cuts them short, so the game loses {lost_s:.2} s."
    ))
}
