statistic("moves", #{ label: "Moves", group: "Ledger", icon: "icon-moves", mode: "swap", game: || moves_used() });
statistic("facts", #{
    keep: "most", time: false, daily: false, icon: ["gem-red", "bomb"],
    game: |game| [
        game.id, game.over, game.stars, game.stage, game.unaided, game.cleared, game.largest_wave,
        game.combo, game.made.gem,
    ].len(),
});
statistic("days", #{
    pack: "ledger", keep: "sum",
    level: |level| {
        let all = [level.id, level.won, level.stars, level.unaided_stars, level.score, level.streak];
        if all.len() == 6 { level.days }
    },
});
achievement("ten", #{ statistic: "moves", at: 10, label: "Ten", text: "Make ten moves", icon: "star-full" });
