//! What a level builds into its board: the way that each cell falls, pipes, walls and belts.

use std::cmp::Reverse;

use crate::{
    Board, Cell, CellSet, Direction, Fault, Gravity, Place, Setup, frame::Frame, token::PIPE,
};

/// The parts of a board that never change. Faulty ones are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    cells: CellSet,
    /// A pipe without a direction leads straight on.
    directions: [Option<Direction>; 256],
    /// The holes that are pipes.
    pub pipes: CellSet,
    /// The places with a wall on their right edge. They may be holes.
    pub walls_right: CellSet,
    /// The places with a wall on their bottom edge.
    pub walls_below: CellSet,
    /// The cells of each belt, in the order of travel.
    pub conveyors: Vec<Vec<Cell>>,
    pub(crate) frame: Frame,
}

/// Where gravity takes a piece from its cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The holes and pipes on the way, in order.
    pub through: Vec<Cell>,
    /// The cell at the end, unless the flow leaves the board.
    pub to: Option<Cell>,
    /// A wall stands in the way.
    pub is_walled: bool,
}

fn fault(key: &'static str, message: String, help: &str) -> Fault {
    Fault::new(Place::Key(key), message).with_help(help.to_owned())
}

impl Terrain {
    pub(crate) fn new(board: &Board, setup: &Setup, faults: &mut Vec<Fault>) -> Self {
        let (width, height) = (board.width(), board.height());
        let grid = Board::new(width, height, CellSet::EMPTY).cells();
        let token = |cell: Cell| {
            setup
                .board
                .as_ref()?
                .get(usize::from(cell.y()))?
                .get(usize::from(cell.x()))
        };
        let mut terrain = Self {
            cells: board.cells(),
            directions: [None; 256],
            pipes: (grid - board.cells())
                .iter()
                .filter(|&cell| token(cell).is_some_and(|it| it == PIPE))
                .collect(),
            walls_right: CellSet::EMPTY,
            walls_below: CellSet::EMPTY,
            conveyors: Vec::new(),
            frame: Frame {
                down: Direction::Down,
                width,
                height,
            },
        };
        terrain.read_gravity(&setup.gravity, faults);
        for (index, &(a, b)) in setup.walls.iter().enumerate() {
            let added = terrain.add_wall(a, b, grid);
            faults.extend(
                added
                    .err()
                    .map(|fault| fault.at(Place::Entry("walls", index))),
            );
        }
        for (index, belt) in setup.conveyors.iter().enumerate() {
            let added = terrain.add_conveyor(belt);
            faults.extend(
                added
                    .err()
                    .map(|fault| fault.at(Place::Entry("conveyors", index))),
            );
        }
        terrain
    }

    fn read_gravity(&mut self, gravity: &Gravity, faults: &mut Vec<Fault>) {
        let rows = match gravity {
            Gravity::Board(direction) => {
                self.frame.down = *direction;
                return self
                    .cells
                    .iter()
                    .for_each(|cell| self.directions[cell.index()] = Some(*direction));
            }
            Gravity::Cells(rows) => rows,
        };
        let written = |cell: Cell| {
            *rows
                .get(usize::from(cell.y()))?
                .get(usize::from(cell.x()))?
        };
        let (width, height) = (
            usize::from(self.frame.width),
            usize::from(self.frame.height),
        );
        let help = "write one of v ^ < > for each cell, and `#` for each hole";
        let mut refuse = |message| faults.push(fault("gravity", message, help));
        if rows.len() != height {
            refuse(format!(
                "`gravity` has {} rows, but the board has {height}",
                rows.len()
            ));
        } else if let Some(y) = rows.iter().position(|row| row.len() != width) {
            refuse(format!(
                "row {y} of `gravity` has {} cells, but the board is {width} wide",
                rows[y].len()
            ));
        } else if let Some(cell) = self.cells.iter().find(|&cell| written(cell).is_none()) {
            refuse(format!("`gravity` gives the cell {cell} no direction"));
        }
        for cell in self.cells | self.pipes {
            self.directions[cell.index()] =
                written(cell).or(self.cells.contains(cell).then_some(Direction::Down));
        }
        self.frame = self.likeliest_frame();
    }

    /// The frame in which most cells fall downward. Of equals it takes the one whose upright board
    /// sorts first, which is the same board however the level is turned.
    fn likeliest_frame(&self) -> Frame {
        let frames = Direction::ALL.map(|down| Frame { down, ..self.frame });
        let rank = |frame: &Frame| {
            let steps = self.cells.iter().map(|cell| {
                (
                    frame.upright(cell),
                    frame.upright_step(self.direction(cell)),
                )
            });
            let mut steps: Vec<_> = steps.collect();
            steps.sort_unstable();
            (
                Reverse(steps.iter().filter(|(_, step)| *step == (0, 1)).count()),
                steps,
            )
        };
        frames.into_iter().min_by_key(rank).unwrap_or(self.frame)
    }

