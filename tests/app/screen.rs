//! Reads the real window's pixels as a user would.

use image::{RgbImage, imageops};

use crate::{support::find_walker, x_server::Walkby};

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

/// Whether the toggle on a row of the overlay reads as on.
pub fn is_on(picture: &RgbImage, row: u32) -> bool {
    has_colour(picture, GREEN, [356, 4 + 15 * row, 284, 14])
}

pub fn is_paused(picture: &RgbImage) -> bool {
    has_colour(picture, RED, [0, 83, 350, 14])
}

/// Waits until he is seen in two places.
#[track_caller]
pub fn assert_walks(walkby: &Walkby) {
    let first =
        find_walker(&walkby.wait_for("he is in view", |picture| find_walker(picture).is_some()));
    walkby
        .wait_for("he moves", |picture| find_walker(picture).is_some_and(|now| Some(now) != first));
}

/// Whether the line under the ground shows that X or a disturbance is in use.
pub fn has_extra(picture: &RgbImage) -> bool {
    has_colour(picture, GREEN, [0, 315, 400, 14])
}
