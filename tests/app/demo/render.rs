//! `walkby render`.

use std::collections::HashMap;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, RgbaImage, imageops};

use crate::harness::*;

#[test]
fn a_png_shows_him_where_the_method_has_taken_him() {
    for (arguments, x, pose) in [
        ("--at 3", 240, 4),
        ("--at 3 --fps 5", 240, 4),
        ("--at 3 --fps 5000 --base-fps 144", 240, 4),
        ("--at 3 --method fixed", 238, 4),
        ("--at 3 --fps 30 --method locked", 60, 2),
        ("--at 9 --scenario whole-ms-cap --method locked", 224, 3),
    ] {
        assert_eq!(find_walker(&Folder::new().render(arguments)), Some((x, pose)), "{arguments}");
    }
}

/// Each picture of a GIF as a viewer builds it up, with its delay in hundredths of a second.
fn pictures(folder: &Folder, arguments: &str) -> Vec<(RgbImage, u16)> {
    folder.run(&format!("render --output film.gif {arguments}"));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(std::fs::File::open(folder.path("film.gif")).unwrap()).unwrap();
    let mut screen = RgbaImage::new(film.width().into(), film.height().into());
    let draw = |frame: gif::Frame| {
        let patch =
            RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into_owned())
                .unwrap();
        imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        (DynamicImage::from(screen.clone()).into_rgb8(), frame.delay)
    };
    film.into_iter().map(Result::unwrap).map(draw).collect()
}

/// A GIF has 256 colours, so it may round the rarer ones to six levels. The PNG's commonest
/// colours must be exact, and the mean error small.
fn is_close(gif: &RgbImage, png: &RgbImage) -> bool {
    let mut counts = HashMap::new();
    png.pixels().for_each(|colour| *counts.entry(colour).or_insert(0) += 1);
    let is_common = |colour| counts[colour] > png.pixels().len() / 100;
    let mut pixels = gif.pixels().zip(png.pixels());
    let errors = || gif.iter().zip(png.iter()).map(|(gif, png)| gif.abs_diff(*png));
    pixels.all(|(gif, png)| gif == png || !is_common(png))
        && errors().all(|error| error <= 26)
        && errors().map(f64::from).sum::<f64>() < 0.5 * png.len() as f64
}

