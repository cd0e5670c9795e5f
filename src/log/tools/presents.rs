//! Frames from one swap chain's presents, as PresentMon and CapFrameX report them.

use std::collections::BTreeMap;

use crate::{
    frames::{
        DisplayTimes, Frame, MIN_FRAMES, Measure, MissingTime, Part, PartRole, Trace, seconds_in,
        statistics::percentile,
    },
    log::{Log, LogFlags},
    output::counted,
};

/// The unit of a capture's clock differs between versions, and is worked out from this many rows.
const ROWS_TO_KNOW_THE_CLOCK: usize = 15;
/// A shorter jump in a capture's timestamps is ignored, since a spreadsheet may have rounded them.
const MIN_JUMP_S: f64 = 0.015;
/// A capture tool's "recording" overlay changes the game's `PresentMode` for a moment. Opening
/// frames in another mode are left out as start-up if they last no longer than this.
const MAX_OPENING_S: f64 = 3.0;

/// One row of a capture. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Present {
    pub length_ms: f64,
    /// How long the Present call took. It is `None` in versions that time a frame from its start.
    pub in_call_ms: Option<f64>,
    pub until_shown_ms: Option<f64>,
    /// How long the frame waited in Present. Only versions that time a frame from its start give
    /// it.
    pub wait_ms: Option<f64>,
    pub gpu_ms: Option<f64>,
    /// The row's timestamp, in an unknown unit, if the capture has one.
    pub stamp: Option<f64>,
    /// The row's line number, or 0 in JSON.
    pub line: u32,
}

impl Present {
    /// Whether this row only copies the times of `other`. Some versions log a driver-generated
    /// frame that way, and its time must not be counted twice.
    fn repeats(&self, other: &Self) -> bool {
        let is_same_present = match self.stamp.zip(other.stamp) {
            Some((stamp, others)) => stamp == others,
            // With no timestamps, equal times but different display times mean one present call.
            None => self.until_shown_ms != other.until_shown_ms,
        };
        self.length_ms == other.length_ms && self.in_call_ms == other.in_call_ms && is_same_present
    }
}

#[derive(Default)]
pub struct Presents {
    pub frames: Vec<Frame>,
    lines: Vec<u32>,
    /// For each frame, its wait in Present and the time that the GPU was busy with it.
    waits_ms: Vec<f32>,
    gpu_ms: Vec<f32>,
    presented_s: f64,
    next_start_s: f64,
    last_shown_s: f64,
    last: Option<Present>,
    /// The frames that the driver's frame generation has added since the game's last real frame.
    generated: Vec<Present>,
    generated_count: usize,
    out_of_order_count: usize,
    /// The timestamps have no stated unit. `first_paces` holds their units per second over each of
    /// the first frames, and `stamps_per_s` is the power of ten that those agree on.
    first_paces: Vec<f64>,
    stamps_per_s: Option<f64>,
    jumps: Vec<ClockJump>,
    /// For each `PresentMode`, how many frames have it, and the first of them.
    modes: BTreeMap<Vec<u8>, (usize, usize)>,
}

/// Where the capture's clock moves on by more than a row explains, as when rows were cut out.
#[derive(Clone, Copy)]
struct ClockJump {
    /// The frame after the jump, and its line.
    frame: usize,
    line: u32,
    missing_s: f64,
}

impl Presents {
    /// Adds a frame that the driver's frame generation made. The game never drew it, so it is not
    /// scored.
    pub fn add_generated(&mut self, present: Present) {
        // The first frame starts when the present call before it returns. That call is not in the
        // log, so this row's stands in for it.
        if self.frames.is_empty() {
            self.next_start_s = present.in_call_ms.unwrap_or(0.0) / 1e3;
        }
        self.generated.push(present);
        self.generated_count += 1;
    }

    pub fn add(&mut self, present: Present, mode: &[u8]) {
        match self.modes.get_mut(mode) {
            Some((count, _)) => *count += 1,
            None => _ = self.modes.insert(mode.to_vec(), (1, self.frames.len())),
        }
        let took_time = |generated: &Present| {
            !generated.repeats(&present) && !self.last.is_some_and(|last| generated.repeats(&last))
        };
        let generated = self.generated.drain(..).filter(took_time);
        let carried_s: f64 = generated.map(|generated| generated.length_ms / 1e3).sum();
        let (start_s, length_s) = (self.next_start_s, carried_s + present.length_ms / 1e3);
        self.check_the_clock(&present, length_s);
        // A frame that is timed from present to present includes the wait in the earlier call.
        let wait_ms = present.wait_ms.or(self.last.unwrap_or(present).in_call_ms);
        self.waits_ms.push(wait_ms.unwrap_or(0.0) as f32);
        self.gpu_ms.push(present.gpu_ms.unwrap_or(0.0) as f32);
        if present.line > 0 {
            self.lines.push(present.line);
        }
        self.last = Some(present);

        let shown_from_s = if let Some(in_call_ms) = present.in_call_ms {
            // The next frame starts when this present call returns.
            self.presented_s += length_s;
            self.next_start_s = start_s.max(self.presented_s + in_call_ms / 1e3);
            self.presented_s
        } else {
            self.next_start_s += length_s;
            self.presented_s = self.next_start_s;
            start_s + carried_s
        };
        // Some versions write 0, not NA, for a frame that was dropped.
        let mut shown_s =
            present.until_shown_ms.filter(|&ms| ms > 0.0).map(|ms| shown_from_s + ms / 1e3);
        if shown_s.take_if(|shown_s| *shown_s < self.last_shown_s).is_some() {
            self.out_of_order_count += 1;
        }
        self.last_shown_s = shown_s.unwrap_or(self.last_shown_s);
        self.frames.push(Frame::new(start_s, length_s, shown_s));
    }

