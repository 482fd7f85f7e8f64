"""Art for the games boxes, merge and mines."""

from random import Random

from draw.color import WHITE, mix, shade
from draw.facets import bevel
from draw.geometry import CENTER, anywhere, points, polar, star

from .menus import CARD, _arrow, _backdrop
from .palette import GEMS, GOLD, INK, STEEL, WOOD

_BRICK = ["#221c3c", "#4b4670", "#7d7ba3", "#aeafcc", "#e4e6f4"]
_SKIN = ["#ffe9cf", "#ffcb9e", "#e8996b"]
_COVER = ["#0b2a5e", "#1f5fb4", "#3f94e6", "#86c8fa", "#e2f5ff"]
_RED, _BLUE, _GREEN = GEMS["red"], GEMS["blue"], GEMS["green"]


def wall(canvas, has_front=False):
    """Courses of stone that run on into the next cell. The last wall of a column shows its front."""
    random = Random(3)
    canvas.rect(0, 0, 128, 128, shade(_BRICK, 0.14), shape_rendering="crispEdges")
    for course in range(4):
        is_front = has_front and course == 3
        # The two halves of a stone that is cut by the cell's edge must be alike.
        levels = [random.uniform(0.44, 0.6) - 0.27 * is_front for _ in range(2)]
        for i, left in enumerate(range(-32 * (course % 2), 128, 64)):
            level, top = levels[i % 2], course * 32
            fill = canvas.linear(shade(_BRICK, level + 0.06), shade(_BRICK, level - 0.06))
            start, end = max(left + 1.5, 0), min(left + 62.5, 128)
            canvas.rect(start, top + 1.5, end - start, 29, fill)
            canvas.rect(start, top + 1.5, end - start, 3, shade(_BRICK, level + 0.26), alpha=0.8)
    for _ in range(26):
        canvas.circle(anywhere(random, 5, 5, 123, 123), random.uniform(0.8, 1.8), _BRICK[0], alpha=0.18)
    if has_front:
        canvas.rect(0, 92, 128, 4, _BRICK[3])
        canvas.rect(0, 96, 128, 32, canvas.linear((_BRICK[0], 0.1), (_BRICK[0], 0.6)))


def spot(canvas):
    canvas.glow(CENTER, 58, _GREEN[2], 0.45)
    for turn in range(0, 360, 90):
        with canvas.at(CENTER, turn=turn, pivot=CENTER):
            canvas.line("M10 34V18Q10 10 18 10H34", _GREEN[3], 5.5)
    canvas.circle(CENTER, 21, None, _GREEN[3], 5.5)
    canvas.circle(CENTER, 9, canvas.ball(_GREEN[4], _GREEN[3], _GREEN[2]))


def box(canvas, is_home=False):
    """At home it is green and ticked, so that it differs in more than colour."""
    ramp = _GREEN if is_home else [mix(wood, gold, 0.35) for wood, gold in zip(WOOD, GOLD)]
    canvas.rect(13, 19, 105, 104, INK, rx=10, alpha=0.45)
    canvas.rect(11, 11, 106, 106, ramp[0], rx=8)
    for top in range(26, 100, 19):
        canvas.rect(24, top + 0.8, 80, 17.4, canvas.linear(shade(ramp, 0.46), shade(ramp, 0.33)))
    canvas.rect(26, 26, 76, 9, ramp[0], alpha=0.35)
    board = canvas.linear(shade(ramp, 0.76), shade(ramp, 0.54))
    if not is_home:
        for turn in (45, -45):
            with canvas.at(CENTER, turn=turn):
                canvas.rect(-58, -8, 116, 16, board, ramp[0], 2)
    for x, y, w, h in ((13, 14, 17, 100), (98, 14, 17, 100), (13, 13, 102, 17), (13, 98, 102, 17)):
        canvas.rect(x, y, w, h, board, ramp[0], 2, rx=4)
    canvas.line("M19 17H109M19 102H109", ramp[4], 1.8, alpha=0.7)
    for nail in points("22,22 106,22 22,107 106,107"):
        canvas.circle(nail, 3.4, canvas.ball(WHITE, STEEL[2], STEEL[1]), ramp[0], 1.2)
    if is_home:
        canvas.line("M44 65L58 79L85 49", ramp[0], 18)
        canvas.line("M44 65L58 79L85 49", WHITE, 11)
        canvas.sparkle(104 + 24j, 15)


def _limb(canvas, stroke, hand):
    canvas.line(stroke, INK, 16)
    canvas.line(stroke, "#fff3dc", 11)
    canvas.circle(hand, 7, canvas.ball(*_SKIN), INK, 2.5)


def _boot(canvas, middle):
    canvas.ellipse(middle, 12, 7.5, canvas.ball(WOOD[3], WOOD[2], WOOD[1]), INK, 2.5)


