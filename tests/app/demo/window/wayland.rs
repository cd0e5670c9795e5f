//! The real window under a headless sway, which paces frames as a monitor would.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::{Command, Stdio},
    time::Duration,
};

use image::RgbImage;
use serde_json::Value;

use crate::harness::{
    window_pixels::{GREEN, RED, has_colour},
    x_server::{Owned, eventually},
    *,
};

const NOBODY: u32 = 65_534;

struct Sway {
    _process: Owned,
    folder: Folder,
}

impl Sway {
    fn start(output: &str) -> Self {
        let folder = Folder::with(
            "config",
            format!("output * {output}\nxwayland disable\ndefault_border none\n"),
        );
        let runtime = folder.path("");
        let mut sway = Command::new("sway");
        sway.args(["-c", "config"])
            .current_dir(&runtime)
            .env("XDG_RUNTIME_DIR", &runtime)
            .stderr(Stdio::null());
        sway.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_HEADLESS_OUTPUTS", if output.contains("HEADLESS-2") { "2" } else { "1" }),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        // sway must be run by an ordinary user.
        if fs::metadata(&runtime).unwrap().uid() == 0 {
            std::os::unix::fs::chown(&runtime, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let process = Owned(sway.spawn().expect("install sway"));
        eventually("sway listens", || folder.path("wayland-1").exists().then_some(()));
        Self { _process: process, folder }
    }

    fn client(&self, program: &str, arguments: &str) -> Command {
        let mut client = Command::new(program);
        client.args(arguments.split_whitespace()).current_dir(self.folder.path(""));
        client.env("XDG_RUNTIME_DIR", self.folder.path("")).env("WAYLAND_DISPLAY", "wayland-1");
        client
    }

    fn walkby(&self, flags: &str) -> Owned {
        Owned(
            self.client(WALKBY, &format!("{flags} --export-json laps.json"))
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    #[track_caller]
    fn finish(&self, mut walkby: Owned) -> Value {
        assert!(eventually("walkby exits", || walkby.0.try_wait().unwrap()).success());
        serde_json::from_str(&self.folder.text("laps.json")).unwrap()
    }

    #[track_caller]
    fn command(&self, command: &str) {
        let mut files =
            fs::read_dir(self.folder.path("")).unwrap().map(|file| file.unwrap().path());
        let socket = files.find(|path| path.to_string_lossy().contains("sway-ipc"));
        let mut client = self.client("swaymsg", command);
        assert!(client.env("SWAYSOCK", socket.unwrap()).output().unwrap().status.success());
    }

    fn picture(&self) -> Option<RgbImage> {
        let png = self.client("grim", "-").output().expect("install grim").stdout;
        Some(image::load_from_memory(&png).ok()?.into_rgb8())
    }
}

#[test]
#[ignore = "needs sway"]
fn a_lap_takes_six_and_a_half_seconds_with_either_presenter_at_a_scale_factor_of_2() {
    let sway = Sway::start("resolution 1600x1200 scale 2");
    for flags in ["--presenter software", "--presenter pixels --vsync on"] {
        let run = sway.finish(sway.walkby(&format!("{flags} --laps 1")));
        assert_near(number(&run["laps"][0]["seconds"]), 6.5, 0.002);
    }
}

#[test]
#[ignore = "needs sway"]
fn at_a_scale_of_125_percent_the_window_is_not_smaller_than_its_picture() {
    let floating = "for_window [app_id=walkby] floating enable";
    let sway = Sway::start(&format!("resolution 1600x1200 scale 1.25\n{floating}"));
    let _walkby = sway.walkby("--scale 1 --cap 30 --lesson summary");
    let white_share = eventually("the window shows", || {
        let picture = sway.picture()?;
        let white = |row: image::buffer::Pixels<_>| {
            row.filter(|pixel: &&image::Rgb<u8>| pixel.0 == [255; 3]).count()
        };
        let widest = picture.rows().map(white).max().filter(|&widest| widest > 100)?;
        Some(widest as f64 / f64::from(picture.width()))
    });
    assert!(white_share >= 854.0 / 1600.0, "{white_share}");
}

/// "on" alone is two green letters. "on, by timer" is longer, and "ignored" is red.
fn vsync_reading(picture: &RgbImage) -> &'static str {
    let has = |colour, left| has_colour(picture, colour, [left, 90, 159 - left, 26]);
    match (has(GREEN, 16), has(GREEN, 105) || has(RED, 16)) {
        (true, false) => "on",
        (false, false) => "off",
        _ => "something else",
    }
}

#[test]
#[ignore = "needs sway"]
fn vsync_holds_pixels_to_the_compositors_rate_until_v_frees_it_and_the_overlay_agrees() {
    // Slow enough that any machine beats it, and unlike any rate that walkby would assume.
    const REFRESH_HZ: f64 = 12.0;
    let sway = Sway::start(&format!("mode --custom 854x480@{REFRESH_HZ}Hz"));
    let walkby = sway.walkby("--presenter pixels --vsync on --laps 3");
    eventually("it reads on", || sway.picture().filter(|picture| vsync_reading(picture) == "on"));
    // Long enough for a driver that ignores vsync to be caught.
    std::thread::sleep(Duration::from_secs(8));
    assert_eq!(vsync_reading(&sway.picture().unwrap()), "on");
    // The pause lets walkby take the new keyboard's layout first.
    assert!(sway.client("wtype", "-s 500 v -s 300").status().expect("install wtype").success());
    eventually("it reads off", || sway.picture().filter(|picture| vsync_reading(picture) == "off"));

    let laps = sway.finish(walkby)["laps"].take();
    let (held, freed) = (&laps[0], &laps[2]);
    assert!(held["vsync"] == true && freed["vsync"] == false && freed["mixed"] == false, "{laps}");
    assert_near(number(&held["fps"]), REFRESH_HZ, 0.1 * REFRESH_HZ);
    assert!(number(&freed["fps"]) > 1.5 * REFRESH_HZ, "{laps}");
}

#[test]
#[ignore = "needs sway"]
fn under_vsync_time_stops_at_the_last_frame_before_the_window_was_hidden() {
    let sway = Sway::start("mode --custom 854x480@30Hz");
    let walkby = sway.walkby("--presenter pixels --vsync on --laps 1 --record frames.csv");
    let is_white = |pixel: &image::Rgb<u8>| pixel.0 == [255; 3];
    eventually("the window shows", || sway.picture().filter(|it| it.pixels().any(is_white)));
    for workspace in [2, 1] {
        std::thread::sleep(Duration::from_secs(2));
        sway.command(&format!("workspace {workspace}"));
    }
    let run = sway.finish(walkby);
    assert!(number(&run["seconds"]) > 8.0, "it waited while it was hidden: {run}");
    let longest_ms = number(&sway.folder.compare("--log frames.csv --skip 0")["longest_frame_ms"]);
    assert!(longest_ms < 400.0, "{longest_ms}");
}

#[test]
#[ignore = "needs sway"]
fn a_lesson_runs_at_the_rate_of_the_monitor_that_its_window_is_on() {
    for (monitor, refresh_hz) in [("HEADLESS-1", 20.0), ("HEADLESS-2", 50.0)] {
        let sway = Sway::start(&format!(
            "scale 1\noutput HEADLESS-1 mode --custom 854x480@20Hz\n\
             output HEADLESS-2 mode --custom 854x480@50Hz\n\
             for_window [app_id=walkby] move container to output {monitor}"
        ));
        let run = sway.finish(sway.walkby("--lesson rates --seconds 5"));
        // Up to one second of the five may go at the other monitor's rate.
        assert_near(number(&run["fps"]), refresh_hz, 6.0);
    }
}
