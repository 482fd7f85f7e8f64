"""A temple city that the jungle has taken back."""

from draw.color import mix, shade
from draw.geometry import points, polar, ribbon, spline
from draw.svg import lens, polygon
from scenes.koi import lotus
from scenes.nature import foliage

from . import animals, land, plants, works
from .land import each, scatter, stand
from .plants import JUNGLE
from .works import block

SANDSTONE = ["#34382c", "#6c6848", "#a89c6c", "#d8c890", "#f8eec0"]
DIM = ["#0a2428", "#1c4440", "#44705c", "#7c9c74", "#c0cc90"]
MOSS = "#5ca844"


def _vine(canvas, random, top, length, size=9, ramp=JUNGLE):
    stem = spline(
        [top + complex(random.uniform(-0.7, 0.7) * size, length * i / 3) for i in range(4)],
        max(2, int(length / size / 3)),
    )
    canvas.line(stem, ramp[1], size * 0.18)
    for side, level in ((0, 0.5), (1, 0.7)):
        sprigs = (lens(p, p + polar(size * 1.5, 35 + side * 110 + random.uniform(-20, 20)), 0.5) for p in stem[side::2])
        canvas.path("".join(sprigs), shade(ramp, level))


def _moss(canvas, random, x, y, width):
    drips = (
        land.disc(complex(x + width * i / 4, y + random.uniform(-1, 3)), width / 6, random.uniform(3, 6))
        for i in range(5)
    )
    canvas.path("".join(drips), MOSS)


def _column(canvas, random, height=100, whole=True, ramp=SANDSTONE):
    land.shadow(canvas, 28)
    block(canvas, -21, 2, 38, 11, ramp, 8)
    top = f"V{-height}H14" if whole else f"V{-height}l8 -7l6 9l7 -3l7 9"
    canvas.path(f"M-14 -11{top}V-11Q0 -6 -14 -11Z", canvas.linear(ramp[3], (ramp[4], 1, 0.2), ramp[1], end=1 + 0j))
    canvas.line(
        "".join(f"M{x} -13V{8 - height}" for x in (-7, 0, 7)) + f"M-14 {-height * 0.55}q14 4 28 0",
        ramp[1],
        1,
        alpha=0.55,
    )
    if whole:
        block(canvas, -21, -height, 38, 10, ramp, 8)
        _moss(canvas, random, -18, -height - 12, 26)
    _vine(canvas, random, complex(-9, -height), height * 0.7, 5)


def _arch(canvas, random, ramp=SANDSTONE):
    land.shadow(canvas, 76)
    for x in (-66, 38):
        for course in range(4):
            block(canvas, x + random.uniform(-1.5, 1.5), -course * 20, 28, 20, ramp, 10)
    for angle in range(180, 360, 20):
        wedge = [polar(r, a) - 80j for r, a in ((38, angle), (67, angle), (67, angle + 20), (38, angle + 20))]
        canvas.path([p + 7 - 7j for p in wedge], shade(ramp, 0.84 if angle < 300 else 0.3))
        canvas.path(wedge, shade(ramp, random.uniform(0.55, 0.75)), ramp[1], 1.2)
    _moss(canvas, random, -34, -146, 50)
    for x, y, length in ((-52, -118, 90), (-18, -140, 60), (22, -138, 44), (56, -112, 60)):
        _vine(canvas, random, complex(x, y), length, 6)


