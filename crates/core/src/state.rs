//! Everything about a game that changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Board, Catalog, Color, Counts, Kind, LayerKind, Moves, Rng, Value,
    catalog::{MAX_LAYERS, MAX_PIECES},
    reads::Reads,
    spec::Spec,
};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It goes on.
    Playing,
    /// Every goal was met.
    Won,
    /// It ended with a goal unmet, or the rules called it lost.
    Lost,
    /// It had no goals, and is over.
    Finished,
}

impl Status {
    /// The word that scripts and JSON use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Finished => "finished",
        }
    }
}

/// What brought a game to its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The goals were met, or the rules called it won.
    Goals,
    /// The move limit was reached.
    OutOfMoves,
    /// The time limit was reached.
    OutOfTime,
    /// No legal move was left.
    NoMoves,
    /// The rules called it lost. The text is a key in the language file, or else the reason.
    Rules(Arc<str>),
}

/// How far one goal has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// What has been reached.
    pub have: i64,
    /// What must be reached.
    pub need: i64,
    /// Whether the goal is met.
    pub met: bool,
}

/// What has left the board so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Collected {
    pub(crate) colors: [u32; 8],
    pub(crate) pieces: [u32; MAX_PIECES],
    pub(crate) layers: [u32; MAX_LAYERS],
}

impl Collected {
    /// The count of the colour, the kind of piece or the kind of layer called `name`.
    pub(crate) fn count_of(&mut self, catalog: &Catalog, name: &str) -> Option<&mut u32> {
        if let Some(color) = Color::parse(name) {
            Some(&mut self.colors[color.index()])
        } else if let Some(kind) = catalog.find_piece(name) {
            Some(&mut self.pieces[kind.index()])
        } else {
            Some(&mut self.layers[catalog.find_layer(name)?.index()])
        }
    }
}

/// The plain numbers of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) score: i64,
    pub(crate) moves_used: u32,
    /// Moves that the rules have granted or taken.
    pub(crate) extra_moves: i64,
    pub(crate) elapsed_ms: u64,
    pub(crate) extra_ms: i64,
    pub(crate) shuffles: u32,
    /// The finale has run, and must not pay again when a reload judges the game anew.
    pub(crate) closed: bool,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) opponent_score: i64,
    /// The steps of the tutorial that are done.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) tutorial_step: u32,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

/// A position, with all that a game needs to go on from it. It is never half-way through
/// a move. `clone_from` reuses memory, so that bots can try moves without allocating.
#[derive(Debug, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) rng: Rng,
    pub(crate) counters: Counters,
    pub(crate) tally: Collected,
    pub(crate) move_limit: Option<u32>,
    pub(crate) time_limit: Option<u32>,
    pub(crate) status: Status,
    /// While the game goes on, this is set only by the rules calling it won or lost.
    pub(crate) ending: Option<Ending>,
    pub(crate) reads: Reads,
    pub(crate) goals: Vec<Progress>,
    pub(crate) legal: Moves,
    /// Sorted by key. Copies of a position share the values.
    pub(crate) memory: Vec<(Arc<str>, Arc<Value>)>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            rng: self.rng.clone(),
            ending: self.ending.clone(),
            reads: Reads::default(),
            goals: self.goals.clone(),
            legal: self.legal.clone(),
            memory: self.memory.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.copy_position_from(source);
        self.goals.clone_from(&source.goals);
        self.legal.clone_from(&source.legal);
    }
}

impl State {
    /// Copies all but the goals and the legal moves, which follow from the rest.
    #[inline]
    pub(crate) fn copy_position_from(&mut self, source: &Self) {
        let Self {
            board,
            rng,
            counters,
            tally,
            move_limit,
            time_limit,
            status,
            ending,
            reads: _,
            goals: _,
            legal: _,
            memory,
        } = source;
        self.board.clone_from(board);
        self.rng.clone_from(rng);
        (self.counters, self.tally, self.status) = (*counters, *tally, *status);
        (self.move_limit, self.time_limit) = (*move_limit, *time_limit);
        self.ending.clone_from(ending);
        // Most entries are the same as before, and counting a reference is slow.
        self.memory.truncate(memory.len());
        for (own, (key, value)) in self.memory.iter_mut().zip(memory) {
            if !Arc::ptr_eq(&own.0, key) {
                own.0 = Arc::clone(key);
            }
            if !Arc::ptr_eq(&own.1, value) {
                own.1 = Arc::clone(value);
            }
        }
        self.memory.extend_from_slice(&memory[self.memory.len()..]);
    }

