// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Blast levels won", icon: "blast-cube-red", level: |level| level.won });
statistic("rockets", GROUP + #{
    label: "Rockets made", icon: "rocket", mode: "blast", game: |game| game.made.rocket + game.made.skyrocket,
});

achievement("fireworks", #{
    statistic: "rockets", at: 100, label: "Fireworks", text: "Make 100 rockets in Blast",
});
achievement("wrecker", #{
    statistic: "won", at: 10, icon: "keg", label: "Wrecking Crew", text: "Win 10 levels of Blast",
});