def _temple(canvas, random):
    land.shadow(canvas, 160)
    for tier in range(4):
        half, y = 135 - tier * 26, -tier * 32
        block(canvas, -half, y, half * 2, 27, SANDSTONE, 16)
        canvas.line(
            f"M{8 - half} {y - 14}H{half - 8}",
            SANDSTONE[1],
            7,
            stroke_dasharray="7 11",
            stroke_linecap="butt",
            alpha=0.6,
        )
        _moss(canvas, random, random.choice((-half + 4, half - 44)), y - 28, 42)
        _vine(canvas, random, complex(random.choice((-1, 1)) * (half - 16), y - 28), 40, 6)
    block(canvas, -36, -128, 72, 44, SANDSTONE)
    block(canvas, -44, -170, 88, 12, SANDSTONE)
    canvas.path("M-15 -128V-160H15V-128Z", "#1c2c24")
    canvas.glow(-144j, 44, "#60ffb0", 0.9)
    canvas.path("M0 -156l9 11l-9 12l-9-12Z", "#b8ffd8")
    canvas.path("M-32 6L-19 -127H19L32 6Z", SANDSTONE[3], SANDSTONE[1], 2)
    canvas.line("".join(f"M{-30 + i} {-i * 10}H{30 - i}" for i in range(13)), SANDSTONE[1], 3, alpha=0.6)
    canvas.line("M-33 5L-20 -127M33 5L20 -127", SANDSTONE[4], 5)


def _head(canvas, random, ramp=SANDSTONE):
    land.shadow(canvas, 56)
    canvas.path("M-50 -66h100v34h-100Z", shade(ramp, 0.4), shade(ramp, 0.4), 6)
    canvas.path("M-36 2Q-46 -40 -40 -86Q0 -112 40 -86Q46 -40 36 2Q0 9 -36 2Z", canvas.ball(ramp[4], ramp[2], ramp[1]))
    canvas.path("M-44 -72V-88Q0 -104 44 -88V-72Q0 -84 -44 -72Z", ramp[2], ramp[1], 1.5)
    canvas.line("M-36 -81Q0 -94 36 -81", ramp[1], 5, stroke_dasharray="5 6", stroke_linecap="butt")
    canvas.path("M-4 -62L-11 -34Q0 -28 11 -34L4 -62Z", ramp[3], ramp[1], 1.5)
    canvas.line(
        "M-31 -62q11-7 23-1M31 -62q-11-7-23-1M-29 -52q9 7 18 0M29 -52q-9 7-18 0M-15 -20q15 10 30 0",
        ramp[0],
        2.4,
        alpha=0.75,
    )
    canvas.line("M30 -42l-6 9l5 7l-4 10", ramp[1], 1.2)
    _moss(canvas, random, -32, -97, 46)
    _vine(canvas, random, -39 - 92j, 70, 5)


def _wall(canvas, random):
    land.shadow(canvas, 62)
    for course, count in enumerate((4, 3, 1)):
        for i in range(count):
            block(canvas, -58 + course * 9 + i * 28, -course * 18, 28, 18, SANDSTONE, 12)
    _moss(canvas, random, -4, -40, 32)


def _fountain(canvas, random):
    land.shadow(canvas, 70)
    canvas.path("M-62 -18V-2C-50 24 50 24 62 -2V-18Z", canvas.linear(SANDSTONE[3], SANDSTONE[1], end=1 + 0j))
    canvas.ellipse(-18j, 58, 19, "#48d0c8", SANDSTONE[4], 8)
    canvas.path("M-9 -16L-5 -48Q-26 -50 -28 -62H28Q26 -50 5 -48L9 -16Z", SANDSTONE[2])
    canvas.ellipse(-62j, 27, 7, "#88ece0", SANDSTONE[4], 3)
    canvas.line("M0 -62V-92M0 -76Q-28 -116 -40 -22M0 -76Q28 -116 40 -22", "#e0ffff", 3, alpha=0.8)
    _moss(canvas, random, -50, -3, 36)


