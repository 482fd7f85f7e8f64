"""Chameleons, double bombs and jokers."""

from draw.color import WHITE
from draw.geometry import CENTER, polar, star
from draw.svg import drawn, xy

from .emblems import placed
from .palette import GEMS, GOLD, INK, RAINBOW


def _arc(radius, start, end):
    return f"M{xy(CENTER + polar(radius, start))}A{radius} {radius} 0 0 1 {xy(CENTER + polar(radius, end))}"


def chameleon(canvas, width=16):
    """A badge: a ring of every colour round the gem, and arrows that chase each other on it.

    By default it is bold enough to read in a spawner's window.
    """
    radius = round(60 - width / 2)
    canvas.circle(CENTER, radius, None, INK, width + 4.5)
    step = 360 / len(RAINBOW)
    for i, ramp in enumerate(RAINBOW):
        canvas.line(_arc(radius, i * step, (i + 1) * step + 1), ramp[2], width, stroke_linecap="butt")
    canvas.circle(CENTER, 57.5, None, WHITE, 1.6, alpha=0.6)
    for angle in (-45, 135, 225):
        with canvas.at(CENTER + polar(radius, angle), turn=angle + 90):
            canvas.path("M-9 -12L12 0L-9 12L-4 0Z", WHITE, INK, 5, paint_order="stroke")


def next_color(canvas, color, gem):
    """The same, with the gem that comes next in its corner."""
    chameleon(canvas, 7.5)
    canvas.circle(101 + 101j, 25, INK, WHITE, 3)
    with placed(canvas, 101 + 101j, 0.33):
        gem(canvas, color)


def _round_bomb(canvas, middle, radius, turn, body):
    with canvas.at(middle, radius / 22, turn):
        canvas.rect(-8, -29, 16, 12, WHITE, WHITE, 5, rx=2)
        canvas.circle(0j, 25, WHITE)
        canvas.rect(-7, -28, 14, 10, canvas.linear(GOLD[3], GOLD[1], end=1 + 0j), INK, 1.5, rx=2)
    canvas.circle(middle, radius, canvas.ball(*body))
    canvas.ellipse(middle - (0.36 + 0.45j) * radius, radius * 0.32, radius * 0.18, WHITE, turn=-40, alpha=0.85)
    spark = middle + polar(radius * 1.6, turn - 90)
    canvas.glow(spark, 17, "#ffc93c")
    canvas.path(star(spark, 10, 4.5, 7), "#ffe45c", "#b83208", 1.5)


def double_bomb(canvas):
    """A badge: two lit bombs inside two rings."""
    canvas.circle(CENTER, 64, canvas.radial(("#ff6a2e", 0, 0.7), ("#ff9a50", 0.75, 0.86), ("#ff3a1a", 0)))
    for radius in (52, 59):
        canvas.circle(CENTER, radius, None, "#fff6cf", 2.5)
    for middle, turn in ((80 + 68j, 22), (48 + 74j, -22)):
        _round_bomb(canvas, middle, 17, turn, ("#737aa6", "#262645", "#0a0818"))


def ember(canvas):
    """What a double bomb leaves: a bomb that glows through its cracks."""
    canvas.glow(CENTER, 64, "#ff7a1a")
    canvas.path(star(CENTER + 2j, 60, 42, 12), canvas.radial(WHITE, "#ffe45c", "#ff5a14"))
    _round_bomb(canvas, 62 + 70j, 33, 32, ("#c2503a", "#5a1420", "#1c0610"))
    cracks = "M62 72L50 62L36 66M62 72L72 58L70 44M62 72L78 82L90 78M62 72L56 88L60 100"
    canvas.line(cracks, "#ff7a1a", 6)
    canvas.line(cracks, "#fff3a0", 2.5)


def joker(canvas):
    """A jester's face, under a cap of three colours."""
    canvas.glow(CENTER, 64, WHITE, 0.5)
    for shape, color in (
        ("M46 66C42 40 48 22 64 13C80 22 86 40 82 66Z", "green"),
        ("M32 74C32 60 26 52 13 56C14 22 56 26 64 70Z", "red"),
        ("M96 74C96 60 102 52 115 56C114 22 72 26 64 70Z", "blue"),
    ):
        ramp = GEMS[color]
        canvas.path(shape, canvas.ball(ramp[3], ramp[2], ramp[1]), INK, 3.5)
    for bell in (13 + 61j, 64 + 12j, 115 + 61j):
        canvas.circle(bell, 9, canvas.ball(WHITE, GOLD[2], GOLD[1]), INK, 3)
    collar = "M34 94L20 114L44 111L50 124L64 114L78 124L84 111L108 114L94 94Z"
    canvas.path(collar, canvas.linear(GEMS["purple"][3], GEMS["purple"][1]), INK, 3.5)
    canvas.path("M33 72C30 124 98 124 95 72Z", canvas.ball(WHITE, "#fff0dc", "#e6b896"), INK, 3.5)
    canvas.path("M29 66Q64 54 99 66V78Q64 66 29 78Z", canvas.linear(GOLD[4], GOLD[2], GOLD[1]), INK, 3.5)
    for x in (52, 76):
        canvas.ellipse(complex(x, 85), 3.6, 5, INK)
        canvas.circle(complex(64 + (x - 64) * 1.75, 93), 4.5, "#ff8f9a", alpha=0.8)
    canvas.path("M52 95Q64 111 76 95Q64 99 52 95Z", "#c4102c", INK, 2.5)


def sprites():
    return {
        "chameleons/chameleon": drawn(chameleon),
        "double_bombs/double-bomb": drawn(double_bomb),
        "double_bombs/ember": drawn(ember),
        "jokers/joker": drawn(joker),
    }
