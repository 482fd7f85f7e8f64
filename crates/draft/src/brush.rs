//! Painting on a layout.

use gridfall_core::{Catalog, Cell, CellSet, Direction, Layer, Piece, Side};

use crate::layout::{HOLE, PIPE};
use crate::stroke::reflect;
use crate::{Layout, Offer, Stroke, Symmetry};

/// What a stroke lays. It holds tokens, so that it outlasts a reload of the mods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brush {
    /// A piece, or `.` for none. The layers in the cell stay.
    Piece(String),
    /// A layer. The piece and other layers stay.
    Layer(String),
    /// All that is in a cell, or a hole or a pipe.
    Whole(String),
    /// A numbered tile or the gap, which changes places with what is in the cell.
    Tile(String),
    /// The way that pieces fall. A stroke along a path points each cell at the next instead.
    Flow(Direction),
    /// A wall.
    Wall,
    /// A conveyor along the stroke's path.
    Belt,
    /// A portal from the start of the stroke's path to its end.
    Portal,
    /// A spawner.
    Spawner,
    /// An exit.
    Exit,
    /// Takes everything out of a cell.
    Eraser,
}

impl Brush {
    /// Makes `stroke` and its images on `layout`. With `removes`, it takes away what the brush lays.
    pub fn paint(
        &self,
        layout: &mut Layout,
        stroke: &Stroke,
        symmetry: Symmetry,
        removes: bool,
        offer: &Offer,
    ) {
        let grid = layout.area();
        let symmetry = match self {
            Self::Tile(_) => Symmetry::default(),
            _ => symmetry,
        };
        let mut painter = Painter {
            layout,
            offer,
            removes,
        };
        let areas = painter.areas(self, stroke);
        for axes in symmetry.images() {
            let image = |cell| reflect(grid, &axes, cell);
            let stroke = stroke.map(image);
            match self {
                Self::Piece(_) | Self::Layer(_) | Self::Whole(_) | Self::Eraser => {
                    for area in &areas {
                        painter.cover(self, area.iter().map(image).collect());
                    }
                    if *self == Self::Eraser && matches!(stroke, Stroke::Edges(_)) {
                        painter.walls(&stroke, false);
                    }
                }
                Self::Tile(token) => painter.exchange(token, &stroke),
                Self::Flow(way) => {
                    painter.flow(axes.iter().fold(*way, |way, it| it.turn(way)), &stroke)
                }
                Self::Wall => painter.walls(&stroke, !removes),
                Self::Belt => painter.belt(&stroke),
                Self::Portal => painter.portal(&stroke),
                Self::Spawner | Self::Exit => painter.list(self, &stroke),
            }
        }
    }

    /// Whether `cell` has what the brush lays, for those brushes that a second click takes away.
    pub fn toggles_off(&self, layout: &Layout, cell: Cell) -> bool {
        let listed = match self {
            Self::Spawner => &layout.spawners,
            Self::Exit => &layout.exits,
            _ => &None,
        };
        listed.iter().flatten().any(|&it| it == cell)
    }

    /// The cells that one dab at `cell` covers: several, for a big piece or layer.
    pub fn footprint(&self, cell: Cell, layout: &Layout, offer: &Offer) -> CellSet {
        let (width, height) = match self {
            Self::Piece(token) | Self::Layer(token) | Self::Whole(token) => {
                let things = Contents::read(token, &offer.catalog).unwrap_or_default();
                things.sizes(&offer.catalog).max().unwrap_or((1, 1))
            }
            _ => (1, 1),
        };
        let start = |at: u8, side: u8, room: u8| Some(at.min(room.checked_sub(side)?));
        let x = start(cell.x(), width, layout.width());
        let corner = x.zip(start(cell.y(), height, layout.height()));
        corner.map_or(CellSet::EMPTY, |(x, y)| {
            rectangle(Cell::new(x, y), (width, height))
        })
    }

    /// The brush that lays what is in `cell`.
    pub fn picked(layout: &Layout, cell: Cell, offer: &Offer) -> Self {
        let (token, catalog) = (layout.token(cell), &offer.catalog);
        match Contents::read(token, catalog) {
            _ if offer.has_tiles => Self::Tile(token.to_owned()),
            Some(things) if things.layers.is_empty() => Self::Piece(things.print(catalog)),
            Some(things) => Self::Whole(things.print(catalog)),
            None => Self::Whole(if token.is_empty() { HOLE } else { token }.to_owned()),
        }
    }
}

fn rectangle(corner: Cell, (width, height): (u8, u8)) -> CellSet {
    let (x, y) = (i64::from(corner.x()), i64::from(corner.y()));
    CellSet::rectangle(x, y, x + i64::from(width) - 1, y + i64::from(height) - 1)
}

/// What is in a cell that is no hole.
#[derive(Clone, Default, PartialEq)]
struct Contents {
    piece: Option<Piece>,
    layers: Vec<Layer>,
}

impl Contents {
    fn read(token: &str, catalog: &Catalog) -> Option<Self> {
        let token = catalog.parse_token(token).ok().filter(|it| !it.hole)?;
        let layers = Side::ALL.into_iter().flat_map(|side| token.layers(side));
        Some(Self {
            piece: token.piece,
            layers: layers.collect(),
        })
    }

