fn score(wave) { wave.cleared }
