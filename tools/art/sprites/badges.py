"""Badges: the marks drawn over a gem to make it a special.

Each has a dark outline inside a pale glow, to read on any colour, and leaves
enough of the gem bare to show its colour and shape.
"""

from draw.color import WHITE
from draw.geometry import CENTER, points, polar, star
from draw.svg import drawn, lens

from .palette import GOLD, INK, STEEL


def arrows(canvas, turn):
    """A two-headed arrow of light along the line that the special clears."""
    with canvas.at(CENTER, turn=turn, pivot=CENTER):
        canvas.glow(CENTER, 64, WHITE, 0.6, squash=0.5)
        for y in (48, 80):
            canvas.path(lens(complex(34, y), complex(94, y), 0.055), WHITE, alpha=0.9)
        arrow = points("4,64 28,44 28,58 100,58 100,44 124,64 100,84 100,70 28,70 28,84")
        canvas.path(arrow, INK, INK, 7.5)
        canvas.path(arrow, canvas.linear(STEEL[3], WHITE, WHITE, STEEL[3]), WHITE, 1)
    canvas.sparkle(CENTER, 15)


def bomb(canvas):
    """A lit bomb, inside a ring that shows the blast goes every way."""
    halo = canvas.radial(("#ffb02e", 0, 0.7), ("#ffd970", 0.75, 0.86), ("#ff7a1a", 0))
    canvas.circle(CENTER, 64, halo)
    canvas.circle(CENTER, 55, None, "#fff6cf", 2.5)
    for angle in (45, 135, 225, 315):
        tip = [CENTER + polar(r, angle + side) for r, side in ((52, -10), (72, 0), (52, 10), (57, 0))]
        canvas.path(tip, "#fff6cf", INK, 4, paint_order="stroke")
    body = 62 + 69j
    with canvas.at(body, turn=35):
        canvas.rect(-8, -29, 16, 12, STEEL[2], WHITE, 5, rx=2, paint_order="stroke")
        canvas.circle(0j, 24.5, WHITE)
        canvas.rect(-7, -28, 14, 10, canvas.linear(GOLD[3], GOLD[1], end=1 + 0j), INK, 1.5, rx=2)
    canvas.circle(body, 22, canvas.ball("#737aa6", "#262645", "#0a0818"))
    canvas.ellipse(body - 8 - 10j, 7, 4, WHITE, turn=-40, alpha=0.85)
    canvas.line("M78 46Q81 38 88 38", INK, 4)
    canvas.glow(90 + 36j, 20, "#ffc93c")
    canvas.path(star(90 + 36j, 12, 5, 7), "#ffe45c", "#b83208", 1.5)
    canvas.circle(90 + 36j, 3.5, WHITE)


def countdown(canvas):
    """An alarm clock in the corner, where it leaves the gem in view. Its hands are faint, for the number."""
    metal = canvas.linear(GOLD[4], GOLD[3], GOLD[2])
    with canvas.at(96 + 97j):
        for turn in (-38, 38):
            with canvas.at(turn=turn):
                canvas.path("M-10 -27A10 9 0 0 1 10 -27Z", canvas.linear(GOLD[4], GOLD[2]), INK, 2.5)
                canvas.line("M0 24V29", INK, 8)
                canvas.line("M0 24V29", GOLD[2], 3.5)
        canvas.circle(0j, 28.5, metal, INK, 2)
        canvas.circle(0j, 22.5, canvas.radial("#3a2f66", "#150d30"), INK, 1)
        canvas.line("M0 -14V0L10 6", WHITE, 3.5, alpha=0.22)
        for angle in range(0, 360, 90):
            canvas.line([polar(23.5, angle), polar(27, angle)], INK, 1.8)


def sprites():
    return {
        "row": drawn(arrows, 0),
        "column": drawn(arrows, 90),
        "bomb": drawn(bomb),
        "countdown": drawn(countdown),
    }
