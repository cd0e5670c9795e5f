//! Each tool's log, in small fixtures whose right figures can be worked out by hand.

use walkby::log::{self, Log, LogFlags, Unit};

use crate::harness::*;

#[track_caller]
pub fn read(text: &str) -> Log {
    log::read(text.as_bytes(), &LogFlags::default()).unwrap()
}

fn ms(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e6
}

pub fn lengths_ms(log: &Log) -> Vec<f64> {
    log.trace.frames.iter().map(|frame| ms(frame.length_s)).collect()
}

fn started_and_shown_ms(log: &Log) -> Vec<(f64, Option<f64>)> {
    log.trace.frames.iter().map(|frame| (ms(frame.start_s), frame.shown_s().map(ms))).collect()
}

const TIMELINE_MS: [(f64, Option<f64>); 3] = [(0.0, Some(15.0)), (11.0, None), (32.0, Some(49.5))];

#[test]
fn presentmons_versions_and_its_kin_give_one_timeline() {
    let columns = "Application,ProcessID,SwapChainAddress";
    let presents = "MsBetweenPresents,MsInPresentAPI,MsUntilDisplayed";
    let rows = "g.exe,1,0x1,10,1,5\ng.exe,1,0x1,20,2,NA\ng.exe,1,0x1,15.5,1,4\n";
    let json = r#" {"Info":{"ProcessName":"g.exe"},"Runs":[
        {"CaptureData":{"MsBetweenPresents":[10,20],"MsInPresentAPI":[1,2],
            "MsUntilDisplayed":[5,0],"Dropped":[false,true]}},
        {"CaptureData":{"MsBetweenPresents":[15.5],"MsUntilDisplayed":[4]}}]}"#;
    for (tool, text) in [
        ("PresentMon", format!("{columns},{presents}\n{rows}")),
        (
            "PresentMon",
            format!(
                "{columns},Dropped,msInPresentAPI,msBetweenPresents,msUntilDisplayed\n\
             g.exe,1,0x1,0,1,10,5\ng.exe,1,0x1,1,2,20,0\ng.exe,1,0x1,0,1,15.5,4\n"
            ),
        ),
        (
            "PresentMon",
            format!(
                "{columns},FrameTime,DisplayLatency\ng.exe,1,0x1,11,15\ng.exe,1,0x1,21,NA\n\
             g.exe,1,0x1,9,17.5\n"
            ),
        ),
        (
            "PresentMon",
            format!(
                "{columns},CPUBusy,CPUWait,DisplayLatency\ng.exe,1,0x1,10,1,15\n\
             g.exe,1,0x1,19,2,NA\ng.exe,1,0x1,8,1,17.5\n"
            ),
        ),
        (
            "OCAT",
            format!(
                "{columns},{presents},Motherboard,OS\n{}",
                rows.replacen(",5\n", ",5,\"Board, rev 2\",Windows\n", 1)
            ),
        ),
        (
            "FrameView",
            format!("{columns},{presents},GPU0Clk(MHz)\n{}", rows.replace('\n', ",1800\n")),
        ),
        ("CapFrameX", format!("//Comment=it's \"odd, this\n//Cpu=4\n{columns},{presents}\n{rows}")),
        ("CapFrameX", json.to_owned()),
    ] {
        let log = read(&text);
        assert_eq!(started_and_shown_ms(&log), TIMELINE_MS, "{text}");
        assert_eq!(
            (log.origin.tool.unwrap(), log.origin.program.as_deref(), log.warnings.len()),
            (tool, Some("g.exe"), 0)
        );
    }
}

#[test]
fn format_1_of_a_recording_opens_whole() {
    let log = read(
        "walkby_format,start_ms,shown_ms,clock_ms\n1,0.0,15.0,-0.5\n1,11.0,NA,10.0\n\
             1,32.0,49.5,33.0\n",
    );
    assert_eq!(started_and_shown_ms(&log), TIMELINE_MS);
    assert_eq!(
        log.trace.frames.iter().map(|frame| ms(frame.clock_s)).collect::<Vec<_>>(),
        [-0.5, 10.0, 33.0]
    );
}

