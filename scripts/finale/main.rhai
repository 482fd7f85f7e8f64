// After a win, each leftover move pays a bonus and turns a gem into a special, and all go off.
//
// [params]:
//   finale_bonus = 100                    the points for each leftover move
//   finale_specials = ["row", "column"]   what the gems turn into

// However many moves are left, they are spent in this many volleys at most, to keep it short.
const VOLLEYS = 3;
const SMALLEST_VOLLEY = 8;

// Called when the game is over, and again after the board settles for as long as it returns true.
fn finale(end) {
    let volley = recall("finale.volleys", 0);
    if volley == 0 && previous() == true { return true; } // an earlier mod's finale goes first
    if !end.won { return false; }

    let left = moves_left() ?? 0;
    if left == 0 && specials().is_empty() { return false; }
    if volley == 0 { say("Finale!"); }
    remember("finale.volleys", volley + 1);

    if left > 0 {
        let share = left / max(global::VOLLEYS - volley, 1);
        spend(min(left, max(share, global::SMALLEST_VOLLEY)));
    }
    blast(specials(), "none");

    // Once the moves are spent, one last round sets off the specials that the cascades made.
    left > 0
}

fn spend(moves) {
    add_moves(-moves);
    let bonus = param("finale_bonus", 100);
    let gems = cells_of("gem") & movable();
    let turned = min(moves, gems.len());
    for turn in 0..turned {
        let cell = pick(gems);
        gems -= cell;
        put(cell, pick(param("finale_specials", ["row", "column"])));
        add_score(bonus, cell);
        beat(10); // they turn one after another
    }
    add_score(bonus * (moves - turned)); // moves for which no gem was left still pay
}
