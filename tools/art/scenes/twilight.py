"""The jewel theme's background: a mountain lake at dusk, with crystals on its shores."""

from random import Random

from draw.color import shade
from draw.geometry import anywhere, points, ridge, spline
from draw.svg import lens, polygon

from .nature import grass, ground, mountain, pine_outline, starfield

SIZE = (1600, 900)
HORIZON = 640
AMETHYST = ["#241055", "#5229a8", "#9a5cf0", "#dcaaff", "#fbeeff"]
AQUA = ["#0b2456", "#145ca0", "#2cb4dc", "#96f0f5", "#f0ffff"]


def _sky(canvas, random):
    dusk = "#0b0a30", "#171758", "#33267e", "#6f3a98", "#d0689a", "#ffb48a"
    canvas.wash(0, HORIZON, *dusk)
    starfield(canvas, random, (0, 0, 1600, 420), 170)
    for knots, color in (
        ("-20,300 160,250 330,270 520,170 760,120", "#4ff0c8"),
        ("980,90 1180,190 1400,170 1620,260", "#7aa8ff"),
    ):
        hem = spline(points(knots), 18)
        curtain = canvas.linear(("#b06cff", 0), (color, 0.5, 0.6), (color, 1, 0.86), (color, 0))
        for i, foot in enumerate(hem):
            along = i / (len(hem) - 1)
            height = random.uniform(110, 190)
            strength = (along * (1 - along) * 4) ** 0.6 * random.uniform(0.14, 0.22)
            canvas.rect(
                foot.real - 12,
                foot.imag - height,
                random.uniform(16, 26),
                height,
                curtain,
                alpha=strength,
                shape_rendering="crispEdges",
            )
    canvas.glow(1370 + 130j, 150, "#b9b0ff", 0.5)
    canvas.path("M1362 84A48 48 0 1 0 1416 148A42 42 0 0 1 1362 84Z", "#fff6dc")
    for spot in points("120,70 430,60 690,230 1090,50 1530,60 1250,290"):
        canvas.sparkle(spot, random.uniform(6, 11))
    for _ in range(16):
        start = anywhere(random, -100, 400, 1500, 560)
        wisp = lens(start, start + complex(random.uniform(180, 380), -8), 0.03)
        canvas.path(wisp, "#ffb9b0", alpha=0.2)


def _mountains(canvas, random):
    far = "#a772bd", "#714ea4", "#c9789f"
    for peak, half_width in ((640 + 500j, 230), (1010 + 480j, 260), (830 + 560j, 190)):
        mountain(canvas, random, peak, half_width, HORIZON, far, lit_side=1 if peak.real < 800 else -1)
    near = "#7a58b8", "#2e2670", "#6a4496"
    for peak, half_width in ((400 + 400j, 290), (1220 + 390j, 290), (140 + 290j, 380), (1490 + 300j, 370)):
        mountain(canvas, random, peak, half_width, HORIZON, near, "#ffdbe8", 1 if peak.real < 800 else -1)


def _lake(canvas, random):
    canvas.wash(HORIZON, 900, "#e08f9c", "#6d4098", "#2a2370", "#141248")
    reflection = points(
        "0,640 0,780 140,810 290,730 400,760 600,670 800,650 1010,690 1220,765 1340,725 1490,805 1600,770 1600,640"
    )
    canvas.path(reflection, "#211a5e", alpha=0.42)
    for _ in range(90):
        depth = random.random() ** 1.6
        start = complex(random.gauss(760, 300), HORIZON + 5 + depth * 240)
        ripple = lens(start, start + random.uniform(40, 110) * (1 + depth), 0.018)
        canvas.path(ripple, "#ffd0c0", alpha=0.4 - depth * 0.28)
    for edge, direction in ((0, 1), (1600, -1)):
        trees = ""
        for step in range(48):
            foot = complex(edge + direction * (step * 11 + random.uniform(-4, 4)), HORIZON + 12)
            trees += pine_outline(random, foot, (78 - step * 1.25) * random.uniform(0.65, 1.1), 4)
        canvas.path(trees, "#261e60")
        canvas.path(
            lens(complex(edge - direction * 500, HORIZON + 14), complex(edge + direction * 570, HORIZON + 10), 0.025),
            "#261e60",
        )


def crystals(canvas, random, foot, size, ramp):
    canvas.glow(foot - size * 0.4j, size * 0.8, ramp[2], 0.6)
    for turn, length in ((-50, 0.5), (44, 0.55), (-24, 0.8), (22, 0.72), (-2, 1), (-34, 0.36), (16, 0.4)):
        height, half = size * length, size * (0.06 + 0.06 * length)
        with canvas.at(foot + turn * size / 260, turn=turn + random.uniform(-4, 4)):
            shoulders = [complex(half * x, -height * y) for x, y in ((-1, 0.8), (-0.35, 0.75), (0.5, 0.76), (1, 0.82))]
            for a, b, level in zip(shoulders, shoulders[1:], (0.68, 0.5, 0.28)):
                fill = canvas.linear(shade(ramp, level + 0.1), shade(ramp, level - 0.3))
                canvas.path([a, b, b.real * 0.7 + 0j, a.real * 0.7 + 0j], fill)
                canvas.path([a, b, -height * 1j], shade(ramp, level + 0.26))
            canvas.line([-height * 1j, shoulders[1], shoulders[1].real * 0.7 + 0j], ramp[4], 1, alpha=0.5)
    canvas.sparkle(foot - size * 0.8j - size * 0.06, size * 0.09)


def _shores(canvas, random):
    for foot, height in ((20 + 800j, 470), (110 + 810j, 300), (1585 + 800j, 440), (1500 + 810j, 280)):
        canvas.path(pine_outline(random, foot, height, 13), "#120f3a")
    for knots in ("-10,760 150,780 330,840 560,905", "1040,905 1270,845 1450,785 1610,760"):
        canvas.path(ground(ridge(random, points(knots), 0.09, 3), 905), "#15113f", "#40308a", 2)
    for foot, size, ramp in (
        (170 + 850j, 230, AMETHYST),
        (330 + 885j, 120, AQUA),
        (45 + 880j, 110, AQUA),
        (1440 + 855j, 210, AQUA),
        (1280 + 890j, 115, AMETHYST),
        (1565 + 885j, 120, AMETHYST),
    ):
        crystals(canvas, random, foot, size, ramp)
    for knots in ("-10,865 170,838 330,876 470,905", "1150,905 1290,880 1440,843 1610,872"):
        canvas.path(polygon(ground(ridge(random, points(knots), 0.12, 3), 905)), "#0a0826")
    for left in (0, 1150):
        grass(canvas, random, (left, 880, left + 450, 910), 70, 42, ["#0a0826", "#1d1750"])
        for _ in range(12):
            firefly = anywhere(random, left, 620, left + 450, 860)
            canvas.glow(firefly, 11, "#ffe9a0", 0.6)
            canvas.circle(firefly, 1.6, "#fffbe0")


def paint(canvas):
    random = Random(11)
    for part in (_sky, _mountains, _lake, _shores):
        part(canvas, random)
