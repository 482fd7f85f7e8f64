//! Every hook and every key of a declaration. The loader and the reference both read these.

use gridfall_core::Trigger;

/// What a hook may do, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Read,
    /// Also draw random numbers and remember things.
    Remember,
    Act,
}

impl Access {
    pub(crate) fn limit(self) -> &'static str {
        match self {
            Self::Read => "can only look at the game: it cannot change it or draw random numbers",
            Self::Remember | Self::Act => {
                "can draw random numbers and remember things, but cannot change the game"
            }
        }
    }
}

/// A hook that a mod defines as a function of this name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlobalHook {
    SpecialFor,
    Score,
    Combine,
    Start,
    AfterMove,
    Finale,
    SpawnTable,
    SpawnAt,
    DealCounts,
    Goals,
    Stars,
    NextStage,
    PiecePoints,
}

pub(crate) struct GlobalHookInfo {
    pub(crate) id: GlobalHook,
    pub(crate) name: &'static str,
    /// The name of its one argument, or empty.
    pub(crate) argument: &'static str,
    pub(crate) access: Access,
    pub(crate) doc: &'static str,
}

const fn hook(
    id: GlobalHook,
    name: &'static str,
    argument: &'static str,
    access: Access,
    doc: &'static str,
) -> GlobalHookInfo {
    GlobalHookInfo {
        id,
        name,
        argument,
        access,
        doc,
    }
}

pub(crate) const GLOBALS: [GlobalHookInfo; 13] = [
    hook(
        GlobalHook::SpecialFor,
        "special_for",
        "m",
        Access::Act,
        "The piece that the Match `m` leaves behind, or `()`. It takes the match's colour and appears at `m.cell`; `#{ piece: \"bomb\", cell: c }` asks for another cell of the match.",
    ),
    hook(
        GlobalHook::Score,
        "score",
        "wave",
        Access::Act,
        "The points for a Wave, once its pieces are gone and before the rest fall.",
    ),
    hook(
        GlobalHook::Combine,
        "combine",
        "pair",
        Access::Act,
        "Acts on a Pair: two specials, or a wild piece and a gem, that were swapped. Both are then hit, and fire unless defused.",
    ),
    hook(
        GlobalHook::Start,
        "start",
        "",
        Access::Act,
        "Acts once the board is dealt.",
    ),
    hook(
        GlobalHook::AfterMove,
        "after_move",
        "",
        Access::Act,
        "Acts once a move has settled and pieces have had their own `after_move`. The board settles again before the goals are checked.",
    ),
    hook(
        GlobalHook::Finale,
        "finale",
        "end",
        Access::Act,
        "Acts when the game is over, before `at_end` goals are judged. If it returns `true`, the board settles and it is called again.",
    ),
    hook(
        GlobalHook::SpawnTable,
        "spawn_table",
        "",
        Access::Read,
        "What refills are drawn from, as a map of pieces to weights: `#{ \"?\": 95, \"?:bomb\": 5 }`. It is asked once, before there is a game.",
    ),
    hook(
        GlobalHook::SpawnAt,
        "spawn_at",
        "cell",
        Access::Remember,
        "The piece that enters next at the spawner `cell`, or `()` to draw from the spawn table.",
    ),
    hook(
        GlobalHook::DealCounts,
        "deal_counts",
        "cells",
        Access::Remember,
        "How many of the `cells` random gems of a deal get each colour, as an array in the order of `colors()`, or `()` for pure chance.",
    ),
    hook(
        GlobalHook::Goals,
        "goals",
        "written",
        Access::Read,
        "The level's goals, given the array of maps that it wrote. It is asked once, before there is a game.",
    ),
    hook(
        GlobalHook::Stars,
        "stars",
        "",
        Access::Read,
        "The stars earned so far, 0 to 3. Without this hook a win earns three.",
    ),
    hook(
        GlobalHook::NextStage,
        "next_stage",
        "",
        Access::Read,
        "A map of the `[params]` to change for the next stage of a run, or `()` if the run ends here.",
    ),
    hook(
        GlobalHook::PiecePoints,
        "piece_points",
        "index",
        Access::Read,
        "The points to show on each piece that a wave clears, counted from 0 outward from a tap, or `()`. It adds nothing to the score.",
    ),
];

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

pub(crate) const LOOK_KEYS: [Key; 4] = [
    (
        "art",
        "Its sprite; `{color}` and `{hp}` are filled in. By default a coloured piece has the gem's, and anything else its own name.",
    ),
    ("badge", "A sprite drawn on top."),
    ("sound", "The sound of it being hit or cleared."),
    (
        "effect",
        "How its blast is shown: `beam`, `shock` (the default), `arcs`, `missile` or `none`.",
    ),
];

pub(crate) const EFFECTS: [&str; 5] = ["beam", "shock", "arcs", "missile", "none"];

pub(crate) const PIECE_KEYS: [Key; 11] = [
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
    ("exits", "It leaves the board at an exit. Default `false`."),
    ("hp", "The hits that it takes, 1 to 255. Default 1."),
    (
        "number",
        "It shows a number, which starts at this, and goes in one hit.",
    ),
];

pub(crate) const LAYER_KEYS: [Key; 5] = [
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
        "The keys that a level gives, each with its type: `count` (1 or more), `number`, `color`, `piece`, `layer`, `thing` (any of those three) or `text`. A `?` after the type makes the key optional; it is then `()` if left out.",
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
    Hopeless,
    Label,
    Icon,
}

pub(crate) const GOAL_HOOKS: [Key; 7] = [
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

pub(crate) const MODE_KEYS: [Key; 3] = [
    (
        "gesture",
        "`tap` (one cell), `swap` (two neighbours), `line` (two cells of a row or column) or `path` (a trail of touching cells). Required.",
    ),
    (
        "matches",
        "Runs of three and shapes clear by themselves. Default `true`.",
    ),
    ("gravity", "Pieces fall and gaps refill. Default `true`."),
];

/// The hooks of a mode, in the order of their slots.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ModeHook {
    Moves,
    Allows,
    Play,
}

pub(crate) const MODE_HOOKS: [Key; 3] = [
    (
        "moves",
        "Returns the legal moves, each an array of cells. Hints and bots choose from these, and with none the board is dead. Required.",
    ),
    (
        "allows",
        "Gets the cells of a gesture that `moves` did not list, and returns whether it is legal all the same.",
    ),
    (
        "play",
        "Gets the cells of a legal move, and makes it. The board then settles. Required.",
    ),
];

pub(crate) const HUD_KEYS: [Key; 4] = [
    ("score", "Show the score. Default `true`."),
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
