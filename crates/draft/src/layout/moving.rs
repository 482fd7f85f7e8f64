//! Resizing, moving, mirroring and pasting. Whatever names a cell goes along with it.

use gridfall_core::{Cell, CellSet, Direction, Gravity, MAX_SIDE, Move};

use super::area::{Point, point};
use super::{Area, Axis, Layout, Spot};

/// Where each cell goes, or `None` if it is gone.
type CellMap<'a> = &'a dyn Fn(Cell) -> Option<Cell>;

impl Layout {
    /// Adds `lines` columns or rows at the edge that lies in `side`, or takes as many away.
    pub fn grow(&mut self, side: Direction, lines: i32) {
        let grown = |old: u8| (i32::from(old) + lines).clamp(2, MAX_SIDE.into());
        let (old_width, old_height) = (i32::from(self.width), i32::from(self.height));
        let (width, height) = match side {
            Direction::Left | Direction::Right => (grown(self.width), old_height),
            Direction::Up | Direction::Down => (old_width, grown(self.height)),
        };
        let shift = match side {
            Direction::Left | Direction::Up => (width - old_width, height - old_height),
            Direction::Right | Direction::Down => (0, 0),
        };
        self.reframe((width as u8, height as u8), shift);
    }

    /// The part in `area` as a board of its own, for [`paste`](Self::paste).
    #[must_use]
    pub fn copy(&self, area: Area) -> Self {
        let (mut part, (x, y)) = (self.clone(), point(area.first));
        part.reframe(area.size(), (-x, -y));
        part
    }

    /// Lays `part` over the board, with its top left cell at `x, y`. What sticks out is left off.
    pub fn paste(&mut self, part: &Self, (x, y): (i32, i32)) {
        let (grid, mut part) = (self.area(), part.clone());
        let land = |cell: Cell| on(grid, (point(cell).0 + x, point(cell).1 + y));
        let covered: CellSet = part.cells().filter_map(land).collect();
        let one_way = self.one_way().filter(|_| part.one_way().is_some());
        self.clear(covered);
        for (cell, spot) in part.cells().zip(&part.spots) {
            if let Some(cell) = land(cell) {
                // The part may come from a level with another legend.
                self.set_token(cell, &spot.token);
                self.set_flow(cell, one_way.filter(|_| self.is_cell(cell)).or(spot.flow));
            }
        }
        part.move_terrain(&land);
        for (a, b) in part.walls.iter().filter_map(|&(a, b)| land(a).zip(land(b))) {
            self.set_wall(a, b, true);
        }
        self.conveyors.extend(part.conveyors);
        self.portals.extend(part.portals);
        // A list would replace the default, which the rest of the board relies on.
        for (own, more) in [
            (&mut self.spawners, part.spawners),
            (&mut self.exits, part.exits),
        ] {
            own.iter_mut()
                .for_each(|own| own.extend(more.iter().flatten()));
        }
    }

    /// Moves `area` by `dx, dy`, over whatever is there.
    pub fn shift(&mut self, area: Area, (dx, dy): (i32, i32)) {
        self.transform(area, &|(x, y)| (x + dx, y + dy), &|way| way);
    }

    /// Mirrors `area`. A board whose cells all fall one way goes on falling that way.
    pub fn flip(&mut self, area: Area, axis: Axis) {
        let keeps_flow = self.one_way().is_some();
        let turn = |way| if keeps_flow { way } else { axis.turn(way) };
        self.transform(area, &|at| area.reflect(axis, at), &turn);
        if area == self.area() {
            for made in self
                .tutorial
                .iter_mut()
                .filter_map(|(_, made)| made.as_mut())
            {
                if let Some(direction) = made.direction() {
                    *made = Move::toward(axis.turn(direction));
                }
            }
        }
    }

    fn one_way(&self) -> Option<Direction> {
        match self.gravity() {
            Gravity::Board(direction) => Some(direction),
            _ => None,
        }
    }

