// Tests of the examples in docs/games.md.

fn with_mod(name) { level(#{ rules: ["classic", name], moves: 20 }); }

fn still(name) {
    level(#{ rules: ["classic", name], refill: false, board: `
        P Y P Y
        G G R B
        B Y G R
        Y B B P
        B Y Y P
    ` });
}

fn test_a_dealt_puzzle_is_open() {
    level(#{ mode: "lanterns" });
    assert(status() == "playing" && progress(0).have < 25);
}

fn test_gifts() {
    with_mod("gifts");
    for n in 0..5 { play(legal_moves()[0]); }
    assert_eq(legal_moves(), ["time", "bomb"]);
    play("time");
    assert_eq([moves_left(), shown_actions()], [17, #{}]);
}

fn test_gauges() {
    still("gauges");
    assert_eq([shown_widget("reds").max, shown_widget("most").value], [30, ["yellow"]]);
    assert_eq(shown_lesson(), "Red gems fill the bar.");
    play("2,1-2,2");
    assert_eq(shown_lesson(), ());
}

fn test_sizes() {
    still("sizes");
    assert_eq([shown_look(cell(0, 1)).text, shown_look(cell(0, 0)).text], ["2", ()]);
    let ghost = shown_ghosts("hammer@0,1")[0];
    play("hammer@0,1");
    assert_eq(cleared(1), ghost.cells);
}

fn test_harvest() {
    still("harvest");
    play("harvest");
    assert_eq([shown_widget("harvest.held").value, count("yellow")], [6, 0]);
}

fn test_rival() {
    still("rival");
    play("2,1-2,2");
    assert_eq(score(), 45);
    assert(shown_widget("rival").value >= 30);
    with_mod("rival");
    assert(!legal_moves().some(|made| made.contains(",0")));
}

fn test_crumble() {
    still("crumble");
    wait(2999);
    assert_eq(count("rubble"), 0);
    wait(1);
    assert_eq(count("rubble"), 1);
}

fn test_treasure() {
    still("treasure");
    remember("treasure.at", cell(1, 1));
    play("2,1-2,2");
    assert_eq([status(), recall("treasure.dug", ())], ["won", cleared(1)]);
}
