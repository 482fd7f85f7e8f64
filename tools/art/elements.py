"""The art and sound of the board's elements: barrels, chests, water, boosters and the like."""

from audio import arcade, ogg
from audio.elements import sounds
from draw.svg import drawn
from sprites import boosters, element_gems, element_pieces, fruit, gems, menus, treasure, voyage
from sprites.palette import GEMS


def art_files():
    for module in (element_pieces, element_gems, treasure, boosters):
        for path, canvas in module.sprites().items():
            mod, name = path.split("/")
            yield f"scripts/{mod}/art/{name}.svg", canvas.text()
    yield "scripts/voyage/art/card-voyage.svg", drawn(voyage.card, size=menus.CARD).text()

    # These show a gem, whose shape tells its colour, so each theme has its own.
    for theme, gem in (("jewel", gems.gem), ("orchard", fruit.fruit)):
        for color in GEMS:
            yield f"assets/themes/{theme}/crate-{color}.svg", drawn(element_pieces.color_crate, color, gem).text()
            yield f"assets/themes/{theme}/chameleon-{color}.svg", drawn(element_gems.next_color, color, gem).text()


def sound_files():
    for path, peak, room, *layers in sounds():
        mod, name = path.split("/")
        yield f"scripts/{mod}/sounds/{name}.ogg", ogg.encode([arcade.render(room, layers)], peak, quality=4)
