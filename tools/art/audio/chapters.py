"""A loop for each chapter's scenery: a tune over chords, and a band to play them."""

import math
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Callable

from . import instruments as play
from .music import looped

LOUDNESS = -29.6
"""The root mean square of every loop, in dBFS, which is that of the main music."""

CHORDS = {
    "C": "C2 G2 C3 G3 C4 E4 G4",
    "Dm": "D2 A2 D3 A3 D4 F4 A4",
    "Em": "E2 B2 E3 G3 B3 E4 G4",
    "F": "F2 C3 F3 A3 C4 F4 A4",
    "G": "G2 D2 D3 G3 B3 D4 G4",
    "Am": "A2 E2 E3 A3 C4 E4 A4",
}
"""Two bass notes, the root and the fifth, and then five notes to pick from, rising."""


@dataclass(frozen=True)
class Piece:
    """`score` is bars between "|", each a chord and then notes as pitch:beats, where "-" is a rest.

    `lead(note, seconds, bar)` and `band(chord, bar, seconds)` yield (beat, signal, gain, position).
    The first is given the length of a note, and the second that of the bar.
    """

    tempo: int
    metre: int
    echo: float
    lead: Callable
    band: Callable
    score: str

    def bars(self):
        for bar in self.score.split("|"):
            chord, *entries = bar.split()
            tune = [(note, float(beats or 1)) for note, _, beats in (entry.partition(":") for entry in entries)]
            if sum(beats for _, beats in tune) != self.metre:
                raise ValueError(f"the bar {bar.strip()!r} does not have {self.metre} beats")
            yield CHORDS[chord].split(), tune


def _up(note, octaves=1):
    return f"{note[:-1]}{int(note[-1]) + octaves}"


@cache
def _shaker():
    return play.burst(5200, 6400, 0.02)


@cache
def _drum(frequency, decay):
    return play.thump(frequency * 1.25, frequency * 0.75, decay)


@cache
def _drop(frequency):
    return play.thump(frequency, frequency * 2.2, 0.025)


def _picked(instrument, chord, pattern, gain, step=0.5):
    """Plays the chord's notes by their numbers in `pattern`, where "." is a rest."""
    for i, mark in enumerate(pattern):
        if mark != ".":
            yield i * step, instrument(chord[int(mark)]), gain * (0.78 if i % 2 else 1), 0.1 + int(mark) * 0.1


def _strummed(instrument, chord, beats, gain, position):
    for beat in beats:
        for i, note in enumerate(chord[4:]):
            yield beat + i * 0.02, instrument(note), gain, position


def _sustained(chord, seconds, gain):
    for note, position in zip(chord[3:6], (0.15, 0.85, 0.5)):
        yield 0, play.pad(note, seconds * 1.3), gain, position


def _shaken(metre, gain):
    for i in range(metre * 2):
        yield i / 2, _shaker(), gain * (1 if i % 2 else 0.5), 0.8


def _meadow_lead(note, seconds, bar):
    yield 0, play.flute(note, seconds * 0.92), 0.24, 0.55
    if bar >= 8:
        yield 0, play.celesta(note, 0.3), 0.09, 0.25


def _meadow_band(chord, bar, seconds):
    yield 0, play.plucked_bass(chord[0]), 0.4, 0.5
    yield 2, play.plucked_bass(chord[1]), 0.3, 0.5
    yield from _picked(partial(play.harp, decay=0.35), chord, "24354635" if bar < 8 else "23456543", 0.3)
    yield from _shaken(4, 0.035)
    if bar >= 8:
        yield from _sustained(chord, seconds, 0.07)


def _caves_lead(note, seconds, bar):
    for beat, gain, position in ((0, 0.3, 0.5), (0.75, 0.08, 0.1), (1.5, 0.035, 0.9)):
        yield beat, play.glass(note, 0.5), gain, position


def _caves_band(chord, bar, seconds):
    yield 0, play.bass(chord[0]), 0.34, 0.5
    yield from _sustained(chord, seconds, 0.15)
    yield from _picked(partial(play.celesta, decay=0.3), chord, "3.5.46.5", 0.13)
    yield (1.25, 3.25, 2.75)[bar % 3], _drop((660, 880, 784, 1046)[bar % 4]), 0.08, (0.1, 0.9)[bar % 2]


def _ruins_lead(note, seconds, bar):
    yield 0, play.panpipe(note, seconds * 0.9), 0.27, 0.5
    yield 0.75, play.panpipe(note, seconds * 0.9), 0.03, 0.9


