//! What holds after every move, on boards of every shape.

use gridfall_core::{Board, CellSet, Event, Game, Move, Rng, Status};

use crate::{
    boards::{add_plumbing, add_terrain, random_level},
    model_terrain::{Terrain, at},
    support::*,
};

const EXTRAS: [&str; 10] = [
    "#", "#", ".", "?:bomb", "crate", "crate:2", "stone", "acorn", "jelly:2", "?+lock",
];

/// Replays `events`, and checks that no piece lands on another or comes from nowhere.
fn replay(mut board: Board, events: &[Event]) -> Board {
    let mut pieces = board.occupied().len();
    for event in events {
        let (free, held) = (board.cells() - board.occupied(), board.occupied());
        match event {
            Event::Fell { from, to, .. } => {
                assert!(held.contains(*from) && free.contains(*to), "{event:?}")
            }
            Event::Created { cell, .. } | Event::Spawned { cell, .. } => {
                assert!(free.contains(*cell), "{event:?}");
                pieces += 1;
            }
            Event::Cleared { cell, piece, .. } => {
                assert_eq!(board.piece(*cell), Some(*piece));
                pieces -= 1;
            }
            _ => {}
        }
        board.apply(event);
        assert_eq!(board.occupied().len(), pieces, "{event:?}");
    }
    board
}

/// Swaps that make a match, found by trying each one.
fn matching_swaps(game: &Game) -> Vec<Move> {
    let (movable, mut board) = (game.movable(), game.state().board().clone());
    let pairs = movable
        .iter()
        .flat_map(|a| [a.offset(1, 0), a.offset(0, 1)].map(|b| Some((a, b?))))
        .flatten();
    let matching = pairs
        .filter(|&(_, b)| movable.contains(b))
        .filter(|&(a, b)| {
            board.swap(a, b);
            let matched = board.matched(game.catalog().shapes());
            board.swap(a, b);
            !matched.is_empty()
        });
    matching.map(|(a, b)| Move::drag(a, b)).collect()
}

fn check_random_games(mode: &str, games: u64) -> usize {
    let mut rng = Rng::new(5);
    let mut played = 0;
    for seed in 0..games {
        let mut setup = random_level(mode, &EXTRAS, &mut rng);
        if seed % 2 == 0 {
            add_plumbing(&mut setup, &mut rng);
        }
        let Ok(mut game) = try_start(
            &setup,
            Toy {
                squares: seed % 3 == 0,
                ..Toy::default()
            },
            seed,
        ) else {
            continue;
        };
        let (mut twin, mut loaded) = (game.fork(), game.fork());
        for _ in 0..10 {
            let Some(made) = random_move(&game, &mut rng) else {
                break;
            };
            let before = game.state().board().clone();
            let events = game.play(&made).unwrap();
            let state = game.state();
            assert!(replay(before, &events) == *state.board(), "{game:?}");
            twin.step(&made).unwrap();
            assert!(
                twin.state() == state,
                "`step` and `play` differ: {twin:?} {game:?}"
            );
            let stored = serde_json::to_string(&game.snapshot()).unwrap();
            assert_eq!(
                loaded.resume(&serde_json::from_str(&stored).unwrap()),
                Ok(Vec::new())
            );
            assert!(
                state.status() != Status::Playing || loaded.state() == state,
                "{loaded:?} {game:?}"
            );
            assert_eq!(
                state.legal_moves().is_empty(),
                state.status() != Status::Playing
            );
            if mode == "swap" && state.status() == Status::Playing {
                assert_eq!(
                    state.board().matched(game.catalog().shapes()),
                    CellSet::EMPTY
                );
                let bombs = state
                    .board()
                    .of_kind(game.catalog().find_piece("bomb").unwrap());
                let matching = matching_swaps(&game);
                assert!(
                    matching
                        .iter()
                        .all(|made| state.legal_moves().contains(made)),
                    "{game:?}"
                );
                for made in state.legal_moves().iter() {
                    let cells: CellSet = made.cells().iter().copied().collect();
                    assert!((cells - game.movable()).is_empty());
                    assert!(
                        matching.contains(&made) || (cells - bombs).is_empty(),
                        "{made} in {game:?}"
                    );
                }
            }
            played += 1;
        }
    }
    played
}

#[test]
fn match_3_keeps_its_invariants() {
    assert!(check_random_games("swap", 300) > 1500);
}

#[test]
fn collapse_keeps_its_invariants() {
    assert!(check_random_games("collapse", 150) > 700);
}

