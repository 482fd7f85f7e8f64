"""The pieces and the spells of scripts/duel."""

from functools import partial

from draw.color import WHITE
from draw.geometry import CENTER, regular, star

from . import portraits
from .emblems import BOLT, DROP, FLAME, HEART, LEAF, SHAPES, SHIELD, glossy, placed, sword
from .menus import _backdrop
from .palette import GEMS, GOLD, INK, STEEL


def swords(canvas):
    red = GEMS["red"]
    canvas.circle(CENTER, 56, canvas.ball(red[3], red[2], red[2], red[1]), INK, 5)
    canvas.circle(CENTER, 49, None, red[3], 2, alpha=0.7)
    for turn in (-45, 45):
        with placed(canvas, CENTER, 0.78, turn):
            sword(canvas)


def leaf(canvas):
    glossy(canvas, LEAF, GEMS["green"], GEMS["green"][0])
    canvas.line("M14 114L92 36M44 84L42 56M44 84L72 86M66 62L66 40M66 62L88 62", GEMS["green"][4], 4.5, alpha=0.85)


def drop(canvas):
    glossy(canvas, DROP, GEMS["blue"], GEMS["blue"][0])
    canvas.path(DROP, None, GEMS["blue"][3], 2.5)
    canvas.line("M90 82Q88 102 68 106", GEMS["blue"][4], 5, alpha=0.8)
    canvas.sparkle(50 + 60j, 13)


def flame(canvas):
    glossy(canvas, FLAME, GEMS["yellow"], GEMS["yellow"][0])
    with canvas.at(64 + 112j, 0.58, pivot=64 + 118j):
        canvas.path(FLAME, canvas.linear(GEMS["orange"][2], GEMS["orange"][3], WHITE))


def shield(canvas):
    canvas.path(SHIELD, canvas.linear(WHITE, STEEL[3], STEEL[2], end=1 + 1j), INK, 8, paint_order="stroke")
    with placed(canvas, CENTER, 0.82):
        canvas.path(SHIELD, canvas.ball(*GEMS["purple"][3:0:-1]), GEMS["purple"][0], 3)
        canvas.path("M64 10Q86 24 110 24C112 70 98 102 64 120Z", GEMS["purple"][0], alpha=0.22)
    canvas.path(star(64 + 62j, 24, 9, 4), WHITE)


def trinket(canvas, color):
    """A piece of a sixth or later colour, which pays nobody."""
    with placed(canvas, CENTER, 0.9):
        glossy(canvas, SHAPES[color], GEMS[color])


def health(canvas):
    glossy(canvas, HEART, GEMS["red"])


def rage(canvas):
    glossy(canvas, BOLT, GEMS["orange"])


def _seal(canvas, color):
    ramp = GEMS[color]
    canvas.path(regular(CENTER, 62, 8, 22.5), canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 4)
    canvas.path(regular(CENTER, 54, 8, 22.5), canvas.radial(ramp[2], ramp[1], ramp[0], radius=0.6), GOLD[0], 2)


def fireball(canvas):
    _seal(canvas, "orange")
    with placed(canvas, 67 + 61j, 0.78, 40):
        flame(canvas)


def mend(canvas):
    _seal(canvas, "green")
    with placed(canvas, 64 + 66j, 0.68):
        health(canvas)
    canvas.line("M64 54V78M52 66H76", WHITE, 9)


def forge(canvas):
    _seal(canvas, "blue")
    with placed(canvas, CENTER, 0.8, 40):
        sword(canvas)
    canvas.sparkle(40 + 42j, 16)
    canvas.sparkle(90 + 84j, 11)


def card(canvas):
    """The hero and the dragon, with swords crossed between them."""
    _backdrop(canvas, "#d8503c", "#45103c")
    canvas.glow(160 + 100j, 110, "#ffd9a0", 0.8)
    for name, middle in (("hero", 72 + 92j), ("dragon", 248 + 92j)):
        with placed(canvas, middle, 0.92):
            portraits.portrait(canvas, name)
    for turn in (-32, 32):
        with placed(canvas, 160 + 92j, 0.85, turn):
            sword(canvas)
    canvas.sparkle(160 + 80j, 18)
    for i, piece in enumerate((leaf, flame, swords, drop, shield)):
        with placed(canvas, complex(52 + 54 * i, 196), 0.39):
            piece(canvas)


PAINTERS = {
    "duel-red": swords,
    "duel-green": leaf,
    "duel-blue": drop,
    "duel-yellow": flame,
    "duel-purple": shield,
    **{f"duel-{color}": partial(trinket, color=color) for color in ("orange", "cyan", "white")},
    **{f"duel-{painter.__name__}": painter for painter in (rage, fireball, mend, forge)},
    **{f"duel-{name}": partial(portraits.portrait, name=name) for name in portraits.FACES},
}
