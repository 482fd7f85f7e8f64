"""The cubes and the specials of scripts/blast."""

from functools import partial

from draw.color import WHITE, mix
from draw.geometry import CENTER, polar, star
from draw.svg import polygon

from .emblems import SHAPES, placed
from .menus import _backdrop
from .palette import GEMS, GOLD, INK, RAINBOW, STEEL

_HULL = "M24 46H78Q106 46 124 64Q106 82 78 82H24Z"
_FINS = "M50 48L26 24H10L20 48V80L10 104H26L50 80Z"


def _block(canvas, ramp):
    canvas.rect(5, 6, 118, 119, ramp[1], ramp[0], 3, rx=22)
    face = canvas.linear(mix(ramp[2], ramp[3], 0.6), ramp[2], mix(ramp[2], ramp[1], 0.3), end=0.3 + 1j)
    canvas.rect(6.5, 5, 115, 108, face, rx=21)
    canvas.line("M15 42V29Q15 14 30 14H62", ramp[4], 4.5, alpha=0.7)


def _emblem(canvas, color, middle, scale):
    ramp = GEMS[color]
    with placed(canvas, middle + 2.5j, scale):
        canvas.path(SHAPES[color], ramp[3], ramp[3], 10)
    with placed(canvas, middle, scale):
        paint = canvas.linear(mix(ramp[0], ramp[1], 0.6), ramp[1])
        canvas.path(SHAPES[color], paint, paint, 10)


def cube(canvas, color):
    _block(canvas, GEMS[color])
    _emblem(canvas, color, 64 + 59j, 0.52)


def marked_cube(canvas, color):
    """Its shape moves to a corner, to leave room for a mark."""
    _block(canvas, GEMS[color])
    _emblem(canvas, color, 102 + 94j, 0.2)


def jelly(canvas, coats):
    """It lies over a cube, so its middle is clear."""
    rim = "#cfc4f4" if coats == 1 else "#ff7ad9"
    film = canvas.radial((rim, 0, 0.6), (rim, 0.4, 0.84), (rim, 0.9), radius=0.66)
    canvas.rect(3, 3, 122, 122, film, rx=24)
    canvas.rect(6, 6, 116, 116, None, rim, 4 * coats + 1, rx=22, alpha=0.9)
    canvas.rect(2, 2, 124, 124, None, WHITE, 1.5, rx=25, alpha=0.7)
    for middle, radius in ((24 + 102j, 9), (40 + 110j, 5), (104 + 24j, 7)):
        canvas.circle(middle, radius, rim, WHITE, 2.5, fill_opacity=0.6)


def _mark(canvas, shape, turn=0):
    with placed(canvas, 61 + 57j, 0.68, turn):
        canvas.path(shape, WHITE, INK, 11, paint_order="stroke", stroke_opacity=0.7)


def mark_rocket(canvas, turn):
    _mark(canvas, "M10 28H26L46 46H78Q106 46 124 64Q106 82 78 82H46L26 100H10L20 78V50Z", turn)
    with placed(canvas, 61 + 57j, 0.68, turn):
        canvas.circle(84 + 64j, 9, INK, alpha=0.7)


def mark_keg(canvas):
    _mark(canvas, "M72 30L82 18L102 36L94 48A44 44 0 1 1 72 30Z" + polygon(star(108 + 14j, 15, 7, 4)))
    canvas.line("M38 62Q39 48 52 45", INK, 4, alpha=0.6)


def mark_ball(canvas):
    middle = 61 + 57j
    canvas.circle(middle, 35, WHITE, INK, 7, paint_order="stroke", stroke_opacity=0.7)
    for i, ramp in enumerate(RAINBOW):
        canvas.path([middle, middle + polar(32, i * 360 / 7), middle + polar(32, (i + 1) * 360 / 7)], ramp[2])
    canvas.circle(middle, 10, WHITE)


