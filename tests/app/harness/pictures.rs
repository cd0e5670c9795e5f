//! The pirate's sheet, and where a picture shows him.

use image::{DynamicImage, ImageFormat, RgbImage};

pub fn pirate() -> RgbImage {
    image::load_from_memory(include_bytes!("../../../assets/frames.bmp")).unwrap().into_rgb8()
}

/// The walker's `x` and frame, if a picture at a scale of 1 shows all of him. His feet are not looked at,
/// since the flag may stand beside them.
pub fn find_walker(picture: &RgbImage) -> Option<(u32, u32)> {
    let sheet = pirate();
    let is_inked = |x: &u32| (140..273).any(|y| picture.get_pixel(*x, y).0 != [255; 3]);
    let first_ink = (0..640).find(is_inked)?;
    let shows = |&(left, pose): &(u32, u32)| {
        let expected = |x: u32, y| match x.checked_sub(left).filter(|&x| x < 101) {
            Some(x) => sheet.get_pixel(3 + 104 * pose + x, y).0,
            None => [255; 3],
        };
        (0..133).all(|y| (0..640).all(|x| picture.get_pixel(x, 140 + y).0 == expected(x, y)))
    };
    let lefts = first_ink.saturating_sub(40)..=first_ink.min(640 - 101);
    lefts.flat_map(|left| (0..6).map(move |pose| (left, pose))).find(shows)
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
