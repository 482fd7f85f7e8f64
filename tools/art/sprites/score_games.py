"""The pieces and icons of the endless, timed and daily games."""

from draw.color import WHITE
from draw.geometry import CENTER, polar, star

from .badges import arrows
from .emblems import BOLT, glossy, placed
from .gems import gem
from .palette import GEMS, GOLD, INK, STEEL

SHIELD = "M64 8Q86 22 112 22Q116 94 64 122Q12 94 16 22Q42 22 64 8Z"


def stage(canvas):
    """A pennant on a pole."""
    canvas.line("M28 14V118", INK, 19)
    canvas.line("M28 14V118", STEEL[3], 10)
    glossy(canvas, "M34 18Q56 8 76 20T118 20L104 48L118 74Q96 86 76 74T34 72Z", GOLD)
    canvas.path(star(68 + 46j, 18, 8), GEMS["red"][2], INK, 2.5)


def shield(canvas):
    glossy(canvas, SHIELD, GOLD)
    with placed(canvas, CENTER, 0.74):
        canvas.path(SHIELD, canvas.ball(*GEMS["blue"][3:0:-1]), INK, 3)
    canvas.path(star(64 + 60j, 25, 11), WHITE, INK, 2.5)


def broken_shield(canvas):
    halves = (
        (-4, "M64 8L54 40L70 60L54 84L64 122Q12 94 16 22Q42 22 64 8Z"),
        (4, "M64 8Q86 22 112 22Q116 94 64 122L54 84L70 60L54 40Z"),
    )
    for side, shape in halves:
        with placed(canvas, CENTER + side * 1.6, 0.86, side * 1.5):
            canvas.path(shape, canvas.linear(STEEL[2], STEEL[1]), INK, 5, alpha=0.75)


def speed(canvas):
    glossy(canvas, BOLT, GEMS["orange"])


def time_gem(canvas):
    """A badge: a clock's dial round the gem, and "+5" on a plate in its corner."""
    canvas.circle(CENTER, 64, canvas.radial(("#5cf0ff", 0, 0.7), ("#b8faff", 0.8, 0.87), ("#25d8f0", 0)))
    canvas.circle(CENTER, 56, None, WHITE, 3)
    for angle in range(0, 360, 30):
        mark = [CENTER + polar(50 if angle % 90 else 46, angle), CENTER + polar(59, angle)]
        canvas.line(mark, INK, 7)
        canvas.line(mark, WHITE, 3.5)
    canvas.rect(54, 76, 71, 49, canvas.linear(GEMS["cyan"][1], GEMS["cyan"][0]), WHITE, 3.5, rx=17)
    canvas.line("M64 101H83M73.5 91.5V110.5", WHITE, 6.5)
    canvas.line("M112 87H96L94.5 99Q113 93 113 105Q112 119 93 113", WHITE, 6.5)


def gift(canvas):
    paper = GEMS["white"]
    canvas.rect(18, 58, 92, 62, canvas.linear(paper[4], paper[2], paper[1]), INK, 4, rx=7)
    canvas.rect(20, 60, 88, 12, INK, alpha=0.2)
    canvas.rect(10, 40, 108, 24, canvas.linear(paper[4], paper[2]), INK, 4, rx=6)
    ribbon = canvas.linear("#ff8fb8", "#e0246e", "#9c0c48")
    canvas.rect(53, 40, 22, 80, ribbon, INK, 3)
    for loop in ("M64 40C50 2 18 6 26 28Q32 42 64 40Z", "M64 40C78 2 110 6 102 28Q96 42 64 40Z"):
        canvas.path(loop, ribbon, INK, 4)
    canvas.circle(64 + 37j, 10, canvas.ball("#ffc2da", "#e0246e", "#9c0c48"), INK, 3.5)
    canvas.sparkle(32 + 82j, 10)


def light(canvas):
    """A layer: a cell in the spotlight."""
    canvas.rect(3, 3, 122, 122, canvas.radial(WHITE, GOLD[4], GOLD[3], radius=0.7), GOLD[4], 4, rx=16)


def spotlight(canvas):
    canvas.path("M38 20L122 84L52 116L22 34Z", canvas.linear((GOLD[4], 0.95), (GOLD[3], 0.45)))
    canvas.ellipse(86 + 100j, 39, 15, GOLD[4], turn=-22)
    with canvas.at(28 + 26j, turn=-35):
        canvas.path("M-12 -18H12L21 16H-21Z", canvas.linear(STEEL[3], STEEL[1], end=1 + 0j), INK, 4)


def avalanche(canvas):
    for middle, scale, color in ((26 + 26j, 0.36, "green"), (52 + 52j, 0.48, "yellow"), (86 + 88j, 0.62, "blue")):
        with placed(canvas, middle, scale):
            gem(canvas, color)


def cross(canvas):
    """A badge: a line gem's arrows, both ways."""
    arrows(canvas, 0)
    arrows(canvas, 90)


PAINTERS = {
    "arcade_endless/art/endless-stage": stage,
    "arcade_endless/art/endless-shield": shield,
    "arcade_endless/art/endless-shield-broken": broken_shield,
    "arcade_timed/art/timed-speed": speed,
    "arcade_timed/art/time-gem": time_gem,
    "arcade_daily/art/daily-gift": gift,
    "arcade_daily/art/daily-light": light,
    "arcade_daily/art/daily-spotlight": spotlight,
    "arcade_daily/art/daily-avalanche": avalanche,
    "arcade_daily/art/daily-cross": cross,
}
