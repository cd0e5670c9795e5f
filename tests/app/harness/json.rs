//! Reads `compare`'s JSON.

use serde_json::Value;

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
pub fn score(run: &Value, method: &str, key: &str) -> f64 {
    let mut results = run["results"].as_array().unwrap().iter();
    number(&results.find(|result| result["method"] == method).unwrap()[key])
}

/// The kinds of a run's findings, in alphabetical order.
pub fn kinds(run: &Value) -> Vec<&str> {
    let mut kinds: Vec<_> = run["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect();
    kinds.sort_unstable();
    kinds
}

pub fn finding<'a>(run: &'a Value, kind: &str) -> Option<&'a Value> {
    run["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == kind)
}
