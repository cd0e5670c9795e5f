//! Runs walkby in a folder of its own, with no display.

use std::{fs, path::PathBuf};

use assert_cmd::Command;
use image::{DynamicImage, ImageFormat, RgbImage};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const WALKBY: &str = env!("CARGO_BIN_EXE_walkby");

pub const LESSONS: [&str; 8] =
    ["rates", "whole-pixels", "wall", "jump", "follow", "ticks", "spiral", "smoothing"];

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        fs::write(folder.path(name), content).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(WALKBY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Standard output and standard error, of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> (String, String) {
        let output = self.command(arguments).assert().success().get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    /// The first run in `compare`'s JSON.
    #[track_caller]
    pub fn compare(&self, arguments: &str) -> Value {
        let (json, _) = self.run(&format!("compare {arguments} --export-json -"));
        serde_json::from_str::<Value>(&json).unwrap()["runs"][0].take()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbImage {
        self.run(&format!("render --output picture.png {arguments}"));
        image::open(self.path("picture.png")).unwrap().into_rgb8()
    }

    /// Checks that walkby asks, and offers exactly these flags.
    #[track_caller]
    pub fn asks(&self, arguments: &str, flags: &[&str]) {
        let output = self.command(arguments).assert().code(1).stdout("").get_output().clone();
        let question = String::from_utf8_lossy(&output.stderr);
        let choices =
            question.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
        assert_eq!(choices.collect::<Vec<_>>(), flags, "{question}");
    }

    /// Checks for a non-zero exit, and one line that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        let line = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{arguments}: {:?} {line}",
            output.status
        );
        assert!(line.lines().count() == 1 && output.stdout.is_empty(), "{arguments}: {line}");
        assert!(
            words.iter().all(|word| line.contains(word)),
            "{arguments}: {line} lacks one of {words:?}"
        );
    }
}

pub fn compare(arguments: &str) -> Value {
    Folder::new().compare(arguments)
}

#[track_caller]
pub fn score(run: &Value, method: &str, key: &str) -> f64 {
    let mut results = run["results"].as_array().unwrap().iter();
    number(&results.find(|result| result["method"] == method).unwrap()[key])
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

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

pub fn pirate() -> RgbImage {
    image::load_from_memory(include_bytes!("../../assets/frames.bmp")).unwrap().into_rgb8()
}

/// The walker's `x` and frame, if a 640×480 picture shows all of him. His feet are not looked at,
/// since the flag may stand beside them.
pub fn find_walker(picture: &RgbImage) -> Option<(u32, u32)> {
    let sheet = pirate();
    let is_inked = |x: &u32| (140..273).any(|y| picture.get_pixel(*x, y).0 != [255; 3]);
    let first_ink = (0..640).find(is_inked)?;
    let shows = |&(left, pose): &(u32, u32)| {
        let expected = |x: u32, y| match x.checked_sub(left).filter(|&x| x < 101) {
            Some(x) => sheet.get_pixel(3 + 104 * pose + x, y).0,
            None => [255; 3],
        };
        (0..133).all(|y| (0..640).all(|x| picture.get_pixel(x, 140 + y).0 == expected(x, y)))
    };
    let lefts = first_ink.saturating_sub(40)..=first_ink.min(640 - 101);
    lefts.flat_map(|left| (0..6).map(move |pose| (left, pose))).find(shows)
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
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

/// The outcome of before and after, for two logs with this text.
pub fn outcome(before: &str, after: &str, flags: &str) -> String {
    let folder = Folder::with("before", before);
    fs::write(folder.path("after"), after).unwrap();
    let (json, _) =
        folder.run(&format!("compare --log before --log after {flags} --export-json -"));
    serde_json::from_str::<Value>(&json).unwrap()["change"]["outcome"].as_str().unwrap().to_owned()
}

/// A report as one line, so that its words can be found wherever it wraps.
pub fn unwrapped(report: &str) -> String {
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}
