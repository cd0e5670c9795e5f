//! Units of time, and the names that people give a frame's time.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Unit {
    S,
    Ms,
    Us,
    Ns,
}

impl Unit {
    pub fn seconds(self) -> f64 {
        [1.0, 1e-3, 1e-6, 1e-9][self as usize]
    }

    pub fn long_name(self) -> &'static str {
        ["seconds", "milliseconds", "microseconds", "nanoseconds"][self as usize]
    }

    pub fn spelt(word: &str) -> Option<Self> {
        match word {
            "s" | "sec" | "secs" | "seconds" => Some(Self::S),
            "ms" | "msec" | "msecs" | "millis" | "milliseconds" => Some(Self::Ms),
            "us" | "µs" | "μs" | "usec" | "usecs" | "micros" | "microseconds" => Some(Self::Us),
            "ns" | "nsec" | "nanos" | "nanoseconds" => Some(Self::Ns),
            _ => None,
        }
    }

    /// The unit that a name ends with, as in `dt_s`, `Time (ms)` or `times in us`. A title such as
    /// `the last ten seconds` gives none.
    pub fn ending(name: &str) -> Option<Self> {
        let lower = name.to_lowercase();
        let lower = lower.trim_end_matches(|c: char| !c.is_alphanumeric());
        let lead = lower.trim_end_matches(char::is_alphabetic);
        let is_marked = lead.ends_with(['(', '[', '_']) || lead.ends_with(" in ");
        Self::spelt(&lower[lead.len()..])
            .filter(|_| is_marked)
            .or_else(|| time_name(&key_of(name))?.1)
    }
}

/// A name in lower case, with only its letters and digits.
pub fn key_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// If `key` names a frame's time: its rank, where 0 is the surest, and the unit that it gives.
pub fn time_name(key: &str) -> Option<(usize, Option<Unit>)> {
    const STEMS: [&str; 7] = ["frametimes", "frametime", "deltatime", "delta", "dt", "frame", ""];
    STEMS.iter().enumerate().find_map(|(rank, &stem)| {
        let rest = key.strip_prefix(stem)?;
        // "frame_ms" and "ms" are times, but "frame" and "frames" are counts.
        let unit = Unit::spelt(rest).filter(|_| key != "frames");
        (unit.is_some() || (rest.is_empty() && !matches!(stem, "frame" | "")))
            .then_some((rank, unit))
    })
}

/// Whether `key` names the game time that the game itself advanced by.
pub fn is_step_name(key: &str) -> bool {
    key.strip_prefix("step").is_some_and(|rest| rest.is_empty() || Unit::spelt(rest).is_some())
}
