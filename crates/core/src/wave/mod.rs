//! One wave: its hits, the removal of what they clear, and its score.
//!
//! A wave first finds the matches, and hits their cells and any that the mechanic or the rules
//! have asked to hit. A hit runs the hooks of the piece and layers in its cell, and these may
//! ask for more hits, which join the same wave. A wave hits each cell at most once, so it always
//! ends. Pieces that are out of hit points stay in place until then, and are removed together.
//! The wave is scored, pieces fall, and the next wave looks for matches again.
//!
//! Every way of removing a piece passes through here, so they all wear down layers and count
//! towards goals in the same way.

mod removal;

use crate::{
    Cause, Cell, CellSet, Event, Fault, Layer, Match, Piece, PieceType, Rules, Side, Subject,
    Table, Trigger, Wave,
};

/// A wave in progress.
struct RunningWave<'a> {
    table: &'a mut Table,
    rules: &'a mut dyn Rules,
    wave: Wave,
    plain: CellSet,
    /// The cells hit by each cause but a match, in the order of `CAUSES`.
    causes: [CellSet; 3],
    /// The cells of the big pieces, and on each side of the big layers, that the match or blast in
    /// hand has hit already.
    struck: [CellSet; 3],
}

const CAUSES: [Cause; 3] = [Cause::Blast, Cause::Near, Cause::Exit];

impl Table {
    /// Runs one wave, on the matches in `found` and the hits that are waiting.
    #[inline]
    pub(crate) fn run_wave(
        &mut self,
        rules: &mut dyn Rules,
        found: &mut [Match],
        matched: CellSet,
    ) -> Result<Wave, Fault> {
        self.turn.combo += 1;
        (self.turn.plain_is_stale, self.turn.rules_chose_pieces) = (false, false);
        if self.spec.features.notes_matches {
            self.match_cells.clear();
            self.match_cells.extend(found.iter().map(|one| one.cells));
        }
        let mut running = RunningWave {
            wave: Wave {
                combo: self.turn.combo,
                matches: found.len() as u32,
                ..Wave::default()
            },
            plain: self.plain(),
            table: self,
            rules,
            causes: Default::default(),
            struck: Default::default(),
        };
        running.run(found, matched).map(|()| running.wave)
    }

    /// Gives each piece and layer with such a hook its turn after a move.
    pub(crate) fn run_after_move_hooks(&mut self, rules: &mut dyn Rules) -> Result<(), Fault> {
        let trigger = Trigger::AfterMove;
        let cells = self.pieces_where(|of| of.triggers.contains(trigger))
            | self.layers_where(|of| of.triggers.contains(trigger));
        cells
            .iter()
            .try_for_each(|cell| self.run_cell_hooks(rules, trigger, cell, Cause::Match))
    }

