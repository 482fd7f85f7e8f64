"""A port, with its town, ships and lighthouse."""

from draw.color import darker, mix
from draw.geometry import lerp, moved, points
from draw.svg import lens, smooth
from scenes.buildings import ROOFS, WALLS, bunting, house, sagging
from scenes.harbour import ROCK, life_ring, reflection, trawler, yacht
from scenes.nature import bird, cloud, mountain, starfield

from . import animals, land, plants, works
from .land import each, scatter, stand
from .works import WOOD

CHALK = ["#4c3c48", "#8c6c58", "#c49c70", "#e8cc98", "#fff0c8"]


def _pier(canvas, start, end, width):
    """Planks from `start` to `end`. `width` is the offset from one side to the other."""
    count = int(abs(end - start) / 13)
    posts = [lerp(start, end, i / 3) + side for i in range(1, 4) for side in (0, width)]
    canvas.path(moved([start, end, end + width, start + width], 8 + 22j), "#0a2850", alpha=0.25)
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}v24" for p in posts), WOOD[0], 8)
    for i in range(count):
        a, b = lerp(start, end, i / count), lerp(start, end, (i + 1) / count)
        canvas.path([a, b, b + width, a + width], mix(WOOD[2], WOOD[3], 0.4 + i * 7 % 5 / 7), WOOD[1], 1.5)
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}v-12" for p in posts), WOOD[1], 8)


def background(canvas, random):
    """At nightfall, with the lamps lit."""
    canvas.wash(0, 580, "#0c1c4c", "#143c78", "#246498", "#5c90a8", "#e8b488")
    starfield(canvas, random, (0, 0, 1600, 300), 100)
    canvas.glow(1400 + 170j, 170, "#c8e0ff", 0.5)
    canvas.circle(1400 + 170j, 42, canvas.ball("#fffef0", "#f0e4c0"))
    canvas.path(land.disc(1386 + 160j, 9) + land.disc(1414 + 186j, 6) + land.disc(1416 + 154j, 4), "#d8ccb0", alpha=0.6)
    for center, width in ((1500 + 228j, 260), (330 + 200j, 340), (620 + 470j, 280), (1050 + 500j, 240)):
        cloud(canvas, random, center, width, "#6c94c0", "#3c6c9c", 0.7)
    for peak, half in ((620 + 535j, 200), (1120 + 545j, 170)):
        mountain(canvas, random, peak, half, 582, ("#587ca0", "#44648c", "#8494a4"))
    canvas.wash(580, 900, "#6c98a8", "#1c5c88", "#10386c", "#0a204c")
    for _ in range(110):
        depth = random.random() ** 1.5
        start = complex(random.choice((random.gauss(1150, 50), random.uniform(0, 1600))), 586 + depth * 300)
        canvas.path(
            lens(start, start + random.uniform(24, 70) * (1 + depth), 0.025), "#d8ecf0", alpha=0.4 - depth * 0.28
        )
    land.hill(canvas, "0,290 120,310 280,420 420,540 500,630", "#1c4858", "#14304c", 640)
    with canvas.at(110 + 370j, 1.2):
        works.tower(canvas, random, 100, "#9c94b0", "#28687c")
    for base, end in ((440, 190), (530, 310), (622, 410)):
        x = random.uniform(-40, -10)
        while x < end:
            width, wall = random.uniform(62, 80), mix(random.choice(WALLS), "#202c6c", 0.48)
            house(canvas, random, complex(x, base), width, random.uniform(76, 104), wall, lit_share=0.7)
            if base == 622:
                reflection(canvas, random, complex(x + width / 2, 652), width * 0.5, 110, "#f0b860")
            x += width + 3
    canvas.rect(0, 620, 510, 32, "#2c2c54")
    canvas.line("M0 628H508M-14 642H508", "#4c4874", 10, stroke_dasharray="30 4", stroke_linecap="butt")
    canvas.path([1440 + 335j, 860 + 250j, 860 + 400j], canvas.linear(("#fff4c0", 0), ("#fff4c0", 0.4), end=1 + 0j))
    reflection(canvas, random, 1440 + 690j, 80, 130, "#d87868")
    rocks = [mix(color, "#1c2c60", 0.55) for color in ROCK]
    stand(
        canvas,
        random,
        each("1440,630", 2.1, works.lighthouse),
        each("1545,640", 0.9, works.cottage, "#884050", "#b8b0c0"),
        each("1350,665 1430,680 1520,690 1595,680 1290,685", (1, 1.4), plants.boulder, rocks),
        each("1010,600", 0.32, works.galleon),
        each("1250,870", -0.9, works.galleon),
        each("440,760", 0.55, yacht, "#24509c", "#d88848"),
    )
    _pier(canvas, -20 + 820j, 330 + 835j, 40 + 60j)
    stand(
        canvas,
        random,
        each("60,860", 2.3, works.lantern),
        each("190,868", 1.2, works.barrel),
        each("262,876", 1.1, works.crate),
    )
    life_ring(canvas, 60 + 790j, 20)
    for start, end in ((-10 + 130j, 480 - 10j), (1610 + 110j, 1230 - 10j)):
        cord = sagging(start, end, 45, 9)
        canvas.line(cord, "#0a1434", 2)
        for i, bulb in enumerate(cord[1:-1]):
            color = ("#ffd070", "#ff8878", "#88e8d0")[i % 3]
            canvas.glow(bulb + 11j, 36, color, 0.6)
            canvas.ellipse(bulb + 11j, 8, 11, canvas.ball("#fff", color))


