"""The music: 24 slow bars for celesta, harp, pad and bass, made to loop."""

from random import Random

from .instruments import bass, celesta, harp, pad
from .synth import add_into, reverb, samples

BEAT = 60 / 84
PEAK = -14

CHORDS = {
    "C": "C2 C3 G3 D4 E4 G4",
    "Am": "A1 A2 E3 B3 C4 E4",
    "F": "F2 F3 A3 C4 E4 G4",
    "G": "G2 G3 B3 D4 E4 G4",
    "Em": "E2 E3 G3 B3 D4 G4",
    "Dm": "D2 D3 A3 C4 F4 A4",
    "Gsus": "G2 D3 G3 C4 D4 G4",
}
"""The bass note, then the harp's five strings."""

BARS = [
    ("C", "E5:1.5 G5:0.5 D5:2"),
    ("Am", "-:1 C5:0.5 D5:0.5 E5:2"),
    ("F", "A5:1.5 G5:0.5 E5:1 C5:1"),
    ("Gsus", "D5:4"),
    ("C", "E5:1.5 G5:0.5 C6:2"),
    ("Em", "B5:1 G5:1 E5:2"),
    ("F", "-:0.5 A5:0.5 G5:1 E5:1 D5:1"),
    ("C", "C5:4"),
    ("F", "-:1 A5:1 C6:1 A5:1"),
    ("G", "B5:1.5 D6:0.5 G5:2"),
    ("Em", "-:1 G5:1 B5:1 G5:1"),
    ("Am", "A5:1.5 C6:0.5 E5:2"),
    ("Dm", "F5:1.5 E5:0.5 D5:1 A5:1"),
    ("Em", "G5:3 E5:1"),
    ("F", "A5:1 G5:1 E5:1 C5:1"),
    ("Gsus", "D5:4"),
    ("Am", "-:2 E5:2"),
    ("F", "-:2 C5:1 A4:1"),
    ("C", "G4:4"),
    ("G", "-:2 B4:1 D5:1"),
    ("Am", "C5:2 E5:2"),
    ("F", "G5:3 E5:1"),
    ("Dm", "D5:4"),
    ("Gsus", "-:3 G4:1"),
]
"""Each bar's chord and tune. A note is pitch:beats, and "-" is a rest."""

PICKING = ((0, 1, 2, 3, 4, 3, 2, None), (0, 2, 1, 3, 2, 4, 3, 2), (0, None, 2, 3, None, 4, 2, None))
"""The harp string on each half beat, for each section of eight bars."""


def _notes():
    """Yields (beat, signal, gain, position from 0 at the left to 1 at the right)."""
    random = Random(3)
    for bar, (chord, tune) in enumerate(BARS):
        start = bar * 4
        root, *strings = CHORDS[chord].split()
        yield start, bass(root), 0.34, 0.5
        for note, position in zip(strings[1:4], (0.2, 0.8, 0.5)):
            yield start, pad(note, BEAT * 5.5), 0.13, position
        for step, string in enumerate(PICKING[bar // 8]):
            if string is not None:
                # Slight unevenness keeps the harp from sounding like a machine.
                touch = random.uniform(0.8, 1) * (0.26 if step % 2 else 0.34)
                yield start + step / 2 + random.uniform(0, 0.02), harp(strings[string]), touch, 0.25 + string * 0.1
        for entry in tune.split():
            note, beats = entry.split(":")
            if note != "-":
                yield start, celesta(note), random.uniform(0.28, 0.34), 0.55
                yield start + 0.75, celesta(note), 0.06, 0.15
            start += float(beats)


def looped(notes, seconds, echo):
    """The left and right channels. What rings past the end is folded onto the start.

    A note is (start in seconds, signal, gain, position), and the room rings for `echo` seconds.
    """
    left, right = [], []
    for start, signal, gain, position in notes:
        add_into(left, signal, start, gain * (1 - position) ** 0.5)
        add_into(right, signal, start, gain * position**0.5)
    length = samples(seconds)
    channels = []
    for dry, spread in ((left, 0), (right, 46)):
        wet = reverb(dry, echo, 0.55, spread)
        loop = wet[:length]
        add_into(loop, wet[length:])
        channels.append(loop)
    return channels


def render():
    return looped(((beat * BEAT, *rest) for beat, *rest in _notes()), len(BARS) * 4 * BEAT, 2.4)
