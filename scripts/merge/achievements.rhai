// Statistics and achievements. They only watch the game: see docs/achievements.md.

const GROUP = #{ group: "More games" };
statistic("won", GROUP + #{ label: "Merge levels won", icon: "merge-goal", level: |level| level.won });
statistic("largest", GROUP + #{
    label: "Largest block", icon: "merge-goal", mode: "merge", keep: "most",
    game: || {
        let power = 0;
        for cell in cells_of("block") { power = max(power, piece_at(cell).number); }
        1 << min(power, 50)
    },
});

achievement("heavy", #{
    statistic: "largest", at: 512, label: "Heavy Lifting", text: "Merge a block of 512",
});
achievement("summit", #{
    statistic: "largest", at: 2048, icon: "icon-trophy", label: "The Summit", text: "Merge a block of 2,048",
});
