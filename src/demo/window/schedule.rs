//! The loop's one decision: run a frame now, or let winit wait, and until when.

use std::time::{Duration, Instant};

/// Asking winit for events costs about as much as a fast frame, so those run in a row for this
/// long.
const MAX_TURN: Duration = Duration::from_micros(500);
/// A shorter wait is slept through, without looking at the keys. Nobody notices that delay, and at
/// 60 FPS it saves being woken by winit and by the display.
const MAX_SLEEP: Duration = Duration::from_millis(20);
/// winit's waits end late, so it is asked to wake this long before a frame.
const EARLY_WAKE: Duration = Duration::from_millis(2);
/// A key's answer may wait this long for the next frame, and still feel immediate.
const MAX_ANSWER_DELAY: Duration = Duration::from_millis(100);

/// A turn is one call from winit, in which the loop may run several frames.
#[derive(Clone, Copy)]
pub struct Turn {
    pub began: Instant,
    /// On X11 a picture may not leave until winit runs again, so no sleep may follow one.
    pub has_presented: bool,
}

#[derive(Clone, Copy)]
pub struct Schedule {
    /// `None` while time stands still, or the screen cannot take a picture.
    pub frame_due: Option<Instant>,
    /// The simulated load is running. It is work, so it must keep a core busy.
    pub is_loaded: bool,
    /// When the loop next needs a turn, even with no frame due.
    pub next_check: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// Sleep until then, and run a frame.
    Frame(Instant),
    /// Go back to winit, and have it return at this time, which may be now.
    Turn(Instant),
}

impl Schedule {
    /// Whether a change, such as a key's, can wait for the next frame to show it. Under vsync, a
    /// picture of its own would take that frame's refresh.
    pub fn has_a_frame_soon(self, now: Instant) -> bool {
        self.frame_due.is_some_and(|due| due <= now + MAX_ANSWER_DELAY)
    }

    pub fn next(self, turn: Turn, now: Instant) -> Next {
        let Some(due) = self.frame_due else { return Next::Turn(self.next_check) };
        let turn_ends = turn.began + MAX_TURN;
        // Load never holds back a frame that is due. The first is, and its clock has not started.
        if self.is_loaded && due > now {
            Next::Turn(now)
        } else if due > now + MAX_SLEEP {
            Next::Turn(self.next_check.min(due - EARLY_WAKE))
        } else if now >= turn_ends || (turn.has_presented && due > turn_ends) {
            Next::Turn(now)
        } else {
            Next::Frame(due)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_runs_only_if_it_is_soon_and_winit_has_lately_had_its_turn() {
        let began = Instant::now();
        let at = |ms: f64| began + Duration::from_secs_f64(ms / 1e3);
        for (why, due_ms, is_loaded, has_presented, now_ms, expected) in [
            ("a short wait is slept", Some(16.0), false, false, 0.0, Next::Frame(at(16.0))),
            ("a long one is winit's", Some(200.0), false, false, 0.0, Next::Turn(at(198.0))),
            ("a check comes first", Some(900.0), false, false, 0.0, Next::Turn(at(250.0))),
            ("no frame is due", None, false, false, 0.0, Next::Turn(at(250.0))),
            ("fast frames run in a row", Some(0.2), false, true, 0.2, Next::Frame(at(0.2))),
            ("but not for long", Some(0.6), false, true, 0.6, Next::Turn(at(0.6))),
            ("a picture must leave first", Some(16.0), false, true, 0.2, Next::Turn(at(0.2))),
            ("load never sleeps", Some(200.0), true, false, 0.0, Next::Turn(at(0.0))),
            ("nor delays a frame that is due", Some(0.0), true, false, 0.0, Next::Frame(at(0.0))),
        ] {
            let schedule = Schedule { frame_due: due_ms.map(at), is_loaded, next_check: at(250.0) };
            assert_eq!(schedule.next(Turn { began, has_presented }, at(now_ms)), expected, "{why}");
        }
    }
}
