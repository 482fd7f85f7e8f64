"""A koi pond from above."""

from random import Random

from draw.color import lighter, shade
from draw.geometry import anywhere, blob, heading, moved, points, polar, ribbon, spline
from draw.svg import lens, polyline, smooth, xy

from .nature import brushwork, flower

SIZE = (1250, 1000)
WATER = ["#4cc4b0", "#1c94a0", "#11608c", "#143c74"]
PAD = ["#14502c", "#2f8a3c", "#6cbc48", "#c0e470"]
DEEP = "#06243c"
_GIRTH = [11, 31, 40, 43, 42, 38, 32, 25, 18, 12, 7]


def _water(canvas, random):
    canvas.rect(0, 0, 1250, 1000, canvas.linear(*WATER, end=1 + 1j))
    for y in range(0, 1040, 56):
        for x in range(0, 1290, 62):
            spot = complex(x, y) + polar(20, random.uniform(0, 360))
            color = random.choice(["#d8e8b8", "#0a3850", "#88d0c8", "#c8a878", "#0a3850"])
            canvas.path(smooth(blob(random, spot, random.uniform(18, 34), 5, 0.2, 0.8)), color, alpha=0.22)
    brushwork(
        canvas, random, (0, 0, 1250, 1000), 170, lambda p: "#c8fff4", 90, lambda p: heading(p - (620 + 500j)) + 90, 0.2
    )
    for center in points("620,500 1030,420 260,620 700,120 800,900"):
        for ring in range(1, 5):
            canvas.circle(center, ring**1.25 * 20, None, "#e0fffa", 3.4 - ring * 0.5, alpha=0.6 - ring * 0.1)


def _fin(canvas, root, direction, length, color):
    with canvas.at(root, length / 100, direction):
        fan = "M0 -8Q50 -50 96 -34Q88 -14 100 0Q84 12 88 32Q40 36 0 8Z"
        canvas.path(fan, canvas.linear(color, (lighter(color, 0.7), 0.5), end=1 + 0j))
        canvas.line("M6 -4L86 -30M6 -2L84 -14M6 0H90M6 2L80 14M6 4L76 27", "#fff", 1.4, alpha=0.55)


