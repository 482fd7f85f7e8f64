//! The seam to the rules: what a match creates, what it scores, when a goal is met.

use std::sync::Arc;

use crate::{
    ActionView, Catalog, Cause, Cell, Color, Fault, Ghost, Layer, Match, Move, Moves, Params,
    Piece, Place, Progress, Scene, Table, Trigger, Value,
};

/// What one wave cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wave {
    /// 1 in a move's first wave, and one more in each that follows.
    pub combo: u32,
    /// Gems cleared, specials included.
    pub cleared: u32,
    /// Other pieces broken.
    pub broken: u32,
    /// Pieces that left by an exit.
    pub exited: u32,
    /// Hits on layers.
    pub layers: u32,
    /// Matches found.
    pub matches: u32,
    /// The colour of the first coloured piece cleared.
    pub color: Option<Color>,
}

/// Two specials, or a wild piece and a gem, that have just been swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The piece that was dragged, and the cell that it is in now.
    pub first: (Cell, Piece),
    /// The other piece, and the cell that it is in now.
    pub second: (Cell, Piece),
}

impl Pair {
    /// The pair in which `first` was dragged.
    pub fn new(first: (Cell, Piece), second: (Cell, Piece)) -> Self {
        Self { first, second }
    }
}

/// The piece or layer whose hook runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A piece, and its cell.
    Piece(Cell, Piece),
    /// A layer, and its cell.
    Layer(Cell, Layer),
}

/// A point in a game at which the rules may act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// The board has been dealt.
    Start,
    /// A move has settled, and pieces and layers have had their turn.
    AfterMove,
}

/// One round of the show at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finale {
    /// Whether the game is already won. Goals judged at the end are still open.
    pub won: bool,
    /// 0 in the first round.
    pub round: u32,
}

impl Finale {
    /// Round `round` of the finale.
    pub fn new(won: bool, round: u32) -> Self {
        Self { won, round }
    }
}

/// The stack size for threads that play many moves. Scripted rules are safe on any thread,
/// but on a smaller stack they must map a new one for each call that they have not cached.
pub const SCRIPT_STACK: usize = 64 << 20;

/// The rules of one level. The core asks; the rules answer, and may act on the [`Table`].
///
/// An answer must follow from the arguments and the table alone, or undo, saves and bots
/// go wrong. Every method but [`fork`](Self::fork) has a default that does nothing.
#[allow(unused_variables)]
pub trait Rules: Send {
    /// The same rules, for another game or thread.
    fn fork(&self) -> Box<dyn Rules>;

    /// What the rules declare.
    fn catalog(&self) -> Arc<Catalog> {
        Arc::default()
    }

    /// A move, a deal or a question begins: the place to reset a budget.
    fn begin(&mut self) {}

    /// The questions until [`end_show`](Self::end_show) are asked only to show their answers.
    /// Bots skip them, so they must not count against any limit of the move.
    #[doc(hidden)]
    fn begin_show(&mut self) {}

    /// Those questions are over. If one failed, the move goes on without its answer.
    #[doc(hidden)]
    fn end_show(&mut self, fault: Option<&Fault>) {}

    /// The special that `found` leaves behind, and its cell.
    fn special_for(
        &mut self,
        table: &mut Table,
        found: &Match,
    ) -> Result<Option<(Cell, Piece)>, Fault> {
        Ok(None)
    }

    /// The points for a wave.
    fn score(&mut self, table: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        Ok(0)
    }

    /// The points to show on the `index`th piece that a wave clears. It must change nothing, and
    /// a fault in it does not fail the move.
    fn piece_points(&mut self, table: &mut Table, index: u32) -> Result<Option<i64>, Fault> {
        Ok(None)
    }

