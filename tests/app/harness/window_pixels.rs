//! Reads the real window's pixels as a user would.

use image::{RgbImage, imageops};

use crate::harness::{find_walker, x_server::Walkby};

pub const PRESENTERS: [&str; 2] = ["software", "pixels"];
pub const GREEN: [u8; 3] = [0x0a, 0x78, 0x3c];
pub const RED: [u8; 3] = [0xc8, 0x28, 0x28];

pub fn has_colour(
    picture: &RgbImage,
    colour: [u8; 3],
    [left, top, width, height]: [u32; 4],
) -> bool {
    imageops::crop_imm(picture, left, top, width, height)
        .to_image()
        .pixels()
        .any(|pixel| pixel.0 == colour)
}

/// The first screen's buttons, by their place from the left.
pub const VSYNC: u32 = 0;
pub const SLEEP: u32 = 1;
pub const CAP: u32 = 2;

/// The rectangle of the words on one of those buttons.
pub fn button(place: u32) -> [u32; 4] {
    [16 + 154 * place, 90, 146, 26]
}

pub fn is_on(picture: &RgbImage, place: u32) -> bool {
    has_colour(picture, GREEN, button(place))
}

/// Whether the footer's Pause is underlined.
pub fn is_paused(picture: &RgbImage) -> bool {
    picture.get_pixel(700, 479).0 == [0x14, 0x50, 0xc8]
}

/// Waits until he is seen in two places.
#[track_caller]
pub fn assert_walks(walkby: &Walkby) {
    let first =
        find_walker(&walkby.wait_for("he is in view", |picture| find_walker(picture).is_some()));
    walkby
        .wait_for("he moves", |picture| find_walker(picture).is_some_and(|now| Some(now) != first));
}

/// Whether a setting that has no button of its own, such as the factor cap, shows as on.
pub fn has_extra(picture: &RgbImage) -> bool {
    has_colour(picture, GREEN, [0, 120, 640, 19])
}

/// The part of a lesson's screen that its lanes, its timeline and its code are in.
pub fn lesson_lanes(picture: &RgbImage) -> RgbImage {
    image::imageops::crop_imm(picture, 0, 80, 854, 350).to_image()
}