def _eye(canvas, middle):
    canvas.ellipse(middle, 3.8, 5.2, INK)
    canvas.circle(middle - 1.2 - 2j, 1.5, WHITE)


def _cap(canvas):
    canvas.path("M34 39C32 14 48 7 64 7S96 14 94 39Q64 31 34 39Z", canvas.ball(*GOLD[3:0:-1]), INK, 2.5)
    canvas.line("M43 23Q47 15 56 13", GOLD[4], 3, alpha=0.7)


def _keeper_upright(canvas, shows_face):
    denim = canvas.linear(_BLUE[3], _BLUE[2])
    canvas.glow(64 + 115j, 46, INK, 0.9, squash=0.26)
    for side in (-1, 1):
        _boot(canvas, 64 + 14 * side + 113j)
        hand = complex(64 + 33 * side, 94 if shows_face else 70)
        _limb(canvas, [64 + 18 * side + 78j, complex(64 + 29 * side, 84 if shows_face else 80), hand], hand)
    canvas.rect(43, 68, 42, 30, "#fff3dc", INK, 2.5, rx=10)
    canvas.path("M42 92H50V82H78V92H86V109H67L64 103L61 109H42Z", denim, INK, 2.5)
    canvas.line("M53 84V70M75 84V70" if shows_face else "M54 84L72 70M74 84L56 70", _BLUE[3], 6)
    hair = canvas.ball(WOOD[2], WOOD[1], WOOD[0])
    for side in (-1, 1):
        canvas.circle(64 + 29 * side + 51j, 6.5, _SKIN[1], INK, 2.5)
    canvas.ellipse(64 + 47j, 29, 27, canvas.ball(*_SKIN) if shows_face else hair, INK, 2.5)
    if not shows_face:
        canvas.path("M40 20Q64 -14 88 20Z", GOLD[1], INK, 2.5)
        canvas.path("M34 46C31 18 48 11 64 11S97 18 94 46Q64 56 34 46Z", canvas.ball(*GOLD[3:0:-1]), INK, 2.5)
        canvas.path("M54 50Q54 37 64 37T74 50Z", WOOD[1], INK, 2.5)
        canvas.line("M43 27Q47 19 56 17", GOLD[4], 3, alpha=0.7)
        return
    for side in (-1, 1):
        canvas.circle(64 + 10 * side + 86j, 2.8, GOLD[3])
        canvas.ellipse(64 + 19 * side + 59j, 5, 3.4, "#ff7a7a", alpha=0.55)
        _eye(canvas, 64 + 11.5 * side + 52j)
    canvas.line("M57 62Q64 69 71 62", INK, 2.5)
    _cap(canvas)
    canvas.path("M31 39Q64 25 97 39Q64 48 31 39Z", canvas.linear(GOLD[2], GOLD[1]), INK, 2.5)
    canvas.circle(64 + 21j, 5.5, canvas.ball(WHITE, WHITE, _BLUE[3]), GOLD[0], 1.5)


def _keeper_sideways(canvas, flip):
    """He leans into his work, hands first."""
    canvas.glow(64 + 115j, 46, INK, 0.9, squash=0.26)
    with canvas.at(CENTER, flip=flip, pivot=CENTER):
        _limb(canvas, "M68 78L98 75", 102 + 74j)
        for leg, foot in (("M56 96L41 108", 40 + 113j), ("M62 96L73 108", 77 + 113j)):
            canvas.line(leg, INK, 19)
            canvas.line(leg, mix(_BLUE[2], _BLUE[3], 0.25), 14)
            _boot(canvas, foot)
        with canvas.at(61 + 86j, turn=10):
            canvas.rect(-17, -19, 34, 30, "#fff3dc", INK, 2.5, rx=10)
            canvas.path("M-18 2H6V-6H18V8Q18 18 6 18H-6Q-18 18 -18 8Z", canvas.linear(_BLUE[3], _BLUE[2]), INK, 2.5)
        _limb(canvas, "M61 80L76 88L96 87", 101 + 86j)
        with canvas.at(2 + 0j):
            canvas.ellipse(64 + 47j, 29, 27, canvas.ball(*_SKIN), INK, 2.5)
            canvas.path("M36 37H62Q60 48 53 50Q55 62 44 66Q32 56 36 37Z", WOOD[1], INK, 2.5)
            canvas.circle(56 + 53j, 6, _SKIN[1], INK, 2.2)
            canvas.path("M91 47C101 47 101 59 90 58", _SKIN[1], INK, 2.5)
            canvas.ellipse(72 + 60j, 5, 3.4, "#ff7a7a", alpha=0.55)
            _eye(canvas, 80 + 49j)
            canvas.line("M79 63Q83 66 87 63", INK, 2.5)
            _cap(canvas)
            canvas.path("M70 35Q96 25 114 37Q96 43 70 35Z", canvas.linear(GOLD[2], GOLD[1]), INK, 2.5)


