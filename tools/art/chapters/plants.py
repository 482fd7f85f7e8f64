"""Plants and stones. Each stands at the origin and is about 100 tall."""

from draw.color import darker, lighter, shade
from draw.geometry import lerp, points, polar, ribbon, spline
from draw.svg import lens
from scenes import fox, twilight
from scenes.nature import flower

from .land import disc, shadow

GREEN = ["#17502f", "#2a7a38", "#4fa83c", "#8fd04c", "#dcf48a"]
JUNGLE = ["#0a3530", "#135c40", "#24894c", "#5cb852", "#b8e474"]
PINE = ["#0e3a3a", "#17583f", "#2c8050", "#58aa5c", "#a8d880"]
BLOSSOM = ["#8a3470", "#cf5c96", "#f48cb8", "#ffbcd6", "#fff0f4"]
AUTUMN = ["#8a3a1c", "#cf6a20", "#f29c2c", "#ffca4c", "#fff0a0"]
STONE = ["#2e3050", "#565c7c", "#8a90a8", "#bcc0cc", "#eceaea"]


def _crown(canvas, random, ramp, lobes):
    canvas.path("".join(disc(p, r) for p, r in lobes), ramp[1])
    for center, radius in lobes:
        canvas.circle(center - 1 - 3j, radius - 2.5, canvas.ball(ramp[3], ramp[2], ramp[1]))
    glints = [p + polar(r * 0.5, random.uniform(190, 290)) for p, r in lobes]
    canvas.path("".join(lens(p - 4 + 1j, p + 4 - 2j, 0.45) for p in glints), ramp[4], alpha=0.7)


def tree(canvas, random, ramp=GREEN, fruit=None):
    shadow(canvas, 38)
    canvas.path("M-10 2Q-4 -10 -5 -40H6Q5 -10 11 2Q0 6 -10 2Z", canvas.linear("#9a6638", "#54321e", end=1 + 0j))
    lobes = (-78j, 25), (-23 - 57j, 22), (23 - 56j, 22), (-47j, 23)
    _crown(canvas, random, ramp, [(p + polar(3, random.uniform(0, 360)), r) for p, r in lobes])
    if fruit:
        canvas.path("".join(disc(p, 4.2) for p in points("-26,-56 -6,-80 14,-70 28,-52 4,-46 -12,-40")), fruit)


def bush(canvas, random, ramp=GREEN, bloom=None):
    shadow(canvas, 42)
    _crown(canvas, random, ramp, [(-28j, 24), (-24 - 14j, 18), (24 - 13j, 17), (2 - 10j, 17)])
    if bloom:
        canvas.path("".join(disc(p, 4) for p in points("-26,-18 -8,-38 12,-32 27,-14 0,-14")), bloom)


def fir(canvas, random, ramp=PINE, snow=None):
    shadow(canvas, 28)
    canvas.rect(-4, -14, 8, 16, "#54321e")
    for tip, scale in ((-66, 1), (-85, 0.8), (-104, 0.58)):
        with canvas.at(tip * 1j, scale):
            boughs = canvas.linear(ramp[3], ramp[2], ramp[0], start=0.1 + 0.2j, end=0.9 + 0.8j)
            canvas.path("M0 0Q14 32 33 50Q22 58 13 54Q0 63 -13 54Q-22 58 -33 50Q-14 32 0 0Z", boughs)
            if snow:
                cap = "M0 -2Q12 26 26 41Q16 44 10 37Q2 50 -8 40Q-18 49 -29 45Q-13 28 0 -2Z"
                canvas.path(cap, canvas.linear(*snow, start=0.3 + 0j, end=0.9 + 0j))


def _frond(canvas, root, angle, length, color, rib):
    reach = polar(length, angle)
    spine = spline([root, root + reach * 0.55 - length * 0.1j, root + reach + length * 0.24j], 5)
    outline = ribbon(spine, [1, length * 0.14, length * 0.15, length * 0.1, 0])
    spines = spine + spine[::-1]
    notched = [lerp(p, s, 0.4) if i % 2 else p for i, (p, s) in enumerate(zip(outline, spines))]
    canvas.path(notched, color)
    canvas.line(spine[:-1:3], rib, 0.9)


