//! Units of time.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};

/// Frame times in this range are taken as seconds: from 500 down to 10 FPS.
const PLAUSIBLE_S: RangeInclusive<f64> = 0.002..=0.1;
/// Frame times in this range are taken as milliseconds: from 3,333 FPS down to 1.
const PLAUSIBLE_MS: RangeInclusive<f64> = 0.3..=1000.0;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Unit {
    S,
    Ms,
    Us,
    Ns,
}

impl Unit {
    pub const FINEST_FIRST: [Self; 4] = [Self::Ns, Self::Us, Self::Ms, Self::S];

    pub fn seconds(self) -> f64 {
        [1.0, 1e-3, 1e-6, 1e-9][self as usize]
    }

    pub fn long_name(self) -> &'static str {
        ["seconds", "milliseconds", "microseconds", "nanoseconds"][self as usize]
    }

    pub fn spelt(word: &str) -> Option<Self> {
        let spellings: [(Self, &[&str]); 4] = [
            (Self::S, &["s", "sec", "secs", "seconds"]),
            (Self::Ms, &["ms", "msec", "msecs", "millis", "milliseconds"]),
            (Self::Us, &["us", "µs", "μs", "usec", "usecs", "micros", "microseconds"]),
            (Self::Ns, &["ns", "nsec", "nanos", "nanoseconds"]),
        ];
        let is_word = |spelling: &&str| spelling.eq_ignore_ascii_case(word);
        spellings.into_iter().find(|(_, all)| all.iter().any(is_word)).map(|(unit, _)| unit)
    }

    /// The unit of frame times that state none.
    pub fn by_size(typical_time: f64) -> Result<Self> {
        if PLAUSIBLE_S.contains(&typical_time) {
            return Ok(Self::S);
        }
        if PLAUSIBLE_MS.contains(&typical_time) || typical_time == 0.0 {
            return Ok(Self::Ms);
        }
        let (likely, flag) = match typical_time {
            ..1.0 => (Self::S, "s"),
            ..1e6 => (Self::Us, "us"),
            _ => (Self::Ns, "ns"),
        };
        Err(anyhow!(
            "a typical time in it is {}, which looks like {}; add --unit {flag}, or --unit ms if \
             they are milliseconds",
            typical_time as f32,
            likely.long_name()
        ))
    }

    /// The unit that brings `amount` nearest to `seconds`.
    pub fn nearest(amount: f64, seconds: f64) -> Self {
        let thousands = (amount / seconds).log10() / 3.0;
        [Self::S, Self::Ms, Self::Us, Self::Ns][(thousands.round() as usize).min(3)]
    }
}
