"""The sound effects. Pitched ones keep to C major, the key of the music."""

from random import Random

from .instruments import brass, burst, celesta, glass, harp, marimba, pad, run, thump, whoosh
from .synth import decayed, faded, glide, layered, reverb, trimmed, without_rumble

EFFECTS = {}
"""Each sound's name, with the function that renders it and its peak in dBFS."""


def effect(peak, room=0.0, name=None, into=EFFECTS):
    """Registers a function that returns layers. `room` is seconds of reverberation."""

    def register(layers):
        def render():
            signal = without_rumble(layered(*layers()))
            return trimmed(reverb(signal, room, 0.4) if room else signal)

        into[name or layers.__name__] = render, peak
        return layers

    return register


def _glitter(count, seconds, seed):
    """High chimes, scattered and thinning out."""
    random = Random(seed)
    notes = "C7 D7 E7 G7 A6 G6 E6".split()
    return layered(
        *(
            (seconds * (i + random.random()) / count, 1 - 0.8 * i / count, glass(random.choice(notes), 0.06))
            for i in range(count)
        )
    )


def _debris(count, seconds, low, high, seed):
    """Small pieces landing."""
    random, layers = Random(seed), []
    for i in range(count):
        frequency = random.uniform(low, high)
        hit = burst(frequency, frequency * 0.9, 0.009, 6, seed + i)
        layers.append((seconds * (i + random.random()) / count, 1 - 0.85 * i / count, hit))
    return layered(*layers)


@effect(-15, 0.25)
def select():
    return (0, 1, glass("G5", 0.045)), (0, 0.35, thump(500, 900, 0.012))


@effect(-15, 0.2)
def swap():
    return (0, 1, whoosh(600, 2400, 0.17)), (0.02, 0.3, faded(glide(392, 659, 0.13), 0.05, 0.08))


@effect(-13, 0.2)
def invalid():
    return (0, 1, marimba("E4", 0.05)), (0.11, 1, marimba("C4", 0.07)), (0.11, 0.5, thump(180, 110, 0.04))


@effect(-9, 0.6)
def match():
    return (
        (0, 0.6, thump(330, 780, 0.018)),
        (0, 0.8, marimba("C5")),
        (0.012, 0.55, glass("G5", 0.1)),
        (0.045, 0.55, glass("C6", 0.13)),
        (0, 0.3, burst(5200, 3400, 0.025)),
        (0.03, 0.14, _debris(5, 0.14, 3500, 6000, 1)),
    )


@effect(-12, 0.18)
def pop():
    return (0, 1, thump(380, 1300, 0.016)), (0.006, 0.55, marimba("C5", 0.04)), (0, 0.2, burst(2600, 1800, 0.005))


@effect(-19)
def land():
    return (0, 1, thump(230, 120, 0.02)), (0, 0.3, burst(1500, 1000, 0.007, 3)), (0.002, 0.13, glass("G6", 0.016))


@effect(-9, 0.9)
def special():
    return (
        (0, 0.5, whoosh(700, 5000, 0.3, 0.7)),
        (0, 0.55, run(glass, "G5 C6 E6 G6", 0.05)),
        (0.2, 0.6, glass("C7", 0.18)),
        (0.02, 0.4, harp("C4", 0.2)),
    )


@effect(-8, 0.6)
def line():
    zap = faded(decayed(glide(2400, 200, 0.4, 0.12, 70), 0.13), 0.004, 0.1)
    return (
        (0, 0.5, zap),
        (0, 1, whoosh(5000, 700, 0.45, 0.1)),
        (0, 0.55, thump(200, 70, 0.06)),
        (0.05, 0.2, _glitter(6, 0.3, 2)),
    )


@effect(-7, 0.8)
def bomb():
    return (
        (0, 1, thump(130, 36, 0.13)),
        (0, 0.5, thump(290, 80, 0.05)),
        (0, 1.1, burst(900, 110, 0.15, 0.7)),
        (0, 0.5, burst(3200, 1200, 0.035, 0.8, 1)),
        (0.09, 0.2, _debris(12, 0.5, 1200, 4200, 3)),
    )


