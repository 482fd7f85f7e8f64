// A run of stages in one game. Reach each stage's target within its moves, and choose a perk.
// [params]: stages = 6, stage = 1

const PERKS = #{
    ruby: #{ label: "Ruby", icon: "R", text: "Each red gem scores 15 more." },
    sapphire: #{ label: "Sapphire", icon: "B", text: "Each blue gem scores 15 more." },
    cascade: #{ label: "Cascade", icon: "prism", text: "Cascades score half as much again." },
    hoard: #{ label: "Hoard", icon: "Y:bomb", text: "A wave of six or more scores 100 more." },
};

for name in PERKS.keys() {
    action(name, PERKS[name] + #{
        control: "card", free: true,
        when: || name in recall("perks.offer", []),
        play: || take(name),
    });
}

widget("stage", #{ label: "Stage", value: || stage() });
widget("target", #{ label: "Target", value: || score() - recall("perks.base", 0), max: || target() });
widget("perks", #{ label: "Perks", value: || held().map(|name| global::PERKS[name].icon) });

fn stage() { recall("perks.stage", param("stage", 1)) }
fn target() { 400 + 250 * stage() }
fn held() { recall("perks.held", []) }

fn score(wave) {
    let points = previous();
    for perk in held() {
        points += switch perk {
            "ruby" => 15 * wave.count("red"),
            "sapphire" => 15 * wave.count("blue"),
            "cascade" if wave.combo > 1 => points / 2,
            "hoard" if wave.cleared >= 6 => 100,
            _ => 0,
        };
    }
    points
}

fn after_move() {
    previous();
    if score() - recall("perks.base", 0) < target() { return; }
    remember("perks.stage", stage() + 1);
    remember("perks.base", score());
    add_moves(10);
    let left = global::PERKS.keys();
    remember("perks.offer", [0, 0, 0].map(|| left.remove(random(left.len()))));
}

fn take(name) {
    remember("perks.held", held() + [name]);
    remember("perks.offer", ());
    deal_board();
}

goal("stages", #{
    have: || stage() - 1,
    need: || param("stages", 6),
    label: || "Clear every stage",
    icon: || "icon-trophy",
});

fn goals(written) {
    if written.is_empty() { [#{ kind: "stages" }] } else { written }
}