#[test]
fn logs_of_frame_times_alone_show_each_frame_as_the_next_starts() {
    let facts = "os,cpu,gpu,ram,kernel,driver\nLinux,\"A, B\",C,16000,6.1,Mesa\n\
             fps,frametime,cpu_load,elapsed\n";
    for (tool, text) in [
        ("MangoHud", format!("{facts}100,10,5,10000000\n50,20,5,30000000\n64.5,15.5,5,45500000\n")),
        (
            "MangoHud",
            format!("{facts}100,10000,5,10000000\n50,20000,5,30000000\n64.5,15500,5,45500000\n"),
        ),
        ("FRAPS", "Frame, Time (ms)\n 1,  0.000\n 2, 10.000\n 3, 30.000\n 4, 45.500\n".into()),
        ("a plain list", "10\n20\n15.5".into()),
        ("a plain list", "My game, level 1\n\nframe time\n10,0\n20,0\n15,5\n".into()),
        ("a plain list", "# from a print statement\n10ms\n20000µs\n0.0155 s\n".into()),
        ("a plain list", ",,n,dt\n,,0,10\n,,n,dt\n,,1,20\n,,2,15.5\n".into()),
        ("a plain list", "ms\n10\nms\n20\n15.5\n".into()),
        ("a plain list", "dt_s\n0.01\n0.02\n0.0155\n".into()),
        ("a plain list", "frame,frame_time_ms\n0,10\n1,20\n2,15.5\n".into()),
    ] {
        let log = read(&text);
        assert_eq!(
            started_and_shown_ms(&log),
            [(0.0, Some(10.0)), (10.0, Some(30.0)), (30.0, Some(45.5))],
            "{text}"
        );
        assert_eq!((log.origin.tool.unwrap(), log.warnings.len()), (tool, 0), "{text}");
    }
}

#[test]
fn a_unit_that_is_given_is_used() {
    for (text, unit) in
        [("0.0002\n0.0001\n", Unit::S), ("0.2\n0.1\n", Unit::Ms), ("200\n100\n", Unit::Us)]
    {
        let log = log::read(text.as_bytes(), &LogFlags { unit: Some(unit), ..LogFlags::default() })
            .unwrap();
        assert_eq!(lengths_ms(&log), [0.2, 0.1]);
    }
}

#[test]
fn a_capture_that_was_killed_is_read_up_to_its_last_whole_row() {
    let whole = "Application,MsBetweenPresents,MsUntilDisplayed,Mode\ng,10,1,a\ng,20,1,a\n";
    for ending in ["g", "g,1", "g,15,2", "g,1\n", "g,1\0\0\0"] {
        let log = read(&format!("{whole}{ending}"));
        assert_eq!(lengths_ms(&log), [10.0, 20.0]);
        assert!(log.warnings[0].contains("line 4, which is cut short"), "{:?}", log.warnings);
    }
}

#[test]
fn the_busiest_program_but_the_compositor_is_taken_unless_another_is_named() {
    let rows = [
        ("dwm.exe,1,0x1,8\n", 9),
        ("Game.exe,2,0x1,16\n", 5),
        ("Game.exe,2,0x2,99\n", 2),
        ("chat.exe,3,0x1,50\n", 3),
    ];
    let header = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n";
    let folder = Folder::with(
        "log",
        header.to_owned() + &rows.map(|(row, count)| row.repeat(count)).concat(),
    );
    for (flag, program, frames) in
        [("", "Game.exe", 7), ("--process CHAT", "chat.exe", 3), ("--process 1", "dwm.exe", 9)]
    {
        let run = folder.compare(&format!("--log log {flag}"));
        assert_eq!((&run["program"], &run["frames"]), (&program.into(), &frames.into()));
    }
    folder.refuses("compare --log log --process other", &["Game.exe", "chat.exe"]);
    assert_eq!(
        read(&format!("{header}{}", rows[0].0.repeat(2))).origin.program.unwrap(),
        "dwm.exe"
    );
}

#[test]
fn swap_chains_that_follow_one_another_are_one_run_and_one_that_overlaps_is_named() {
    let capture = |rows: &[(&str, usize)]| {
        let rows: String = rows.iter().map(|(rows, count)| rows.repeat(*count)).collect();
        read(&format!("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n{rows}"))
    };
    let [first, second] = ["g.exe,2,0xA,16\n", "g.exe,2,0xB,20\n"];
    let in_turn = capture(&[(first, 100), (second, 50), (first, 70)]);
    assert_eq!(lengths_ms(&in_turn), [vec![16.0; 100], vec![20.0; 50], vec![16.0; 70]].concat());
    assert_near(in_turn.trace.frames[219].start_s, 3.704, 1e-9);
    let side_by_side = capture(&[(&[first, first, second].concat(), 50)]);
    assert_eq!(lengths_ms(&side_by_side), [16.0; 100]);
    assert!(
        side_by_side.origin.notes[0].contains("0xB (50 frames)"),
        "{:?}",
        side_by_side.origin.notes
    );
}

#[test]
fn sampled_rows_get_a_warning_and_no_verdict() {
    let folder = Folder::with(
        "log",
        "fps,frametime,elapsed\n60,16.6,100000000\n50,20,200000000\n60,16.7,300000000\n",
    );
    let (text, warnings) = folder.run("compare --log log");
    assert!(
        warnings.contains("samples, not frames") && text.contains("cannot show stutter"),
        "{warnings}{text}"
    );
}

