//! What a game's print statement gives, among whatever else the game prints.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use walkby::trace::log::{self, Hints};

use crate::{
    log_formats::{lengths_ms, read},
    support::*,
};

const TIMES_MS: [f64; 4] = [16.5, 9.25, 120.0, 17.75];

/// A line for each frame, with `N` for its number, `T` for its time and `S` for that in seconds.
fn printed(line: &str) -> String {
    let line = |(number, ms): (usize, &f64)| {
        line.replace('N', &number.to_string())
            .replace('T', &format!("{ms:.2}"))
            .replace('S', &format!("{:.5}", ms / 1e3))
            + "\n"
    };
    TIMES_MS.iter().enumerate().map(line).collect()
}

/// A different word for each number.
fn name(number: u32) -> String {
    number.to_string().bytes().map(|digit| (digit + 49) as char).chain(['x']).collect()
}

#[test]
fn the_time_is_found_in_any_shape_of_line() {
    for line in [
        "dt: T",
        "dt=Tms",
        "[game] frame N took T ms",
        "N T",
        "N,T",
        "frame time (s): S",
        "12:30:0N.5 x11 delta T, x = 3.5",
        "T ms (60 fps)",
        "main.js:42 T",
        "T main.js:42:13",
        "fps: 60, frame: T",
        "t=N.5 s dt=T",
        "dt: T ms, gpu: 3.1 ms",
        r#"{"frame": N, "dt": T}"#,
        "player at 3, 4\ndt: T\nplayer at 3, 5",
    ] {
        assert_eq!(lengths_ms(&read(&printed(line))), TIMES_MS, "{line}");
    }
}

#[test]
fn a_list_on_one_line_or_wrapped_over_several_is_read() {
    for list in [
        "[16.5, 9.25, 120.0, 17.75]",
        "16.5 9.25 120 17.75\n",
        "times: 16,5; 9,25; 120,0; 17,75",
        "[ 16.5 9.25\n 120 17.75]\n",
        "16.5,9.25,120,17.75",
    ] {
        let log = read(list);
        assert_eq!((lengths_ms(&log), log.warnings), (TIMES_MS.into(), vec![]), "{list}");
    }
    assert_eq!(lengths_ms(&read("16,17,16,17\n")), [16.0, 17.0, 16.0, 17.0]);
    let long = read(&"16.5,17.25,".repeat(40_000));
    assert_eq!(long.frames.len(), 80_000);
}

#[test]
fn other_output_gets_one_warning_that_counts_it_and_quotes_the_first() {
    for (header, line) in [("", "T"), ("", "dt: T"), ("dt,step\n", "T,16.0")] {
        let log =
            read(&format!("{header}{0}Loading level 2\n{0}Loaded in 350 ms\nBye\n", printed(line)));
        assert_eq!(lengths_ms(&log), [TIMES_MS, TIMES_MS].concat());
        let [warning] = &log.warnings[..] else { panic!("{:?}", log.warnings) };
        assert!(warning.contains(" 3 ") && warning.contains("\"Loading level 2\""), "{warning}");
    }
}

#[test]
fn a_banner_with_commas_is_no_header() {
    for line in ["T", "dt: T"] {
        assert_eq!(
            lengths_ms(&read(&format!("modules: audio, delta, input\n{}", printed(line)))),
            TIMES_MS
        );
    }
}

#[test]
fn a_title_gives_the_unit_only_if_it_names_one_for_the_times() {
    for (title, first_ms) in [
        ("Tom's", 16.5),
        ("the last ten seconds", 16.5),
        ("Loaded in 2 s", 16.5),
        ("Times in us", 0.0165),
        ("took [s]", 16_500.0),
    ] {
        assert_eq!(
            lengths_ms(&read(&format!("{title}\n{}", printed("T"))))[0],
            first_ms,
            "{title}"
        );
    }
}

#[test]
fn a_last_line_with_no_end_is_cut_short_only_if_it_has_lost_digits() {
    for (start, ending, is_cut) in [
        ("", "1", true),
        ("", "16.2", true),
        ("", "6.25", false),
        ("dt: ", "1", true),
        ("7,", "1", true),
        ("7,", "6.25", false),
    ] {
        let header = if start == "7," { "n,dt\n" } else { "" };
        let log = read(&format!("{header}{}{start}{ending}", printed(&format!("{start}T"))));
        assert_eq!(
            (log.frames.len(), log.warnings.len()),
            if is_cut { (4, 1) } else { (5, 0) },
            "{start}{ending}"
        );
    }
    assert_eq!(lengths_ms(&read("16.25\n17.5\n16.125\n17")), [16.25, 17.5, 16.125, 17.0]);
}

