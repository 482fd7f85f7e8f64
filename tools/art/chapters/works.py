"""Things that people built. Each stands at the origin, lit from the left."""

from draw.color import darker, lighter, shade
from draw.geometry import lerp, points, polar

from .land import disc, shadow

WOOD = ["#3c2214", "#6b4024", "#9a6638", "#c8945c", "#f0cc94"]
LAMP = "#ffd970"


def _round(canvas, color):
    """The shading of an upright cylinder or cone."""
    return canvas.linear(color, (lighter(color, 0.25), 1, 0.25), darker(color, 0.4), end=1 + 0j)


def cottage(canvas, random, roof="#d8503c", wall="#fff0d0", snow=False):
    shadow(canvas, 68)
    canvas.path("M2 6L58 -8V-48L2 -38Z", darker(wall, 0.26))
    canvas.path("M-52 -2L2 6V-38L-25 -74L-52 -44Z", wall)
    canvas.line("M-50 -42L0 -37M-25 -70V-62M1 -37V4M-51 -42V-3", WOOD[2], 3)
    top = canvas.linear("#fff4f4", "#c4c4f0") if snow else canvas.linear(lighter(roof, 0.2), darker(roof, 0.15))
    canvas.path("M-25 -78L36 -86L66 -45L7 -32Z", top, darker(roof, 0.3), 2)
    if not snow:
        canvas.line("M-15 -66L43 -75M-8 -55L51 -65M0 -43L58 -55", darker(roof, 0.35), 1.5, stroke_dasharray="8 3")
    canvas.line("M-58 -41L-25 -78L7 -32", "#fff" if snow else darker(roof, 0.2), 6)
    canvas.path("M20 -72V-96H32V-68Z", "#b08878", "#6a4a48", 1.5)
    canvas.path("M-34 1V-20Q-25 -34 -16 -18V3Z", WOOD[1])
    canvas.path("M14 -24l12-3v15l-12 3ZM37 -29l12-3v15l-12 3Z" + disc(-25 - 52j, 5.5), LAMP, WOOD[1], 2)
    if random.random() < 0.5:
        canvas.path(disc(28 - 106j, 5) + disc(35 - 119j, 7) + disc(47 - 134j, 9), "#fff", alpha=0.55)


def tower(canvas, random, height=90, wall="#f0e4d8", roof="#4a78d8"):
    canvas.path(f"M-20 0V{-height}H20V0Q0 9 -20 0Z", _round(canvas, wall))
    canvas.line("M-16 -16h9m8 8h10M2 -30h11M-14 -40h7", darker(wall, 0.3), 2)
    with canvas.at(-height * 1j):
        canvas.path("M-5 32V19Q0 10 5 19V32Z", LAMP, darker(wall, 0.6), 2)
        canvas.line("M0 -50V-74", WOOD[0], 2)
        canvas.path("M0 -74q8-3 13 2t13 2q-7 8-14 4t-12 2Z", "#f0404c")
        canvas.path("M-28 0Q-10 -22 0 -56Q10 -22 28 0Q0 12 -28 0Z", _round(canvas, roof))


def castle(canvas, random, wall="#f0e4d8", roof="#4a78d8"):
    shadow(canvas, 115)
    for foot, height in ((-42 - 20j, 100), (44 - 20j, 112), (-22j, 140)):
        with canvas.at(foot):
            tower(canvas, random, height, wall, roof)
    battlements = "M-80 0V-62" + "h10v9h10v-9" * 8 + "V0Z"
    canvas.path(battlements, canvas.linear(wall, darker(wall, 0.22)), darker(wall, 0.3), 1.5)
    canvas.path("M-18 0V-24A18 18 0 0 1 18 -24V0Z", WOOD[1], darker(wall, 0.35), 5)
    canvas.line("M0 0V-40M-9 0V-37M9 0V-37", WOOD[0], 1.5)
    canvas.path("M-48 -46h14v26l-7-6l-7 6ZM34 -46h14v26l-7-6l-7 6Z", "#e8404c")
    for x in (-82, 82):
        with canvas.at(x + 4j):
            tower(canvas, random, 78, wall, roof)


