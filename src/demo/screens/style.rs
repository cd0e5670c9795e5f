//! The type, colours and spacing that every screen shares.

use crate::{
    demo::draw::{Area, Font, HEIGHT, Painter, WIDTH},
    output::colours::Colour,
};

pub const LEFT: f64 = 16.0;
pub const RIGHT: f64 = WIDTH - LEFT;
pub const FOOTER: Area = Area::band(HEIGHT - 24.0, HEIGHT);

pub const HEADLINE: Font = Font::bold(19.0);
pub const HEADLINE_BASELINE: f64 = 27.0;
pub const BODY: Font = Font::regular(14.0);
pub const SMALL: Font = Font::regular(12.0);
pub const SMALL_BOLD: Font = Font::bold(12.0);

/// Around the picture, in a window of another shape.
pub const MARGINS: Colour = 0x30_33_40;
/// Something that is out of use, or out of date.
pub const FAINT: Colour = 0x9c_a3_b4;
pub const GROUND: Colour = 0x8a_76_5c;
pub const HINT_YELLOW: Colour = 0xff_f6_d6;
/// Whatever the mouse is over.
pub const HOVER: Colour = 0xcf_de_fa;

/// Where a screen ends: at the footer, which a slide does not have.
pub fn screen_bottom(painter: &Painter) -> f64 {
    if painter.is_slide { HEIGHT } else { FOOTER.top }
}

/// The hint has room for two lines.
pub fn hint_area(painter: &Painter) -> Area {
    Area::band(screen_bottom(painter) - 42.0, screen_bottom(painter))
}

/// A figure as the screens write it. From a thousand up it has commas, and no decimals.
pub fn figure(value: f64, decimals: usize) -> String {
    if value < 999.95 {
        return format!("{value:.decimals$}");
    }
    crate::output::with_commas(value.round() as usize)
}
