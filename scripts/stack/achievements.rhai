// Statistics and achievements. They only watch the game: see docs/achievements.md.

statistic("won", #{ label: "Levels won", icon: "stack-treasure", level: |level| level.won });
statistic("triples", #{
    label: "Longest game, in triples", icon: "stack-speed", mode: "stack", keep: "most",
    game: || recall("stack.triples", 0),
});

achievement("steady", #{
    statistic: "triples", at: 100, label: "Steady Hand", text: "Land 100 triples in one game",
});
achievement("miner", #{
    statistic: "won", at: 9, label: "Deep Digger", text: "Win 9 levels of falling triples",
});
