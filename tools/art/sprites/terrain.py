"""What a level builds into its board: flows, walls, belts and pipes, and the marks at a cell's edge.

Each is drawn for a flow that goes down, and the game turns it. A bend joins the top edge to the
right one. A mark is two cells tall, with its cell in the middle, so that it can stand outside.
"""

from typing import NamedTuple

from draw.color import BLACK, WHITE, darker, lighter, mix
from draw.geometry import CENTER, polar
from draw.svg import drawn

from . import blockers
from .palette import GEMS, GOLD, INK, STEEL

MARK = (128, 256)
"""The size of a mark. Its cell runs from 64 to 192."""
DISC = 30
"""How far outside the cell's edge the game writes a portal's letter, or shows what a spawner drops."""
HELP = (256, 192)

STRAIGHT = "M64 0V128"
BELT_BEND = "M64 0A64 64 0 0 0 128 64"
PIPE_BEND = "M64 0V16A48 48 0 0 0 112 64H128"


class Materials(NamedTuple):
    """A theme's colour ramps."""

    trim: list
    housing: list
    wall: list
    glass: list
    rubber: str
    is_wooden: bool


STONE_AND_GOLD = Materials(
    trim=GOLD,
    housing=["#120c30", "#2c2560", "#4d4496", "#857bd0", "#d9d4ff"],
    wall=["#1c1a33", "#6a6c8e", "#b4b8d2", "#e6e9f7", "#ffffff"],
    glass=["#071c38", "#0f3f6b", "#2f8fc4", "#9be4ff", "#f0fdff"],
    rubber="#16161f",
    is_wooden=False,
)
TIMBER = Materials(
    trim=["#341707", "#96591f", "#dc9c4c", "#f7d08c", "#fff4d8"],
    housing=["#200e04", "#4a2810", "#74401a", "#a86c34", "#e3ac68"],
    wall=["#2a1204", "#a86c34", "#e8b872", "#fbe2b0", "#fff8e4"],
    glass=["#082a2c", "#12524f", "#35a596", "#a8f2dc", "#f2fffa"],
    rubber="#221a14",
    is_wooden=True,
)


def _chevron(canvas, center, half_width, color, width):
    shape = [center + corner * half_width for corner in (-1 - 0.4j, 0.4j, 1 - 0.4j)]
    canvas.line(shape, INK, width + 4)
    canvas.line(shape, color, width)


def _strokes(canvas, shape, *strokes):
    """Bands along one path, each (width, colour), that end square on the cell's edge."""
    for width, color in strokes:
        canvas.line(shape, color, width, stroke_linecap="butt")


def flow(canvas):
    """An arrowhead, which the game puts between two cells and in pipes."""
    head = "M47 54L64 60L81 54L64 77Z"
    canvas.path(head, INK, INK, 7, alpha=0.85)
    canvas.path(head, WHITE, WHITE, 1.5)


def wall(canvas, of):
    """Two courses of bricks, or a rail of a fence."""
    ramp = of.wall
    canvas.rect(0, 57, 128, 22, BLACK, alpha=0.35)
    canvas.rect(0, 52, 128, 23, ramp[0])
    face = canvas.linear(ramp[4], ramp[3], ramp[2], ramp[1])
    if of.is_wooden:
        canvas.rect(0, 54.5, 128, 18, face)
        for grain in ("M14 61Q40 58 62 62T112 60", "M22 68Q50 66 70 68T108 67"):
            canvas.line(grain, ramp[1], 1.3, alpha=0.8)
        canvas.ellipse(82 + 64j, 4.5, 2.2, ramp[1])
        return
    for y, joints in ((54, (0, 38, 64, 90, 128)), (64.3, (0, 25, 51, 77, 103, 128))):
        for left, right in zip(joints, joints[1:]):
            canvas.rect(left + 0.8, y, right - left - 1.6, 8.7, face, rx=2)


