// An example of a new match shape, and of a special that looks at the board before it acts.

shape("square", [
    "XX",
    "XX",
]);

piece("dart", #{
    special: true, badge: "dart", sound: "line", effect: "missile",
    blast: || best_target(),
});

// A square makes a dart, unless the same match earns one of the other specials.
fn special_for(m) {
    previous() ?? if m.has("square") { "dart" }
}

// One cell of the first kind that the board has. A wave hits a cell only once, so darts that
// fly together pass over what is `targeted` already.
fn best_target() {
    let open = all_cells() - targeted() - holding("stone") - holding("acorn");
    let choices = [
        most_urgent(holding("countdown") & open),
        holding("moss"),
        holding("crate") + holding("barrel") + holding("chest"),
        holding("lock"),
        holding("jelly") + holding("sand"),
        holding("acorn").shifted(0, 1), // under an acorn, so that it falls
        wanted_pieces(),
        occupied(),
    ];
    for cells in choices {
        if !(cells & open).is_empty() { return pick(cells & open); }
    }
}

// The cells that hold `thing`. The level may not have loaded the mod that declares it.
fn holding(thing) {
    if declared(thing) { cells_of(thing) } else { no_cells() }
}

// The countdown with the lowest number, as a set of one cell or of none.
fn most_urgent(countdowns) {
    let best = countdowns.first();
    for other in countdowns {
        if piece_at(other).number < piece_at(best).number { best = other; }
    }
    if best == () { no_cells() } else { to_cells(best) }
}

// The pieces that a `collect` goal is still short of.
fn wanted_pieces() {
    let cells = no_cells();
    for goal in written_goals() {
        if goal.kind.to_lower() != "collect" { continue; }
        let wanted = if "color" in goal { goal.color } else { goal.piece };
        if collected(wanted) < goal.count { cells += cells_of(wanted); }
    }
    cells
}