def _stall(canvas, random, color):
    land.shadow(canvas, 48)
    canvas.line("M-36 0V-56M36 0V-56", WOOD[1], 4)
    canvas.rect(-38, -22, 76, 22, WOOD[2], WOOD[1], 2)
    for x, goods in ((-24, "#f8a030"), (0, "#88c848"), (24, "#e84040")):
        canvas.path("".join(land.disc(x + p, 5) for p in (-5 - 25j, 5 - 25j, -31j)), goods)
    for i in range(6):
        canvas.path(f"M{-36 + i * 12} -72h12L{-30 + i * 15} -50q-7.5 11-15 0Z", "#fff8ec" if i % 2 else color)


def _anchor(canvas, random):
    land.shadow(canvas, 36)
    with canvas.at(turn=14):
        iron = "M0 -2V-62M-17 -52H17M-30 -26Q-26 -2 0 -2Q26 -2 30 -26M-36 -18l6-10l9 8M36 -18l-6-10l-9 8"
        canvas.line(iron + land.disc(-70j, 8), "#38405c", 7)
        canvas.line(iron, "#7884a4", 2)


def _parasol(canvas, random, color):
    canvas.path("M-4 -4L44 -8L58 8L6 13Z", "#58b8e8", "#fff", 2)
    canvas.line("M0 0L-6 -56", WOOD[1], 3)
    canvas.path("M-46 -42Q-12 -92 36 -52Q-4 -40 -46 -42Z", color)
    canvas.path("M-22 -42Q-20 -62 -8 -69Q8 -62 14 -46Z", "#fff8ec")


