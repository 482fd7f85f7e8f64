#!/usr/bin/env python3
"""Writes the generated art and sound into the checkout. See README.md."""

import argparse
import shutil
import sys
from pathlib import Path

import arcade
import elements
import puzzles
import sceneries
import score_games
import themes
from audio import effects, music, ogg
from draw.svg import drawn
from scenes import balloons, fox, harbour, koi, market, observatory
from sprites import gems, jigsaw, menus, mods

ROOT = Path(__file__).resolve().parents[2]


def theme_files():
    for theme in (themes.jewel, themes.orchard):
        manifest, sprites = theme()
        folder = f"assets/themes/{theme.__name__}"
        yield f"{folder}/theme.toml", manifest
        for name, canvas in sprites.items():
            yield f"{folder}/{name}.svg", canvas.text()
    yield "assets/icon.svg", drawn(menus.program_icon, gems.gem).text()


def picture_files():
    for scene in (harbour, balloons, fox, observatory, koi, market):
        name = scene.__name__.rpartition(".")[2]
        yield f"assets/pictures/{name}.svg", drawn(scene.paint, size=scene.SIZE).text()
    yield "assets/masks/jigsaw.svg", drawn(jigsaw.mask, size=jigsaw.SIZE).text()


def mod_files():
    for path, painter in mods.PAINTERS.items():
        yield f"scripts/{path}.svg", drawn(painter).text()


def sound_files():
    for name, (render, peak) in effects.EFFECTS.items():
        yield f"assets/sounds/{name}.ogg", ogg.encode([render()], peak, quality=5)


def music_files():
    yield "assets/sounds/music.ogg", ogg.encode(music.render(), music.PEAK, quality=3)


PARTS = {
    "themes": theme_files,
    "pictures": picture_files,
    "mods": mod_files,
    "sounds": sound_files,
    "music": music_files,
    "sceneries": sceneries.art_files,
    "scenery-music": sceneries.music_files,
    "arcade": arcade.art_files,
    "arcade-sounds": arcade.sound_files,
    "score-games": score_games.art_files,
    "score-game-sounds": score_games.sound_files,
    "puzzles": puzzles.files,
    "elements": elements.art_files,
    "element-sounds": elements.sound_files,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all")
    parts = parser.parse_args().parts or list(PARTS)
    for part in parts:
        if part not in PARTS:
            parser.error(f"no part is named {part!r}; choose from {', '.join(PARTS)}")
    audible = {"sounds", "music", "scenery-music", "arcade-sounds", "score-game-sounds", "puzzles", "element-sounds"}
    if audible & set(parts) and not shutil.which("oggenc"):
        sys.exit("oggenc is not installed; it comes in the vorbis-tools package")

    for part in parts:
        for path, content in PARTS[part]():
            target = ROOT / path
            data = content.encode() if isinstance(content, str) else content
            # A running game reloads whatever is written, so leave unchanged files alone.
            if not target.exists() or target.read_bytes() != data:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data)
                print(path)


if __name__ == "__main__":
    main()
