"""Snowy mountains in the last light."""

from draw.color import shade
from draw.geometry import lerp, points, ridge
from draw.svg import lens, polygon
from scenes.nature import cloud, pine_outline, starfield

from . import animals, land, plants, works
from .land import each, scatter, stand

CLIFF = ["#201c50", "#3c3c80", "#6464a8", "#9c90c8", "#e8c0d0"]
NIGHT_PINE = ["#101840", "#142850", "#1c4460", "#306878", "#68a0a0"]
ICE = ["#1c3c80", "#3c80c8", "#78c8f0", "#c4f0ff", "#fff"]
SNOW = "#fff0ec", "#b0b4ec"


def _peak(canvas, random, top, half, base, haze, glow="#ffc4a0"):
    """A mountain whose snow is lit on the left, with bare rock under a ragged snow line."""
    height = base - top.imag

    def fading(*colors):
        return canvas.linear(*colors, haze, start=top.imag * 1j, end=base * 1j, absolute=True)

    def slope(across):
        shoulder = top + complex(across * half * 0.45 + random.uniform(-0.05, 0.05) * half, height * 0.53)
        return ridge(random, [top, shoulder, complex(top.real + across * half, base)], 0.11, 3)

    left, spine, right = slope(-1), slope(0.12), slope(1)
    canvas.path(left[::-1] + right, fading("#9c8cd8", "#5c58ac"))
    canvas.path(left[::-1] + spine, fading(glow, "#e484a4"))
    for flank, colors in ((left, ("#a85c8c", "#784c94")), (right, ("#48408c", "#3c3884"))):
        hem = [
            lerp(flank[8], spine[8], i / 6) + (-0.11 if i % 2 else 0.07) * random.uniform(0.3, 1.2) * height * 1j
            for i in range(1, 6)
        ]
        canvas.path(flank[:7:-1] + hem + spine[8:], fading(*colors))
        scars = ""
        for i in (2, 3, 5, 6):
            start = lerp(flank[i], spine[i], random.uniform(0.15, 0.8))
            end = start + (flank[8] - top) * 0.16 + height * 0.04j
            scars += polygon([start, lerp(start, end, 0.6) + half * 0.03, end])
        canvas.path(scars, colors[0], alpha=0.6)


def _snowfall(canvas, random, count):
    flakes = (land.disc(p, random.uniform(1, 2.8)) for p in scatter(random, (0, 0, 1600, 900), count))
    canvas.path("".join(flakes), "#fff", alpha=0.55)


def background(canvas, random):
    canvas.wash(0, 640, "#141444", "#2c2468", "#68347c", "#b84c78", "#f08c68")
    starfield(canvas, random, (0, 0, 1600, 260), 90)
    canvas.sparkle(1060 + 110j, 13)
    canvas.glow(480 + 590j, 300, "#ffc070", 0.7, 0.6)
    for spot in scatter(random, (-100, 300, 1500, 520), 16):
        canvas.path(lens(spot, spot + random.uniform(200, 420) - 10j, 0.03), "#ffa890", alpha=0.22)
    for top, half in ((650 + 510j, 200), (850 + 470j, 250), (1030 + 440j, 230)):
        _peak(canvas, random, top, half, 680, "#9c64a0", "#f4a8a0")
    for top, half in ((340 + 370j, 290), (1560 + 270j, 330), (110 + 230j, 380), (1320 + 160j, 430)):
        _peak(canvas, random, top, half, 720, "#70549c")
    canvas.wash(670, 900, "#8c64a8", "#3c3884")
    for y, light, dark in ((690, "#d890b0", "#845ca4"), (750, "#a878b4", "#5c4c98")):
        for x in range(0, 1700, 240):
            cloud(canvas, random, complex(x + random.uniform(-50, 50), y + random.uniform(-12, 22)), 380, light, dark)
    for knots in ("0,690 220,715 480,810 760,905", "820,905 1100,820 1380,735 1600,715"):
        line = land.hill(canvas, knots, "#e0c0e4", "#6c68b8", 905)
        far = [p for p in line if abs(p.real - 800) > 380]
        canvas.path("".join(pine_outline(random, p + 8j, random.uniform(40, 90), 5) for p in far), "#282864")
    land.hill(canvas, "0,810 300,845 700,885 1100,875 1600,815", "#a8a0dc", "#54549c", 905)
    canvas.glow(1330 + 810j, 170, "#ffb860", 0.5, 0.45)
    dusk = "#d8b8dc", "#6c70bc"
    stand(
        canvas,
        random,
        each("1330,805", 1.15, works.cottage, "#5c3040", "#8c5848", True),
        each("50,900", 3.8, plants.fir, NIGHT_PINE, dusk),
        each("1560,910", 3.3, plants.fir, NIGHT_PINE, dusk),
        each("190,890 1455,850", 2, plants.fir, NIGHT_PINE, dusk),
        each("290,880 1190,875", 1.1, plants.fir, NIGHT_PINE, dusk),
        each("400,835", 0.85, animals.deer, "#584070"),
    )
    _snowfall(canvas, random, 110)


