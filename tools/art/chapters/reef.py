"""Under the sea, among coral."""

from draw.color import darker, lighter, mix
from draw.geometry import points, polar, ribbon, spline, star
from draw.svg import lens, polyline, smooth

from . import animals, land, plants, works
from .land import each, scatter, stand

ROCK = ["#101c50", "#243c80", "#3c64a4", "#6494c0", "#a8d0dc"]


def _branches(canvas, random, color, plain=False):
    levels, tips = [], [(0j, -90)]
    for length in (24, 27, 22, 17):
        forks = (-38, 0, 38) if len(levels) == 1 else (-24, 24) if levels else (0,)
        grown = [(p, a + fork + random.uniform(-9, 9)) for p, a in tips for fork in forks]
        tips = [(p + polar(length * random.uniform(0.75, 1.2), a), a) for p, a in grown]
        levels.append("".join(polyline([p, q]) for (p, _), (q, _) in zip(grown, tips)))
    for i, data in enumerate(levels):
        canvas.line(data, color if plain else mix(darker(color, 0.3), lighter(color, 0.25), i / 3), 12 - i * 2)
    if not plain:
        canvas.path("".join(land.disc(p, 2.4) for p, _ in tips), lighter(color, 0.7))


def _fan(canvas, random, color):
    rim = [polar(random.uniform(50, 62), a) - 42j for a in range(-205, 30, 18)]
    canvas.path(smooth([6j] + rim), canvas.linear(lighter(color, 0.25), darker(color, 0.3)), alpha=0.92)
    ribs = "".join(f"M0 0Q{p.real * 0.2:.0f} -30 {p.real * 0.88:.0f} {p.imag * 0.92:.0f}" for p in rim[1:-1])
    canvas.line(ribs, lighter(color, 0.5), 1.5, alpha=0.8)


def _sponges(canvas, random, color):
    for turn, height in ((-4, 88), (-22, 62), (18, 68), (6, 38)):
        with canvas.at(turn * 0.6, turn=turn):
            tube = canvas.linear(lighter(color, 0.25), color, darker(color, 0.4), end=1 + 0j)
            canvas.path(f"M-7 2Q-15 {-height / 2} -12 {-height}H12Q15 {-height / 2} 7 2Z", tube)
            canvas.ellipse(-height * 1j, 11, 5, darker(color, 0.6), lighter(color, 0.45), 3)


def _brain(canvas, random, color):
    land.shadow(canvas, 46)
    canvas.path("M-42 0C-48 -62 48 -62 42 0Q0 12 -42 0Z", canvas.ball(lighter(color, 0.4), color, darker(color, 0.35)))
    folds = "M-33 -8q4-10 11-2t11 0t11 0t11 0t11 0t11-2M-30 -22q5-9 10-2t10 0t10 0t10 0t10 0t9 0M-18 -35q5-7 9-1t9 0t9 0t9 1"
    canvas.line(folds, darker(color, 0.35), 2.4)


def _kelp(canvas, random, color):
    for x in (-12, 10, 0):
        height, sway = random.uniform(90, 150), random.choice((-1, 1))
        spine = spline([complex(x * (1 + i * 0.4) + sway * (-1) ** i * 6, -height * i / 4) for i in range(5)], 4)
        canvas.path(ribbon(spine, [2, 6, 7, 5, 0.5]), canvas.linear(lighter(color, 0.2), darker(color, 0.3 + x / 60)))


def _starfish(canvas, random, color):
    arms = [complex(p.real, p.imag * 0.7) for p in star(0j, 24, 9, 5, random.uniform(0, 70))]
    canvas.path([p + 3j for p in arms], darker(color, 0.35), darker(color, 0.35), 6)
    canvas.path(arms, color, color, 6)
    canvas.path("".join(land.disc(p * 0.55, 1.8) for p in arms[::2]), "#fff4d8")


def _clam(canvas, random):
    land.shadow(canvas, 54)
    for angle in (-160, -20, -137, -43, -114, -66, -90):
        shell = canvas.ball("#ffe8f4", "#e8a0d0", "#a868b8")
        canvas.ellipse(polar(34, angle) - 14j, 33, 14, shell, "#9858a8", 1, turn=angle)
    canvas.path("M-50 -14Q0 -30 50 -14Q40 10 0 10Q-40 10 -50 -14Z", "#b878c4")
    canvas.ellipse(-13j, 46, 11, "#ffc8dc")
    canvas.glow(-26j, 48, "#fff", 0.8)
    canvas.circle(-25j, 15, canvas.ball("#fff", "#f4f0ff", "#b0b8e8"))


