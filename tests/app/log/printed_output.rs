//! What a game's print statement gives, among whatever else the game prints.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use walkby::log::{self, LogFlags};

use crate::{
    harness::*,
    log::capture_tools::{lengths_ms, read},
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
        "dt: T\n##########",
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
        "dt=T unscaled dt=T",
        r#"{"frame": N, "dt": T}"#,
        "player at 3, 4\ndt: T\nplayer at 3, 5",
        "state=walk dt=T",
    ] {
        assert_eq!(lengths_ms(&read(&printed(line))), TIMES_MS, "{line}");
    }
}

#[test]
fn a_list_on_one_line_or_wrapped_over_several_is_read() {
    let times = "16.5, 9.25, 120.0, 17.75";
    for list in [
        format!("[{}]", [times; 15].join(", ")),
        format!("times: {}\n", [times; 15].join(" ").replace(", ", "; ").replace('.', ",")),
        format!("[ {}]\n", [times; 15].join("\n").replace(',', "")),
        format!("[\n{}\n]\n", [times; 15].join(",\n")),
        [times; 15].join(",").replace(' ', ""),
    ] {
        let log = read(&list);
        assert_eq!((lengths_ms(&log), log.warnings), (TIMES_MS.repeat(15), vec![]), "{list}");
    }
    assert_eq!(lengths_ms(&read(&"16,17,".repeat(40_000))), [16.0, 17.0].repeat(40_000));
}

#[test]
fn the_report_counts_other_output_and_quotes_the_longest_time_in_it() {
    for (header, line) in [("", "T"), ("", "dt: T"), ("dt,step\n", "T,16.0")] {
        let frames = printed(line).repeat(9);
        let text = format!("{header}{frames}Loading level 2\n{frames}Loaded in 350 ms\nBye\n");
        assert_eq!(lengths_ms(&read(&text)), TIMES_MS.repeat(18));
        let (report, _) = Folder::with("log", text).run("compare --log log");
        assert!(
            report.contains("3 lines of other") && report.contains("\"Loaded in 350 ms\""),
            "{report}"
        );
    }
    let text = format!("OpenGL ES 3.3 Renderer\n{}", printed("dt: T").repeat(9));
    assert_eq!(
        read(&text).origin.notes,
        ["Left out 1 line of other output."],
        "it has no time to quote"
    );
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
            (log.trace.frames.len(), log.warnings.len()),
            if is_cut { (4, 1) } else { (5, 0) },
            "{start}{ending}"
        );
    }
    assert_eq!(lengths_ms(&read("16.25\n17.5\n16.125\n17")), [16.25, 17.5, 16.125, 17.0]);
}

#[test]
fn the_report_says_which_number_and_which_unit_were_taken_and_so_does_playing_it() {
    let folder = Folder::with("log", printed("frame N: S s"));
    let (report, warnings) = folder.run("compare --log log");
    assert!(
        report.contains("Read \"frame 0: 0.01650 s\" (line 1) as a frame of 16.5 ms.")
            && warnings.is_empty()
    );
    let (_, notes) = Folder::with("log", printed("dt: T")).run("render -o a.png --log log");
    assert!(notes.contains("\"dt\", as milliseconds"), "{notes}");
}

