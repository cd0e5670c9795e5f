//! The real window under a headless sway, at a scale factor of 2.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::{Command, Stdio},
};

use crate::{
    support::*,
    x_server::{Owned, eventually},
};

const NOBODY: u32 = 65_534;

#[test]
#[ignore = "needs sway"]
fn a_lap_takes_six_and_a_half_seconds_with_either_presenter() {
    let folder =
        Folder::with("config", "output * resolution 1600x1200 scale 2\nxwayland disable\n");
    let runtime = folder.path("");
    let mut sway = Command::new("sway");
    sway.args(["-c", "config"])
        .current_dir(&runtime)
        .env("XDG_RUNTIME_DIR", &runtime)
        .stderr(Stdio::null());
    sway.envs([
        ("WLR_BACKENDS", "headless"),
        ("WLR_RENDERER", "pixman"),
        ("WLR_LIBINPUT_NO_DEVICES", "1"),
    ]);
    // sway must be run by an ordinary user.
    if fs::metadata(&runtime).unwrap().uid() == 0 {
        std::os::unix::fs::chown(&runtime, Some(NOBODY), Some(NOBODY)).unwrap();
        sway.uid(NOBODY).gid(NOBODY);
    }
    let _sway = Owned(sway.spawn().expect("install sway"));
    eventually("sway listens", || folder.path("wayland-1").exists().then_some(()));

    for flags in ["--presenter software", "--presenter pixels --vsync on"] {
        let mut walkby = Command::new(WALKBY);
        walkby
            .args(flags.split(' '))
            .args(["--laps", "1", "--export-json", "laps.json"])
            .current_dir(&runtime);
        walkby
            .env("XDG_RUNTIME_DIR", &runtime)
            .env("WAYLAND_DISPLAY", "wayland-1")
            .stdout(Stdio::null());
        let mut walkby = Owned(walkby.spawn().unwrap());
        assert!(eventually("walkby exits", || walkby.0.try_wait().unwrap()).success(), "{flags}");
        let run: serde_json::Value = serde_json::from_str(&folder.text("laps.json")).unwrap();
        assert_near(number(&run["laps"][0]["seconds"]), 6.5, 0.002);
    }
}
