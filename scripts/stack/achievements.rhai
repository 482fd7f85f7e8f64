// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Stack levels won", icon: "stack-treasure", level: |level| level.won });
statistic("triples", GROUP + #{
    label: "Most triples in a game", icon: "stack-speed", mode: "stack", keep: "most",
    game: || recall("stack.triples", 0),
});

achievement("steady", #{
    statistic: "triples", at: 100, label: "Steady Hand", text: "Land 100 triples in one game",
});
achievement("miner", #{
    statistic: "won", at: 9, label: "Deep Digger", text: "Win 9 levels of Stack",
});