    /// Another capture has been joined on here, so the clock may rightly jump.
    pub fn forget_the_clock(&mut self) {
        self.last = None;
    }

    fn check_the_clock(&mut self, present: &Present, length_s: f64) {
        let Some((last, stamp)) = self.last.and_then(|last| last.stamp).zip(present.stamp) else {
            return;
        };
        // A row's timestamp is at its frame's start or its end, by version, so allow for the
        // longer.
        let covered_s = length_s.max(self.frames[self.frames.len() - 1].length_s);
        if let Some(stamps_per_s) = self.stamps_per_s {
            let missing_s = (stamp - last) / stamps_per_s - covered_s;
            if missing_s > MIN_JUMP_S.max(length_s.min(0.1)) / 1.1 {
                let (frame, line) = (self.frames.len(), present.line);
                self.jumps.push(ClockJump { frame, line, missing_s });
            }
        } else if self.first_paces.len() < ROWS_TO_KNOW_THE_CLOCK {
            self.first_paces.push((stamp - last) / covered_s);
            // Every version of PresentMon counts in seconds times a power of ten, such as
            // milliseconds.
            let pace = percentile(self.first_paces.iter().copied(), 75);
            let power = 10f64.powf(pace.log10().round());
            let is_known = self.first_paces.len() == ROWS_TO_KNOW_THE_CLOCK
                && (pace / power - 1.0).abs() < 0.02;
            self.stamps_per_s = is_known.then_some(power);
        }
    }

    /// Adds the frames of a swap chain that took over from this one.
    pub fn append(&mut self, later: Self) {
        let (count, by_s) = (self.frames.len(), self.next_start_s);
        self.frames.extend(later.frames.iter().map(|frame| {
            let shown_s = frame.shown_s().map(|shown_s| (shown_s + by_s).max(self.last_shown_s));
            Frame::new(frame.start_s + by_s, frame.length_s, shown_s)
        }));
        self.jumps.extend(
            later.jumps.iter().map(|&jump| ClockJump { frame: jump.frame + count, ..jump }),
        );
        for (mode, (more, first)) in later.modes {
            self.modes.entry(mode).or_insert((0, first + count)).0 += more;
        }
        self.lines.extend(later.lines);
        self.waits_ms.extend(later.waits_ms);
        self.gpu_ms.extend(later.gpu_ms);
        self.next_start_s += later.next_start_s;
        self.last_shown_s = self.last_shown_s.max(later.last_shown_s + by_s);
        self.generated_count += later.generated_count;
        self.out_of_order_count += later.out_of_order_count;
    }

    pub fn into_log(self, tool: &'static str, flags: &LogFlags) -> Log {
        let Self { frames, lines, .. } = self;
        let parts = parts_of(&frames, self.waits_ms, self.gpu_ms);
        let (_, first) = self.modes.into_values().max().unwrap_or_default();
        let is_start_up =
            frames.len() >= first + MIN_FRAMES && frames[first].start_s <= MAX_OPENING_S;
        let display_times = DisplayTimes::Logged;
        let mut log =
            Log::new(tool, Trace { frames, lines, parts, display_times, ..Trace::default() });
        log.frames_in_another_mode = if is_start_up { first } else { 0 };
        let kept = log.kept_frames(flags);
        let jumps = self.jumps.iter().filter(|jump| kept.contains(&jump.frame));
        let largest = jumps.clone().max_by(|a, b| a.missing_s.total_cmp(&b.missing_s));
        log.trace.missing_time = largest.map(|&ClockJump { line, .. }| {
            let frames_s = seconds_in(&log.trace.frames[kept.clone()]);
            let other_s = frames_s + jumps.map(|jump| jump.missing_s).sum::<f64>();
            MissingTime { frames_s, other_s, line, measure: Measure::Clock }
        });
        if self.generated_count > 0 {
            let frames = counted(self.generated_count, "generated frame");
            log.warn(format!("left out {frames}, and scored only the game's own"));
        }
        if self.out_of_order_count > 0 {
            let frames = counted(self.out_of_order_count, "frame");
            log.warn(format!(
                "counted {frames} as never shown, because the frame above was shown later, as \
                 happens with tearing"
            ));
        }
        log
    }
}

/// Splits each frame into GPU time, the wait in Present, and CPU time, which is all but that wait.
/// A part that the capture has no column for is left out.
fn parts_of(frames: &[Frame], waits_ms: Vec<f32>, gpu_ms: Vec<f32>) -> Vec<Part> {
    let is_there = |times_ms: &[f32]| times_ms.iter().any(|&ms| ms > 0.0);
    let part = |name: &str, role, times_ms| Part {
        name: name.to_owned(),
        role,
        times_ms,
        shifts: 0..=0,
        may_be_a_count: false,
    };
    let mut parts = Vec::from_iter(is_there(&gpu_ms).then(|| part("GPU", PartRole::Gpu, gpu_ms)));
    if is_there(&waits_ms) {
        let cpu_ms = |(frame, wait_ms): (&Frame, &f32)| 1e3 * frame.length_s as f32 - wait_ms;
        let role = if parts.is_empty() { PartRole::CpuOrGpu } else { PartRole::Cpu };
        parts.push(part("CPU", role, frames.iter().zip(&waits_ms).map(cpu_ms).collect()));
        parts.push(part("Present", PartRole::Wait, waits_ms));
    }
    parts
}
