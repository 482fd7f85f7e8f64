// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Boxes levels won", icon: "box-home", level: |level| level.won });
statistic("pushes", GROUP + #{ label: "Boxes pushed", icon: "box", mode: "boxes", game: || recall("boxes.pushes", 0) });

achievement("porter", #{
    statistic: "pushes", at: 300, label: "Porter", text: "Push boxes 300 times",
});
achievement("foreman", #{
    statistic: "won", at: 10, icon: "keeper-down", label: "Foreman", text: "Win 10 levels of Boxes",
});
