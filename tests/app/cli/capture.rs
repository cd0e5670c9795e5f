//! A running game that is piped into `compare`.

use std::io::{self, Read};

use walkby::log::{self, LogFlags};

use crate::harness::*;

const TWO_FRAMES: &str = "dt=16.125 step=16.125 draw=3.5\ndt=17.250 step=17.250 draw=3.1\n";

#[cfg(unix)]
mod ctrl_c {
    use std::{
        io::Write,
        process::{Child, ChildStdin, Command, Stdio},
    };

    use super::*;

    /// Starts walkby, and writes more than a pipe holds, so walkby is surely reading by the end.
    fn capturing(folder: &Folder, flags: &str) -> (Child, ChildStdin) {
        let mut command = Command::new(WALKBY);
        command.args(format!("compare --log - {flags}").split_whitespace());
        command.current_dir(folder.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut walkby = command.spawn().unwrap();
        let mut game = walkby.stdin.take().unwrap();
        game.write_all(TWO_FRAMES.repeat(20_000).as_bytes()).unwrap();
        (walkby, game)
    }

    /// Two signals that are pending at once count as one, so there is a pause between them.
    fn interrupt(walkby: &Child, times: usize) {
        let kill = vec![format!("kill -INT {}", walkby.id()); times].join("; sleep 0.1; ");
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[test]
    fn gives_the_report_and_every_export_though_the_game_keeps_the_pipe_open() {
        let folder = Folder::new();
        let exports = "--export-json a.json --export-csv a.csv --export-markdown a.md --plot a.svg";
        let (walkby, _game) = capturing(&folder, exports);
        interrupt(&walkby, 1);
        let output = walkby.wait_with_output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && report.contains("40,000 frames"), "{report}");
        for name in ["a.json", "a.csv", "a.md", "a.svg"] {
            assert!(folder.text(name).contains("standard input"), "{name}");
        }
    }

    #[test]
    fn keeps_the_lines_that_the_game_flushes_as_it_ends_and_still_gates() {
        let folder = Folder::new();
        let (walkby, mut game) = capturing(&folder, "--fail-on stall");
        interrupt(&walkby, 1);
        game.write_all(format!("dt=900.000 step=900.000 draw=3.1\n{TWO_FRAMES}dt=").as_bytes())
            .unwrap();
        drop(game);
        let output = walkby.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stdout).contains("40,003 frames"));
    }

    #[test]
    fn keeps_a_capture_that_walkby_has_a_question_about() {
        let (folder, text) = (Folder::new(), "a=16.1 b=17.2\na=17.3 b=16.4\n".repeat(5_000));
        let mut command = Command::new(WALKBY);
        command.args(["compare", "--log", "-"]).env("TMPDIR", folder.path(""));
        let mut walkby = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut game = walkby.stdin.take().unwrap();
        game.write_all(text.as_bytes()).unwrap();
        interrupt(&walkby, 1);
        let said = String::from_utf8(walkby.wait_with_output().unwrap().stderr).unwrap();
        let path = said.split("--log ").nth(1).and_then(|rest| rest.lines().next()).expect(&said);
        assert!(said.contains("--column") && std::fs::read_to_string(path).unwrap() == text);
        assert_eq!(folder.files(), 1);
    }

    #[test]
    fn twice_quits_with_no_report() {
        let folder = Folder::new();
        let (walkby, _game) = capturing(&folder, "--export-json a.json");
        interrupt(&walkby, 2);
        let output = walkby.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len(), folder.files()), (Some(130), 0, 0));
    }
}

#[test]
fn a_game_that_is_killed_at_any_byte_of_a_line_loses_only_that_line() {
    for line in
        [TWO_FRAMES, "dt: 16.125\nstep: -16.125\ndt: 17.250\nstep: -17.250\n", "16.125\n17.250\n"]
    {
        for cut in 0..line.len() {
            let text = line.repeat(40) + &line[..cut];
            let log = log::read(text.as_bytes(), &LogFlags::default());
            let frames =
                log.unwrap_or_else(|error| panic!("{:?}: {error}", &line[..cut])).trace.frames;
            let is_whole = |ms: f64| [16.125, 17.25].iter().any(|it| (ms - it).abs() < 1e-9);
            assert!(
                frames.len() >= 80 && frames.iter().all(|it| is_whole(1e3 * it.length_s)),
                "{cut}"
            );
        }
    }
}

#[test]
fn the_running_count_is_of_frames_and_not_of_lines() {
    let two_lines_each = "dt=16.1\nstep=16.1\ndt=17.2\nstep=17.2\n";
    for (two_frames, pairs) in [(TWO_FRAMES, 300), (TWO_FRAMES, 30_000), (two_lines_each, 40_000)] {
        let (text, mut shown) = ("loading\n".repeat(500) + &two_frames.repeat(pairs), 0);
        let log = log::read_pipe(text.as_bytes(), &LogFlags::default(), |frames| shown = frames);
        assert_eq!(log.unwrap().trace.frames.len(), 2 * pairs);
        assert_near(shown as f64, 2.0 * pairs as f64, 1e-4 * pairs as f64);
    }
}

/// Prints its text over and over, and never ends.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn seconds_stops_a_game_however_much_it_has_printed() {
    let padding = " ".repeat(4000);
    let text = format!("dt=15.0{padding}\ndt=17.0{padding}\n");
    let mut game = Endless(text.into_bytes().into_iter().cycle()).take(100 << 20);
    let flags = LogFlags { seconds: Some(160.0), ..LogFlags::default() };
    let frames = log::read_pipe(&mut game, &flags, drop).unwrap().trace.frames.len();
    assert!((10_000..11_000).contains(&frames) && game.limit() > 50 << 20, "{frames}");
}

#[test]
fn the_help_shows_how_to_pipe_a_game() {
    for command in ["--help", "compare --help"] {
        assert!(Folder::new().run(command).0.contains("| walkby compare --log -"), "{command}");
    }
}