def post(canvas, of):
    """What stands at each end of a wall."""
    radius = 15 if of.is_wooden else 5
    canvas.rect(50, 52, 31, 31, BLACK, alpha=0.35, rx=radius + 2)
    face = canvas.linear(of.wall[4], of.wall[2], of.wall[1], end=1 + 1j)
    canvas.rect(49.5, 49.5, 29, 29, face, of.wall[0], 2.5, rx=radius)
    if of.is_wooden:
        for ring in (8.5, 3.5):
            canvas.circle(CENTER, ring, None, of.wall[1], 1.5)
    else:
        canvas.circle(CENTER, 6.5, canvas.ball(of.trim[4], of.trim[2], of.trim[1]), of.trim[0], 1.5)


def belt(canvas, of, is_bend):
    """A dark band of slats. It has no bright rim, which would pass for a wall."""
    shape = BELT_BEND if is_bend else STRAIGHT
    _strokes(canvas, shape, (126, BLACK), (121, mix(of.rubber, STEEL[2], 0.3)), (108, BLACK), (104, of.rubber))
    slats = "10.57 2" if is_bend else "13 3"
    canvas.line(shape, mix(of.rubber, STEEL[2], 0.12), 104, stroke_linecap="butt", stroke_dasharray=slats)


def tread(canvas):
    """One of the arrows that travel along a belt."""
    arrow = "M17 44L64 60L111 44V61L64 80L17 61Z"
    canvas.path(arrow, canvas.linear("#ffd04a", "#e07c0c"), BLACK, 2)


def pipe(canvas, of, is_bend):
    """A glass tube: bright at its sides, and dark in the middle, where pieces are seen."""
    glass = of.glass
    body = [(86 - 6 * step, mix(glass[2], glass[0], (step / 8) ** 0.6)) for step in range(9)]
    _strokes(canvas, PIPE_BEND if is_bend else STRAIGHT, (98, INK), (93, glass[3]), (89, glass[2]), *body)
    if is_bend:
        canvas.line("M31 14A81 81 0 0 0 62 81", WHITE, 5, alpha=0.6)
        canvas.line("M74 88L80 91", WHITE, 5, alpha=0.6)
    else:
        canvas.line("M31 0V128", WHITE, 5, alpha=0.55, stroke_linecap="butt")
        canvas.line("M98 0V128", WHITE, 2, alpha=0.35, stroke_linecap="butt")


def _metal(canvas, ramp):
    """The shading of a bar that lies across the sprite."""
    return canvas.linear(ramp[1], ramp[4], ramp[3], ramp[2], ramp[2], ramp[1], end=1 + 0j)


def pipe_end(canvas, of):
    """The collar where a pipe meets a cell, at the top edge."""
    canvas.rect(12, 12, 104, 15, _metal(canvas, of.trim), INK, 2.5, rx=4)
    canvas.rect(5, 1.5, 118, 15, _metal(canvas, of.trim), INK, 2.5, rx=5)
    for x in (18, 49, 79, 110):
        canvas.circle(complex(x, 9), 2.4, of.trim[0])


def _at_bottom(canvas):
    """Within this block the origin is the middle of the cell's bottom edge, and y leads out."""
    return canvas.at(64 + 192j)


def _at_top(canvas):
    return canvas.at(64 + 64j, turn=180)


def _housing(canvas, of, outline):
    canvas.path(outline, INK, INK, 9)
    canvas.path(outline, canvas.linear(of.housing[1], of.housing[2], of.housing[1]), of.trim[2], 4)


def portal(canvas, of, is_entrance):
    """A gate, with arrows that lead in or out. `portal_light` gives it its pair's colour."""
    with _at_bottom(canvas) if is_entrance else _at_top(canvas):
        _housing(canvas, of, "M-57 2H57V16Q57 42 26 44Q16 55 0 55Q-16 55 -26 44Q-57 42 -57 16Z")
        for x in (-38, 38):
            with canvas.at(complex(x, 26), turn=0 if is_entrance else 180):
                _chevron(canvas, 0j, 8, WHITE, 4.5)


