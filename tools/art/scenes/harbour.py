"""A fishing town at sunset."""

from random import Random

from draw.color import darker, lighter, shade
from draw.geometry import points, polar, ridge
from draw.svg import lens, polygon

from .buildings import WALLS, bunting, house
from .nature import bird, brushwork, cloud, foliage, graded, ground, mountain, rock

SIZE = (1200, 800)
SKY = ["#3a4a9c", "#8a6cbc", "#f08c94", "#ffc074", "#ffe9a8"]
SEA = ["#f7b583", "#58a5b5", "#21799f", "#124a7c"]
GREENS = ["#14382f", "#24603c", "#4f8c44", "#a0b850", "#e6dc7c"]
ROCK = ["#231c3c", "#4a3a58", "#85626a", "#d09c80", "#ffdcae"]
SUN = 790 + 345j


def _sky(canvas, random):
    canvas.wash(0, 430, *SKY)
    brushwork(canvas, random, (0, 0, 1200, 420), 260, graded(random, SKY, 0, 430), 130)
    rays = [[SUN, SUN + polar(800, a), SUN + polar(800, a + 7)] for a in range(185, 360, 17)]
    canvas.path("".join(map(polygon, rays)), "#fff3c8", alpha=0.09)
    canvas.glow(SUN, 240, "#fff0b0")
    canvas.circle(SUN, 50, "#fffbe2")
    for center, width in (
        (470 + 110j, 280),
        (850 + 150j, 240),
        (1130 + 90j, 230),
        (620 + 270j, 190),
        (90 + 60j, 220),
        (930 + 300j, 130),
    ):
        cloud(canvas, random, center, width, "#ffe2c4", "#d0789c")
    for peak, half_width in ((600 + 345j, 170), (950 + 375j, 130)):
        mountain(canvas, random, peak, half_width, 432, ("#c384a8", "#8d68a4", "#e8a098"))
    for spot in points("680,70 730,110 660,170 960,50 320,40 905,215 560,190"):
        bird(canvas, spot, random.uniform(15, 27), "#fff8f0")


def _sea(canvas, random):
    canvas.wash(430, 800, *SEA)
    brushwork(canvas, random, (0, 440, 1200, 800), 420, graded(random, SEA, 430, 800, 0.3), 70, lambda point: 0, 0.65)
    for _ in range(70):
        depth = random.random() ** 1.4
        spot = complex(random.gauss(SUN.real, 24 + depth * 40), 434 + depth * 280)
        canvas.path(lens(spot - 14 - depth * 20, spot + 14 + depth * 20, 0.07), "#fff0b8", alpha=0.85)


def reflection(canvas, random, top, width, depth, color):
    data = ""
    for y in range(4, depth, 8):
        middle, half = top + complex(random.uniform(-9, 9), y), width * (0.55 - 0.25 * y / depth)
        data += lens(middle - half, middle + half, 3.2 / half)
    canvas.path(data, color, alpha=0.55)


def _town(canvas, random):
    hill = ridge(random, points("-10,130 150,140 330,260 480,380 570,500"), 0.05, 2)
    canvas.path(ground(hill, 520), GREENS[1])
    for spot in hill[:-2]:
        foliage(canvas, random, spot + 14j, 40, GREENS, 26, dab_size=0.3)
    with canvas.at(175 + 215j):
        canvas.rect(-24, -125, 48, 130, canvas.linear("#e0b896", "#fff0d0", end=1 + 0j))
        canvas.path("M-30 -124L0 -190L30 -124Z", "#2f8078")
        canvas.path("M-9 -88V-106A9 9 0 0 1 9 -106V-88Z", "#4a3550")
        canvas.circle(-62j, 14, "#fff", "#7a4a38", 2.5)
        canvas.line("M0 -72V-62L7 -58", "#4a3550", 2)
    count = 0
    for base, end in ((265, 240), (345, 360), (425, 440), (505, 500)):
        x = random.uniform(-40, -10)
        while x < end:
            width, wall = random.uniform(62, 84), WALLS[count * 4 % len(WALLS)]
            house(canvas, random, complex(x, base + random.uniform(0, 12)), width, random.uniform(78, 108), wall)
            if base == 505:
                reflection(canvas, random, complex(x + width / 2, 548), width, 90, wall)
            elif random.random() < 0.5:
                foliage(canvas, random, complex(x + width, base - 22), 24, GREENS, 16, dab_size=0.35)
            x, count = x + width + random.uniform(0, 6), count + 1
    canvas.rect(0, 505, 590, 44, ROCK[1])
    for row in range(3):
        for x in range(-row % 2 * 17 - 34, 566, 34):
            canvas.rect(x, 507 + row * 14, 32, 12, shade(ROCK, random.uniform(0.5, 0.8) - row * 0.08), rx=3)


