"""Water, sand, and the prizes that lie under it."""

from random import Random

from draw.color import WHITE, shade
from draw.geometry import CENTER, anywhere, star
from draw.svg import drawn, lens

from .emblems import DROP, glossy, placed
from .palette import GEMS, GOLD, INK, WOOD

SEA = ["#063a58", "#0c6f96", "#22a6c8", "#7fe0ee", "#eaffff"]
SAND = ["#3c2412", "#75502a", "#ac8450", "#d9bd86", "#f8ecc8"]


def water(canvas):
    """It fills its cell to the edges, so that neighbours make one pool."""
    canvas.rect(0, 0, 128, 128, canvas.radial(shade(SEA, 0.36), shade(SEA, 0.52), radius=0.7))
    for y, shift in ((10, 0), (46, -32), (82, 0), (118, -32)):
        canvas.line(f"M{shift} {y}q16 9 32 0t32 0t32 0t32 0t32 0", SEA[3], 3, alpha=0.55)
    for bubble, radius in ((15 + 28j, 3.5), (113 + 100j, 4), (106 + 28j, 2.2)):
        canvas.circle(bubble, radius, None, SEA[4], 1.5, alpha=0.8)


def water_drop(canvas):
    canvas.ellipse(64 + 106j, 58, 16, SEA[1], SEA[3], 4)
    with placed(canvas, 64 + 56j, 0.86):
        glossy(canvas, DROP, SEA)
        canvas.line("M38 84q13 10 26 0t26 0", SEA[4], 6)


def sand(canvas, depth):
    """Pale and rippled at one deep, darker with pebbles at two, darkest and cracked at three.

    It is a slab with a dark edge, so that it lies plainly on top of a prize. No prize has its colour.
    """
    random, level = Random(depth), {1: 0.7, 2: 0.47, 3: 0.25}[depth]
    canvas.rect(0, 0, 128, 128, SAND[0])
    canvas.rect(3, 3, 122, 122, shade(SAND, level - 0.22), rx=10)
    canvas.rect(3, 3, 122, 115, canvas.linear(shade(SAND, level + 0.07), shade(SAND, level - 0.05)), rx=10)
    for y in (14, 38, 62, 86, 108):
        ripple = f"M{random.uniform(6, 12):.0f} {y}q14 -7 28 0t28 0t28 0t26 0"
        canvas.line(ripple, shade(SAND, level + 0.2), 2.5, alpha=0.6)
    for _ in range(70):
        grain = anywhere(random, 8, 8, 120, 114)
        canvas.circle(grain, random.uniform(0.9, 2), shade(SAND, level + random.choice((-0.25, 0.3))))
    if depth == 3:
        canvas.rect(6, 6, 116, 116, None, SAND[0], 5, rx=8)
    if depth > 1:
        for corner in (15 + 16j, 113 + 15j, 14 + 113j, 113 + 113j):
            fill = canvas.ball("#f2eee6", "#a8a29c", "#5c5650")
            canvas.ellipse(corner, 9, 7, fill, SAND[0], 1.5, turn=random.uniform(-50, 50))


def _gold(canvas):
    return canvas.linear(GOLD[4], GOLD[3], GOLD[2], GOLD[1], end=0.4 + 1j)


def _bed(canvas):
    """Cloth under a prize. Gems hide most of the prize, but this shows between them, and tells its extent."""
    width, height = canvas.width, canvas.height
    canvas.rect(3, 3, width - 6, height - 6, canvas.radial("#c22a5a", "#6a0c34", radius=0.75), GOLD[2], 6, rx=12)


def coin(canvas):
    canvas.circle(CENTER, 54, _gold(canvas), GOLD[0], 4)
    canvas.circle(CENTER, 42, GOLD[2], GOLD[1], 3)
    canvas.path(star(CENTER + 2j, 32, 14), GOLD[4], GOLD[1], 3)


def key(canvas):
    canvas.path("M96 53H236V108H216V92H204V108H182V75H96Z", _gold(canvas), GOLD[0], 4)
    canvas.rect(108, 44, 14, 40, _gold(canvas), GOLD[0], 4, rx=6)
    canvas.circle(62 + 64j, 47, _gold(canvas), GOLD[0], 4)
    canvas.circle(62 + 64j, 24, "#6a0c34", GOLD[0], 4)
    canvas.sparkle(36 + 34j, 16)


