//! Frames from one swap chain's presents, as PresentMon and CapFrameX report them.

use crate::{
    text::counted,
    trace::{DisplayTimes, Frame, log::Log},
};

/// One row of a capture. Times are in milliseconds.
#[derive(Clone, Copy)]
pub struct Present {
    pub length_ms: f64,
    /// `None` where the frame is timed from its start and not from its present call.
    pub in_call_ms: Option<f64>,
    pub until_shown_ms: Option<f64>,
    /// When it was made, in whatever unit, if the capture says.
    pub stamp: Option<f64>,
}

impl Present {
    /// Whether a generated frame's row only repeats `other`'s times, and so took none of its own.
    fn repeats(&self, other: &Self) -> bool {
        let is_same_present = match self.stamp.zip(other.stamp) {
            Some((stamp, others)) => stamp == others,
            // Two pictures from one present cannot be shown at the same moment.
            None => self.until_shown_ms != other.until_shown_ms,
        };
        self.length_ms == other.length_ms && self.in_call_ms == other.in_call_ms && is_same_present
    }
}

#[derive(Default)]
pub struct Presents {
    pub frames: Vec<Frame>,
    presented_s: f64,
    next_start_s: f64,
    last_shown_s: f64,
    last: Option<Present>,
    /// The frames that were generated since the application's last frame.
    generated: Vec<Present>,
    generated_count: usize,
    out_of_order_count: usize,
}

impl Presents {
    /// A frame that the driver made up. The game took no step for it, so it is not scored.
    pub fn add_generated(&mut self, present: Present) {
        // The first frame starts when some present call returns, and this row tells how long one
        // takes.
        if self.frames.is_empty() {
            self.next_start_s = present.in_call_ms.unwrap_or(0.0) / 1e3;
        }
        self.generated.push(present);
        self.generated_count += 1;
    }

    pub fn add(&mut self, present: Present) {
        let took_time = |generated: &Present| {
            !generated.repeats(&present) && !self.last.is_some_and(|last| generated.repeats(&last))
        };
        let carried_s = self
            .generated
            .drain(..)
            .filter(took_time)
            .map(|generated| generated.length_ms / 1e3)
            .sum::<f64>();
        self.last = Some(present);

        let (start_s, length_s) = (self.next_start_s, carried_s + present.length_ms / 1e3);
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

    pub fn into_log(self, tool: &'static str, program: Option<String>) -> Log {
        let mut log = Log {
            tool,
            program,
            frames: self.frames,
            display_times: DisplayTimes::Logged,
            ..Log::default()
        };
        if self.generated_count > 0 {
            log.warn(format!(
                "left out {}, and scored only the game's own",
                counted(self.generated_count, "generated frame")
            ));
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
