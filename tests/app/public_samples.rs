//! Real captures from PresentMon's and CapFrameX's tests, and Jason Summers's BMP Suite. They are
//! not in this repository: `WALKBY_SAMPLES` names a folder that holds `frame-logs/` and `bmp/`.

use std::{fs, path::PathBuf};

use walkby::{
    log::{self, LogFlags},
    timing::Method,
    walk::Rules,
};

use crate::harness::*;

fn samples(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WALKBY_SAMPLES").expect("WALKBY_SAMPLES is not set")).join(name)
}

#[test]
#[ignore = "needs WALKBY_SAMPLES"]
fn the_captures_give_the_right_figures_the_right_cause_and_no_winner() {
    for (file, program, frames, errors_ms) in [
        ("presentmon-current.csv", "PresentBench.exe", 258, [5.512, 5.56, 5.61]),
        ("presentmon-v2.csv", "PresentBench.exe", 258, [5.512, 5.56, 5.61]),
        ("presentmon-v1.csv", "PresentBench.exe", 259, [5.513, 5.56, 5.61]),
        ("farcry.csv", "FarCryNewDawn.exe", 1171, [4.078, 4.06, 4.10]),
    ] {
        let run = Folder::with("log", fs::read(samples("frame-logs").join(file)).unwrap())
            .compare("--log log");
        assert_eq!((&run["program"], &run["frames"]), (&program.into(), &frames.into()));
        assert_near(score(&run, "variable", "error_ms"), errors_ms[0], 0.0005);
        assert_near(score(&run, "blended", "error_ms"), errors_ms[1], 0.005);
        assert_near(score(&run, "average", "error_ms"), errors_ms[2], 0.005);
        assert_steady_keeps_its_promise(&run);
        assert!(run["recommended"].is_null(), "{file}");
        assert!(kinds(&run).contains(&"off-refresh"), "{file}");
        assert!(
            run["verdict"].as_str().unwrap().contains("frames reach the screen unevenly"),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs WALKBY_SAMPLES"]
fn variables_error_is_presentmons_own_frame_by_frame() {
    for (file, column) in
        [("presentmon-current.csv", "MsAnimationError"), ("presentmon-v2.csv", "AnimationError")]
    {
        let bytes = fs::read(samples("frame-logs").join(file)).unwrap();
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        let column = reader.headers().unwrap().iter().position(|name| name == column).unwrap();
        let rows = reader.records().map(Result::unwrap).filter(|row| &row[2] == "0x2A70D2CAC00");
        let mut theirs_ms = rows.map(|row| row[column].parse::<f64>().ok());

        let (frames, mut matched) =
            (log::read(&bytes[..], &LogFlags::default()).unwrap().trace.frames, 0);
        walkby::analysis::score(&frames, &[Method::Variable], Rules::default(), |frame, lanes| {
            let ours_s = frame.shown_s().and(lanes[0].error_s);
            if let (Some(ours_s), Some(theirs_ms)) = (ours_s, theirs_ms.next().unwrap()) {
                assert_near(ours_s * 1e3, theirs_ms, 0.001);
                matched += 1;
            }
        });
        assert_eq!(matched, frames.iter().filter(|frame| frame.shown_s().is_some()).count() - 1);
    }
}

#[test]
#[ignore = "needs WALKBY_SAMPLES"]
fn every_valid_bmp_gives_the_picture_of_its_plain_twin() {
    let picture = |name: &str| {
        Folder::with("sheet", fs::read(samples("bmp").join(name)).unwrap()).render("--sheet sheet")
    };
    for twins in [
        &["rgb24", "rgb24pal", "rgb32", "rgb32bf"][..],
        &["pal8", "pal8-0", "pal8os2", "pal8rle", "pal8topdown", "pal8v4", "pal8v5"],
        &["pal4", "pal4rle"],
        &["pal1", "pal1wb"],
        &["rgb16-565", "rgb16-565pal"],
    ] {
        let plain = picture(&format!("{}.bmp", twins[0]));
        assert!(twins.iter().all(|name| picture(&format!("{name}.bmp")) == plain), "{twins:?}");
    }
    for file in fs::read_dir(samples("bmp")).unwrap() {
        let picture = picture(file.unwrap().file_name().to_str().unwrap());
        assert!((140..296).any(|y| picture.get_pixel(280, y).0 != [255; 3]));
    }
}
