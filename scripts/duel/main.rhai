// Duel: match-3 against a foe, turn about. Swords wound, shields protect, and the rest is mana.
// [params]: health = 60, foe_health = 60, foe = "Squire" (its portrait is art/duel-squire.svg),
//   skill = 50 (how often in 100 it finds its best swap), trick = "strike", power = 5

mode("duel", #{
    gesture: "swap", size: [7, 7],
    moves: || legal_swaps(),
    play: |cells| play_swap(cells[0], cells[1]),
});
piece("gem", #{ art: "duel-{color}" });

// ---- The two sides. A widget shows the number that is remembered under its name. ----

const FOE = param("foe", "Squire");
const MOST = #{ // the limit of each number
    "you.health": param("health", 60), "you.shield": 6, "you.yellow": 12, "you.green": 12, "you.blue": 12,
    "foe.health": param("foe_health", 60), "foe.shield": 6, "foe.rage": 12,
};
fn meter(key, group, label, icon, color) {
    widget(key, #{ group: group, label: label, icon: icon, color: color, max: global::MOST[key] });
}
meter("you.health", "You", "Health", "duel-hero", "red");
meter("you.shield", "You", "Shield", "duel-purple", "purple");
meter("you.yellow", "You", "Flames", "duel-yellow", "yellow");
meter("you.green", "You", "Leaves", "duel-green", "green");
meter("you.blue", "You", "Drops", "duel-blue", "blue");
meter("foe.health", FOE, "Health", `duel-${FOE.to_lower()}`, "red");
meter("foe.shield", FOE, "Shield", "duel-purple", "purple");
meter("foe.rage", FOE, "Rage", "duel-rage", "orange");

fn amount(key) { recall(key, 0) }
fn is_full(key) { amount(key) == global::MOST[key] }
fn gain(key, more) { remember(key, min(max(amount(key) + more, 0), global::MOST[key])); }
fn start() { previous(); for key in ["you.health", "foe.health"] { gain(key, global::MOST[key]); } }

fn wound(side, damage) {
    let stopped = min(damage, amount(`${side}.shield`));
    gain(`${side}.shield`, -stopped);
    gain(`${side}.health`, stopped - damage);
    sound(if side == "you" { "duel-hurt" } else { "duel-strike" });
    if amount("you.health") == 0 { lose(`The ${global::FOE} has beaten you`); }
}

// Each wave of cleared pieces pays the side whose turn it is.
fn score(wave) {
    let side = if opponents_turn() { "foe" } else { "you" };
    let other = if opponents_turn() { "you" } else { "foe" };
    for gem in wave.pieces.filter(|it| it.color != ()) {
        let key = switch gem.color {
            "red" => `${other}.health`,
            "purple" => `${side}.shield`,
            _ => if side == "foe" { "foe.rage" } else { `you.${gem.color}` },
        };
        if key in global::MOST { fly(gem.color, gem.cell, key); } else { continue; }
        if gem.color != "red" { gain(key, 1); }
    }
    if wave.count("red") > 0 { wound(other, 2 * wave.count("red")); }
    0 // a duel is not played for points
}

// A long match leaves no special here, but earns another turn.
fn special_for(m) {
    if m.size < 4 || recall("duel.again", false) { return; }
    remember("duel.again", true);
    say(if opponents_turn() { `The ${global::FOE} goes again` } else { "Extra turn!" });
}

// ---- Spells ----

action("fireball", #{
    label: "Fireball", icon: "duel-fireball", text: "Deals 6 damage, and collects a square of nine.",
    price: #{ "you.yellow": 8 }, gesture: "tap", ghost: |cells| square(cells[0], 1),
    play: |cells| {
        sound("duel-fireball");
        fly("duel-fireball", cells[0], "foe.health");
        wound("foe", 6);
        blast(square(cells[0], 1));
    },
});
action("mend", #{
    label: "Mend", icon: "duel-mend", text: "Gives back 14 health.",
    price: #{ "you.green": 8 }, allows: || !is_full("you.health"),
    play: || { sound("duel-mend"); gain("you.health", 14); },
});
action("forge", #{
    label: "Forge", icon: "duel-forge", text: "Turns a piece into a sword, and costs no turn.",
    price: #{ "you.blue": 6 }, free: true, gesture: "tap", allows: |cells| color_at(cells[0]) != "red",
    ghost: |cells| #{ cells: cells, art: "R" },
    play: |cells| { sound("duel-forge"); put(cells[0], "R"); },
});

