//! Bad input gets one line with the cause and the remedy, and costs no file.

use crate::harness::*;

#[test]
fn a_bad_flag_value_is_named_with_its_range() {
    let may_be_zero = [
        "--sleep",
        "--load",
        "--jitter",
        "--hitch",
        "--clock-noise",
        "--seed",
        "render -o a.png --at",
    ];
    let positive = [
        "--cap",
        "--max-factor",
        "--base-fps",
        "--average-frames",
        "--tick-rate",
        "--refresh",
        "--timer-resolution",
        "--hitch 9 --hitch-every",
        "--laps",
        "--seconds",
        "--scale",
        "compare --fps",
        "compare --seconds",
        "render -o a.gif --fps",
        "render -o a.gif --seconds",
    ];
    for flag in may_be_zero.iter().chain(&positive) {
        let zero = positive.contains(flag).then_some("0");
        for value in ["-1", "NaN", "inf", "1e300", "fast"].into_iter().chain(zero) {
            let name = flag.rsplit(' ').next().unwrap();
            Folder::new().refuses(&format!("{flag} {value}"), &[name, value, "number from"]);
        }
    }
}

#[test]
fn a_wrong_name_or_a_clash_of_flags_is_explained() {
    for (arguments, words) in [
        ("--method smooth", &["smooth", "fixed-raw, snapped"][..]),
        ("--vsync maybe", &["maybe", "on, off"]),
        ("--capp 5", &["--capp", "'--cap'"]),
        ("compare --scenario lag", &["lag", "coarse-timer"]),
        ("compare --fps 60 --log a", &["--fps", "--log"]),
        ("compare --hitch-every 2", &["--hitch <MS>"]),
        ("compare --plot a.png", &["SVG"]),
        ("compare --export-json - --export-csv -", &["another export"]),
        ("compare --export-json a --export-csv ./a", &["another output"]),
        ("compare --fps 60,100000", &["ten million"]),
        ("compare --scenario ntsc --seconds 1000000", &["ten million"]),
        ("--lesson walls", &["walls", "whole-pixels"]),
        ("compare --log a --column 0", &["from 1"]),
        ("compare --log a --fail-on lag", &["lag", "spikes"]),
        ("compare --log - --log -", &["only one log"]),
        ("render -o a.png --log a --log b", &["only one log"]),
        ("--cure", &["--lesson"]),
        ("--lesson wall --laps 1", &["--lesson", "--laps"]),
        ("render", &["--output"]),
        ("render --output a.jpg", &[".png or .gif"]),
        ("render --output a.png --seconds 2", &["--at"]),
        ("render --output a.gif --seconds 301", &["300"]),
    ] {
        let folder = Folder::new();
        folder.refuses(arguments, words);
        assert_eq!(folder.files(), 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_compare_and_render() {
    let folder = Folder::with("laps.json", "mine");
    folder.refuses("--export-json laps.json", &["no display", "walkby compare", "walkby render"]);
    assert_eq!((folder.text("laps.json").as_str(), folder.files()), ("mine", 1));
}

#[test]
fn an_unwritable_output_is_refused_before_any_work() {
    for flag in [
        "--export-json",
        "--record",
        "compare --log missing --export-csv",
        "render --sheet missing --output",
    ] {
        Folder::new()
            .refuses(&format!("{flag} nowhere/a.png"), &["cannot write nowhere/a.png", "folder"]);
    }
    Folder::new().refuses("--record .", &["it is a folder"]);
}

#[test]
fn an_output_never_overwrites_an_input() {
    let folder = Folder::with("a.png", "16\n17\n");
    for arguments in [
        "compare --log a.png --export-csv ./a.png",
        "--log a.png --record a.png",
        "--sheet a.png --export-json a.png",
        "render --sheet a.png --output a.png",
    ] {
        folder.refuses(arguments, &["also an input"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.png", folder.path("link")).unwrap();
        folder.refuses("compare --log a.png --export-csv link", &["also an input"]);
    }
    assert_eq!(folder.text("a.png"), "16\n17\n");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let folder = Folder::with("real.csv", "old");
    fs::set_permissions(folder.path("real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.csv", folder.path("link")).unwrap();
    folder.run("compare --fps 5 --export-csv link --export-json /dev/null");
    assert!(folder.path("link").is_symlink() && folder.text("real.csv").starts_with("source,"));
    assert_eq!(fs::metadata(folder.path("real.csv")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_bad_log_gets_its_line_and_its_cause() {
    for (log, words) in [
        ("", &["empty"][..]),
        ("\u{feff}\r\n\r\n", &["empty"]),
        ("MsBetweenPresents,Dropped\n", &["0 frames"]),
        ("16\n", &["1 frame"]),
        ("0\n0\n", &["is 0"]),
        ("16\n\n\n-3\n17\n", &["line 4", "-3", "negative"]),
        ("dt=16\ndt=oops\ndt=17\n", &["line 2", "oops"]),
        ("dt=16\ndt=inf\ndt=17\n", &["line 2", "inf"]),
        ("inf\n16\n17\n", &["line 1", "inf"]),
        ("title\r\nn,ms\r\n0,16\r\n1,slow\r\n2,17\r\n", &["line 4", "slow", "not a number"]),
        ("n,dt\r0,16\r1,17\r2,oops", &["line 4", "oops"]),
        ("dt: 16\nBye\ndt: -2\ndt: 17\n", &["line 3", "negative"]),
        ("Log Name,Avg FPS,Time (ms)\na,60,9000\n", &["summary", "_Log.csv"]),
        ("FPS: 60\nFPS: 58\nFPS: 61\n", &["frame rates"]),
        ("frame 1\nframe 2\nframe 3\n", &["no frame times"]),
        ("Dear diary,\nit was 3 in the morning.\n", &["no frame times"]),
        ("16\n#DIV/0!\n17\n", &["line 2", "#DIV/0!"]),
        ("16\n#¡VALOR!\n17\n", &["line 2", "#¡VALOR!"]),
        (&("16.5\n".repeat(30) + "21.Feb\n17.5\n"), &["line 31", "21.Feb"]),
        ("16\nNone\n17\n", &["line 2", "None"]),
        (&("16.5\n".repeat(100) + "1650.0\n"), &["line 101", "the sum"]),
        ("16\nErr:502\n17\n", &["line 2", "Err:502"]),
        ("16\n17\n16\n1e30\n", &["line 4", "too long"]),
        ("16.5\n16,5\n", &["line 2", "decimal mark"]),
        ("n,dt\n0,16.5\n1,\"17,5\n2,18\n", &["line 3"]),
        ("fps\n60\n59\n", &["frame rates"]),
        ("PK\u{3}\u{4}\0\0", &["not text"]),
        (
            "Application,MsBetweenPresents\na,16\na,-1\na,16\n",
            &["line 3", "MsBetweenPresents", "negative"],
        ),
        ("Frame, Time (ms)\n1, 0\n2, 16\n3, 9\n", &["line 4", "goes back"]),
        ("walkby_format,start_ms,shown_ms,clock_ms\n2,0,0,0\n", &["line 2", "update walkby"]),
        (r#"{"Runs":[{"CaptureData":{"MsBetweenPresents":[16,-1]}}]}"#, &["frame 2", "negative"]),
        (r#"{"Runs":[{"CaptureData":{"MsBetweenPresents":[16,"#, &["line 1", "CapFrameX"]),
    ] {
        Folder::with("log", log).refuses("compare --log log", words);
    }
    Folder::new().refuses("compare --log missing.csv", &["missing.csv", "check the path"]);
    Folder::new().refuses("compare --log .", &["folder"]);
    Folder::with("log", "1".repeat(2 << 20)).refuses("compare --log log", &["1 MB"]);
    Folder::with("log", "1\n".repeat(10_000_001)).refuses("compare --log log", &["ten million"]);
    Folder::with("log", "16\n17\n")
        .refuses("render --log log --output a.png --at 5", &["lasts only 0.03 s"]);
}

#[test]
fn a_bad_sheet_gets_its_cause() {
    let whole = include_bytes!("../../../assets/frames.bmp");
    let claiming =
        |side: u32| [&whole[..18], &side.to_le_bytes(), &side.to_le_bytes(), &whole[26..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a BMP or PNG"),
        (b"a shopping list".to_vec(), "not a BMP or PNG"),
        (whole[..30].to_vec(), "cut short"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (claiming(8193), "8192"),
        (claiming(2_000_000_000), "8192"),
    ] {
        Folder::with("sheet.bmp", bytes).refuses("--sheet sheet.bmp", &["sheet.bmp", cause]);
    }
}

#[test]
fn frames_of_no_length_are_refused_even_after_a_start_up_that_has_one() {
    let folder = Folder::with("log", "dt=500 ms\n".to_owned() + &"dt=0 ms\n".repeat(200));
    folder.refuses("compare --log log", &["is 0", "more decimals"]);
}

#[test]
fn vsync_at_on_a_stretch_of_a_recording_in_which_nothing_was_shown_does_not_panic() {
    let row = |frame: u32| {
        let shown = if frame < 5 { "NA".to_owned() } else { (16 * frame + 3).to_string() };
        format!("1,{0},{shown},{0}\n", 16 * frame)
    };
    let rows: String = (0..200).map(row).collect();
    let folder = Folder::with("log", format!("walkby_format,start_ms,shown_ms,clock_ms\n{rows}"));
    let (report, _) = folder.run("compare --log log --seconds 0.05 --vsync-at 60");
    assert!(report.contains("4 never shown") && report.contains("too-short"), "{report}");
}
