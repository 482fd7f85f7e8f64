fn start_with(board) {
    level(#{ mode: "blast", board: board, refill: false, shuffle: false });
}

// A board of 9 by 9 in which no cubes of a colour touch, with `pieces` from 4,4 to the right.
fn start_around(pieces) {
    let board = "";
    for y in 0..9 {
        for x in 0..9 {
            let is_piece = y == 4 && x >= 4 && x < 4 + pieces.len();
            board += if is_piece { pieces[x - 4] } else { ["R", "G", "B"][(x + y) % 3] };
            board += " ";
        }
        board += "\n";
    }
    start_with(board);
}

fn test_the_mode_alone_deals_a_game() {
    level(#{ mode: "blast" });
    play(legal_moves()[0]);
    assert_eq(pieces_left(), 81);
    assert(score() >= 20);
}

fn test_any_cube_of_a_group_can_be_tapped_but_not_a_lone_one() {
    start_with(`R R G
                B R Y`);
    assert(is_legal("1,1"));
    assert(!is_legal("2,0"));
    assert_eq(shown_ghosts("1,1")[0].cells.len(), 3);
}

fn test_the_size_of_a_group_decides_its_special_and_its_mark() {
    for it in [[5, "rocket"], [6, "rocket"], [7, "keg"], [9, "keg"], [10, "ball"]] {
        let top = "";
        let bottom = "";
        for x in 0..10 { top += if x < it[0] { "G " } else { "R " }; bottom += "B "; }
        start_with(`${top}
                    ${bottom}`);
        assert_eq(shown_look(cell(0, 0)).sprites, ["blast-marked-green", `blast-mark-${it[1]}`]);
        play("2,0");
        assert_eq(piece_at(cell(2, 0)).name, it[1]);
    }
    assert_eq(shown_look(cell(2, 0)).sprites, ["blast-ball-green"]);
}

fn test_four_leave_nothing() {
    start_with(`R R R R
                B B G G`);
    assert_eq(shown_look(cell(0, 0)).sprites, ["blast-cube-red"]);
    play("0,0");
    assert(specials().is_empty());
}

fn test_jelly_loses_one_coat_with_its_cube() {
    start_with(`R+jelly R+jelly:2
                B       B+jelly`);
    play("0,0");
    assert_eq([cell(0, 0), cell(1, 0), cell(1, 1)].map(|it| layer_at(it, "jelly")), [0, 1, 1]);
    assert_eq(collected("red"), 2);
}

fn test_a_tall_group_leaves_an_upright_rocket() {
    start_with(`R G
                R G
                R R
                R B`);
    play("0,3");
    assert_eq(piece_at(cell(0, 3)).name, "skyrocket");
}

fn test_each_special_and_each_pair_clears_what_its_ghost_shows() {
    let cases = [
        [["rocket"], 9], [["skyrocket"], 9], [["keg"], 13], [["ball:0"], 28],
        [["rocket", "rocket"], 17], [["rocket", "keg"], 45], [["keg", "keg"], 49], [["ball:0", "ball:1"], 81],
    ];
    for it in cases {
        start_around(it[0]);
        let shown = shown_ghosts("4,4")[0].cells + cell(4, 4);
        play("4,4");
        assert_eq(cleared(1).len(), it[1]);
        assert_eq(cleared(1), shown);
    }
}

fn test_a_ball_copies_the_special_that_it_touches() {
    start_around(["ball:1", "keg"]);
    let greens = count("green");
    play("4,4");
    assert_eq(collected("keg"), greens + 1);
}
