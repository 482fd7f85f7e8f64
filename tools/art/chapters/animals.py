"""Animals. Each is at the origin and faces right."""

from draw.color import darker, lighter
from draw.geometry import points, ribbon, spline
from draw.svg import lens

from .land import disc, shadow

INK = "#281c3c"


def _eye(canvas, center, radius):
    canvas.circle(center, radius, "#fff")
    canvas.circle(center + radius * 0.2, radius * 0.6, INK)


def _skin(canvas, color):
    return canvas.ball(lighter(color, 0.35), color, darker(color, 0.3))


def sheep(canvas, random):
    shadow(canvas, 26)
    canvas.line("M-13 -12V0M-5 -12V2M8 -12V2M15 -12V0", INK, 4)
    wool = points("-16,-22 -6,-30 8,-30 15,-20 3,-17 -9,-17")
    canvas.path("".join(disc(p + 2j, 11) for p in wool), "#d4d0e4")
    canvas.path("".join(disc(p - 1j, 10) for p in wool), "#fff")
    canvas.ellipse(25 - 26j, 9, 7.5, "#483850", turn=35)
    canvas.path(lens(21 - 31j, 10 - 26j, 0.5), "#483850")
    canvas.circle(21 - 35j, 5.5, "#fff")
    _eye(canvas, 26 - 28j, 2.2)


def duck(canvas, random, color="#fff"):
    canvas.ellipse(1j, 24, 5, None, "#fff", 1.5, alpha=0.6)
    canvas.path("M-20 -16Q-8 -10 4 -13Q0 -30 11 -30Q22 -28 15 -14Q22 2 0 2Q-16 2 -20 -16Z", color)
    canvas.path("M17 -26L27 -22L17 -19Z", "#f89020")
    canvas.path(lens(-11 - 9j, 7 - 5j, 0.4), darker(color, 0.15))
    canvas.circle(12 - 24j, 1.6, INK)


def deer(canvas, random, color="#b87440"):
    shadow(canvas, 30)
    canvas.line("M-22 -34L-25 -16L-23 0M-14 -32L-15 0M12 -32V0M19 -34L22 0", darker(color, 0.3), 4)
    canvas.line("M24 -74L16 -92L18 -102M18 -87L8 -91M29 -74L35 -92L32 -102M34 -88L44 -94", "#f0dcb8", 2.6)
    body = "M-28 -42Q-24 -54 10 -50L19 -72Q26 -80 33 -73L45 -65Q44 -59 31 -60Q30 -28 12 -28H-16Q-30 -28 -28 -42Z"
    canvas.path(body + lens(22 - 71j, 8 - 78j, 0.4), _skin(canvas, color))
    canvas.path(lens(-26 - 44j, -35 - 53j, 0.5) + "".join(disc(p, 1.8) for p in points("-16,-44 -7,-41 1,-45")), "#fff")
    canvas.path(disc(30 - 69j, 1.7) + disc(44 - 64j, 2), INK)


def parrot(canvas, random):
    canvas.path(lens(-4 - 14j, -22 + 26j, 0.16), "#2c78e0")
    canvas.path("M-10 -6Q-14 -30 -4 -44Q8 -56 15 -42Q18 -10 2 0Z", _skin(canvas, "#f03c38"))
    canvas.path(lens(-2 - 34j, -14 + 4j, 0.36), canvas.linear("#ffd030", "#30b060", "#2c78e0"))
    canvas.path("M13 -46Q26 -44 20 -31L13 -36Z", "#fff0c8")
    _eye(canvas, 7 - 42j, 3.4)


def bat(canvas, random):
    wings = "M0 -2Q14 -20 36 -10Q26 -6 26 3Q18 -3 14 6Q7 2 0 10Q-7 2 -14 6Q-18 -3 -26 3Q-26 -6 -36 -10Q-14 -20 0 -2Z"
    canvas.path(wings + "M-6 2L-6 -14L0 -8L6 -14L6 2Z", "#160c34", "#8868d0", 1)
    canvas.path(disc(-2.6 - 3j, 1.4) + disc(2.6 - 3j, 1.4), "#ffe070")


