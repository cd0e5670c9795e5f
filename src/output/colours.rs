//! Colours, shared by the window and the plots.

use crate::timing::Method;

/// `0x00RRGGBB`.
pub type Colour = u32;

pub const WHITE: Colour = 0xff_ff_ff;
pub const INK: Colour = 0x1c_1c_28;
/// This grey is dark, because a projector washes out thin strokes: 9 to 1 against white.
pub const GREY: Colour = 0x44_48_55;
pub const RULE: Colour = 0xc8_cc_d4;
pub const WASH: Colour = 0xf0_f2_f6;
pub const KEY: Colour = 0x14_50_c8;
pub const GOOD: Colour = 0x0a_78_3c;
pub const BAD: Colour = 0xc8_28_28;

/// Splits a colour into red, green and blue.
pub const fn channels(colour: Colour) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// Each method's colour is dark enough to read as text on white.
pub fn colour_of(method: Method) -> Colour {
    match method {
        Method::Locked => 0xc8_28_28,
        Method::Variable => 0xc8_64_00,
        Method::Blended => 0x8c_6e_14,
        Method::Average => 0xb4_32_96,
        Method::Fixed => 0x14_64_c8,
        Method::FixedRaw => 0x64_46_c8,
        Method::Snapped => 0x00_82_96,
        Method::Steady => 0x0a_82_3c,
    }
}
