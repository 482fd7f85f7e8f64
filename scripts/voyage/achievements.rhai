// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Voyage levels won", icon: "icon-home", level: |level| level.won });

achievement("sea_legs", #{
    statistic: "won", at: 5, icon: "icon-flow", label: "Sea Legs", text: "Win 5 levels of the voyage",
});
achievement("landfall", #{
    statistic: "won", at: 20, icon: "icon-trophy", label: "Landfall", text: "Win 20 levels of the voyage",
});
