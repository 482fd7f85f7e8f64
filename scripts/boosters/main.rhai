// Boosters cost no move, so moss, belts and countdowns stand still. A level or its pack says which
// the player has, and how many:
//   boosters = { hammer = 2, row = 1, column = 1, free_swap = 1, shuffle = 1, more_moves = 1 }

action("hammer", #{
    booster: true, gesture: "tap",
    label: "Hammer", icon: "booster-hammer", text: "Hits one cell.",
    moves: || worth_hitting(),
    ghost: |cells| cells[0],
    play: |cells| { sound("hammer"); blast(cells, "shock", cells[0]); },
});

action("row", #{
    booster: true, gesture: "tap",
    label: "Row", icon: "booster-row", text: "Hits every cell of one row.",
    allows: |cells| !(row(cells[0].y) & worth_hitting()).is_empty(),
    ghost: |cells| row(cells[0].y),
    play: |cells| { sound("row-booster"); blast(row(cells[0].y), "beam", cells[0]); },
});

action("column", #{
    booster: true, gesture: "tap",
    label: "Column", icon: "booster-column", text: "Hits every cell of one column.",
    allows: |cells| !(column(cells[0].x) & worth_hitting()).is_empty(),
    ghost: |cells| column(cells[0].x),
    play: |cells| { sound("row-booster"); blast(column(cells[0].x), "beam", cells[0]); },
});

action("free_swap", #{
    booster: true, gesture: "swap",
    label: "Free swap", icon: "booster-swap", text: "Swaps two neighbours, with or without a match.",
    allows: |cells| cells[0] in movable() && cells[1] in (open_neighbors(cells[0]) & movable())
        && differ(piece_at(cells[0]), piece_at(cells[1])),
    play: |cells| { sound("free-swap"); play_swap(cells[0], cells[1]); },
});

action("shuffle", #{
    booster: true,
    label: "Shuffle", icon: "booster-shuffle", text: "Mixes up the gems.",
    play: || shuffle_board(),
});

action("more_moves", #{
    booster: true, when: || moves_left() != (),
    label: "+5 moves", icon: "booster-moves", text: "Adds five moves.",
    play: || { add_moves(5); sound("more-moves"); say("Five more moves!"); },
});

// Two specials may be alike, since swapping them sets them off.
fn differ(a, b) { a.special || a.name != b.name || a.color != b.color || a.hp != b.hp }

// The cells where a blast does something, so that no booster is spent for nothing.
fn worth_hitting() {
    occupied() + underlaid() - (holding("stone") + holding("acorn") - holding("lock"))
}

// The cells that hold `thing`. The level may not have loaded the mod that declares it.
fn holding(thing) {
    if declared(thing) { cells_of(thing) } else { no_cells() }
}
