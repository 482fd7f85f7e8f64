"""The background, map and music of each chapter's scenery."""

from random import Random

from audio import ogg
from audio.chapters import PIECES, render
from chapters import caves, harbour, meadow, peaks, reef, ruins
from draw.svg import drawn

SIZE = (1600, 900)


def art_files():
    for scenery in (meadow, caves, ruins, peaks, harbour, reef):
        name = scenery.__name__.rpartition(".")[2]
        for kind, painter in (("background", scenery.background), ("map", scenery.world_map)):
            yield f"assets/themes/jewel/{kind}-{name}.svg", drawn(painter, Random(7), size=SIZE).text()


def music_files():
    for name, piece in PIECES.items():
        yield f"assets/sounds/music-{name}.ogg", ogg.encode(*render(piece), quality=1.3)
