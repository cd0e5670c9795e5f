//! A model of a game on a machine: work, a swap chain with a queue, late wake-ups, a cap, a clock,
//! a way of stepping, and dropped frames. It knows what its screen showed, and shares no rule with
//! the verdict.

use walkby::{
    frames::RandomFaults,
    timing::{Method, Options, Stepper},
};

/// The frames that fill the queue are run before the game starts to print.
const WARM_UP_FRAMES: usize = 60;
const SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub enum Stepping {
    Method(Method),
    /// Ticks at this rate, drawn with no interpolation or with it.
    Ticks {
        hz: f64,
        interpolates: bool,
    },
    /// `dt` times this.
    Scaled(f64),
    /// A position in whole pixels, for something that should move this many a frame.
    WholePixels(f64),
    /// `dt`, but one step in 200 is three times as long.
    Leaping,
}

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// What the monitor is sold as.
    pub refresh_hz: f64,
    /// Its true rate over that.
    pub rate_ratio: f64,
    pub has_vsync: bool,
    /// How many finished pictures may wait for the screen while the game runs on.
    pub queue: usize,
    /// The usual frame's work, and how far it varies either way, in refreshes.
    pub work: f64,
    pub work_spread: f64,
    /// The share of frames that have up to a refresh and a half of extra work.
    pub heavy_share: f64,
    /// The game wakes up to this share of a refresh late.
    pub late_wake: f64,
    /// The game's own limiter.
    pub cap_fps: Option<f64>,
    /// The compositor drops this many frames in a row, five times in the run.
    pub drops: usize,
    pub clock_tick_ms: Option<f64>,
    pub stepping: Stepping,
    pub seed: u64,
}

/// What the game printed, and what its screen really showed meanwhile.
#[derive(Debug, Default)]
pub struct Run {
    pub printed: String,
    /// The same frames as PresentMon would capture them.
    pub captured: String,
    /// The same as a walkby recording that knows only when each swap returned.
    pub recorded: String,
    pub longest_picture_ms: f64,
    pub frames: usize,
    pub error_ms: f64,
    pub worst_error_ms: f64,
    pub missed_refreshes: usize,
    pub late_frames: usize,
    pub speed: f64,
}

impl Machine {
    fn period_s(&self) -> f64 {
        1.0 / (self.refresh_hz * self.rate_ratio)
    }

    /// For each frame, what the game's clock read at its start, and when its picture appeared.
    fn timeline_s(&self) -> Vec<(f64, f64)> {
        let (mut rng, period_s) = (RandomFaults::new(self.seed), self.period_s());
        let mut chance = move || (rng.next_signed() + 1.0) / 2.0;
        let (mut start_s, mut frames) = (0.0, Vec::<(f64, f64)>::new());
        for index in 0..WARM_UP_FRAMES + (SECONDS * self.refresh_hz) as usize {
            let extra = if chance() < self.heavy_share { 1.5 * chance() } else { 0.0 };
            let work = self.work + self.work_spread * (2.0 * chance() - 1.0) + extra;
            let ready_s = start_s + work * period_s;
            let next_free_s = frames.last().map_or(0.0, |&(_, shown_s)| shown_s + period_s);
            let on_refresh_s = ((ready_s / period_s).ceil() * period_s).max(next_free_s);
            let tick_s = self.clock_tick_ms.map_or(1e-9, |ms| ms / 1e3);
            let reading_s = (start_s / tick_s).floor() * tick_s;
            frames.push((reading_s, if self.has_vsync { on_refresh_s } else { ready_s }));

            // The swap returns once the picture from `queue` frames ago is on the screen.
            let released_s = index.checked_sub(self.queue).map_or(0.0, |earlier| frames[earlier].1);
            let woken_s = released_s + self.late_wake * period_s * chance();
            let capped_s = self.cap_fps.map_or(0.0, |fps| (index + 1) as f64 / fps);
            start_s = capped_s.max(if released_s > ready_s { woken_s } else { ready_s });
        }
        frames
    }