def palm(canvas, random, ramp=JUNGLE):
    shadow(canvas, 30)
    top = complex(random.uniform(-20, 20), -88)
    trunk = spline([0j, top.real * 0.2 - 45j, top], 4)
    canvas.path(ribbon(trunk, [7, 4.5, 3.5]), canvas.linear("#c8965c", "#74482a", end=1 + 0j))
    canvas.line("".join(f"M{p.real - 4:.0f} {p.imag:.0f}q4 3 8 0" for p in trunk[1:-1]), "#5c3820", 1.2)
    for angle, level in ((160, 0.3), (20, 0.25), (-62, 0.45), (-122, 0.6), (-20, 0.55), (198, 0.72)):
        _frond(canvas, top, angle + random.uniform(-7, 7), 52, shade(ramp, level), shade(ramp, level + 0.2))
    canvas.path(disc(top - 4 + 6j, 4.5) + disc(top + 5 + 7j, 4.5), "#6a3e22")


def leaves(canvas, random, ramp=JUNGLE):
    """A fan of broad leaves."""
    for angle, level in ((-165, 0.3), (-15, 0.22), (-140, 0.5), (-42, 0.38), (-68, 0.5), (-112, 0.68), (-90, 0.58)):
        length = random.uniform(72, 100) * (0.8 if level < 0.35 else 1)
        with canvas.at(0j, length / 100, angle + random.uniform(-6, 6)):
            canvas.path("M0 0Q52 -36 100 0Q52 36 0 0Z", shade(ramp, level))
            canvas.path("M0 0Q52 -36 100 0Z", shade(ramp, level + 0.13))


def fern(canvas, random, ramp=JUNGLE):
    for turn, level in ((-75, 0.3), (30, 0.35), (-48, 0.55), (4, 0.5), (-24, 0.72)):
        fox.fern(canvas, 0j, turn, random.uniform(75, 100), shade(ramp, level))


def boulder(canvas, random, ramp=STONE, cap=None):
    shadow(canvas, 44)
    corners = points("-42,-2 -34,-34 -8,-52 24,-44 44,-8 14,8 -20,6 -14,-24 16,-22")
    a, b, c, d, e, f, g, m, n = (p + polar(4, random.uniform(0, 360)) for p in corners)
    canvas.path([a, b, c, d, e, f, g], ramp[2], ramp[1], 2)
    canvas.path([a, b, m, g], shade(ramp, 0.66))
    canvas.path([n, d, e, f], shade(ramp, 0.3))
    canvas.path([b, c, d, n, m], cap or shade(ramp, 0.84), cap, cap and 6)


def crystals(canvas, random, ramp):
    twilight.crystals(canvas, random, 0j, 100, ramp)
    canvas.path("M-30 4L-22 -8L-8 -3L4 -9L18 -3L26 -7L33 5Q0 14 -30 4Z", darker(ramp[1], 0.55))


def mushroom(canvas, random, color, glows=False):
    if glows:
        canvas.glow(-45j, 95, color, 0.5)
    else:
        shadow(canvas, 34)
    for foot, scale, turn in ((0j, 1, -5), (34 + 6j, 0.48, 14)):
        with canvas.at(foot, scale, turn):
            stalk = canvas.linear("#fff6e4", lighter(darker(color, 0.4), 0.4), end=1 + 0j)
            canvas.path("M-8 -54Q-6 -22 -14 0Q0 7 14 0Q7 -22 8 -54Z", stalk)
            canvas.ellipse(-53j, 43, 9, darker(color, 0.4))
            cap = canvas.ball(lighter(color, 0.5), color, darker(color, 0.35))
            canvas.path("M-47 -54C-42 -106 42 -106 47 -54Q0 -64 -47 -54Z", cap)
            canvas.path("".join(disc(p, 6, 4) for p in points("-27,-69 -9,-83 4,-69 18,-81 31,-66")), "#fffaf0")


def flowers(canvas, random, color):
    canvas.line("M0 0Q-4 -20 -22 -30M0 0V-48M0 0Q6 -16 24 -24", GREEN[1], 3)
    canvas.path(lens(0j, -26 - 8j) + lens(0j, 24 - 6j), GREEN[2])
    for head in points("-22,-30 0,-48 24,-24"):
        flower(canvas, head, 17, color, "#f5a020", 5, random.uniform(0, 70))
