//! The keys of every declaration. The loader and the reference both read these.

use gridfall_core::Trigger;

/// A key of a declaration, and what it means.
pub(crate) type Key = (&'static str, &'static str);

/// The hooks of pieces and layers. Each gets the piece or layer.
pub(crate) const TRIGGERS: [(Trigger, Key); 8] = [
    (
        Trigger::Fire,
        (
            "blast",
            "Pieces only: returns the cells or the `thing` to blast when the piece is cleared, unless it is defused.",
        ),
    ),
    (
        Trigger::Match,
        ("on_match", "It is hit by a match, or by `hit`."),
    ),
    (Trigger::Blast, ("on_blast", "A blast reaches it.")),
    (
        Trigger::Near,
        (
            "on_near",
            "A match is made next to it; at most once a wave.",
        ),
    ),
    (
        Trigger::Hit,
        ("on_hit", "It has lost a hit point, its last included."),
    ),
    (
        Trigger::Clear,
        (
            "on_clear",
            "It is leaving the board, for any cause. A piece `put` in its cell now appears afterwards.",
        ),
    ),
    (Trigger::Exit, ("on_exit", "It has reached an exit.")),
    (Trigger::AfterMove, ("after_move", "A move has settled.")),
];

pub(crate) const LOOK_KEYS: [Key; 5] = [
    (
        "art",
        "Its sprite, or `none`; `{color}` and `{hp}` are filled in. By default a coloured piece has the gem's, and anything else its own name.",
    ),
    ("badge", "A sprite drawn on top."),
    ("sound", "The sound of it being hit or cleared."),
    (
        "effect",
        "How its blast is shown: `beam`, `shock` (the default), `arcs`, `missile` or `none`.",
    ),
    (
        "look",
        "Returns how it looks just now, as a map of the keys of a look, or `()` for its usual look. It is only shown.",
    ),
];

pub(crate) const APPEARANCE_KEYS: [Key; 6] = [
    (
        "art",
        "A sprite or a piece's token, in place of the usual one, or `none`.",
    ),
    ("badge", "A sprite drawn on top, in place of the usual one."),
    (
        "tint",
        "A colour that the art is multiplied by: a gem's, such as `red`, or `#rgb`, `#rrggbb` or `#rrggbbaa`.",
    ),
    (
        "text",
        "A short text or a number, drawn on top. A piece that has a look shows no other number.",
    ),
    (
        "angle",
        "The degrees that the art is turned clockwise, or the direction that art drawn facing right should face.",
    ),
    ("text_color", "Its colour."),
];

pub(crate) const GHOST_KEYS: [Key; 1] = [(
    "cells",
    "Ghosts only: where it is drawn. Without `art`, those cells are lit.",
)];

pub(crate) const EFFECTS: [&str; 5] = ["beam", "shock", "arcs", "missile", "none"];

pub(crate) const PIECE_KEYS: [Key; 14] = [
    (
        "colored",
        "It has a colour, and matches by it. Default `true`.",
    ),
    (
        "gem",
        "It counts in `wave.cleared`, not `wave.broken`, and a wild piece swaps with it. Default: as `colored`.",
    ),
    ("movable", "The player can move it. Default `true`."),
    (
        "falls",
        "Gravity moves it; if not, others rest on it. Default `true`.",
    ),
    (
        "special",
        "It swaps with another special without a match. Default `false`.",
    ),
    (
        "wild",
        "It swaps with any gem without a match. Default `false`.",
    ),
    ("blastable", "Blasts hit it. Default `true`."),
    ("brittle", "A match next to it hits it. Default `false`."),
    (
        "indestructible",
        "No hit harms it, though `erase`, `put` and an exit still remove it. It needs `colored: false`. Default `false`.",
    ),
    (
        "joker",
        "It joins a run of any colour. It needs `colored: false`. Default `false`.",
    ),
    (
        "size",
        "The columns and rows that it covers, with one sprite and one store of hit points. A board writes it in each cell; `put` takes, and hooks get, its top left one. It takes one hit from each match or blast, and needs `colored`, `movable` and `falls` to be `false`. Default `[1, 1]`.",
    ),
    ("exits", "It leaves the board at an exit. Default `false`."),
    ("hp", "The hits that it takes, 1 to 255. Default 1."),
    (
        "number",
        "It shows a number, which starts at this, and goes in one hit.",
    ),
];