def rocket(canvas, turn):
    canvas.glow(CENTER, 64, "#ffe9b0", 0.6)
    with placed(canvas, CENTER, 0.96, turn):
        canvas.path("M22 52Q6 54 0 64Q6 74 22 76Z", GOLD[3], GEMS["orange"][2], 3)
        canvas.path(_FINS, canvas.linear(*GEMS["red"][3:0:-1]), INK, 4)
        canvas.path(_HULL, canvas.linear(STEEL[3], WHITE, STEEL[3], STEEL[2]))
        canvas.path("M96 49Q112 53 124 64Q112 75 96 79Z", canvas.linear(*GEMS["red"][3:0:-1]))
        canvas.rect(34, 46, 10, 36, GOLD[2])
        canvas.path(_HULL, None, INK, 4)
        canvas.circle(72 + 64j, 10, canvas.ball(WHITE, *GEMS["cyan"][2:0:-1]), INK, 3.5)


def keg(canvas):
    canvas.glow(CENTER, 64, "#ffb060", 0.8)
    canvas.line("M88 34Q96 16 110 18", INK, 9)
    canvas.line("M88 34Q96 16 110 18", "#f0d6a0", 4.5)
    with canvas.at(85 + 38j, turn=38):
        canvas.rect(-14, -10, 28, 22, canvas.linear(GOLD[4], GOLD[2], GOLD[1], end=1), INK, 3.5, rx=4)
    canvas.circle(59 + 73j, 47, canvas.ball("#8b93c4", "#343860", "#12122a"), "#e8dcff", 2.5)
    canvas.path(star(61 + 76j, 25, 13, 8), canvas.ball(GOLD[4], GOLD[2], "#ff6a1a"))
    canvas.line("M24 62Q30 42 50 37", WHITE, 6, alpha=0.7)
    canvas.glow(111 + 17j, 17, "#ff8a1e")
    canvas.sparkle(111 + 17j, 16, "#fff3b0")


def ball(canvas, color):
    ramp = GEMS[color]
    for i in range(14):
        tips = [CENTER + polar(reach, (i + part) * 360 / 14) for reach, part in ((46, -0.6), (63, 0), (46, 0.6))]
        canvas.path(tips, RAINBOW[i % 7][2], WHITE, 2)
    canvas.circle(CENTER, 47, canvas.ball(ramp[3], ramp[2], ramp[1], ramp[0]), WHITE, 4)
    with placed(canvas, CENTER, 0.46):
        canvas.path(SHAPES[color], WHITE, ramp[0], 12, paint_order="stroke")
    canvas.sparkle(38 + 36j, 15)


def card(canvas):
    """A rocket climbing out of a wall of cubes."""
    _backdrop(canvas, "#39b5f0", "#17338f")
    rows = ("red . . . . green", "red blue . . yellow green", "yellow blue blue red yellow yellow")
    canvas.glow(160 + 140j, 110, "#fff0b8")
    for y, row in enumerate(rows):
        for x, color in enumerate(row.split()):
            if color != ".":
                with placed(canvas, complex(40 + 48 * x, 108 + 48 * y), 0.375):
                    cube(canvas, color)
    for color, middle, turn in (("green", 92 + 62j, -24), ("red", 256 + 44j, 20)):
        with placed(canvas, middle, 0.27, turn):
            cube(canvas, color)
    with placed(canvas, 172 + 92j, 1.15):
        rocket(canvas, -58)
    for glint in (120 + 36j, 226 + 100j, 44 + 44j):
        canvas.sparkle(glint, 10)


PAINTERS = {
    **{f"blast-cube-{color}": partial(cube, color=color) for color in GEMS},
    **{f"blast-marked-{color}": partial(marked_cube, color=color) for color in GEMS},
    **{f"blast-ball-{color}": partial(ball, color=color) for color in GEMS},
    "blast-mark-rocket": partial(mark_rocket, turn=0),
    "blast-mark-skyrocket": partial(mark_rocket, turn=-90),
    **{f"blast-jelly-{coats}": partial(jelly, coats=coats) for coats in (1, 2)},
    "blast-mark-keg": mark_keg,
    "blast-mark-ball": mark_ball,
    "rocket": partial(rocket, turn=0),
    "skyrocket": partial(rocket, turn=-90),
    "keg": keg,
}
