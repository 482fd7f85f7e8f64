//! The hooks that a mod defines by name. The loader and the reference both read these.

/// What a hook may do, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// Look at all but the secrets. Bots and hints see what such a hook answers.
    Public,
    Read,
    /// Also draw random numbers and remember things.
    Remember,
    Act,
}

impl Access {
    pub(crate) fn limit(self) -> &'static str {
        match self {
            Self::Public | Self::Read => {
                "can only look at the game: it cannot change it or draw random numbers"
            }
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