def background(canvas, random):
    canvas.wash(0, 700, "#0a302f", "#14544a", "#34806a", "#5c9c74")
    canvas.glow(900 + 330j, 520, "#c8e890", 0.3, 0.8)
    for tier in range(7):
        half, y = 330 - tier * 42, 660 - tier * 46
        canvas.path(
            [complex(800 - half, y), complex(812 - half, y - 47), complex(788 + half, y - 47), complex(800 + half, y)],
            shade(["#357862", "#246456"], tier / 6),
        )
        canvas.rect(806 - half, y - 47, half * 2 - 12, 5, "#78b080", alpha=0.4)
    canvas.path("M745 660L776 338H824L855 660Z", "#5c9c78", alpha=0.45)
    canvas.path("M750 338V288H740V274H860V288H850V338H814V300H786V338Z", "#246456")
    haze = [mix(color, "#2c7060", 0.72) for color in JUNGLE]
    for x in (130, 330, 440, 1170, 1290, 1480):
        trunk = spline([complex(x + random.uniform(-22, 22), y) for y in (720, 480, 240, -10)], 4)
        canvas.path(ribbon(trunk, [30, 15, 13, 20]), canvas.linear("#0e3c38", "#2c705c"))
    for x in range(0, 1650, 110):
        foliage(canvas, random, complex(x, 680 - abs(x - 800) * 0.09), 85, haze, 22)
    canvas.wash(690, 900, "#386c50", "#0e302c")
    for row in range(6):
        y, width = 700 + row * row * 4 + row * 16, 60 + row * 22
        slabs = ""
        for column in range(-4, 4):
            x, lean = 800 + (column + row % 2 / 2) * width, (column + row % 2 / 2) * 12
            if random.random() < 0.8:
                low = y + 14 + row * 7
                slabs += polygon(
                    [
                        complex(x, y),
                        complex(x + width - 8, y),
                        complex(x + width + lean, low),
                        complex(x + lean - 2, low),
                    ]
                )
        canvas.path(slabs, "#88a478", alpha=0.2)
    land.shafts(canvas, 1250 - 300j, ((104, 3), (110, 4), (117, 2), (122, 4)), 1250, "#f0ffa8", 0.22)
    dark = [mix(color, "#06201f", 0.42) for color in JUNGLE]
    stand(
        canvas,
        random,
        each("200,770", 3.1, _arch, DIM),
        each("1500,780", 4.6, _column, 110, True, DIM),
        each("1185,735", 2, _column, 70, False, DIM),
        each("1350,800", 2.3, _head, DIM),
        each("455,760", 1.6, _column, 44, False, DIM),
        each("330,860 1200,880", 1.5, plants.fern),
        each("60,915 1560,920", 2.6, plants.leaves, dark),
        each("230,930 470,930 1390,940 1100,935", (1.1, 1.5), plants.leaves, dark),
        each("170,935 1290,945 400,945 1520,925", 1.5, plants.flowers, "#ff7890"),
        each("70,925 290,940 1420,945", 1.2, plants.flowers, "#ffc040"),
        each("1490,205", -1.7, animals.parrot),
    )
    for x in (40, 110, 350, 430, 520, 1120, 1230, 1330, 1400, 1580):
        _vine(canvas, random, complex(x, 0), abs(x - 800) * random.uniform(0.3, 0.6), 14, dark)
    for x in range(0, 1650, 115):
        foliage(canvas, random, complex(x, abs(x - 800) * 0.13 - 60), 110, dark, 44)
    for left in (0, 1120):
        land.motes(canvas, random, (left, 380, left + 480, 840), 14, "#e8ff90")


