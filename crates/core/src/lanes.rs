//! The paths that pieces fall along.

use std::cmp::Reverse;

use crate::{Board, Cell, CellSet, Direction, Fault, Place, Setup, Terrain};

/// Cells that pieces fall through in turn: on a plain board, a column without its holes. Portals
/// and walls cut and join lanes, and a new one starts where several flows meet. Every cell is in
/// exactly one.
#[derive(Debug)]
pub(crate) struct Lane {
    /// From the top down.
    pub(crate) cells: Vec<Cell>,
    pub(crate) set: CellSet,
    /// The places in `cells` where new pieces enter.
    pub(crate) spawners: Vec<usize>,
    /// A wall keeps pieces from falling into it.
    pub(crate) is_walled_off: bool,
}

#[derive(Debug)]
pub(crate) struct Lanes {
    pub(crate) all: Vec<Lane>,
    /// For each cell, the one that its piece falls into.
    pub(crate) next: [Option<Cell>; 256],
    /// Each cell that several others fall into, with those.
    pub(crate) junctions: Vec<(Cell, Vec<Cell>)>,
    /// For each cell, those from which a piece can slide diagonally into it.
    pub(crate) corners: [[Option<Cell>; 2]; 256],
    pub(crate) spawners: CellSet,
    pub(crate) exits: CellSet,
    /// The cells that pieces leave by a portal.
    pub(crate) portals: CellSet,
    /// The cells that pieces leave by a pipe.
    pub(crate) pipes: CellSet,
    /// Both of those, and the cells where a flow turns.
    pub(crate) bends: CellSet,
    /// Every lane is a whole column without its holes, and falls down.
    pub(crate) are_columns: bool,
    /// No cell lies under a hole.
    pub(crate) are_unbroken: bool,
    /// New pieces enter at the top of every lane, and nowhere else.
    pub(crate) are_fed_from_tops: bool,
}

impl Lanes {
    pub(crate) fn new(
        board: &Board,
        setup: &Setup,
        terrain: &Terrain,
        faults: &mut Vec<Fault>,
    ) -> Self {
        let cells = board.cells();
        let mut next = read_portals(board, setup, faults);
        let portals: CellSet = cells
            .iter()
            .filter(|cell| next[cell.index()].is_some())
            .collect();
        let outlets: CellSet = next.iter().flatten().copied().collect();
        let (mut tops, mut bottoms) = (cells - outlets, CellSet::EMPTY);
        let (mut pipes, mut turns, mut walled_off) =
            (CellSet::EMPTY, CellSet::EMPTY, CellSet::EMPTY);
        for cell in cells {
            let passage = terrain.passage(cell);
            let Some(to) = passage.to else {
                bottoms.insert(cell);
                continue;
            };
            tops.remove(to);
            if portals.contains(cell) || outlets.contains(to) {
                continue;
            }
            if passage.is_walled {
                walled_off.insert(to);
                continue;
            }
            next[cell.index()] = Some(to);
            if passage
                .through
                .iter()
                .any(|&hole| terrain.pipes.contains(hole))
            {
                pipes.insert(cell);
            }
            if terrain.direction(to) != terrain.direction(cell) {
                turns.insert(to);
            }
        }
        faults.extend(break_circles(&mut next, cells, portals));
        let junctions = junctions(&next, cells, terrain);
        let joints: CellSet = junctions.iter().map(|&(cell, _)| cell).collect();
        let fed: CellSet = next.iter().flatten().copied().collect();
        let mut listed = |key, written: &Option<Vec<Cell>>, usual| {
            written
                .as_ref()
                .map_or(usual, |cells| existing(board, key, cells, faults))
        };
        let spawners = listed("spawners", &setup.spawners, tops);
        let lane_from = |head: Cell| {
            let on = |cell: &Cell| next[cell.index()].filter(|&to| !joints.contains(to));
            let cells: Vec<_> = std::iter::successors(Some(head), on).collect();
            Lane {
                set: cells.iter().copied().collect(),
                spawners: (0..cells.len())
                    .filter(|&at| spawners.contains(cells[at]))
                    .collect(),
                cells,
                is_walled_off: (walled_off - fed).contains(head),
            }
        };
        let all: Vec<_> = ((cells - fed) | joints).iter().map(lane_from).collect();
        let is_column = |lane: &Lane| {
            lane.cells
                .iter()
                .copied()
                .eq(CellSet::of(lane.cells[0]).whole_columns() & cells)
        };
        let falls_down = terrain.one_direction() == Some(Direction::Down);
        Self {
            are_columns: falls_down && junctions.is_empty() && all.iter().all(is_column),
            are_unbroken: (cells.shifted(0, -1) - cells).is_empty(),
            are_fed_from_tops: all.iter().all(|lane| lane.spawners == [0]),
            all,
            exits: listed("exits", &setup.exits, bottoms - portals),
            corners: corners(&next, cells, terrain),
            bends: portals | pipes | turns,
            next,
            junctions,
            spawners,
            portals,
            pipes,
        }
    }
}

