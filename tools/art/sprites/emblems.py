"""Flat shapes that the scripted games share, each filling a 128 by 128 sprite."""

from draw.color import WHITE
from draw.geometry import CENTER, regular, star
from draw.svg import polygon

from .palette import GOLD, INK, STEEL, WOOD

HEART = "M64 112C20 82 12 62 12 46C12 18 50 10 64 38C78 10 116 18 116 46C116 62 108 82 64 112Z"
DROP = "M64 8C78 36 104 56 104 80A40 38 0 0 1 24 80C24 56 50 36 64 8Z"
LEAF = "M20 108C8 52 44 16 112 16C112 84 76 120 20 108Z"
FLAME = "M64 118C26 118 14 84 28 58C32 50 36 44 35 34C44 39 48 47 50 54C48 32 58 16 76 6C72 32 92 38 94 58C98 55 100 50 100 44C118 80 104 118 64 118Z"
SHIELD = "M64 10Q86 24 110 24C112 70 98 102 64 120C30 102 16 70 18 24Q42 24 64 10Z"
BOLT = "M76 6L24 72H58L48 122L104 52H68Z"
SHAPES = {
    "red": HEART,
    "green": LEAF,
    "blue": DROP,
    "yellow": polygon(star(64 + 68j, 58, 27)),
    "purple": polygon(regular(64 + 76j, 60, 3)),
    "orange": polygon(regular(CENTER, 54, 6)),
    "cyan": polygon(star(CENTER, 60, 24, 4)),
    "white": "M84 14A52 52 0 1 0 114 84A42 42 0 0 1 84 14Z",
}
"""A silhouette for each colour, so that colour is never the only cue."""


def placed(canvas, middle, scale, turn=0):
    """Within this block, a whole sprite is drawn about `middle`."""
    return canvas.at(middle, scale, turn, pivot=CENTER)


def glossy(canvas, shape, ramp, outline=INK):
    """An outlined shape, lit from the upper left."""
    canvas.path(shape, canvas.ball(ramp[3], ramp[2], ramp[1]), outline, 10, paint_order="stroke")
    with canvas.clipped(shape):
        canvas.ellipse(40 + 30j, 46, 30, WHITE, turn=-30, alpha=0.25)


def sword(canvas):
    """Upright, with its point at the top."""
    blade = "M64 2L77 20V84H51V20Z"
    canvas.rect(58, 88, 12, 26, WOOD[1], INK, 4)
    canvas.path(blade, STEEL[4], INK, 9, paint_order="stroke")
    canvas.path("M64 2L77 20V84H64Z", STEEL[2])
    canvas.rect(36, 80, 56, 14, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 4, rx=7)
    canvas.circle(64 + 117j, 9, canvas.ball(GOLD[4], GOLD[2], GOLD[1]), INK, 4)