def world_map(canvas, random):
    canvas.wash(0, 130, "#4098e0", "#bce8f4")
    for center, width in ((180 + 70j, 220), (620 + 60j, 150), (1080 + 85j, 200), (1480 + 60j, 210)):
        cloud(canvas, random, center, width, "#fff", "#c8dcf4")
    mountain(canvas, random, 1330 + 85j, 130, 132, ("#8cbcc0", "#6c9cb4", "#a8d8e0"))
    canvas.wash(130, 900, "#68c8e4", "#2c9cd4", "#1c78c0")
    land.waves(canvas, scatter(random, (0, 150, 1600, 900), 220, 55))
    coast = "-80,170 300,150 700,175 1000,200 1240,250 1370,350 1400,520 1370,680 1200,765 950,770 700,790 420,775 220,720 130,600 -80,540"
    beach = smooth(land.rounded(coast))
    canvas.line(beach, "#50d8d8", 130, alpha=0.35)
    canvas.line(beach, "#88ecdc", 72, alpha=0.6)
    canvas.line(beach, "#fff", 32, alpha=0.85)
    canvas.path(beach, canvas.linear("#fce8b0", "#f4d490"), "#e0bc80", 20)
    green = "-80,150 300,130 700,160 980,185 1200,240 1310,340 1325,500 1280,630 1130,690 930,705 700,725 450,700 280,640 190,540 -80,470"
    land.plateau(canvas, random, green, 20, ("#a4d468", "#78bc54"), CHALK)
    land.dapple(canvas, random, (330, 300, 1180, 630), 14, 80, "#e8e898", 0.14)
    with canvas.at(80 + 30j, 0.88):
        land.knolls(canvas, random, "#d0e488", "#389048")
    land.dapple(canvas, random, (300, 280, 1180, 630), 12, 80, "#409848", 0.09)
    land.tufts(canvas, scatter(random, (270, 290, 1240, 640), 56, 55), "#409040", 0.45)
    daisies = scatter(random, (280, 300, 1240, 640), 20, 70)
    canvas.path("".join(land.disc(p + o, 2.6) for p in daisies for o in (0, 11 + 4j, 3 + 9j)), "#fff")
    canvas.path(
        smooth(points("-60,190 330,170 720,195 700,290 330,300 230,420 -60,450")), "#e0cca8", darker("#e0cca8", 0.15), 4
    )
    land.pebbles(
        canvas,
        random,
        scatter(random, (0, 220, 640, 400), 70, 18, lambda p: p.imag < 280 or p.real < 210),
        8,
        "#ecdcc0",
        "#c8b08c",
    )
    canvas.ellipse(1490 + 335j, 130, 44, "#b0f4ec", "#fff", 4, alpha=0.5)
    land.plateau(
        canvas, random, "1400,262 1480,235 1575,255 1570,290 1480,305 1415,292", 50, ("#a4d468", "#78bc54"), CHALK
    )
    _pier(canvas, 560 + 770j, 535 + 865j, 62 + 0j)
    _pier(canvas, 1370 + 560j, 1530 + 570j, 8 + 36j)
    town = zip(
        points("50,215 175,200 295,190 420,200 560,215 100,300 240,285 380,272 40,400 160,385 660,232"), WALLS * 2
    )
    stand(
        canvas,
        random,
        *(
            each([spot], (0.72, 0.86), works.cottage, random.choice(ROOFS[:2] + ["#3c78c0"]), mix(wall, "#fff", 0.3))
            for spot, wall in town
        ),
        each("490,205", 1, works.tower, 100, "#fff0d8", "#30988c"),
        each("1485,275", 1.2, works.lighthouse),
        each("1110,258", 0.95, works.fort),
        each("500,285", 0.68, _stall, "#e8404c"),
        each("580,288", 0.68, _stall, "#3088d8"),
        each("800,205 880,225 960,225 1210,280 1290,350 60,520 225,560 1310,690 290,715", (0.8, 1.05), plants.palm),
        each("750,225 1010,250 1260,330 130,480 1300,450 265,620", (0.45, 0.65), plants.bush, plants.GREEN, "#ff88a8"),
        each("640,445 1100,530 440,600", (0.38, 0.46), plants.bush, plants.GREEN, "#ffd850"),
        each("675,455 900,430 780,620 1180,440", 0.35, plants.flowers, "#ff88a8"),
        each("1065,538 470,460", 0.26, plants.boulder, CHALK),
        each("770,880", 0.8, works.galleon),
        each("380,865", 0.62, trawler),
        each("1510,520", 0.42, yacht, "#24509c", "#f5a623"),
        each("1290,195", 0.25, yacht, "#d8343c", "#ee6fa0"),
        each("90,720", 0.48, yacht, "#2c9a7c", "#e8674a"),
        each("1440,820", -1.15, animals.whale),
        each("650,775 675,785 1395,585", 0.55, works.barrel),
        each("515,772 1435,590", 0.6, works.crate),
        each("1090,760", 0.8, _parasol, "#f0506c"),
        each("400,755", 0.65, _anchor),
        each("930,765", 0.6, animals.crab),
        each("1235,730", 0.45, works.chest),
        each("1130,875 1180,890 60,860 120,885 1570,690", (0.5, 0.9), plants.boulder, CHALK),
        each("1130,838", 0.75, animals.duck),
    )
    bunting(canvas, 235 + 222j, 490 + 130j, 22, 16)
    for spot in points("1380,150 1420,120 230,800 270,775 1010,830"):
        bird(canvas, spot, 18, "#fff")