pub(crate) const LAYER_KEYS: [Key; 7] = [
    (
        "size",
        "The columns and rows that it covers, as for a piece. It cannot be hit while another layer lies on any of it. Default `[1, 1]`.",
    ),
    (
        "indestructible",
        "No hit wears it down, or reaches a layer beneath it. Default `false`.",
    ),
    (
        "over",
        "It lies over the piece and is hit with its cell. If not, it lies under, and is hit when the piece is cleared. Default `false`.",
    ),
    ("hp", "The hits that it takes, 1 to 255. Default 1."),
    (
        "holds",
        "The piece in its cell can neither be moved nor fall. Default `false`.",
    ),
    (
        "shields",
        "Lying over a piece, it takes hits in the piece's place. Default `false`.",
    ),
    ("brittle", "A match next to it hits it. Default `false`."),
];

pub(crate) const GOAL_KEYS: [Key; 2] = [
    (
        "keys",
        "The keys that a level gives, each with its type: `count` (1 or more), `number`, `color`, `piece`, `layer`, `thing` (any of those three) or `text`. A `?` after the type makes the key optional; it is then `()` if left out. With `\"piece instead of color\"`, a level gives either this key or the key `color`, and the piece may have a colour: `red:bomb`.",
    ),
    (
        "at_end",
        "Meeting it does not end the game: it is judged once the game is over. Default `false`.",
    ),
];

/// The hooks of a goal kind, in the order of their slots. Each gets the goal's keys as a map.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GoalHook {
    Have,
    Need,
    Met,
    Aim,
    Stuck,
    MovesNeeded,
    Hopeless,
    Label,
    Icon,
}

pub(crate) const GOAL_HOOKS: [Key; 9] = [
    ("have", "Returns the progress so far. Required."),
    (
        "need",
        "Returns what must be reached. Default: the goal's `count`, or else 1.",
    ),
    (
        "met",
        "Returns whether the goal is met. Default: `have` is at least `need`.",
    ),
    (
        "aim",
        "For bots: returns progress that `have` does not show, in hundredths of one count.",
    ),
    (
        "stuck",
        "For the solver: returns `true` only if the level can no longer be won from this position.",
    ),
    (
        "moves_needed",
        "For the solver: returns a number of moves that no win from this position can take less than. It is not asked where `stuck` is true.",
    ),
    (
        "hopeless",
        "For `gridfall check`: returns why the goal can never be met, or `()`.",
    ),
    (
        "label",
        "Returns the HUD's text. It is asked once, before there is a game.",
    ),
    (
        "icon",
        "Returns the HUD's icon, a board token or a sprite. It is asked once, before there is a game.",
    ),
];

pub(crate) const MODE_KEYS: [Key; 8] = [
    (
        "gesture",
        "`tap` (one cell), `swap` (two neighbours), `line` (two cells of a row or column), `path` (a trail of touching cells) or `direction` (an arrow key or a swipe). Required.",
    ),
    (
        "matches",
        "Runs of three and shapes clear by themselves. Default `true`.",
    ),
    ("gravity", "Pieces fall and gaps refill. Default `true`."),
    (
        "shuffles",
        "A board without a move is shuffled, unless the level says otherwise. Default `true`.",
    ),
    (
        "repeat",
        "The directions that repeat while their key is held: an array, or `true` for all. Default `false`.",
    ),
    (
        "size",
        "The columns and rows of a level that gives neither `size` nor `board`. Default `[8, 8]`.",
    ),
    (
        "colors",
        "The number of colours of a level that gives none. Default 5.",
    ),
    (
        "fill",
        "The token in each cell of a level that has no `board`, such as `.` for an empty one. Default `?`.",
    ),
];

