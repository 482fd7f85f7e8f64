// What the clues prove, for hints and bots.
// Nothing here looks at the hidden mines, or trusts the player's flags.

fn closed() { cells_of("cover") + cells_of("flag") }
fn proven_mines() { recall("mines.proven", no_cells()) }
fn proven_safe() { recall("mines.safe", no_cells()) & closed() }
fn unknown() { closed() - proven_mines() - proven_safe() }
fn unknown_mines() { recall("mines.total", 0) - proven_mines().len() }

// The safe cells, or if none is known, all that might be safe.
fn worth_opening() {
    if proven_safe().is_empty() { unknown() } else { proven_safe() }
}

// A flag to take off a safe cell comes first, then one to put on a mine. Failing those, any will do.
fn worth_flagging() {
    let flags = cells_of("flag");
    let choices = [flags & proven_safe(), proven_mines() - flags, flags - proven_mines(), closed()];
    choices.find(|cells| !cells.is_empty()) ?? no_cells()
}

// What each clue still has to say: "so many `mines` are among these unknown `cells`".
fn facts() {
    let unknown = unknown();
    let mines = proven_mines();
    let beside = no_cells();
    for dx in -1..=1 {
        for dy in -1..=1 { beside += shifted(unknown, dx, dy); }
    }
    let facts = [];
    for clue in beside & cells_of("clue") {
        let around = square(clue, 1);
        facts.push(#{ cells: around & unknown, mines: piece_at(clue).number - (around & mines).len() });
    }
    facts
}

// Adds to what is proven, until a safe cell is known or nothing more follows. What is proven stays
// true, so it is remembered from move to move. `work` keeps a crowded board within a move's budget.
fn study() {
    let work = 0;
    while work < 40000 {
        let before = unknown();
        let facts = facts();
        facts.push(#{ cells: before, mines: unknown_mines() }); // the counter is a clue too
        for fact in facts {
            if fact.mines == 0 { prove(no_cells(), fact.cells); }
            if fact.mines == fact.cells.len() { prove(fact.cells, no_cells()); }
        }
        work += 10 * facts.len();
        if unknown() != before { continue; }
        if !proven_safe().is_empty() { return; }
        compare(facts);
        work += facts.len() * facts.len();
        if unknown() == before { return; }
    }
}

// If one clue needs so many more mines than another that they fill the cells which it alone
// touches, then the other's mines are all in the cells that they share.
fn compare(facts) {
    for one in facts {
        for other in facts {
            if one.mines - other.mines == (one.cells - other.cells).len() {
                prove(one.cells - other.cells, other.cells - one.cells);
            }
        }
    }
}

fn prove(mines, safe) {
    remember("mines.proven", proven_mines() + mines);
    remember("mines.safe", proven_safe() + safe);
}

// Where the mines might be. Each clue in turn gets the mines that it lacks, in cells that no earlier
// clue has settled. That can go wrong, so it is tried a few times. The rest lie away from the clues.
fn guess() {
    let facts = facts();
    let mines = no_cells();
    let room = no_cells();
    for attempt in 0..12 {
        mines = no_cells();
        room = unknown();
        let agrees = true;
        for fact in facts {
            let lacking = min(fact.mines - (fact.cells & mines).len(), unknown_mines() - mines.len());
            mines += some_of(fact.cells & room, lacking);
            room -= fact.cells;
            if (fact.cells & mines).len() != fact.mines { agrees = false; }
        }
        if agrees && mines.len() + room.len() >= unknown_mines() { break; }
    }
    mines += some_of(room, unknown_mines() - mines.len());
    mines += some_of(unknown() - mines, unknown_mines() - mines.len()); // only if every attempt failed
    proven_mines() + mines
}

// So many of the cells, at random, or all of them if they are too few.
fn some_of(cells, wanted) {
    let chosen = no_cells();
    for turn in 0..min(wanted, cells.len()) { chosen += pick(cells - chosen); }
    chosen
}
