"""Barrels, colour crates, chests and hives."""

from random import Random

from draw.color import WHITE, shade
from draw.geometry import CENTER, anywhere, polar
from draw.svg import drawn, lens

from .emblems import placed
from .palette import GEMS, GOLD, INK, LEAF, STEEL, WOOD

BIG = (256, 256)


def _stud(canvas, center, radius, ramp=STEEL):
    canvas.circle(center, radius, canvas.ball(WHITE, ramp[2], ramp[1]), ramp[0], 1)


def barrel(canvas, hit_points):
    """Pale, split and tied with rope at one hit point; two iron hoops at two; dark with three at three."""
    level = {1: 0.74, 2: 0.52, 3: 0.3}[hit_points]
    body = "M30 22C13 48 13 86 30 110Q64 128 98 110C115 86 115 48 98 22Z"
    canvas.glow(64 + 115j, 48, INK, 0.7, squash=0.25)
    lights = (shade(WOOD, level + step) for step in (-0.1, 0.16, 0.04, -0.1, -0.26))
    canvas.path(body, canvas.linear(*lights, end=1 + 0j))
    with canvas.clipped(body):
        for side in (-1, -0.36, 0.36, 1):
            top, belly = 64 + side * 21, 64 + side * 35
            canvas.line(f"M{top:.0f} 24Q{belly:.0f} 68 {top:.0f} 120", WOOD[0], 1.7, alpha=0.75)
        canvas.path(lens(35 + 40j, 33 + 96j, 0.12), WHITE, alpha=0.3)
        iron = canvas.linear(STEEL[2], STEEL[4], STEEL[2], STEEL[1], STEEL[1], end=1 + 0j)
        for y in {1: (), 2: (40, 86), 3: (35, 64, 92)}[hit_points]:
            canvas.path(f"M12 {y - 2}Q64 {y + 16} 116 {y - 2}v12Q64 {y + 28} 12 {y + 10}Z", iron, STEEL[0], 2)
            for x, drop in ((36, 10), (64, 13), (92, 10)):
                _stud(canvas, complex(x, y + drop), 2.6)
        if hit_points == 1:
            canvas.path("M72 32L62 52L74 62L63 88L82 61L70 51L80 32Z", WOOD[0])
            rope = "M14 84Q64 104 114 84"
            canvas.line(rope, WOOD[0], 10)
            canvas.line(rope, "#f3e2b4", 6.5)
            canvas.line(rope, WOOD[2], 6.5, stroke_dasharray="1.6 5", stroke_linecap="butt")
    canvas.line(body, WOOD[0], 3.5)
    canvas.ellipse(64 + 22j, 34, 13, shade(WOOD, level + 0.22), WOOD[0], 3.5)
    canvas.ellipse(64 + 22.5j, 27, 8.5, shade(WOOD, level - 0.08), WOOD[0], 1.4)
    canvas.line("M42 19H86M41 25H87", WOOD[0], 1.1, alpha=0.55)


def _painted_box(canvas, ramps):
    """A box of boards in one colour, or with a quarter in each of four."""
    canvas.rect(4, 5, 120, 120, INK, rx=12)
    for ramp, (x, y) in zip(ramps, ((0, 0), (64, 0), (0, 64), (64, 64))):
        side = 128 if len(ramps) == 1 else 64
        with canvas.clipped(f"M{x} {y}h{side}v{side}h-{side}Z"):
            canvas.rect(7, 7, 114, 114, canvas.linear(ramp[3], ramp[2], ramp[1], end=0.5 + 1j), rx=9)
            canvas.rect(20, 20, 88, 88, canvas.linear(ramp[1], shade(ramp, 0.36)), ramp[0], 2, rx=3)
            canvas.line(
                "M42 21V107M64 21V107M86 21V107M10 10L20 20M118 10L108 20M10 118L20 108M118 118L108 108", ramp[0], 1.5
            )
            canvas.line("M11 104V16Q11 11 16 11H104", ramp[4], 2, alpha=0.7)


