// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Minefields cleared", icon: "flag", level: |level| level.won });
statistic("found", GROUP + #{
    label: "Mines found", icon: "mine", mode: "mines", game: || if won() { recall("mines.total", 0) },
});

achievement("sapper", #{
    statistic: "found", at: 200, label: "Sapper", text: "Clear fields with 200 mines in all",
});
achievement("all_clear", #{
    statistic: "won", at: 10, label: "All Clear", text: "Clear 10 different minefields",
});
