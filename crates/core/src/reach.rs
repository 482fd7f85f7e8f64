//! Which pieces can never get to an exit.

use crate::{Cell, CellSet, PieceType, Table, Triggers};

/// Nothing moves it, breaks it or asks it to act.
fn is_wall(piece: &PieceType) -> bool {
    !(piece.falls || piece.movable || piece.colored || piece.blastable || piece.brittle)
        && piece.triggers == Triggers::default()
}

impl Table {
    /// The cells whose piece leaves by an exit, but has no way to one.
    ///
    /// It floods outward from each such piece by every step that the engine could give it: a move
    /// to any side if the player can move it, a fall along its lane, and a diagonal slide. Only
    /// pieces that nothing breaks stop the flood, so it errs on the side of finding a way. Rules
    /// can still move a piece anywhere, which it cannot know.
    #[doc(hidden)]
    pub fn cut_off_from_exits(&self) -> CellSet {
        let open = self.board().cells() - self.pieces_where(is_wall);
        let movable = self.pieces_where(|of| of.movable);
        let is_cut_off = |&start: &Cell| {
            let mut reached = CellSet::of(start);
            loop {
                let mut next = self.next_in_lanes(reached);
                if movable.contains(start) {
                    next |= reached.neighbors();
                }
                if self.setup().diagonals {
                    next |= reached.shifted(1, 1) | reached.shifted(-1, 1);
                }
                if ((next & open) - reached).is_empty() {
                    return (reached & self.exits()).is_empty();
                }
                reached |= next & open;
            }
        };
        let seeking = self.pieces_where(|of| of.exits);
        seeking.iter().filter(is_cut_off).collect()
    }

    /// The cells that pieces in `cells` fall into next.
    fn next_in_lanes(&self, cells: CellSet) -> CellSet {
        let lanes = self.spec.lanes.all.iter();
        let steps = lanes.flat_map(|lane| lane.cells.windows(2));
        let from_cells = steps.filter(|step| cells.contains(step[0]));
        from_cells.map(|step| step[1]).collect()
    }
}
