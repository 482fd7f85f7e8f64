// Perks: a run of stages in one game of match-3. Reach a stage's target within the level's
// `moves`, choose one of three perks, and go on to a higher target with fresh moves.
// [params]: stages = 6, target = 700 (the first), growth = 60 (per cent, from each to the next),
//   stage = 1 (where to begin), gifts = 0 (perks to choose before the first move)
// `stars` are the most moves that the whole run may take.

// A wave scores its points times its multiplier. A perk may add to either, with a small function
// of the wave, or act when a stage `begins`. To add a perk, add it here and draw art/perk-NAME.svg.
const PERKS = #{
    ruby: #{ label: "Ruby", text: "+25 points for each red gem.",
        points: |wave| 25 * wave.count("red") },
    trio: #{ label: "Trio", text: "+45 points for a wave of just three gems.",
        points: |wave| if wave.cleared == 3 { 45 } else { 0 } },
    miner: #{ label: "Miner", text: "+20 points for each gem in the two lowest rows.",
        points: |wave| 20 * (wave.cells & (row(height() - 1) + row(height() - 2))).len() },
    fuse: #{ label: "Fuse", text: "+100 points for each special that goes off.",
        points: |wave| 100 * wave.pieces.filter(|it| it.special).len() },
    seedling: #{ label: "Seedling", text: "Grows: +1 point a wave for every 2 green gems of the run.",
        points: |wave| collected("green") / 2 },

    sapphire: #{ label: "Sapphire", text: "+1 multiplier for every 2 blue gems in a wave.",
        multiplier: |wave| wave.count("blue") / 2 },
    echo: #{ label: "Echo", text: "Cascades raise the multiplier twice as fast.",
        multiplier: |wave| wave.combo - 1 },
    rainbow: #{ label: "Rainbow", text: "+1 multiplier for each colour in a wave after the first.",
        multiplier: |wave| max(colors().filter(|color| wave.count(color) > 0).len() - 1, 0) },
    streak: #{ label: "Streak", text: "+2 multiplier for each move in a row that repeats a colour.",
        multiplier: |wave| 2 * recall("perks.streak", 0) },
    hoard: #{ label: "Hoard", text: "+1 multiplier for each special that is left on the board.",
        multiplier: |wave| specials().len() },
    sunrise: #{ label: "Sunrise", text: "+3 multiplier in the first three moves of a stage.",
        multiplier: |wave| if moves_used() - recall("perks.began", 0) <= 3 { 3 } else { 0 } },

    arsenal: #{ label: "Arsenal", text: "Each stage begins with three more bombs.",
        begins: || for n in 0..3 { put(pick(cells_of("gem")) ?? [], "bomb"); } },
    hourglass: #{ label: "Hourglass", text: "Each stage has three more moves.",
        begins: || add_moves(3) },
    dye: #{ label: "Dye", text: "One new gem in eight is dyed red.",
        begins: || remember("perks.dye", 1) },
};

fn held() { recall("perks.held", []) }

fn spawn_at(cell) { if recall("perks.dye", 0) > 0 && random(8) == 0 { "R" } else { previous() } }

fn score(wave) {
    if wave.combo == 1 { follow_streak(wave.color); }
    let sum = #{ points: 10 * wave.cleared, multiplier: wave.combo };
    for name in held() {
        let perk = global::PERKS[name];
        for part in ["points", "multiplier"] {
            let more = if part in perk { call(perk[part], wave) } else { 0 };
            sum[part] += more;
            // The icon of each perk that pays flies to the target.
            if more > 0 && wave.cleared > 0 { fly(`perk-${name}`, wave.cells[0], "perks.target"); }
        }
    }
    remember("perks.wave", `${sum.points} × ${sum.multiplier}`);
    sum.points * sum.multiplier
}

fn follow_streak(color) {
    let repeats = color != () && color == recall("perks.color", ());
    remember("perks.streak", if repeats { recall("perks.streak", 0) + 1 } else { 0 });
    remember("perks.color", color);
}

// ---- Stages ----

fn stage() { recall("perks.stage", min(max(param("stage", 1), 1), stages())) }
fn stages() { param("stages", 6) }
fn stage_score() { score() - recall("perks.base", 0) }

fn target() {
    let points = param("target", 700);
    for earlier in 1..stage() { points += points * param("growth", 60) / 100; }
    max(points / 50 * 50, 50)
}

fn start() {
    previous();
    remember("perks.moves", moves_left());
    offer(stage() - 1 + param("gifts", 0)); // a late start gets the perks that it has missed
}

fn after_move() {
    previous();
    if stage_score() < target() { return; }
    remember("perks.cleared", stage());
    if stage() == stages() { return; }

    say(`Stage ${stage()} cleared!`);
    sound("perks-stage");
    beat(600);
    remember("perks.stage", stage() + 1);
    remember("perks.base", score());
    remember("perks.began", moves_used());
    add_moves(recall("perks.moves", 0) - (moves_left() ?? 0));
    offer(1);
}

// ---- Choosing. Each perk is a card, which lies over the board while it is on offer. ----

for name in PERKS.keys() {
    action(name, #{
        control: "card", free: true,
        label: PERKS[name].label, text: PERKS[name].text, icon: `perk-${name}`,
        when: || recall("perks.choices", 0) > 0 && name in recall("perks.offer", []),
        play: || {
            sound("perks-take");
            remember("perks.held", held() + [name]);
            offer(recall("perks.choices", 1) - 1);
        },
    });
}

// Deals three cards if there are `choices` still to make, and otherwise begins the stage.
fn offer(choices) {
    let deck = global::PERKS.keys().filter(|name| name !in held());
    let cards = [];
    while choices > 0 && cards.len() < 3 && !deck.is_empty() { cards.push(deck.remove(random(deck.len()))); }
    remember("perks.offer", cards);
    remember("perks.choices", choices);
    if !cards.is_empty() { return; }
    for name in held() {
        if "begins" in global::PERKS[name] { call(global::PERKS[name].begins); }
    }
}

// ---- The goal, the stars and the HUD ----

goal("stages", #{
    have: || recall("perks.cleared", stage() - 1), need: || stages(),
    label: || `Clear ${stages()} stages`, icon: || "perks-stage",
});
fn goals(written) { if written.is_empty() { [#{ kind: "stages" }] } else { written } }
fn stars() { if won() { max(3 - star_marks().filter(|most| moves_used() > most).len(), 1) } else { 0 } }

hud(#{ stars: "other" });
widget("perks.target", #{
    label: || `Stage ${stage()}`, icon: "perks-target", color: "yellow",
    value: || stage_score(), max: || target(),
});
widget("perks.wave", #{ label: "Last wave", value: || recall("perks.wave", "0 × 1") });
widget("perks.held", #{ label: "Perks", value: || held().map(|name| `perk-${name}`) });

// The goal moves only when a stage is cleared, so tell bots how near that is.
bots(#{ aim: || min(100 * stage_score() / target(), 99) + 4 * specials().len() });
