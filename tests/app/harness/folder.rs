//! Runs walkby in a folder of its own, with no display.

use std::{fs, path::PathBuf};

use assert_cmd::Command;
use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

pub const WALKBY: &str = env!("CARGO_BIN_EXE_walkby");

pub const LESSONS: [&str; 9] =
    ["rates", "whole-pixels", "wall", "jump", "follow", "ticks", "spiral", "smoothing", "refresh"];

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

/// The outcome of before and after, for two logs with this text.
pub fn outcome(before: &str, after: &str, flags: &str) -> String {
    let folder = Folder::with("before", before);
    fs::write(folder.path("after"), after).unwrap();
    let (json, _) =
        folder.run(&format!("compare --log before --log after {flags} --export-json -"));
    serde_json::from_str::<Value>(&json).unwrap()["change"]["outcome"].as_str().unwrap().to_owned()
}
