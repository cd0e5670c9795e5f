//! Units of time.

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
        match word.to_lowercase().as_str() {
            "s" | "sec" | "secs" | "seconds" => Some(Self::S),
            "ms" | "msec" | "msecs" | "millis" | "milliseconds" => Some(Self::Ms),
            "us" | "µs" | "μs" | "usec" | "usecs" | "micros" | "microseconds" => Some(Self::Us),
            "ns" | "nsec" | "nanos" | "nanoseconds" => Some(Self::Ns),
            _ => None,
        }
    }

    /// The unit that brings `amount` nearest to `seconds`.
    pub fn nearest(amount: f64, seconds: f64) -> Self {
        let thousands = (amount / seconds).log10() / 3.0;
        [Self::S, Self::Ms, Self::Us, Self::Ns][(thousands.round() as usize).min(3)]
    }
}
