//! The manual's examples, run as they are typed, and its links. Those that open a window are run
//! in `demo/window/commands.rs`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::harness::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|file| file.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let page = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.chain([Path::new(ROOT).join("README.md")]).map(page).collect()
}

/// The code blocks of every page, each starting with its language.
fn blocks() -> Vec<String> {
    let pages = pages();
    pages.iter().flat_map(|(_, text)| text.split("```")).map(str::to_owned).collect()
}

/// The arguments of each `walkby` command in the manual's shell blocks.
pub fn commands() -> Vec<String> {
    let blocks = blocks();
    let lines = blocks.iter().filter_map(|block| block.strip_prefix("sh\n")).flat_map(str::lines);
    let commands = lines.filter(|line| line.split(' ').next() == Some("walkby"));
    commands.map(|line| line["walkby".len()..].split('#').next().unwrap().trim().into()).collect()
}

pub fn opens_a_window(arguments: &str) -> bool {
    !matches!(arguments.split(' ').next(), Some("compare" | "render" | "--help" | "--version"))
}

/// A folder that has the repository's files which `arguments` names.
pub fn folder_for(arguments: &str) -> Folder {
    let folder = Folder::new();
    for file in arguments.split_whitespace().filter(|word| Path::new(ROOT).join(word).is_file()) {
        fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
        fs::copy(Path::new(ROOT).join(file), folder.path(file)).unwrap();
    }
    folder
}

fn printed_by(arguments: &str) -> (Option<i32>, String) {
    let folder = folder_for(arguments);
    let output = folder.command(arguments).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn every_example_runs_and_prints_what_the_manual_shows() {
    let mut count = 0;
    for session in blocks().iter().filter_map(|block| block.strip_prefix("console\n$ walkby ")) {
        let (arguments, shown) = session.split_once('\n').unwrap();
        let (_, printed) = printed_by(arguments);
        assert!(printed.starts_with(shown.trim_end_matches("...\n")), "{printed}");
        count += 1;
    }
    for arguments in commands().iter().filter(|arguments| !opens_a_window(arguments)) {
        let (code, printed) = printed_by(arguments);
        let expected = if arguments.contains("--fail-on") { 3 } else { 0 };
        assert_eq!(code, Some(expected), "walkby {arguments}: {printed}");
    }
    count += commands().len();
    assert!(count >= 12, "only {count} examples were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor_of = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
    };
    for (path, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_the_heading = || {
                let page = fs::read_to_string(&target).unwrap();
                page.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_the_heading()),
                "{link} in {path:?}"
            );
        }
    }
}

#[test]
fn the_samples_reports_are_short() {
    for (logs, max_lines) in [("", 20), ("--log examples/after.txt", 28)] {
        let (_, report) = printed_by(&format!("compare --log examples/before.txt {logs}"));
        assert!(report.contains("To do:") && report.lines().count() <= max_lines, "{report}");
    }
}
