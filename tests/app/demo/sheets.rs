//! A user's own sheets, seen through `walkby render`.

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::harness::*;

#[test]
fn the_same_art_in_any_form_gives_the_same_picture() {
    let pirate = pirate();
    let recoloured = |background: [u8; 4], alpha| {
        RgbaImage::from_fn(pirate.width(), pirate.height(), |x, y| match pirate.get_pixel(x, y).0 {
            [255, 255, 255] => Rgba(background),
            [red, green, blue] => Rgba([red, green, blue, alpha]),
        })
    };
    let mut padded = RgbImage::from_pixel(640, 480, Rgb([9, 9, 9]));
    imageops::replace(&mut padded, &pirate, 0, 0);
    for (name, bytes) in [
        ("plain.bmp", encoded(pirate.clone(), ImageFormat::Bmp)),
        ("padded.bmp", encoded(padded, ImageFormat::Bmp)),
        ("zero-alpha.BMP", encoded(recoloured([255, 255, 255, 0], 0), ImageFormat::Bmp)),
        ("magenta.bmp", encoded(recoloured([255, 0, 255, 255], 255), ImageFormat::Bmp)),
        ("transparent-png.bmp", encoded(recoloured([0; 4], 255), ImageFormat::Png)),
    ] {
        let picture = Folder::with(name, bytes).render(&format!("--at 3 --sheet {name}"));
        assert_eq!(find_walker(&picture), Some((240, 4)), "{name}");
    }
}

#[test]
fn a_sheet_of_another_size_is_six_equal_frames_fitted_to_his_height() {
    let sheet = RgbImage::from_fn(6 * 8 + 5, 12, |x, _| Rgb([(x / 8 * 40) as u8, 0, 0]));
    let picture =
        Folder::with("sheet", encoded(sheet, ImageFormat::Png)).render("--at 3 --sheet sheet");
    let fifth_frame: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == [160, 0, 0])
        .map(|(x, y, _)| (x, y))
        .collect();
    assert_eq!(
        (fifth_frame.len(), fifth_frame[0], fifth_frame[fifth_frame.len() - 1]),
        (104 * 156, (240, 140), (343, 295))
    );
}

/// Cells of 24×24, each with a block whose colour tells its column and row.
fn grid(columns: u32, rows: u32, background: [u8; 3]) -> Folder {
    let sheet = RgbImage::from_fn(24 * columns, 24 * rows, |x, y| {
        let is_figure = (2..22).contains(&(x % 24)) && (2..22).contains(&(y % 24));
        Rgb(if is_figure { [200, (x / 24) as u8, (y / 24) as u8] } else { background })
    });
    Folder::with("sheet", encoded(sheet, ImageFormat::Png))
}

#[test]
fn a_grid_of_any_size_walks_its_row_in_the_same_time() {
    for (columns, rows, row) in [(1, 1, 1), (4, 4, 3), (7, 1, 1), (8, 2, 2), (9, 1, 1)] {
        let folder = grid(columns, rows, [255; 3]);
        // After 3 s he is 4.7 sixths of the way through a cycle, and a cycle later he is again.
        for at_s in [3.0, 3.0 + 6.0 / 5.4] {
            let picture = folder.render(&format!(
                "--sheet sheet --sheet-grid {columns}x{rows} --sheet-row {row} --at {at_s} \
             --fps 900"
            ));
            let seen = (0..640).map(|x| picture.get_pixel(x, 220).0).find(|pixel| pixel[0] == 200);
            assert_eq!(
                seen,
                Some([200, (4.7 / 6.0 * columns as f32) as u8, row - 1]),
                "{columns}x{rows}"
            );
        }
    }
}

#[test]
fn sheet_frames_walks_only_those_frames_and_refuses_a_range_outside_the_row() {
    let (folder, sheet) = (grid(9, 1, [255; 3]), "--sheet sheet --sheet-grid 9x1 --sheet-frames");
    let column_at = |tenths: u8| {
        let picture = folder.render(&format!("{sheet} 6-9 --at {}", f64::from(tenths) / 10.0));
        (0..640).map(|x| picture.get_pixel(x, 220).0).find(|pixel| pixel[0] == 200).unwrap()[1] + 1
    };
    let mut columns: Vec<_> = (22..36).map(column_at).collect();
    columns.dedup();
    assert_eq!(columns, [6, 7, 8, 9, 6]);
    for (range, words) in [("6-10", "1-9"), ("0-3", "6-9"), ("4-2", "6-9"), ("a", "6-9")] {
        folder.refuses(&format!("render -o a.png {sheet} {range}"), &["--sheet-frames", words]);
        folder.refuses(&format!("{sheet} {range}"), &["--sheet-frames", words]);
    }
}

#[test]
fn a_sheet_that_is_not_six_in_a_row_gets_a_warning_unless_its_grid_is_given() {
    for (columns, rows, warns) in [
        (6, 1, false),
        (1, 1, true),
        (4, 4, true),
        (7, 1, true),
        (8, 1, true),
        (9, 1, true),
        (6, 4, true),
    ] {
        let folder = grid(columns, rows, [255; 3]);
        let warnings =
            |flags: &str| folder.run(&format!("render -o a.png --sheet sheet {flags}")).1;
        assert_eq!(warnings("").contains("--sheet-grid"), warns, "{columns}x{rows}");
        assert_eq!(warnings(&format!("--sheet-grid {columns}x{rows}")), "");
    }
    let own = Folder::with("sheet", include_bytes!("../../../assets/frames.bmp"));
    assert_eq!(own.run("render -o a.png --sheet sheet").1, "");
    grid(4, 2, [255; 3])
        .refuses("render -o a.png --sheet sheet --sheet-grid 4x2 --sheet-row 3", &["from 1 to 2"]);
    grid(4, 2, [255; 3]).refuses("render -o a.png --sheet sheet --sheet-grid 0x2", &["8x1"]);
    grid(1, 1, [255; 3]).refuses("render -o a.png --sheet sheet --sheet-grid 99x1", &["too small"]);
}

#[test]
fn a_flat_cyan_or_teal_background_is_shown_on_white() {
    let picture = |background| grid(6, 1, background).render("--sheet sheet");
    assert!(
        picture([0, 255, 255]) == picture([255; 3]) && picture([0, 128, 128]) == picture([255; 3])
    );
}

#[test]
fn a_grid_in_pixels_or_an_empty_row_is_refused_with_its_cause() {
    let top_row_only = |_, y| image::Rgb(if y < 48 { [200, 30, 30] } else { [255; 3] });
    let sheet = image::RgbImage::from_fn(128, 192, top_row_only);
    let folder = Folder::with("sheet", encoded(sheet, image::ImageFormat::Png));
    let render = "render -o a.png --sheet sheet --sheet-grid";
    folder.refuses(&format!("{render} 32x48"), &["not pixels", "give 4x4"]);
    folder.refuses(&format!("{render} 4x4 --sheet-row 3"), &["row 3", "empty"]);
}