    /// Gives the grid a new size, and moves all that is in it by `shift`.
    fn reframe(&mut self, (width, height): (u8, u8), shift: Point) {
        let (old, usual) = (self.clone(), self.usual_flow());
        (self.width, self.height) = (width, height);
        let spot = |cell: Cell| {
            let kept = cell
                .offset(-shift.0, -shift.1)
                .and_then(|from| old.spot(from));
            kept.cloned().unwrap_or(Spot::new(&old.fill, Some(usual)))
        };
        self.spots = self.cells().map(spot).collect();
        let grid = self.area();
        let land = |cell: Cell| on(grid, point(cell.offset(shift.0, shift.1)?));
        self.walls = old
            .walls
            .iter()
            .filter_map(|&(a, b)| land(a).zip(land(b)))
            .collect();
        self.move_marks(&land);
    }

    /// Takes each cell of `area` to another place. A wall on its border goes with it.
    fn transform(
        &mut self,
        area: Area,
        to: &dyn Fn(Point) -> Point,
        turn: &dyn Fn(Direction) -> Direction,
    ) {
        let (old, grid, usual) = (self.clone(), self.area(), self.usual_flow());
        let moving = area.cells() & grid.cells();
        let land = |cell: Cell| on(grid, to(point(cell)));
        let covered: CellSet = moving.iter().filter_map(land).collect();
        for cell in moving {
            self.put(cell, Spot::new(&old.fill, Some(usual)));
        }
        for cell in moving {
            if let Some((target, mut spot)) = land(cell).zip(old.spot(cell).cloned()) {
                spot.flow = spot.flow.map(turn);
                self.put(target, spot);
            }
        }
        self.walls.clear();
        for &(a, b) in &old.walls {
            let wall = match moving.contains(a) || moving.contains(b) {
                true => land(a).zip(land(b)),
                false => Some((a, b)).filter(|_| !covered.contains(a) || !covered.contains(b)),
            };
            let is_new = |&(a, b): &(Cell, Cell)| !self.has_wall(a, b);
            self.walls.extend(wall.filter(is_new));
        }
        self.drop_stray_walls(covered);
        self.move_marks(&|cell| match moving.contains(cell) {
            true => land(cell),
            false => (!covered.contains(cell)).then_some(cell),
        });
    }

    /// Moves the terrain but for walls, and the cells of spawn rules and of the tutorial.
    pub(super) fn move_marks(&mut self, to: CellMap) {
        self.move_terrain(to);
        for cells in self.spawns_at.iter_mut().flatten() {
            *cells = moved(cells, to);
        }
        for (cells, made) in &mut self.tutorial {
            *cells = moved(cells, to);
            *made = made.take().and_then(|made| moved_move(made, to));
        }
    }

    /// Moves belts, portals, spawners and exits. A belt that is torn goes on as several.
    pub(crate) fn move_terrain(&mut self, to: CellMap) {
        self.move_belts(to);
        self.portals = self
            .portals
            .iter()
            .filter_map(|&(a, b)| to(a).zip(to(b)))
            .collect();
        for listed in [&mut self.spawners, &mut self.exits] {
            if let Some(cells) = listed.as_ref().filter(|cells| !cells.is_empty()) {
                *listed = Some(moved(cells, to)).filter(|cells| !cells.is_empty());
            }
        }
    }

    pub(crate) fn move_belts(&mut self, to: CellMap) {
        for belt in std::mem::take(&mut self.conveyors) {
            let cells = moved(&belt, to);
            if cells == belt {
                self.conveyors.push(belt);
                continue;
            }
            let runs = cells.chunk_by(|a, b| a.distance(*b) == 1);
            self.conveyors
                .extend(runs.filter(|run| run.len() > 1).map(Vec::from));
        }
    }
}

fn on(grid: Area, (x, y): Point) -> Option<Cell> {
    Cell::at(x, y).filter(|cell| cell.x() <= grid.last.x() && cell.y() <= grid.last.y())
}

fn moved(cells: &[Cell], to: CellMap) -> Vec<Cell> {
    cells.iter().copied().filter_map(to).collect()
}

/// A move that has lost a cell is gone.
fn moved_move(made: Move, to: CellMap) -> Option<Move> {
    let cells = moved(made.cells(), to);
    match made.action() {
        _ if cells == made.cells() => Some(made),
        _ if cells.len() < made.cells().len() => None,
        Some(name) => Some(Move::named(name, &cells)),
        None => Move::path(&cells),
    }
}
