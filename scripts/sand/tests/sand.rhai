fn test_each_clearing_digs_one_deep() {
    level(#{ refill: false, shuffle: false, goals: [#{ kind: "sand" }], board: `
        G+sand B        R
        R+sand R+sand:3 Y
    ` });
    play("2,0-2,1");
    assert_board(`.+sand .        .
                  G      B+sand:2 Y`);
    assert_eq(progress(0), #{ have: 1, need: 3, met: false });
}
