//! Terrain for a sketch: pipes, portals, belts, walls and flows, and turning all of it.

use gridfall_core::{Cell, CellSet, Direction, Gravity, Rng, Setup};

use super::sketch::{BoardSketch, MirroredCell, Pattern, pick};

/// Something that the engine builds into a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Pipes,
    Portals,
    Conveyors,
    Walls,
    /// Cells that fall different ways.
    Flows,
    /// The whole board falls another way than down.
    Gravity,
}

impl Feature {
    /// Each with its name, in the order of building: those that cut cells away come first.
    pub(super) const ALL: [(&str, Self); 6] = [
        ("pipes", Self::Pipes),
        ("portals", Self::Portals),
        ("conveyors", Self::Conveyors),
        ("walls", Self::Walls),
        ("flows", Self::Flows),
        ("gravity", Self::Gravity),
    ];
}

/// Cells that have a wall on their inner side.
const WALLED: [Pattern; 3] = [
    |at| at.side == 1 && at.along <= 1,
    |at| at.across == 1 && at.bottom < 4,
    |at| at.side == 2 && at.along % 2 == 0,
];

/// Adds each of `features` to a board that has only its outline, or gives `None` if one finds no room.
pub(super) fn build(
    features: &[Feature],
    board: &mut BoardSketch,
    setup: &mut Setup,
    rng: &mut Rng,
) -> Option<()> {
    for (_, feature) in Feature::ALL.iter().filter(|(_, it)| features.contains(it)) {
        let has_room = match feature {
            Feature::Pipes => {
                let pipes = crossings(board, |at| at.across == 0);
                board.write(pipes, "=");
                !pipes.is_empty()
            }
            Feature::Portals => add_portals(board, setup),
            Feature::Conveyors => add_conveyors(board, setup, rng),
            Feature::Walls => add_walls(board, setup, rng),
            Feature::Flows => add_flows(board, setup),
            Feature::Gravity => true,
        };
        has_room.then_some(())?;
    }
    Some(())
}

fn plain(board: &BoardSketch, pattern: impl Fn(MirroredCell) -> bool) -> CellSet {
    board.cells_where(|at, token| token == "?" && pattern(at))
}

/// The cells of the middle row that are in `columns`, and have a cell above and below them.
fn crossings(board: &BoardSketch, columns: Pattern) -> CellSet {
    let all = plain(board, |_| true);
    let middle = plain(board, |at| {
        at.along == 0 && at.top >= at.bottom && columns(at)
    });
    middle & all.shifted(0, 1) & all.shifted(0, -1)
}

/// Cuts the outer columns in two, and leads each upper half into the lower half on the other side.
fn add_portals(board: &mut BoardSketch, setup: &mut Setup) -> bool {
    let cut = crossings(board, |at| at.side < 2);
    board.write(cut, "#");
    let ends = |cell: Cell| Some((cell.offset(0, -1)?, board.mirrored(cell).offset(0, 1)?));
    setup.portals = cut.iter().filter_map(ends).collect();
    !cut.is_empty()
}

/// Makes belts of an unbroken row or two in the lower half, which run opposite ways.
fn add_conveyors(board: &BoardSketch, setup: &mut Setup, rng: &mut Rng) -> bool {
    for &bottom in *pick(&[&[1][..], &[2], &[1, 2], &[0, 2]], rng) {
        let mut belt: Vec<_> = plain(board, |at| at.bottom == bottom).iter().collect();
        if belt.len() >= 3 && belt.windows(2).all(|step| step[0].distance(step[1]) == 1) {
            if setup.conveyors.len() % 2 == 1 {
                belt.reverse();
            }
            setup.conveyors.push(belt);
        }
    }
    !setup.conveyors.is_empty()
}

/// The walls stand upright, so that they hinder swaps and leave no cell unfed.
fn add_walls(board: &BoardSketch, setup: &mut Setup, rng: &mut Rng) -> bool {
    let on_belts: CellSet = setup.conveyors.iter().flatten().copied().collect();
    let all = plain(board, |_| true);
    for cell in plain(board, *pick(&WALLED, rng)) - on_belts {
        let inward = i32::from(board.mirrored(cell).x()) - i32::from(cell.x());
        let beside = cell.offset(inward.signum(), 0);
        if let Some(beside) = beside.filter(|&it| it != cell && all.contains(it)) {
            setup.walls.push((cell.min(beside), cell.max(beside)));
        }
    }
    setup.walls.sort_unstable();
    setup.walls.dedup();
    !setup.walls.is_empty()
}

/// The outer columns fall upward. If portals have cut them, the middle columns do.
fn add_flows(board: &BoardSketch, setup: &mut Setup) -> bool {
    let rising = match setup.portals.is_empty() {
        true => board.cells_where(|at, _| at.side < 2),
        false => board.cells_where(|at, _| at.side >= 3),
    };
    let way = |x: usize, y: usize, token: &String| {
        let rises = rising.contains(Cell::at(x, y)?);
        (token != "#").then_some(if rises {
            Direction::Up
        } else {
            Direction::Down
        })
    };
    let row = |(y, row): (usize, &Vec<String>)| {
        let cells = row.iter().enumerate();
        cells.map(|(x, token)| way(x, y, token)).collect()
    };
    setup.gravity = Gravity::Cells(board.rows().iter().enumerate().map(row).collect());
    !rising.is_empty() && rising != board.cells_where(|_, _| true)
}

fn is_sideways(down: Direction) -> bool {
    matches!(down, Direction::Left | Direction::Right)
}

/// The size to draw something at, so that it has `size` once it is turned to `down`.
pub(super) fn upright(size: (u8, u8), down: Direction) -> (u8, u8) {
    if is_sideways(down) {
        (size.1, size.0)
    } else {
        size
    }
}

/// Lays a sketch whose pieces fall downward so that they fall toward `down`. Since a sketch is its
/// own mirror image, flipping it over does as well as turning it.
pub(super) fn turn(setup: &mut Setup, down: Direction) {
    let Some(rows) = setup.board.as_mut().filter(|_| down != Direction::Down) else {
        return;
    };
    let is_flipped = matches!(down, Direction::Up | Direction::Left);
    let last_row = rows.len() as u8 - 1;
    let move_cell = |cell: &mut Cell| {
        let depth = if is_flipped {
            last_row - cell.y()
        } else {
            cell.y()
        };
        let (x, y) = upright((cell.x(), depth), down);
        *cell = Cell::new(x, y);
    };
    turn_rows(rows, is_flipped, down);
    let pairs = setup.walls.iter_mut().chain(&mut setup.portals);
    (pairs.flat_map(|(from, to)| [from, to]))
        .chain(setup.conveyors.iter_mut().flatten())
        .for_each(move_cell);
    let Gravity::Cells(ways) = &mut setup.gravity else {
        setup.gravity = Gravity::Board(down);
        return;
    };
    turn_rows(ways, is_flipped, down);
    for way in ways.iter_mut().flatten().flatten() {
        *way = if *way == Direction::Down {
            down
        } else {
            down.opposite()
        };
    }
}

fn turn_rows<T: Clone>(rows: &mut Vec<Vec<T>>, is_flipped: bool, down: Direction) {
    if is_flipped {
        rows.reverse();
    }
    if is_sideways(down) {
        let column = |x: usize| rows.iter().map(|row| row[x].clone()).collect();
        *rows = (0..rows[0].len()).map(column).collect();
    }
}