    fn add_wall(&mut self, a: Cell, b: Cell, grid: CellSet) -> Result<(), Fault> {
        let ends = CellSet::of(a) | CellSet::of(b);
        let help = "a wall stands between two neighbours, as in \"2,3-3,3\"";
        if a.distance(b) != 1 {
            return Err(fault(
                "walls",
                format!("the cells of the wall {a}-{b} are not neighbours"),
                help,
            ));
        }
        if !(ends - grid).is_empty() || (ends & self.cells).is_empty() {
            return Err(fault(
                "walls",
                format!("the wall {a}-{b} is not on the board"),
                help,
            ));
        }
        let walls = if a.y() == b.y() {
            &mut self.walls_right
        } else {
            &mut self.walls_below
        };
        walls.insert(a.min(b));
        Ok(())
    }

    fn add_conveyor(&mut self, belt: &[Cell]) -> Result<(), Fault> {
        let usual = "list a belt's ends and corners in the order of travel, as in \"0,4-2,4-2,6\"";
        let refuse = |message, help| Err(fault("conveyors", message, help));
        let mut taken: CellSet = self.conveyors.iter().flatten().copied().collect();
        if belt.len() < 2 {
            return refuse("a conveyor needs at least two cells".to_owned(), usual);
        }
        for &cell in belt {
            if !self.cells.contains(cell) {
                return refuse(
                    format!("a conveyor goes over {cell}, which is not a cell of the board"),
                    "lead it round the hole; cells are x,y, counted from 0 at the top left",
                );
            }
            if taken.contains(cell) {
                return refuse(
                    format!("conveyors go over {cell} twice"),
                    "a belt cannot cross itself or another",
                );
            }
            taken.insert(cell);
        }
        for step in belt.windows(2) {
            let (from, to) = (step[0], step[1]);
            if from.distance(to) != 1 {
                return refuse(
                    format!("a conveyor goes from {from} to {to}, which are not neighbours"),
                    usual,
                );
            }
            if self.has_wall(from, to) {
                return refuse(
                    format!("a conveyor goes through the wall {from}-{to}"),
                    "take that wall out of `walls`, or end the belt before it",
                );
            }
        }
        self.conveyors.push(belt.to_vec());
        Ok(())
    }

    /// The way that a piece falls out of `cell`.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Direction {
        self.directions[cell.index()].unwrap_or(self.frame.down)
    }

    /// The way that all cells fall, if they agree and there is no pipe that turns.
    pub fn one_direction(&self) -> Option<Direction> {
        let down = self.frame.down;
        self.directions
            .iter()
            .flatten()
            .all(|&way| way == down)
            .then_some(down)
    }

    /// Whether there is any wall.
    #[inline]
    pub fn has_walls(&self) -> bool {
        !(self.walls_right | self.walls_below).is_empty()
    }

    /// Whether a wall stands between two neighbours.
    pub fn has_wall(&self, a: Cell, b: Cell) -> bool {
        let walls = if a.y() == b.y() {
            &self.walls_right
        } else {
            &self.walls_below
        };
        a.distance(b) == 1 && walls.contains(a.min(b))
    }

    /// The places outside `cells` that touch them side to side, with no wall between.
    #[inline]
    pub fn neighbors(&self, cells: CellSet) -> CellSet {
        let (right, below) = (self.walls_right, self.walls_below);
        ((cells - right).shifted(1, 0)
            | (cells.shifted(-1, 0) - right)
            | (cells - below).shifted(0, 1)
            | (cells.shifted(0, -1) - below))
            - cells
    }

    /// Where gravity takes a piece from `cell`, portals aside. It crosses holes in a straight line,
    /// but only into a cell that falls the same way. A pipe turns it, and leads into any cell.
    pub fn passage(&self, cell: Cell) -> Passage {
        let mut passage = Passage::default();
        let (mut at, mut way) = (cell, self.direction(cell));
        // Pipes that go round in a circle end the flow.
        while let Some(next) = at.step(way).filter(|next| !passage.through.contains(next)) {
            passage.is_walled |= self.has_wall(at, next);
            if self.cells.contains(next) {
                let is_joined =
                    at == cell || self.pipes.contains(at) || self.direction(next) == way;
                passage.to = is_joined.then_some(next);
                break;
            }
            passage.through.push(next);
            (at, way) = (next, self.directions[next.index()].unwrap_or(way));
        }
        passage
    }

    /// The cells from which a piece can slide diagonally into `cell`: the upper left and upper right
    /// corner, as it falls. Each falls the same way, and has a way round the corner without a wall.
    pub(crate) fn corners_above(&self, cell: Cell) -> [Option<Cell>; 2] {
        let way = self.direction(cell);
        let (dx, dy) = way.delta();
        [1, -1].map(|side| {
            let (above, beside) = (cell.offset(-dx, -dy)?, cell.offset(-dy * side, dx * side)?);
            let from = beside
                .offset(-dx, -dy)
                .filter(|&from| self.cells.contains(from))?;
            let is_open = |via| !self.has_wall(from, via) && !self.has_wall(via, cell);
            (self.direction(from) == way && (is_open(above) || is_open(beside))).then_some(from)
        })
    }
}
