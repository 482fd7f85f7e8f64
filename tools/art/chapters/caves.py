"""Caverns lit by crystals."""

from draw.color import mix, shade
from draw.geometry import lerp, points, spline
from draw.svg import lens, polygon
from scenes.twilight import AMETHYST, AQUA

from . import animals, land, plants, works
from .land import each, scatter, stand

ROCK = ["#120c34", "#281c5c", "#463488", "#6c58b4", "#a894e0"]
ROSE = ["#4c0c48", "#9c2078", "#f050a4", "#ffa8d4", "#fff0f8"]
AMBER = ["#54240c", "#b05c14", "#f8a428", "#ffdc78", "#fffae0"]


def _spike(canvas, root, height, half, dark, light):
    """A stalagmite, or with a negative height a stalactite."""
    left = [
        root + complex(-half * x, -height * y) for x, y in ((1, 0), (0.62, 0.25), (0.5, 0.5), (0.24, 0.7), (0.06, 1))
    ]
    right = [
        root + complex(half * x, -height * y) for x, y in ((0.08, 1), (0.3, 0.62), (0.55, 0.42), (0.66, 0.18), (1, 0))
    ]
    canvas.path(left + right, dark)
    canvas.path(left + [root + complex(-half * 0.1, -height * 0.45), root - half * 0.3], light)


def _stalagmites(canvas, random):
    land.shadow(canvas, 42)
    for root, height in ((-2j, 110), (-24 + 3j, 58), (22 + 5j, 72)):
        _spike(canvas, root, height * random.uniform(0.8, 1.1), 20, shade(ROCK, 0.42), shade(ROCK, 0.74))


def _roof(canvas, random, depth, dark, light, count):
    """Stalactites, longest toward the sides."""
    for i in range(count + 1):
        x = 1600 * i / count + random.uniform(-18, 18)
        length = depth * (0.3 + 0.7 * ((x - 800) / 800) ** 2) * random.uniform(0.5, 1.15)
        _spike(canvas, x - 4j, -length, random.uniform(36, 58), dark, light)


def _pillar(canvas, random, x, foot, half, fill):
    waist = ((-10, 2.6), (0.2 * foot, 1.3), (0.5 * foot, 0.65), (0.8 * foot, 1.1), (foot, 2.4))
    sides = [
        spline([complex(x + side * half * reach * random.uniform(0.8, 1.2), y) for y, reach in waist], 3)
        for side in (-1, 1)
    ]
    canvas.path(sides[0] + sides[1][::-1], fill)


def background(canvas, random):
    canvas.wash(0, 660, "#0e0a30", "#161858", "#1c3880", "#2470a0")
    canvas.glow(800 + 600j, 560, "#38c0d8", 0.4, 0.55)
    for x, half in ((560, 26), (1010, 32), (720, 13), (1160, 22), (420, 30)):
        _pillar(canvas, random, x, 664, half, canvas.linear("#161650", "#20548c"))
    _roof(canvas, random, 420, "#181856", "#1e2064", 24)
    canvas.wash(660, 900, "#2c90b4", "#18488c", "#101850")
    for x, half, foot in ((290, 54, 700), (1330, 58, 705)):
        canvas.glow(complex(x, 760), 130, "#101048", 0.6, 0.8)
        _pillar(canvas, random, x, foot, half, canvas.linear("#16104c", "#302c84"))
    for _ in range(70):
        depth = random.random() ** 1.5
        start = complex(random.gauss(760, 270), 666 + depth * 220)
        canvas.path(
            lens(start, start + random.uniform(40, 110) * (1 + depth), 0.016), "#a0f4ff", alpha=0.35 - depth * 0.25
        )
    land.shafts(canvas, 1010 - 200j, ((97, 3), (102, 5), (109, 2)), 950, "#a0e8ff", 0.14)
    for edge, flip, ramps in ((0j, False, (AQUA, ROSE, AMETHYST)), (1600 + 0j, True, (AMETHYST, AQUA, ROSE))):
        with canvas.at(edge, flip=flip):
            stand(canvas, random, each("330,704", 0.9, plants.crystals, ramps[0]))
            wall = canvas.linear(shade(ROCK, 0.12), shade(ROCK, 0.56), end=1 + 0j)
            line = land.crag(
                canvas, random, "260,-10 140,180 100,400 190,470 120,560 200,790", "-9,900 -9,-9", wall, ROCK[3]
            )
            facets = "".join(
                polygon([a, b, lerp(a, b, 0.5) - random.uniform(50, 110) + 30j]) for a, b in zip(line[::2], line[2::2])
            )
            canvas.path(facets, ROCK[3], alpha=0.35)
            with canvas.at(120 + 190j, 1.3, 125):
                plants.crystals(canvas, random, ramps[2])
            stand(canvas, random, each("135,455", 1.15, plants.crystals, ramps[1]))
            land.crag(
                canvas,
                random,
                "-10,740 200,770 400,835 600,905",
                "-10,905",
                canvas.linear(ROCK[1], ROCK[0]),
                ramps[0][2],
            )
            stand(
                canvas,
                random,
                each("130,860", 3.1, plants.crystals, ramps[0]),
                each("320,885", 1.3, plants.crystals, ramps[1]),
                each("440,890 30,895", (0.55, 0.75), plants.mushroom, "#40d8d0", True),
            )
            land.motes(canvas, random, (60, 200, 520, 800), 18, ramps[0][3])
    _roof(canvas, random, 190, "#0c0828", "#1a1244", 22)


