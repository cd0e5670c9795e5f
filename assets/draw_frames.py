#!/usr/bin/env python3
"""Draws frames.bmp, the walker's six frames. Needs Pillow: `python3 assets/draw_frames.py`.

Each frame is 33x52 art pixels, scaled three times. A frame lasts 22.2 screen px of
travel, so a planted boot moves back 7 or 8 art pixels from one frame to the next.
"""

import math
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT, SCALE = 33, 52, 3
HIP_X = 15

PALETTE = {
    "#": "24172b",  # outline
    "h": "453561", "H": "65508a", "j": "30244a",  # hat
    "g": "f5c542", "G": "b9822a",  # gold
    "p": "f2574b", "P": "ffa184", "q": "b02e3c",  # plume and sash
    "s": "f7c398", "S": "d98f6a", "n": "ee8f7a",  # skin, its shade, nose
    "b": "d9661f", "B": "f59a3c", "d": "963c1c",  # beard
    "w": "fbf4e2", "W": "cfc2ac", "V": "9c8f86",  # linen
    "c": "1f8a80", "C": "47b8a0", "k": "155a60", "K": "10414c",  # coat
    "l": "7a4a2b", "L": "a8703d", "m": "52301f", "M": "3b2420",  # leather
    "t": "c9d6e3", "T": "8494ad",  # steel
}
# The far arm and leg stand in the body's shadow.
SHADED = str.maketrans("wWcCkLlmsgp", "WVkkKlmMSGq")

HEAD = """
.........hHHHH......
........hHHHHhh.....
..gg...hhHHhhhh...gg
..hgg..hhhhhhhh.gggh
..jhhgggghhhhggghhh.
...jhhhhhgggghhhhj..
....jjjjhhhhhhjjj...
.....qppqSSSSSS.....
.....bbbsssddds.....
.....bbbbsssw#s.....
.....bSsbsssw#sss...
.....bSsbbssssssnn..
.....ddgbbsnnsBSnn..
......g.bbbBBBBBB...
.......gbbBBb#wwB...
........bbbbbbbb....
........dbbBbbBbb...
.........dbbbbbbb...
..........ddbbbd....
............ddd.....
"""
# The feather and the cutlass swing once a step, a little behind the body's bob.
PLUMES = ["""
...........
...PPPP....
.PPppppPp..
Ppppqqqppp.
ppq....qq..
pq.........
q..........
""", """
PP.........
pPPPPP.....
qpppppPPp..
.qqppppppp.
...qqq.qq..
""", """
...........
...........
....PPPPp..
..PPpppppp.
.Ppppqqqq..
.Ppqq......
.ppq.......
.pq........
..q........
"""]
TORSO = """
...CCCC.....
..CCcccww...
.CCccccgww..
.Cccccccgww.
.cccccccgwW.
.kccccccgww.
.kccccccgwww
.kccccccgwww
.kkcccccgwWW
.qpppppppppp
.qqqqqqqqqqq
"""
COAT_TAILS = ["""
....kkccccg
...kkcccccg
...kccccckg
..kkcckccg.
..kccckccg.
.ggggggggg.
""", """
....kkccccg
..kkkcccccg
.kkccccckg.
gkccckcccg.
.gggkcccg..
....ggggg..
"""]
CUTLASSES = ["""
..............
.........g....
.........gLLLg
t......ttglllG
tt..tttttG....
.ttttttTTG....
..TTTTT.......
""", """
..............
.........g....
tt.......gLLLg
.ttttttttglllG
..TTtttTTG....
....TTT..G....
""", """
..............
.........g.LLg
.........gLllG
........tgl...
......tttG....
..t.ttttTG....
..ttttTT......
...TTT........
"""]
FIST = """
sss
sss
SSs
"""
# Boots by pose, each with the column and row of its ankle.
BOOTS = {
    "heel": ("""
LLLLL....
LLLLl....
.mlll..Ll
..mlllLll
..mllllm.
..mllmm..
...mm....
""", 3, 3),
    "flat": ("""
LLLLLL..
lLLLLl..
.mlll...
.mlll...
.mllgLl.
.mllllll
.mm.mmmm
""", 2, 3),
    "toe": ("""
...LL...
..lLLLL.
.mlllLL.
mllll...
mlll....
.mlgLl..
..mllll.
""", 2, 3),
    "lifted": ("""
......LL.
.....lLLL
.MllllLLL
MMlllllL.
MMlgl....
.Mlll....
MlllL....
MlllL....
.Mll.....
""", 4, 3),
    "swing": ("""
..LLLLL.
.lLLLLl.
.mlll...
mlll....
mllgL...
mmllll..
..mmlll.
""", 2, 3),
}
# One leg through the cycle: knee, ankle and boot. x counts from the hip.
LEG_POSES = [
    ((5, 39), (9, 47), "heel"),
    ((5, 40), (3, 47), "flat"),
    ((-1, 39), (-4, 47), "flat"),
    ((-4, 40), (-10, 47), "toe"),
    ((0, 41), (-7, 44), "lifted"),
    ((6, 37), (3, 44), "swing"),
]
# The arm on that leg's side swings against it: elbow and hand, from the shoulder.
ARM_POSES = [
    ((-5, 2), (-10, 5)),
    ((-5, 3), (-8, 6)),
    ((0, 6), (5, 11)),
    ((4, 5), (10, 6)),
    ((3, 5), (8, 8)),
    ((0, 6), (4, 11)),
]
BOB = [1, 2, 0]  # contact, down, passing