def fort(canvas, random, wall="#e0c498"):
    shadow(canvas, 100)
    for foot, half, height in ((0j, 84, 44), (-46j, 40, 52)):
        with canvas.at(foot):
            drum = f"M{-half} {-height}V0C{-half} {half * 0.36} {half} {half * 0.36} {half} 0V{-height}Z"
            canvas.path(drum, _round(canvas, wall))
            canvas.ellipse(-height * 1j, half, half * 0.27, darker(wall, 0.25), lighter(wall, 0.3), 5)
            for angle in range(10, 180, 1700 // half):
                spot = polar(half - 3, angle)
                canvas.rect(spot.real - 6, spot.imag * 0.27 - height - 10, 12, 14, lighter(wall, angle / 400), rx=1)
    canvas.path("M-15 22V0Q0 -18 15 0V22ZM-5 -48v-14q5-8 10 0v14Z", WOOD[1], darker(wall, 0.3), 3)
    canvas.line("M-50 -10l-24 6M50 -10l26 4", "#30344c", 11)
    canvas.line("M0 -98V-152", WOOD[0], 3)
    canvas.path("M0 -152q14-5 22 1t22 0v22q-12 6-22 0t-22-1Z", "#e8404c")


def windmill(canvas, random):
    shadow(canvas, 42)
    canvas.path("M-30 0L-18 -84H18L30 0Q0 12 -30 0Z", _round(canvas, "#f8ead0"))
    canvas.path("M-24 -82Q0 -128 24 -82Q0 -74 -24 -82Z", _round(canvas, "#d8503c"))
    canvas.path("M-8 5V-14Q0 -26 8 -14V5Z", WOOD[1])
    canvas.rect(-4, -48, 9, 13, LAMP, WOOD[1], 2)
    for turn in range(32, 360, 90):
        with canvas.at(-4 - 88j, turn=turn):
            canvas.path("M0 -18V-76H19V-18Z", "#fffaf0", WOOD[2], 1.6)
            canvas.line("M0 -32H19M0 -47H19M0 -62H19M9 -18V-76", WOOD[3], 1.2)
            canvas.line("M0 0V-79", WOOD[1], 3.5)
    canvas.circle(-4 - 88j, 5, WOOD[0])


def lighthouse(canvas, random):
    shadow(canvas, 40)
    for band in range(5):
        low, high, y = 26 - band * 2.2, 23.8 - band * 2.2, -band * 25
        outline = f"M{-low:.1f} {y}L{-high:.1f} {y - 26}H{high:.1f}L{low:.1f} {y}Q0 {y + 10} {-low:.1f} {y}Z"
        canvas.path(outline, _round(canvas, "#fff4e4" if band % 2 else "#e43c40"))
    canvas.path("M-6 5V-10Q0 -19 6 -10V5ZM-3 -40h6v10h-6ZM-3 -90h6v10h-6Z", "#30284c")
    canvas.glow(-140j, 60, "#fff0a0", 0.9)
    canvas.rect(-11, -152, 22, 26, "#fff6c0", "#30284c", 2)
    canvas.line("M-22 -125h44v-11h-44zM-7 -125v-11M7 -125v-11M0 -166v-10", "#30284c", 2.4)
    canvas.path("M-17 -151Q0 -184 17 -151Z", _round(canvas, "#e43c40"))


def fence(canvas, start, end, count, color="#fff6e0"):
    posts = [lerp(start, end, i / count) for i in range(count + 1)]
    canvas.line([start + 3 + 2j, end + 3 + 2j], "#140a38", 5, alpha=0.15)
    for lift in (8j, 17j):
        canvas.line([start - lift, end - lift], darker(color, 0.15), 3)
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}v-23" for p in posts), color, 5)


def lantern(canvas, random):
    canvas.glow(18 + 0j, 70, LAMP, 0.35, 0.35)
    canvas.line("M0 0V-92M-4 -86H24V-78M0 -72L13 -86", WOOD[1], 5)
    canvas.glow(24 - 64j, 56, "#ffc050", 0.8)
    canvas.path("M15 -74H33L30 -53H18Z", "#fff0b0", WOOD[0], 2.5)
    canvas.path("M12 -73L24 -83L36 -73Z", WOOD[0])


def chest(canvas, random):
    shadow(canvas, 52)
    canvas.path("M-36 -38L-30 -76Q8 -92 46 -76L40 -38Z", WOOD[0], "#e8b038", 4)
    canvas.glow(-44j, 80, "#ffd84a", 0.7)
    canvas.path("M-38 -34Q-20 -56 0 -58Q24 -56 40 -34Z", canvas.linear("#fff4a8", "#f0a820"))
    canvas.rect(-40, -36, 80, 38, canvas.linear(WOOD[2], WOOD[1]), "#e8b038", 4, rx=3)
    canvas.line("M-22 -36V2M22 -36V2", "#e8b038", 5)
    canvas.rect(-7, -34, 14, 17, "#ffe070", WOOD[0], 1.5, rx=3)
    canvas.path("".join(disc(p, 7, 4) for p in points("-50,6 -36,12 44,10 56,3 20,13")), "#ffd040", "#b87810", 1.2)
    canvas.path("M-20 -48l7-7l7 7l-7 7Z", "#f03860")
    canvas.path("M10 -46l6-7l7 7l-7 6Z", "#38b8f0")
    canvas.sparkle(18 - 62j, 14)


def barrel(canvas, random):
    shadow(canvas, 26)
    canvas.path("M-17 0Q-26 -24 -17 -46H17Q26 -24 17 0Q0 8 -17 0Z", _round(canvas, WOOD[2]))
    canvas.line("M-20 -11Q0 -3 20 -11M-20 -34Q0 -26 20 -34", "#3c3848", 3)
    canvas.ellipse(-46j, 17, 6, WOOD[3], WOOD[1], 2)