// ---- The foe. When its rage is full, it plays its trick before it swaps. ----

const TRICKS = #{
    strike: #{ text: "strike you", play: |n| strike(n) },
    steal: #{ text: "steal mana", play: |n| for c in ["yellow", "green", "blue"] { gain(`you.${c}`, -n); } },
    heal: #{ text: "heal", play: |n| gain("foe.health", n) },
    drain: #{ text: "drink your health", play: |n| { strike(n); gain("foe.health", n); } },
    charge: #{ text: "charge", play: |n| { gain("foe.shield", n); strike(n); } },
    wall: #{ text: "drop crates", play: |n| { strike(n); put(some_cells(n / 2), "crate"); } },
    lock: #{ text: "chain pieces", play: |n| { strike(n); put_layer(some_cells(n / 2), "lock"); } },
    burn: #{ text: "burn a row", play: |n| { blast(row(random(height())), "beam"); strike(n); } },
};
fn strike(damage) { fly("duel-rage", "foe.rage", "you.health"); wound("you", damage); }
fn some_cells(most) { let all = []; for n in 0..most { all += pick(movable()) ?? []; } all }
const TRICK = TRICKS[param("trick", "strike")];

// The foe plays in rounds: after `true` the board settles, and it is asked again.
turn(#{ opponent: |round| {
    let again = recall("duel.again", false); // in round 0 you earned it, and later the foe did
    remember("duel.again", ());
    if round == 0 && again || round > 0 && !again || round > 20 { return false; }

    let swaps = legal_swaps();
    if round == 0 && is_full("foe.rage") {
        say(`The ${global::FOE} rages!`);
        sound("duel-trick");
        beat(500);
        remember("foe.rage", 0);
        call(global::TRICK.play, param("power", 5));
    } else if swaps.is_empty() {
        shuffle_board();
    } else {
        let swap = if random(100) < param("skill", 50) { best_of(swaps) } else { pick(swaps) };
        play_swap(swap[0], swap[1]);
        return true;
    }
    remember("duel.again", true); // it has yet to swap
    true
} });

fn best_of(swaps) { swaps.reduce(|best, it| if worth(it) > worth(best) { it } else { best }, swaps[0]) }
fn worth(swap) {
    let matched = matches_after_swap(swap[0], swap[1]);
    let swords = (matched + to_cells(swap)) & cells_of("red");
    (if matched.len() > 3 { 10 } else { 0 }) + (if swords.len() >= 3 { 8 } else { 0 }) + matched.len()
}

// ---- The goal, the stars (for the health that you keep), and advice ----

goal("defeat", #{
    have: || global::MOST["foe.health"] - amount("foe.health"), need: || global::MOST["foe.health"],
    label: || `Defeat the ${global::FOE}`, icon: || `duel-${global::FOE.to_lower()}`,
});
fn goals(written) { if written.is_empty() { [#{ kind: "defeat" }] } else { written } }
fn stars() { if won() { max(3 - star_marks().filter(|it| amount("you.health") < it).len(), 1) } else { 0 } }

hud(#{ score: false, moves: false, stars: "other", lesson: || {
    if is_full("foe.rage") { `The ${global::FOE} is about to ${global::TRICK.text}!` }
    else if amount("you.health") <= 18 && amount("you.green") >= 8 { "You are badly hurt. Cast Mend." }
    else if amount("you.health") <= 18 { "You are badly hurt. Match shields, or leaves for Mend." }
    else if amount("you.yellow") >= 8 { "Fireball is ready. Aim it at swords." }
} });
bots(#{ aim: || 80 * (amount("you.health") + amount("you.shield") - amount("foe.shield"))
    + 35 * (amount("you.yellow") + amount("you.green") + amount("you.blue")) });
