// A hive never breaks. A match next to it, or a blast, sends one bee flying to the goal.
// On a board: `hive`.

piece("hive", #{
    colored: false, movable: false, falls: false, indestructible: true,
    on_near: |hive| send_bee(hive.cell),
    on_blast: |hive| send_bee(hive.cell),
    look: || if open_goal() == () { #{ art: "hive-asleep" } },
});

fn bees() { recall("hives.bees", 0) }

// The number of the goal that still wants bees, or () if none does.
fn open_goal() {
    for (goal, number) in written_goals() {
        if goal.kind.to_lower() == "bees" && bees() < goal.count { return number; }
    }
}

fn send_bee(from) {
    let goal = open_goal();
    if goal == () { return; }
    remember("hives.bees", bees() + 1);
    add_score(30, from);
    sound("bee");
    fly("bee", from, goal);
}

// Gather `count` bees.
goal("bees", #{
    keys: #{ count: "count" },
    have: || bees(),
    label: |goal| `Gather ${goal.count} bees`,
    icon: || "bee",
    // For bots: a special reaches hives that no match is next to.
    aim: || 50 * specials().len(),
    hopeless: || if count("hive") == 0 && spawns_left("hive") == 0 { "the board has no hive" },
});