def block(canvas, x, y, width, height, ramp, depth=14):
    """A cut stone whose front has its lower left corner at `x`, `y`."""
    a, b, back = complex(x, y - height), complex(x + width, y - height), depth * (0.7 - 0.75j)
    canvas.rect(x, y - height, width, height, canvas.linear(shade(ramp, 0.68), shade(ramp, 0.48)), ramp[1], 1)
    canvas.path([b, b + back, b + back + height * 1j, b + height * 1j], shade(ramp, 0.3))
    canvas.path([a, a + back, b + back, b], shade(ramp, 0.86))


def crate(canvas, random):
    shadow(canvas, 32)
    block(canvas, -24, 0, 40, 38, WOOD)
    canvas.line("M-21 -3V-35H13V-3ZL13 -35", WOOD[1], 3)


def tent(canvas, random, color):
    shadow(canvas, 62)
    canvas.path("M-14 -62L36 -68L68 -8L22 6Z", darker(color, 0.22))
    canvas.path("M-52 0L-14 -62L22 6Z", lighter(color, 0.15))
    canvas.path("M-30 2Q-18 -16 -14 -44Q-10 -14 2 4Z", canvas.linear("#402030", "#ffb050"))
    canvas.line("M-14 -62v-9M36 -68v-8M-14 -62L-68 6", WOOD[1], 2)


def campfire(canvas, random):
    canvas.glow(-10j, 80, "#ffa040", 0.7, 0.7)
    canvas.line("M-20 4L20 -5M-20 -5L20 4", WOOD[1], 7)
    canvas.path("M0 -46Q14 -32 10 -24L16 -28Q22 -2 0 -2Q-22 -4 -12 -26Q-2 -32 0 -46Z", "#ff7a28")
    canvas.path("M0 -26Q16 -4 0 -3Q-14 -6 0 -26Z", "#ffe870")


def galleon(canvas, random, wrecked=False):
    sail = ("#a8d0c8", "#5c94a0") if wrecked else ("#fffcf0", "#e0c8b8")
    wood = ["#142838", "#2c4450", "#4c6660", "#88a080"] if wrecked else WOOD
    if not wrecked:
        canvas.ellipse(4j, 125, 16, "#0a2850", alpha=0.3)
    canvas.line("M-112 -70L-42 -172L28 -206L150 -66", wood[0], 1)
    canvas.line("M-42 -30V-176M28 -30V-212M92 -44L152 -66", wood[1], 5)
    for x, y, half, drop in ((-42, -122, 32, 54), (-42, -162, 23, 34), (28, -138, 42, 76), (28, -190, 30, 46)):
        hem = f"l{-half * 0.4} -16l{-half * 0.3} 12l{-half * 0.4} -24l{-half * 0.4} 20l{-half * 0.5} -4"
        hem = hem if wrecked else f"q{-half} -14 {-2 * half} 0"
        data = f"M{x - half} {y}h{2 * half}q18 {drop / 2} 4 {drop}{hem}Q{x - half + 14} {y + drop / 2} {x - half} {y}Z"
        canvas.path(data, canvas.linear(*sail, end=1 + 1j))
        canvas.line(f"M{x - half - 4} {y}h{2 * half + 8}", wood[1], 3)
    canvas.path(
        "M-114 -72H-66V-48Q0 -28 74 -46L108 -54Q98 -10 68 4H-82Q-108 -22 -114 -72Z", canvas.linear(*wood[2:0:-1])
    )
    canvas.line("M-114 -72H-66V-48Q0 -28 74 -46L108 -54", wood[3] if wrecked else "#f0c050", 4)
    canvas.line("M-102 -30Q0 -4 94 -26M-92 -14Q0 4 82 -10", wood[0], 1.4)
    ports = "".join(disc(p, 4.5) for p in points("-48,-31 -18,-27 12,-27 42,-29 -100,-58 -82,-58"))
    canvas.path(ports, wood[0] if wrecked else LAMP, wood[0], 1.5)
    if wrecked:
        canvas.path("M-12 4l6-18l10 6l8-16l8 14l12-6l2 20Z", "#081828")
    else:
        canvas.path("M28 -214q14-4 22 2t20 0q-10 12-22 8t-20 2Z", "#e8363f")
        canvas.line("M-98 4q24 -7 48 0t48 0t48 0t40 -2", "#e6fbff", 3.5, alpha=0.8)


def balloon(canvas, random, color):
    canvas.line("M-13 -30L-7 -10M13 -30L7 -10", WOOD[1], 1.4)
    canvas.rect(-8, -12, 16, 12, WOOD[2], rx=3)
    for half, tone in ((62, color), (40, "#fff4dc"), (15, color)):
        outline = f"M{-half / 4.5:.0f} -28C{-half * 1.2} -76 {-half * 0.7} -118 0 -118"
        outline += f"C{half * 0.7} -118 {half * 1.2} -76 {half / 4.5:.0f} -28Z"
        canvas.path(outline, canvas.ball(lighter(tone, 0.25), tone, darker(tone, 0.25)))