def color_crate(canvas, color, gem):
    """A painted crate, whose pale plate shows the gem that breaks it."""
    _painted_box(canvas, [GEMS[color]])
    plate = ("#6a6488", "#403a60") if color in ("white", "yellow") else ("#fffaf0", "#e6d6b8")
    canvas.circle(CENTER, 35, canvas.linear(*plate), INK, 3)
    with placed(canvas, CENTER, 0.44):
        gem(canvas, color)


def all_color_crates(canvas):
    _painted_box(canvas, [GEMS[color] for color in ("red", "yellow", "blue", "green")])
    canvas.circle(CENTER, 20, canvas.linear("#fffaf0", "#e6d6b8"), INK, 3)


def crate_bands(canvas, hit_points):
    """Nails at one hit point, bright iron corners at two, and black armour at three. Dots count the hits."""
    iron = canvas.linear(STEEL[4], STEEL[2], STEEL[1], end=0.6 + 1j)
    if hit_points == 3:
        armour = "M3 4H125V125H3ZM40 22L22 40V88L40 106H88L106 88V40L88 22Z"
        canvas.path(armour, canvas.linear("#4a4a5c", "#16161f", end=0.6 + 1j), INK, 2, fill_rule="evenodd")
        canvas.rect(6, 7, 116, 115, None, GOLD[2], 3, rx=3)
    for turn in range(0, 360, 90):
        with canvas.at(CENTER, turn=turn, pivot=CENTER):
            if hit_points == 2:
                canvas.path("M5 5H42V16L36 22H22V36L16 42H5Z", iron, STEEL[0], 2)
            if hit_points == 3:
                _stud(canvas, 19 + 19j, 6.5, GOLD)
            else:
                _stud(canvas, 14 + 14j, 3.6)
    if hit_points > 1:
        half = 9.5 * hit_points + 3
        canvas.rect(64 - half, 100, 2 * half, 23, INK, rx=11)
        for index in range(hit_points):
            canvas.circle(complex(64 + 19 * (index - (hit_points - 1) / 2), 111.5), 7, WHITE)


def chest(canvas, is_ajar):
    """Its round lock is left bare for the number of hits. Ajar, it shows its gold."""
    gold = canvas.linear(GOLD[4], GOLD[2], GOLD[1], end=0.7 + 1j)
    wood = ["#2a0a0c", "#6a1f1a", "#a8432a", "#d9763e", "#f7b877"]
    canvas.glow(128 + 236j, 126, INK, 0.8, squash=0.15)
    canvas.rect(14, 112, 228, 128, canvas.linear(wood[2], wood[1]), wood[0], 5, rx=10)
    canvas.line("M18 160H238M18 194H238", wood[0], 2.5, alpha=0.7)
    canvas.line("M18 163H238M18 197H238", wood[3], 1.5, alpha=0.5)
    for x in (44, 188):
        canvas.rect(x, 116, 24, 122, gold, GOLD[0], 3)
    canvas.rect(10, 220, 236, 22, gold, GOLD[0], 3.5, rx=7)
    if is_ajar:
        canvas.rect(20, 80, 216, 44, wood[0])
        canvas.glow(128 + 102j, 128, GOLD[3], squash=0.5)
        random = Random(2)
        for i in range(34):
            coin = complex(30 + i * 41 % 198, random.uniform(98, 116))
            canvas.ellipse(coin, 12, 8, canvas.ball(GOLD[4], GOLD[2]), GOLD[1], 1.5, turn=random.uniform(-30, 30))
    canvas.rect(10, 118, 236, 18, gold, GOLD[0], 3.5, rx=6)
    with canvas.at(complex(0, -8 if is_ajar else 0)):
        low = 92 if is_ajar else 114
        lid = f"M14 {low}V74Q14 18 70 18H186Q242 18 242 74V{low}Z"
        canvas.path(lid, canvas.linear(wood[4], wood[3], wood[2], wood[1]), wood[0], 5)
        canvas.line("M24 44H232M16 74H240", wood[0], 2.5, alpha=0.7)
        canvas.line("M84 30H172", WHITE, 5, alpha=0.45)
        for flip in (False, True):
            with canvas.at(128 + 0j, flip=flip, pivot=128 + 0j):
                canvas.path(f"M44 {low}V70Q44 26 62 15H86Q68 30 68 70V{low}Z", gold, GOLD[0], 3)
                for stud in (62 + 38j, 56 + 66j):
                    _stud(canvas, stud, 4.5, GOLD)
        canvas.rect(10, low - 14, 236, 18, gold, GOLD[0], 3.5, rx=6)
    for stud in (56 + 158j, 56 + 198j, 200 + 158j, 200 + 198j):
        _stud(canvas, stud, 4.5, GOLD)
    canvas.path("M100 160L128 196L156 160Z", gold, GOLD[0], 3.5)
    canvas.circle(128 + 128j, 48, gold, GOLD[0], 4)
    canvas.circle(128 + 128j, 38, canvas.radial("#3a1c40", "#150818"), GOLD[0], 3)
    for glint in (36 + 96j, 212 + 88j) if is_ajar else (96 + 94j,):
        canvas.sparkle(glint, 17)


