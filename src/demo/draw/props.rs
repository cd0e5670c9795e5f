//! The lessons' wall and parrot, in the pirate's style: flat colours inside a dark outline.

use image::{Rgb, RgbImage};

use crate::output::colours::{Colour, WHITE, channels};

/// The layout's units to one pixel of the art.
const SCALE: f64 = 2.0;
const OUTLINE: Colour = 0x24_17_2b;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Prop {
    Wall,
    ParrotWingsUp,
    ParrotWingsDown,
    ParrotPerched,
}

const WALL_CAP: &str = "
.tttt.
tTTTTs
TTTTss
SSSSSS";
/// Two courses of brick, laid again and again.
const WALL_BRICKS: &str = "
LLLmLL
lllmll
lldmdd
mmmmmm
LmLLLL
lmllll
dmdldd
mmmmmm";
const WALL_FOOT: &str = "
ttTtts
TTTvTs
vTsVvs
VvVVVv";
const PARROT_BODY: &str = "
................RRR....
...............RRrrrr..
...............Rrww#ee.
...............rrwwweee
...........RRRrrrrwwEee
........RRRrrrrrrrr..e.
....bbqrrrrrrrrrrr.....
.bbbbbbqqrrrrrrrqq.....
bbBBBB...qqqqqqq.......
.............G.G.......";
const WING_UP: &str = "
b.b......
bbbb.....
Bbbbb....
.Bbbyy...
.Bbyyyy..
..ByyyRR.
..ByyRRR.
...yRRRr.
....RRrr.
.....rr..";
const WING_DOWN: &str = "
....RRRr.
...yRRRRr
..ByyyRR.
..Bbyyyy.
.Bbbbyy..
.Bbbbb...
.b.bb....";
const WING_FOLDED: &str = "
.....yyRRr
..bbyyyRRr
Bbbbbyyyr.
.BBBbb....";

fn colour_of_ink(ink: char) -> Option<Colour> {
    Some(match ink {
        '#' => OUTLINE,
        // Feathers.
        'R' => 0xff_7a_5c,
        'r' => 0xe2_3b_30,
        'q' => 0xa3_20_2c,
        'y' => 0xf5_c5_42,
        'b' => 0x3a_8e_e6,
        'B' => 0x1f_4f_9c,
        // Face, beak and feet.
        'w' => 0xfb_f4_e2,
        'e' => 0xf0_c8_80,
        'E' | 'G' => 0x8a_6a_48,
        // Brick, mortar, stone and moss.
        'L' => 0xe0_80_58,
        'l' => 0xc0_58_3c,
        'd' => 0x96_3c_2c,
        'm' => 0xe4_d8_c2,
        't' => 0xdc_e2_ea,
        'T' => 0xb0_ba_c8,
        's' => 0x84_94_ad,
        'S' => 0x5c_68_80,
        'v' => 0x6c_b0_4c,
        'V' => 0x3c_7c_3c,
        _ => return None,
    })
}

impl Prop {
    /// Inside its outline the wall is 12 units thick, as the lesson says.
    fn art_size(self) -> (u32, u32) {
        if self == Self::Wall { (8, 34) } else { (25, 20) }
    }

    /// The prop's size in the layout.
    pub fn size(self) -> (f64, f64) {
        let (width, height) = self.art_size();
        (SCALE * f64::from(width), SCALE * f64::from(height))
    }

    pub fn image(self) -> RgbImage {
        let (width, height) = self.art_size();
        let mut image = RgbImage::from_pixel(width, height, Rgb(channels(WHITE)));
        let parrot_with = |wing| vec![(PARROT_BODY, 1, 6), wing];
        let parts = match self {
            Self::Wall => {
                let courses = (0..3).map(|course| (WALL_BRICKS, 1, 5 + 8 * course));
                [(WALL_CAP, 1, 1)].into_iter().chain(courses).chain([(WALL_FOOT, 1, 29)]).collect()
            }
            Self::ParrotWingsUp => parrot_with((WING_UP, 7, 2)),
            Self::ParrotWingsDown => parrot_with((WING_DOWN, 7, 11)),
            Self::ParrotPerched => parrot_with((WING_FOLDED, 6, 11)),
        };
        let dots = || parts.iter().flat_map(|&(art, left, top)| dots_of(art, left, top));
        for (x, y, _) in dots() {
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                image.put_pixel(x, y, Rgb(channels(OUTLINE)));
            }
        }
        for (x, y, colour) in dots() {
            image.put_pixel(x, y, Rgb(channels(colour)));
        }
        image
    }
}

fn dots_of(art: &str, left: u32, top: u32) -> impl Iterator<Item = (u32, u32, Colour)> {
    (top..).zip(art.lines().skip(1)).flat_map(move |(y, row)| {
        (left..).zip(row.chars()).filter_map(move |(x, ink)| Some((x, y, colour_of_ink(ink)?)))
    })
}
