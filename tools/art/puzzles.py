"""The files of the games boxes, merge and mines."""

from audio import ogg
from audio.puzzle_games import EFFECTS
from draw.svg import drawn
from sprites.menus import CARD
from sprites.puzzle_games import CARDS, PAINTERS


def files():
    for path, painter in PAINTERS.items():
        yield f"scripts/{path}.svg", drawn(painter).text()
    for game, painter in CARDS.items():
        yield f"scripts/{game}/art/card-{game}.svg", drawn(painter, size=CARD).text()
    for path, (render, peak) in EFFECTS.items():
        yield f"scripts/{path}.ogg", ogg.encode([render()], peak, quality=5)
