//! Units of time.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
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

    /// The unit in which the bare number `amount` would be closest to a time of `seconds`.
    pub fn nearest(amount: f64, seconds: f64) -> Self {
        let thousands = (amount / seconds).log10() / 3.0;
        [Self::S, Self::Ms, Self::Us, Self::Ns][(thousands.round() as usize).min(3)]
    }
}