pub(crate) const ACTION_KEYS: [Key; 8] = [
    (
        "booster",
        "It is free, and on offer only in a level that lists it in `boosters`, as many times as that says. Bots and hints do without it. Default `false`.",
    ),
    (
        "gesture",
        "How its cells are chosen: `tap`, `swap`, `line` or `path`. By default it has no target.",
    ),
    (
        "free",
        "It counts as no move: no `after_move` runs, and the opponent does not play. Default `false`.",
    ),
    (
        "when",
        "Returns whether it is on offer. If not, it is hidden. By default it always is.",
    ),
    (
        "price",
        "What it costs, as a map of remembered keys to amounts, or a function that returns one: `#{ mana: 6 }`. It is illegal without them, and takes them. Each amount is shown with the icon of the widget of that name.",
    ),
    (
        "control",
        "`button` (the default); `card`, which lies over the board, and while one is legal only cards are; `right_click`; or `click`, in a game of directions. The last two need the gesture `tap`, and a `click` gets a button only if it has a `key`.",
    ),
    (
        "key",
        "A letter, a digit or `space` that chooses it. By default the actions on offer have the digits, in order.",
    ),
    (
        "repeat",
        "It repeats while its key is held. Default `false`.",
    ),
];

/// What is shown of an action, in the order of the fields of `ActionHooks::shown`.
pub(crate) const ACTION_SHOWN_KEYS: [Key; 4] = [
    ("label", "Its name for the player."),
    ("text", "A line on what it does."),
    ("icon", "A board token or a sprite."),
    (
        "count",
        "A number in its corner, such as the uses that are left.",
    ),
];

/// The hooks of a mode or an action, in the order of their slots.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveHook {
    Moves,
    Allows,
    Play,
    Ghost,
}

pub(crate) const MOVE_HOOKS: [Key; 4] = [
    (
        "moves",
        "Returns the moves that hints and bots choose from: an array of moves, or Cells for a tap on each. It must return one whenever one is legal. Without it, `allows` is asked about every move; a `line` and a `path` need it.",
    ),
    (
        "allows",
        "Gets a move that `moves` did not list, and returns whether it is legal. With neither hook, every move is.",
    ),
    (
        "play",
        "Gets a legal move, and makes it. The board then settles. Required.",
    ),
    (
        "ghost",
        "Gets the legal move under the cursor, and returns what to show of it: cells to light, a look with `cells`, or an array of such looks. A game of directions has no cursor, so its ghost gets `()` and always shows.",
    ),
];

/// The hooks of a turn, in the order of their slots.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TurnHook {
    Forbids,
    AfterWave,
    Opponent,
}

pub(crate) const TURN_HOOKS: [Key; 3] = [
    (
        "forbids",
        "Gets a move that the mode allows, and returns `true` to make it illegal. It is not asked about actions.",
    ),
    (
        "after_wave",
        "Gets a Wave once its pieces have gone and the rest have fallen, before the next one looks for matches.",
    ),
    (
        "opponent",
        "Plays the opponent's turn, after `after_move`, unless the game is decided. It gets the round, from 0; if it returns `true`, the board settles and it is called again. Each round has its own combo. Its points go to `opponent_score()`, and what it clears is not `collected`.",
    ),
];

pub(crate) const TIMER_KEYS: [Key; 2] = [
    (
        "every",
        "The milliseconds of game time between ticks, 10 or more. Required.",
    ),
    (
        "tick",
        "Acts on each tick. The board then settles, and the game is judged. Required.",
    ),
];

pub(crate) const SECRET_KEYS: [Key; 1] = [(
    "guess",
    "Returns a value that it might have, for all that the player can see. Bots and hints play on with that. It may use `random`; `recall` does not give it the real one. Required.",
)];