    pub(crate) fn new(spec: &Spec, seed: u64) -> Self {
        Self {
            board: spec.board.clone(),
            rng: Rng::new(seed),
            counters: Counters::default(),
            tally: Collected {
                colors: [0; 8],
                pieces: [0; MAX_PIECES],
                layers: [0; MAX_LAYERS],
            },
            move_limit: spec.setup.moves,
            time_limit: spec.setup.time,
            status: Status::Playing,
            ending: None,
            reads: Reads::default(),
            goals: vec![Progress::default(); spec.catalog.goals.len()],
            legal: Moves::default(),
            memory: Vec::new(),
        }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The score.
    #[inline]
    pub fn score(&self) -> i64 {
        self.reads.note(Counts::SCORE);
        self.counters.score
    }

    /// The points made in an opponent's turns.
    pub fn opponent_score(&self) -> i64 {
        self.reads.note(Counts::SCORE);
        self.counters.opponent_score
    }

    /// The moves made so far.
    #[inline]
    pub fn moves_used(&self) -> u32 {
        self.reads.note(Counts::MOVES);
        self.counters.moves_used
    }

    /// The moves left, if there is a limit.
    #[inline]
    pub fn moves_left(&self) -> Option<u32> {
        let left = self.moves_to_limit()?;
        self.reads.note(Counts::MOVES);
        Some(left)
    }

    /// The moves left, for the one test that ends the game. That does not count as reading them.
    #[inline]
    pub(crate) fn moves_to_limit(&self) -> Option<u32> {
        let left = i64::from(self.move_limit?) - i64::from(self.counters.moves_used);
        Some(
            left.saturating_add(self.counters.extra_moves)
                .clamp(0, u32::MAX.into()) as u32,
        )
    }

    /// The milliseconds that have been waited.
    pub fn elapsed(&self) -> u64 {
        self.reads.note(Counts::TIME);
        self.counters.elapsed_ms
    }

    /// The milliseconds left, if there is a limit.
    #[inline]
    pub fn time_left(&self) -> Option<u64> {
        let left = self.time_to_limit()?;
        self.reads.note(Counts::TIME);
        Some(left)
    }

    /// As [`moves_to_limit`](Self::moves_to_limit), for the time.
    #[inline]
    pub(crate) fn time_to_limit(&self) -> Option<u64> {
        let limit =
            (u64::from(self.time_limit?) * 1000).saturating_add_signed(self.counters.extra_ms);
        Some(limit.saturating_sub(self.counters.elapsed_ms))
    }

    /// The counts that have been read from this very value since this was last asked. Restoring a
    /// position into it does not change that.
    #[doc(hidden)]
    #[inline]
    pub fn take_reads(&self) -> Counts {
        self.reads.take()
    }

    /// How many times a dead board has been shuffled.
    pub fn shuffles(&self) -> u32 {
        self.counters.shuffles
    }

    /// How the game stands.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// What ended the game, once it is over.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The progress of each of the catalog's goals.
    #[inline]
    pub fn goals(&self) -> &[Progress] {
        &self.goals
    }

    /// The legal moves. There are none once the game is over. Until then there is at least one,
    /// unless the rules have a timer, which may bring one later.
    #[inline]
    pub fn legal_moves(&self) -> &Moves {
        &self.legal
    }

    /// How many pieces of `color` have been cleared.
    #[inline]
    pub fn collected_color(&self, color: Color) -> u32 {
        self.tally.colors[color.index()]
    }

    /// How many pieces of `kind` have been cleared.
    #[inline]
    pub fn collected_pieces(&self, kind: Kind) -> u32 {
        self.tally.pieces[kind.index()]
    }

    /// How many layers of `kind` have lost their last hit point.
    #[inline]
    pub fn collected_layers(&self, kind: LayerKind) -> u32 {
        self.tally.layers[kind.index()]
    }

    /// All that the rules have remembered, sorted by key.
    pub fn memory(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.memory.iter().map(|(key, value)| (&**key, &**value))
    }

    /// What the rules have remembered as `key`.
    pub fn recall(&self, key: &str) -> Option<&Value> {
        self.recall_shared(key).map(|value| &**value)
    }

    /// The same, in a form that tells at a glance whether it is still the same value.
    #[doc(hidden)]
    #[inline]
    pub fn recall_shared(&self, key: &str) -> Option<&Arc<Value>> {
        let found = self.memory.iter().find(|(name, _)| **name == *key);
        found.map(|(_, value)| value)
    }
}