/// The cells whose piece could still fall, and the spawners that could still give one.
fn not_at_rest(game: &Game, terrain: &Terrain) -> CellSet {
    let (board, catalog) = (game.state().board(), game.catalog());
    let gaps: Vec<_> = (board.cells() - board.occupied()).iter().map(at).collect();
    let locked = board.of_layer(catalog.find_layer("lock").unwrap());
    let is_restless = |&cell: &_| match board.piece(cell) {
        Some(piece) => {
            let below = terrain.next.get(&at(cell));
            catalog.piece(piece.kind).falls
                && !locked.contains(cell)
                && below.is_some_and(|below| gaps.contains(below))
        }
        None => game.setup().refill && terrain.spawners.contains(&at(cell)),
    };
    board.cells().iter().filter(is_restless).collect()
}

#[test]
fn on_any_terrain_falling_ends_at_rest_and_pieces_are_conserved() {
    let extras = [&EXTRAS[..], &["=", "joker", "?+jelly+sand"]].concat();
    let rules = Toy {
        elements: true,
        ..Toy::default()
    };
    let (mut rng, mut played) = (Rng::new(13), 0);
    for seed in 0..400 {
        let mut setup = random_level("swap", &extras, &mut rng);
        let rows = setup.board.as_mut().unwrap();
        if rows.len() > 4 {
            rows[2..4]
                .iter_mut()
                .for_each(|row| row[..2].fill("boulder:3".into()));
        }
        add_terrain(&mut setup, &mut rng);
        let Ok(mut game) = try_start(&setup, rules.clone(), seed) else {
            continue;
        };
        let (terrain, mut twin) = (Terrain::of(&setup), game.fork());
        for _ in 0..8 {
            let Some(made) = random_move(&game, &mut rng) else {
                break;
            };
            let before = game.state().board().clone();
            let events = game.play(&made).unwrap();
            let board = game.state().board();
            assert!(replay(before, &events) == *board, "{game:?}");
            assert_eq!(
                not_at_rest(&game, &terrain),
                CellSet::EMPTY,
                "{game:?} {setup:?}"
            );
            let boulder = board.of_kind(game.catalog().find_piece("boulder").unwrap());
            assert!(boulder.is_empty() || boulder == CellSet::rectangle(0, 2, 1, 3));
            twin.step(&made).unwrap();
            assert!(twin.state() == game.state(), "{twin:?} {game:?}");
            played += 1;
        }
    }
    assert!(played > 1200, "only {played} moves");
}

#[test]
fn every_size_and_number_of_colours_deals_or_says_why_not() {
    for (width, height, colors) in (2..=16).flat_map(|width| {
        (2..=16).flat_map(move |height| [2, 3, 8].map(|colors| (width, height, colors)))
    }) {
        let mut setup = sized("swap", width, height);
        setup.colors = Some(colors);
        match try_start(&setup, Toy::default(), 3) {
            Ok(game) => assert!(
                game.state().board().matched(&[]).is_empty()
                    && !game.state().legal_moves().is_empty()
            ),
            Err(faults) => assert!(
                (width, height) == (2, 2) && faults[0].message().contains("cannot be dealt"),
                "{width}x{height}: {faults:?}"
            ),
        }
    }
}

#[test]
fn a_cascade_that_chance_keeps_alive_is_calmed() {
    let mut setup = sized("swap", 16, 16);
    setup.colors = Some(2);
    let mut game = start(&setup);
    let before = game.state().board().clone();
    let events = game
        .play(&random_move(&game, &mut Rng::new(1)).unwrap())
        .unwrap();
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::Wave { .. }))
            .count(),
        100
    );
    assert!(
        game.state().board().matched(&[]).is_empty()
            && replay(before, &events) == *game.state().board()
    );
}

#[test]
fn the_random_stream_and_the_deal_are_pinned() {
    let mut rng = Rng::new(7);
    let mut order = [0, 1, 2, 3, 4];
    let drawn = (rng.next_u64(), rng.below(1000));
    rng.shuffle(&mut order);
    assert_eq!(
        (drawn, order),
        ((1_021_219_803_524_665_661, 172), [4, 0, 2, 1, 3])
    );
    let mut game = start(&sized("swap", 5, 4));
    let dealt = board(&game);
    game.step(&game.state().legal_moves().get(0).unwrap())
        .unwrap();
    assert_eq!(
        [dealt, board(&game)],
        [
            "P R R G B / Y B R G B / R P P R P / Y B G R Y",
            "P B G Y B / Y B G Y B / R P P G P / Y B G G Y"
        ]
    );
}