    /// Turns each measured frame time into the game time that the picture moves on by.
    fn stepper(&self) -> impl FnMut(f64) -> f64 {
        let mut options = Options::default();
        options.refresh_hz = self.refresh_hz;
        options.base_fps = self.refresh_hz;
        let method = match self.stepping {
            Stepping::Method(method) => method,
            Stepping::Ticks { hz, interpolates } => {
                options.tick_rate_hz = hz;
                if interpolates { Method::Fixed } else { Method::FixedRaw }
            }
            _ => Method::Variable,
        };
        let (mut stepper, mut lag_s, mut count) = (Stepper::new(method, options), 0.0, 0);
        let (stepping, period_s) = (self.stepping, self.period_s());
        move |dt_s| {
            let advance = stepper.advance(dt_s);
            let last_lag_s = std::mem::replace(&mut lag_s, advance.drawing_lag_s());
            count += 1;
            match stepping {
                Stepping::Scaled(scale) => dt_s * scale,
                Stepping::WholePixels(px) => (dt_s / period_s * px).floor() / px * period_s,
                Stepping::Leaping if count % 200 == 0 => 3.0 * dt_s,
                _ => advance.step_s * f64::from(advance.count) + last_lag_s - lag_s,
            }
        }
    }

    fn is_dropped(&self, index: usize) -> bool {
        let every = (SECONDS * self.refresh_hz) as usize / 5;
        index.checked_sub(WARM_UP_FRAMES + every / 3).is_some_and(|at| at % every < self.drops)
    }

    /// Adds what a capture tool would see, which knows the screen and not the game's steps.
    fn capture(&self, timeline_s: &[(f64, f64)], run: &mut Run) {
        run.captured = "FrameTime,DisplayLatency\n".to_owned();
        run.recorded = "walkby_format,start_ms,shown_ms,clock_ms\n".to_owned();
        let mut last_shown_s = timeline_s[WARM_UP_FRAMES].1;
        for (index, pair) in timeline_s.windows(2).enumerate().skip(WARM_UP_FRAMES) {
            let ((start_s, shown_s), mut latency) = (pair[0], "NA".to_owned());
            if !self.is_dropped(index) {
                latency = format!("{:.4}", 1e3 * (shown_s - start_s));
                run.longest_picture_ms = run.longest_picture_ms.max(1e3 * (shown_s - last_shown_s));
                last_shown_s = shown_s;
            }
            run.captured += &format!("{:.4},{latency}\n", 1e3 * (pair[1].0 - start_s));
            run.recorded += &format!("1,{0:.4},{1:.4},{0:.4}\n", 1e3 * start_s, 1e3 * pair[1].0);
        }
    }

    pub fn run(&self) -> Run {
        let (timeline_s, mut step_s, mut run) = (self.timeline_s(), self.stepper(), Run::default());
        let (mut stepped_s, mut passed_s) = (0.0, 0.0);
        for (index, pair) in timeline_s.windows(2).enumerate() {
            let (dt_s, on_screen_s) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let step_s = step_s(dt_s);
            if index < WARM_UP_FRAMES {
                continue;
            }
            run.printed += &format!("dt={:.4} step={:.4}\n", 1e3 * dt_s, 1e3 * step_s);
            let error_ms = 1e3 * (step_s - on_screen_s).abs();
            let missed = (on_screen_s / self.period_s()).round().max(1.0) as usize - 1;
            run.frames += 1;
            run.error_ms += error_ms;
            run.worst_error_ms = run.worst_error_ms.max(error_ms);
            run.missed_refreshes += missed;
            run.late_frames += usize::from(missed > 0);
            (stepped_s, passed_s) = (stepped_s + step_s, passed_s + on_screen_s);
        }
        self.capture(&timeline_s, &mut run);
        Run { error_ms: run.error_ms / run.frames as f64, speed: stepped_s / passed_s, ..run }
    }
}
