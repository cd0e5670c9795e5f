//! Parsers for flag values. Each has a range, so that the rest of the program needs no checks.

use std::{fmt::Display, str::FromStr};

/// A parser for a number from `min` to `max`. NaN is in no range.
pub fn within<T>(min: T, max: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Copy,
{
    move |text| {
        let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("use a {kind} from {min} to {max}"))
    }
}

/// Parses a time of up to ten seconds. A time of 0 turns its setting off.
pub fn milliseconds(text: &str) -> Result<f64, String> {
    within(0.0, 10_000.0)(text)
}

pub fn hertz(text: &str) -> Result<f64, String> {
    within(1.0, 10_000.0)(text)
}

pub fn fps(text: &str) -> Result<f64, String> {
    within(0.1, 100_000.0)(text)
}

/// Parses a time of up to a year.
pub fn seconds(text: &str) -> Result<f64, String> {
    within(0.001, 31_536_000.0)(text)
}

pub const MAX_CELLS: u32 = 256;

/// Parses columns and rows, as in `8x1`.
pub fn grid(text: &str) -> Result<(u32, u32), String> {
    let side = |text| within(1, MAX_CELLS)(text).ok();
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| side(columns).zip(side(rows)));
    sides.ok_or_else(|| format!("use columns and rows from 1 to {MAX_CELLS}, as in 8x1"))
}

/// A frame cap, or `None` for one that is asked to be off.
#[derive(Clone, Copy)]
pub struct Cap(pub Option<f64>);

pub fn cap(text: &str) -> Result<Cap, String> {
    if text.eq_ignore_ascii_case("off") {
        return Ok(Cap(None));
    }
    fps(text).map(|fps| Cap(Some(fps))).map_err(|remedy| remedy + ", or off")
}

pub fn zero_as_off(value: Option<f64>) -> Option<f64> {
    value.filter(|&value| value > 0.0)
}