def bee(canvas):
    for tip, turn in ((50 + 30j, -20), (76 + 28j, 22)):
        canvas.ellipse(tip, 16, 25, canvas.linear(WHITE, "#b8e4ff"), INK, 4, turn=turn)
    canvas.path("M24 68L4 80L26 88Z", INK, "#fff3c4", 2)
    body = "M18 78C18 36 112 34 114 76C114 118 18 120 18 78Z"
    canvas.path(body, canvas.ball("#fff6a0", "#ffcf1f", "#d88400"))
    with canvas.clipped(body):
        canvas.line("M42 40Q30 78 42 116M68 40Q56 78 68 116", INK, 13)
    canvas.line(body, INK, 5)
    canvas.line("M96 50Q100 34 112 32", INK, 4)
    canvas.circle(113 + 32j, 5, GOLD[2], INK, 3)
    canvas.circle(95 + 70j, 6.5, INK)
    canvas.circle(93 + 68j, 2.2, WHITE)
    canvas.line("M88 88Q97 94 104 85", INK, 3.5)


def hive(canvas, is_asleep):
    """A straw skep on a board. Asleep, it is dull and its door is barred."""
    straw = ["#3a2a1c", "#6e5a3c", "#a08a5c", "#c4b284", "#e2d8b8"] if is_asleep else GOLD
    canvas.rect(4, 5, 120, 120, canvas.linear("#35603a", "#16301f"), INK, 3, rx=14)
    random = Random(5)
    for _ in range(26):
        base = anywhere(random, 20, 20, 108, 84)
        canvas.path(lens(base, base + polar(16, random.uniform(0, 360)), 0.45), LEAF[1], alpha=0.8)
    canvas.rect(9, 106, 110, 14, canvas.linear(WOOD[3], WOOD[1]), WOOD[0], 2.5, rx=4)
    for y, reach in ((89, 50), (71, 51), (53, 47), (36, 38), (22, 26), (12, 11)):
        fill = canvas.linear(straw[4], straw[2], straw[1], end=0.15 + 1j)
        canvas.rect(64 - reach, y, 2 * reach, 20 if reach > 30 else 16, fill, straw[0], 2.5, rx=10)
        ties = "".join(f"M{x} {y + 4}q2 5 0 10" for x in range(64 - reach + 11, 64 + reach - 6, 13))
        canvas.line(ties, straw[1], 1.3, alpha=0.7)
    canvas.path("M48 107V92A16 16 0 0 1 80 92V107Z", "#241004", straw[0], 3)
    if is_asleep:
        for y in (83, 96):
            canvas.rect(42, y, 44, 9, WOOD[2], WOOD[0], 2, rx=2)
    else:
        with placed(canvas, 100 + 30j, 0.38, -14):
            bee(canvas)


def sprites():
    numbered = {}
    for hit_points in (1, 2, 3):
        numbered[f"barrels/barrel-{hit_points}"] = drawn(barrel, hit_points)
        numbered[f"color_crates/crate-bands-{hit_points}"] = drawn(crate_bands, hit_points)
    return numbered | {
        "color_crates/crate-colors": drawn(all_color_crates),
        "chests/chest": drawn(chest, False, size=BIG),
        "chests/chest-ajar": drawn(chest, True, size=BIG),
        "hives/hive": drawn(hive, False),
        "hives/hive-asleep": drawn(hive, True),
        "hives/bee": drawn(bee),
    }