def _shell_house(canvas, random):
    land.shadow(canvas, 76)
    shell = canvas.ball("#fff4e4", "#f8b8b0", "#c068a0")
    canvas.path("M4 -150L24 -190L26 -146Z", "#fff0e0")
    for center, half in ((14 - 146j, 19), (10 - 122j, 33), (5 - 88j, 49)):
        canvas.ellipse(center, half, half * 0.62, shell, "#b06098", 1.5, turn=-10)
    canvas.path("M-58 2C-96 -92 92 -112 62 2Q0 14 -58 2Z", shell, "#b06098", 1.5)
    canvas.line("M-60 -34Q0 -40 58 -58M-36 -84Q6 -86 46 -102M-16 -120Q10 -122 36 -132", "#fff8f0", 4, alpha=0.6)
    canvas.glow(8j, 60, works.LAMP, 0.6, 0.4)
    windows = "".join(land.disc(p, 8) for p in points("-40,-28 42,-34 8,-92"))
    canvas.path("M-17 7V-18Q0 -46 17 -18V7Z" + windows, works.LAMP, "#209c9c", 4)


def _bubbles(canvas, random, columns):
    for foot in points(columns):
        rising = [(foot + complex(random.uniform(-14, 14), -i * 30), random.uniform(3, 5 + i)) for i in range(6)]
        canvas.path("".join(land.disc(p, r) for p, r in rising), None, "#d8fcff", 1.5, alpha=0.55)
        canvas.path("".join(land.disc(p - r * (0.35 + 0.35j), r * 0.25) for p, r in rising), "#fff", alpha=0.7)


def _school(canvas, random, box, count, color, alpha):
    fish = (
        lens(p, p + 26 - 3j, 0.36) + f"M{p.real + 3:.0f} {p.imag:.0f}l-10-6v13Z"
        for p in scatter(random, box, count, 26)
    )
    canvas.path("".join(fish), color, alpha=alpha)


def _surface(canvas, random):
    ripples = (lens(p, p + random.uniform(70, 190), 0.045) for p in scatter(random, (-60, 0, 1600, 70), 46))
    canvas.path("".join(ripples), "#c8fcff", alpha=0.2)


def _garden(random, spots, scale):
    """Coral of every kind in turn, one to a spot."""
    kinds = (
        (_branches, "#ff6888"), (_sponges, "#ffb038"), (_fan, "#b060e8"), (_brain, "#78d890"),
        (_branches, "#ff9048"), (_sponges, "#9878f8"), (_fan, "#f85878"), (_brain, "#f890b8"),
    )  # fmt: skip
    first = random.randrange(len(kinds))
    return sum((each([p], scale, *kinds[(first + i) % len(kinds)]) for i, p in enumerate(points(spots))), [])


def background(canvas, random):
    canvas.wash(0, 900, "#1074a4", "#0e5c9c", "#0c4484", "#0c2c68")
    _surface(canvas, random)
    land.shafts(
        canvas, 650 - 400j, ((58, 3), (66, 5), (76, 3), (84, 5), (95, 3), (103, 5), (114, 3)), 1250, "#b0f8ff", 0.2
    )
    far = land.hill(canvas, "0,560 200,600 450,700 800,740 1150,690 1400,610 1600,570", "#104c8c", "#0e3878")
    stand(canvas, random, each(random.sample(far, 12), (0.5, 1.1), _branches, "#104a8a", True))
    _school(canvas, random, (230, 230, 500, 350), 20, "#78d0e8", 0.35)
    _school(canvas, random, (1080, 400, 1330, 490), 16, "#78d0e8", 0.3)
    with canvas.at(1290 + 745j, 1.55, -12):
        works.galleon(canvas, random, True)
    land.hill(canvas, "0,760 400,790 800,805 1200,750 1600,740", "#3078a0", "#143c74", rim="#68b8c8")
    land.dapple(canvas, random, (350, 830, 1250, 900), 16, 70, "#90e0e0", 0.1)
    for edge, flip in ((0j, False), (1600 + 0j, True)):
        with canvas.at(edge, flip=flip):
            stand(canvas, random, each("40,700 130,760", (2.4, 3.2), _kelp, "#188878"))
            stand(
                canvas,
                random,
                each("30,770 150,850 20,900 320,905", (2, 2.6), plants.boulder, [darker(c, 0.25) for c in ROCK]),
                _garden(random, "50,775 170,852 270,880 90,915", (1.4, 1.9)),
                _garden(random, "380,910 200,915 470,905", (0.8, 1.05)),
            )
    stand(
        canvas,
        random,
        each("230,470", 1.35, animals.turtle),
        each("1430,220 1520,340", (0.9, 1.3), animals.jellyfish, "#f898e0"),
        each("330,660 390,700", (0.7, 0.9), animals.fish, "#ff8030"),
        each("1200,810", -0.85, animals.fish, "#ffd038", "#2850b0"),
        each("560,880", 0.9, _starfish, "#f07858"),
    )
    _bubbles(canvas, random, "120,330 300,620 1340,380 1560,180")


