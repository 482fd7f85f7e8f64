"""The sounds of the games boxes, merge and mines. Those heard on every move are short and quiet."""

from .effects import _debris, effect
from .instruments import burst, celesta, glass, marimba, run, thump, whoosh

EFFECTS = {}
"""As in effects.py, keyed by path under scripts/."""


def _effect(path, peak, room=0.0):
    return effect(peak, room, path, EFFECTS)


@_effect("boxes/sounds/boxes-push", -17)
def push():
    return (0, 1, thump(170, 110, 0.025)), (0, 0.6, whoosh(420, 300, 0.13, 0.25)), (0, 0.25, marimba("C3", 0.03))


@_effect("boxes/sounds/boxes-home", -12, 0.5)
def home():
    return (0, 0.8, thump(190, 110, 0.03)), (0.03, 0.8, run(marimba, "G4 C5", 0.07)), (0.1, 0.4, glass("E6"))


@_effect("merge/sounds/merge-join", -16, 0.2)
def join():
    return (0, 0.7, thump(260, 520, 0.016)), (0.005, 1, marimba("G4", 0.05))


@_effect("merge/sounds/merge-join-large", -13, 0.5)
def join_large():
    return (0, 0.7, thump(200, 520, 0.02)), (0.005, 1, run(marimba, "C5 G5", 0.05)), (0.05, 0.3, glass("C6"))


@_effect("merge/sounds/merge-record", -10, 0.9)
def record():
    return (0, 0.8, run(lambda note: celesta(note, 0.2), "C5 E5 G5 C6", 0.07)), (0.28, 0.5, glass("E6", 0.2))


@_effect("mines/sounds/mines-open", -18, 0.15)
def open_cell():
    return (0, 0.8, thump(420, 800, 0.01)), (0, 0.6, marimba("E5", 0.03)), (0, 0.25, burst(2400, 1800, 0.006))


@_effect("mines/sounds/mines-area", -14, 0.6)
def open_area():
    return (0, 0.3, whoosh(700, 2600, 0.28)), (0, 0.8, run(lambda note: marimba(note, 0.06), "C5 D5 E5 G5 C6", 0.045))


@_effect("mines/sounds/mines-flag", -16, 0.15)
def plant_flag():
    return (0, 0.4, whoosh(2200, 900, 0.06, 0.7)), (0.045, 1, thump(300, 170, 0.018)), (0.045, 0.5, marimba("A4", 0.04))


@_effect("mines/sounds/mines-blast", -9, 0.9)
def blast():
    return (
        (0, 0.4, burst(3000, 2600, 0.005, 5)),
        (0.06, 1, thump(120, 40, 0.15)),
        (0.06, 0.8, burst(1100, 130, 0.14, 0.8)),
        (0.2, 0.12, _debris(9, 0.5, 900, 2800, 5)),
    )
