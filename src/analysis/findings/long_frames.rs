//! The sentences that the findings about long frames share.

use crate::{
    analysis::measure::{Class, Measurements, ScreenFreezes, SortedFrames},
    output::counted,
};

/// The frames of `class` that the game itself took long over.
pub fn the_games_own(sorted: &SortedFrames, class: Class, freezes: &ScreenFreezes) -> Vec<usize> {
    sorted.indices_of(class).filter(|index| freezes.frames.binary_search(index).is_err()).collect()
}

/// "The worst took 71 ms, at 4.0 s."
pub fn worst(sorted: &SortedFrames, frames: &[usize]) -> Option<String> {
    let index = sorted.longest_of(frames)?;
    let subject = if frames.len() == 1 { "It" } else { "The worst" };
    Some(format!(
        "{subject} took {:.0} ms, at {:.1} s.",
        sorted.lengths_ms[index], sorted.frames[index].start_s
    ))
}

/// What was seen of the screen's own freezes, and their remedy.
pub fn frozen_screen(sorted: &SortedFrames, freezes: &ScreenFreezes) -> Option<(String, String)> {
    let (count, longest) = (freezes.frames.len(), sorted.longest_of(&freezes.frames)?);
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
        sorted.lengths_ms[longest],
        sorted.frames[longest].start_s
    );
    let remedy = "Find what keeps the frames from the screen: an overlay, a recorder, the \
                  compositor or the driver. Try full screen.";
    Some((seen, remedy.to_owned()))
}

/// Joins what was seen of the game's frames and of the screen, and joins their remedies.
pub fn joined(both: [Option<(String, String)>; 2]) -> (String, String) {
    let (seen, remedies): (Vec<_>, Vec<_>) = both.into_iter().flatten().unzip();
    (seen.join("\n"), remedies.join(" "))
}

/// A game at the wrong speed loses time in every frame, so nothing is said of its long ones.
pub fn lost_time(measured: &Measurements, long: Class) -> Option<String> {
    let lost_s = measured.seconds_dropped_from(long).filter(|_| measured.wrong_speed.is_none())?;
    Some(format!(
        "A limit on dt, or a fixed step, cuts them short, so the game loses {lost_s:.2} s."
    ))
}
