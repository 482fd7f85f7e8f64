"""The icons of the boosters."""

from draw.color import WHITE
from draw.geometry import CENTER
from draw.svg import drawn

from .emblems import placed
from .palette import GEMS, GOLD, INK, STEEL, WOOD


def _stroke(canvas, shape, head, ramp):
    """A thick, outlined arrow."""
    canvas.line(shape, INK, 24)
    canvas.path(head, INK, INK, 9)
    canvas.line(shape, ramp[2], 15)
    canvas.path(head, ramp[2])
    with canvas.at(-1 - 3j):
        canvas.line(shape, ramp[4], 3.5, alpha=0.7)


def hammer(canvas):
    with placed(canvas, 57 + 70j, 0.92, 38):
        canvas.rect(55, 40, 18, 88, canvas.linear(WOOD[4], WOOD[2], WOOD[1], end=1 + 0j), INK, 4.5, rx=8)
        canvas.rect(26, 10, 76, 42, canvas.linear(STEEL[4], STEEL[2], STEEL[1]), INK, 4.5, rx=6)
        for x in (18, 94):
            canvas.rect(x, 6, 16, 50, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 4.5, rx=6)
        canvas.line("M42 20H84", WHITE, 4, alpha=0.8)
    canvas.sparkle(22 + 26j, 14)


def swap(canvas):
    for turn, color in ((0, "cyan"), (180, "orange")):
        with placed(canvas, CENTER, 1, turn):
            _stroke(canvas, "M20 52Q26 30 52 32H88", "M86 10L118 33L86 56Z", GEMS[color])


def row(canvas):
    for x in (6, 46, 86):
        for y in (8, 86):
            canvas.rect(x, y, 36, 34, STEEL[1], INK, 3, rx=7)
    canvas.glow(CENTER, 64, GOLD[3], squash=0.55)
    _stroke(canvas, "M34 64H94", "M36 40L6 64L36 88ZM92 40L122 64L92 88Z", GOLD)


def column(canvas):
    with placed(canvas, CENTER, 1, -90):
        row(canvas)


def shuffle(canvas):
    _stroke(canvas, "M16 94C58 94 48 34 92 34", "M90 12L120 34L90 56Z", GEMS["green"])
    _stroke(canvas, "M16 34C58 34 48 94 92 94", "M90 72L120 94L90 116Z", GEMS["purple"])


def moves(canvas):
    """A medal that reads +5."""
    ramp = GEMS["blue"]
    canvas.circle(CENTER, 58, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 4.5)
    canvas.circle(CENTER, 48, canvas.ball(ramp[3], ramp[2], ramp[1]), INK, 3)
    figures = "M28 65H52M40 53V77M92 40H70L67 61C98 50 102 92 76 89Q70 88 66 84"
    canvas.line(figures, INK, 16)
    canvas.line(figures, WHITE, 9.5)


def sprites():
    painters = (hammer, swap, row, column, shuffle, moves)
    return {f"boosters/booster-{painter.__name__}": drawn(painter) for painter in painters}
