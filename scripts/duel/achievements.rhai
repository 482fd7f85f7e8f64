// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Foes beaten", icon: "duel-hero", level: |level| level.won });
statistic("health", GROUP + #{
    label: "Most health after a duel", icon: "duel-mend", mode: "duel", keep: "most",
    game: || if won() { recall("you.health", 0) },
});

achievement("unscathed", #{
    statistic: "health", at: 50, label: "Barely a Scratch", text: "Win a duel with 50 health left",
});
achievement("champion", #{
    statistic: "won", at: 10, icon: "duel-dragon", label: "Champion", text: "Beat 10 different foes",
});
