//! Putting pieces and layers on the board, and taking them off, without a hit.

use smallvec::SmallVec;

use crate::{
    Cell, CellSet, Event, Layer, LayerKind, Piece, Side, Table, areas::rectangle, board::MAX_STACK,
};

type Stack = SmallVec<[Layer; MAX_STACK + 1]>;

impl Table {
    /// Puts `piece` in `cell`, or empties it, without a hit or a score. A coloured kind
    /// without a colour gets a random one. If the wave is clearing the cell, the piece
    /// appears afterwards.
    ///
    /// A piece of several cells has its top left corner in `cell`, and is put only if it fits, in
    /// cells that no wave is clearing.
    /// One that is in the way goes whole.
    pub fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        if !self.spec.features.big {
            return self.put_in_one(cell, piece);
        }
        let size = piece.map_or((1, 1), |piece| self.catalog().piece(piece.kind).size);
        let Some(area) = self.whole_rectangle(cell, size) else {
            return;
        };
        // A part would appear now, and the rest only after the wave.
        if area.len() > 1 && !(area & self.turn.doomed).is_empty() {
            return;
        }
        let in_the_way = area
            .iter()
            .flat_map(|cell| self.catalog().piece_area(self.board(), cell));
        for rest in in_the_way.collect::<CellSet>() - area {
            self.put_in_one(rest, None);
        }
        area.iter().for_each(|cell| self.put_in_one(cell, piece));
    }

    fn put_in_one(&mut self, cell: Cell, piece: Option<Piece>) {
        if !self.board().cells().contains(cell) {
            return;
        }
        let piece = piece.map(|piece| self.with_color(piece));
        self.turn.rules_chose_pieces = true;
        if self.turn.doomed.contains(cell) {
            self.created.extend(piece.map(|piece| (cell, piece)));
        } else {
            self.state.board.set_piece(cell, piece);
            self.disturb();
            self.emit(|| Event::Changed { cell, piece });
        }
    }

    /// Has `piece` appear in `cell` if the wave in progress, or else the next, clears it.
    pub fn leave_behind(&mut self, cell: Cell, piece: Piece) {
        let piece = self.with_color(piece);
        if !self.catalog().piece(piece.kind).is_big() {
            self.created.push((cell, piece));
        }
    }

    /// Whether `moves` would move, or land on, a part of a big piece without moving it whole.
    #[doc(hidden)]
    pub fn tears_a_piece(&self, moves: &[(Cell, Cell)]) -> bool {
        let shift = |cell: Cell| {
            let &(from, to) = moves.iter().find(|&&(from, _)| from == cell)?;
            Some((to.x().wrapping_sub(from.x()), to.y().wrapping_sub(from.y())))
        };
        if !self.spec.features.big {
            return false;
        }
        let touched: CellSet = moves.iter().flat_map(|&(from, to)| [from, to]).collect();
        let kinds = self.catalog().pieces().filter(|(_, of)| of.is_big());
        let areas = kinds.flat_map(|(kind, _)| self.catalog().piece_areas(self.board(), kind));
        areas
            .filter(|&area| !(area & touched).is_empty())
            .any(|area| {
                let first = area.first().and_then(shift);
                first.is_none() || area.iter().any(|cell| shift(cell) != first)
            })
    }

    /// The rectangle of `size` from `corner`, if all of it is on the board.
    fn whole_rectangle(&self, corner: Cell, size: (u8, u8)) -> Option<CellSet> {
        let area = rectangle(corner, size) & self.board().cells();
        (area.len() == usize::from(size.0.max(1)) * usize::from(size.1.max(1))).then_some(area)
    }

    /// Lays `layer` in place of the top one on one side of `cell`, or removes that one, without a hit.
    pub fn set_layer(&mut self, side: Side, cell: Cell, layer: Option<Layer>) {
        let top = self.board().layer(side, cell).map(|top| top.kind);
        match layer.filter(|layer| layer.hp > 0) {
            Some(layer) => self.lay(side, cell, layer, true),
            None if top.is_some() => self.erase_from(side, cell, top),
            None => self.edit_layers(side, cell, |_| {}),
        }
    }

    /// Lays `layer` on top of those on its side of `cell`, if there is room.
    #[doc(hidden)]
    pub fn add_layer(&mut self, cell: Cell, layer: Layer) {
        self.lay(self.catalog().layer(layer.kind).side, cell, layer, false);
    }

    /// Takes the layer of `kind` away from `cell`, on top or not, with all of its cells.
    #[doc(hidden)]
    pub fn erase_layer(&mut self, cell: Cell, kind: LayerKind) {
        self.erase_from(self.catalog().layer(kind).side, cell, Some(kind));
    }

    fn erase_from(&mut self, side: Side, cell: Cell, kind: Option<LayerKind>) {
        let Some(kind) = kind.filter(|&kind| self.board().layer_of_kind(kind, cell).is_some())
        else {
            return;
        };
        for cell in self.catalog().layer_area(self.board(), kind, cell) {
            self.edit_layers(side, cell, |stack| stack.retain(|layer| layer.kind != kind));
        }
    }

    /// A stack has each kind once, so a kind that is there already only gets the new hit points.
    fn lay(&mut self, side: Side, corner: Cell, layer: Layer, replaces: bool) {
        let Some(area) = self.whole_rectangle(corner, self.catalog().layer(layer.kind).size) else {
            return;
        };
        let has_room = |cell| {
            replaces
                || self
                    .board()
                    .layers(side, cell)
                    .filter(|it| it.kind != layer.kind)
                    .count()
                    < MAX_STACK
        };
        if !area.iter().all(has_room) {
            return;
        }
        // A big layer goes whole. In the other cells, a small top one makes way.
        let mut making_way = if replaces { area } else { CellSet::EMPTY };
        if self.spec.features.big {
            let tops: Vec<_> = making_way
                .iter()
                .filter_map(|cell| Some((cell, self.board().layer(side, cell)?.kind)))
                .collect();
            for (cell, kind) in tops {
                if self.catalog().layer(kind).is_big() {
                    making_way.remove(cell);
                    self.erase_from(side, cell, Some(kind).filter(|&kind| kind != layer.kind));
                }
            }
            for cell in area {
                if self.catalog().layer_area(self.board(), layer.kind, cell) != area {
                    self.erase_from(side, cell, Some(layer.kind));
                }
            }
        }
        for cell in area {
            self.edit_layers(side, cell, |stack| {
                match stack.iter_mut().find(|it| it.kind == layer.kind) {
                    Some(same) => *same = layer,
                    None => {
                        stack
                            .truncate(stack.len().saturating_sub(making_way.contains(cell).into()));
                        stack.push(layer);
                    }
                }
            });
        }
    }

    fn edit_layers(&mut self, side: Side, cell: Cell, edit: impl FnOnce(&mut Stack)) {
        if self.board().cells().contains(cell) {
            let mut stack: Stack = self.board().layers(side, cell).collect();
            let before = stack.len();
            edit(&mut stack);
            self.state.board.set_layers(side, cell, &stack);
            self.disturb();
            self.emit_layers(side, cell, before);
        }
    }

    /// Tells of the layers on one side of `cell`, where there were `before` of them.
    pub(crate) fn emit_layers(&mut self, side: Side, cell: Cell, before: usize) {
        if self.is_recording() {
            let layers: Vec<_> = self.board().layers(side, cell).collect();
            self.emit(|| match before.max(layers.len()) {
                0 | 1 => Event::LayerChanged {
                    cell,
                    side,
                    layer: layers.first().copied(),
                },
                _ => Event::Stacked { cell, side, layers },
            });
        }
    }
}
