// The statistics and achievements of every game. A mod declares its own in the same way:
// see docs/achievements.md. Players' progress is stored under these names, so keep them.

// An achievement for reaching `at` in a statistic. With `icon` as (), it has the statistic's.
fn award(name, of, at, icon, label, text) {
    let keys = #{ statistic: of, at: at, label: label, text: text };
    if icon != () { keys.icon = icon; }
    achievement(name, keys);
}

// ---- All games ----

const ALL = #{ group: "All games" };
statistic("games", ALL + #{ label: "Games finished", icon: "icon-play", game: |game| game.over });
statistic("moves", ALL + #{ label: "Moves made", icon: "icon-moves", game: || moves_used() });
statistic("time", ALL + #{ label: "Time played", icon: "icon-clock", time: true, game: || elapsed() / 1000 });
statistic("levels", ALL + #{ label: "Levels won", icon: "icon-trophy", level: |level| level.won });
statistic("stars", ALL + #{ label: "Stars earned", icon: "star-full", level: |level| level.stars });
statistic("flawless", ALL + #{
    label: "Three stars, unaided", icon: "icon-medal", level: |level| level.unaided_stars == 3,
});

award("explorer", "levels", 25, (), "Explorer", "Win 25 levels");
award("veteran", "levels", 100, (), "Veteran", "Win 100 levels");
award("marathon", "time", 36000, (), "Marathon", "Play for 10 hours");
award("constellation", "stars", 150, (), "Constellation", "Earn 150 stars");
award("own_two_hands", "flawless", 5, (), "Own Two Hands", "Three stars on 5 levels, unaided");
award("purist", "flawless", 30, (), "Purist", "Three stars on 30 levels, unaided");

// ---- The journey ----

const JOURNEY = #{ group: "The journey", pack: "classic" };
statistic("journey", JOURNEY + #{ label: "Levels won", icon: "icon-home", level: |level| level.won });
statistic("journey_stars", JOURNEY + #{ label: "Stars earned", icon: "star-full", level: |level| level.stars });

award("setting_out", "journey", 1, "gem-green", "Setting Out", "Win a level of the journey");
award("well_on_the_way", "journey", 10, "acorn", "Well on the Way", "Win 10 levels of the journey");
award("halfway_house", "journey", 20, "crate-3", "Halfway House", "Win 20 levels of the journey");
award("journeys_end", "journey", 40, "icon-trophy", "Journey's End", "Win 40 levels of the journey");
award("starlit", "journey_stars", 60, (), "Starlit", "Earn 60 stars on the journey");
award("clear_sky", "journey_stars", 120, (), "Clear Sky", "Earn 120 stars on the journey");

// ---- Match-3 ----

// A level's rules need not have the stock specials.
fn made(game, piece) { game.made.get(piece) ?? 0 }

const SWAP = #{ group: "Match-3", mode: "swap" };
statistic("gems", SWAP + #{ label: "Pieces cleared", icon: "gem-red", game: |game| game.cleared });
statistic("lines", SWAP + #{
    label: "Line gems made", icon: ["gem-blue", "row"], game: |game| made(game, "row") + made(game, "column"),
});
statistic("bombs", SWAP + #{ label: "Bombs made", icon: ["gem-orange", "bomb"], game: |game| made(game, "bomb") });
statistic("prisms", SWAP + #{ label: "Prisms made", icon: "prism", game: |game| made(game, "prism") });
statistic("cascade", SWAP + #{ label: "Longest cascade", icon: "gem-cyan", keep: "most", game: |game| game.combo });
statistic("wave", SWAP + #{ label: "Largest wave", icon: "gem-yellow", keep: "most", game: |game| game.largest_wave });
statistic("score", SWAP + #{ label: "Highest score", icon: "icon-score", keep: "most", game: || score() });

award("handful", "gems", 1000, (), "A Handful", "Clear 1,000 pieces");
award("avalanche", "gems", 50000, "gem-white", "Avalanche", "Clear 50,000 pieces");
award("straight_and_narrow", "lines", 100, (), "Straight and Narrow", "Make 100 line gems");
award("demolition", "bombs", 50, (), "Demolition", "Make 50 bombs");
award("spectrum", "prisms", 25, (), "Spectrum", "Make 25 prisms");
award("chain_reaction", "cascade", 8, (), "Chain Reaction", "Set off 8 waves with one move");
award("clean_sweep", "wave", 60, (), "Clean Sweep", "Clear 60 pieces in one wave");
award("high_roller", "score", 50000, "gem-purple", "High Roller", "Score 50,000 in one game");

// ---- PopStar ----

const POP = #{ group: "PopStar", mode: "collapse" };
statistic("tiles", POP + #{ label: "Tiles popped", icon: "star-blue", game: |game| game.cleared });
statistic("group", POP + #{ label: "Largest group", icon: "star-red", keep: "most", game: |game| game.largest_wave });
statistic("emptied", POP + #{ label: "Boards emptied", icon: "star-green", game: |game| game.over && pieces_left() == 0 });
statistic("stage", POP + #{
    label: "Highest stage cleared", icon: "star-yellow", keep: "most", game: |game| if won() { game.stage },
});

award("popcorn", "tiles", 5000, (), "Popcorn", "Pop 5,000 tiles");
award("big_bang", "group", 25, (), "Big Bang", "Pop a group of 25");
award("spotless", "emptied", 10, (), "Spotless", "Empty 10 boards");
award("rising_star", "stage", 5, (), "Rising Star", "Clear stage 5 in a run from the start");
award("superstar", "stage", 10, "star-purple", "Superstar", "Clear stage 10 in a run from the start");

// ---- Pictures ----

const SLIDE = #{ group: "Pictures", mode: "slide" };
statistic("pictures", SLIDE + #{ label: "Puzzles solved", icon: "icon-picture", level: |level| level.won });
statistic("slides", SLIDE + #{ label: "Slides made", icon: "icon-grid", game: || moves_used() });
statistic("own_pictures", SLIDE + #{ icon: "icon-folder", game: |game| won() && game.id.starts_with("picture:") });

award("picture_this", "pictures", 3, (), "Picture This", "Solve 3 sliding puzzles");
award("curator", "pictures", 10, "icon-eye", "Curator", "Solve 10 sliding puzzles");
award("family_album", "own_pictures", 1, (), "Family Album", "Solve a picture of your own");

// ---- Daily boards ----

const DAILY = #{ group: "Daily", daily: true, keep: "most" };
statistic("days", DAILY + #{ label: "Days played", icon: "icon-calendar", level: |level| level.days });
statistic("streak", DAILY + #{ label: "Longest streak", icon: "icon-flame", level: |level| level.streak });

award("habit", "streak", 3, (), "A Habit", "Play the daily board 3 days in a row");
award("full_week", "streak", 7, (), "Full Week", "Play the daily board 7 days in a row");
award("regular", "days", 30, (), "Regular", "Play the daily board on 30 days");