def world_map(canvas, random):
    canvas.wash(0, 280, "#30b8d8", "#1884c0", "#2ca4c4")
    _surface(canvas, random)
    far = land.hill(canvas, "0,150 250,175 520,205 800,190 1100,195 1380,160 1600,140", "#1c7cb4", "#30a4c0", 300)
    stand(canvas, random, each(random.sample(far, 14), (0.35, 0.7), _branches, "#1c7cb4", True))
    _school(canvas, random, (880, 110, 1080, 175), 12, "#d0f8ff", 0.5)
    with canvas.at(450 + 245j, 1.05, -11):
        works.galleon(canvas, random, True)
    land.hill(canvas, "0,240 400,242 800,230 1200,245 1600,230", "#68c8c4", "#e8dca4", rim="#a8ecd8")
    land.dapple(canvas, random, (0, 300, 1600, 900), 18, 90, "#fff8d0", 0.12)
    land.knolls(canvas, random, "#e8ecc0", "#2890a8")
    land.dapple(canvas, random, (0, 300, 1600, 900), 14, 90, "#30a0b0", 0.07)
    ripples = "".join(
        f"M{p.real:.0f} {p.imag:.0f}q18-9 36-2t38-3m-58 15q16-7 32-1"
        for p in scatter(random, (150, 290, 1400, 800), 44, 85)
    )
    canvas.line(ripples, "#fffce0", 2.5, alpha=0.4)
    land.pebbles(canvas, random, scatter(random, (200, 290, 1400, 800), 40, 60), 6, "#f4ecd0", "#88b0a0")
    shelf = "#58b8c0", "#4890b8"
    for knots, height in (
        ("-60,250 110,225 250,270 220,350 120,400 -60,410", 74),
        ("1320,260 1450,215 1660,220 1660,390 1500,385 1390,335", 80),
        ("-60,640 90,620 200,690 260,790 400,850 380,930 -60,930", 50),
        ("1230,860 1360,800 1440,690 1560,640 1660,660 1660,930 1260,930", 50),
    ):
        land.plateau(canvas, random, knots, height, shelf, ROCK)
    stand(
        canvas,
        random,
        each("1150,270", 1.15, _shell_house),
        each("610,275", 0.6, works.chest),
        each("1060,850", 1, _clam),
        each("560,860", 1.05, animals.octopus),
        each("800,850", 0.8, animals.crab),
        each(
            "20,280 290,260 1290,265 1590,260 20,600 1590,600 690,915 1190,920 730,245", (0.7, 1.15), _kelp, "#30b070"
        ),
        _garden(random, "90,280 180,300 40,370 130,375", (0.9, 1.25)),
        _garden(random, "1400,290 1480,260 1560,350 1470,355", (0.9, 1.25)),
        _garden(random, "50,700 140,735 40,830 190,830 300,880 110,905", (1, 1.45)),
        _garden(random, "1500,720 1580,760 1410,830 1520,850 1310,900 1440,915 1590,915", (1, 1.45)),
        _garden(random, "820,250 900,258 990,262 340,285 150,540 1440,540 900,915 450,905", (0.5, 0.72)),
        each("90,545 1510,545 670,262 960,900", (0.5, 0.75), plants.boulder, ROCK),
        each("270,620 1330,720 720,810", 0.7, _starfish, "#f87850"),
        each("1350,470 420,780", 0.6, _starfish, "#c070e0"),
        _garden(random, "640,445 1120,540 410,630 880,700 910,420", (0.32, 0.42)),
        each("670,450 1090,545 850,705", 0.34, _kelp, "#30b070"),
        each("200,130", 1.05, animals.turtle),
        each("1370,100 1460,135", (0.65, 0.9), animals.jellyfish, "#f898e0"),
        each("230,470 185,495", 0.6, animals.fish, "#ff8030"),
        each("1400,610 1450,590 1260,800", -0.6, animals.fish, "#ffd038", "#2850b0"),
    )
    land.shafts(canvas, 650 - 500j, ((56, 3), (66, 4), (78, 3), (90, 4), (102, 3), (112, 4)), 1150, "#e0ffff", 0.24)
    _bubbles(canvas, random, "620,200 70,200 1530,200 1110,790 240,720")