def block(canvas, color=WHITE):
    """The game tints it, so it is white and grey, with a plain face for the number."""
    canvas.rect(6, 10, 116, 113, mix(color, "#000", 0.38), rx=18)
    canvas.rect(6, 5, 116, 110, color, rx=18)
    canvas.rect(10, 9, 108, 103, canvas.linear(mix(color, "#000", 0.05), mix(color, "#000", 0.13)), rx=14)
    canvas.path("M10 44V23Q10 9 24 9H104Q118 9 118 23V26Q56 24 10 44Z", color, alpha=0.6)


_DIGITS = {
    "0": "M0 -14C-12 -14 -12 14 0 14S12 -14 0 -14Z",
    "1": "M-6 -9L2 -14V14",
    "2": "M-8 -8C-6 -17 9 -16 8 -6C7 1 -3 6 -8 14H9",
    "3": "M-7 -11C2 -19 15 -5 -1 -1C16 1 6 21 -8 11",
    "4": "M4 14V-14L-10 7H10",
    "6": "M6 -13C-12 -17 -13 14 0 14C11 14 11 -3 1 -3Q-5 -3 -8 3",
    "8": "M0 -1C-11 -4 -9 -14 0 -14S11 -4 0 -1C-12 2 -11 14 0 14S12 2 0 -1Z",
}


def _numeral(canvas, middle, number, color, scale):
    """A sprite may hold no text, so the few digits that the cards need are strokes."""
    digits = str(number)
    with canvas.at(middle, scale):
        for i, digit in enumerate(digits):
            with canvas.at(complex(25 * i - 12.5 * (len(digits) - 1), 0)):
                canvas.line(_DIGITS[digit], color, 6)


_BLOCK_TINTS = {2: "#fff3d6", 4: "#ffdf94", 8: "#ffb85c", 16: "#ff9466", 64: "#ff9ad5", 2048: "#ffd52e"}


def numbered_block(canvas, number):
    block(canvas, _BLOCK_TINTS[number])
    _numeral(canvas, 64 + 61j, number, "#2b1845", min(1.8, 3.8 / len(str(number))))


def merge_icon(canvas):
    """Two small blocks, and the large one that they make."""
    for corner, scale, color in ((0j, 0.48, "#fff3d6"), (66 + 0j, 0.48, "#fff3d6"), (18 + 36j, 0.72, "#ffd52e")):
        with canvas.at(corner, scale):
            canvas.rect(1, 0, 126, 128, INK, rx=23)
            block(canvas, color)
    canvas.path(star(64 + 82j, 27, 13), WHITE, GOLD[1], 3)


def cover(canvas):
    outline = points("10,4 118,4 124,10 124,118 118,124 10,124 4,118 4,10")
    canvas.path(outline, _COVER[0], _COVER[0], 4)
    bevel(canvas, outline, 11, _COVER, canvas.linear(shade(_COVER, 0.6), shade(_COVER, 0.44), end=0.7 + 1j))
    canvas.path("M15 70V17L17 15H84Q36 26 15 70Z", WHITE, alpha=0.13)


def clue(canvas):
    """A dark plate, so that the number on it stands out from any theme's cells."""
    canvas.rect(9, 9, 110, 110, "#05030f", rx=16, alpha=0.4)


def flag(canvas):
    cloth = "M50 21C66 14 76 34 105 40C90 58 68 54 50 68Z"
    foot = "M30 106Q32 92 48 92T66 106Z"
    canvas.path(cloth + foot + "M48 20V96", None, WHITE, 13)
    canvas.path(cloth, canvas.linear(_RED[3], _RED[2], _RED[1], end=0.5 + 1j), _RED[0], 3.5)
    canvas.line("M58 28Q66 28 76 35", _RED[4], 3, alpha=0.7)
    canvas.line("M48 20V96", INK, 7.5)
    canvas.path(foot, canvas.ball(STEEL[2], STEEL[1], STEEL[0]), INK, 3)
    canvas.circle(48 + 18j, 6.5, canvas.ball(WHITE, GOLD[2], GOLD[1]), INK, 2.5)


def wrong_flag(canvas):
    with canvas.at(56 + 60j, 0.9, -14, pivot=CENTER):
        flag(canvas)
    canvas.line("M66 68L110 112M110 68L66 112", INK, 20)
    canvas.line("M66 68L110 112M110 68L66 112", GOLD[3], 12)