#[test]
fn alternate_frames_of_1_and_4_ms_on_standard_input_are_400_fps() {
    let output = Folder::new()
        .command("compare --log - --export-json -")
        .write_stdin("1\n4\n".repeat(50))
        .unwrap();
    let run = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["runs"][0];
    for (key, expected) in
        [("frames", 100.0), ("fps", 400.0), ("median_frame_ms", 1.0), ("p99_frame_ms", 4.0)]
    {
        assert_near(number(&run[key]), expected, 1e-9);
    }
    assert_near(score(run, "variable", "error_ms"), 3.0, 1e-9);
}

#[test]
fn a_display_time_of_0_is_a_dropped_frame_and_capframex_1_7_4_times_from_the_start() {
    let json = |in_call: &str, until: &str| {
        format!(
            r#"{{"Runs":[{{"CaptureData":{{"MsBetweenPresents":[{}],"MsInPresentAPI":[{in_call}],
            "MsUntilDisplayed":[{until}],"Dropped":[false,false,false]}}}}]}}"#,
            if in_call == "0,0,0" { "11,21,9" } else { "10,20,15.5" }
        )
    };
    for text in [
        "CPUBusy,CPUWait,DisplayLatency\n10,1,15\n19,2,0\n8,1,17.5\n".to_owned(),
        json("1,2,1", "5,0,4"),
        json("0,0,0", "15,0,17.5"),
    ] {
        assert_eq!(started_and_shown_ms(&read(&text)), TIMELINE_MS, "{text}");
    }
}

#[test]
fn generated_frames_are_left_out_and_their_own_time_goes_to_the_next_frame() {
    for (columns, pair) in [
        ("FrameTime,DisplayLatency", "AMD AFMF,0,20\nApplication,16,28\n"),
        ("MsBetweenPresents,MsUntilDisplayed", "AMD AFMF,16,10\nApplication,16,18\n"),
        ("MsBetweenPresents,MsUntilDisplayed", "Intel XeSS-FG,7,10\nApplication,9,10\n"),
        ("MsBetweenPresents,MsUntilDisplayed", "Intel XeSS-FG,8,10\nApplication,8,10\n"),
    ] {
        let log = read(&format!("FrameType,{columns}\n{}", pair.repeat(3)));
        assert_eq!(lengths_ms(&log), [16.0; 3], "{pair}");
        assert!(log.warnings[0].contains("3 generated frames"));
    }
}

#[test]
fn a_frame_shown_before_the_one_above_it_counts_as_never_shown() {
    let log = read("FrameTime,DisplayLatency\n10,30\n10,15\n10,30\n");
    assert_eq!(started_and_shown_ms(&log), [(0.0, Some(30.0)), (10.0, None), (20.0, Some(50.0))]);
    assert!(log.warnings[0].contains("1 frame as never shown"));
}

#[test]
fn joined_logs_and_footers_lose_no_row() {
    let mangohud =
        |rows: &str| format!("os,cpu,gpu\nLinux,A,B\nfps,frametime,elapsed,note\n{rows}");
    for text in [
        mangohud("100,10,10000000,note\n50,20,30000000,a\n")
            + &mangohud("64.5,15.5,15500000,note\n"),
        "EVENTS,FrameTime,GPU\n,10,1\nGC,20,1\n,15.5,1,7\n\
             EVENTS,FrameTime,GPU,Late\n[HasHeaderRowAtEnd],1,[platform],Windows"
            .to_owned(),
    ] {
        let log = read(&text);
        assert_eq!(
            (lengths_ms(&log), log.warnings, log.trace.is_sampled),
            (vec![10.0, 20.0, 15.5], vec![], false)
        );
    }
}

#[test]
fn afterburners_rows_are_samples() {
    let log = read(
        "00, date, Hardware monitoring log v1.6\n02, date, GPU usage ,Frametime,Frametime\n\
             03, date, Frametime ,ms\n80, date, 99,16.5,16.5\n80, date, 98,17.5,17.5\n",
    );
    assert_eq!(
        (log.origin.tool.unwrap(), log.trace.is_sampled, lengths_ms(&log)),
        ("MSI Afterburner", true, vec![16.5, 17.5])
    );
}

