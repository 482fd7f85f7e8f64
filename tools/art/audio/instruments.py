"""Instruments. Each returns one note; notes are cached, so treat them as read-only."""

import math
from functools import cache

from .synth import RATE, decayed, faded, glide, layered, noise, pitch, ring, samples

# The game raises some sounds by up to an octave, and a higher partial would alias.
_HIGHEST_PARTIAL = 10000


def _struck(note, decay, partials):
    """`partials` are (frequency ratio, loudness, share of the decay)."""
    base = pitch(note)
    audible = [partial for partial in partials if base * partial[0] < _HIGHEST_PARTIAL]
    return layered(*((0, gain, ring(base * ratio, decay * life)) for ratio, gain, life in audible))


@cache
def glass(note, decay=0.12):
    """A small chime. The near-unison pair makes it shimmer."""
    partials = (1, 1, 1), (1.004, 0.3, 1.1), (2, 0.25, 0.6), (2.76, 0.2, 0.3), (5.4, 0.1, 0.14)
    return _struck(note, decay, partials)


@cache
def celesta(note, decay=0.6):
    partials = (1, 1, 1), (1.002, 0.2, 1), (2, 0.2, 0.55), (3, 0.05, 0.3), (4.02, 0.09, 0.12)
    return _struck(note, decay, partials)


@cache
def marimba(note, decay=0.09):
    return _struck(note, decay, ((1, 1, 1), (3.98, 0.32, 0.28), (9.2, 0.08, 0.1)))


@cache
def harp(note, decay=0.55):
    partials = [(n, abs(math.sin(n * 0.9)) / n**1.7, 1 / n**0.8) for n in range(1, 8)]
    return faded(_struck(note, decay, partials), 0.005)


@cache
def bass(note):
    return faded(_struck(note, 0.8, ((1, 1, 1), (2, 0.4, 0.7), (3, 0.13, 0.5))), 0.02)


@cache
def pad(note, seconds):
    """Three soft voices, slightly out of tune with each other, that swell and fade."""
    signal = [0.0] * samples(seconds)
    for voice, detune in enumerate((0.9972, 1, 1.0031)):
        step = math.tau * pitch(note) * detune / RATE
        phases = (step * i + voice * 2 for i in range(len(signal)))
        signal = [old + math.sin(p + 0.7 * math.sin(p)) / 3 for old, p in zip(signal, phases)]
    return faded(signal, seconds * 0.3, seconds * 0.4)


@cache
def brass(note, seconds):
    """Two horns in frequency modulation, brightest just after the attack."""
    voices = []
    for detune in (0.998, 1.002):
        signal = []
        for i in range(samples(seconds + 0.08)):
            t = i / RATE
            phase = math.tau * pitch(note) * detune * t + min(t, 0.5) * math.sin(34 * t * detune**9)
            bite = (1 - math.exp(-t / 0.02)) * (1.5 + 1.2 * math.exp(-t / 0.15))
            signal.append(math.sin(phase + bite * math.sin(phase)) * (0.7 + 0.3 * math.exp(-t / 0.1)))
        voices.append((0, 0.5, faded(signal, 0.018, max(0.08, seconds * 0.5))))
    return layered(*voices)


def thump(start, end, decay):
    """A drum-like sine that bends as it dies. Rising, it is a bubble."""
    return faded(decayed(glide(start, end, decay * 5), decay), 0.002, decay)


def burst(start, end, decay, sharpness=1.5, seed=0):
    """A hit of filtered noise."""
    return faded(decayed(noise(start, end, decay * 5, sharpness, seed), decay), 0.001, decay)


def whoosh(start, end, seconds, rise=0.4, seed=0):
    """Air rushing past, loudest at `rise` of its length."""
    return faded(noise(start, end, seconds, 2.2, seed), seconds * rise, seconds * (1 - rise))


def run(instrument, notes, gap):
    """Plays the notes named in a string, `gap` seconds apart."""
    return layered(*((i * gap, 1, instrument(note)) for i, note in enumerate(notes.split())))


def _held(note, seconds, harmonics, vibrato, detune=1.0):
    """A steady tone from a table of one cycle. Its vibrato sets in after the attack."""
    size = 4096
    cycle = [sum(g * math.sin(math.tau * n * i / size) for n, g in enumerate(harmonics, 1)) for i in range(size)]
    step, phase, signal = pitch(note) * detune * size / RATE, 0.0, []
    for i in range(samples(seconds)):
        t = i / RATE
        phase += step * (1 + vibrato * min(1, t * 2.5) * math.sin(32 * t))
        signal.append(cycle[int(phase) % size])
    return signal


@cache
def flute(note, seconds):
    tone = faded(decayed(_held(note, seconds + 0.06, (1, 0.24, 0.1, 0.03), 0.004), 3), 0.035, 0.12)
    return layered((0, 1, tone), (0, 0.07, burst(pitch(note) * 2, pitch(note) * 2, 0.04, 4)))


@cache
def panpipe(note, seconds):
    """A stopped pipe, which has only odd harmonics, and plenty of breath."""
    tone = faded(decayed(_held(note, seconds + 0.08, (1, 0, 0.2, 0, 0.05), 0.005), 1.6), 0.04, 0.16)
    return layered((0, 1, tone), (0, 0.22, burst(pitch(note) * 3, pitch(note) * 3, 0.05, 5)))


@cache
def accordion(note, seconds):
    """Two reeds that beat against each other."""
    harmonics = 1, 0.5, 0.42, 0.2, 0.16, 0.07, 0.05
    reeds = [(0, gain, _held(note, seconds + 0.02, harmonics, 0, tune)) for gain, tune in ((0.6, 0.999), (0.3, 1.004))]
    return faded(layered(*reeds), 0.025, 0.07)


@cache
def horn(note, seconds):
    return faded(_held(note, seconds + 0.15, (1, 0.55, 0.27, 0.12, 0.05, 0.02), 0.002), 0.08, 0.28)


@cache
def steel_pan(note):
    partials = (1, 1, 1), (2, 0.6, 0.8), (2.006, 0.25, 0.9), (3, 0.24, 0.5), (4.01, 0.09, 0.3)
    return faded(_struck(note, 0.3, partials), 0.006)


@cache
def plucked_bass(note):
    return faded(_struck(note, 0.3, ((1, 1, 1), (2, 0.55, 0.7), (3, 0.22, 0.45), (4, 0.08, 0.3))), 0.008)