def _mine(canvas, random):
    canvas.path("M-52 0V-92H52V0Z", canvas.linear("#0a0620", "#683020"))
    canvas.glow(-24j, 56, "#ffa040", 0.7)
    canvas.line("M-52 0V-96M52 0V-96M-52 -66L-26 -94M52 -66L26 -94", works.WOOD[2], 12)
    canvas.rect(-68, -108, 136, 17, works.WOOD[3], works.WOOD[1], 2, rx=3)


def _cart(canvas, random):
    land.shadow(canvas, 46)
    for x, ramp in ((-24, ROSE), (22, AMBER), (0, AQUA)):
        top = complex(x, -74 + abs(x) * 0.4)
        canvas.path([top, top + 16 + 12j, top + 10 + 34j, top - 12 + 34j, top - 16 + 12j], ramp[2], ramp[3], 1.5)
        canvas.path([top, top - 2 + 30j, top - 16 + 12j], ramp[3])
    canvas.path("M-44 -46H44L35 -8H-35Z", canvas.linear("#b8744c", "#6c3c30"), "#38243c", 2)
    canvas.line("M-46 -46H46M-18 -44L-15 -10M18 -44L15 -10", "#a0a4c4", 5)
    canvas.path(land.disc(-22 - 6j, 9) + land.disc(22 - 6j, 9), "#484468", "#b0b4d0", 3)


def _rails(canvas, knots):
    track = spline(points(knots), 7)
    for a, b in zip(track, track[1:]):
        across = (b - a) / abs(b - a) * 21j
        canvas.line([a - across, a + across], works.WOOD[1], 7, stroke_linecap="butt")
    for side in (-12j, 12j):
        canvas.line([a + (b - a) / abs(b - a) * side for a, b in zip(track, track[1:])], "#b8b8dc", 3.5)


def _vault(canvas, random):
    canvas.glow(-60j, 150, "#50e0f0", 0.4)
    canvas.path("M-70 0V-70A70 70 0 0 1 70 -70V0Z", ROCK[3], ROCK[1], 3)
    canvas.line("M-62 0V-70A62 62 0 0 1 62 -70V0", ROCK[4], 14, stroke_dasharray="19 3", stroke_linecap="butt")
    canvas.path("M-52 0V-70A52 52 0 0 1 52 -70V0Z", canvas.linear("#ffd868", "#a86420"), "#502c18", 3)
    canvas.line("M0 0V-122M-52 -24H52" + land.disc(-66j, 30), "#784018", 3)
    canvas.path("M0 -86L16 -66L0 -46L-16 -66Z", canvas.linear(AQUA[4], AQUA[2]), AQUA[1], 2)
    for step in range(2):
        works.block(canvas, -76 - step * 14, 10 + step * 11, 146 + step * 24, 9, ROCK, 7)


