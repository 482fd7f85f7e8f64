//! The plain model's terrain, read from the level as written. It shares no code with the core.

use std::collections::{BTreeMap, BTreeSet};

use gridfall_core::{Cell, Gravity, Setup};

pub(crate) type At = (i32, i32);

pub(crate) fn at(cell: Cell) -> At {
    (cell.x().into(), cell.y().into())
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terrain {
    /// Where the piece in each cell falls to.
    pub(crate) next: BTreeMap<At, At>,
    /// The cells where a flow starts.
    pub(crate) spawners: BTreeSet<At>,
    /// Each wall, from both of its sides.
    pub(crate) walls: BTreeSet<(At, At)>,
    pub(crate) belts: Vec<Vec<At>>,
    /// Every cell falls downward.
    pub(crate) is_upright: bool,
}

impl Terrain {
    pub(crate) fn of(setup: &Setup) -> Self {
        let mut tokens = BTreeMap::new();
        for (y, row) in (0..).zip(setup.board.as_ref().unwrap()) {
            tokens.extend((0..).zip(row).map(|(x, token)| ((x, y), token.as_str())));
        }
        let is_cell = |place: &At| !["#", "="].contains(&tokens[place]);
        let way = |(x, y): At| match &setup.gravity {
            Gravity::Cells(rows) => rows[y as usize][x as usize].unwrap().delta(),
            Gravity::Board(direction) => direction.delta(),
            _ => unreachable!(),
        };
        let walls = setup.walls.iter().map(|&(a, b)| (at(a), at(b)));
        let walls: BTreeSet<_> = walls.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let portals: BTreeMap<_, _> = setup.portals.iter().map(|&(a, b)| (at(a), at(b))).collect();
        let cells: BTreeSet<At> = tokens.keys().copied().filter(is_cell).collect();
        let (mut next, mut spawners) = (portals.clone(), cells.clone());
        spawners.retain(|cell| !portals.values().any(|outlet| outlet == cell));
        for &start in &cells {
            let (mut here, mut heading, mut is_walled) = (start, way(start), false);
            let mut passed = BTreeSet::new();
            loop {
                let there = (here.0 + heading.0, here.1 + heading.1);
                if !tokens.contains_key(&there) || !passed.insert(there) {
                    break;
                }
                is_walled |= walls.contains(&(here, there));
                if is_cell(&there) {
                    if tokens[&here] != "#" || way(there) == heading {
                        spawners.remove(&there);
                        let is_outlet = portals.values().any(|&outlet| outlet == there);
                        if !is_walled && !is_outlet {
                            next.entry(start).or_insert(there);
                        }
                    }
                    break;
                }
                if tokens[&there] == "=" {
                    heading = way(there);
                }
                here = there;
            }
        }
        let belt = |cells: &Vec<Cell>| cells.iter().copied().map(at).collect();
        Self {
            is_upright: cells.iter().all(|&cell| way(cell) == (0, 1)),
            belts: setup.conveyors.iter().map(belt).collect(),
            next,
            spawners,
            walls,
        }
    }

    /// Whether two flows meet anywhere.
    pub(crate) fn has_junction(&self) -> bool {
        self.next.values().collect::<BTreeSet<_>>().len() < self.next.len()
    }
}
