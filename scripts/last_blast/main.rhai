// When the moves or the time of a game without goals run out, the specials that are left go off,
// one after another. Other mods can tell that it has begun by recalling "last_blast.fired".

// The cascades make new specials, so there has to be an end.
const MOST = 40;

fn finale(end) {
    let fired = recall("last_blast.fired", 0);
    if fired == 0 && previous() == true { return true; } // an earlier mod's finale goes first
    if !written_goals().is_empty() || fired == global::MOST || specials().is_empty() { return false; }

    if fired == 0 {
        say("Last blast!");
        sound("last-blast");
        beat(700);
    }
    remember("last_blast.fired", fired + 1);
    blast(specials().first(), "none");
    true
}
