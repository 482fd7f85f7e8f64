//! All of a level that names cells.

mod area;
mod grid_text;
mod moving;
mod spelling;
mod write;

use gridfall_content::Written;
use gridfall_core::{Cell, CellSet, Direction, Gravity, MAX_SIDE, Move, Setup};

pub(crate) use area::point;
pub use area::{Area, Axis};
pub(crate) use write::write;

use crate::Offer;

pub(crate) const HOLE: &str = "#";
pub(crate) const PIPE: &str = "=";

/// The board with its terrain, and the cells that other keys name, which move with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    width: u8,
    height: u8,
    /// Row by row.
    spots: Vec<Spot>,
    /// The token of a cell that nobody has painted.
    fill: String,
    pub(crate) walls: Vec<(Cell, Cell)>,
    pub(crate) conveyors: Vec<Vec<Cell>>,
    pub(crate) portals: Vec<(Cell, Cell)>,
    pub(crate) spawners: Option<Vec<Cell>>,
    pub(crate) exits: Option<Vec<Cell>>,
    /// The `at` of each spawn rule.
    spawns_at: Vec<Option<Vec<Cell>>>,
    /// The `cells` and the `move` of each step of the tutorial.
    tutorial: Vec<(Vec<Cell>, Option<Move>)>,
}

/// One place of the grid.
#[derive(Clone, Debug)]
struct Spot {
    /// With the legend's names replaced. It is empty where a row is too short.
    token: String,
    /// How the file spells it, until it is painted over.
    word: Option<String>,
    flow: Option<Direction>,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.token == other.token && self.flow == other.flow
    }
}

impl Spot {
    fn new(token: &str, flow: Option<Direction>) -> Self {
        let (token, word) = (token.to_owned(), None);
        Self { token, word, flow }
    }

    /// The flow that `gravity` gives it at `cell`.
    fn flow_under(&self, gravity: &Gravity, cell: Cell) -> Option<Direction> {
        match (gravity, self.token.as_str()) {
            (_, HOLE) | (Gravity::Board(_), PIPE) => None,
            (Gravity::Board(direction), _) => Some(*direction),
            (Gravity::Cells(rows), _) => *at(rows, cell)?,
            _ => None,
        }
    }
}

fn at<T>(rows: &[Vec<T>], cell: Cell) -> Option<&T> {
    rows.get(usize::from(cell.y()))?.get(usize::from(cell.x()))
}

impl Layout {
    pub(crate) fn read(written: &Written, text: &str, offer: &Offer) -> Self {
        let setup = &written.setup;
        let (width, height) = match (&setup.board, setup.size) {
            (Some(rows), _) => (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()),
            (None, Some((width, height))) => (width as usize, height as usize),
            (None, None) => (offer.size.0.into(), offer.size.1.into()),
        };
        let [width, height] = [width, height].map(|side| side.clamp(2, MAX_SIDE.into()) as u8);
        let spot = |cell| {
            let token = match &setup.board {
                Some(rows) => at(rows, cell).map_or("", String::as_str),
                None => &offer.fill,
            };
            let mut spot = Spot::new(token, None);
            let word = at(&written.words, cell).and_then(|span| text.get(span.clone()));
            spot.word = word.filter(|word| !word.is_empty()).map(Into::into);
            spot.flow = spot.flow_under(&setup.gravity, cell);
            spot
        };
        let steps = setup.tutorial.iter();
        Self {
            width,
            height,
            spots: reading_order(width, height).map(spot).collect(),
            fill: offer.fill.clone(),
            walls: setup.walls.clone(),
            conveyors: setup.conveyors.clone(),
            portals: setup.portals.clone(),
            spawners: setup.spawners.clone(),
            exits: setup.exits.clone(),
            spawns_at: setup.spawns.iter().map(|rule| rule.at.clone()).collect(),
            tutorial: steps
                .map(|it| (it.cells.clone(), it.only_move.clone()))
                .collect(),
        }
    }