#[test]
fn a_question_lists_each_reading_with_the_flags_that_take_it() {
    let folder = Folder::with("run.txt", printed("dt=T frame time=3.N ms"));
    folder.command("compare --log run.txt").assert().code(1).stderr(
        "walkby: run.txt has two numbers that could be the frame time. Add one of these:\n  \
         --column dt            4 values, usually 16.5 ms, at most 120.0\n  \
         --column \"frame time\"  4 values, usually 3.1 ms, at most 3.3\n\
         The frame time is the whole time from one frame's start to the next.\n\
         If no number here is that time, print it in each frame, as in dt=16.7.\n",
    );
    for (line, flags) in [
        ("cpu S ms, gpu T ms", &["--column cpu", "--column gpu"][..]),
        ("dt=T raw_dt=3.N", &["--column dt", "--column \"raw dt\""]),
        ("[render] dt=T [physics] dt=8.N", &["--column \"render dt\"", "--column \"physics dt\""]),
        ("update T ms\ndraw S ms", &["--column update", "--column draw", "--column update+draw"]),
        ("T 8T", &["--column 1", "--column 2 --unit ms", "--column 2 --unit us"]),
        ("frame time=3.N elapsed=T", &["--column \"frame time\"", "--column elapsed"]),
        ("avg dt=T", &["--column \"avg dt\""]),
        ("dt=8N3", &["--unit ms", "--unit us"]),
    ] {
        Folder::with("log", printed(line)).asks("compare --log log", flags);
    }
    let folder = Folder::with("log", printed("cpu S ms, gpu T ms"));
    for choice in ["2", "GPU"] {
        assert_eq!(
            folder.compare(&format!("--log log --column {choice}"))["longest_frame_ms"],
            120.0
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
        assert_eq!(read(&text).trace.own_steps_s, Some(vec![0.016; 4]), "{text}");
    }
    let counted = read(&printed("N,T").replacen("", "step,dt\n", 1));
    assert_eq!((counted.trace.own_steps_s, counted.warnings), (None, vec![]));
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
    let steps = read("dt=16.0 step=16.0\ndt=17.0 step=-2.0\ndt=18.0 step=30.0\n").trace.own_steps_s;
    assert_eq!(steps, Some(vec![0.016, -0.002, 0.030]));
    Folder::with("log", "dt=16 step=16\ndt=17\ndt=18 step=15\ndt=16 step=17\n")
        .refuses("compare --log log", &["line 2", "no step"]);
}

#[test]
fn a_unit_is_proved_by_a_frame_rate_or_by_size_and_the_manuals_line_reads_at_any_rate() {
    for (text, first_ms) in [
        (printed("S"), 16.5),
        ("dt=833 fps=1200\ndt=830 fps=1201\n".into(), 0.833),
        ("dt=0.512 step=0.512\ndt=0.498 step=0.498\n".into(), 0.512),
        ("dt=83.312 step=83.312\ndt=81.498 step=81.498\n".into(), 83.312),
    ] {
        assert_eq!(lengths_ms(&read(&text))[0], first_ms, "{text}");
    }
    Folder::with("log", "59.8\n60.1\n60.0\n")
        .asks("compare --log log", &["--unit ms", "--unit us"]);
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
fn a_time_that_may_be_a_frame_in_other_words_is_asked_about() {
    for (usual, odd, name) in [
        ("dt=T", "Slow frame: 80.5 ms", "dt+slow frame"),
        ("dt=T", "!!! hitch of 80.5 ms", "dt+hitch of"),
        ("dt=T", "boss fight dt=80.5", "dt+boss fight dt"),
        ("T", "80.5 loading", "1+1 loading"),
        ("T ms", "hitch of 80.5 ms", "1+hitch of"),
    ] {
        let usual = format!(
            "{0}16.5{1}\n{0}16.9{1}\n",
            &usual[..usual.find('T').unwrap()],
            &usual[usual.find('T').unwrap() + 1..]
        )
        .repeat(9);
        let folder = Folder::with("log", format!("{usual}{odd}\n{usual}"));
        let (alone, quote) =
            (name.split('+').next().unwrap(), if name.contains(' ') { "\"" } else { "" });
        folder.asks(
            "compare --log log",
            &[&format!("--column {alone}"), &format!("--column {quote}{name}{quote}")],
        );
        assert_eq!(folder.compare(&format!("--log log --column {alone}"))["frames"], 36);
    }
}

#[test]
fn a_long_time_is_other_output_unless_a_counter_or_a_clock_shows_that_a_frame_is_missing_there() {
    for line in ["frame N dt=T", "t=C dt=T"] {
        let log = |skipped: usize| {
            let frame = |number: usize| {
                let clock = format!("{:.3}", 0.02 * number as f64);
                line.replace('N', &number.to_string()).replace('C', &clock).replace('T', "20.0")
                    + "\n"
            };
            (0..40).map(frame).collect::<String>()
                + "query: 120 ms\n"
                + &(40 + skipped..80).map(frame).collect::<String>()
        };
        assert_eq!(read(&log(0)).trace.frames.len(), 80);
        Folder::with("log", log(6))
            .asks("compare --log log", &["--column dt", "--column dt+query"]);
    }
}

#[test]
fn a_line_with_the_chosen_name_is_a_frame_whatever_opens_it_and_must_have_a_value() {
    let around = |usual: &str, odd: &[u8]| {
        let usual = printed(usual).repeat(9);
        [usual.as_bytes(), odd, b"\n", usual.as_bytes()].concat()
    };
    for odd in ["### dt=81.2 ###", "[boss] dt=81.2", "// WARN dt: 81.2 ms"] {
        let log = log::read(&around("dt=T", odd.as_bytes())[..], &LogFlags::default()).unwrap();
        assert_eq!(lengths_ms(&log)[36], 81.2, "{odd}");
    }
    for (usual, odd) in [
        ("T", &b"#####"[..]),
        ("T", b"#N/A"),
        ("T", b"NaN"),
        ("dt=T", b"dt=NaN"),
        ("dt=T", b"dt=#####"),
        ("dt=T", b"dt="),
        ("dt=T", b"dt=810 \xb5s"),
        ("dt=T", b"dt=1\xa0234.5"),
    ] {
        Folder::with("log", around(usual, odd)).refuses("compare --log log", &["line 37"]);
    }
    for odd in ["7,#####", "7,#N/A", "7,1,250.50"] {
        Folder::with("log", format!("n,dt\n5,16.5\n6,16.7\n{odd}\n8,16.6\n"))
            .refuses("compare --log log", &["line 4"]);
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
fn a_file_that_is_mostly_something_else_is_no_log() {
    let package = |number: usize| {
        let (name, node) = (format!("node_modules/p{number}"), [8, 18, 12, 14, 6][number % 5]);
        format!(
            "\"{name}\": {{\n\"license\": \"MIT\",\n\"dev\": true,\n\"node\": \">={node}\"\n}},\n"
        )
    };
    Folder::with("log", (0..300).map(package).collect::<String>())
        .asks("compare --log log", &["--column node"]);
    let unity = printed("I/Unity: T\nI/Unity: Debug:Log(Object)\nI/Unity: Mover:Update()");
    assert_eq!(read(&unity.repeat(20)).trace.frames.len(), 80);
}

#[test]
fn a_pipe_of_endless_zeros_or_of_two_times_is_not_read_to_its_end() {
    let hints = LogFlags { seconds: Some(2.0), ..LogFlags::default() };
    let zeros = "0\n".repeat(1_000_000);
    let mut unread = zeros.as_bytes();
    let refusal = log::read_pipe(&mut unread, &hints, drop).unwrap_err();
    assert!(refusal.to_string().contains("is 0") && unread.len() > zeros.len() / 2);

    let late = "loading...\n".repeat(150_000) + &"dt=16.5\ndt=17.5\n".repeat(100_000);
    let frames = log::read_pipe(late.as_bytes(), &hints, drop).unwrap().trace.frames.len();
    assert!((118..10_000).contains(&frames), "{frames}");

    let two_times = "dt=16.5 delta=3.5\ndt=17.5 delta=3.1\n".repeat(100_000);
    let mut unread = two_times.as_bytes();
    assert!(log::read_pipe(&mut unread, &hints, drop).unwrap_err().is::<log::Question>());
    assert!(unread.len() > two_times.len() * 9 / 10, "it asks as soon as the frames have begun");
}

#[test]
fn a_report_names_one_unit_only_if_every_number_is_in_it() {
    let mixed =
        read("dt=17.3ms step=0ns\ndt=17.1ms step=17.1ms\ndt=16.5ms step=16.5ms\n").origin.read_as;
    assert!(
        mixed.unwrap().ends_with("as milliseconds, with the step from \"step\", as mixed units")
    );
}

#[test]
fn rows_in_nested_lists_are_read_as_columns_however_they_are_laid_out() {
    let times_ms: Vec<_> = (0..80).map(|frame| [16.5, 17.25, 15.75][frame % 3]).collect();
    for (row, between) in
        [("[N, T]", ", "), ("(N, T)", ", "), ("[N, T]", ",\n"), ("[\nN,\nT\n]", ",\n")]
    {
        let row = |(frame, ms): (usize, &f64)| {
            row.replace('N', &frame.to_string()).replace('T', &format!("{ms:.2}"))
        };
        let rows: Vec<_> = times_ms.iter().enumerate().map(row).collect();
        let text = format!("[\n{}\n]\n", rows.join(between));
        assert_eq!(lengths_ms(&read(&text)), times_ms, "{text}");
    }
}

#[test]
fn a_table_that_is_lined_up_with_spaces_reads_as_it_does_with_commas() {
    for header in ["dt_ms nobj step", "nobj dt step", "step nobj frame_time"] {
        let cell = |frame: usize, name: &str| match name {
            "nobj" => (200 + frame * frame % 7).to_string(),
            _ => format!("{:.3}", 16.0 + (frame * frame % 5) as f64 / 4.0),
        };
        let row =
            |frame| header.split(' ').map(|name| cell(frame, name)).collect::<Vec<_>>().join("   ");
        let rows: Vec<_> = (0..90).map(row).collect();
        let spaced = format!("{}\n{}\n", header.replace(' ', "   "), rows.join("\n"));
        let [spaced, commas] =
            [read(&spaced), read(&spaced.replace("   ", ","))].map(|log| log.trace);
        assert!(spaced.frames == commas.frames && spaced.frames.len() == 90, "{header}");
        assert!(
            spaced.own_steps_s == commas.own_steps_s && spaced.own_steps_s.is_some(),
            "{header}"
        );
    }
}

#[test]
fn a_missing_or_doubled_step_on_a_line_of_its_own_is_named() {
    let frames = "dt: 16.5\nstep: 16.5\ndt: 17.5\nstep: 17.5\n".repeat(20);
    for (odd, words) in
        [("dt: 16.9\n", ["line 81", "no step"]), ("step: 16.9\n", ["line 79", "several steps"])]
    {
        Folder::with("log", format!("{frames}{odd}{frames}")).refuses("compare --log log", &words);
    }
}

#[test]
fn a_time_that_is_negative_or_has_wrapped_round_is_a_bad_clock_in_any_unit() {
    for (frame, impossible) in [
        ("dt=16.5 step=16.5\ndt=17.5 step=17.5\n", "dt=-0.25 step=-0.25"),
        ("dt=16.5 ms\ndt=17.5 ms\n", "dt=4294966.8 ms"),
        ("dt=0.0165\ndt=0.0175\n", "dt=4294967.29"),
        (
            "dt=16500 us step=16500 us\ndt=17500 us step=17500 us\n",
            "dt=18446744073709551000 us step=18446744073709551000 us",
        ),
    ] {
        let text = format!("{0}{impossible}\n{0}", frame.repeat(40));
        let run = Folder::with("log", text).compare("--log log");
        assert!(kinds(&run) == ["bad-clock"] && run["findings"][0]["line"] == 81, "{run:#}");
    }
    let stamps: String =
        (0..200).map(|it| format!("t={}.5 ms\n", 5000 + 16 * it - 900 * (it / 150))).collect();
    assert_eq!(
        kinds(&Folder::with("log", stamps).compare("--log log --timestamps")),
        ["bad-clock"]
    );
    let real_stall = format!("{0}dt=4200.5\n{0}", "dt=16.6\ndt=16.7\n".repeat(40));
    assert!(kinds(&Folder::with("log", real_stall).compare("--log log")).contains(&"stall"));
}

#[test]
fn a_nested_list_with_a_hole_or_an_odd_row_is_never_read_in_part() {
    for (odd, place) in
        [("[50, null]", 50), ("[null, 16.5]", 97), ("[null, 16.5]", 3), ("[50, 16.5, 3]", 50)]
    {
        let mut rows: Vec<_> =
            (0..100).map(|frame| format!("[{frame}, 16.{}]", frame % 7 + 1)).collect();
        rows[place] = odd.to_owned();
        let read = log::read(format!("[{}]\n", rows.join(", ")).as_bytes(), &LogFlags::default());
        let refusal = read.expect_err(odd).to_string();
        assert!(refusal.contains("null") || refusal.contains("another length"), "{refusal}");
    }
}
