"""The menu card of the Voyage levels."""

from draw.color import WHITE

from . import gems
from .element_pieces import barrel, chest
from .emblems import placed
from .menus import _CARD_EDGE
from .palette import GOLD
from .treasure import SAND, SEA, ship


def card(canvas):
    """A chest and a barrel on a beach, and a ship at sea."""
    with canvas.clipped(_CARD_EDGE):
        canvas.rect(0, 0, 320, 130, canvas.linear("#3a5fd0", "#8fb4f0", "#ffdfa8"))
        canvas.glow(258 + 104j, 110, "#fff3c0")
        canvas.rect(0, 112, 320, 128, canvas.linear(SEA[3], SEA[2], SEA[1]))
        with canvas.at(190 + 40j, 0.33):
            ship(canvas)
        canvas.line(
            "M196 118q10 5 20 0t20 0t20 0t20 0t20 0M14 130q8 5 16 0t16 0M262 146q8 5 16 0t16 0", WHITE, 2.5, alpha=0.8
        )
        canvas.path("M-4 166Q110 136 210 166T324 186V244H-4Z", canvas.linear(SAND[4], SAND[3], SAND[2]), WHITE, 5)
    canvas.glow(110 + 130j, 110, GOLD[3], 0.7)
    with canvas.at(34 + 66j, 0.6):
        chest(canvas, True)
    with placed(canvas, 111 + 143j, 0.32):
        gems.gem(canvas, "red")
    with placed(canvas, 232 + 180j, 0.62, 6):
        barrel(canvas, 2)
    for color, middle, turn in (("blue", 28 + 210j, -16), ("green", 190 + 214j, 14), ("purple", 286 + 210j, 10)):
        with placed(canvas, middle, 0.32, turn):
            gems.gem(canvas, color)
