//! The lessons' wall and parrot, in the pirate's style: flat colours inside a dark outline.

use image::{Rgb, RgbImage};

use crate::output::colours::{Colour, WHITE, channels};

/// Screen pixels to one pixel of the art, as for the pirate in those lessons.
const SCALE: u32 = 2;
const OUTLINE: Colour = 0x24_17_2b;

#[derive(Clone, Copy, PartialEq)]
pub enum Prop {
    Wall,
    ParrotWingsUp,
    ParrotWingsDown,
    ParrotPerched,
    ParrotOutline,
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
    pub const ALL: [Self; 5] = [
        Self::Wall,
        Self::ParrotWingsUp,
        Self::ParrotWingsDown,
        Self::ParrotPerched,
        Self::ParrotOutline,
    ];

    /// The prop's size on the screen. Inside its outline the wall is 12 px thick, as the lesson
    /// says.
    pub fn size(self) -> (i32, i32) {
        if self == Self::Wall { (16, 84) } else { (50, 40) }
    }

    pub fn image(self) -> RgbImage {
        let (width, height) = self.size();
        let mut image = RgbImage::from_pixel(width as u32, height as u32, Rgb(channels(WHITE)));
        let parrot_with = |wing| vec![(PARROT_BODY, 1, 6), wing];
        let parts = match self {
            Self::Wall => {
                let courses = (0..4).map(|course| (WALL_BRICKS, 1, 5 + 8 * course));
                [(WALL_CAP, 1, 1)].into_iter().chain(courses).chain([(WALL_FOOT, 1, 37)]).collect()
            }
            Self::ParrotWingsUp | Self::ParrotOutline => parrot_with((WING_UP, 7, 2)),
            Self::ParrotWingsDown => parrot_with((WING_DOWN, 7, 11)),
            Self::ParrotPerched => parrot_with((WING_FOLDED, 6, 11)),
        };
        let dots = || parts.iter().flat_map(|&(art, left, top)| dots_of(art, left, top));
        for (x, y, _) in dots() {
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                paint(&mut image, x, y, OUTLINE);
            }
        }
        dots().for_each(|(x, y, colour)| paint(&mut image, x, y, colour));
        image
    }
}

fn dots_of(art: &str, left: u32, top: u32) -> impl Iterator<Item = (u32, u32, Colour)> {
    (top..).zip(art.lines().skip(1)).flat_map(move |(y, row)| {
        (left..).zip(row.chars()).filter_map(move |(x, ink)| Some((x, y, colour_of_ink(ink)?)))
    })
}

fn paint(image: &mut RgbImage, x: u32, y: u32, colour: Colour) {
    for dot in 0..SCALE * SCALE {
        image.put_pixel(SCALE * x + dot % SCALE, SCALE * y + dot / SCALE, Rgb(channels(colour)));
    }
}
