"""The art and sound of the games blast, duel, stack and perks."""

from audio import arcade, ogg
from draw.svg import drawn
from sprites import blast, duel, menus, perks, stack


def art_files():
    for game in (blast, duel, stack, perks):
        name = game.__name__.rpartition(".")[2]
        yield f"scripts/{name}/art/card-{name}.svg", drawn(game.card, size=menus.CARD).text()
        for sprite, painter in game.PAINTERS.items():
            yield f"scripts/{name}/art/{sprite}.svg", drawn(painter).text()


def sound_files():
    for name, peak, room, *layers in arcade.sounds():
        game = name.partition("-")[0]
        yield f"scripts/{game}/sounds/{name}.ogg", ogg.encode([arcade.render(room, layers)], peak, quality=4)
