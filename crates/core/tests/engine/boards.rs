//! Random levels of every shape.

use gridfall_core::{Cell, Direction, Gravity, Rng, Setup};

/// A level of `mode` whose cells are `?`, or now and then one of `extras`.
pub(crate) fn random_level(mode: &str, extras: &[&str], rng: &mut Rng) -> Setup {
    let (width, height) = (2 + rng.below(15), 2 + rng.below(15));
    let rarity = [4, 10, 1000][rng.below(3)];
    let mut setup = Setup::default();
    setup.mode = mode.to_owned();
    setup.colors = Some(3 + rng.below(6) as u32);
    setup.refill = rng.below(4) > 0;
    let mut token = || {
        if rng.below(rarity) == 0 {
            extras[rng.below(extras.len())]
        } else {
            "?"
        }
        .to_owned()
    };
    setup.board = Some(
        (0..height)
            .map(|_| (0..width).map(|_| token()).collect())
            .collect(),
    );
    setup
}

/// Adds portals and spawners at random. Some of the results are faulty.
pub(crate) fn add_plumbing(setup: &mut Setup, rng: &mut Rng) {
    let rows = setup.board.clone().unwrap();
    let cell = |rng: &mut Rng| Cell::at(rng.below(rows[0].len()), rng.below(rows.len())).unwrap();
    setup.portals = (0..rng.below(3)).map(|_| (cell(rng), cell(rng))).collect();
    if rng.below(3) == 0 {
        setup.spawners = Some((0..rng.below(6)).map(|_| cell(rng)).collect());
    }
}

/// Adds gravity, walls, a belt and portals at random. Some of the results are faulty.
pub(crate) fn add_terrain(setup: &mut Setup, rng: &mut Rng) {
    let rows = setup.board.clone().unwrap();
    let (width, height) = (rows[0].len(), rows.len());
    let cell = |rng: &mut Rng| Cell::at(rng.below(width), rng.below(height)).unwrap();
    let any_way = |rng: &mut Rng| Direction::ALL[rng.below(4)];
    let is_cell = |cell: &Cell| {
        let row = rows.get(usize::from(cell.y()));
        let token = row.and_then(|row| row.get(usize::from(cell.x())));
        token.is_some_and(|token| !["#", "="].contains(&token.as_str()))
    };
    let mut ways = vec![vec![Some(any_way(rng)); width]; height];
    setup.gravity = match rng.below(4) {
        0 => Gravity::Board(any_way(rng)),
        1 => {
            // Columns that fall opposite ways never meet.
            for x in 0..width {
                let way = [Direction::Up, Direction::Down][rng.below(2)];
                ways.iter_mut().for_each(|row| row[x] = Some(way));
            }
            Gravity::Cells(ways)
        }
        2 => {
            // A snake: along each row and back along the next.
            for (y, row) in ways.iter_mut().enumerate() {
                let (way, end) = [(Direction::Right, width - 1), (Direction::Left, 0)][y % 2];
                row.fill(Some(way));
                row[end] = Some(Direction::Down);
            }
            Gravity::Cells(ways)
        }
        _ => {
            for _ in 0..rng.below(4) {
                ways[rng.below(height)][rng.below(width)] = Some(any_way(rng));
            }
            Gravity::Cells(ways)
        }
    };
    let mut belt = Vec::new();
    let mut on = Some(cell(rng));
    while let Some(cell) = on.filter(|it| is_cell(it) && !belt.contains(it) && belt.len() < 6) {
        belt.push(cell);
        on = cell.step(any_way(rng));
    }
    for _ in 0..rng.below(6) {
        let from = cell(rng);
        let to = from
            .step(any_way(rng))
            .filter(|to| is_cell(to) && !belt.contains(to));
        setup.walls.extend(to.map(|to| (from, to)));
    }
    setup.conveyors.extend((belt.len() > 1).then_some(belt));
    let portals = (0..rng.below(3)).map(|_| (cell(rng), cell(rng)));
    setup.portals = portals.filter(|(a, b)| is_cell(a) && is_cell(b)).collect();
}