def _snowman(canvas, random):
    land.shadow(canvas, 30)
    canvas.line("M-16 -44L-40 -60M-32 -55l-9 2M16 -44L40 -58M33 -54l0-9", works.WOOD[1], 2.6)
    for center, radius in ((-20j, 24), (-47j, 18), (-71j, 14)):
        canvas.circle(center, radius, canvas.ball("#fff", "#f4f0ff", "#a0a4e0"))
    canvas.line("M-12 -60Q0 -54 12 -60M8 -57l5 17", "#e8404c", 6)
    canvas.path(
        "M-16 -80h32v-4h-7v-17h-18v17h-7Z"
        + "".join(land.disc(p, 1.9) for p in points("-5,-74 5,-74 0,-46 0,-37 0,-24")),
        animals.INK,
    )
    canvas.path("M0 -72L15 -68L0 -66Z", "#f88020")


def _igloo(canvas, random):
    land.shadow(canvas, 66)
    canvas.path("M-56 -4C-56 -80 56 -80 56 -4Q0 16 -56 -4Z", canvas.ball("#fff", "#dce8ff", "#8c9cdc"))
    canvas.line(
        "M-51 -24Q0 -8 51 -24M-37 -45Q0 -34 37 -45M-30 -18l-2 19M-14 -40l-3 23M16 -40l3 22M0 -60v20", "#8c9cdc", 1.5
    )
    canvas.glow(22 + 10j, 56, works.LAMP, 0.6, 0.4)
    canvas.path("M4 8C2 -32 42 -32 40 6Z", canvas.linear("#b85830", works.LAMP), "#f4f8ff", 7)


def _cable_car(canvas, start, end):
    canvas.line([start, end], "#302850", 2)
    with canvas.at(start):
        canvas.line("M-12 70L0 0L12 70M-14 0H14M-5 26L8 46H-8L12 70", "#483c64", 3)
    for along, color in ((0.3, "#e8404c"), (0.68, "#f8b030")):
        with canvas.at(lerp(start, end, along)):
            canvas.line("M0 0V16", "#302850", 3)
            canvas.rect(-18, 14, 36, 30, color, "#302850", 1.5, rx=7)
            canvas.path("M-13 20h11v11h-11ZM2 20h11v11h-11Z", "#fff0c0")


