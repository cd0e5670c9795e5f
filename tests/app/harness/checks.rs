//! Assertions and settings that many tests share.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::score;

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_steady_keeps_its_promise(run: &Value) {
    let rivals = ["variable", "blended", "average"].map(|method| score(run, method, "error_ms"));
    let bound_ms = 1.1 * rivals.into_iter().fold(f64::MAX, f64::min) + 0.2;
    assert!(score(run, "steady", "error_ms") <= bound_ms, "over {bound_ms} in {run:#}");
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// A report as one line, so that its words can be found wherever it wraps.
pub fn unwrapped(report: &str) -> String {
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}
