"""Farmland and flowers."""

from draw.color import darker, lighter, mix
from draw.geometry import lerp, points, spline
from draw.svg import lens, smooth
from scenes.nature import bird, cloud, foliage, grass, mountain, winding

from . import animals, land, plants, works
from .land import each, scatter, stand
from .plants import AUTUMN, BLOSSOM, GREEN

EARTH = ["#3c2430", "#74482e", "#a8743e", "#d4a462", "#f4d898"]


def _lupin(canvas, random, color):
    canvas.line("M0 0V-90", "#1c5040", 2)
    canvas.path(lens(0j, -24 - 30j, 0.2) + lens(0j, 22 - 36j, 0.2), "#24684a")
    for side, tone in ((1, darker(color, 0.2)), (-1, lighter(color, 0.15))):
        petals = (lens(-y * 1j, complex(side * (112 - y) * 0.19, -y - 7), 0.5) for y in range(40, 100, 7))
        canvas.path("".join(petals), tone)


def background(canvas, random):
    """At first light."""
    canvas.wash(0, 600, "#16286c", "#24489c", "#3f74b8", "#8c90c4", "#f0a898", "#ffd494")
    canvas.glow(1470 + 515j, 330, "#ffe4a0", 0.8, 0.7)
    canvas.circle(1470 + 505j, 46, "#fff4cc")
    for spot in scatter(random, (0, 0, 1600, 170), 40):
        canvas.circle(spot, random.uniform(0.7, 1.7), "#fff", alpha=0.6)
    for center, width in (
        (330 + 330j, 380),
        (1330 + 260j, 400),
        (620 + 450j, 240),
        (1230 + 440j, 240),
        (90 + 450j, 260),
    ):
        cloud(canvas, random, center, width, "#a8a4dc", "#f4b0a8", 0.75)
    for spot in points("1190,370 1235,345 1262,385"):
        bird(canvas, spot, 14, "#34407c")
    land.hill(canvas, "0,530 250,500 560,560 850,535 1150,575 1420,520 1600,535", "#7c84b4", "#6c98a4", 680)
    far = land.hill(canvas, "0,570 300,590 700,600 1000,610 1300,590 1600,560", "#5c9c88", "#3c7c6c", 740, "#ffd8a0")
    hazy = [mix(color, "#4c7c90", 0.55) for color in GREEN]
    stand(canvas, random, each(random.sample(far, 22), (0.25, 0.45), plants.bush, hazy))
    land.hill(canvas, "0,610 260,600 600,680 1000,690 1350,640 1600,630", "#68ac5c", "#1c5444", 905, "#ffe8a0")
    canvas.path(
        winding(spline(points("900,688 800,720 900,770 780,840 820,930")), 300), canvas.linear("#f0c4a4", "#3c6cb0")
    )
    dim = [mix(color, "#1c4468", 0.3) for color in GREEN]
    stand(
        canvas,
        random,
        each("270,625", 1.35, works.windmill),
        each("1360,668", 0.85, works.cottage, "#b84c48", "#ecd4c0"),
        each("1270,672 1455,660 140,630 400,650", (0.7, 0.9), plants.tree, dim),
        each("350,690 430,712 1190,715", 0.6, animals.sheep),
    )
    for knots in ("0,720 250,745 520,830 700,905", "960,905 1130,820 1380,755 1600,730"):
        land.hill(canvas, knots, "#38844c", "#10382f", 905, "#b8dc78")
    works.fence(canvas, 120 + 752j, 440 + 812j, 7, "#d8c4a8")
    works.fence(canvas, 1200 + 812j, 1520 + 760j, 7, "#d8c4a8")
    petals = [mix(color, "#40307c", 0.25) for color in BLOSSOM]
    for edge, flip in ((0j, False), (1600 + 0j, True)):
        with canvas.at(edge, flip=flip):
            canvas.path("M-10 190Q110 130 170 70L330 30L170 56Q90 110 -10 130ZM40 150L130 190L50 130Z", "#301c3c")
            for clump in points("330,10 230,60 130,170 20,210 140,30 30,70"):
                foliage(canvas, random, clump, 80, petals, 75, dab_size=0.16)
            falling = scatter(random, (20, 240, 380, 560), 12)
            canvas.path("".join(lens(p, p + 11 + random.uniform(-9, 9) * 1j, 0.5) for p in falling), petals[3])
            for color in ("#a880f0", "#f080b8", "#7c9cf8"):
                stand(canvas, random, each(scatter(random, (0, 880, 280, 920), 4, 30), (1.2, 2.1), _lupin, color))
            grass(canvas, random, (0, 885, 620, 915), 120, 52, ["#0c2c28", "#1c5038", "#2c7044"])
            for color in ("#fff0e0", "#ffd04a"):
                stand(
                    canvas,
                    random,
                    each(scatter(random, (120, 850, 540, 910), 5, 50), (0.5, 0.8), plants.flowers, color),
                )
            land.motes(canvas, random, (0, 640, 480, 860), 9, "#ffe9a0")


