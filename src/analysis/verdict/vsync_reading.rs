//! A printed log does not say whether the game ran with vsync. Where its rate is a monitor's, it is
//! judged both ways.

use super::{Caveat, GameFacts, Verdict, is_clearly_less};
use crate::{
    analysis::Finding,
    frames::{COMMON_MONITORS_HZ, DisplayTimes, Frame, is_sold_as, place_on_refreshes, seconds_in},
};

/// The log's frames, as a monitor of their own rate would have shown them under vsync.
pub struct UnderVsync {
    hz: f64,
    frames: Vec<Frame>,
}

/// The findings of a log that has two readings.
#[derive(Clone, Debug)]
pub struct TwoReadings {
    pub hz: f64,
    pub with_vsync: Vec<Finding>,
    pub without_vsync: Vec<Finding>,
    pub is_worse_with_vsync: bool,
}

impl UnderVsync {
    /// `None` if the log or the user has already said what the screen did, or vsync cannot fit.
    pub fn of(game: &GameFacts) -> Option<Self> {
        let is_known = game.display_times != DisplayTimes::Unknown || game.refresh_hz.is_some();
        if is_known || game.has_vsync || game.is_simulated || game.is_sampled {
            return None;
        }
        let fps = game.frames.len() as f64 / seconds_in(game.frames);
        let hz = COMMON_MONITORS_HZ.into_iter().find(|&hz| is_sold_as(fps, hz))?;
        let mut frames = game.frames.to_vec();
        place_on_refreshes(&mut frames, hz).then_some(Self { hz, frames })
    }

    /// The game as `--vsync-at` would describe it.
    pub fn facts<'a>(&'a self, game: &GameFacts<'a>) -> GameFacts<'a> {
        let (hz, mut options) = (self.hz, game.options);
        options.refresh_hz = hz;
        let (display_times, refresh_hz) = (DisplayTimes::Vsync { hz }, Some(hz));
        GameFacts {
            frames: &self.frames,
            display_times,
            refresh_hz,
            has_vsync: true,
            options,
            ..*game
        }
    }

    /// The worse of the two verdicts. If their findings differ, it tells of both. A close call goes
    /// against vsync, which would hide much of the real error of a game that a cap holds.
    pub fn worse_of(&self, without: Verdict, with: Verdict) -> Verdict {
        let kinds = |verdict: &Verdict| {
            let mut kinds: Vec<_> = verdict.findings.iter().map(|finding| finding.kind).collect();
            kinds.sort_unstable();
            kinds
        };
        if kinds(&without) == kinds(&with) {
            return without;
        }
        let errors_ms = without.whole_error_ms.zip(with.whole_error_ms);
        let is_worse_with_vsync = match [&without, &with].map(Verdict::has_a_fault) {
            [true, true] => errors_ms.is_some_and(|(less_ms, ms)| is_clearly_less(less_ms, ms)),
            [false, false] => without.findings.is_empty(),
            [_, has_a_fault] => has_a_fault,
        };
        let two_readings = Some(TwoReadings {
            hz: self.hz,
            with_vsync: with.findings.clone(),
            without_vsync: without.findings.clone(),
            is_worse_with_vsync,
        });
        let caveats = [&without.caveats[..], &[Caveat::MaybeVsync]].concat();
        Verdict { two_readings, caveats, ..if is_worse_with_vsync { with } else { without } }
    }
}
