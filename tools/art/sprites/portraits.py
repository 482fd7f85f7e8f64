"""The faces of scripts/duel, each in a round frame."""

from draw.color import WHITE, darker, lighter
from draw.geometry import CENTER, mirrored, points

from .palette import GEMS, GOLD, INK, STEEL

_FRAME = "M6 64A58 58 0 1 1 122 64A58 58 0 1 1 6 64Z"
_SKIN = "#f2b98c"


def _part(canvas, shape, color):
    canvas.path(shape, canvas.ball(lighter(color, 0.3), color, darker(color, 0.35)), INK, 3)


def _both(canvas, right_half, color):
    _part(canvas, mirrored(points(right_half)), color)


def _pair(canvas, shape, color):
    for flip in (False, True):
        with canvas.at(CENTER, flip=flip, pivot=CENTER):
            _part(canvas, shape, color)


def _bust(canvas, clothes, skin):
    _part(canvas, "M14 128Q18 96 64 94Q110 96 114 128Z", clothes)
    _part(canvas, "M36 58C36 22 92 22 92 58C92 86 80 100 64 100C48 100 36 86 36 58Z", skin)


def _eyes(canvas, color=INK, frown=0):
    for side in (-1, 1):
        eye = complex(64 + 12 * side, 66)
        canvas.ellipse(eye, 6.5, 5.5, WHITE, INK, 1.5)
        canvas.circle(eye - side, 3.6, color)
        canvas.line([eye - 7 * side - (8 - frown) * 1j, eye + 7 * side - (8 + frown) * 1j], INK, 3.5)


def _smile(canvas):
    canvas.line("M55 84Q64 91 73 84", INK, 3)


def _fangs(canvas, length):
    """They point down, or up if `length` is negative."""
    canvas.line("M51 85H77", INK, 3)
    canvas.path(f"M52 85l3.5 {length}L59 85ZM69 85l3.5 {length}L76 85Z", WHITE, INK, 1.5)


def hero(canvas):
    _part(canvas, "M30 60Q20 100 36 104H92Q108 100 98 60Z", "#b8501e")
    _bust(canvas, "#2f66e0", _SKIN)
    _part(canvas, "M30 66C22 10 106 10 98 66Q84 56 76 40Q58 56 30 66Z", "#c85a22")
    canvas.line("M35 44Q64 32 93 44", GOLD[2], 5)
    canvas.circle(64 + 38j, 5, GEMS["cyan"][2], INK, 2)
    _eyes(canvas, "#1b58b8")
    _smile(canvas)


def squire(canvas):
    _bust(canvas, "#b8773a", _SKIN)
    _part(canvas, "M36 46C36 8 92 8 92 46L106 54H22Z", STEEL[2])
    canvas.line("M37 45H91", INK, 2)
    _eyes(canvas, frown=-1)
    canvas.ellipse(64 + 86j, 4, 3.5, INK)


def archer(canvas):
    _part(canvas, "M76 36Q84 8 108 14Q102 34 76 36Z", "#e3132f")
    _bust(canvas, "#2c7a36", "#c98a5a")
    _part(canvas, "M24 56L56 16Q84 24 102 56Q64 44 24 56Z", "#3f9c3c")
    _eyes(canvas, frown=2)
    canvas.path("M48 86Q56 76 64 81Q72 76 80 86Q64 83 48 86ZM59 92H69L64 104Z", "#3a2010", INK, 2)


def goblin(canvas):
    _pair(canvas, "M88 54L118 40Q112 72 88 76Z", "#7cc440")
    _bust(canvas, "#5a4030", "#7cc440")
    _part(canvas, "M35 52C34 16 94 16 93 52Q64 42 35 52Z", "#c4283c")
    _eyes(canvas, "#b86a00", 3)
    canvas.path("M48 80Q64 86 80 80Q76 94 64 94Q52 94 48 80Z", WHITE, INK, 2.5)
    canvas.line("M58 84V92M70 84V92", INK, 1.5)


def knight(canvas):
    _part(canvas, "M58 30Q52 4 84 8Q98 12 100 28Q82 16 70 30Z", "#e3132f")
    _bust(canvas, STEEL[1], STEEL[2])
    _part(canvas, "M33 54C33 16 95 16 95 54V90L64 104L33 90Z", STEEL[2])
    canvas.path("M40 56H88V67H69V92H59V67H40Z", INK, GOLD[2], 2.5)
    canvas.line("M48 62h7M73 62h7", "#9fe8ff", 3.5)


