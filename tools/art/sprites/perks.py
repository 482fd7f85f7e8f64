"""The icons of scripts/perks: a picture on a plaque, whose colour tells the kind of perk."""

from functools import partial

from draw.color import WHITE
from draw.geometry import CENTER, polar, regular

from .blast import keg
from .emblems import BOLT, DROP, FLAME, LEAF, glossy, placed
from .gems import gem
from .menus import _backdrop
from .palette import GEMS, GOLD, INK, RAINBOW, STEEL, WOOD


def _stroke(canvas, shape, color, width):
    canvas.line(shape, INK, width + 9)
    canvas.line(shape, color, width)


def ruby(canvas):
    gem(canvas, "red")


def trio(canvas):
    for middle in regular(64 + 72j, 36, 3):
        with placed(canvas, middle, 0.52):
            gem(canvas, "yellow")


def miner(canvas):
    with placed(canvas, CENTER, 1, 35):
        _stroke(canvas, "M64 20V122", WOOD[3], 12)
        glossy(canvas, "M6 50Q64 -22 122 50Q64 20 6 50Z", STEEL[1:] + [WHITE])


def fuse(canvas):
    glossy(canvas, BOLT, GEMS["yellow"])


def seedling(canvas):
    _stroke(canvas, "M60 120Q56 90 64 66", GEMS["green"][3], 8)
    for middle, scale, turn in ((90 + 40j, 0.62, 0), (32 + 58j, 0.5, -90)):
        with placed(canvas, middle, scale, turn):
            glossy(canvas, LEAF, GEMS["green"])


def sapphire(canvas):
    glossy(canvas, DROP, GEMS["blue"], WHITE)


def echo(canvas):
    for step, color in enumerate((GEMS["cyan"][2], GEMS["cyan"][3], WHITE)):
        _stroke(canvas, f"M24 {18 + 32 * step}l40 28l40 -28", color, 13)


def rainbow(canvas):
    canvas.line("M24 96V76A40 40 0 0 1 104 76V96", INK, 52, stroke_linecap="butt")
    for step, ramp in enumerate(RAINBOW[:4] + RAINBOW[5:6]):
        r = 58 - 9 * step
        canvas.line(f"M{64 - r} 92V76A{r} {r} 0 0 1 {64 + r} 76V92", ramp[2], 9.5, stroke_linecap="butt")


def streak(canvas):
    glossy(canvas, FLAME, GEMS["orange"])
    with canvas.at(64 + 112j, 0.55, pivot=64 + 118j):
        canvas.path(FLAME, canvas.linear(GOLD[3], WHITE))


def hoard(canvas):
    glossy(canvas, "M18 104L8 32L40 60L64 18L88 60L120 32L110 104Z", GOLD)
    for x, color in ((38, "blue"), (64, "red"), (90, "green")):
        canvas.circle(complex(x, 84), 9, GEMS[color][2], INK, 3)


def sunrise(canvas):
    rays = "".join(f"M{p.real:.0f} {p.imag:.0f}l{d.real:.0f} {d.imag:.0f}" for p, d in _rays())
    _stroke(canvas, rays, GOLD[3], 8)
    glossy(canvas, "M30 92A34 36 0 1 1 98 92Z", GEMS["yellow"])
    _stroke(canvas, "M12 102H116", WHITE, 8)


def _rays():
    return [(64 + 86j + polar(50, angle), polar(12, angle)) for angle in range(200, 350, 35)]


def dye(canvas):
    flask = "M50 14H78V48L110 102Q114 116 100 116H28Q14 116 18 102L50 48Z"
    canvas.path(flask, "#e8f4ff", INK, 10, paint_order="stroke")
    canvas.path("M42 70H86L105 104Q107 111 99 111H29Q21 111 23 104Z", canvas.linear(*GEMS["red"][3:0:-1]))
    _stroke(canvas, "M46 14H82", WOOD[3], 9)


def hourglass(canvas):
    canvas.path("M32 16H96Q96 50 70 64Q96 78 96 112H32Q32 78 58 64Q32 50 32 16Z", "#e8f4ff", INK, 6)
    canvas.path("M44 38H84Q78 52 64 60Q50 52 44 38ZM38 108L64 82L90 108Z", GOLD[2])
    _stroke(canvas, "M26 14H102M26 114H102", WOOD[3], 10)


def target(canvas):
    canvas.circle(CENTER, 58, INK)
    for step, radius in enumerate((54, 42, 29, 15)):
        canvas.circle(CENTER, radius, WHITE if step % 2 == 0 else GEMS["red"][2])


def stage(canvas):
    glossy(canvas, "M34 16Q56 6 74 18T114 20V72Q92 82 74 70T34 68Z", GEMS["green"])
    _stroke(canvas, "M30 12V118", GOLD[3], 8)


_POINTS, _MULTIPLIER, _BOARD = "blue", "purple", "green"
_PERKS = {
    **{picture.__name__: (picture, _POINTS) for picture in (ruby, trio, miner, fuse, seedling)},
    **{picture.__name__: (picture, _MULTIPLIER) for picture in (sapphire, echo, rainbow, streak, hoard, sunrise)},
    "arsenal": (keg, _BOARD),
    "dye": (dye, _BOARD),
    "hourglass": (hourglass, _BOARD),
}


def perk(canvas, name):
    picture, color = _PERKS[name]
    ramp = GEMS[color]
    canvas.rect(4, 4, 120, 120, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 4, rx=26)
    canvas.rect(11, 11, 106, 106, canvas.radial(ramp[2], ramp[1], ramp[0], radius=0.72), GOLD[0], 2, rx=20)
    with placed(canvas, CENTER, 0.72):
        picture(canvas)


def card(canvas):
    """A hand of three perks."""
    _backdrop(canvas, "#b45ae6", "#33126e")
    canvas.glow(160 + 120j, 140, "#ffe2a8", 0.7)
    for name, middle, turn in (("ruby", 78 + 134j, -15), ("arsenal", 242 + 134j, 15), ("hoard", 160 + 114j, 0)):
        with canvas.at(middle, turn=turn):
            canvas.rect(-50, -68, 104, 148, INK, rx=13, alpha=0.35)
            canvas.rect(-52, -74, 104, 148, canvas.linear("#fffaf0", "#f0d9b0"), GOLD[1], 3, rx=12)
            with placed(canvas, -22j, 0.66):
                perk(canvas, name)
            canvas.line("M-32 38H32M-20 54H20", WOOD[2], 6, alpha=0.6)
    for glint in (40 + 38j, 214 + 36j, 286 + 44j, 160 + 214j):
        canvas.sparkle(glint, 11)


PAINTERS = {
    **{f"perk-{name}": partial(perk, name=name) for name in _PERKS},
    "perks-target": target,
    "perks-stage": stage,
}
