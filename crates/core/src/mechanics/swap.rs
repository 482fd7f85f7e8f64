//! Match-3: swap two neighbours to make a match.

use crate::{
    Cell, CellSet, Color, Defaults, Fault, Gesture, Mechanic, Move, Moves, Pair, Piece, Rules,
    Table, level_matching::painted,
};

pub(crate) struct Swap;

impl Mechanic for Swap {
    fn name(&self) -> &str {
        "swap"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Swap
    }

    fn defaults(&self) -> Defaults {
        Defaults::new("classic", 8)
    }

    fn finds_matches(&self) -> bool {
        true
    }

    fn shuffles(&self) -> bool {
        true
    }

    /// No colour has three gems, or there would be no move even if all had the same.
    fn is_beyond_shuffling(&self, table: &Table) -> bool {
        let (board, spec) = (table.board(), &table.spec);
        if spec.features.jokers
            || !spec.catalog.shapes().is_empty()
            || board.of_kinds(&spec.kinds.special).len() > 1
            || !board.of_kinds(&spec.kinds.wild).is_empty()
        {
            return false;
        }
        let [right, down] = painted(board, board.colored(), Color::Red).matching_swaps(&[]);
        let movable = table.movable();
        ((right & movable.shifted(-1, 0) | down & movable.shifted(0, -1)) & movable).is_empty()
            || Color::ALL
                .into_iter()
                .all(|color| board.of_color(color).len() < 3)
    }

    fn help_line(&self) -> Option<&str> {
        Some("help.swap")
    }

    fn level_template(&self) -> Option<&str> {
        Some(include_str!("templates/swap.toml"))
    }

    fn ignored_keys(&self) -> &[&str] {
        &["image"]
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        table.list_swaps(moves);
        Ok(())
    }

    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        let cells: CellSet = made.cells().iter().copied().collect();
        if !(cells - table.board().occupied()).is_empty() {
            "nothing swaps with an empty cell"
        } else if !(cells - table.movable()).is_empty() {
            "one of the pieces cannot move"
        } else {
            "it makes no match"
        }
    }

    fn play(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        table.swap(made.first(), made.last());
        match table.pair(made.first(), made.last()) {
            Some(pair) => table.combine(rules, &pair),
            None => Ok(()),
        }
    }
}

impl Table {
    /// Lists the swaps that match-3 allows.
    #[doc(hidden)]
    #[inline]
    pub fn list_swaps(&self, moves: &mut Moves) {
        let (board, kinds) = (self.board(), &self.spec.kinds);
        let [mut right, mut down] = self.spec.matching_swaps(board);
        let (occupied, special) = (board.occupied(), board.of_kinds(&kinds.special));
        right |= special & special.shifted(-1, 0);
        down |= special & special.shifted(0, -1);
        let wild = board.of_kinds(&kinds.wild);
        if !wild.is_empty() {
            let gems = occupied - self.pieces_where(|of| !of.gem);
            right |= wild & gems.shifted(-1, 0) | gems & wild.shifted(-1, 0);
            down |= wild & gems.shifted(0, -1) | gems & wild.shifted(0, -1);
        }
        let movable = occupied - board.of_kinds(&kinds.immovable) - self.held();
        right &= movable & movable.shifted(-1, 0);
        down &= movable & movable.shifted(0, -1);
        let terrain = &self.spec.terrain;
        moves.add_swaps(right - terrain.walls_right, down - terrain.walls_below);
    }

    /// Makes a swap as match-3 does, for rules that are in the middle of a hook. If the two pieces
    /// are a pair, they are combined before the next wave.
    #[doc(hidden)]
    pub fn play_swap(&mut self, from: Cell, to: Cell) {
        self.swap(from, to);
        self.disturb();
        self.pairs.extend(self.pair(from, to));
    }

    /// Combines each pair that [`play_swap`](Self::play_swap) made and that still stands.
    #[inline(never)]
    pub(crate) fn combine_waiting_pairs(&mut self, rules: &mut dyn Rules) -> Result<(), Fault> {
        for pair in std::mem::take(&mut self.pairs) {
            if self.pair(pair.second.0, pair.first.0) == Some(pair) {
                self.combine(rules, &pair)?;
            }
        }
        Ok(())
    }

    /// The pair that a drag from `from` to `to` has just made, if it is one.
    #[inline]
    fn pair(&self, from: Cell, to: Cell) -> Option<Pair> {
        let (first, second) = (self.board().piece(to)?, self.board().piece(from)?);
        let of = |piece: Piece| self.catalog().piece(piece.kind);
        (of(first).pairs_with(of(second))).then(|| Pair::new((to, first), (from, second)))
    }

    fn combine(&mut self, rules: &mut dyn Rules, pair: &Pair) -> Result<(), Fault> {
        self.blast(CellSet::of(pair.first.0) | CellSet::of(pair.second.0));
        rules.combine(self, pair)
    }
}
