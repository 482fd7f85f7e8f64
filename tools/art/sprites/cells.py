"""What belongs to a cell: layers and the cursor."""

import math

from draw.color import WHITE
from draw.geometry import CENTER, polar
from draw.svg import drawn, smooth

from .palette import GOLD, INK, STEEL


def _wobbly(half, ripple):
    """A rounded square with gently waving sides, `half` from the middle to each."""
    outline = []
    for step in range(48):
        angle = math.tau * step / 48
        reach = half / (abs(math.cos(angle)) ** 7 + abs(math.sin(angle)) ** 7) ** (1 / 7)
        outline.append(CENTER + polar(reach + ripple * math.cos(12 * angle), math.degrees(angle)))
    return smooth(outline)


def jelly(canvas, layers):
    """A pale, clear slab of jelly, or a deep one under a whipped rim.

    A gem hides the middle, so the edge carries both the gloss and the difference.
    """
    if layers == 1:
        fill = canvas.radial(("#f46cc4", 0.55), ("#ff8ad2", 0.75, 0.6), ("#ffbce6", 0.97), radius=0.66)
        canvas.path(_wobbly(61, 1.1), fill, "#ffdcf3", 2)
        canvas.line("M20 117Q64 124 104 117Q116 114 118 100", "#d9509f", 4.5, alpha=0.5)
    else:
        canvas.path(_wobbly(62, 1.6), canvas.linear("#ff6fcd", "#e8229c", "#c00e80"), "#6e0442", 2)
        fill = canvas.radial("#4a0640", "#640850", "#c42090", radius=0.66)
        canvas.path(_wobbly(50, 1.3), fill, "#ffb0dc", 2.5)
        canvas.line("M24 120Q64 125 104 120Q118 117 120 102", "#ff8fcd", 3, alpha=0.9)
    canvas.path("M8 40Q5 8 42 7Q47 10 41 13Q16 15 13 39Q10 44 8 40Z", WHITE, alpha=0.9)
    canvas.ellipse(53 + 9j, 4, 2.4, WHITE, alpha=0.85)
    for bubble, radius in ((109 + 19j, 5), (99 + 12j, 2.4), (17 + 108j, 4), (111 + 109j, 3)):
        canvas.circle(bubble, radius, WHITE, WHITE, 1.1, fill_opacity=0.3)
        canvas.circle(bubble - radius * (0.3 + 0.3j), radius * 0.28, WHITE)


def lock(canvas):
    """Crossed chains and a padlock, open enough to show the gem beneath."""
    for turn in (45, -45):
        with canvas.at(CENTER, turn=turn):
            for x in range(-60, 61, 30):
                canvas.rect(x - 11, -7, 22, 14, None, STEEL[0], 7.5, rx=7)
                canvas.rect(x - 11, -7, 22, 14, None, canvas.linear(WHITE, STEEL[2]), 4, rx=7)
            for x in range(-45, 46, 30):
                canvas.rect(x - 10, -3.2, 20, 6.4, canvas.linear(WHITE, STEEL[2]), STEEL[0], 1.8, rx=3.2)
    shackle = "M54 62V54A10 10 0 0 1 74 54V62"
    canvas.line(shackle, STEEL[0], 9)
    canvas.line(shackle, STEEL[3], 5)
    canvas.rect(46, 59, 36, 28, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 2.5, rx=6)
    canvas.circle(64 + 70j, 4, INK)
    canvas.line("M64 71V79", INK, 4)


def cursor(canvas):
    corner = "M7 36V21Q7 7 21 7H36"
    for turn in range(0, 360, 90):
        with canvas.at(CENTER, turn=turn, pivot=CENTER):
            canvas.line(corner, INK, 12, alpha=0.8)
            canvas.line(corner, GOLD[3], 7.5)
            canvas.line(corner, WHITE, 3.5)


def sprites():
    return {
        "jelly-1": drawn(jelly, 1),
        "jelly-2": drawn(jelly, 2),
        "lock": drawn(lock),
        "cursor": drawn(cursor),
    }
