"""A fox in an autumn birch wood."""

from random import Random

from draw.color import mix, shade
from draw.geometry import anywhere, heading, points, polar, ribbon, spline
from draw.svg import lens

from .nature import brushwork, flower, foliage, graded, grass, ground, rock

SIZE = (1000, 1000)
AIR = ["#f7d78a", "#c8dca4", "#6cb4a0", "#2f7a78"]
FLOOR = ["#6c9c58", "#3f7040", "#2c4a30", "#33301f"]
AUTUMN = ["#5c1a14", "#a8341c", "#e06c1e", "#f5ac2c", "#ffe47c"]
GOLDEN = ["#5c4410", "#a87c14", "#e0b020", "#f7dc4c", "#fff6a8"]
FUR = ["#7a2410", "#c24a14", "#f07820", "#ffa648", "#ffd08c"]
CREAM = ["#b89c8c", "#e8d8c8", "#fffaf0"]
SOOT = "#2e1814"


def _birch(canvas, random, x, bottom, half_width):
    lean = random.uniform(-30, 30)
    spine = spline([complex(x, bottom), complex(x + lean * 0.2, bottom / 2), complex(x + lean, -20)], 12)
    for fork in random.sample(spine[10:20], 2):
        side = random.choice((-1, 1))
        bough = spline([fork, fork + complex(side * 60, -55), fork + complex(side * 100, -150)])
        canvas.path(ribbon(bough, [half_width * 0.3, 2]), "#d8d0bc")
    canvas.path(
        ribbon(spine, [half_width * 1.15, half_width, half_width * 0.75]),
        canvas.linear("#fffbea", "#e4dcc8", "#8c9488", end=1 + 0j),
    )
    scars = ""
    for spot in spine[1:] * 2:
        start = spot + complex(random.uniform(-0.85, 0.1) * half_width, random.uniform(-14, 14))
        scars += lens(start, start + half_width * random.uniform(0.4, 0.8), random.uniform(0.08, 0.3))
    canvas.path(scars, "#3a3430")


def _wood(canvas, random):
    canvas.wash(0, 700, *AIR)
    canvas.glow(560 + 260j, 380, "#fffbd0")
    for haze, count in ((0.25, 16), (0.55, 10)):
        for i in range(count):
            x = (i + random.random()) * 1000 / count
            spine = spline(
                [complex(x, 700), complex(x + random.uniform(-14, 14), 350), complex(x + random.uniform(-30, 30), 0)], 4
            )
            canvas.path(ribbon(spine, [20 * haze + 4, 10 * haze + 3]), "#2c6c68", alpha=haze)
    for x in range(0, 1001, 90):
        ramp = [mix(color, AIR[2], 0.4) for color in random.choice((AUTUMN, GOLDEN, FLOOR[::-1]))]
        foliage(canvas, random, complex(x, random.uniform(560, 620)), 78, ramp, 40)
    canvas.path(ground(spline(points("0,650 300,630 700,655 1000,625")), 1000), canvas.linear(*FLOOR))
    brushwork(canvas, random, (0, 660, 1000, 1000), 140, graded(random, FLOOR, 640, 1000, 0.35), 70, alpha=0.7)
    for x, bottom, half_width in ((235, 680, 20), (770, 690, 22), (85, 760, 38), (925, 750, 36)):
        _birch(canvas, random, x, bottom, half_width)
        roots = (x - half_width * 1.4, bottom + 4, x + half_width * 1.4, bottom + 16)
        grass(canvas, random, roots, 60, 48, ["#3f7040", "#5c9448", "#86b458"])
    for i, clump in enumerate(points("420,10 600,30 270,70 750,90 110,150 900,190 30,30 940,40 -10,280")):
        foliage(canvas, random, clump, 112, (AUTUMN, GOLDEN, AUTUMN)[i % 3], 95, dab_size=0.17)
    _leaves(canvas, random, (0, 690, 1000, 1000), 230)


def _leaves(canvas, random, box, count):
    for _ in range(count):
        base = anywhere(random, *box)
        tip = base + polar(random.uniform(22, 40), random.uniform(-50, 50))
        canvas.path(lens(base, tip, 0.45), shade(AUTUMN, random.uniform(0.2, 1)))