def world_map(canvas, random):
    canvas.wash(0, 280, "#120c38", "#2c2474")
    for x in range(-30, 1650, 62):
        top, level = random.uniform(20, 130), random.uniform(0.2, 0.45)
        face = [
            complex(x, 280),
            complex(x + 4, top + 20),
            complex(x + 34, top),
            complex(x + 70, top + 24),
            x + 74 + 280j,
        ]
        canvas.path(face, canvas.linear((shade(ROCK, level), 0.2), shade(ROCK, level + 0.1)))
        canvas.path(face[:3] + [x + 28 + 280j], ROCK[3], alpha=0.13)
    canvas.wash(250, 900, "#1c3c8c", "#1c74ac", "#123c84")
    canvas.glow(800 + 880j, 520, "#40f0e8", 0.6, 0.3)
    land.waves(canvas, scatter(random, (0, 400, 1600, 900), 120, 50), "#a0f4ff", 0.35)
    floor = "-60,240 400,225 800,230 1200,225 1660,240 1660,520 1480,600 1400,730 1150,775 900,760 650,785 380,765 220,690 170,540 -60,450"
    land.plateau(canvas, random, floor, 56, ("#5c4ca8", "#7460bc"), ROCK)
    land.dapple(canvas, random, (330, 300, 1300, 700), 18, 90, "#9c88dc", 0.1)
    land.knolls(canvas, random, "#8c78d4", ROCK[1])
    land.dapple(canvas, random, (330, 300, 1300, 700), 14, 110, ROCK[1], 0.12)
    for spot, color in (
        (420 + 330j, "#40d8f0"),
        (1250 + 640j, "#f860b8"),
        (380 + 680j, "#b070ff"),
        (1150 + 320j, "#ffb040"),
    ):
        canvas.glow(spot, 270, color, 0.28, 0.5)
    land.pebbles(canvas, random, scatter(random, (240, 280, 1400, 730), 46, 60), 7, "#9080d0", "#483890")
    cracks = scatter(random, (280, 300, 1340, 710), 16, 120)
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}l16 5l12-6l18 7m-18-7l5-8" for p in cracks), ROCK[1], 2, alpha=0.3)
    for spot in scatter(random, (260, 290, 1360, 730), 16, 110):
        canvas.sparkle(spot, 6, "#d0f8ff", 0.4)
    land.pond(canvas, random, "20,290 140,262 280,280 290,345 170,385 40,365", ("#58e8f0", "#2890d0"), ROCK[1], ROCK[3])
    land.waterfall(canvas, random, 150 + 40j, 62, 265, "#48c8f0")
    ledge = mix(ROCK[3], ROCK[4], 0.3), ROCK[3]
    for knots in (
        "-50,740 60,715 170,770 190,850 -50,880",
        "1330,850 1420,790 1560,740 1680,760 1660,900 1400,905",
        "690,868 780,850 880,868 790,892",
    ):
        land.plateau(canvas, random, knots, 34, ledge, ROCK)
    _rails(canvas, "1170,232 1200,280 1310,305 1440,330 1540,400 1640,420")
    _roof(canvas, random, 170, "#0e0930", "#221858", 30)
    stand(
        canvas,
        random,
        each("1170,240", 1, _mine),
        each("480,235", 0.95, _vault),
        each("1340,318", 0.85, _cart),
        each("640,440 1130,540", 0.36, plants.crystals, AQUA),
        each("420,610 930,690", 0.34, plants.crystals, ROSE),
        each("900,430 690,640", 0.26, plants.mushroom, "#38d8d0", True),
        each("1490,850", 1.05, animals.dragon),
        each("785,872", 0.62, works.chest),
        each("1075,262 1270,258 1370,440", 0.85, works.lantern),
        each("1035,268 1600,350", 0.7, works.barrel),
        each("1530,520", 2.0, plants.crystals, AMETHYST),
        each("1450,262 60,830", 1.9, plants.crystals, ROSE),
        each("330,275 90,470", 1.3, plants.crystals, AQUA),
        each("660,255 1390,690 480,880", 0.85, plants.crystals, AMETHYST),
        each("900,255 1460,570 250,670", 0.7, plants.crystals, AMBER),
        each("1100,880 1560,275 150,850", 0.95, plants.crystals, AQUA),
        each("205,530 20,410 600,775", (0.6, 0.85), plants.mushroom, "#38d8d0", True),
        each("330,750 1240,760 770,250", (0.45, 0.6), plants.mushroom, "#f868b8", True),
        each("590,250 970,250 1350,250 20,265 300,900 1230,905 85,640 1570,680", (0.7, 1.05), _stalagmites),
        each("720,262 830,258 1330,735 950,758 215,600 430,762", (0.3, 0.5), plants.boulder, ROCK),
        each("330,130 385,95 1310,130", (0.6, 0.9), animals.bat),
    )
    land.motes(canvas, random, (0, 100, 1600, 260), 22, "#90e8ff")