def world_map(canvas, random):
    canvas.wash(0, 220, "#2c8c8c", "#88cca8", "#d8ecb0")
    for y, haze in ((105, 0.72), (150, 0.45)):
        ramp = [mix(color, "#88c8a8", haze) for color in JUNGLE]
        canvas.rect(0, y + 10, 1600, 120, ramp[1])
        for x in range(0, 1650, 75):
            center = complex(x, y + random.uniform(-14, 20) - abs(x - 800) * 0.04)
            canvas.path(land.disc(center, 52, 44) + land.disc(center + 36 + 24j, 40), canvas.linear(ramp[3], ramp[1]))
    land.hill(canvas, "0,205 400,215 800,195 1200,210 1600,200", "#88bc54", "#3c8c48")
    land.dapple(canvas, random, (0, 260, 1600, 900), 20, 90, "#c0dc68", 0.12)
    land.knolls(canvas, random, "#98c858", JUNGLE[1])
    land.dapple(canvas, random, (0, 260, 1600, 900), 20, 90, JUNGLE[1], 0.1)
    for court in points("480,400 1080,620 900,340 540,690 1240,400 780,540"):
        slabs = ""
        for spot in (complex(x * 46 + y * 14, y * 24) for x in range(-3, 3) for y in range(-2, 3)):
            if random.random() > abs(spot) / 170 + 0.1:
                slabs += polygon([court + spot + corner for corner in (0, 38, 48 + 17j, 10 + 17j)])
        with canvas.at(3j):
            canvas.path(slabs, JUNGLE[0], alpha=0.25)
        canvas.path(slabs, SANDSTONE[3], alpha=0.6)
    land.tufts(canvas, scatter(random, (0, 250, 1600, 900), 90, 50), JUNGLE[1], 0.4)
    water = "#50dcc8", "#1c94a8"
    land.pond(canvas, random, "1390,390 1500,350 1660,360 1660,560 1500,560 1400,490", water, SANDSTONE[1], "#a8cc70")
    land.pond(canvas, random, "620,830 780,795 980,805 1090,860 1000,940 660,940", water, SANDSTONE[1], "#a8cc70")
    top = "#90c858", "#58a448"
    land.plateau(canvas, random, "1310,190 1450,150 1660,150 1660,275 1520,285 1380,260", 108, top, SANDSTONE)
    canvas.path("M1480 284Q1470 230 1540 200L1600 170V205Q1530 240 1540 284Z", "#50dcc8")
    land.waterfall(canvas, random, 1510 + 276j, 62, 135, "#60e0d8")
    land.plateau(canvas, random, "-60,250 100,225 240,260 230,340 110,385 -60,380", 56, top, SANDSTONE)
    for spot in points("720,860 930,845 1000,880 1460,490 1560,470"):
        canvas.ellipse(spot, 26, 11, "#48b050", JUNGLE[1], 1.5)
    for spot in points("720,853 1000,873 1460,483"):
        lotus(canvas, spot, 17, "#ff88b8")
    stand(
        canvas,
        random,
        each("480,262", 1.02, _temple),
        each("1160,268", 1.05, _arch),
        each("110,335", 1.25, _head),
        each("840,885", 0.75, _head),
        each("1300,840", 1.15, _fountain),
        each("730,245 960,245 1440,680", 0.8, _column),
        each("805,245 885,245 1500,705 195,610", 0.8, _column, 48, False),
        each("1040,255 480,840 110,560", 0.85, _wall),
        each("640,440 1130,520 380,620 900,720", (0.36, 0.46), plants.leaves),
        each("675,450 960,500 720,640", 0.36, plants.flowers, "#ff7890"),
        each("410,480 1210,690", 0.55, _column, 34, False),
        each("130,740", 1.05, works.tent, "#f09040"),
        each("230,770", 0.75, works.campfire),
        each("1400,725", 0.55, works.chest),
        each("1185,118", 0.8, animals.parrot),
        each(
            "20,300 215,290 290,235 660,225 1280,245 1390,220 1590,660 30,660 350,900 1140,905", (1, 1.4), plants.palm
        ),
        each("40,215 170,215 1450,190 1580,250 15,520 1560,830 20,850", (1, 1.3), plants.tree, JUNGLE),
        each("100,925 240,930 1460,925 1590,930 560,925", (1.1, 1.5), plants.leaves),
        each("320,300 640,280 1350,385 200,460 1370,560 410,850 1230,915", (0.5, 0.7), plants.leaves),
        each("1250,300 60,470 1520,610 1410,880 170,860", (0.6, 0.85), plants.bush, JUNGLE, "#ff7890"),
        each("250,530 1360,640 600,820 1090,810", 0.5, plants.flowers, "#ffb040"),
        each("1395,440 285,690 1120,790", 0.42, plants.boulder, SANDSTONE, MOSS),
    )
    land.shafts(canvas, 100 - 400j, ((52, 3), (59, 4), (68, 3)), 1200, "#fffcc0", 0.2)
