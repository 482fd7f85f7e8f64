"""Which sprites and colours make up each theme."""

from draw.svg import drawn
from scenes import meadow, twilight
from sprites import badges, blockers, cells, fruit, gems, hand, icons, logo, menus, particles, terrain, tiles
from sprites.palette import GEMS, GOLD, LEAF


def _manifest(name, colors, ramps):
    colors = colors | {color: ramp[2] for color, ramp in ramps.items()}
    lines = "".join(f'{key} = "{value}"\n' for key, value in colors.items())
    return f'format = 1\nname = "{name}"\n\n[colors]\n{lines}'


def _menu_art(piece, tile, letters, backing, backdrops):
    return {
        "logo": drawn(logo.logo, piece, letters, backing, size=(640, 200)),
        "card-swap": drawn(menus.card_swap, piece, backdrops[0], size=menus.CARD),
        "card-collapse": drawn(menus.card_collapse, tile, backdrops[1], size=menus.CARD),
        "card-slide": drawn(menus.card_slide, backdrops[2], size=menus.CARD),
    }


def jewel():
    """The default theme, which holds every sprite. Returns its manifest and its sprites."""
    colors = {
        "text": "#fff8ec",
        "text_dim": "#bdb4e2",
        "accent": "#ffc93c",
        "accent_text": "#3a1c02",
        "panel": "#1d1650e8",
        "panel_edge": "#8570d8",
        "button": "#4c37ad",
        "button_hover": "#6c52dc",
        "board": "#110d33e6",
        "board_edge": "#d6a94e",
        "cell_light": "#2f2868d9",
        "cell_dark": "#231d54d9",
        "shade": "#07041cb8",
        "good": "#55e39a",
        "bad": "#ff6672",
    }
    sprites = {
        "background": drawn(twilight.paint, size=twilight.SIZE),
        "hand": drawn(hand.paint),
        "star-full": drawn(menus.star_full),
        "star-empty": drawn(menus.star_empty),
    }
    for module in (gems, tiles, badges, blockers, cells, particles, icons):
        sprites |= module.sprites()
    sprites |= terrain.sprites(terrain.STONE_AND_GOLD, gems.gem, colors)
    backdrops = ("#7a48d8", "#261462"), ("#2f7fe0", "#131f66"), ("#22a8a8", "#0e3058")
    sprites |= _menu_art(gems.gem, tiles.tile, (GOLD, GEMS["cyan"]), ("#160a3a", "#4a2aa0"), backdrops)
    return _manifest("Jewel", colors, GEMS), sprites


def orchard():
    """Fruit by daylight. The sprites it lacks come from the default theme."""
    colors = {
        "text": "#fffbea",
        "text_dim": "#e2cfa8",
        "accent": "#ffcf45",
        "accent_text": "#42230a",
        "panel": "#4a2c18f2",
        "panel_edge": "#d9a560",
        "button": "#2f7a32",
        "button_hover": "#38873a",
        "board": "#14302af0",
        "board_edge": "#c98f4a",
        "cell_light": "#2c5245e6",
        "cell_dark": "#214237e6",
        "shade": "#0c1a10b8",
        "good": "#a4ec6a",
        "bad": "#ff8570",
    }
    sprites = fruit.sprites() | {"background": drawn(meadow.paint, size=meadow.SIZE)}
    sprites |= terrain.sprites(terrain.TIMBER, fruit.fruit, colors)
    backdrops = ("#5cb04c", "#1c5230"), ("#58b4ec", "#1c5ca0"), ("#f0b04c", "#9c5020")
    sprites |= _menu_art(fruit.fruit, fruit.tile, (GOLD, LEAF), ("#2e1608", "#7a4520"), backdrops)
    return _manifest("Orchard", colors, fruit.RAMPS), sprites
