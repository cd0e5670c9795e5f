//! `walkby render`.

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, RgbaImage, imageops};

use crate::support::*;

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
    let mut screen = RgbaImage::new(640, 480);
    let draw = |frame: gif::Frame| {
        let patch =
            RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into_owned())
                .unwrap();
        imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        (DynamicImage::from(screen.clone()).into_rgb8(), frame.delay)
    };
    let file = std::fs::File::open(folder.path("film.gif")).unwrap();
    options.read_info(file).unwrap().into_iter().map(Result::unwrap).map(draw).collect()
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
    let (folder, race) = (Folder::new(), "--race --fps 10 --clock-noise 9 --magnify");
    let pictures = pictures(&folder, &format!("{race} --seconds 2"));
    assert!(pictures[15].0 == folder.render(&format!("{race} --at 1.5")));
    assert!(pictures[15].0 != pictures[14].0);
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
    // Shrunken pirates have too many colours for a GIF, which rounds them to ten levels.
    let still = folder.render("--lesson follow --cure --at 1");
    let is_the_still =
        |index: usize| film[index].0.iter().zip(&*still).all(|(gif, png)| gif.abs_diff(*png) <= 15);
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
    assert!(film[3].0.iter().zip(still.iter()).all(|(a, b)| a.abs_diff(*b) <= 26));
}
