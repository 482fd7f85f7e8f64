// Statistics and achievements. They only watch the game: see docs/achievements.md.

statistic("won", #{ label: "Fields cleared", icon: "flag", level: |level| level.won });
statistic("found", #{
    label: "Mines found", icon: "mine", mode: "mines", game: || if won() { recall("mines.total", 0) },
});

achievement("sapper", #{
    statistic: "found", at: 200, label: "Sapper", text: "Find 200 mines, in fields that you clear",
});
achievement("all_clear", #{
    statistic: "won", at: 10, label: "All Clear", text: "Clear 10 different fields",
});