def portal_light(canvas):
    """The white part of a portal or a belt's end, which the game tints: its mouth and its disc."""
    with _at_bottom(canvas):
        canvas.path("M-54 0L-60 -44H60L54 0Z", canvas.linear((WHITE, 0), (WHITE, 0.18, 0.5), (WHITE, 0.75)))
        canvas.ellipse(2j, 56, 9, WHITE, INK, 3)
        canvas.ellipse(1j, 45, 4, "#9a9a9a")
        canvas.circle(DISC * 1j, 22, canvas.ball(WHITE, WHITE, "#c4c4c4"), INK, 3)


def belt_end(canvas, of):
    """The striped hood under which a belt goes round to its start."""
    with _at_bottom(canvas):
        hood = "M-60 0H60V28Q60 44 44 44H24Q16 55 0 55Q-16 55 -24 44H-44Q-60 44 -60 28Z"
        canvas.path(hood, "#ffc93c", INK, 5)
        with canvas.clipped(hood):
            for x in range(-90, 70, 24):
                canvas.line(f"M{x} 60L{x + 44} -4", of.rubber, 10)
        canvas.path(hood, None, INK, 5)


def exit_mark(canvas, of):
    """A green chute with a bold arrow."""
    green = GEMS["green"]
    with _at_bottom(canvas):
        canvas.rect(-56, -40, 112, 40, canvas.linear((green[3], 0), (green[3], 0.12, 0.5), (green[3], 0.55)))
        chute = "M-55 1H55L40 46Q37 55 27 55H-27Q-37 55 -40 46Z"
        canvas.path(chute, INK, INK, 9)
        canvas.path(chute, canvas.linear(green[0], green[1], green[2]), of.trim[2], 4)
        canvas.rect(-59, -4, 118, 10, _metal(canvas, of.trim), INK, 2.5, rx=5)
        arrow = "M-9 12H9V26H23L0 48L-23 26H-9Z"
        canvas.path(arrow, canvas.linear(WHITE, green[4]), green[0], 5, paint_order="stroke")


def spawner(canvas, of):
    """A hopper. The game covers the arrows in its window with what it drops."""
    with _at_top(canvas):
        canvas.path("M-46 0L-54 -34H54L46 0Z", canvas.linear((of.trim[3], 0), (of.trim[3], 0.4)))
        _housing(canvas, of, "M-44 2H44L58 18V46Q58 56 48 56H-48Q-58 56 -58 46V18Z")
        canvas.rect(-26, DISC - 20, 52, 40, of.housing[0], of.trim[1], 2, rx=12)
        for y in (-7, 7):
            with canvas.at((DISC + y) * 1j, turn=180):
                _chevron(canvas, 0j, 12, of.trim[3], 4.5)
        for x in (-44, 44):
            canvas.circle(complex(x, 42), 3.5, of.trim[3], INK, 1.5)
        canvas.rect(-52, -6, 104, 12, _metal(canvas, of.trim), INK, 2.5, rx=5)


class _Picture:
    """A corner of a board, for a line of help. Places are in cells, from the picture's middle."""

    def __init__(self, canvas, of, gem, colors, scale):
        self.canvas, self.of, self.gem, self.colors, self.scale = canvas, of, gem, colors, scale

    def put(self, at, painter, *arguments, turn=0, size=1, pivot=CENTER):
        origin = complex(*HELP) / 2 + at * 128 * self.scale
        with self.canvas.at(origin, self.scale * size, turn, pivot=pivot):
            painter(self.canvas, *arguments)

    def mark(self, at, painter, *arguments, turn=0):
        self.put(at, painter, *arguments, turn=turn, pivot=64 + 128j)

    def cell(self, at, color=None):
        fill = lighter(self.colors["cell_light"][:7], 0.06)
        self.put(at, lambda canvas: canvas.rect(2, 2, 124, 124, fill, darker(fill, 0.5), 3, rx=14))
        if color:
            self.put(at, self.gem, color)


