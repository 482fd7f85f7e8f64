// Every wave scores double.
fn score(wave) { 2 * previous() }