/// For each cell that is a portal's entrance, the cell that it leads to.
fn read_portals(board: &Board, setup: &Setup, faults: &mut Vec<Fault>) -> [Option<Cell>; 256] {
    let mut next = [None; 256];
    for &(from, to) in &setup.portals {
        if existing(board, "portals", &[from, to], faults).len() < 1 + usize::from(from != to) {
            continue;
        }
        if next[from.index()].is_some() || next.contains(&Some(to)) {
            let fault = Fault::new(
                Place::Key("portals"),
                format!("the portal from {from} to {to} shares an end with another"),
            );
            faults.push(
                fault.with_help("a cell can lead to one portal, and be fed by one".to_owned()),
            );
            continue;
        }
        next[from.index()] = Some(to);
    }
    next
}

/// Cuts each flow that goes in a circle, and gives the fault of the first.
fn break_circles(
    next: &mut [Option<Cell>; 256],
    cells: CellSet,
    portals: CellSet,
) -> Option<Fault> {
    let mut first = None;
    for start in portals.iter().chain(cells - portals) {
        let onward = std::iter::successors(next[start.index()], |cell| next[cell.index()]);
        if onward.take(256).any(|cell| cell == start) {
            let facing = next[start.index()].filter(|to| next[to.index()] == Some(start));
            next[start.index()] = None;
            first.get_or_insert((start, facing));
        }
    }
    let (key, what, help) = match first? {
        (cell, _) if portals.contains(cell) => (
            "portals",
            format!("the portal at {cell} is part of a loop"),
            "lead it to a cell that does not fall back into it",
        ),
        (cell, Some(other)) => (
            "gravity",
            format!("the flows at {cell} and {other} meet head on"),
            "two cells that point at each other make a circle: put a wall between them, or turn one",
        ),
        (cell, None) => (
            "gravity",
            format!("the flow through {cell} goes in a circle"),
            "turn one of its cells outward, or put a wall across it",
        ),
    };
    Some(
        Fault::new(
            Place::Key(key),
            format!("{what}, so pieces would fall for ever"),
        )
        .with_help(help.to_owned()),
    )
}

fn junctions(
    next: &[Option<Cell>; 256],
    cells: CellSet,
    terrain: &Terrain,
) -> Vec<(Cell, Vec<Cell>)> {
    let mut lowest_first: Vec<_> = cells.iter().collect();
    lowest_first.sort_by_key(|&cell| depth_order(terrain, cell));
    let feeders = |to: Cell| {
        lowest_first
            .iter()
            .copied()
            .filter(|from| next[from.index()] == Some(to))
            .collect::<Vec<_>>()
    };
    let all = lowest_first.iter().map(|&cell| (cell, feeders(cell)));
    all.filter(|(_, feeders)| feeders.len() > 1).collect()
}

/// Sorts cells lowest first, and then from the left, on the upright board.
#[inline]
pub(crate) fn depth_order(terrain: &Terrain, cell: Cell) -> (Reverse<u8>, u8) {
    let upright = terrain.frame.upright(cell);
    (Reverse(upright.y()), upright.x())
}

/// Where flows turn, a slide could take a piece back upstream, to go round for ever. So there a
/// slide is left out if any falls and slides lead from its end to its start.
fn corners(
    next: &[Option<Cell>; 256],
    cells: CellSet,
    terrain: &Terrain,
) -> [[Option<Cell>; 2]; 256] {
    let mut corners = [[None; 2]; 256];
    let mut leads_to = next.map(|to| to.into_iter().collect::<CellSet>());
    for cell in cells {
        corners[cell.index()] = terrain.corners_above(cell);
        for from in corners[cell.index()].into_iter().flatten() {
            leads_to[from.index()].insert(cell);
        }
    }
    if terrain.one_direction().is_some() {
        return corners;
    }
    for via in cells {
        for from in cells {
            if leads_to[from.index()].contains(via) {
                leads_to[from.index()] = leads_to[from.index()] | leads_to[via.index()];
            }
        }
    }
    for cell in cells {
        for corner in &mut corners[cell.index()] {
            corner.take_if(|from| leads_to[cell.index()].contains(*from));
        }
    }
    corners
}

/// Those of `cells` that are on the board. Each of the others is a fault.
pub(crate) fn existing(
    board: &Board,
    key: &'static str,
    cells: &[Cell],
    faults: &mut Vec<Fault>,
) -> CellSet {
    let cells: CellSet = cells.iter().copied().collect();
    for cell in cells - board.cells() {
        let fault = Fault::new(
            Place::Key(key),
            format!("`{key}` names {cell}, which is not a cell of the board"),
        );
        faults.push(fault.with_help("cells are x,y, counted from 0 at the top left".to_owned()));
    }
    cells & board.cells()
}