    /// Its columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// Its rows.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// The whole grid.
    pub fn area(&self) -> Area {
        Area::between(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    /// The token in `cell`, with the legend's names replaced. Off the grid it is a hole.
    pub fn token(&self, cell: Cell) -> &str {
        self.spot(cell).map_or(HOLE, |spot| &spot.token)
    }

    /// The way that pieces leave `cell`. A hole has none, and a pipe need not.
    pub fn flow(&self, cell: Cell) -> Option<Direction> {
        self.spot(cell)?.flow
    }

    /// Whether pieces can lie in `cell`.
    pub fn is_cell(&self, cell: Cell) -> bool {
        !matches!(self.token(cell), HOLE | PIPE)
    }

    /// Whether a wall stands between two cells.
    pub fn has_wall(&self, a: Cell, b: Cell) -> bool {
        self.walls.contains(&(a, b)) || self.walls.contains(&(b, a))
    }

    /// The cells that are joined to `start` side to side through cells like it.
    pub fn region(&self, start: Cell, is_alike: impl Fn(&str, &str) -> bool) -> CellSet {
        let alike = |&cell: &Cell| is_alike(self.token(cell), self.token(start));
        let allowed: CellSet = self.cells().filter(alike).collect();
        let mut region = CellSet::of(start) & allowed;
        loop {
            let grown = region | (region.neighbors() & allowed);
            if grown == std::mem::replace(&mut region, grown) {
                return region;
            }
        }
    }

    /// A level with this board and terrain and nothing else, to draw.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::default();
        setup.board = Some(self.rows(|spot| spot.token.clone()));
        setup.gravity = self.gravity();
        setup.walls.clone_from(&self.walls);
        setup.conveyors.clone_from(&self.conveyors);
        setup.portals.clone_from(&self.portals);
        setup.spawners.clone_from(&self.spawners);
        setup.exits.clone_from(&self.exits);
        setup
    }

    /// Puts `token` in `cell`. Where a cell becomes a hole, what stood on it goes.
    pub fn set_token(&mut self, cell: Cell, token: &str) {
        if self.spot(cell).is_none_or(|spot| spot.token == token) {
            return;
        }
        let flow = match token {
            HOLE | PIPE => None,
            _ if self.is_cell(cell) => self.flow(cell),
            _ => Some(self.usual_flow()),
        };
        let was_cell = self.is_cell(cell);
        self.put(cell, Spot::new(token, flow));
        if was_cell && !self.is_cell(cell) {
            self.move_marks(&|other| (other != cell).then_some(other));
            self.drop_stray_walls(CellSet::of(cell));
        }
    }

    /// Points `cell` in a direction. Without one, it goes the way that most cells do.
    pub fn set_flow(&mut self, cell: Cell, flow: Option<Direction>) {
        let flow = match self.token(cell) {
            HOLE => return,
            PIPE => flow,
            _ => flow.or_else(|| Some(self.usual_flow())),
        };
        let index = self.index(cell);
        self.spots[index].flow = flow;
    }

    /// Builds a wall between two neighbours, or takes it away.
    pub fn set_wall(&mut self, a: Cell, b: Cell, stands: bool) {
        if !stands {
            self.walls.retain(|&wall| wall != (a, b) && wall != (b, a));
        } else if self.can_have_wall((a, b)) && !self.has_wall(a, b) {
            self.walls.push((a.min(b), a.max(b)));
        }
    }

    /// Makes `cells` as they are on a new board, without terrain.
    pub fn clear(&mut self, cells: CellSet) {
        let (usual, fill) = (self.usual_flow(), self.fill.clone());
        for cell in cells {
            self.set_token(cell, &fill);
            self.set_flow(cell, Some(usual));
        }
        self.walls
            .retain(|&(a, b)| !cells.contains(a) || !cells.contains(b));
        self.move_terrain(&|cell| (!cells.contains(cell)).then_some(cell));
    }

    /// The places of the grid, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        reading_order(self.width, self.height)
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.width) + usize::from(cell.x())
    }

    fn spot(&self, cell: Cell) -> Option<&Spot> {
        (cell.x() < self.width).then(|| self.spots.get(self.index(cell)))?
    }

    fn put(&mut self, cell: Cell, spot: Spot) {
        let index = self.index(cell);
        self.spots[index] = spot;
    }

    fn rows<T>(&self, of: impl Fn(&Spot) -> T) -> Vec<Vec<T>> {
        let rows = self.spots.chunks(self.width.into());
        rows.map(|row| row.iter().map(&of).collect()).collect()
    }

    /// The way that most cells fall.
    fn usual_flow(&self) -> Direction {
        let cells = |way: &Direction| self.spots.iter().filter(|it| it.flow == Some(*way)).count();
        // Of equals this takes the last, which is down.
        Direction::ALL
            .into_iter()
            .max_by_key(cells)
            .unwrap_or(Direction::Down)
    }

    /// Whether `gravity` gives each cell the flow that it has.
    fn falls_by(&self, gravity: &Gravity) -> bool {
        let mut spots = self.cells().zip(&self.spots);
        spots.all(|(cell, spot)| spot.flow == spot.flow_under(gravity, cell))
    }

    /// The shortest way to say how it falls.
    fn gravity(&self) -> Gravity {
        Some(Gravity::Board(self.usual_flow()))
            .filter(|one_way| self.falls_by(one_way))
            .unwrap_or_else(|| Gravity::Cells(self.rows(|spot| spot.flow)))
    }

    fn can_have_wall(&self, (a, b): (Cell, Cell)) -> bool {
        let is_on_grid = self.spot(a).and(self.spot(b)).is_some();
        a.distance(b) == 1 && is_on_grid && (self.is_cell(a) || self.is_cell(b))
    }

    /// Takes away the walls at `cells` that now stand between holes.
    fn drop_stray_walls(&mut self, cells: CellSet) {
        let mut walls = std::mem::take(&mut self.walls);
        walls.retain(|&(a, b)| {
            !cells.contains(a) && !cells.contains(b) || self.can_have_wall((a, b))
        });
        self.walls = walls;
    }
}

fn reading_order(width: u8, height: u8) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}
