"""The sounds of the board's elements."""

import math

from .instruments import burst, celesta, glass, harp, marimba, run, thump, whoosh
from .synth import faded, glide, layered


def _buzz():
    """Wings: a rising tone with many harmonics, and a tremor."""
    harmonics = ((0, 1 / n, glide(196 * n, 262 * n, 0.3, 0.035, 26)) for n in range(1, 8))
    return faded([value * (0.8 + 0.2 * math.sin(i / 150)) for i, value in enumerate(layered(*harmonics))], 0.04, 0.16)


def _knock(note):
    return layered((0, 1, marimba(note, 0.05)), (0, 0.7, thump(220, 80, 0.04)), (0, 0.45, burst(1800, 600, 0.025)))


def _bubbles():
    return layered(
        *((i * 0.05, 1 - i * 0.15, thump(low, low * 3, 0.025)) for i, low in enumerate((262, 392, 330, 523)))
    )


def sounds():
    """Each sound's mod and name, its peak in dBFS, its seconds of reverberation, and its layers."""
    yield "barrels/barrel", -10, 0.25, (0, 1, _knock("G3")), (0.06, 0.6, _knock("C3"))
    yield "color_crates/color-crate", -10, 0.3, (0, 1, _knock("E4")), (0.02, 0.4, glass("E6", 0.06))
    yield "chests/chest-hit", -10, 0.3, (0, 1, _knock("C3")), (0.03, 0.3, run(glass, "G6 E6", 0.04))
    yield (
        "chests/chest-open",
        -9,
        0.9,
        (0, 1, run(harp, "C4 G4 C5 E5", 0.05)),
        (0.2, 0.7, run(glass, "G5 C6 E6 G6", 0.05)),
    )
    yield "hives/bee", -17, 0.2, (0, 1, _buzz())
    yield "chameleons/chameleon", -13, 0.4, (0, 0.8, thump(330, 1320, 0.03)), (0.04, 1, run(celesta, "E5 A5", 0.05))
    yield "double_bombs/ember", -7, 0.8, (0, 1, thump(110, 33, 0.15)), (0, 1, burst(1600, 100, 0.16, 0.7, seed=3))
    yield "jokers/joker", -13, 0.5, (0, 1, run(lambda note: glass(note, 0.06), "G6 E6 G6 C6 E6", 0.04))
    yield "water/water", -13, 0.4, (0, 1, _bubbles()), (0, 0.3, whoosh(900, 2600, 0.3, 0.2))
    yield "sand/sand", -16, 0, (0, 1, whoosh(4200, 1500, 0.16, 0.15)), (0, 0.5, thump(160, 90, 0.025))
    yield "prizes/prize", -9, 1, (0, 1, run(celesta, "C5 E5 G5 C6", 0.07)), (0.28, 0.5, run(glass, "E6 G6", 0.07))
    yield "boosters/hammer", -8, 0.35, (0, 1, _knock("C4")), (0, 1, thump(150, 45, 0.08))
    yield "boosters/free-swap", -13, 0.4, (0, 0.6, whoosh(800, 3000, 0.16)), (0.04, 1, run(glass, "G5 D6", 0.07))
    yield "boosters/row-booster", -9, 0.6, (0, 1, thump(170, 50, 0.07)), (0, 0.9, whoosh(5000, 700, 0.45, 0.1))
    yield "boosters/more-moves", -11, 0.7, (0, 1, run(marimba, "C5 D5 E5 G5 C6", 0.07))
