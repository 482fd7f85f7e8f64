//! The game in mid-move, as mechanics and rules see and change it.

use std::sync::Arc;

use crate::{
    Board, Catalog, Cause, Cell, CellSet, Color, Ending, Event, LayerType, Match, Move, Pair,
    Piece, PieceType, Progress, Rng, Setup, State, Terrain, Value, scene::PositionsToShow,
    spec::Spec,
};

/// A game in the middle of a move. Changes made through it are told as events.
///
/// Hits are not dealt at once: they join the wave in progress, or else start the next.
#[derive(Debug)]
pub struct Table {
    pub(crate) spec: Arc<Spec>,
    pub(crate) state: State,
    pub(crate) seed: u64,
    pub(crate) events: Option<Vec<Event>>,
    /// The goals as the last event gave them, where that is ahead of the state.
    pub(crate) shown_goals: Option<Vec<Progress>>,
    pub(crate) turn: Turn,
    pub(crate) hits: Vec<(CellSet, Cause)>,
    /// Pieces to put down once the wave has removed what it clears.
    pub(crate) created: Vec<(Cell, Piece)>,
    /// Kept between waves for its memory alone.
    pub(crate) matches: Vec<Match>,
    /// The cells of each match of the wave in progress, if the level has a use for them.
    pub(crate) match_cells: Vec<CellSet>,
    /// Whether the level's boosters are listed and legal.
    pub(crate) has_boosters: bool,
    /// Pairs that the rules have swapped, which are still to be combined.
    pub(crate) pairs: Vec<Pair>,
    /// The cells that the last wave cleared, and for each cell what it last lost.
    pub(crate) cleared: (CellSet, [Piece; 256]),
    pub(crate) to_show: PositionsToShow,
}

/// What lasts no longer than a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    pub(crate) combo: u32,
    /// The cells that the player moved pieces to. Specials appear there in the first wave.
    pub(crate) touched: CellSet,
    /// The cell that the first wave spreads from.
    pub(crate) origin: Option<Cell>,
    /// The cells that the wave in progress has hit, each at most once.
    pub(crate) hit_cells: CellSet,
    /// The cells whose pieces the wave in progress will remove.
    pub(crate) doomed: CellSet,
    pub(crate) defused: CellSet,
    /// The rules have changed the board since it last fell.
    pub(crate) needs_falling: bool,
    /// A hook that runs outside any wave has changed the board, so there may be new matches.
    pub(crate) needs_settling: bool,
    /// The board has changed since the wave in progress noted which cells hold plain gems.
    pub(crate) plain_is_stale: bool,
    /// The rules have put a piece down, or chosen a refill's colour, since the wave began.
    pub(crate) rules_chose_pieces: bool,
    pub(crate) is_opponents: bool,
    /// A dead board is not to be shuffled now.
    pub(crate) skips_shuffle: bool,
    /// What the rules have asked to be done once the board rests.
    pub(crate) renewal: Option<Renewal>,
}

/// A way of making the whole board new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renewal {
    /// Shuffle it, as when it is dead.
    Shuffle,
    /// Deal the level's board again.
    Deal,
}

impl Turn {
    #[inline]
    fn note_board_change(&mut self) {
        (self.needs_settling, self.plain_is_stale) = (true, true);
    }
}

impl Table {
    pub(crate) fn new(spec: Arc<Spec>, state: State, seed: u64) -> Self {
        Self {
            spec,
            state,
            seed,
            events: None,
            shown_goals: None,
            turn: Turn::default(),
            hits: Vec::new(),
            created: Vec::new(),
            matches: Vec::new(),
            match_cells: Vec::new(),
            has_boosters: true,
            pairs: Vec::new(),
            cleared: (CellSet::EMPTY, [Piece::tile(0); 256]),
            to_show: PositionsToShow::default(),
        }
    }

    #[inline]
    pub(crate) fn begin(&mut self) {
        self.turn = Turn::default();
        self.hits.clear();
        self.created.clear();
        self.pairs.clear();
    }

