"""The marks and the icons of scripts/stack, whose gems are the theme's."""

from draw.color import WHITE
from draw.geometry import CENTER, regular

from .emblems import BOLT, glossy, placed
from .gems import gem
from .menus import _backdrop
from .palette import GEMS, GOLD, INK


def frame(canvas):
    """It tells the gems in the air from those that have landed."""
    canvas.rect(4, 4, 120, 120, None, "#bfe9ff", 8, rx=20, alpha=0.3)
    canvas.rect(4, 4, 120, 120, None, WHITE, 3, rx=20)


def setting(canvas):
    """The gold round a treasure."""
    gold = canvas.linear(GOLD[4], GOLD[2], GOLD[1], end=1 + 1j)
    canvas.rect(8, 8, 112, 112, None, GOLD[0], 13, rx=18)
    canvas.rect(8, 8, 112, 112, None, gold, 8, rx=18)
    for corner in regular(CENTER, 70, 4, 45):
        canvas.circle(corner, 11, canvas.ball(WHITE, GOLD[2], GOLD[1]), GOLD[0], 2.5)
    canvas.sparkle(100 + 28j, 17)


def treasure(canvas):
    with placed(canvas, CENTER, 0.85):
        gem(canvas, "red")
    setting(canvas)


def drop(canvas):
    glossy(canvas, "M48 10H80V52H104L64 94L24 52H48ZM20 104H108V118H20Z", GEMS["cyan"])


def send(canvas):
    glossy(canvas, "M10 12H92V56H116L78 96L40 56H64V38H10ZM40 106H116V118H40Z", GEMS["green"])


def speed(canvas):
    glossy(canvas, BOLT, GOLD)


def card(canvas):
    """A triple on its way down to a diagonal of reds."""
    _backdrop(canvas, "#2cc7b0", "#0c3a66")
    canvas.rect(52, 10, 216, 220, INK, GOLD[2], 3, rx=12, fill_opacity=0.6)
    canvas.rect(141, 12, 38, 172, canvas.linear((WHITE, 0.4), (WHITE, 0.03)))
    heaps = ("blue yellow green", "red purple", "green", "yellow blue red", "purple green blue yellow")
    for x, heap in enumerate(heaps):
        for y, color in enumerate(heap.split()):
            with placed(canvas, complex(78 + 41 * x, 205 - 41 * y), 0.32):
                gem(canvas, color)
    for y, color in enumerate(("yellow", "blue", "red")):
        with placed(canvas, complex(160, 38 + 41 * y), 0.32):
            gem(canvas, color)
            frame(canvas)
    canvas.line("M149 154l11 9l11 -9M149 167l11 9l11 -9", WHITE, 4)
    for glint in (28 + 60j, 294 + 150j, 200 + 44j):
        canvas.sparkle(glint, 10)


PAINTERS = {f"stack-{painter.__name__}": painter for painter in (frame, setting, treasure, drop, send, speed)}
