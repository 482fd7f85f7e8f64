"""The sounds of the endless, timed and daily games."""

from .instruments import brass, burst, celesta, glass, harp, marimba, run, thump, whoosh


def sounds():
    """Each sound's mod and name, its peak in dBFS, its seconds of reverberation, and its layers."""
    rising = run(lambda note: brass(note, 0.1), "C4 E4 G4", 0.1)
    yield (
        "arcade_endless",
        "endless-stage",
        -9,
        0.8,
        (0, 1, rising),
        (0.3, 1, brass("C5", 0.4)),
        (0.3, 0.5, glass("C6")),
    )
    shards = run(glass, "B6 F6 D6 B5", 0.04)
    yield (
        "arcade_endless",
        "endless-shield",
        -8,
        0.6,
        (0, 1, thump(170, 45, 0.1)),
        (0, 0.7, burst(5000, 900, 0.07)),
        (0.03, 0.5, shards),
    )
    yield "arcade_timed", "timed-count", -12, 0.2, (0, 1, marimba("G4", 0.12))
    yield (
        "arcade_timed",
        "timed-go",
        -9,
        0.6,
        (0, 1, marimba("C5", 0.2)),
        (0, 0.7, brass("C5", 0.3)),
        (0, 0.5, glass("G5", 0.2)),
    )
    yield "arcade_timed", "timed-gem", -11, 0.7, (0, 1, run(celesta, "E6 C6 G6", 0.07))
    yield (
        "arcade_timed",
        "timed-speed",
        -11,
        0.5,
        (0, 0.8, whoosh(500, 6000, 0.3, 0.8)),
        (0.12, 1, run(glass, "G5 C6 G6", 0.05)),
    )
    yield (
        "arcade_daily",
        "daily-gift",
        -11,
        0.5,
        (0, 1, thump(260, 900, 0.025)),
        (0.04, 0.7, run(glass, "E6 G6 C7", 0.04)),
    )
    yield (
        "arcade_daily",
        "daily-bonus",
        -11,
        0.8,
        (0, 1, run(harp, "G4 C5 E5 G5", 0.05)),
        (0.2, 0.5, celesta("C6", 0.25)),
    )
    yield (
        "last_blast",
        "last-blast",
        -9,
        0.7,
        (0, 0.8, whoosh(200, 3500, 0.6, 0.9)),
        (0, 1, run(lambda note: brass(note, 0.16), "G3 G3 C4", 0.19)),
    )