pub(crate) const BOTS_KEYS: [Key; 3] = [
    (
        "aim",
        "Returns how promising the position is, apart from its goals and its score. 100 is worth as much as 1 of a goal's `have`, or, in a level without goals, 100 points.",
    ),
    (
        "ignore",
        "An array of the remembered keys that change nothing in play, such as a count of steps. Positions that differ only in these count as one.",
    ),
    (
        "move_time",
        "The milliseconds that a bot takes over each move, in a game with a timer or a time limit.",
    ),
];

/// The keys of a widget, in the order of the fields of `WidgetHooks::shown`.
pub(crate) const WIDGET_KEYS: [Key; 6] = [
    (
        "value",
        "A number makes a counter, a text a line, and an array a row of icons; `()` hides the widget. Default: the number that is remembered under the widget's name, or 0.",
    ),
    (
        "max",
        "With this, a number makes a meter, which is full at `max`.",
    ),
    ("label", "A few words on what it is."),
    ("icon", "A board token or a sprite."),
    (
        "color",
        "The colour of its bar or its text, written as a `tint` is.",
    ),
    (
        "group",
        "Widgets of one group stand together, under this title.",
    ),
];

pub(crate) const HUD_KEYS: [Key; 9] = [
    ("score", "Show the score. Default `true`."),
    (
        "moves",
        "Show the moves used, in a level without a move limit. Default `true`.",
    ),
    ("undo", "The player may undo and redo. Default `true`."),
    ("hints", "The player may have hints. Default `true`."),
    (
        "restart",
        "The player may start the same deal over. Default `true`.",
    ),
    (
        "lesson",
        "A function that returns the line under the board, or `()` for the level's own. It is only shown.",
    ),
    ("clock", "Show the time used. Default `false`."),
    (
        "stage",
        "The game is this stage of a run; the level parameter `stage` must choose it.",
    ),
    (
        "stars",
        "What the level's `stars` are numbers of: `score`, `moves` or `other`. Only scores get a meter. By default, and whenever `score` is given without it, it is `score` if that is shown and `moves` if not.",
    ),
];

pub(crate) const STATISTIC_KEYS: [Key; 10] = [
    (
        "game",
        "Returns what a game has to show so far: a number, or `true` for 1. It is asked after each of the player's moves, may look at the game as any hook does, and gets a map: the level's `id`; `over`; `stars`; `stage`, or `()`; `unaided`, if no undo, hint or booster was used; `cleared`, the pieces; `largest_wave`, the most in one wave; `combo`, the highest; and `made`, a map of each piece's name to the number that matches have left behind.",
    ),
    (
        "level",
        "In place of `game`: returns the same for a level's record. It has no game to look at, and gets a map: `id`, `won`, `stars`, `unaided_stars`, the best `score`, and for a daily board the `days` played and the longest `streak`.",
    ),
    (
        "keep",
        "`sum` (the default) adds up all games or levels; `most` keeps the highest.",
    ),
    ("mode", "Only levels of this mode count."),
    (
        "pack",
        "Only levels of this pack count. For a mod's `level` without a `mode`, the default is the mod's own.",
    ),
    ("daily", "Only daily boards count. Default `false`."),
    (
        "label",
        "Its name on the page of statistics. Without one, it is not listed there.",
    ),
    (
        "group",
        "The heading that it and its achievements stand under. Default: the name of the mod's game.",
    ),
    ("icon", "A sprite, or an array of them, bottom first."),
    (
        "time",
        "It is a number of seconds, and is shown as a time. Default `false`.",
    ),
];

pub(crate) const ACHIEVEMENT_KEYS: [Key; 5] = [
    (
        "statistic",
        "The name of a statistic that this script has declared above. Required.",
    ),
    ("at", "The value that earns it. Default 1."),
    ("label", "Its name for the player. Required."),
    ("text", "A line on what it takes. Required."),
    ("icon", "Default: its statistic's."),
];
