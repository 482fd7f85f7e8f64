// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Perk runs won", icon: "perks-target", level: |level| level.won });
statistic("held", GROUP + #{
    label: "Most perks held", icon: "perk-hoard", pack: "perks", keep: "most",
    game: || recall("perks.held", []).len(),
});

achievement("collector", #{
    statistic: "held", at: 5, label: "Collector", text: "Hold 5 perks at once",
});
achievement("distance", #{
    statistic: "won", at: 3, label: "Going the Distance", text: "Win 3 different perk runs",
});
