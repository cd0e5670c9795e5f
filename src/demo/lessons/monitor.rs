//! A simulated 60 Hz monitor. In each refresh it reads the newest picture from top to bottom, so a
//! swap in the middle of a refresh tears what it shows.

use super::{Figure, LessonFrame, Rating};
use crate::timing::TOLERANCE_S;

pub const REFRESH_S: f64 = 1.0 / 60.0;

pub struct Refresh {
    pub start_s: f64,
    /// The index of the frame that the top of the screen shows.
    pub frame: usize,
    /// How far down the screen the next frame took over, from 0 to 1, if it did.
    pub tear: Option<f64>,
    /// The frame has already had as many refreshes as the frame rate gives every frame.
    pub is_extra: bool,
    /// What has been counted up to and including this refresh.
    pub figure: Figure,
}

/// When the first refresh from `now_s` on starts.
pub fn next_refresh(now_s: f64) -> f64 {
    ((now_s - TOLERANCE_S) / REFRESH_S).ceil() * REFRESH_S
}

/// What the monitor shows in `round_s`. The frames must come no faster than the refreshes.
pub fn refreshes(frames: &[LessonFrame], round_s: f64) -> Vec<Refresh> {
    let refreshes_per_frame = ((frames[0].length_s + TOLERANCE_S) / REFRESH_S) as usize;
    let newest_at = |at_s: f64| frames.partition_point(|frame| frame.swap_s <= at_s) - 1;
    let shown = |index: usize| {
        let start_s = index as f64 * REFRESH_S;
        let frame = newest_at(start_s + TOLERANCE_S);
        let is_torn = newest_at(start_s + REFRESH_S - TOLERANCE_S) > frame;
        (start_s, frame, is_torn.then(|| (frames[frame + 1].swap_s - start_s) / REFRESH_S))
    };
    let shown: Vec<_> = (0..(round_s / REFRESH_S).round() as usize).map(shown).collect();
    let is_extra = |index: usize| {
        let earlier = index.checked_sub(refreshes_per_frame);
        earlier.is_some_and(|earlier| shown[earlier].1 == shown[index].1)
    };
    let tears = shown.iter().any(|(.., tear)| tear.is_some());
    let judders = (0..shown.len()).any(is_extra);

    let (mut torn, mut extra) = (0, 0);
    let refresh = |(index, &(start_s, frame, tear)): (usize, &(f64, usize, Option<f64>))| {
        torn += usize::from(tear.is_some());
        extra += usize::from(is_extra(index));
        let (count, of, meaning, rating) = match tears {
            true => (torn, index + 1, "refreshes are torn", Rating::Wrong),
            false => (extra, frame + 1, "frames stay on longer\nthan the others", Rating::Partly),
        };
        let rating = match count {
            0 if tears || judders => Rating::Lucky,
            0 => Rating::Right,
            _ => rating,
        };
        let figure = Figure { value: format!("{count} of {of}"), meaning: meaning.into(), rating };
        Refresh { start_s, frame, tear, is_extra: !tears && is_extra(index), figure }
    };
    shown.iter().enumerate().map(refresh).collect()
}