    fn run_cell_hooks(
        &mut self,
        rules: &mut dyn Rules,
        trigger: Trigger,
        cell: Cell,
        cause: Cause,
    ) -> Result<(), Fault> {
        // A thing of several cells has its turn in its first. Matches reach big pieces another way.
        let has_big = self.spec.features.big;
        if let Some(piece) = self.board().piece(cell)
            && (!has_big || self.catalog().piece_area(self.board(), cell).first() == Some(cell))
            && !(trigger == Trigger::Near && self.catalog().piece(piece.kind).is_big())
        {
            self.run_hook(rules, trigger, Subject::Piece(cell, piece), cause)?;
        }
        for side in Side::ALL {
            if let Some(layer) = self.board().layer(side, cell)
                && (!has_big
                    || self
                        .catalog()
                        .layer_area(self.board(), layer.kind, cell)
                        .first()
                        == Some(cell))
            {
                self.run_hook(rules, trigger, Subject::Layer(cell, layer), cause)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn run_hook(
        &mut self,
        rules: &mut dyn Rules,
        trigger: Trigger,
        subject: Subject,
        cause: Cause,
    ) -> Result<(), Fault> {
        let triggers = match subject {
            Subject::Piece(_, piece) => self.catalog().piece(piece.kind).triggers,
            Subject::Layer(_, layer) => self.catalog().layer(layer.kind).triggers,
        };
        if triggers.contains(trigger) {
            rules.react(self, trigger, subject, cause)
        } else {
            Ok(())
        }
    }
}

impl RunningWave<'_> {
    #[inline]
    fn run(&mut self, found: &mut [Match], matched: CellSet) -> Result<(), Fault> {
        if self.table.events.is_some() {
            self.emit_wave_event();
            self.table.show_position();
        }
        for one in found.iter_mut() {
            let touched = (one.cells & self.table.turn.touched).iter();
            if let Some(cell) = touched.min_by_key(|&cell| self.table.terrain().frame.upright(cell))
            {
                one.cell = cell;
            }
            self.table.emit(|| Event::Matched {
                cells: one.cells,
                color: one.color,
                cell: one.cell,
            });
        }
        if self.table.spec.features.big {
            found
                .iter()
                .try_for_each(|one| self.hit_as_match(one.cells))?;
        } else {
            self.hit(matched, Cause::Match)?;
        }
        let mut next = 0;
        self.deal_waiting_hits(matched, &mut next)?;
        for one in found.iter() {
            if let Some(special) = self.rules.special_for(self.table, one)? {
                self.place_special(one, special);
            }
        }
        if next < self.table.hits.len() {
            self.deal_waiting_hits(CellSet::EMPTY, &mut next)?;
        }
        self.table.hits.clear();
        self.remove()?;
        let points = self.rules.score(self.table, &self.wave)?;
        let origin = self.table.turn.origin.take();
        self.table.add_score(points, origin);
        if self.table.events.is_some() {
            self.table.show_goals(self.rules);
            self.table.show_position();
        }
        Ok(())
    }

    /// Tells of the wave, ahead of the blasts that were set off to start it.
    fn emit_wave_event(&mut self) {
        let Some(events) = &mut self.table.events else {
            return;
        };
        let leads_in = |event: &&Event| {
            matches!(
                event,
                Event::Blasted { .. }
                    | Event::Changed { .. }
                    | Event::Said { .. }
                    | Event::Sound { .. }
                    | Event::Flew { .. }
            )
        };
        let start = events.len() - events.iter().rev().take_while(leads_in).count();
        let first_blast = events[start..]
            .iter()
            .position(|event| matches!(event, Event::Blasted { .. }));
        events.insert(
            first_blast.map_or(events.len(), |at| start + at),
            Event::Wave {
                combo: self.wave.combo,
            },
        );
    }

    /// Deals the waiting hits from `next` on, and those that they set off in turn.
    #[inline]
    fn deal_waiting_hits(&mut self, mut matched: CellSet, next: &mut usize) -> Result<(), Fault> {
        loop {
            while let Some(&(cells, cause)) = self.table.hits.get(*next) {
                *next += 1;
                if cause == Cause::Match {
                    matched |= cells - self.table.turn.hit_cells;
                }
                if cause == Cause::Match && self.table.spec.features.big {
                    self.hit_as_match(cells)?;
                } else {
                    self.struck = Default::default();
                    self.hit(cells, cause)?;
                }
            }
            if !self.table.spec.features.near || matched.is_empty() {
                return Ok(());
            }
            self.hit_neighbors(self.table.terrain().neighbors(std::mem::take(&mut matched)))?;
        }
    }

    /// Hits the cells of one match, and then each big piece next to it, once.
    #[inline(never)]
    fn hit_as_match(&mut self, cells: CellSet) -> Result<(), Fault> {
        let fresh = (cells & self.table.board().cells()) - self.table.turn.hit_cells;
        self.struck = Default::default();
        self.hit(cells, Cause::Match)?;
        if fresh.is_empty() {
            return Ok(());
        }
        let mut beside = (self.table.terrain().neighbors(cells)
            & self.table.pieces_where(PieceType::is_big))
            - self.struck[0];
        while let Some(cell) = (beside - self.table.turn.doomed).first() {
            let area = self.table.catalog().piece_area(self.table.board(), cell);
            beside -= area;
            let (Some(corner), Some(piece)) = (area.first(), self.table.board().piece(cell)) else {
                continue;
            };
            self.table.run_hook(
                self.rules,
                Trigger::Near,
                Subject::Piece(corner, piece),
                Cause::Near,
            )?;
            if self.table.catalog().piece(piece.kind).brittle {
                self.causes[1] |= area;
                self.hit_cell(cell, Cause::Near)?;
            }
        }
        Ok(())
    }

    /// `cells` lie next to a match: runs their `Near` hooks, and hits what is brittle in them.
    fn hit_neighbors(&mut self, cells: CellSet) -> Result<(), Fault> {
        let board = self.table.board();
        let notable = (board.occupied() - self.table.plain())
            | board.layered(Side::Under)
            | board.layered(Side::Over);
        for cell in (cells & notable) - self.table.turn.doomed {
            self.table
                .run_cell_hooks(self.rules, Trigger::Near, cell, Cause::Near)?;
            if self.table.turn.hit_cells.contains(cell) {
                continue;
            }
            let (board, catalog) = (self.table.board(), self.table.catalog());
            let brittle = |side: &Side| {
                board
                    .layer(*side, cell)
                    .is_some_and(|layer| catalog.layer(layer.kind).brittle)
            };
            let of = board.piece(cell).map(|piece| catalog.piece(piece.kind));
            if of.is_some_and(|of| of.brittle && !of.is_big()) {
                self.hit(CellSet::of(cell), Cause::Near)?;
            } else if let Some(side) = [Side::Over, Side::Under].into_iter().find(brittle) {
                self.table.turn.hit_cells.insert(cell);
                self.hit_layer(side, cell, Cause::Near)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn hit(&mut self, cells: CellSet, cause: Cause) -> Result<(), Fault> {
        if std::mem::take(&mut self.table.turn.plain_is_stale) {
            self.plain = self.table.plain();
        }
        let board = self.table.board();
        let fresh = (cells & board.cells()) - self.table.turn.hit_cells;
        let simple = (fresh & self.plain) - board.layered(Side::Under) - board.layered(Side::Over);
        self.table.turn.hit_cells |= fresh;
        self.table.turn.doomed |= simple;
        if let Some(index) = CAUSES.iter().position(|&other| other == cause) {
            self.causes[index] |= fresh;
        }
        (fresh - simple)
            .iter()
            .try_for_each(|cell| self.hit_cell(cell, cause))
    }

    #[inline(never)]
    fn hit_cell(&mut self, cell: Cell, cause: Cause) -> Result<(), Fault> {
        if self.table.board().layer(Side::Over, cell).is_some() {
            let shields = |layer: Layer| self.table.catalog().layer(layer.kind).shields;
            let is_shielded = self.table.board().layers(Side::Over, cell).any(shields);
            self.hit_layer(Side::Over, cell, cause)?;
            if is_shielded {
                return Ok(());
            }
        }
        let Some(piece) = self.table.board().piece(cell) else {
            return self.hit_layer(Side::Under, cell, cause);
        };
        let of = self.table.catalog().piece(piece.kind);
        let immune = match cause {
            Cause::Exit => false,
            Cause::Blast => of.indestructible || !of.blastable,
            Cause::Match | Cause::Near => of.indestructible,
        };
        let (mut cell, mut area) = (cell, CellSet::of(cell));
        if of.is_big() {
            if (self.struck[0] | self.table.turn.doomed).contains(cell) {
                return Ok(());
            }
            area = self.table.catalog().piece_area(self.table.board(), cell);
            cell = area.first().unwrap_or(cell);
            self.struck[0] |= area;
        }
        let survives = cause != Cause::Exit && !of.numbered && piece.value > 1;
        let mut subject = Subject::Piece(cell, piece);
        if survives && !immune {
            let piece = Piece {
                value: piece.value - 1,
                ..piece
            };
            for cell in area {
                self.table.state.board.set_piece(cell, Some(piece));
                self.table.emit(|| Event::Damaged { cell, piece });
            }
            subject = Subject::Piece(cell, piece);
        } else if !immune {
            self.table.turn.doomed |= area;
            self.table.turn.hit_cells |= area;
            if let Some(index) = CAUSES.iter().position(|&other| other == cause) {
                self.causes[index] |= area;
            }
        }
        if let Some(trigger) = trigger_for(cause) {
            self.table.run_hook(self.rules, trigger, subject, cause)?;
        }
        if immune {
            return Ok(());
        }
        self.table
            .run_hook(self.rules, Trigger::Hit, subject, cause)?;
        if survives {
            return Ok(());
        }
        if !self.table.turn.defused.contains(cell) {
            self.table
                .run_hook(self.rules, Trigger::Fire, subject, cause)?;
        }
        self.table
            .run_hook(self.rules, Trigger::Clear, subject, cause)?;
        area.iter()
            .try_for_each(|cell| self.hit_layer(Side::Under, cell, cause))
    }

    fn hit_layer(&mut self, side: Side, cell: Cell, cause: Cause) -> Result<(), Fault> {
        let Some(old) = self.table.board().layer(side, cell) else {
            return Ok(());
        };
        let (board, of) = (self.table.board(), self.table.catalog().layer(old.kind));
        let (mut cell, mut area) = (cell, CellSet::of(cell));
        if of.is_big() {
            area = self.table.catalog().layer_area(board, old.kind, cell);
            cell = area.first().unwrap_or(cell);
            let struck = &mut self.struck[1 + side as usize];
            // It cannot be hit until all of it has been uncovered.
            if !(area & (*struck | board.buried(old.kind))).is_empty() {
                return Ok(());
            }
            *struck |= area;
        }
        if of.indestructible {
            let felt = |trigger| {
                self.table
                    .run_hook(self.rules, trigger, Subject::Layer(cell, old), cause)
            };
            return trigger_for(cause).map_or(Ok(()), felt);
        }
        let worn = Layer {
            hp: old.hp - 1,
            ..old
        };
        let layer = Some(worn).filter(|layer| layer.hp > 0);
        for cell in area {
            self.table.state.board.set_layer(side, cell, layer);
            self.table
                .emit(|| Event::LayerChanged { cell, side, layer });
        }
        self.wave.layers += 1;
        let subject = Subject::Layer(cell, worn);
        if let Some(trigger) = trigger_for(cause) {
            self.table.run_hook(self.rules, trigger, subject, cause)?;
        }
        self.table
            .run_hook(self.rules, Trigger::Hit, subject, cause)?;
        if layer.is_none() {
            let credit = !self.table.turn.is_opponents;
            count(&mut self.table.state.tally.layers[old.kind.index()], credit);
            self.table
                .run_hook(self.rules, Trigger::Clear, subject, cause)?;
        }
        Ok(())
    }
}

/// Neighbours of a match are told before they are hit, so a hit by one triggers nothing more.
fn trigger_for(cause: Cause) -> Option<Trigger> {
    match cause {
        Cause::Match => Some(Trigger::Match),
        Cause::Blast => Some(Trigger::Blast),
        Cause::Exit => Some(Trigger::Exit),
        Cause::Near => None,
    }
}

/// Counts one more, if the player gets the `credit` for it.
#[inline]
fn count(tally: &mut u32, credit: bool) {
    *tally = tally.saturating_add(credit.into());
}