def stamp(art, left, top):
    rows = art.strip("\n").split("\n")
    return {(left + x, top + y): ink
            for y, row in enumerate(rows) for x, ink in enumerate(row) if ink != "."}


def limb(start, end, radius, inks):
    """A rounded bar, lit on its front edge. `inks` is shade, body, light."""
    (x0, y0), (x1, y1) = start, end
    length_squared = (x1 - x0) ** 2 + (y1 - y0) ** 2
    inside = set()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            along = min(1, max(0, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length_squared))
            if math.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)) <= radius:
                inside.add((x, y))
    shade, body, light = inks
    return {(x, y): shade if (x - 1, y) not in inside else light if (x + 1, y) not in inside else body
            for x, y in inside}


def leg(pose, bob):
    (knee_x, knee_y), (ankle_x, ankle_y), boot = LEG_POSES[pose]
    knee, ankle = (HIP_X + knee_x, knee_y), (HIP_X + ankle_x, ankle_y)
    shin = (ankle[0] + (knee[0] - ankle[0]) * 0.35, ankle[1] + (knee[1] - ankle[1]) * 0.35)
    art, column, row = BOOTS[boot]
    return (limb(knee, shin, 1.8, "Www") | limb((HIP_X, 31 + bob), knee, 2.4, "Www")
            | stamp(art, ankle[0] - column, ankle[1] - row))


def arm(pose, bob):
    shoulder = (HIP_X - 1, 21 + bob)
    elbow, hand = ((shoulder[0] + x, shoulder[1] + y) for x, y in ARM_POSES[pose])

    def forearm(share):
        return tuple(a + (b - a) * share for a, b in zip(elbow, hand))

    return (limb(forearm(0.4), forearm(0.5), 1.6, "Www") | stamp(FIST, hand[0] - 1, hand[1] - 1)
            | limb(elbow, forearm(0.1), 1.6, "cCC") | limb(shoulder, elbow, 1.7, "cCC"))


def shaded(part):
    return {at: ink.translate(SHADED) for at, ink in part.items()}


def frame(index):
    near, far, bob = index, (index + 3) % 6, BOB[index % 3]
    flutter = int(index % 3 == 1)  # the coat lags as the body drops
    back_to_front = [
        (shaded(arm(far, bob)), "#"),
        (shaded(leg(far, bob)), "#"),
        (leg(near, bob), "#"),
        (stamp(TORSO, HIP_X - 6, 18 + bob) | stamp(COAT_TAILS[flutter], HIP_X - 9, 29 + bob), "#"),
        (stamp(CUTLASSES[index % 3], 1, 29 + bob), "#"),
        (arm(near, bob), "#"),
        (stamp(PLUMES[index % 3], 3, bob), "#"),
        (stamp(HEAD, 5, 1 + bob), "#"),
    ]
    picture = {}
    for part, inner_outline in back_to_front:
        for x, y in part:
            for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                picture[at] = inner_outline if picture.get(at, "#") != "#" else "#"
        picture |= part
    return picture


sheet = Image.new("RGB", (624, HEIGHT * SCALE), "white")
for index in range(6):
    cell = Image.new("RGB", (WIDTH, HEIGHT), "white")
    for (x, y), ink in frame(index).items():
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            cell.putpixel((x, y), tuple(bytes.fromhex(PALETTE[ink])))
    sheet.paste(cell.resize((WIDTH * SCALE, HEIGHT * SCALE), Image.NEAREST), (4 + 104 * index, 0))
sheet.quantize(64, dither=Image.Dither.NONE).save(Path(__file__).with_name("frames.bmp"))