def _koi(canvas, random, knots, size, skin, markings):
    """A fish along three knots, nose first."""
    spine = spline(_rounded(points(knots)), 5)
    girths = [girth * size for girth in _GIRTH]
    outline = smooth(ribbon(spine, girths))
    canvas.path(smooth(ribbon(moved(spine, 18 + 26j), girths)), DEEP, alpha=0.35)

    def tailward(i):
        return heading(spine[i] - spine[i - 1])

    for side in (-1, 1):
        for i, length, spread in ((5, 82, 52), (12, 48, 36)):
            root = spine[i] + polar(girths[i // 2] * 0.75, tailward(i) + side * 90)
            _fin(canvas, root, tailward(i) + side * spread, length * size, skin)
        _fin(canvas, spine[-2], tailward(-1) + side * 20, 118 * size, skin)
    canvas.path(outline, skin)
    with canvas.clipped(outline):
        for color, at, radius in markings:
            patch = blob(random, spine[at] + polar(10 * size, random.uniform(0, 360)), radius * size, 9, 0.3)
            canvas.path(smooth(patch), color)
        scales = ""
        for i in range(5, len(spine) - 1):
            for half in (0, 1):
                along = polar(size, tailward(i + 1))
                row = spine[i] + (spine[i + 1] - spine[i]) * half / 2
                for lane in range(-3, 3):
                    start = row + along * 1j * (lane + half / 2) * 14
                    scales += f"M{xy(start)}q{xy(along * (11 + 7j))} {xy(along * 14j)}"
        canvas.line(scales, "#70402c", 1, alpha=0.25)
        for width in (10, 24):
            canvas.line(outline, "#183c58", width * size, alpha=0.16)
        canvas.line(spine[2:16], "#fff", 15 * size, alpha=0.2)
    canvas.path(ribbon(spine[7:15], [0.5, 4 * size, 3 * size, 0.5]), lighter(skin, 0.5), alpha=0.85)
    with canvas.at(spine[0], size, tailward(1)):
        canvas.line("M6 -10Q-4 -24 8 -34M6 10Q-4 24 8 34", lighter(skin, 0.4), 2)
    for side in (-1, 1):
        eye = spine[2] + polar(25 * size, tailward(2) + side * 100)
        canvas.circle(eye, 4.6 * size, "#14141c", "#fff6dc", 1.6)


def _rounded(knots):
    """Five evenly spread knots along the parabola through three."""
    nose, middle, tail = knots
    bend = middle - (nose + tail) / 2
    return [nose + (tail - nose) * t + bend * 4 * t * (1 - t) for t in (0, 0.22, 0.5, 0.76, 1)]


def lily_pad(canvas, random, center, radius):
    notch = random.uniform(0, 360)
    rim = [center + polar(radius * random.uniform(0.98, 1.03), notch + a) for a in range(9, 352, 18)]
    outline = smooth([center, center, rim[0]] + rim + rim[-1:])
    level = random.uniform(0.4, 0.7)
    with canvas.at(10 + 15j):
        canvas.path(outline, DEEP, alpha=0.35)
    canvas.path(outline, canvas.ball(shade(PAD, level + 0.25), shade(PAD, level - 0.15)), shade(PAD, level + 0.35), 3)
    canvas.line("".join(polyline([center, center + (p - center) * 0.9]) for p in rim[1::2]), PAD[0], 1.6, alpha=0.35)
    for _ in range(3):
        drop = center + polar(radius * random.uniform(0.3, 0.8), notch + random.uniform(40, 320))
        canvas.circle(drop, random.uniform(3, 7), canvas.ball("#fff", ("#d8ffe8", 0.3), (PAD[0], 0.6)))


def lotus(canvas, center, radius, color):
    canvas.glow(center + 8 + 12j, radius * 1.3, DEEP, 0.7)
    for ring, (reach, petals) in enumerate(((1, 10), (0.8, 8), (0.55, 6))):
        tint = canvas.radial("#fff", lighter(color, ring * 0.25), center=center, radius=radius * reach, absolute=True)
        for i in range(petals):
            canvas.path(
                lens(center, center + polar(radius * reach, ring * 20 + 360 * i / petals), 0.42), tint, color, 1.2
            )
    flower(canvas, center, radius * 0.26, "#ffc21e", "#f08c14", 12)


def _dragonfly(canvas):
    for tip in points("-70,-26 70,-26 -62,20 62,20"):
        canvas.path(lens(0j, tip, 0.24), "#eaffff", "#fff", 1, fill_opacity=0.6)
    canvas.line("M0 0V72", "#e8283c", 6)
    canvas.ellipse(0j, 7, 14, "#b81830")
    canvas.ellipse(-16j, 9, 6, "#501828")


def _banks(canvas, random):
    for spot in points("30,830 110,900 20,950 215,965 120,1000 310,1010 1230,150 1150,70 1240,40 1050,10 1160,-10"):
        radius, tone = random.uniform(60, 78), random.choice(["#a09c94", "#b8a48c", "#8890a0"])
        outline = blob(random, spot, radius, 7, 0.14, 0.85)
        canvas.path(smooth(moved(outline, 8 + 10j)), DEEP, alpha=0.45)
        canvas.path(smooth(outline), canvas.ball(lighter(tone, 0.55), tone, "#484858"))
        for _ in range(14):
            speck = spot + polar(random.uniform(0, radius * 0.65), random.uniform(0, 360))
            canvas.circle(speck, random.uniform(1.5, 6), random.choice(["#6c9c3c", "#585860", "#e8e4d8"]), alpha=0.5)
    bough = spline(points("-10,40 120,70 250,60 400,110"))
    canvas.path(ribbon(bough, [12, 3]), "#4a2820")
    for spot in bough + [anywhere(random, 0, 0, 160, 200) for _ in range(10)]:
        with canvas.at(spot + polar(random.uniform(10, 55), random.uniform(0, 360)), turn=random.uniform(0, 360)):
            lobes = "".join(lens(0j, polar(46 - abs(a) * 0.18, a), 0.28) for a in range(-120, 121, 40))
            canvas.path(lobes, shade(["#9c1424", "#e8382c", "#ff9c3c"], random.random()))


def paint(canvas):
    random = Random(17)
    _water(canvas, random)
    white, red, black = "#fff8ee", "#e8381c", "#22202c"
    for knots, size, skin, markings in (
        ("760,300 560,260 390,400", 1.25, white, [(red, 3, 30), (red, 9, 46), (red, 15, 26)]),
        (
            "470,690 670,740 850,600",
            1.25,
            "#ff8a1c",
            [(white, 6, 28), (black, 10, 20), (white, 15, 24), (black, 3, 12)],
        ),
        ("900,130 990,220 1010,370", 0.8, "#ffcc30", [("#fff0a0", 4, 26), ("#f09c14", 12, 30)]),
        ("190,300 130,430 170,570", 0.8, black, [(red, 3, 26), (white, 9, 28), (red, 14, 24)]),
        ("1130,560 1060,660 1080,790", 0.7, white, [(red, 2, 20), (black, 8, 18), (black, 13, 16)]),
        ("400,900 510,880 620,925", 0.6, red, [(white, 11, 24)]),
        ("700,470 630,470 570,520", 0.4, "#ffcc30", [(red, 6, 30)]),
    ):
        _koi(canvas, random, knots, size, skin, markings)
    for center, radius in (
        (540 + 70j, 84),
        (680 + 40j, 56),
        (290 + 220j, 62),
        (1190 + 330j, 88),
        (1200 + 470j, 50),
        (60 + 700j, 66),
        (320 + 760j, 80),
        (900 + 880j, 98),
        (1190 + 930j, 90),
        (770 + 970j, 58),
        (850 + 400j, 52),
    ):
        lily_pad(canvas, random, center, radius)
    for center, radius, color in (
        (880 + 860j, 80, "#f0609c"),
        (560 + 80j, 60, "#f8b8d0"),
        (310 + 750j, 62, "#b078e8"),
        (1180 + 320j, 58, "#f0609c"),
    ):
        lotus(canvas, center, radius, color)
    _banks(canvas, random)
    for _ in range(26):
        base = anywhere(random, 0, 0, 1250, 1000)
        canvas.path(lens(base, base + polar(20, random.uniform(0, 360)), 0.55), "#ffd8e8")
    with canvas.at(1170 + 890j, turn=-35):
        _dragonfly(canvas)