#[test]
fn the_report_says_which_shape_and_which_unit_were_taken() {
    let (report, warnings) = Folder::with("log", printed("frame N: S s")).run("compare --log log");
    assert!(
        report.contains("Read the 0.01650 in lines like \"frame 0: 0.01650 s\", as seconds.")
            && warnings.is_empty(),
        "{report}"
    );
}

#[test]
fn playing_a_printed_log_says_so_too() {
    let (_, notes) = Folder::with("log", printed("dt: T")).run("render -o a.png --log log");
    assert!(notes.contains("\"dt\" in lines like \"dt: 16.50\", as milliseconds"), "{notes}");
}

#[test]
fn where_two_numbers_could_be_the_time_column_chooses() {
    let folder = Folder::with("log", printed("cpu S ms, gpu T ms"));
    folder.refuses(
        "compare --log log",
        &["typically 0.0165", "typically 16.5", "--column 1 or --column 2"],
    );
    for choice in ["2", "GPU"] {
        assert_near(
            number(&folder.compare(&format!("--log log --column {choice}"))["longest_frame_ms"]),
            120.0,
            1e-9,
        );
    }
}

#[test]
fn a_step_is_taken_from_a_label_or_a_column_but_not_from_a_counter() {
    for text in [
        printed("dt=T step=16"),
        printed("T 16").replacen("", "dt step\n", 1),
        printed("16,T").replacen("", "step,dt\n", 1),
    ] {
        assert_eq!(read(&text).own_steps_s, Some(vec![0.016; 4]), "{text}");
    }
    let counted = read(&printed("N,T").replacen("", "step,dt\n", 1));
    assert_eq!((counted.own_steps_s, counted.warnings), (None, vec![]));
}

#[test]
fn frames_are_found_below_any_number_of_loading_lines_and_behind_a_hash() {
    let loading: String = (0..21_000).map(|n| format!("Loading {} 1\n", name(n))).collect();
    for text in [loading + &printed("dt=T"), printed("#N T ms")] {
        let log = read(&text);
        assert_eq!((lengths_ms(&log), log.warnings), (TIMES_MS.into(), vec![]));
    }
}

#[test]
fn a_step_may_be_negative_and_one_that_cannot_be_paired_is_refused() {
    let steps = read("dt=16.0 step=16.0\ndt=17.0 step=-2.0\ndt=18.0 step=30.0\n").own_steps_s;
    assert_eq!(steps, Some(vec![0.016, -0.002, 0.030]));
    Folder::with("log", "dt=16 step=16\ndt=17\ndt=18 step=15\ndt=16 step=17\n")
        .refuses("compare --log log", &["line 2", "no step"]);
}

#[test]
fn seconds_are_known_by_their_size_and_what_may_be_frame_rates_gets_a_warning() {
    let log = read(&printed("S"));
    assert_eq!(lengths_ms(&log), TIMES_MS);
    assert!(log.read_as.unwrap().ends_with("as seconds"));
    assert!(read("59.8\n60.1\n60.3\n").warnings[0].contains("frame rates"));
    Folder::with("log", "fps,x\n60,1\n58,5\n")
        .refuses("compare --log log --column fps", &["frame rates"]);
}

#[test]
fn a_game_that_goes_on_printing_is_read_only_for_the_seconds_that_are_asked_for() {
    let mut command = Command::new(WALKBY);
    command.args("compare --log - --seconds 10 --export-json -".split(' '));
    let mut walkby =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The pipe is kept open, with little more than the ten seconds in it.
    let mut game = walkby.stdin.take().unwrap();
    game.write_all("dt=15.0\ndt=17.0\n".repeat(350).as_bytes()).unwrap();
    let output = walkby.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["runs"][0]["frames"], 626);
}

#[test]
fn a_slow_frame_that_is_printed_in_another_sentence_is_never_passed_over() {
    let usual = "dt=16.5\ndt=16.9\n".repeat(9);
    for slow in ["Slow frame detected: 80.5 ms", "!!! hitch of 80.5 ms"] {
        let instead = Folder::with("log", format!("{usual}{slow}\n{usual}"));
        instead.refuses("compare --log log", &["line 19", "slow frame", "--column dt"]);
        assert_eq!(instead.compare("--log log --column dt")["frames"], 36);
        assert_eq!(read(&format!("{usual}dt=80.5\n{slow}\n{usual}")).frames.len(), 37);
    }
    Folder::with("log", printed("time step: S x: T")).refuses("compare --log log", &["could both"]);
}