@effect(-8, 1.3)
def prism():
    chord = [(0, 0.3, pad(note, 0.9)) for note in ("C4", "G4", "E5")]
    return chord + [
        (0, 0.7, thump(150, 50, 0.12)),
        (0, 0.4, whoosh(500, 6000, 0.7, 0.6)),
        (0, 0.42, run(glass, "C5 D5 E5 G5 A5 C6 D6 E6 G6 A6 C7", 0.042)),
        (0.04, 0.35, _debris(26, 0.6, 2500, 7000, 4)),
        (0.45, 0.25, _glitter(9, 0.5, 5)),
    ]


@effect(-12, 0.5)
def shuffle():
    return (
        (0, 0.8, whoosh(400, 2400, 0.4)),
        (0.28, 0.8, whoosh(2400, 500, 0.42, seed=1)),
        (0.03, 0.4, run(marimba, "C5 G5 E5 A5 D5 G5 E5 C6 G5 E6", 0.06)),
        (0, 0.35, _debris(18, 0.65, 1800, 4000, 6)),
    )


@effect(-9, 0.3, name="break")
def splinter():
    return (
        (0, 0.8, thump(210, 90, 0.035)),
        (0, 1, burst(1900, 800, 0.03, 1.2)),
        (0.018, 0.8, burst(620, 520, 0.03, 6, 1)),
        (0.03, 0.6, _debris(9, 0.24, 600, 2400, 7)),
    )


@effect(-12, 0.2)
def squish():
    wobble = faded(decayed(glide(420, 170, 0.24, 0.22, 26), 0.08), 0.006, 0.06)
    return (
        (0, 0.8, wobble),
        (0, 0.7, burst(500, 2600, 0.035, 5)),
        (0.07, 0.4, thump(420, 1100, 0.014)),
        (0.13, 0.25, thump(600, 1500, 0.011)),
    )


@effect(-11, 0.5)
def unlock():
    return (
        (0, 0.8, burst(2800, 2600, 0.008, 7)),
        (0.065, 1, burst(1700, 1500, 0.014, 7, 1)),
        (0.065, 0.5, thump(280, 170, 0.02)),
        (0.1, 0.4, run(glass, "D6 G6", 0.07)),
        (0.12, 0.4, _debris(8, 0.25, 3500, 6500, 8)),
    )


@effect(-14, 0.45)
def collect():
    return (0, 0.7, glass("E6", 0.04)), (0.055, 1, glass("A6", 0.08)), (0, 0.4, marimba("A5", 0.04))


@effect(-14, 0.15)
def slide():
    return (
        (0, 0.55, whoosh(600, 1200, 0.12, 0.3)),
        (0.085, 0.8, thump(300, 190, 0.018)),
        (0.085, 0.55, burst(1150, 1000, 0.011, 6)),
    )


@effect(-14, 0.15)
def belt():
    ratchet = [(0.02 + 0.052 * i, 0.5, burst(1500 + 250 * (i % 2), 1300, 0.006, 7, i)) for i in range(7)]
    return ratchet + [
        (0, 0.45, faded(glide(98, 131, 0.4, 0.08, 38), 0.08, 0.12)),
        (0, 0.25, whoosh(300, 700, 0.4)),
        (0.4, 0.9, thump(200, 110, 0.025)),
    ]


@effect(-15, 0.3)
def pipe():
    return (
        (0, 0.6, whoosh(350, 1500, 0.2, 0.6)),
        (0, 0.7, thump(196, 392, 0.025)),
        (0.09, 0.5, thump(262, 523, 0.02)),
        (0.19, 0.9, thump(392, 1047, 0.018)),
    )


@effect(-17, 0.7)
def portal():
    return (
        (0, 0.6, faded(glide(392, 1568, 0.26, 0.05, 32), 0.06, 0.14)),
        (0, 0.4, whoosh(1200, 5200, 0.28, 0.5)),
        (0.16, 0.4, run(glass, "G6 C7", 0.05)),
    )