    /// Acts on a swapped pair. Both pieces are hit afterwards, and fire unless defused.
    fn combine(&mut self, table: &mut Table, pair: &Pair) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs the hook that `subject`'s type has for `trigger`.
    fn react(
        &mut self,
        table: &mut Table,
        trigger: Trigger,
        subject: Subject,
        cause: Cause,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// Acts at `moment`. The board settles afterwards.
    fn act(&mut self, table: &mut Table, moment: Moment) -> Result<(), Fault> {
        Ok(())
    }

    /// Plays a round of the finale, and says whether another follows once it has settled.
    fn finale(&mut self, table: &mut Table, finale: Finale) -> Result<bool, Fault> {
        Ok(false)
    }

    /// The piece that enters at the spawner `entry`, in place of one from the spawn table.
    /// It is asked only if the catalog says so.
    fn spawn(&mut self, table: &mut Table, entry: Cell) -> Result<Option<Piece>, Fault> {
        Ok(None)
    }

    /// How many of `cells` dealt pieces get each colour, in mechanics that deal from a bag.
    fn deal_counts(
        &mut self,
        table: &mut Table,
        cells: usize,
    ) -> Result<Option<[usize; 8]>, Fault> {
        Ok(None)
    }

    /// The progress of the catalog's goal `index`. It must change nothing.
    fn goal(&mut self, table: &mut Table, index: usize) -> Result<Progress, Fault> {
        Ok(Progress::default())
    }

    /// For bots: progress on goal `index` that its count does not show, in hundredths of
    /// one count. It must change nothing.
    fn aim(&mut self, table: &mut Table, index: usize) -> Result<i64, Fault> {
        Ok(0)
    }

    /// Why goal `index` can never be met, if that is plain. It must change nothing.
    fn hopeless(&mut self, table: &mut Table, index: usize) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// For solvers: a number of moves that no win from here can take less than, or `None` if
    /// there can be no win. It must change nothing.
    #[doc(hidden)]
    fn moves_needed(&mut self, table: &mut Table) -> Result<Option<u32>, Fault> {
        Ok(Some(0))
    }

    /// The stars, 0 to 3, that the game has earned. It must change nothing.
    fn stars(&mut self, table: &mut Table) -> Result<Option<u8>, Fault> {
        Ok(None)
    }

    /// The level parameters to change for the next stage of a run. It must change nothing.
    fn next_stage(&mut self, table: &mut Table) -> Result<Option<Params>, Fault> {
        Ok(None)
    }

    /// Lists the legal moves of a mode from the catalog. It must change nothing.
    fn list_moves(&mut self, table: &mut Table, moves: &mut Moves) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether a mode from the catalog allows a move that it did not list. It must change
    /// nothing.
    fn allows(&mut self, table: &mut Table, made: &Move) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Makes a legal move of a mode from the catalog. The board settles afterwards.
    fn play(&mut self, table: &mut Table, made: &Move) -> Result<(), Fault> {
        Ok(())
    }

    /// Adds the legal moves of the catalog's action `index`. It must change nothing.
    #[doc(hidden)]
    fn list_action(
        &mut self,
        table: &mut Table,
        index: usize,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// Why a move of action `index` that is not listed is illegal, unless it is legal all the
    /// same. It must change nothing.
    #[doc(hidden)]
    fn refuse_action(
        &mut self,
        table: &mut Table,
        index: usize,
        made: &Move,
    ) -> Result<Option<&'static str>, Fault> {
        Ok(Some("the rules do not allow it"))
    }

    /// Makes a legal move of action `index`. The board settles afterwards.
    #[doc(hidden)]
    fn play_action(&mut self, table: &mut Table, index: usize, made: &Move) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether a move that the mechanic allows is illegal. It must change nothing.
    #[doc(hidden)]
    fn forbids(&mut self, table: &mut Table, made: &Move) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Acts once a wave's pieces have gone and the rest have fallen.
    #[doc(hidden)]
    fn after_wave(&mut self, table: &mut Table, wave: &Wave) -> Result<(), Fault> {
        Ok(())
    }

    /// Plays a round of the opponent's turn, and says whether another follows once it has settled.
    #[doc(hidden)]
    fn opponent(&mut self, table: &mut Table, round: u32) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Acts on a tick of the catalog's timer `index`. The board settles afterwards.
    #[doc(hidden)]
    fn tick(&mut self, table: &mut Table, index: usize) -> Result<(), Fault> {
        Ok(())
    }

    /// A value that the catalog's secret `index` might have, for all that the player can see.
    #[doc(hidden)]
    fn guess(&mut self, table: &mut Table, index: usize) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    /// For bots: how promising the position is, apart from its score and its goals. It must
    /// change nothing.
    #[doc(hidden)]
    fn position_aim(&mut self, table: &mut Table) -> Result<i64, Fault> {
        Ok(0)
    }

    /// What to show of the position. It must change nothing.
    #[doc(hidden)]
    fn scene(&mut self, table: &mut Table) -> Scene {
        Scene::default()
    }

    /// How to show action `index`, if it is on offer. It must change nothing.
    #[doc(hidden)]
    fn action_view(
        &mut self,
        table: &mut Table,
        index: usize,
    ) -> Result<Option<ActionView>, Fault> {
        Ok(None)
    }

    /// What to show on the board while the player points at a move. It must change nothing.
    #[doc(hidden)]
    fn ghosts(&mut self, table: &mut Table, made: &Move) -> Result<Vec<Ghost>, Fault> {
        Ok(Vec::new())
    }

    /// The place of the rule that last changed the board, for a move that never settles.
    fn culprit(&self) -> Place {
        Place::Level
    }
}
