use std::collections::{HashMap, VecDeque};
use std::fs;
use std::sync::Mutex;

use gridfall_core::{Cell, Game, Status, Table};

use super::super::split_mix::SplitMix;
use super::super::testing::{TestRules, deal, effort, setup, solved};
use super::super::{Hinter, Options, Progress};
use super::cache::load_or_build;
use super::construct::construct;
use super::optimal::{Conflicts, Estimate};
use super::patterns::{PatternSplit, Patterns};
use super::puzzle::Puzzle;
use super::read;

fn in_order(table: &Table) -> (i64, i64) {
    let board = table.board();
    let placed = (1..)
        .zip(board.reading_order())
        .filter(|&(number, cell): &(u32, _)| {
            board
                .piece(cell)
                .is_some_and(|tile| u32::from(tile.value) == number)
        });
    (placed.count() as i64, board.cells().len() as i64 - 1)
}

fn rules() -> TestRules {
    TestRules {
        goal: Some(in_order),
        ..TestRules::default()
    }
}

fn scrambled(columns: usize, rows: usize, seed: u64) -> Game {
    deal(&setup("slide", columns as u32, rows as u32), rules(), seed)
}

/// Every position's true distance from the solution, by breadth-first search.
fn distances(width: usize, height: usize) -> HashMap<Vec<u8>, usize> {
    let home = Puzzle::new(width, height, (0..(width * height) as u8).collect()).unwrap();
    let mut distances = HashMap::from([(home.tiles.clone(), 0)]);
    let mut queue = VecDeque::from([(home, 0)]);
    while let Some((puzzle, distance)) = queue.pop_front() {
        for cell in puzzle.neighbors(puzzle.gap) {
            let mut next = puzzle.clone();
            next.slide(cell);
            distances.entry(next.tiles.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn assert_constructs(mut puzzle: Puzzle) {
    for cell in construct(&puzzle, &[]) {
        assert_eq!(puzzle.distance(puzzle.gap, cell.into()), 1);
        puzzle.slide(cell.into());
    }
    assert!(puzzle.tiles.is_sorted(), "{puzzle:?}");
}

/// The bound is never too high, and is the same when carried over a move as when made afresh.
fn assert_sound(estimate: &impl Estimate, puzzle: &Puzzle, distance: usize) {
    let least = estimate.least(puzzle);
    assert!(
        least <= distance && (least == 0) == (distance == 0),
        "{puzzle:?}"
    );
    let mut tiles = [0; 256];
    tiles[..puzzle.cells()].copy_from_slice(&puzzle.tiles);
    for cell in puzzle.neighbors(puzzle.gap) {
        let carried = estimate.after(
            &estimate.start(puzzle),
            &tiles,
            cell as u8,
            puzzle.gap as u8,
        );
        let mut next = puzzle.clone();
        next.slide(cell);
        assert_eq!(estimate.moves(&carried) as usize, estimate.least(&next));
    }
}

#[test]
fn small_boards_agree_with_exhaustive_search() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        let distances = distances(width, height);
        let split = PatternSplit::new(width, height);
        let patterns = Patterns::new(&split, split.build(|_| {}));
        let mut positions: Vec<_> = distances.iter().collect();
        positions.sort();
        for &(tiles, &distance) in positions.iter().step_by(positions.len() / 3000 + 1) {
            let puzzle = Puzzle::new(width, height, tiles.to_vec()).unwrap();
            assert_sound(&patterns, &puzzle, distance);
            assert_sound(&Conflicts::new(&puzzle), &puzzle, distance);
            assert_constructs(puzzle);
        }
        for seed in 0..20 {
            let game = scrambled(width, height, seed);
            let solution = solved(&game, &effort(u64::MAX));
            let distance = distances[&read(game.state()).unwrap().tiles];
            assert_eq!(
                (solution.moves_used as usize, solution.optimal),
                (distance, true)
            );
            assert_eq!(
                (solution.status, solution.inputs.len()),
                (Status::Won, distance)
            );
        }
    }
}

#[test]
fn every_size_is_solved_row_by_row() {
    for (columns, rows) in (2..=16).flat_map(|columns| (2..=16).map(move |rows| (columns, rows))) {
        for seed in 0..(200 / (columns * rows)).max(1) {
            assert_constructs(read(scrambled(columns, rows, seed as u64).state()).unwrap());
        }
    }
}

#[test]
fn large_boards_get_a_shorter_line_that_is_not_called_optimal() {
    for (columns, rows) in [(5, 5), (2, 16), (16, 3), (9, 9), (16, 16)] {
        let game = scrambled(columns, rows, 1);
        let solution = solved(&game, &effort(1_000_000));
        assert_eq!((solution.status, solution.optimal), (Status::Won, false));
        assert!(solution.inputs.len() < construct(&read(game.state()).unwrap(), &[]).len());
    }
}

#[test]
fn a_large_board_near_its_solution_is_proven() {
    let mut game = scrambled(7, 6, 0);
    let line = solved(
        &game,
        &Options {
            stop_when_won: true,
            ..effort(0)
        },
    );
    for made in line.moves().take(line.inputs.len() - 8) {
        game.play_without_rollback(made).unwrap();
    }
    let solution = solved(&game, &effort(u64::MAX));
    assert!(solution.optimal && solution.inputs.len() <= 8);
}

#[test]
fn following_hints_reaches_the_solution() {
    let mut rng = SplitMix::new(0);
    for (columns, rows) in [(2, 2), (3, 3), (2, 7), (5, 2), (5, 5), (3, 8)] {
        let (mut game, mut hinter) = (scrambled(columns, rows, 4), Hinter::default());
        // Searches of changing depth disagree, as they do on a busy machine.
        while let Some(made) = hinter.hint(&game, &effort(rng.below(3000) as u64)) {
            game.play_without_rollback(&made).unwrap();
            assert!(game.state().moves_used() < 1000);
        }
        assert_eq!(game.state().status(), Status::Won);
    }
}

#[test]
fn a_move_limit_is_met_when_it_can_be() {
    let shortest = solved(&scrambled(3, 3, 2), &effort(u64::MAX)).moves_used;
    for (limit, status) in [(shortest, Status::Won), (shortest - 1, Status::Lost)] {
        let mut setup = setup("slide", 3, 3);
        setup.moves = Some(limit);
        let solution = solved(&deal(&setup, rules(), 2), &effort(u64::MAX));
        assert_eq!(
            (solution.status, solution.optimal),
            (status, status == Status::Won)
        );
    }
}

#[test]
fn another_way_to_win_is_found_through_the_engine() {
    let one_last = |table: &Table| {
        let corner = table.board().piece(Cell::new(2, 2));
        (corner.is_some_and(|tile| tile.value == 1).into(), 1)
    };
    let mut setup = setup("slide", 3, 3);
    setup.set_board("1 2 3\n4 5 6\n7 . 8");
    let game = deal(
        &setup,
        TestRules {
            goal: Some(one_last),
            ..rules()
        },
        0,
    );
    let solution = solved(&game, &effort(200_000));
    assert_eq!((solution.status, solution.optimal), (Status::Won, false));
}

#[test]
fn cached_tables_are_checked_and_mended() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new folder/tables");
    let split = PatternSplit::new(3, 2);
    let fetch = |file: &std::path::Path| {
        let news = Mutex::new(Vec::new());
        let tables = load_or_build(Some(file), &split, |item| news.lock().unwrap().push(item));
        (tables, news.into_inner().unwrap())
    };
    let (tables, news) = fetch(&file);
    assert_eq!(news.last(), Some(&Progress::Tables { done: 1.0 }));
    assert!(fetch(&file) == (tables.clone(), Vec::new()));

    let sound = fs::read(&file).unwrap();
    let flipped = |index: usize| {
        let mut bytes = sound.clone();
        bytes[index] ^= 1;
        bytes
    };
    for damaged in [
        flipped(3),
        flipped(sound.len() / 2),
        sound[..1000].to_vec(),
        Vec::new(),
    ] {
        fs::write(&file, damaged).unwrap();
        assert!(fetch(&file).0 == tables);
        assert!(fs::read(&file).unwrap() == sound);
    }

    let (unsaved, news) = fetch(&file.join("under a file"));
    assert!(unsaved == tables);
    assert!(matches!(news.last(), Some(Progress::CacheFailed { .. })));
}
