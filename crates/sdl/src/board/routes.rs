//! The ways that pieces take through a level's belts, pipes and portals. Drawing and animation
//! both read them here, so a piece always goes where the picture leads.

use gridfall_core::{BoardData, Cell, CellSet, Direction, Terrain};

use super::layout::{cell_center, step_toward};
use crate::geometry::Vec2;

/// The way through one cell of a belt, or one length of a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crossing {
    pub(super) cell: Cell,
    /// The way that a piece is going as it comes in, and as it leaves.
    pub(super) inward: Direction,
    pub(super) outward: Direction,
}

impl Crossing {
    pub(super) fn is_bend(self) -> bool {
        self.inward != self.outward && self.inward != self.outward.opposite()
    }

    /// The place and heading `share` of the way through. A bend is a quarter circle.
    pub(super) fn along(self, share: f32) -> (Vec2, Vec2) {
        let (inward, outward) = (step_toward(self.inward), step_toward(self.outward));
        let middle = cell_center(self.cell);
        if !self.is_bend() {
            return (middle + outward * (share - 0.5), outward);
        }
        let (sin, cos) = (share * std::f32::consts::FRAC_PI_2).sin_cos();
        let corner = middle + (outward - inward) / 2.0;
        (
            corner + (inward * sin - outward * cos) / 2.0,
            inward * cos + outward * sin,
        )
    }
}

/// A jump from the edge of one cell to the edge of another: a portal, or the way back to a belt's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    /// The cell that a piece leaves, and the way that it goes out.
    pub(super) from: (Cell, Direction),
    /// The cell that it reaches, and the way that it comes in.
    pub(super) to: (Cell, Direction),
    pub(super) is_belt: bool,
}

impl Link {
    /// Each end's cell, and the edge of it that the link uses.
    pub(super) fn ends(self) -> [(Cell, Direction); 2] {
        [self.from, (self.to.0, self.to.1.opposite())]
    }
}

/// The way from one cell to another in its row or column.
pub(super) fn direction_between(from: Cell, to: Cell) -> Direction {
    if to.x() > from.x() {
        Direction::Right
    } else if to.x() < from.x() {
        Direction::Left
    } else if to.y() < from.y() {
        Direction::Up
    } else {
        Direction::Down
    }
}

/// Whether the last cell of `belt` leads straight into the first.
pub(super) fn is_ring(terrain: &Terrain, belt: &[Cell]) -> bool {
    matches!(*belt, [first, _, .., last] if first.distance(last) == 1 && !terrain.has_wall(first, last))
}

/// One for each cell of `belt`, in the order of travel.
pub(super) fn belt_crossings(terrain: &Terrain, belt: &[Cell]) -> Vec<Crossing> {
    let count = belt.len();
    let steps = count.saturating_sub(usize::from(!is_ring(terrain, belt)));
    let step = |index: usize| {
        (index < steps).then(|| direction_between(belt[index], belt[(index + 1) % count]))
    };
    let crossing = |(index, &cell): (usize, &Cell)| {
        let (inward, outward) = (step((index + count - 1) % count), step(index));
        Some(Crossing {
            cell,
            inward: inward.or(outward)?,
            outward: outward.or(inward)?,
        })
    };
    belt.iter().enumerate().filter_map(crossing).collect()
}

/// Every way through a pipe. One that no flow reaches is straight.
pub(super) fn pipe_crossings(data: &BoardData) -> Vec<Crossing> {
    let (terrain, mut crossings) = (&*data.terrain, Vec::new());
    if terrain.pipes.is_empty() {
        return crossings;
    }
    let mut unreached = terrain.pipes;
    for start in data.board.cells() {
        let passage = terrain.passage(start);
        let path: Vec<_> = ([start].into_iter().chain(passage.through))
            .chain(passage.to)
            .collect();
        for (index, &cell) in path.iter().enumerate().skip(1) {
            let inward = direction_between(path[index - 1], cell);
            let next = path.get(index + 1);
            let crossing = Crossing {
                cell,
                inward,
                outward: next.map_or(inward, |&next| direction_between(cell, next)),
            };
            if terrain.pipes.contains(cell) && !crossings.contains(&crossing) {
                crossings.push(crossing);
                unreached.remove(cell);
            }
        }
    }
    crossings.extend(unreached.iter().map(|cell| Crossing {
        cell,
        inward: terrain.direction(cell),
        outward: terrain.direction(cell),
    }));
    crossings
}

/// The portals in the level's order, and then the belts that are not rings.
pub(super) fn links(data: &BoardData) -> Vec<Link> {
    let terrain = &*data.terrain;
    let portals = data.portals.iter().map(|&(from, to)| Link {
        from: (from, terrain.direction(from)),
        to: (to, terrain.direction(to)),
        is_belt: false,
    });
    let open = (terrain.conveyors.iter()).filter(|belt| !is_ring(terrain, belt));
    let belts = open.filter_map(|belt| {
        let crossings = belt_crossings(terrain, belt);
        let (first, last) = (crossings.first()?, crossings.last()?);
        Some(Link {
            from: (last.cell, last.outward),
            to: (first.cell, first.inward),
            is_belt: true,
        })
    });
    portals.chain(belts).collect()
}

/// The cells that a piece would fall through from `start` on an empty board, that one included.
pub(super) fn downstream(data: &BoardData, start: Cell) -> CellSet {
    let (mut reached, mut next) = (CellSet::EMPTY, Some(start));
    while let Some(cell) =
        next.filter(|&it| data.board.cells().contains(it) && !reached.contains(it))
    {
        reached.insert(cell);
        let is_outlet = |cell: &Cell| data.portals.iter().any(|(_, to)| to == cell);
        let passage = data.terrain.passage(cell);
        next = match data.portals.iter().find(|(from, _)| *from == cell) {
            Some(&(_, to)) => Some(to),
            None => passage.to.filter(|to| !passage.is_walled && !is_outlet(to)),
        };
    }
    reached
}