def bottle(canvas):
    glass = "M48 40V78C48 98 16 98 16 132V224Q16 242 34 242H94Q112 242 112 224V132C112 98 80 98 80 78V40Z"
    canvas.rect(51, 12, 26, 30, canvas.linear(WOOD[4], WOOD[2]), WOOD[0], 4, rx=5)
    canvas.path(glass, canvas.linear("#c8fff0", "#4fd0b0", "#168a80", end=1 + 0j), "#063a3c", 4)
    canvas.rect(42, 36, 44, 14, "#9af0dc", "#063a3c", 4, rx=6)
    with canvas.at(66 + 172j, turn=12):
        canvas.rect(-19, -54, 38, 108, canvas.linear(WHITE, "#d4e4f4", end=1 + 0j), SEA[0], 3, rx=7)
        canvas.rect(-21, -7, 42, 14, GEMS["red"][2], GEMS["red"][0], 2.5, rx=3)
    canvas.line("M28 136V214", WHITE, 6, alpha=0.7)


def crown(canvas):
    outline = "M42 200L22 76L82 128L128 42L174 128L234 76L214 200Z"
    canvas.path(outline, _gold(canvas), GOLD[0], 6)
    canvas.path("M128 50L172 134L228 86L211 197H128Z", GOLD[1], alpha=0.25)
    canvas.rect(34, 190, 188, 38, _gold(canvas), GOLD[0], 6, rx=14)
    for tip in (26 + 70j, 128 + 36j, 230 + 70j):
        canvas.circle(tip, 16, canvas.ball(WHITE, "#ece4f4", "#a898c0"), GOLD[0], 4)
    for middle, radius, color in (
        (128 + 146j, 23, "red"),
        (70 + 209j, 10, "blue"),
        (128 + 209j, 10, "green"),
        (186 + 209j, 10, "blue"),
    ):
        canvas.circle(middle, radius, canvas.ball(*GEMS[color][4:0:-1]), GOLD[0], 3.5)
    canvas.sparkle(96 + 104j, 22)


def ship(canvas):
    canvas.line("M132 40V190M236 22V190M300 170L364 132", WOOD[0], 11)
    canvas.line("M132 40V190M236 22V190M300 170L364 132", GOLD[2], 5)
    canvas.path("M238 18L284 28L238 42Z", GEMS["red"][2], INK, 3)
    cloth = canvas.linear(SEA[4], SEA[3], SEA[2], end=1 + 0.3j)
    for sail in ("M88 58H172Q192 104 172 152H88Q108 104 88 58Z", "M190 48H280Q304 100 280 154H190Q212 100 190 48Z"):
        canvas.path(sail, cloth, SEA[0], 4)
    canvas.path("M296 70L352 134L300 152Q310 112 296 70Z", cloth, SEA[0], 4)
    canvas.path(star(248 + 102j, 24, 10), GEMS["red"][2])
    canvas.path(
        "M26 140H84L94 172H290L338 158C326 208 300 236 264 236H104C58 236 34 196 26 140Z", _gold(canvas), GOLD[0], 5
    )
    canvas.line("M44 188H318", GOLD[1], 4)
    for x in (112, 160, 208, 256):
        canvas.circle(complex(x, 209), 10, SEA[1], GOLD[0], 3.5)


def _prize(canvas, painter):
    _bed(canvas)
    painter(canvas)


def prizes(canvas):
    """The goal's icon: a crown, half dug out."""
    with canvas.at(64 + 56j, 0.47, -8, pivot=128 + 128j):
        crown(canvas)
    canvas.path("M4 120Q14 92 40 96T84 98T124 120Z", canvas.linear(SAND[4], SAND[2]), SAND[0], 3.5)
    canvas.path(lens(30 + 110j, 62 + 108j, 0.08), SAND[1])


def sprites():
    sizes = {coin: (1, 1), key: (2, 1), bottle: (1, 2), crown: (2, 2), ship: (3, 2)}
    return (
        {f"prizes/prize-{it.__name__}": drawn(_prize, it, size=(128 * x, 128 * y)) for it, (x, y) in sizes.items()}
        | {f"sand/sand-{depth}": drawn(sand, depth) for depth in (1, 2, 3)}
        | {"prizes/prizes": drawn(prizes), "water/water": drawn(water), "water/water-drop": drawn(water_drop)}
    )