#[test]
fn any_table_is_read_with_column_timestamps_and_unit() {
    for (text, flags) in [
        (
            "Stats since: 5ns\n---PROFILEDATA---\nFlags,Vsync,\n0,900000000000,\n\
             0,900010000000,\n0,900030000000,\n---PROFILEDATA---\nViews: 3, 4\n",
            "--column vsync --timestamps --unit ns",
        ),
        (
            "50.00, 60.0, True\n50.01, 60.0, False\n50.03, 60.0, True\n",
            "--column 1 --timestamps --unit s",
        ),
        ("n;took (s)\n0;0,01\n1;0,02\n", "--column 2"),
        ("cpu gpu\n3.5 10\n3.1 20\n", "--column gpu"),
        ("1700000000000\n1700000000010\n1700000000030\n", "--timestamps"),
        ("10000000\n20000000\n", "--unit ns"),
    ] {
        let run = Folder::with("log", text).compare(&format!("--log log {flags}"));
        assert_eq!(run["frames"], 2, "{text}");
        assert_near(number(&run["mean_frame_ms"]), 15.0, 1e-6);
    }
    Folder::with("log", "a,b\n1,2\n").refuses("compare --log log --column c", &["\"c\"", "a, b"]);
    Folder::with("log", "inf,1\n16,1\n17,1\n")
        .refuses("compare --log log --column 1", &["line 1", "inf"]);
    Folder::with("log", "5\n21\n9\n")
        .refuses("compare --log log --timestamps", &["line 3", "goes back"]);
}

#[test]
fn values_that_only_rise_need_timestamps_unless_they_could_be_frames_and_unit_says_so() {
    let rising = |by: u32| (0..30).map(|n| format!("{}.5\n", 10 + by * n)).collect::<String>();
    let clock = Folder::with("log", rising(40));
    clock.asks("compare --log log --unit ms", &["--timestamps"]);
    let slowing = Folder::with("log", rising(2));
    slowing.asks("compare --log log", &["--timestamps", "--unit ms"]);
    assert_eq!(slowing.compare("--log log --unit ms")["frames"], 30);
}

#[test]
fn the_gap_between_two_joined_logs_of_timestamps_is_no_frame() {
    let hints = LogFlags { timestamps: true, ..LogFlags::default() };
    for text in [
        "n,time_ms\n1,0\n2,10\n3,30\nn,time_ms\n1,9000\n2,9015.5\n",
        "time_ms\n0\n10\n30\ntime_ms\n9000\n9015.5\n",
    ] {
        assert_eq!(lengths_ms(&log::read(text.as_bytes(), &hints).unwrap()), [10.0, 20.0, 15.5]);
    }
}

#[test]
fn a_short_table_is_found_above_a_long_footer_and_below_unreals_percentiles() {
    let footer = "Thanks for playing.\n".repeat(30);
    let folder = Folder::with("log", format!("n,cost\n1,16.5\n2,17.5\n3,16.1\n{footer}"));
    assert_eq!(kinds(&folder.compare("--log log --column cost")), ["too-short"]);

    let chart = "Percentile,Frame (ms), GT (ms)\n25,16.1,5.0\n50,16.6,5.1\n75,17.0,5.2\n\
                 Time (sec),Frame (ms), GT (ms)\n0.01,10.0,5.0\n0.03,20.0,5.5\n0.05,15.5,5.1\n";
    assert_eq!(lengths_ms(&read(chart)), [10.0, 20.0, 15.5]);
}

#[test]
fn a_capframex_capture_loses_an_opening_of_up_to_three_seconds_in_another_mode() {
    for (composed, frames_left) in [(100, 500), (200, 600)] {
        let modes = [vec![4; composed], vec![3; 600 - composed]].concat();
        let columns = serde_json::json!({"MsBetweenPresents": vec![20; 600], "PresentMode": modes});
        let json = format!(r#"{{"Runs":[{{"CaptureData":{columns}}}]}}"#);
        assert_eq!(Folder::with("log", json).compare("--log log")["frames"], frames_left);
    }
}

#[test]
fn too_few_seconds_for_one_frame_get_one_line() {
    let json = r#"{"Runs":[{"CaptureData":{"MsBetweenPresents":[16,16],"MsInPresentAPI":[5,5]}}]}"#;
    assert_eq!(Folder::with("log", json).compare("--log log --seconds 0.001")["frames"], 1);
    Folder::with("log", json)
        .refuses("compare --log log --skip 0.001 --seconds 0.001", &["leaves no frame"]);
}

#[test]
fn a_tool_and_a_program_are_named_only_where_the_log_names_them() {
    let table = read("Time,FPS,FrameTime\n0.017,60,16500\n0.034,57,17500\n");
    assert_eq!(
        (table.origin.tool.unwrap(), lengths_ms(&table)),
        ("a plain list", vec![16.5, 17.5])
    );
    for no_name in ["", "<unknown>", "<error>"] {
        let header = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n";
        let rows = format!("{no_name},77,0x1,16\n").repeat(3);
        let alone = read(&format!("{header}{rows}"));
        assert_eq!(alone.origin.first_reading.unwrap(), "Read the frames of process 77.");
        let log = read(&format!("{header}{rows}{}", "game.exe,3,0x1,50\n".repeat(2)));
        let warning = "took game.exe (id 3); --process chooses another: a program with no name (id 77, 3 frames)";
        assert!(log.warnings.iter().any(|words| words == warning), "{:?}", log.warnings);
    }
}