def _field(canvas, corners, color, crop):
    a, b, c, d = corners = points(corners)
    canvas.path(corners, color, darker(color, 0.2), 7)
    canvas.path(corners, color, color, 3)
    for row in range(6):
        ends = [lerp(a, d, (row + 0.5) / 6) + 8, lerp(b, c, (row + 0.5) / 6) - 8]
        canvas.line([end + 2j for end in ends], darker(color, 0.25), 6)
        canvas.line(ends, crop, 7, stroke_dasharray="1 8")


def _haystack(canvas, random):
    land.shadow(canvas, 32)
    canvas.path("M-30 0C-30 -62 30 -62 30 0Q0 10 -30 0Z", canvas.ball("#fff0a0", "#f0c048", "#b87c24"))
    canvas.line("M-16 -6l2-12M0 -2v-12M16 -6l-2-12M-8 -24l2-10M8 -24l-2-10", "#b87c24", 1.6)


def world_map(canvas, random):
    canvas.wash(0, 190, "#3c8ce0", "#7cc4f0", "#d8f0f0")
    for radius, color in enumerate(("#b080f0", "#60b0ff", "#70e080", "#ffe860", "#ff9850", "#ff6070")):
        canvas.circle(1120 + 250j, 170 + radius * 8, None, color, 8.5, alpha=0.45)
    for peak, half in ((90 + 50j, 220), (330 + 80j, 200), (620 + 110j, 190), (1330 + 70j, 220), (1540 + 45j, 230)):
        mountain(canvas, random, peak, half, 200, ("#a4bce8", "#7890cc", "#c0e0dc"), "#fff")
    for center, width in ((170 + 52j, 170), (560 + 60j, 150), (960 + 130j, 170), (1420 + 120j, 170)):
        cloud(canvas, random, center, width, "#fff", "#c8dcf4")
    far = land.hill(canvas, "0,170 300,150 600,175 900,160 1250,175 1600,150", "#90cc90", "#70b878", 280)
    hazy = [mix(color, "#a8d8c0", 0.4) for color in GREEN]
    stand(canvas, random, each(random.sample(far, 20), (0.25, 0.42), plants.bush, hazy))
    land.hill(canvas, "0,215 350,225 700,200 1050,215 1600,205", "#a8d85c", "#58ac44", rim="#d8f088")
    land.dapple(canvas, random, (0, 280, 1600, 900), 20, 90, "#d0ec70", 0.13)
    land.knolls(canvas, random, "#c4e86c", "#2c8438")
    land.dapple(canvas, random, (0, 280, 1600, 900), 16, 90, "#38903c", 0.09)
    land.tufts(canvas, scatter(random, (0, 250, 1600, 900), 110, 50), "#3c9038", 0.5)
    for color in ("#fff", "#ffe450", "#ffb0d0"):
        clumps = scatter(random, (0, 280, 1600, 880), 12)
        canvas.path("".join(land.disc(p + o, 2.8) for p in clumps for o in (0, 11 + 4j, 3 + 9j)), color)
    brook = spline(points("150,400 120,520 190,640 130,740 260,840"), 6)
    for color, width in (("#e4dc98", 66), ("#2c94c8", 50), ("#54c4e8", 36)):
        canvas.line(brook, color, width)
    land.pond(
        canvas, random, "130,800 300,770 480,790 610,850 540,930 180,930", ("#54c4e8", "#2488d0"), "#54c4e8", "#e4dc98"
    )
    canvas.line(brook[-10:-2], canvas.linear("#54c4e8", ("#54c4e8", 1, 0.6), ("#54c4e8", 0)), 42)
    canvas.path("".join(lens(p - 9, p + 9, 0.15) for p in brook[3::2]), "#fff", alpha=0.6)
    top = "#b4e068", "#78c04c"
    land.plateau(canvas, random, "-60,200 150,185 330,205 330,270 240,325 120,345 -60,340", 62, top, EARTH)
    canvas.path(
        smooth(points("60,250 190,240 200,290 170,310 178,352 122,352 124,305 50,295")), "#54c4e8", "#e4dc98", 4
    )
    land.waterfall(canvas, random, 150 + 335j, 46, 78)
    land.plateau(
        canvas, random, "1070,205 1200,170 1420,165 1660,190 1660,290 1450,300 1300,262 1130,245", 44, top, EARTH
    )
    _field(canvas, "1390,470 1580,455 1620,535 1410,555", "#d8a840", "#ffe478")
    _field(canvas, "1415,575 1620,555 1650,640 1430,660", "#6c9c48", "#b088f0")
    _field(canvas, "1010,815 1200,800 1235,885 1025,905", "#94603a", "#ff9830")
    _field(canvas, "800,830 985,817 1000,905 795,915", "#58a040", "#ff6884")
    works.fence(canvas, 790 + 816j, 1200 + 785j, 13)
    works.fence(canvas, 560 + 262j, 800 + 256j, 9)
    canvas.path("M105 612Q165 565 232 596L238 626Q170 598 112 642Z", works.WOOD[3], works.WOOD[1], 3)
    canvas.line("M105 594Q165 547 232 578M105 594v18M148 574v16M192 571v16M232 578v18", works.WOOD[1], 4)
    canvas.line("M112 624Q170 580 238 608M112 624v18M152 604v16M196 600v16M238 608v18", works.WOOD[2], 4)
    canvas.path("".join(land.disc(p, 16, 8) for p in points("230,850 262,868 520,858")), "#48b050", "#2c8040", 1.5)
    stand(
        canvas,
        random,
        each("1230,228", 0.82, works.castle),
        each("430,262", 1.15, works.windmill),
        each("1490,430", 1.05, works.cottage),
        each("1385,385", 0.75, works.cottage, "#4a88d8"),
        each("950,255", 0.62, works.cottage, "#f0a030"),
        each("1370,820", 1.15, works.cottage, "#e8b848", "#e05848"),
        each("1470,700 1530,715 505,275", (0.7, 0.85), _haystack),
        each("610,240 730,232", 0.7, animals.sheep),
        each("675,243 1290,865", -0.75, animals.sheep),
        each("640,445 1120,545 380,660 905,720", (0.4, 0.5), plants.bush, GREEN, "#ffd0e0"),
        each("675,455 880,440 520,560 1230,690 800,625 1250,400", 0.36, plants.flowers, "#fff"),
        each("400,440 1000,500 700,745 1085,555", 0.34, plants.flowers, "#ffe050"),
        each("860,432 415,668 1150,720", (0.22, 0.3), plants.boulder),
        each("400,850", 1, animals.duck),
        each("358,856 328,850", 0.55, animals.duck, "#ffe050"),
        each("270,262", -0.7, animals.deer),
        each("1390,215 1450,250 1520,215 1580,262 1110,222", (0.6, 0.85), plants.fir),
        each("20,240 215,225 860,235 1025,240 1590,400 25,480 50,690 10,790", (0.7, 1.05), plants.tree),
        each("85,222 30,320 245,470 680,900 1570,800", (0.85, 1.1), plants.tree, BLOSSOM),
        each("35,580 1480,900 1590,920", (1.1, 1.3), plants.tree, GREEN, "#f04438"),
        each("60,900", 1.4, plants.tree, AUTUMN),
        each("330,345 1330,320 1560,350 750,880 140,905 1270,915 1400,690", (0.6, 0.85), plants.bush, GREEN, "#fff"),
        each("215,420 90,430 600,815 240,720", (0.35, 0.55), plants.boulder),
        each("255,545 1350,600 640,800", 0.36, plants.mushroom, "#f04038"),
        each("85,760 300,760 1330,480 1400,900 540,780", 0.5, plants.flowers, "#fff"),
        each("300,128", 0.7, works.balloon, "#f0484c"),
    )