    fn print(&self, catalog: &Catalog) -> String {
        let piece = self
            .piece
            .map_or(".".to_owned(), |it| catalog.piece_token(it));
        let layers = self.layers.iter().map(|&it| catalog.layer_token(it));
        layers.fold(piece, |token, layer| format!("{token}+{layer}"))
    }

    fn sizes(&self, catalog: &Catalog) -> impl Iterator<Item = (u8, u8)> {
        let piece = self.piece.map(|it| catalog.piece(it.kind).size);
        let layers = self.layers.iter().map(|it| catalog.layer(it.kind).size);
        layers
            .chain(piece)
            .map(|(width, height)| (width.max(1), height.max(1)))
    }
}

struct Painter<'a> {
    layout: &'a mut Layout,
    offer: &'a Offer,
    removes: bool,
}

impl Painter<'_> {
    /// The dabs of a stroke. Those of a big thing do not overlap, and stay inside a filled shape.
    fn areas(&self, brush: &Brush, stroke: &Stroke) -> Vec<CellSet> {
        let mut free = match stroke {
            Stroke::Cells(cells) => *cells & self.layout.area().cells(),
            _ => self.layout.area().cells(),
        };
        let dabs = stroke.cells().into_iter().map(|cell| match self.removes {
            true => CellSet::of(cell),
            false => brush.footprint(cell, self.layout, self.offer),
        });
        let fits = |dab: &CellSet| {
            let fits = (*dab - free).is_empty();
            if fits {
                free -= *dab;
            }
            fits
        };
        dabs.filter(fits).collect()
    }

    fn contents(&self, cell: Cell) -> Option<Contents> {
        Contents::read(self.layout.token(cell), &self.offer.catalog)
    }

    fn blank(&self) -> Contents {
        Contents::read(&self.offer.fill, &self.offer.catalog).unwrap_or_default()
    }

    /// Changes what is in each of `cells`. A hole starts from a new cell.
    fn edit(&mut self, cells: CellSet, change: impl Fn(&mut Contents)) {
        for cell in cells {
            let old = self.contents(cell);
            let mut new = old.clone().unwrap_or_else(|| self.blank());
            change(&mut new);
            let token = new.print(&self.offer.catalog);
            // A stack of layers has a limit.
            if old != Some(new) && self.offer.catalog.parse_token(&token).is_ok() {
                self.layout.set_token(cell, &token);
            }
        }
    }

    /// All cells of the thing of `size` in `cell`, of which `has` tells.
    fn whole_thing(&self, cell: Cell, size: (u8, u8), has: impl Fn(&Contents) -> bool) -> CellSet {
        if size.0 <= 1 && size.1 <= 1 {
            return CellSet::of(cell);
        }
        let has = |&cell: &Cell| self.contents(cell).is_some_and(|it| has(&it));
        let cells: CellSet = self.layout.cells().filter(has).collect();
        let mut things = cells
            .corners(size)
            .iter()
            .map(|it| rectangle(it, size) & cells);
        things
            .find(|it| it.contains(cell))
            .unwrap_or(CellSet::of(cell))
    }

    /// Takes away, whole, the pieces in `area` if `pieces`, and the layers that `layers` names.
    fn take_away(&mut self, area: CellSet, pieces: bool, layers: impl Fn(&Layer) -> bool) {
        let (catalog, blank) = (&self.offer.catalog, self.blank().piece);
        for cell in area {
            let Some(found) = self.contents(cell) else {
                continue;
            };
            if let Some(Piece { kind, .. }) = found.piece.filter(|_| pieces) {
                let has = |it: &Contents| it.piece.is_some_and(|it| it.kind == kind);
                let cells = self.whole_thing(cell, catalog.piece(kind).size, has);
                self.edit(cells - area, |it| it.piece = blank);
            }
            for &Layer { kind, .. } in found.layers.iter().filter(|it| layers(it)) {
                let has = |it: &Contents| it.layers.iter().any(|it| it.kind == kind);
                let cells = self.whole_thing(cell, catalog.layer(kind).size, has);
                self.edit(cells - area, |it| it.layers.retain(|it| it.kind != kind));
            }
        }
    }

    fn cover(&mut self, brush: &Brush, area: CellSet) {
        let (catalog, blank) = (&self.offer.catalog, self.blank());
        let cells: CellSet = area.iter().filter(|&it| self.layout.is_cell(it)).collect();
        match brush {
            Brush::Piece(token) => {
                let Some(laid) = Contents::read(token, catalog) else {
                    return;
                };
                let (area, piece) = if self.removes {
                    (cells, blank.piece)
                } else {
                    (area, laid.piece)
                };
                self.take_away(area, true, |_| false);
                self.edit(area, |it| it.piece = piece);
            }
            Brush::Layer(token) => {
                let Some(laid) = Contents::read(token, catalog).and_then(|mut it| it.layers.pop())
                else {
                    return;
                };
                // A layer is for the cells that there are, so that it can be swept over holes.
                if cells != area {
                    return;
                }
                self.take_away(area, false, |it| it.kind == laid.kind);
                let removes = self.removes;
                self.edit(area, |it| {
                    match it.layers.iter().position(|it| it.kind == laid.kind) {
                        Some(index) if removes => _ = it.layers.remove(index),
                        Some(index) => it.layers[index] = laid,
                        None => it.layers.extend((!removes).then_some(laid)),
                    }
                });
            }
            Brush::Whole(token) => {
                let token = if self.removes {
                    &self.offer.fill
                } else {
                    token
                };
                self.take_away(area, true, |_| true);
                for cell in area {
                    if !self.offer.is_same_token(self.layout.token(cell), token) {
                        self.layout.set_token(cell, token);
                    }
                }
            }
            _ => {
                self.take_away(area, true, |_| true);
                self.layout.clear(area);
            }
        }
    }

    fn exchange(&mut self, tile: &str, stroke: &Stroke) {
        let (layout, Some(&target)) = (&mut *self.layout, stroke.cells().last()) else {
            return;
        };
        let cells: Vec<_> = layout.cells().collect();
        if cells
            .iter()
            .any(|&cell| layout.token(cell) == self.offer.fill)
        {
            let tiles = (1..cells.len())
                .map(|it| it.to_string())
                .chain([".".into()]);
            cells
                .iter()
                .zip(tiles)
                .for_each(|(&cell, tile)| layout.set_token(cell, &tile));
        }
        let displaced = layout.token(target).to_owned();
        if let Some(&home) = cells.iter().find(|&&cell| layout.token(cell) == tile) {
            layout.set_token(home, &displaced);
        }
        layout.set_token(target, tile);
    }

    fn flow(&mut self, mut way: Direction, stroke: &Stroke) {
        let cells = stroke.cells();
        for (index, &cell) in cells.iter().enumerate() {
            if let (Stroke::Path(_), Some(&next)) = (stroke, cells.get(index + 1)) {
                way = Direction::ALL
                    .into_iter()
                    .find(|&it| cell.step(it) == Some(next))
                    .unwrap_or(way);
            }
            self.layout.set_flow(cell, (!self.removes).then_some(way));
        }
    }

    fn walls(&mut self, stroke: &Stroke, stand: bool) {
        for (a, b) in stroke.edges() {
            self.layout.set_wall(a, b, stand);
        }
        if let (Stroke::Cells(cells), false) = (stroke, stand) {
            self.layout.walls.retain(|&(a, _)| !cells.contains(a));
        }
    }

    /// A belt that starts at the end of another makes that one longer.
    fn belt(&mut self, stroke: &Stroke) {
        let (layout, mut belt) = (&mut *self.layout, Vec::<Cell>::new());
        if self.removes {
            let cells = stroke.cells();
            return layout.move_belts(&|cell| (!cells.contains(&cell)).then_some(cell));
        }
        for cell in stroke.cells() {
            match belt.iter().position(|&it| it == cell) {
                // Going back along the belt shortens it.
                Some(index) if index + 2 == belt.len() => belt.truncate(index + 1),
                Some(_) => {}
                None if belt.last().is_none_or(|last| last.distance(cell) == 1) => {
                    belt.extend(layout.is_cell(cell).then_some(cell));
                }
                None => {}
            }
        }
        if belt.len() < 2 {
            return;
        }
        let leads_in = |old: &Vec<Cell>| {
            old.last() == belt.first() && belt[1..].iter().all(|cell| !old.contains(cell))
        };
        if let Some(old) = layout.conveyors.iter().find(|old| leads_in(old)) {
            belt.splice(..1, old.iter().copied());
        }
        layout.move_belts(&|cell| (!belt.contains(&cell)).then_some(cell));
        layout.conveyors.push(belt);
    }

    fn portal(&mut self, stroke: &Stroke) {
        let (layout, cells) = (&mut *self.layout, stroke.cells());
        if self.removes {
            layout
                .portals
                .retain(|(from, to)| !cells.contains(from) && !cells.contains(to));
        } else if let [from, .., to] = cells[..]
            && from != to
            && layout.is_cell(from)
            && layout.is_cell(to)
            && !layout.portals.contains(&(from, to))
        {
            layout.portals.retain(|old| old.0 != from && old.1 != to);
            layout.portals.push((from, to));
        }
    }

    /// Paints spawners or exits. With none left, the level goes back to the default.
    fn list(&mut self, brush: &Brush, stroke: &Stroke) {
        let mut cells = stroke.cells();
        cells.retain(|&cell| self.removes || ![HOLE, PIPE].contains(&self.layout.token(cell)));
        let listed = match brush {
            Brush::Spawner => &mut self.layout.spawners,
            _ => &mut self.layout.exits,
        };
        let old = listed.clone().unwrap_or_default();
        let mut new = old.clone();
        for cell in cells {
            match self.removes {
                true => new.retain(|&it| it != cell),
                false if !new.contains(&cell) => new.push(cell),
                false => {}
            }
        }
        if new != old {
            *listed = Some(new).filter(|cells| !cells.is_empty());
        }
    }
}