def _ruins_band(chord, bar, seconds):
    for beat, note in ((0, 0), (1.5, 0), (3, 1)):
        yield beat, play.plucked_bass(chord[note]), 0.3, 0.5
    yield from _picked(partial(play.marimba, decay=0.16), chord, "3.453.54" if bar % 2 else "35.46.54", 0.24)
    yield from _sustained(chord, seconds, 0.06)
    for beat, frequency in ((0, 110), (1, 220), (1.5, 165), (2.5, 110), (3, 220), (3.5, 220)):
        yield beat, _drum(frequency, 0.05), 0.15, 0.35 + frequency / 700
    if bar >= 8:
        yield from _shaken(4, 0.03)


def _peaks_lead(note, seconds, bar):
    yield 0, play.horn(note, seconds), 0.22, 0.45
    if bar >= 8:
        yield 0, play.flute(_up(note), seconds), 0.07, 0.7


def _peaks_band(chord, bar, seconds):
    yield 0, play.bass(chord[0]), 0.36, 0.5
    yield from _sustained(chord, seconds, 0.13)
    yield from _picked(play.harp, chord, "234543", 0.2)
    yield from _picked(lambda note: play.celesta(_up(note, 2), 0.3), chord, "...543" if bar % 2 else "..5.4.", 0.05)


def _harbour_lead(note, seconds, bar):
    yield 0, play.accordion(note, seconds * 0.9), 0.26, 0.55
    if bar >= 16:
        yield 0, play.flute(note, seconds * 0.9), 0.06, 0.2


def _harbour_band(chord, bar, seconds):
    for beat, note in ((0, 0), (3, 1)):
        yield beat, play.plucked_bass(chord[note]), 0.38, 0.5
        yield beat, _drum(98, 0.05), 0.12, 0.5
        yield beat + 2, _shaker(), 0.035, 0.8
    yield from _strummed(partial(play.harp, decay=0.2), chord, (0, 2, 3, 5), 0.14, 0.28)
    if bar % 16 == 0:
        yield 0, play.glass("C6", 0.5), 0.08, 0.85


def _reef_lead(note, seconds, bar):
    yield 0, play.steel_pan(note), 0.27, 0.55
    # A pan cannot hold a note, so a long one is rolled.
    if seconds > 1:
        for stroke in range(2, 7):
            yield stroke / 4, play.steel_pan(note), 0.1 - stroke * 0.008, 0.55


def _reef_band(chord, bar, seconds):
    for beat, note in ((0, 0), (1.5, 1), (3, 0)):
        yield beat, play.plucked_bass(chord[note]), 0.36, 0.5
    yield from _strummed(partial(play.harp, decay=0.15), chord, (0.5, 1.5, 2.5, 3, 3.5), 0.13, 0.25)
    yield from _sustained(chord, seconds, 0.06)
    yield from _shaken(4, 0.04)
    for beat, frequency in ((1, 262), (3, 196), (3.5, 196)):
        yield beat, _drum(frequency, 0.035), 0.11, 0.7
    if bar % 4 == 3:
        for i, frequency in enumerate((392, 523, 660, 784)):
            yield 3 + i / 4, _drop(frequency), 0.07, 0.15 + i * 0.22