@effect(-12, 0.15)
def wall():
    return (
        (0, 1, thump(170, 80, 0.03)),
        (0, 0.7, burst(760, 620, 0.014, 5)),
        (0.1, 0.4, thump(150, 90, 0.02)),
        (0.02, 0.15, _debris(4, 0.14, 1400, 2600, 13)),
    )


@effect(-17)
def tick():
    return (0, 1, marimba("C6", 0.014)), (0, 0.5, burst(2400, 2200, 0.004, 4))


@effect(-9, 1.1)
def star():
    return (
        (0, 0.6, thump(220, 110, 0.04)),
        (0, 0.6, celesta("C5", 0.25)),
        (0, 0.6, run(lambda note: glass(note, 0.2), "G5 C6 G6", 0.028)),
        (0.08, 0.2, _glitter(7, 0.35, 9)),
    )


@effect(-16)
def click():
    return (0, 1, marimba("G5", 0.018)), (0, 0.6, thump(360, 240, 0.012)), (0, 0.25, burst(2600, 2000, 0.004))


@effect(-18, 0.9)
def hint():
    return (0, 0.8, celesta("A5", 0.14)), (0.13, 1, celesta("E6", 0.2)), (0.13, 0.15, _glitter(3, 0.2, 10))


def _horns(beat, *chords):
    """Chords in a row, each (notes, length in beats), with a chime on the top note."""
    layers, now = [], 0
    for notes, beats in chords:
        *inner, top = notes.split()
        layers += [(now, 0.45, brass(note, beat * beats * 0.85)) for note in inner]
        layers += [(now, 0.8, brass(top, beat * beats * 0.85)), (now, 0.4, glass(top, 0.2))]
        now += beat * beats
    return layered(*layers)


@effect(-8, 1.3)
def win():
    return (
        (0, 0.6, run(lambda note: harp(note, 0.25), "C4 E4 G4 C5 E5 G5", 0.05)),
        (
            0.3,
            0.7,
            _horns(0.14, ("F4 A4 F5", 1), ("F4 C5 A5", 1), ("G4 D5 G5", 1), ("G4 D5 B5", 1), ("C4 G4 E5 C6", 7)),
        ),
        (0.86, 0.8, thump(110, 60, 0.14)),
        (0.86, 0.25, burst(6500, 5000, 0.28, 0.8)),
        (0.9, 0.3, _glitter(14, 1, 11)),
    )


@effect(-12, 1.3)
def lose():
    return [(0.75, 0.35, pad(note, 1.3)) for note in ("A2", "E3", "C4")] + [
        (0, 0.8, run(lambda note: celesta(note, 0.25), "E5 D5 B4", 0.27)),
        (0, 0.5, run(lambda note: harp(note, 0.3), "A3 F3 E3", 0.27)),
        (0.85, 0.9, celesta("A4", 0.4)),
    ]


@effect(-7.5, 1.5)
def fanfare():
    call = [("E4 G4 C5", 2), ("E4 G4", 1), ("G4 C5", 1), ("G4 C5 E5", 2), ("C5 E5 G5", 2)]
    answer = [("F4 C5 A5", 3), ("A4 F5", 1), ("G4 D5 G5", 2), ("G4 F5 B5", 2), ("C3 C4 G4 E5 C6", 11)]
    drums = [(at, 0.9, thump(hz * 1.3, hz * 0.8, 0.13)) for at, hz in ((0, 98), (0.92, 87), (1.38, 98), (1.84, 65))]
    return drums + [
        (0, 0.8, _horns(0.115, *call, *answer)),
        (1.3, 0.25, whoosh(2000, 6500, 0.6, 0.9)),
        (1.84, 0.35, burst(6500, 4800, 0.35, 0.8)),
        (1.84, 0.35, run(glass, "C5 E5 G5 C6 E6 G6 C7", 0.055)),
        (2.2, 0.3, _glitter(14, 1.1, 12)),
    ]
