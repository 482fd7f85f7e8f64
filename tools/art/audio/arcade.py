"""The sounds of the games blast, duel, stack and perks."""

from .instruments import brass, burst, celesta, glass, harp, marimba, run, thump, whoosh
from .synth import decayed, faded, glide, layered, reverb, ring, trimmed, without_rumble


def _clang(frequency, decay):
    """Struck steel, whose partials are not harmonics."""
    return layered(*((0, 1 / n, ring(frequency * ratio, decay / n)) for n, ratio in enumerate((1, 2.32, 3.6, 5.1), 1)))


def _slide(start, end, seconds):
    return faded(decayed(glide(start, end, seconds, 0.03, 30), seconds / 2), 0.01, seconds / 3)


def _boom():
    return layered((0, 1, thump(140, 38, 0.12)), (0, 1, burst(1100, 120, 0.13, 0.7)))


def sounds():
    """Each sound's name, its peak in dBFS, its seconds of reverberation, and its layers."""
    yield "blast-pop", -11, 0.2, (0, 1, thump(300, 1000, 0.02)), (0.01, 0.7, marimba("C5", 0.05))
    yield "blast-rocket", -9, 0.5, (0, 1, whoosh(600, 5200, 0.45, 0.25)), (0, 0.4, _slide(523, 2093, 0.4))
    yield "blast-keg", -7, 0.7, (0, 1, _boom()), (0.06, 0.2, run(marimba, "G4 E4 C4", 0.05))
    yield "blast-ball", -9, 1, (0, 1, run(glass, "C5 G5 E5 C6 G5 E6 C6 G6", 0.045)), (0, 1, thump(160, 60, 0.1))
    yield "duel-strike", -9, 0.5, (0, 0.7, whoosh(1500, 5000, 0.1)), (0.07, 1, _clang(1047, 0.12))
    yield (
        "duel-hurt",
        -9,
        0.3,
        (0, 1, thump(190, 60, 0.07)),
        (0, 0.7, burst(1400, 400, 0.04)),
        (0, 0.3, _clang(392, 0.1)),
    )
    yield "duel-fireball", -7, 0.7, (0, 0.8, whoosh(300, 1800, 0.25, 0.8)), (0.16, 1, _boom())
    yield "duel-mend", -11, 1, (0, 1, run(harp, "C5 E5 G5 C6", 0.07)), (0.28, 0.4, celesta("E6", 0.25))
    yield "duel-forge", -11, 0.6, (0, 0.7, _clang(784, 0.07)), (0.12, 1, _clang(1047, 0.16))
    yield (
        "duel-trick",
        -10,
        0.7,
        (0, 1, brass("A2", 0.16)),
        (0.18, 1, brass("F2", 0.35)),
        (0.18, 1, thump(120, 45, 0.1)),
    )
    yield "stack-turn", -17, 0, (0, 1, run(lambda note: marimba(note, 0.025), "G5 C6", 0.03))
    yield "stack-land", -13, 0.15, (0, 1, thump(240, 90, 0.035)), (0, 0.4, marimba("C4", 0.04))
    yield "stack-faster", -10, 0.6, (0, 1, run(glass, "C5 E5 G5 C6 E6", 0.055)), (0, 0.5, whoosh(500, 4000, 0.35))
    yield "perks-take", -11, 0.8, (0, 0.6, whoosh(900, 3500, 0.14)), (0.08, 1, run(celesta, "G5 C6 E6", 0.06))
    yield (
        "perks-stage",
        -9,
        0.8,
        (0, 1, run(lambda note: brass(note, 0.12), "G4 C5 E5", 0.11)),
        (0.33, 1, brass("G5", 0.4)),
    )


def render(room, layers):
    signal = without_rumble(layered(*layers))
    return trimmed(reverb(signal, room, 0.4) if room else signal)