#[test]
fn a_line_that_is_worded_differently_is_quoted_with_a_flag_that_leaves_it_out() {
    for (usual, odd, flag) in [
        ("dt=T", "net dt=50.00", "--column dt"),
        ("took T ms", "loading took 50.00 ms", "--column took"),
        ("T", "50.00 percent loaded", "--column 1"),
        ("T ms", "hitch of 50.00 ms", "--column 1"),
    ] {
        let folder = Folder::with("log", format!("{0}{0}{odd}\n{0}", printed(usual)));
        for (flags, frames) in [("", 13), (flag, 12)] {
            assert_eq!(folder.compare(&format!("--log log {flags}"))["frames"], frames, "{odd}");
            let (_, warnings) = folder.run(&format!("compare --log log {flags}"));
            assert_eq!(warnings.lines().count(), 1, "{warnings}");
            assert!(warnings.contains(&format!("line 9: \"{odd}\"")), "{warnings}");
            assert_eq!(warnings.contains(flag), flags.is_empty(), "{warnings}");
        }
    }
}

#[test]
fn a_number_is_read_whole_or_refused() {
    for (usual, long) in [
        ("dt=16.5", "dt=1,234.5"),
        ("dt=16.5 ms", "dt=1 234.5 ms"),
        ("dt=16,5", "dt=1.234,5"),
        ("dt=16.5", "dt=1.2345 s"),
        ("[game] 16.5", "[game] 1'234.5"),
        ("frame took 16.5", "frame took 1,234.5"),
    ] {
        let text = format!("{usual}\n{usual}\n{long}\n{usual}\n").replacen("16", "17", 1);
        assert_eq!(lengths_ms(&read(&text)), [17.5, 16.5, 1234.5, 16.5], "{text}");
    }
    Folder::with("log", "dt=17\ndt=16\ndt=1,200\ndt=17\n")
        .refuses("compare --log log", &["line 3", "thousands"]);
    Folder::with("log", "n,dt\n0,16,7\n1,16,5\n2,80,1\n")
        .refuses("compare --log log", &["more cells", "decimal commas"]);
}

#[test]
fn two_labels_on_one_line_are_two_series() {
    for line in ["dt=T slow dt=S", "slow_dt=S dt=T", "dt=T raw_dt=3.N"] {
        let folder = Folder::with("log", printed(line));
        folder.refuses("compare --log log", &["could both"]);
    }
    assert_eq!(lengths_ms(&read(&printed("dt=T unscaled dt=T"))), TIMES_MS);
}

#[test]
fn a_file_that_is_mostly_something_else_is_no_log() {
    let package = |number: usize| {
        let (name, node) = (format!("node_modules/p{number}"), [8, 18, 12, 14, 6][number % 5]);
        format!(
            "\"{name}\": {{\n\"license\": \"MIT\",\n\"dev\": true,\n\"node\": \">={node}\"\n}},\n"
        )
    };
    Folder::with("log", (0..300).map(package).collect::<String>())
        .refuses("compare --log log", &["no frame times"]);
    let unity = printed("I/Unity: T\nI/Unity: Debug:Log(Object)\nI/Unity: Mover:Update()");
    assert_eq!(read(&unity.repeat(20)).frames.len(), 80);
}

#[test]
fn endless_zeros_and_endless_labels_are_refused_early() {
    let hints = Hints { seconds: Some(2.0), ..Hints::default() };
    let zeros = "0\n".repeat(1_000_000);
    let mut unread = zeros.as_bytes();
    let refusal = log::read_pipe(&mut unread, &hints).unwrap_err();
    assert!(refusal.to_string().contains("is 0") && unread.len() > zeros.len() / 2);

    let late = "loading...\n".repeat(150_000) + &"dt=16.5\ndt=17.5\n".repeat(100_000);
    let frames = log::read_pipe(late.as_bytes(), &hints).unwrap().frames.len();
    assert!((118..10_000).contains(&frames), "{frames}");

    let labels: String = (0..100_001).map(|n| format!("{} 1\n", name(n))).collect();
    Folder::with("log", labels).refuses("compare --log log", &["100,000 different labels"]);
}

#[test]
fn a_report_names_one_unit_only_if_every_number_is_in_it() {
    let mixed = read("dt=17.3ms step=0ns\ndt=17.1ms step=17.1ms\ndt=16.5ms step=16.5ms\n").read_as;
    assert!(
        mixed.unwrap().ends_with("as milliseconds, with the step from \"step\", as mixed units")
    );
}