    /// The position so far.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The seed that the level was dealt from.
    #[doc(hidden)]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.state.board
    }

    /// What the rules declared.
    #[inline]
    pub fn catalog(&self) -> &Catalog {
        &self.spec.catalog
    }

    /// The level.
    pub fn setup(&self) -> &Setup {
        &self.spec.setup
    }

    /// The colours that are dealt.
    pub fn colors(&self) -> impl Iterator<Item = Color> + use<> {
        let palette = self.spec.palette;
        Color::ALL
            .into_iter()
            .filter(move |color| palette >> color.index() & 1 == 1)
    }

    /// The cells where new pieces enter.
    pub fn spawners(&self) -> CellSet {
        self.spec.lanes.spawners
    }

    /// The cells where pieces that seek an exit leave.
    pub fn exits(&self) -> CellSet {
        self.spec.lanes.exits
    }

    /// How many cells a piece in `cell` must fall to reach an exit, if one lies on its way.
    pub fn exit_distance(&self, cell: Cell) -> Option<usize> {
        let next = |cell: &Cell| self.spec.lanes.next[cell.index()];
        std::iter::successors(Some(cell), next).position(|below| self.exits().contains(below))
    }

    /// The way that each cell falls, and the level's pipes, walls and belts.
    #[doc(hidden)]
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.spec.terrain
    }

    /// The cells of the matches or blasts that reach `cells` by `cause` in the wave in progress.
    #[doc(hidden)]
    pub fn hit_by(&self, cells: CellSet, cause: Cause) -> CellSet {
        let (reach, cause) = match cause {
            Cause::Near => (self.terrain().neighbors(cells), Cause::Match),
            _ => (cells, cause),
        };
        let matches = self.match_cells.iter().map(|&cells| (cells, Cause::Match));
        let hits = matches.chain(self.hits.iter().copied());
        let reaching = hits.filter(|&(hit, other)| other == cause && !(hit & reach).is_empty());
        reaching.fold(CellSet::EMPTY, |all, (hit, _)| all | hit) & self.board().cells()
    }

    /// The number of waves so far in this move.
    pub fn combo(&self) -> u32 {
        self.turn.combo
    }

    /// Whether the waves in progress are the opponent's.
    #[doc(hidden)]
    pub fn is_opponents_turn(&self) -> bool {
        self.turn.is_opponents
    }

    /// The pieces that the last wave cleared, each with the cell that it was in.
    #[doc(hidden)]
    pub fn cleared(&self) -> impl Iterator<Item = (Cell, Piece)> {
        let (cells, pieces) = &self.cleared;
        cells.iter().map(|cell| (cell, pieces[cell.index()]))
    }

    /// For trying hooks on samples: has it seem that the last wave cleared `piece` from `cells`.
    #[doc(hidden)]
    pub fn pretend_cleared(&mut self, cells: CellSet, piece: Piece) {
        self.cleared = (cells, [piece; 256]);
    }

    /// The cells whose pieces the wave in progress is already clearing.
    pub fn doomed(&self) -> CellSet {
        self.turn.doomed
    }

    /// The cells that the wave in progress has hit, or is about to.
    pub fn targeted(&self) -> CellSet {
        let waiting = self.hits.iter().map(|&(cells, _)| cells);
        waiting.fold(self.turn.hit_cells, |all, cells| all | cells) & self.board().cells()
    }

    /// The game's random numbers.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// The cells whose piece is of a type that passes `test`.
    #[inline]
    pub fn pieces_where(&self, test: impl Fn(&PieceType) -> bool) -> CellSet {
        let passing = self.catalog().pieces().filter(|(_, of)| test(of));
        passing.fold(CellSet::EMPTY, |cells, (kind, _)| {
            cells | self.board().of_kind(kind)
        })
    }

    /// The cells with a layer of a type that passes `test`.
    #[inline]
    pub fn layers_where(&self, test: impl Fn(&LayerType) -> bool) -> CellSet {
        let passing = self.catalog().layers().filter(|(_, of)| test(of));
        passing.fold(CellSet::EMPTY, |cells, (kind, _)| {
            cells | self.board().of_layer(kind)
        })
    }

    /// The cells whose piece the player may move.
    pub fn movable(&self) -> CellSet {
        self.board().occupied() - self.board().of_kinds(&self.spec.kinds.immovable) - self.held()
    }

    /// The cells with a layer that holds a piece in place.
    #[inline]
    pub(crate) fn held(&self) -> CellSet {
        let holding = self.spec.kinds.holding.iter();
        holding.fold(CellSet::EMPTY, |cells, &kind| {
            cells | self.board().of_layer(kind)
        })
    }

    /// The cells whose piece needs no look at its type: plain gems, as a rule.
    #[inline]
    pub(crate) fn plain(&self) -> CellSet {
        if self.spec.features.gems_have_traits {
            CellSet::EMPTY
        } else {
            self.board().one_hit_gems()
        }
    }

    /// Whether anybody is listening for events.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.events.is_some()
    }

    /// Tells of something. `event` is not even built when nobody is listening.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    /// Hits `cells` as a match does, so that their neighbours feel it.
    #[inline]
    pub fn hit(&mut self, cells: CellSet) {
        self.hits.push((cells, Cause::Match));
    }

    /// Another name for [`hit`](Self::hit).
    #[inline]
    pub fn clear(&mut self, cells: CellSet) {
        self.hit(cells);
    }

    /// Hits `cells` with a blast. To show it, emit an [`Event::Blasted`] as well.
    #[inline]
    pub fn blast(&mut self, cells: CellSet) {
        self.hits.push((cells, Cause::Blast));
    }

    /// Hits `cells` as a match next to them would hit something brittle.
    #[doc(hidden)]
    pub fn damage(&mut self, cells: CellSet) {
        self.hits.push((cells, Cause::Near));
    }

    /// Counts `number` more of a colour, a kind of piece or a kind of layer as cleared, unless it is
    /// the opponent's turn.
    #[doc(hidden)]
    pub fn add_collected(&mut self, name: &str, number: u32) {
        if let Some(count) = self
            .state
            .tally
            .count_of(&self.spec.catalog, name)
            .filter(|_| !self.turn.is_opponents)
        {
            *count = count.saturating_add(number);
        }
    }

    /// Keeps the pieces in `cells` from firing if the coming wave clears them.
    pub fn defuse(&mut self, cells: CellSet) {
        self.turn.defused |= cells;
    }

    /// Exchanges two pieces, the first having been dragged onto the second.
    #[inline]
    pub fn swap(&mut self, from: Cell, to: Cell) {
        let cells = CellSet::of(from) | CellSet::of(to);
        if (cells - self.board().cells()).is_empty() {
            self.state.board.swap(from, to);
            self.turn.touched |= cells;
            self.turn.note_board_change();
            self.emit(|| Event::Swapped { from, to });
        }
    }

    /// Moves pieces all at once, each from the first cell of its pair to the second. A piece
    /// that is landed on and does not move itself is lost.
    pub fn rearrange(&mut self, moves: &[(Cell, Cell)]) {
        self.state.board.rearrange(moves);
        self.turn.note_board_change();
        self.emit(|| Event::Moved {
            moves: moves.to_vec(),
        });
    }

    /// Has the move's first wave spread outward from `cell`, and show its score there.
    pub fn spread_from(&mut self, cell: Cell) {
        self.turn.origin = Some(cell);
    }

    /// Marks `cells` as moved by the player, so that the first wave's specials appear there.
    pub fn touch(&mut self, cells: CellSet) {
        self.turn.touched |= cells;
    }

    /// Has a move of the rules' own spread from its first cell, and leave specials in its last.
    pub(crate) fn begin_at(&mut self, made: &Move) {
        if !made.cells().is_empty() {
            self.spread_from(made.first());
            self.touch(CellSet::of(made.last()));
        }
    }

    /// Has the board made new once it rests.
    #[doc(hidden)]
    pub fn renew(&mut self, renewal: Renewal) {
        self.turn.renewal = Some(renewal);
        self.turn.note_board_change();
    }

    /// Has what the rules have done so far shown to its end, and then a pause, before the rest.
    #[doc(hidden)]
    pub fn beat(&mut self, milliseconds: u32) {
        self.show_position();
        self.emit(|| Event::Beat { milliseconds });
    }

    /// Has the board fall, even if no wave follows.
    pub fn disturb(&mut self) {
        self.turn.needs_falling = true;
        self.turn.note_board_change();
    }

    /// Gives a piece of a coloured kind a random colour, unless it has one.
    #[inline]
    pub(crate) fn with_color(&mut self, mut piece: Piece) -> Piece {
        if piece.color.is_none() && self.catalog().piece(piece.kind).colored {
            piece.color = Some(self.spec.colors.draw(&mut self.state.rng));
        }
        piece
    }

    /// Adds `points`, which may be negative, and shows them at `cell`. In an opponent's turn they
    /// are the opponent's.
    #[inline]
    pub fn add_score(&mut self, points: i64, cell: Option<Cell>) {
        if self.turn.is_opponents {
            let theirs = &mut self.state.counters.opponent_score;
            *theirs = theirs.saturating_add(points);
            return;
        }
        self.state.counters.score = self.state.counters.score.saturating_add(points);
        if points != 0 {
            self.emit(|| Event::Scored { points, cell });
        }
    }

    /// Raises or lowers the limits on moves and on time, where the level has them.
    pub fn extend_limits(&mut self, moves: i64, milliseconds: i64) {
        let counters = &mut self.state.counters;
        counters.extra_moves = counters.extra_moves.saturating_add(moves);
        counters.extra_ms = counters.extra_ms.saturating_add(milliseconds);
        let (moves_left, time_left) = (self.state.moves_left(), self.state.time_left());
        self.emit(|| Event::Limits {
            moves_left,
            time_left,
        });
    }

    /// Keeps `value` in the state as `key`, or forgets `key`.
    pub fn remember(&mut self, key: &Arc<str>, value: Option<Value>) {
        let memory = &mut self.state.memory;
        match (memory.binary_search_by(|(name, _)| name.cmp(key)), value) {
            (Ok(index), Some(value)) => memory[index].1 = value.into(),
            (Ok(index), None) => drop(memory.remove(index)),
            (Err(index), Some(value)) => memory.insert(index, (Arc::clone(key), value.into())),
            (Err(_), None) => {}
        }
    }

    /// Ends the game as won once the move has settled.
    pub fn win(&mut self) {
        self.state.ending = Some(Ending::Goals);
    }

    /// Ends the game as lost once the move has settled, unless the move also wins it.
    pub fn lose(&mut self, reason: &Arc<str>) {
        self.state
            .ending
            .get_or_insert_with(|| Ending::Rules(Arc::clone(reason)));
    }
}