#[test]
fn a_gif_plays_at_true_speed_with_no_delay_that_browsers_would_stretch() {
    for (arguments, count) in
        [("--fps 5", 5), ("--fps 30", 30), ("--fps 1000", 50), ("--fps 0.5", 1)]
    {
        let delays: Vec<_> = pictures(&Folder::new(), &format!("--seconds 1 {arguments}"))
            .into_iter()
            .map(|(_, delay)| delay)
            .collect();
        assert_eq!((delays.len(), delays.iter().sum::<u16>()), (count, 100), "{arguments}");
        assert!(delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn a_gifs_pictures_are_the_pngs_of_the_same_moments() {
    let (folder, race) = (Folder::new(), "--race --fps 5 --clock-noise 9 --magnify");
    let pictures = pictures(&folder, &format!("{race} --seconds 2"));
    let still = folder.render(&format!("{race} --at 1.6"));
    assert!(is_close(&pictures[8].0, &still) && !is_close(&pictures[7].0, &still));
}

#[test]
fn every_lesson_renders_and_cure_at_switches_it_to_what_cure_shows() {
    let folder = Folder::new();
    for name in LESSONS {
        let lesson = |flags: &str| folder.render(&format!("--lesson {name} {flags}"));
        let (fault, cure) = (lesson("--at 1.4"), lesson("--at 1.4 --cure"));
        assert!(fault != cure && fault == lesson("--at 1.4 --cure-at 2"), "{name}");
        assert!(cure == lesson("--at 3.4 --cure-at 2"), "{name}");
    }
    let film = pictures(&folder, "--lesson follow --cure-at 1 --fps 5");
    assert_eq!(film.iter().map(|(_, delay)| delay).sum::<u16>(), 750);
    let still = folder.render("--lesson follow --cure --at 1");
    let is_the_still = |index: usize| is_close(&film[index].0, &still);
    assert_eq!([9, 10, 11].map(is_the_still), [false, true, false]);
}

#[test]
fn a_gif_of_a_sheet_with_more_colours_than_a_palette_stays_close_to_it() {
    let sheet =
        RgbImage::from_fn(624, 156, |x, y| Rgb([(x * 2) as u8, y as u8, (x + y) as u8 & 0x7f]));
    let folder = Folder::with("sheet", encoded(sheet, ImageFormat::Png));
    let (film, still) = (
        pictures(&folder, "--sheet sheet --fps 1 --seconds 4"),
        folder.render("--sheet sheet --fps 1 --at 3"),
    );
    assert!(is_close(&film[3].0, &still));
}

#[test]
fn the_dial_is_set_from_the_command_line_and_a_flag_that_would_do_nothing_is_refused() {
    let folder = Folder::new();
    let lesson = |flags: &str| folder.render(&format!("--lesson whole-pixels {flags}"));
    assert!(lesson("--dial 144") == lesson("") && lesson("--dial 61") != lesson(""));
    for (flags, words) in [
        ("--fps 61", "--dial"),
        ("--dial 62", "50, 61, 75"),
        ("--jitter 3", "--jitter"),
        ("--method fixed", "--method"),
        ("--graph", "--graph"),
        ("--vsync on", "--vsync"),
        ("--pan", "rates, ticks, smoothing and refresh"),
    ] {
        folder.refuses(&format!("render -o a.png --lesson whole-pixels {flags}"), &[words]);
    }
}

#[test]
fn a_slide_of_any_screen_is_16_by_9_with_no_footer_and_no_key() {
    const KEY_CAPS_BORDER: [u8; 3] = [0x9c, 0xa3, 0xb4];
    let folder = Folder::new();
    for screen in ["--at 7", "--race", "--lesson ticks", "--lesson refresh --cure"] {
        let has_a_key = |flags: &str| {
            let picture = folder.render(&format!("{screen} {flags}"));
            assert_eq!(picture.dimensions(), (854, 480));
            // The top edge of a key is a run of its border's colour.
            picture.as_raw().windows(3 * 8).any(|run| run.chunks(3).all(|it| it == KEY_CAPS_BORDER))
        };
        assert!(has_a_key("") && !has_a_key("--slide"), "{screen}");
    }
    let film = pictures(&folder, "--lesson ticks --slide --seconds 1 --fps 5");
    assert!(is_close(&film[3].0, &folder.render("--lesson ticks --slide --at 0.6")));
}

#[test]
fn a_lessons_default_slide_shows_its_point() {
    const OUTLINE: [u8; 3] = [0x14, 0x50, 0xc8];
    const TEAR: [u8; 3] = [0xc8, 0x28, 0x28];
    let count_in_the_lanes = |flags: &str, colour: [u8; 3]| {
        let picture = Folder::new().render(flags);
        let lanes = imageops::crop_imm(&picture, 160, 170, 300, 80).to_image();
        lanes.pixels().filter(|pixel| pixel.0 == colour).count()
    };
    assert!(count_in_the_lanes("--lesson ticks --cure", OUTLINE) > 100);
    assert!(count_in_the_lanes("--lesson refresh", TEAR) >= 300);
}

#[test]
fn scale_enlarges_the_pirate_with_hard_edges_and_draws_the_text_afresh() {
    let folder = Folder::new();
    let small = folder.render("--fps 2 --at 1.5");
    let enlarged = RgbImage::from_fn(2562, 1440, |x, y| *small.get_pixel(x / 3, y / 3));
    let large = folder.render("--fps 2 --at 1.5 --scale 3");
    // His stage is 640 units wide.
    let rows = |picture: &RgbImage, top, height| {
        imageops::crop_imm(picture, 0, top, 3 * 640, height).to_image()
    };
    assert_eq!(large.dimensions(), (2562, 1440));
    assert!(rows(&large, 3 * 140, 3 * 156) == rows(&enlarged, 3 * 140, 3 * 156));
    assert!(rows(&large, 0, 100) != rows(&enlarged, 0, 100));
    assert!(is_close(&pictures(&folder, "--fps 2 --seconds 2 --scale 3")[3].0, &large));
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_the_file_is_being_written_leaves_no_draft() {
    let folder = Folder::new();
    // The draft exists for under a millisecond, so the signal often comes too late.
    let is_interrupted = |_: &u32| {
        let mut render = std::process::Command::new(WALKBY);
        render.args("render -o a.png --scale 2".split(' ')).current_dir(folder.path(""));
        let mut render = render.spawn().unwrap();
        // The shell's own loop is quick enough to catch a draft.
        let script = format!(
            "until [ -s .walkby-* ] || [ -e a.png ]; do :; done; [ -e a.png ] || kill -INT {}",
            render.id()
        );
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script]).current_dir(folder.path(""));
        shell.timeout(std::time::Duration::from_secs(60)).output().unwrap();
        let status = render.wait().unwrap();
        assert_eq!(image::open(folder.path("a.png")).unwrap().width(), 1708);
        std::fs::remove_file(folder.path("a.png")).unwrap();
        assert_eq!(folder.files(), 0);
        !status.success()
    };
    assert_eq!((0..200).filter(is_interrupted).take(3).count(), 3, "the signal never landed");
}