def _help_flow(picture):
    for x, color in ((-0.62, "red"), (0.38, "blue")):
        picture.cell(x, color)
    for x in (-0.12, 0.88):
        picture.put(x, flow, turn=-90, size=1.7)


def _help_wall(picture):
    picture.cell(-0.5, "red")
    picture.cell(0.5, "blue")
    picture.put(0, wall, picture.of, turn=-90)
    for y in (-0.5j, 0.5j):
        picture.put(y, post, picture.of)


def _help_belt(picture):
    for x in (-0.5, 0.5):
        picture.put(x, belt, picture.of, False, turn=-90)
    for x in (0.05, 0.7):
        picture.put(x, tread, turn=-90)
    picture.put(-0.5, picture.gem, "blue")


def _help_pipe(picture):
    for x in (-0.5, 0.5):
        picture.put(x, pipe, picture.of, False, turn=-90)
    picture.put(-0.3, picture.gem, "red", size=0.6)
    picture.put(0.35, flow, turn=-90, size=1.3)
    picture.put(-0.5, pipe_end, picture.of, turn=-90)
    picture.put(0.5, pipe_end, picture.of, turn=90)


def _lettered_disc(canvas):
    with _at_bottom(canvas):
        canvas.ellipse(2j, 56, 9, GEMS["cyan"][2], INK, 3)
        canvas.circle(DISC * 1j, 22, GEMS["cyan"][2], INK, 3)


def _help_portal(picture):
    for at, is_entrance in ((-0.54 - 0.22j, True), (0.54 + 0.22j, False)):
        picture.cell(at, "red" if is_entrance else None)
        picture.mark(at, portal, picture.of, is_entrance)
        picture.mark(at, _lettered_disc, turn=0 if is_entrance else 180)
        disc = at + polar(0.5 + DISC / 128, 90 if is_entrance else -90)
        picture.put(disc, lambda canvas: canvas.line("M55 75L64 52L73 75M58 68H70", INK, 5))


def _help_spawner(picture):
    picture.cell(0.22j, "green")
    picture.mark(0.22j, spawner, picture.of)


def _help_exit(picture):
    picture.cell(-0.22j)
    picture.put(-0.22j, blockers.acorn)
    picture.mark(-0.22j, exit_mark, picture.of)


def sprites(of, gem, colors):
    """`gem` paints the theme's gems, and `colors` are its colours."""
    scenes = {
        "flow": (_help_flow, 0.85),
        "wall": (_help_wall, 0.95),
        "belt": (_help_belt, 0.95),
        "pipe": (_help_pipe, 0.95),
        "portal": (_help_portal, 0.92),
        "spawner": (_help_spawner, 1),
        "exit": (_help_exit, 1),
    }
    return {
        "board-flow": drawn(flow),
        "board-wall": drawn(wall, of),
        "board-post": drawn(post, of),
        "board-belt": drawn(belt, of, False),
        "board-belt-bend": drawn(belt, of, True),
        "board-tread": drawn(tread),
        "board-pipe": drawn(pipe, of, False),
        "board-pipe-bend": drawn(pipe, of, True),
        "board-pipe-end": drawn(pipe_end, of),
        "belt-end": drawn(belt_end, of, size=MARK),
        "portal-in": drawn(portal, of, True, size=MARK),
        "portal-out": drawn(portal, of, False, size=MARK),
        "portal-light": drawn(portal_light, size=MARK),
        "exit": drawn(exit_mark, of, size=MARK),
        "spawner": drawn(spawner, of, size=MARK),
    } | {
        f"help-{name}": drawn(lambda canvas: scene(_Picture(canvas, of, gem, colors, scale)), size=HELP)
        for name, (scene, scale) in scenes.items()
    }
