// A prize lies under sand, or under any other layer, and is won as soon as all of it is bare.
// On a board: `crown+sand` in each of its cells, or `R+crown+sand:2` under a red gem.

// Each prize, with its columns and rows.
const PRIZES = #{ coin: [1, 1], key: [2, 1], bottle: [1, 2], crown: [2, 2], ship: [3, 2] };

const NAMES = PRIZES.keys();

for name in NAMES {
    layer(name, #{
        size: PRIZES[name], art: `prize-${name}`,
        on_clear: |prize| award(prize.name, prize.cell), // a hit got to it before `after_wave` did
    });
}

fn start() {
    previous();
    win_bare_prizes();
}

turn(#{ after_wave: |wave| {
    previous();
    if wave.layers > 0 { win_bare_prizes(); }
} });

fn win_bare_prizes() {
    for name in global::NAMES {
        if count(name) == 0 { continue; }
        for cells in areas(name) {
            if !(cells & buried(name)).is_empty() { continue; }
            erase_layer(cells[0], name);
            add_collected(name, 1);
            award(name, cells[0]);
        }
    }
}

fn award(name, cell) {
    add_score(200 * area(name), cell);
    sound("prize");
    let goal = written_goals().index_of(|goal| goal.kind.to_lower() == "prizes");
    if goal >= 0 { fly(name, cell, goal); }
}

fn area(name) { global::PRIZES[name][0] * global::PRIZES[name][1] }

fn found() { global::NAMES.reduce(|sum, name| sum + collected(name), 0) }
fn hidden() { global::NAMES.reduce(|sum, name| sum + count(name), 0) }

// The cells of prizes that something still lies on.
fn covered() { global::NAMES.reduce(|sum, name| sum + buried(name).len(), 0) }

// How many prizes no stone or hive lies on.
fn within_reach() {
    global::NAMES.reduce(|sum, name| sum + areas(name).filter(|cells| can_dig(cells)).len(), 0)
}

// Uncover `count` prizes, or all of them if the level gives no count.
goal("prizes", #{
    keys: #{ count: "count?" },
    have: || found(),
    need: |goal| goal.count ?? max(found() + hidden(), 1),
    label: |goal| if goal.count == 1 { "Uncover a prize" } else { `Uncover ${goal.count ?? "all the"} prizes` },
    icon: || "prizes",
    // For bots: any digging is progress, and most of all where it bares a part of a prize.
    aim: || -10 * strength("sand") - 40 * covered(),
    hopeless: |goal| {
        if found() + hidden() < (goal.count ?? 1) {
            `the board has too few prizes (${found() + hidden()})`
        } else if found() + within_reach() < (goal.count ?? found() + hidden()) {
            "a prize lies under a stone or a hive"
        }
    },
});

fn can_dig(cells) {
    ["stone", "hive"].all(|solid| !declared(solid) || ((cells & cells_of(solid)) - conveyors()).is_empty())
}
