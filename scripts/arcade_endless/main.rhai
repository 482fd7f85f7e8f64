// Endless: cleared gems fill a bar, and a full bar begins the next stage. Each stage pays more,
// and brings countdowns sooner and with lower numbers. One that runs out breaks a shield.
//
// [params]:
//   shields = 3    the game ends when the last is broken
//
// Nothing is set up in `start`, so a game that was begun without this mod goes on from stage 1.

fn stage() { recall("endless.stage", 1) }
fn filled() { recall("endless.filled", 0) }
fn shields() { param("shields", 3) - recall("endless.broken", 0) }

// The pressure: the gems that fill the bar, the moves between countdowns, and the moves for each.
fn bar_size() { 35 + 15 * stage() }
fn countdown_gap() { max(9 - stage(), 2) }
fn countdown_moves() { max(15 - stage(), 5) }

fn score(wave) { stage() * previous() }

turn(#{ after_wave: |wave| {
    previous();
    remember("endless.filled", min(filled() + wave.cleared, bar_size()));
} });

fn after_move() {
    previous();
    remember("endless.waited", recall("endless.waited", 0) + 1);
    if filled() < bar_size() { return; }

    // A full bar defuses every countdown, and gives a special.
    for cell in cells_of("countdown") {
        put(cell, "gem");
        add_score(100 * stage(), cell);
    }
    remember("endless.stage", stage() + 1);
    remember("endless.filled", 0);
    say(`Stage ${stage()}`);
    sound("endless-stage");
    beat(700);

    let cell = pick(cells_of("gem"));
    if cell == () { return; }
    let gift = if stage() % 3 == 0 { "prism" } else { "bomb" };
    fly(gift, "endless.filled", cell);
    beat();
    put(cell, gift);
}

// ---- Countdowns ----

fn spawn_at(cell) {
    if recall("endless.waited", 0) < countdown_gap() { return previous(); }
    remember("endless.waited", 0);
    `?:countdown:${countdown_moves() + 1}` // one more: it counts down in the move that brings it
}

piece("countdown", #{ after_move: |gem| {
    if filled() == bar_size() || shields() <= 0 { return; }
    if gem.number > 1 { return previous(); }

    put(gem.cell, "gem");
    fly("countdown", gem.cell, "endless.shields");
    remember("endless.broken", recall("endless.broken", 0) + 1);
    sound("endless-shield");
    if shields() > 0 { say("Shield broken!"); } else { lose(`Your last shield broke in stage ${stage()}`); }
} });

// ---- The HUD, and bots ----

hud(#{ moves: false });
widget("endless.filled", #{
    label: || `Stage ${stage()}`, icon: "endless-stage", color: "yellow",
    value: || filled(), max: || bar_size(),
});
widget("endless.shields", #{
    label: "Shields",
    value: || {
        let icons = [];
        for n in 0..param("shields", 3) { icons.push(if n < shields() { "endless-shield" } else { "endless-shield-broken" }); }
        icons
    },
});

// A countdown is worth more to clear as its number drops, and a shield is worth far more.
bots(#{ aim: || stage() * (30 * strength("countdown") - 500 * count("countdown")) + 5000 * stage() + 20000 * shields() });
