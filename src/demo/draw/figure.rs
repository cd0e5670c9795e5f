//! Numbers that always fit their place on the screen.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

/// `value`, right-aligned in exactly `width` letters. One that is too long gives up its decimals,
/// and then counts in thousands, millions and so on. It heeds the `+` in `{:+}`.
pub fn fit(value: f64, width: usize, decimals: usize) -> impl fmt::Display {
    Fitted { value, width, decimals }
}

struct Fitted {
    value: f64,
    width: usize,
    decimals: usize,
}

impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, width, decimals } = *self;
        let plain = (0..=decimals).rev().map(|decimals| (value, decimals, ""));
        let prefixed = (1..)
            .zip(["k", "M", "G", "T"])
            .map(|(power, prefix)| (value / 1e3f64.powi(power), 0, prefix));
        for (value, decimals, prefix) in plain.chain(prefixed) {
            let mut text = ArrayString::<16>::new();
            let written = if f.sign_plus() {
                write!(text, "{value:+.decimals$}{prefix}")
            } else {
                write!(text, "{value:.decimals$}{prefix}")
            };
            if written.is_ok() && text.len() <= width {
                return write!(f, "{text:>width$}");
            }
        }
        write!(f, "{:>width$}", "-")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_of_any_size_takes_exactly_its_width() {
        let texts =
            [1.5, 139_600.0, -9_999.996, 2e9, 1e300].map(|value| format!("{:+}", fit(value, 7, 2)));
        assert_eq!(texts, ["  +1.50", "+139600", " -10000", " +2000M", "      -"]);
    }
}