def _coat(canvas, random, outline, ramp, box, flow, count):
    """Fills an outline with fur that lies along `flow(point)`."""
    canvas.path(outline, canvas.linear(shade(ramp, 0.72), shade(ramp, 0.4), end=0.8 + 1j))
    with canvas.clipped(outline):
        for level in (0.25, 0.5, 0.85):
            roots = [anywhere(random, *box) for _ in range(count // 3)]
            hairs = "".join(
                lens(p, p + polar(random.uniform(20, 42), flow(p) + random.uniform(-9, 9)), 0.08) for p in roots
            )
            canvas.path(hairs, shade(ramp, level), alpha=0.4)


def _body(canvas, random):
    canvas.glow(520 + 880j, 300, "#10180c", 0.9, 0.2)
    haunch = "M420 480C500 470 560 480 585 560C660 620 710 720 690 810Q680 872 600 872H400C350 760 350 600 420 480Z"
    _coat(canvas, random, haunch, FUR[:4], (350, 470, 700, 860), lambda p: 90 - (p.real - 460) / 7, 270)
    canvas.line("M650 705Q570 700 556 800", FUR[0], 5, alpha=0.4)
    canvas.path("M445 720Q462 800 452 872H484Q476 800 492 720Z", FUR[0])
    for x in (420, 510):
        leg = (
            f"M{x - 40} 660Q{x - 26} 780 {x - 18} 850Q{x - 42} 884 {x - 8} 886H{x + 14}"
            f"Q{x + 28} 884 {x + 22} 850Q{x + 28} 770 {x + 42} 660Z"
        )
        canvas.path(leg, canvas.linear((FUR[2], 0), (FUR[2], 1, 0.25), (FUR[1], 1, 0.45), (SOOT, 1, 0.72)))
        canvas.line(f"M{x - 12} 872v12M{x + 4} 872v12", "#6b4a40", 2)
    bib = (
        "M385 490Q362 560 384 615L392 598Q396 650 420 682L426 662Q440 712 464 742"
        "Q490 706 500 664L508 684Q532 646 534 600L544 616Q562 556 540 490Z"
    )
    _coat(canvas, random, bib, CREAM + CREAM[-1:], (370, 500, 550, 720), lambda p: 90 + (p.real - 462) / 7, 120)
    canvas.glow(462 + 535j, 100, "#6b4030", 0.45, 0.45)
    tail = (
        "M660 790C700 770 720 720 700 650C680 590 700 510 770 462C760 510 800 540 830 590"
        "C890 700 850 850 720 884Q640 900 590 868Q610 810 660 790Z"
    )
    canvas.glow(650 + 800j, 105, FUR[0], 0.75, 0.8)
    _coat(canvas, random, tail, FUR, (600, 500, 870, 900), lambda p: -95 + max(0, p.imag - 660) / 2.6, 240)
    with canvas.clipped(tail):
        tip = "M670 440H860V640L822 606L816 644L786 596L768 640L748 592L726 632L712 590L670 630Z"
        _coat(canvas, random, tip, CREAM + CREAM[-1:], (690, 480, 840, 640), lambda p: -95, 60)


def _head(canvas, random):
    """Drawn about the point between the eyes."""
    for flip in (False, True):
        with canvas.at(flip=flip):
            canvas.path(
                "M28 -84Q62 -160 122 -192Q146 -110 112 -30Z", canvas.linear((SOOT, 1, 0.12), (FUR[1], 1, 0.45), FUR[2])
            )
            canvas.path("M54 -80Q76 -132 113 -160Q124 -106 104 -56Z", "#5c2c24")
            canvas.path("M50 -80L84 -124L76 -96L100 -112L88 -84L112 -88L102 -50Z", CREAM[2])
    skull = (
        "M0 -100C70 -100 112 -66 124 -10L160 30L138 32L152 54L124 54C96 90 40 110 0 128"
        "C-40 110 -96 90 -124 54L-152 54L-138 32L-160 30L-124 -10C-112 -66 -70 -100 0 -100Z"
    )
    _coat(canvas, random, skull, FUR[1:], (-140, -100, 140, 50), lambda p: heading(p - 70j), 170)
    for flip in (False, True):
        with canvas.at(flip=flip):
            cheek = (
                "M-1 84C18 84 22 52 40 34C70 8 116 14 160 30L138 35L152 55"
                "L124 56L128 72L100 74C70 102 40 116 22 130Q10 138 -1 137Z"
            )
            canvas.path(cheek, canvas.linear(CREAM[2], CREAM[2], CREAM[1]))
            canvas.path(lens(32 + 8j, 20 + 74j, 0.12), FUR[0], alpha=0.4)
            canvas.ellipse(50 - 40j, 16, 7, FUR[4], turn=-12, alpha=0.8)
            canvas.path("M28 12C32 -20 62 -26 86 -16C76 8 56 16 28 12Z", SOOT)
            canvas.circle(54 - 4j, 13.5, canvas.linear("#b86a10", "#ffd04c"))
            canvas.ellipse(53 - 5j, 7, 11, "#180c08")
            canvas.line("M0 104V114Q16 124 34 108", SOOT, 2.6)
            canvas.line("M40 92Q90 84 134 100M38 100Q84 100 116 122", "#fff", 1.5, alpha=0.85)
    for eye in (-58 - 10j, 49 - 10j):
        canvas.circle(eye, 3.8, "#fff")
    canvas.path("M-20 84Q0 74 20 84Q20 100 0 108Q-20 100 -20 84Z", SOOT)
    canvas.ellipse(-5 + 85j, 8, 3, "#fff", alpha=0.5)


def fern(canvas, root, turn, length, color):
    with canvas.at(root, length / 100, turn):
        spine = spline([0j, 4 - 45j, 20 - 80j, 44 - 96j], 5)
        leaflets = "".join(
            lens(a, a + polar(24 - i * 1.4, heading(b - a) + side), 0.22)
            for i, (a, b) in enumerate(zip(spine[1:], spine[2:]))
            for side in (-68, 68)
        )
        canvas.path(leaflets, color)
        canvas.line(spine, color, 1.4)


def toadstool(canvas):
    canvas.path("M-10 -50Q-10 -20 -16 0Q0 8 16 0Q10 -20 10 -50Z", canvas.linear(CREAM[2], CREAM[0], end=1 + 0j))
    canvas.ellipse(-48j, 46, 9, "#d8b898")
    canvas.path("M-50 -50C-44 -108 44 -108 50 -50Q0 -60 -50 -50Z", canvas.ball("#ff7a5c", "#dc2828", "#8c1020"))
    for spot in points("-28,-66 -10,-82 4,-66 20,-80 33,-63"):
        canvas.ellipse(spot, 6, 4.2, CREAM[2])


def _robin(canvas):
    canvas.line("M-70 40Q0 22 80 34M-4 14V30M8 14V30", "#4a3020", 5)
    canvas.path("M-24 0L-62 -18L-56 2Z", "#5c4030")
    canvas.path("M-34 -4Q-6 -14 0 -28C10 -46 36 -36 32 -16C36 24 -18 34 -34 -4Z", "#8a6444")
    canvas.path("M14 -24Q30 -32 32 -16Q34 8 12 18Q0 0 14 -24Z", "#f05a24")
    canvas.path(lens(-38 - 2j, 6 - 6j, 0.4) + "M31 -26L44 -22L32 -18Z", "#4a3020")
    canvas.circle(21 - 26j, 2.6, "#111")


def paint(canvas):
    random = Random(14)
    _wood(canvas, random)
    for spot in points("190,770 900,860 270,730"):
        rock(canvas, random, spot, 52, ["#243030", "#56686a", "#b4c0b0"])
    _body(canvas, random)
    with canvas.at(462 + 405j, turn=-7):
        _head(canvas, random)
    with canvas.at(172 + 410j):
        _robin(canvas)
    for root, flip in ((30 + 960j, False), (985 + 1020j, True)):
        with canvas.at(root, flip=flip):
            for turn, color in ((-22, "#2c7a48"), (0, "#58a84c"), (24, "#3c9050"), (50, "#8cc85c")):
                fern(canvas, 0j, turn, 260 - turn, color)
    for foot, scale, turn in ((255 + 930j, 1.3, -6), (340 + 965j, 0.75, 12), (680 + 985j, 0.8, -8)):
        with canvas.at(foot, scale, turn):
            toadstool(canvas)
    grass(canvas, random, (100, 950, 900, 1010), 90, 46, ["#3c8040", "#7cb44c"])
    for spot in points("440,950 490,975 545,940 590,972"):
        flower(canvas, spot, 21, "#c0b0ff", petals=7)
    _leaves(canvas, random, (640, 200, 980, 470), 9)
    _leaves(canvas, random, (20, 250, 290, 600), 8)