def mine(canvas):
    """It has a pale rim, since the board under it is dark."""
    horns = [[CENTER, CENTER + polar(46, angle)] for angle in range(0, 360, 45)]
    for color, width in ((STEEL[3], 17), (INK, 11)):
        for horn in horns:
            canvas.line(horn, color, width)
        canvas.circle(CENTER, 29 + width / 2, color)
    for _, tip in horns:
        canvas.circle(tip, 4.2, canvas.ball(_RED[4], _RED[3], _RED[2]))
    canvas.circle(CENTER, 33, canvas.ball(STEEL[2], STEEL[1], STEEL[0]))
    canvas.line("M32 66Q64 82 96 66", INK, 3, alpha=0.7)
    canvas.ellipse(51 + 47j, 9, 5.5, WHITE, turn=-38, alpha=0.85)
    canvas.glow(64 + 66j, 18, _RED[2])
    canvas.circle(64 + 66j, 7.5, canvas.ball(WHITE, _RED[3], _RED[2]), INK, 2)


def fatal_mine(canvas):
    canvas.rect(2, 2, 124, 124, canvas.radial(_RED[3], _RED[2], _RED[1], radius=0.7), rx=9)
    canvas.path(star(CENTER, 63, 40, 12), canvas.radial(WHITE, GOLD[3], GEMS["orange"][2]))
    with canvas.at(CENTER, 0.74, 22, pivot=CENTER):
        mine(canvas)


def _grid(canvas, rows, size, painters):
    """A small board in the middle of a card. Each letter of a cell names a painter."""
    rows = [row.split() for row in rows]
    width, height = size * len(rows[0]), size * len(rows)
    corner = complex(CARD[0] - width, CARD[1] - height) / 2
    canvas.rect(corner.real - 6, corner.imag - 6, width + 12, height + 12, INK, rx=12, alpha=0.7)
    for y, row in enumerate(rows):
        for x, letters in enumerate(row):
            with canvas.at(corner + complex(x, y) * size, size / 128):
                canvas.rect(3, 3, 122, 122, WHITE, rx=12, alpha=0.07)
                for letter in letters.strip("."):
                    painters[letter](canvas)


def card_boxes(canvas):
    _backdrop(canvas, "#e09a48", "#6a2c2a")
    painters = dict(W=wall, F=_FRONT_WALL, s=spot, b=box, h=_HOME_BOX, k=_KEEPERS["right"])
    _grid(canvas, ("F F F W", "k b s F", ". . . sh"), 68, painters)


def card_merge(canvas):
    _backdrop(canvas, "#f0709a", "#54206e")
    painters = {key: lambda canvas, n=n: numbered_block(canvas, n) for key, n in zip("abcdef", _BLOCK_TINTS)}
    _grid(canvas, ("a . . b", ". c . c", "b d e f"), 68, painters)
    _arrow(canvas, 194 + 120j, 0)
    canvas.sparkle(288 + 160j, 15)


def card_mines(canvas):
    _backdrop(canvas, "#3fc4b4", "#123a66")
    inks = {"1": "#6cbcff", "2": "#6fe08a", "3": "#ff7a7a"}
    painters = {n: lambda canvas, n=n: _numeral(canvas, CENTER, n, inks[n], 2.3) for n in inks}
    _grid(canvas, (". 1 cf c c", ". 1 2 c c", "1 1 1 c c", "cf 1 1 c c"), 51, dict(painters, c=cover, f=flag))
    canvas.glow(240 + 150j, 78, GOLD[3], 0.9)
    with canvas.at(240 + 150j, 0.92, 15, pivot=CENTER):
        mine(canvas)


def _with(painter, argument):
    return lambda canvas: painter(canvas, argument)


_FRONT_WALL, _HOME_BOX = _with(wall, True), _with(box, True)
_KEEPERS = {
    "down": _with(_keeper_upright, True),
    "up": _with(_keeper_upright, False),
    "left": _with(_keeper_sideways, True),
    "right": _with(_keeper_sideways, False),
}

PAINTERS = {
    **{f"boxes/art/keeper-{way}": painter for way, painter in _KEEPERS.items()},
    "boxes/art/box": box,
    "boxes/art/box-home": _HOME_BOX,
    "boxes/art/boxes-wall": wall,
    "boxes/art/boxes-wall-front": _FRONT_WALL,
    "boxes/art/spot": spot,
    "merge/art/block": block,
    "merge/art/merge-goal": merge_icon,
    "mines/art/cover": cover,
    "mines/art/clue": clue,
    "mines/art/flag": flag,
    "mines/art/flag-wrong": wrong_flag,
    "mines/art/mine": mine,
    "mines/art/mine-fatal": fatal_mine,
}
"""Keyed by path under scripts/."""

CARDS = {"boxes": card_boxes, "merge": card_merge, "mines": card_mines}