def troll(canvas):
    _pair(canvas, "M92 56Q112 46 108 64Q104 76 92 76Z", "#5d9e96")
    _bust(canvas, "#6a4a2a", "#5d9e96")
    _part(canvas, "M38 50C38 22 90 22 90 50C110 110 18 110 38 50Z", "#5d9e96")
    _part(canvas, "M50 34L50 16L60 24L66 10L72 24L80 18L78 34Z", "#ff8810")
    _eyes(canvas, frown=1)
    _fangs(canvas, -13)
    canvas.ellipse(64 + 75j, 7, 5.5, "#437a7c", INK, 2)


def witch(canvas):
    _part(canvas, "M32 50L20 104H108L96 50Z", "#d8d4ec")
    _bust(canvas, "#4a2080", "#b6d87a")
    _part(canvas, "M40 46L58 10L90 14L76 22L88 46L114 56Q64 60 14 56Z", "#5a2a9c")
    canvas.line("M43 43H85", GOLD[2], 5)
    _eyes(canvas, "#7a1a9c", 2)
    _smile(canvas)


def golem(canvas):
    _both(canvas, "64,88 104,90 122,128 64,128", "#6e6a78")
    _both(canvas, "64,22 88,26 98,50 94,92 80,104 64,104", "#9a94a0")
    _both(canvas, "64,54 96,44 98,56 64,64", "#7a7486")
    for x in (50, 78):
        canvas.glow(complex(x, 68), 14, "#ffb030")
        canvas.rect(x - 6, 65, 12, 6, "#fff0a0", rx=2)
    canvas.line("M48 90l8 -4h16l8 4M72 24l-4 12l6 6M36 78l8 4", INK, 3)


def vampire(canvas):
    _pair(canvas, "M64 112L112 56L104 112Z", "#c4122e")
    _bust(canvas, "#241a3c", "#e4dcf0")
    _part(canvas, "M34 64C24 10 104 10 94 64L84 42L64 54L44 42Z", "#2c2444")
    _eyes(canvas, "#e3132f", 3)
    _fangs(canvas, 9)


def queen(canvas):
    _part(canvas, "M34 44Q16 90 24 112H104Q112 90 94 44Z", "#eef8ff")
    _bust(canvas, "#3aa8e0", "#bfe2f8")
    _both(canvas, "64,8 72,30 82,16 85,34 98,26 92,50 64,45", "#7fe6ff")
    _eyes(canvas, "#1554f5", 2)
    canvas.path("M56 86Q64 80 72 86Q64 92 56 86Z", "#3452c4")


def dragon(canvas):
    _pair(canvas, "M74 38Q90 28 90 8Q108 30 90 52Z", "#ffe8b0")
    _both(canvas, "64,84 90,84 104,128 64,128", "#a01828")
    _both(canvas, "64,26 82,34 92,50 110,54 98,66 106,78 88,82 80,104 64,108", "#e03030")
    _pair(canvas, "M69 66L90 52Q90 70 69 66Z", "#ffe224")
    canvas.line("M81 59V65M47 59V65M57 82v3M71 82v3M49 94Q64 100 79 94M58 42l6 6l6 -6", INK, 3)
    canvas.path("M51 95l4 11l4 -9ZM77 95l-4 11l-4 -9Z", WHITE, INK, 1.5)


FACES = {
    face.__name__: (face, sky)
    for face, sky in (
        (hero, "cyan"),
        (squire, "green"),
        (archer, "yellow"),
        (goblin, "purple"),
        (knight, "blue"),
        (troll, "yellow"),
        (witch, "orange"),
        (golem, "green"),
        (vampire, "purple"),
        (queen, "blue"),
        (dragon, "orange"),
    )
}


def portrait(canvas, name):
    face, sky = FACES[name]
    canvas.circle(CENTER, 60, canvas.radial(*GEMS[sky][3:0:-1]), INK, 7)
    with canvas.clipped(_FRAME):
        face(canvas)
    canvas.circle(CENTER, 59, None, canvas.linear(GOLD[4], GOLD[2], GOLD[1]), 5)