def _lighthouse(canvas, random):
    lamp = 1075 + 205j
    canvas.path([lamp, 800 + 130j, 790 + 235j], canvas.linear(("#fff8d0", 0), ("#fff8d0", 0.7), end=1 + 0j))
    house(canvas, random, 1105 + 470j, 84, 62, WALLS[2], lit_share=1)
    tower = points("1050,235 1100,235 1120,480 1030,480")
    canvas.path(tower, "#fff4e0")
    with canvas.clipped(tower):
        for y in (262, 345, 428):
            canvas.path(f"M1020 {y}q55 10 110 -12v42q-55 22 -110 12Z", "#dc3c3c")
    canvas.path(tower, canvas.linear((ROCK[0], 0, 0.3), (ROCK[0], 0.5), end=1 + 0j))
    for y in (308, 392):
        canvas.rect(1068, y, 12, 22, ROCK[0], rx=6)
    canvas.glow(lamp, 75, "#fff3b0")
    canvas.rect(1056, 186, 38, 42, "#fff3b0", ROCK[0], 3)
    canvas.path("M1048 187Q1075 142 1102 187Z", "#b82c38")
    canvas.line("M1040 234h70v-18h-70zM1058 216v18M1075 186v48M1092 216v18M1075 166v-14", ROCK[0], 3)
    for spot in points("1180,485 1110,495 1040,490 985,515 1160,535 1085,540 1020,545 945,545"):
        rock(canvas, random, spot, random.uniform(38, 54), ROCK)
    brushwork(canvas, random, (900, 562, 1200, 585), 26, lambda point: "#fff", 44, lambda point: 0, 0.7)


def _hull(canvas, random, color):
    reflection(canvas, random, 26j, 180, 64, darker(color, 0.3))
    canvas.path(
        "M-100 -14Q0 4 112 -26Q98 14 72 30H-80Q-96 12 -100 -14Z",
        canvas.linear(lighter(color, 0.15), darker(color, 0.35)),
    )
    canvas.line("M-100 -14Q0 4 112 -26", "#fff3df", 6)
    canvas.line("M-92 6Q0 20 98 0M-86 19Q0 28 86 16", darker(color, 0.5), 1.3)
    canvas.line("M-96 31q24 -7 48 0t48 0t48 0t40 -2", "#e6fbff", 3, alpha=0.8)


def yacht(canvas, random, color, sail):
    canvas.path("M-2 -250Q-50 -130 -92 -36L-2 -30Z", canvas.linear("#e8c8c0", "#fffaea", end=1 + 0j))
    canvas.path("M-40 -160L-2 -156V-126L-52 -131ZM-63 -105L-2 -100V-82L-71 -87Z", sail)
    canvas.path("M6 -228Q84 -130 104 -34Q50 -50 12 -34Q30 -130 6 -228Z", canvas.linear(lighter(sail, 0.45), sail))
    canvas.line("M0 0V-268M0 -28L-96 -34", "#58341f", 4.5)
    canvas.path("M0 -268L38 -259L0 -250Z", "#e8363f")
    _hull(canvas, random, color)


def trawler(canvas, random):
    canvas.line("M40 0V-150M40 -40L100 -96M40 -144L100 -96", "#58341f", 3.5)
    bunting(canvas, -98 - 18j, 40 - 148j, 12, 12)
    canvas.rect(-48, -92, 15, 30, "#f2b441")
    canvas.rect(-64, -62, 80, 62, canvas.linear("#fff8ea", "#d8c0b8"))
    canvas.rect(-70, -69, 94, 9, "#2f5596", rx=4)
    for x in (-56, -32, -8):
        canvas.rect(x, -52, 17, 20, "#3d6a96", rx=3)
    for float_at, color in ((56 - 18j, "#f08a3c"), (74 - 22j, "#ffd84a")):
        canvas.circle(float_at, 10, color)
    _hull(canvas, random, "#d8343c")
    life_ring(canvas, -30 + 8j, 10)


def life_ring(canvas, center, radius):
    canvas.circle(center, radius, None, "#fff8ea", radius * 0.6)
    dashes = f"{radius * 0.785:.1f}"
    canvas.circle(center, radius, None, "#f05a28", radius * 0.6, stroke_dasharray=dashes, stroke_linecap="butt")


def _jetty(canvas, random):
    for x in range(-20, 300, 38):
        plank = shade(["#5c3822", "#c8945c"], random.uniform(0.4, 1))
        canvas.path(
            [complex(x, 735), complex(x + 34, 735), complex(x + 54, 801), complex(x + 16, 801)], plank, "#3a2214", 3
        )
    canvas.line("M52 700Q160 760 272 700", "#e8cc94", 6, stroke_dasharray="7 5")
    for x in (34, 256):
        canvas.rect(x, 672, 36, 100, canvas.linear("#4a2c1a", "#a8744a", end=1 + 0j), rx=7)
        canvas.line(f"M{x} 700h36m0 8h-36", "#e8cc94", 6)
    life_ring(canvas, 52 + 742j, 27)
    with canvas.at(274 + 672j):
        canvas.line("M-4 0V-18M6 0V-18", "#f09a2c", 3)
        canvas.path("M-48 -40L-6 -46Q0 -48 2 -62C6 -80 28 -76 27 -60Q36 -18 0 -16Q-24 -18 -48 -40Z", "#fffaf4")
        canvas.path(lens(-52 - 34j, 14 - 38j, 0.32), "#8f9ab8")
        canvas.path("M25 -68L44 -62L26 -59Z", "#f9b22c")
        canvas.circle(18 - 66j, 2, "#222")


def paint(canvas):
    random = Random(21)
    for part in (_sky, _sea, _town, _lighthouse):
        part(canvas, random)
    for middle, scale, color, sail in (
        (700 + 470j, 0.3, "#f6dfb4", "#e8674a"),
        (880 + 455j, 0.2, "#2f5596", "#5fb3b3"),
        (130 + 600j, 0.42, "#f2b441", "#2f9be0"),
        (1090 + 730j, 0.62, "#2c9a7c", "#ee6fa0"),
        (790 + 705j, 1.05, "#24509c", "#f5a623"),
    ):
        with canvas.at(middle, scale):
            yacht(canvas, random, color, sail)
    with canvas.at(480 + 690j, 1.15):
        trawler(canvas, random)
    _jetty(canvas, random)