def dragon(canvas, random):
    """A young one, asleep on its gold."""
    canvas.glow(-10j, 150, "#ffc040", 0.5, 0.5)
    canvas.path("M-112 10Q-70 -34 0 -30Q80 -34 116 10Q0 40 -112 10Z", canvas.linear("#ffe880", "#d88c18"))
    coins = points("-92,10 -70,16 -44,22 -14,20 18,23 48,19 76,16 98,8 -124,20 126,22 60,34")
    canvas.path("".join(disc(p, 8, 4) for p in coins), "#ffe060", "#a86810", 1.2)
    skin = _skin(canvas, "#f0585c")
    canvas.path("M-66 -44l-8-22l22 4l2-24l20 12l12-20l12 20l20-10l0 22Z", "#ffc848")
    canvas.ellipse(-14 - 38j, 58, 38, skin)
    canvas.path(ribbon(spline(points("-56,-34 -78,-14 -56,4 -8,8"), 4), [15, 11, 7, 3]), "#dc4450")
    canvas.path("M-12 8l6-10l18 10l-18 9Z", "#ffc848")
    canvas.path("M2 -52Q-8 -92 -30 -96Q-54 -74 -58 -42Q-44 -52 -36 -38Q-24 -52 -14 -38Z", "#a02c58", "#ff9080", 2.5)
    canvas.path(lens(36 - 44j, 22 - 74j, 0.25) + lens(52 - 46j, 46 - 76j, 0.25), "#fff0c8")
    canvas.path("M20 -22C18 -58 62 -58 70 -34Q94 -34 92 -14Q88 0 50 0Q22 0 20 -22Z", skin)
    canvas.line("M44 -31q7 7 14 0M62 -11q12 4 22-2M83 -25h1", INK, 2.6)
    canvas.path(disc(98 - 42j, 4) + disc(106 - 56j, 6) + disc(118 - 74j, 8), "#fff", alpha=0.4)


def whale(canvas, random):
    canvas.ellipse(-8 + 1j, 90, 12, "#fff", alpha=0.3)
    body = "M-46 0Q-68 -8 -72 -32Q-92 -34 -94 -52Q-76 -52 -68 -42Q-60 -54 -44 -52Q-46 -36 -60 -32Q-52 -16 -34 -24"
    canvas.path(body + "C10 -70 66 -56 66 0Q10 8 -46 0Z", _skin(canvas, "#4468c0"))
    canvas.line("M36 -12Q50 -5 64 -13", INK, 2)
    _eye(canvas, 30 - 22j, 4.5)
    canvas.line("M22 -52V-80M22 -60Q16 -88 2 -76M22 -60Q28 -88 42 -76", "#e8fcff", 4)


def fish(canvas, random, color, stripe="#fff"):
    canvas.path("M-18 0L-38 -15Q-32 0 -38 15ZM-10 -12Q0 -28 12 -14ZM-4 12L-8 23L8 14Z", darker(color, 0.18))
    canvas.path("M-24 0C-8 -24 20 -20 29 0C20 20 -8 24 -24 0Z", _skin(canvas, color))
    canvas.line("M7 -14Q2 0 7 14M-10 -10Q-13 0 -10 10", stripe, 5)
    _eye(canvas, 18 - 3j, 4)


def turtle(canvas, random):
    canvas.path(lens(14 + 0j, 30 - 40j, 0.3) + lens(-28 + 4j, -56 + 20j, 0.35), "#58a868")
    canvas.ellipse(50 - 4j, 18, 12, _skin(canvas, "#88d080"), turn=-15)
    canvas.ellipse(5j, 40, 11, "#f0e0a0")
    canvas.path("M-42 4C-34 -40 30 -40 40 2Q0 12 -42 4Z", _skin(canvas, "#a8743c"))
    canvas.line("M-14 -24L-20 -8L-6 0L12 -2L20 -14L10 -26M-20 -8L-36 -4M20 -14L32 -12M-6 0V7M12 -2L18 5", "#5c3820", 2)
    canvas.path(lens(24 + 6j, -6 + 44j, 0.3), "#78c478")
    _eye(canvas, 56 - 8j, 3.6)


def jellyfish(canvas, random, color):
    canvas.glow(0j, 70, color, 0.45)
    arms = "".join(f"M{x} 4q-8 14 0 26t0 {random.uniform(16, 34):.0f}" for x in range(-18, 19, 9))
    canvas.line(arms, lighter(color, 0.4), 2.4, alpha=0.7)
    canvas.path("M-30 4C-32 -40 32 -40 30 4" + "q-7.5 9-15 0" * 4, canvas.ball("#fff", color, color), alpha=0.8)


def octopus(canvas, random, color="#e068b8"):
    shadow(canvas, 60)
    for arm in ("8,-24 44,-26 62,-44 52,-56", "8,-20 36,-4 66,-4 74,-20", "4,-20 14,4 34,14 46,6"):
        for flip in (False, True):
            with canvas.at(flip=flip):
                canvas.path(ribbon(spline(points(arm), 5), [11, 8, 5, 1.5]), darker(color, 0.12))
    canvas.path("M-22 -18C-56 -96 56 -96 22 -18Q0 -6 -22 -18Z", _skin(canvas, color))
    for x in (-12, 12):
        _eye(canvas, x - 40j, 7.5)
    canvas.line("M-6 -26q6 6 12 0", INK, 2)


def crab(canvas, random):
    shadow(canvas, 28)
    for flip in (False, True):
        with canvas.at(flip=flip):
            canvas.line("M14 -10L30 -8L34 2M12 -6L23 -2L25 5M14 -16L28 -26M7 -20V-29", "#d03828", 3.4)
            canvas.path("M26 -24Q16 -36 27 -44L30 -33L38 -41Q42 -24 26 -24Z", "#f05838")
    canvas.ellipse(-12j, 20, 12, _skin(canvas, "#f05838"))
    for x in (-7, 7):
        _eye(canvas, x - 30j, 4.4)
