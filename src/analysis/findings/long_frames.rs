//! The sentences that the findings about long frames share.

use crate::{
    analysis::measure::{Class, Measurements, ScreenFreezes, Tally},
    output::counted,
};

/// What was seen of `all` the spikes or stalls, and their remedy. `opening` and `remedy` are
/// for those that are the game's own.
pub fn words(
    freezes: ScreenFreezes,
    all: Tally,
    opening: &str,
    remedy: String,
) -> (String, String) {
    let count = freezes.count;
    let times = if count == 1 { "once".to_owned() } else { counted(count, "time") };
    let cause = match freezes.dropped_frames {
        0 => "a picture reached it late".to_owned(),
        1 => "1 frame was dropped".to_owned(),
        frames => format!("{} were dropped", counted(frames, "frame")),
    };
    let froze =
        format!("The game's frames were even, but the screen froze {times}, because {cause}");
    let search = "Find what keeps the frames from the screen: an overlay, a recorder, the \
                      compositor or the driver. Try full screen. Smoothing dt is no cure for this.";
    let seen = sentence(all, opening);
    match count {
        0 => (seen, remedy),
        _ if count == all.count => (sentence(all, &froze), search.to_owned()),
        _ => (format!("{seen} That includes {count} of another kind. {froze}."), remedy),
    }
}

/// The sentence about these frames that opens with `opening`, and ends with the worst of them.
fn sentence(all: Tally, opening: &str) -> String {
    let joint = if all.count > 1 { ". The worst was" } else { ":" };
    format!("{opening}{joint} {:.0} ms, at {:.1} s.", all.worst_ms, all.worst_at_s)
}

pub fn loss_in(measured: &Measurements, long: Class) -> Option<String> {
    let lost_s = measured.seconds_dropped_from(long)?;
    Some(format!(
        " A limit on dt, or a fixed step, cuts them short, so the game loses {lost_s:.2} s."
    ))
}
