//! Each lane's animation error since the last change of settings.

use crate::{timing::Method, walk::Lane};

/// The recent figures are means in which a frame's weight fades with this time constant.
const MEMORY_S: f64 = 2.0;
/// After a change of settings, the methods get this many frames to take up the new rate.
const SETTLING_FRAMES: u32 = 4;
/// There are no recent figures until they rest on this much time.
const MIN_MEASURED_S: f64 = 1.0;

#[derive(Clone, Copy, Default)]
struct Sums {
    /// These three fade: the count of errors, their sum, and their distance from their mean.
    recent_errors: f64,
    recent_error_s: f64,
    recent_stutter_s: f64,
    /// These do not: the count of all the errors, and the sum of their sizes.
    errors: f64,
    error_size_s: f64,
}

#[derive(Default)]
pub struct Stutter {
    lanes: [Sums; Method::ALL.len()],
    frames: u32,
    pictures: u32,
    measured_s: f64,
}

impl Stutter {
    pub fn add_frame(&mut self, frame_s: f64) {
        self.frames = self.frames.saturating_add(1);
        if self.frames <= SETTLING_FRAMES {
            return;
        }
        self.measured_s += frame_s;
        let kept = MEMORY_S / (MEMORY_S + frame_s);
        for sums in &mut self.lanes {
            sums.recent_errors *= kept;
            sums.recent_error_s *= kept;
            sums.recent_stutter_s *= kept;
        }
    }

    /// Takes the errors of the picture that was last shown.
    pub fn add_errors(&mut self, lanes: &[Lane]) {
        self.pictures = self.pictures.saturating_add(1);
        // An error lies between two pictures, so there is one more of those.
        if self.pictures <= SETTLING_FRAMES + 1 {
            return;
        }
        for (sums, lane) in self.lanes.iter_mut().zip(lanes) {
            let Some(error_s) = lane.error_s else { continue };
            sums.errors += 1.0;
            sums.error_size_s += error_s.abs();
            sums.recent_errors += 1.0;
            sums.recent_error_s += error_s;
            sums.recent_stutter_s += (error_s - sums.recent_error_s / sums.recent_errors).abs();
        }
    }

    /// The mean size of the lane's recent errors, without the constant part that a wrong speed
    /// adds.
    pub fn recent_ms(&self, lane: usize) -> Option<f64> {
        let Sums { recent_errors, recent_stutter_s, .. } = self.lanes[lane];
        let is_measured = self.measured_s >= MIN_MEASURED_S && recent_errors > 0.0;
        is_measured.then(|| 1e3 * recent_stutter_s / recent_errors)
    }

    /// The mean size of all the lane's errors, as `compare` gives it.
    pub fn error_ms(&self, lane: usize) -> Option<f64> {
        let Sums { errors, error_size_s, .. } = self.lanes[lane];
        (errors > 0.0).then(|| 1e3 * error_size_s / errors)
    }
}
