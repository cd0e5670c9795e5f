//! The model of `model.rs`, for a game that is still running.
//!
//! Only the frames that follow a late one tell whether it missed a refresh. So each picture waits
//! here for a moment, and then comes out with the time at which it was shown.

use std::collections::VecDeque;

use super::{
    model::{MAX_PAID_BACK_REFRESHES, RefreshCounter, keep_what_is_never_paid_back},
    rate_fit::RateFit,
};

/// A late frame has this long to be paid back. The figures on the screen lag by as much.
const LOOKAHEAD_S: f64 = 0.4;
/// The monitor's rate is fitted once, to this many frames. That finds it to about 0.01%.
const FITTED_FRAMES: usize = 240;
/// How many refreshes a picture usually waits to be shown: in the full queue of frames that vsync
/// paces, and in the empty one of slower frames. A wrong guess here changes no error.
const FULL_QUEUE_DELAY: f64 = 2.0;
const EMPTY_QUEUE_DELAY: f64 = 0.5;

/// Places pictures on refreshes. `T` is whatever the caller needs to know of a picture by then.
pub struct LivePlacer<T> {
    pub stated_hz: f64,
    refresh_hz: f64,
    /// `None` once the rate has been fitted.
    fit: Option<RateFit>,
    /// The pictures that are not yet placed, oldest first, each with the time of its present.
    waiting: VecDeque<(f64, T)>,
    /// How late each of those was. It is kept here so that no frame allocates.
    late: Vec<f64>,
    last: Option<Placed>,
    delay_refreshes: f64,
    counter: RefreshCounter,
}

#[derive(Clone, Copy)]
struct Placed {
    presented_s: f64,
    shown_s: f64,
    paid_back_refreshes: f64,
}

impl<T> LivePlacer<T> {
    /// However fast the monitor is, no more pictures than this wait to be placed.
    pub const MAX_WAITING: usize = 128;

    pub fn new(stated_hz: f64) -> Self {
        Self {
            stated_hz,
            refresh_hz: stated_hz,
            fit: Some(RateFit::new(stated_hz)),
            waiting: VecDeque::with_capacity(Self::MAX_WAITING),
            late: Vec::with_capacity(Self::MAX_WAITING),
            last: None,
            delay_refreshes: FULL_QUEUE_DELAY,
            counter: RefreshCounter::default(),
        }
    }

    /// Only frames that vsync paces tell the monitor's rate. Capped ones would tell the cap's.
    pub fn add(&mut self, presented_s: f64, is_paced_by_vsync: bool, picture: T) {
        self.waiting.push_back((presented_s, picture));
        self.delay_refreshes = if is_paced_by_vsync { FULL_QUEUE_DELAY } else { EMPTY_QUEUE_DELAY };
        if let Some(fit) = self.fit.as_mut().filter(|_| is_paced_by_vsync) {
            fit.add_frame(presented_s);
            if fit.frames == FITTED_FRAMES {
                self.refresh_hz = fit.rate_hz();
                self.fit = None;
                self.counter = RefreshCounter::default();
            }
        }
    }

    /// The oldest picture and when it was shown, if enough frames have followed it to tell.
    pub fn take_placed(&mut self) -> Option<(f64, T)> {
        let waited_s = self.waiting.back()?.0 - self.waiting.front()?.0;
        let is_ready = waited_s >= LOOKAHEAD_S || self.waiting.len() >= Self::MAX_WAITING;
        if is_ready { self.take_oldest() } else { None }
    }

    /// The oldest picture and when it was shown, as well as the frames so far can tell.
    pub fn take_oldest(&mut self) -> Option<(f64, T)> {
        let paid_back_refreshes = self.paid_back_refreshes();
        let (presented_s, picture) = self.waiting.pop_front()?;
        if paid_back_refreshes.max(-self.counter.owed) > MAX_PAID_BACK_REFRESHES {
            // The frames outrun the refreshes, so the driver is not waiting for them.
            self.restart();
            return Some((presented_s, picture));
        }
        let shown_s = match self.last {
            Some(last) => {
                let later = (presented_s - last.presented_s) * self.refresh_hz - 1.0;
                let lost = later - paid_back_refreshes + last.paid_back_refreshes;
                let refreshes = self.counter.count(lost);
                last.shown_s + refreshes * self.counter.true_period_s(self.refresh_hz)
            }
            None => presented_s + (self.delay_refreshes - paid_back_refreshes) / self.refresh_hz,
        };
        self.last = Some(Placed { presented_s, shown_s, paid_back_refreshes });
        Some((shown_s, picture))
    }

    /// Forgets where the refreshes fall, for when the frames' pace changes. A fitted rate is kept.
    pub fn restart(&mut self) {
        self.last = None;
        self.counter = RefreshCounter::default();
        if let Some(fit) = &mut self.fit {
            *fit = RateFit::new(self.stated_hz);
        }
    }

    /// How much of the oldest picture's lateness the later ones have paid back.
    fn paid_back_refreshes(&mut self) -> f64 {
        let Some(&(oldest_s, _)) = self.waiting.front() else { return 0.0 };
        let lateness = |(count, (presented_s, _)): (u32, &(f64, T))| {
            (presented_s - oldest_s) * self.refresh_hz - f64::from(count)
        };
        self.late.clear();
        self.late.extend((0..).zip(&self.waiting).map(lateness));
        keep_what_is_never_paid_back(&mut self.late);
        -self.late[0]
    }
}