PIECES = {
    "meadow": Piece(
        104, 4, 1.5, _meadow_lead, _meadow_band,
        """C G4:.5 C5:.5 E5 G5:1.5 E5:.5 | F F5:.5 G5:.5 A5 F5:2 | C E5 G5:.5 E5:.5 C5 E5 | G D5:3 - |
        C G4:.5 C5:.5 E5 G5:1.5 E5:.5 | F F5:.5 G5:.5 A5 C6 A5 | G G5:1.5 F5:.5 D5 B4 | C C5:3 - |
        F A5:1.5 G5:.5 F5 A5 | C G5:1.5 F5:.5 E5 G5 | Dm F5 E5:.5 D5:.5 A5 F5 | G G5:3 - |
        Am A5:.5 B5:.5 C6 A5 E5 | F F5:.5 G5:.5 A5 F5 C5 | G D5:.5 E5:.5 G5 D5 B4 | C C5:3 -""",
    ),
    "caves": Piece(
        76, 4, 3.4, _caves_lead, _caves_band,
        """Am A4 E5 A5:1.5 G5:.5 | Am E5:3 C5:.5 D5:.5 | F C5 F5 A5:1.5 G5:.5 | Em E5:4 |
        Am A4 E5 A5:1.5 B5:.5 | F C6:2 A5 F5 | Dm D5:1.5 E5:.5 F5 A5 | Em G5:2 E5:2 |
        F A5:1.5 G5:.5 F5 C5 | Dm F5:1.5 E5:.5 D5 A4 | Em B4 E5 G5 B4 | Am A4:4""",
    ),
    "ruins": Piece(
        96, 4, 2.2, _ruins_lead, _ruins_band,
        """Am A4:.5 C5:.5 E5:2 D5:.5 C5:.5 | G D5:1.5 B4:.5 G4:2 | Am A4:.5 C5:.5 E5 A5:1.5 G5:.5 | Em E5:3 - |
        F F5:1.5 E5:.5 C5 A4 | G B4:.5 C5:.5 D5 G5 D5 | Em E5:1.5 D5:.5 B4 G4 | Am A4:3 - |
        C G5:1.5 E5:.5 G5 C6 | G B5:1.5 A5:.5 G5:2 | Dm A5:1.5 F5:.5 D5 F5 | Am E5:3 - |
        F A5:.5 G5:.5 F5 C5 F5 | G G5:.5 E5:.5 D5 B4 D5 | Em E5:1.5 D5:.5 B4 G4 | Am A4:3 -""",
    ),
    "peaks": Piece(
        78, 3, 3.0, _peaks_lead, _peaks_band,
        """Am E4 A4:1.5 B4:.5 | F C5:2 A4 | C G4:1.5 E4:.5 G4 | G D4:3 |
        Am E4 A4:1.5 B4:.5 | F C5:1.5 D5:.5 C5 | C E5:2 C5 | G D5:3 |
        F F5:1.5 E5:.5 C5 | C E5:2 G4 | Dm A4 D5:1.5 C5:.5 | Am C5:2 A4 |
        F A4 C5 F5 | C E5:1.5 D5:.5 C5 | Em B4:2 G4 | Am A4:2.5 -:.5""",
    ),
    "harbour": Piece(
        240, 6, 1.3, _harbour_lead, _harbour_band,
        """C C5:2 G4 C5:2 D5 | C E5:2 D5 C5:3 | F A4:2 C5 F5:2 E5 | G D5:5 G4 |
        C C5:2 G4 C5:2 D5 | Am E5 D5 C5 E5:2 G5 | G G5:2 F5 D5:2 B4 | C C5:5 - |
        Am A4:2 B4 C5:2 D5 | Am E5:3 A5:3 | Em G5:2 E5 B4:2 D5 | Em E5:5 - |
        F F5 G5 A5 F5:2 C5 | C E5 F5 G5 E5:2 C5 | Dm D5:2 E5 F5:2 A5 | G G5:3 D5:2 B4 |
        C C5:2 G4 C5:2 D5 | C E5 F5 G5 E5:3 | F F5:2 A5 C6:2 A5 | G G5:5 F5 |
        C E5 G5 E5 C5:2 E5 | F F5 A5 F5 C5:2 A4 | G B4 C5 D5 G5:2 B4 | C C5:5 -""",
    ),
    "reef": Piece(
        108, 4, 1.9, _reef_lead, _reef_band,
        """C E5:.5 G5 E5:.5 G5 A5:.5 G5:.5 | F F5:1.5 C5:.5 A4:2 | G D5:.5 G5 D5:.5 B4 C5:.5 D5:.5 | C E5:3 - |
        C E5:.5 G5 E5:.5 G5 C6 | F A5:1.5 G5:.5 F5:2 | G G5:.5 D5 B4:.5 D5 E5:.5 D5:.5 | C C5:3 - |
        F -:.5 A5:.5 A5:.5 G5:.5 A5 C6 | Em G5:1.5 E5:.5 B4:2 | Dm -:.5 F5:.5 F5:.5 E5:.5 F5 A5 | G G5:3 - |
        Am A5:.5 E5 C5:.5 E5 A5 | F A5:.5 F5 C5:.5 F5 A5 | G G5:.5 D5 B4:.5 D5 E5:.5 D5:.5 | C C5:3 -""",
    ),
}  # fmt: skip


def _notes(piece):
    random, beat = Random(4), 60 / piece.tempo
    for bar, (chord, tune) in enumerate(piece.bars()):
        parts = list(piece.band(chord, bar, piece.metre * beat))
        start = 0
        for note, beats in tune:
            if note != "-":
                parts += [(start + late, *rest) for late, *rest in piece.lead(note, beats * beat, bar)]
            start += beats
        for start, signal, gain, position in parts:
            seconds = (bar * piece.metre + start) * beat + random.uniform(0.008, 0.016)
            yield seconds, signal, gain * random.uniform(0.88, 1), position


def render(piece):
    """The two channels, and the peak in dBFS that gives them the common loudness."""
    seconds = len(list(piece.bars())) * piece.metre * 60 / piece.tempo
    channels = looped(_notes(piece), seconds, piece.echo)
    values = channels[0] + channels[1]
    mean = math.sqrt(sum(value * value for value in values) / len(values))
    return channels, LOUDNESS + 20 * math.log10(max(map(abs, values)) / mean)
