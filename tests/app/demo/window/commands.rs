//! Every flag of `walkby --help`, and every window command in the manual, runs frames and ends.

use std::{collections::BTreeSet, fs};

use crate::{
    harness::{window_pixels::PRESENTERS, x_server::*, *},
    manual,
};

/// Each runs for a moment in both presenters. A new flag needs a place in one of these.
const CASES: [&str; 26] = [
    "--sleep 10",
    "--cap 30",
    "--cap off --race",
    "--vsync on --refresh 75",
    "--method average --average-frames 5 --max-factor 4 --base-fps 30",
    "--method fixed,fixed-raw --tick-rate 20",
    "--classic",
    "--load 1",
    "--load 1 --vsync on --race",
    "--jitter 8 --seed 2",
    "--hitch 50 --hitch-every 0.1",
    "--timer-resolution 15",
    "--clock-noise 5",
    "--scenario hitch",
    "--log examples/before.txt --column dt --unit ms --skip 1 --vsync-at 60",
    "--log clock.txt --timestamps --unit ms",
    "--log capture.csv --process game.exe",
    "--lesson rates --cure --dial 144",
    "--lesson wall --cure-at 0.1",
    "--lesson refresh",
    "--lesson summary",
    "--pan --magnify --graph",
    "--scale 2",
    "--sheet assets/frames.bmp --sheet-grid 6x1 --sheet-row 1 --sheet-frames 2-4",
    "--record frames.csv --export-json laps.json",
    "--method locked --base-fps 1 --laps 1",
];
/// The flags that open no window, and those that the test adds to the cases.
const OTHER_FLAGS: [&str; 4] = ["--help", "--version", "--presenter", "--seconds"];

/// A folder with the files that `arguments` names.
fn folder_for(arguments: &str) -> Folder {
    let folder = manual::folder_for(arguments);
    let clock: String = (0..200).map(|frame| format!("{}\n", 16 * frame)).collect();
    let presents: String =
        (0..200).map(|frame| format!("game.exe,7,{},16\n", 0.016 * f64::from(frame))).collect();
    let capture = format!("Application,ProcessID,TimeInSeconds,MsBetweenPresents\n{presents}");
    fs::write(folder.path("clock.txt"), clock).unwrap();
    fs::write(folder.path("capture.csv"), capture).unwrap();
    folder
}

/// A command that does not end by itself is ended with Esc.
fn assert_runs_frames_and_ends(server: &XServer, arguments: &str) {
    println!("walkby {arguments}");
    let mut walkby = server.launch(server.command(WALKBY, arguments), folder_for(arguments));
    if !["--seconds", "--laps", "--log"].iter().any(|flag| arguments.contains(flag)) {
        walkby = walkby.focused();
        walkby.xdotool("sleep 1 key Escape");
    }
    let code = walkby.exit_code();
    let printed = walkby.folder.text("stdout") + &walkby.folder.text("stderr");
    let frames = printed.split_once(" frames in ").and_then(|(before, _)| {
        before.split_whitespace().last()?.replace(',', "").parse::<u64>().ok()
    });
    assert!(code == Some(0) && frames > Some(1), "walkby {arguments}: {code:?} {printed}");
}

#[test]
fn every_flag_in_the_help_has_a_case() {
    let (help, _) = Folder::new().run("--help");
    // A flag's own line starts with it, or with its short form.
    let flag_lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
    let flags = flag_lines.filter_map(|line| line.split_whitespace().take(2).find(is_a_flag));
    let tried = CASES.iter().flat_map(|case| case.split(' ')).filter(is_a_flag).chain(OTHER_FLAGS);
    assert_eq!(flags.collect::<BTreeSet<_>>(), tried.collect());
}

fn is_a_flag(word: &&str) -> bool {
    word.starts_with("--")
}

#[test]
#[ignore = "needs Xvfb"]
fn every_flag_runs_frames_and_ends_in_both_presenters() {
    let server = XServer::start();
    for presenter in PRESENTERS {
        for case in CASES {
            let end = if case.contains("--laps") { "" } else { "--seconds 0.6" };
            assert_runs_frames_and_ends(&server, &format!("--presenter {presenter} {case} {end}"));
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn every_window_command_in_the_manual_runs_frames_and_ends() {
    let (server, commands) = (XServer::start(), manual::commands());
    let in_the_window: Vec<_> = commands.iter().filter(|it| manual::opens_a_window(it)).collect();
    assert!(in_the_window.len() >= 4, "only {in_the_window:?} were found");
    for arguments in in_the_window {
        assert_runs_frames_and_ends(&server, arguments);
    }
}