def world_map(canvas, random):
    canvas.wash(0, 260, "#302878", "#8c4890", "#f08484", "#ffc488")
    starfield(canvas, random, (0, 0, 1600, 70), 40)
    canvas.glow(640 + 190j, 200, "#fff0b0", 0.9)
    canvas.circle(640 + 185j, 36, "#fff8d8")
    for top, half in (
        (800 + 150j, 170),
        (960 + 115j, 190),
        (470 + 95j, 190),
        (1350 + 50j, 240),
        (270 + 60j, 230),
        (60 + 25j, 260),
        (1560 + 30j, 250),
    ):
        _peak(canvas, random, top, half, 280, "#b898cc")
    canvas.wash(270, 900, "#b898cc", "#584c9c", "#302c70")
    for spot in points("60,620 1560,700 250,900 620,915 1000,905 1330,900"):
        cloud(canvas, random, spot, 380, "#ffd0d0", "#9078bc")
    field = "-60,255 400,240 800,245 1200,240 1660,255 1660,560 1500,620 1420,740 1200,790 950,775 700,800 420,785 230,720 150,590 -60,510"
    land.plateau(canvas, random, field, 84, ("#f0ccdc", "#b8bcec"), CLIFF)
    canvas.glow(640 + 300j, 460, "#ffe0b8", 0.55, 0.3)
    land.knolls(canvas, random, "#fff0f4", "#7878c8")
    for spot in scatter(random, (200, 310, 1300, 730), 14, 150):
        with canvas.at(spot, random.uniform(0.6, 1.3)):
            canvas.path(
                "M-60 0Q-10 -26 20 -14Q44 -4 80 2Q20 12 -60 0Z", canvas.linear(("#8888d4", 0.4), ("#8888d4", 0))
            )
            canvas.line("M-60 0Q-10 -26 20 -14", "#fff", 2.4, alpha=0.6)
    for spot in scatter(random, (240, 300, 1380, 740), 22, 80):
        canvas.sparkle(spot, 6, halo=0)
    prints = (land.disc(complex(250 + i * 13, 470 + i * i * 0.35 + i % 2 * 8), 3.4, 2) for i in range(12))
    canvas.path("".join(prints), "#9090d0", alpha=0.7)
    land.pond(
        canvas, random, "1370,480 1470,440 1600,450 1620,520 1500,565 1400,545", (ICE[3], ICE[2]), "#8c9cdc", "#f4f0ff"
    )
    canvas.line("M1420 505c40-30 90 30 130 0s-50-30-60 10M1560 480l20 14l-6 16", "#fff", 1.8, alpha=0.8)
    snow = "#fff0f0", "#d0ccf4"
    land.plateau(canvas, random, "1020,205 1130,175 1280,190 1300,228 1170,250 1050,238", 52, snow, CLIFF)
    for knots in ("-50,780 80,760 190,810 170,870 -50,890", "1420,850 1520,800 1660,800 1660,900 1470,900"):
        land.plateau(canvas, random, knots, 60, snow, CLIFF)
    icicles = "".join(
        polygon([p - 5, p + 5, p + random.uniform(10, 48) * 1j])
        for p in random.sample(land.rounded(field, 36)[252:444], 70)
        for p in [p + 8j]
    )
    canvas.path(icicles, shade(ICE, 0.85))
    pine = plants.PINE
    stand(
        canvas,
        random,
        each("1160,222", 0.85, works.castle, "#e4e0fc", "#8858d0"),
        each("440,290", 0.85, works.cottage, "#7c3c38", "#b87850", True),
        each("120,420", 1.1, works.cottage, "#7c3c38", "#c85848", True),
        each("300,315", 0.68, works.cottage, "#7c3c38", "#e0b070", True),
        each("640,445 668,455 1130,545 400,640", (0.4, 0.52), plants.fir, pine, SNOW),
        each("900,440 740,660 1160,555", (0.24, 0.3), plants.boulder, CLIFF, "#fff4f8"),
        each("1330,745", 0.9, _igloo),
        each("545,300 480,780", 0.68, _snowman),
        each("1460,395", -0.85, animals.deer),
        each("1405,400", 0.55, animals.deer),
        each("70,830", 0.85, works.tent, "#f06848"),
        each("150,845", 0.55, works.campfire),
        each("205,440 370,300", 0.65, works.lantern),
        each("1530,870", 1.4, plants.crystals, ICE),
        each("930,280 1450,640 1090,780", 0.6, plants.crystals, ICE),
        each(scatter(random, (0, 265, 240, 320), 7, 36), (0.7, 1.05), plants.fir, pine, SNOW),
        each(scatter(random, (1330, 270, 1600, 345), 8, 38), (0.6, 0.95), plants.fir, pine, SNOW),
        each("740,262 790,272 850,262 990,285 600,258", (0.42, 0.6), plants.fir, pine, SNOW),
        each(
            "20,490 175,560 215,660 265,715 1590,420 1560,585 10,870 1600,880 390,775",
            (0.8, 1.1),
            plants.fir,
            pine,
            SNOW,
        ),
        each("100,520 330,750 780,790 1210,780 1400,610", (0.4, 0.6), plants.boulder, CLIFF, "#fff4f8"),
    )
    _cable_car(canvas, 1285 + 145j, 1620 + 95j)
    for spot in points("420,925 830,935 1200,930"):
        cloud(canvas, random, spot, 360, "#ffe0dc", "#b090cc")
    _snowfall(canvas, random, 120)
