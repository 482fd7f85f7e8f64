// Daily: the same game for everyone, with another twist each day. It is for a 9x9 board.
//
// [params]:
//   twist = "gifts"    play this twist, whatever the day

// The days take these in turn. `moves` is added to the level's limit, so that each twist scores
// about the same and one set of stars fits them all. COLOR stands for the colour of the day.
const TWISTS = [
    #{ name: "favourite", title: "Colour of the Day", icon: "COLOR", moves: -7,
        text: "Today, COLOR gems score five times as much." },
    #{ name: "gifts", title: "Gift Boxes", icon: "daily-gift", moves: 3,
        text: "Today, match next to a gift box to open it. Each holds a special." },
    #{ name: "cascades", title: "Avalanche", icon: "daily-avalanche", moves: -8,
        text: "Today, every wave of a cascade but the first scores double." },
    #{ name: "jelly", title: "Jam Day", icon: "jelly-2", moves: 0,
        text: "Today, jelly scores, and wiping all of it away pays 2,000 more." },
    #{ name: "bombs", title: "Bomb Shower", icon: "R:bomb", moves: 2,
        text: "Today, a bomb falls in with every other move." },
    #{ name: "spotlight", title: "Spotlight", icon: "daily-spotlight", moves: -5,
        text: "Today, gems in the light score five times as much. It shifts every third move." },
    #{ name: "drought", title: "Drought", icon: "COLOR", moves: -5,
        text: "Today, few new COLOR gems fall. Clear them away for longer cascades." },
    #{ name: "armoury", title: "Armoury", icon: "lock", moves: 1,
        text: "Today, eight specials are locked up. Match them to set them free." },
    #{ name: "overtime", title: "Overtime", icon: "icon-moves", moves: -1,
        text: "Today, each of the first ten specials that you make gives a move back." },
    #{ name: "jokers", title: "Jokers Wild", icon: "joker", moves: -1,
        text: "Today, jokers fall in. They match any colour." },
    #{ name: "crosses", title: "Crossfire", icon: "daily-cross", moves: 3,
        text: "Today, a line gem clears both its row and its column." },
];

// A game that was begun without this mod has no twist.
fn twist() { recall("daily.twist", "") }
fn color() { recall("daily.color", "red") }

// Counts the days up to a date that is written as 20261225. Any other seed gives some number too.
fn day_number(date) {
    let month = date / 100 % 100;
    let year = date / 10000 % 10000 + 400;
    if month < 3 { year -= 1; month += 12; } // a year that begins in March ends on its leap day
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month - 457) / 5 + date % 100
}

fn start() {
    previous();
    let all = global::TWISTS;
    let wanted = param("twist", all[day_number(seed()) % all.len()].name);
    let today = all.find(|it| it.name == wanted);
    if today == () { throw `there is no twist called "${wanted}": use one of ${all.map(|it| it.name)}`; }
    remember("daily.twist", today.name);
    remember("daily.color", pick(colors()));
    add_moves(today.moves);

    switch today.name {
        "gifts" => put(mirrored([[1, 4], [3, 6], [1, 7], [3, 2]]), "gift"),
        "jelly" => put_layer(rectangle(2, 2, 6, 6), "jelly:2"),
        "spotlight" => move_spotlight(),
        "armoury" => for cell in mirrored([[1, 2], [3, 3], [2, 5], [3, 7]]) {
            put(cell, pick(["row", "column", "bomb"]));
            put_layer(cell, "lock");
        },
    }
}

// These places, and their like on the right of the board.
fn mirrored(places) {
    let cells = no_cells();
    for at in places {
        for x in [at[0], width() - 1 - at[0]] { cells += cell(x, at[1]) ?? no_cells(); }
    }
    cells
}

fn score(wave) {
    let more = switch twist() {
        "favourite" => 40 * wave.count(color()),
        "spotlight" => 40 * (wave.cells & cells_of("spotlight")).len(),
        "cascades" => if wave.combo > 1 { 10 * wave.cleared } else { 0 },
        _ => 0,
    };
    previous() + more * wave.combo
}

fn spawn_at(cell) {
    switch twist() {
        "bombs" if is_due(2) => "?:bomb",
        "jokers" if count("joker") < 3 && is_due(1) => "joker",
        "drought" if random(4) > 0 => { let scarce = color(); pick(colors().filter(|it| it != scarce)) },
        _ => previous(),
    }
}

// True once in every so many moves.
fn is_due(moves) {
    if moves_used() < recall("daily.spawned", 0) + moves { return false; }
    remember("daily.spawned", moves_used());
    true
}

fn after_move() {
    previous();
    if twist() == "spotlight" && moves_used() % 3 == 0 { move_spotlight(); }
    if twist() == "jelly" && count("jelly") == 0 && recall("daily.swept", 0) == 0 {
        remember("daily.swept", 1);
        add_score(2000, cell(width() / 2, height() / 2) ?? all_cells().first());
        say("Clean sweep!");
        sound("daily-bonus");
    }
}

fn special_for(m) {
    let special = previous();
    if special != () && twist() == "overtime" && recall("daily.given", 0) < 10 && recall("last_blast.fired", 0) == 0 {
        remember("daily.given", recall("daily.given", 0) + 1);
        add_moves(1);
        say("+1 move");
        sound("daily-bonus");
    }
    special
}

piece("gift", #{
    colored: false, brittle: true, art: "daily-gift", sound: "daily-gift",
    on_clear: |gift| {
        add_score(100, gift.cell);
        put(gift.cell, pick(["row", "column", "bomb"]));
    },
});

layer("spotlight", #{ indestructible: true, art: "daily-light" });

fn move_spotlight() {
    let lit = cells_of("spotlight");
    let middle = pick(rectangle(1, 2, width() - 2, height() - 3) - lit);
    if middle == () { return; }
    erase_layer(lit, "spotlight");
    put_layer(square(middle, 1), "spotlight");
}

for line in ["row", "column"] {
    piece(line, #{
        blast: |gem| if twist() == "crosses" { row(gem.cell.y) + column(gem.cell.x) } else { previous() },
        look: || if twist() == "crosses" { #{ badge: "daily-cross" } },
    });
}

// ---- Telling the player ----

// One of the keys of the day's twist, or () if there is none.
fn told(key) {
    let today = global::TWISTS.find(|it| it.name == twist());
    if today == () { return; }
    let text = today[key];
    text.replace("COLOR", color());
    text
}

hud(#{ undo: false, hints: false, lesson: || told("text") });
widget("daily.twist", #{ label: "Today's twist", value: || told("title"), icon: || told("icon") });
