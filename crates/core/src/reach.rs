//! Which pieces can never get to an exit.

use crate::{Cell, CellSet, PieceType, Table, Triggers};

/// Nothing moves it, breaks it or asks it to act.
fn is_permanent(piece: &PieceType) -> bool {
    let breaks = (piece.colored || piece.blastable || piece.brittle) && !piece.indestructible;
    !(piece.falls || piece.movable || breaks) && piece.triggers == Triggers::default()
}

impl Table {
    /// The cells whose piece leaves by an exit, but has no way to one.
    ///
    /// It floods outward from each such piece by every step that the engine could give it: a move
    /// to any side if the player can move it, a fall, a diagonal slide and a ride on a belt. Only
    /// walls and pieces that nothing breaks stop the flood, so it errs on the side of finding a way. Rules
    /// can still move a piece anywhere, which it cannot know.
    #[doc(hidden)]
    pub fn cut_off_from_exits(&self) -> CellSet {
        let on_belts: CellSet = self.terrain().conveyors.iter().flatten().copied().collect();
        let open = self.board().cells() - (self.pieces_where(is_permanent) - on_belts);
        let movable = self.pieces_where(|of| of.movable);
        let is_cut_off = |&start: &Cell| {
            let mut reached = CellSet::of(start);
            loop {
                let mut next = self.carried_from(reached);
                if movable.contains(start) {
                    next |= self.terrain().neighbors(reached);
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

    /// The cells that gravity or a belt can take a piece in `cells` to.
    fn carried_from(&self, cells: CellSet) -> CellSet {
        let lanes = &self.spec.lanes;
        let falls = cells.iter().filter_map(|cell| lanes.next[cell.index()]);
        let slides = self.board().cells().iter().filter(|to| {
            self.setup().diagonals
                && lanes.corners[to.index()]
                    .iter()
                    .flatten()
                    .any(|&from| cells.contains(from))
        });
        let belts = self
            .terrain()
            .conveyors
            .iter()
            .filter(|belt| belt.iter().any(|&cell| cells.contains(cell)));
        falls
            .chain(slides)
            .chain(belts.flatten().copied())
            .collect()
    }
}
