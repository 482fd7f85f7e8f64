"""The art and sound of the endless, timed and daily games."""

from audio import ogg
from audio.arcade import render
from audio.score_games import sounds
from draw.svg import drawn
from sprites.score_games import PAINTERS


def art_files():
    for path, painter in PAINTERS.items():
        yield f"scripts/{path}.svg", drawn(painter).text()


def sound_files():
    for mod, name, peak, room, *layers in sounds():
        yield f"scripts/{mod}/sounds/{name}.ogg", ogg.encode([render(room, layers)], peak, quality=4)
