use gridfall_core::{Color, Game, Move, Status, Table, Value};

use super::super::Options;
use super::super::split_mix::SplitMix;
use super::super::testing::{TestRules, deal, effort, setup, solved};
use super::beam::{self, Beam};
use super::labels::Labels;
use super::mask::{Mask, MaskJob, Portable};
use super::position::{TileMasks, first_spot};
use super::probe::ScoringProbe;
use super::training::Exercise;
use super::value::{Network, TRAINED};

/// Red pays double, and the end of the board pays by the tiles left.
fn rules() -> TestRules {
    TestRules {
        score: |_, wave| {
            let size = i64::from(wave.cleared);
            Ok(size * (size - 1) * if wave.color == Some(Color::Red) { 2 } else { 1 })
        },
        bonus: |table| match table.board().occupied().len() {
            0 => 100,
            left => -3 * left as i64,
        },
        ..TestRules::default()
    }
}

fn board(columns: u32, rows: u32, colors: u32, rules: TestRules, seed: u64) -> Game {
    let mut setup = setup("collapse", columns, rows);
    setup.colors = Some(colors);
    deal(&setup, rules, seed)
}

/// The best end of any line, wins first, by trying them all in the engine.
fn brute_force(game: &mut Game) -> (bool, i64) {
    let start = game.state().clone();
    let after = |made: Move| {
        game.restore(&start);
        game.play_without_rollback(&made).unwrap();
        brute_force(game)
    };
    let best = start.legal_moves().iter().map(after).max();
    best.unwrap_or((start.status() == Status::Won, start.score()))
}

#[test]
fn the_model_moves_as_the_engine_does() {
    let mut rng = SplitMix::new(0);
    for seed in 0..150 {
        let mut side = || {
            if seed < 10 {
                16
            } else {
                3 + rng.below(14) as u32
            }
        };
        let mut game = board(side(), side(), 2 + seed % 7, rules(), seed.into());
        let start = game.state().clone();
        let probe = ScoringProbe::new(&start);
        let origin = probe.position().unwrap();
        let (mut tiles, mut labels) = (TileMasks::<Portable>::load(&origin), Labels::START);
        loop {
            let links = tiles.links();
            let (mut untried, mut spots) = (links.grouped(), Vec::new());
            while let Some(spot) = first_spot(untried) {
                untried = untried.without(links.group_at(spot));
                spots.push(spot);
            }
            assert_eq!(spots.len(), game.state().legal_moves().len());
            let Some(&spot) = spots.get(rng.below(spots.len())) else {
                break;
            };
            labels.remove(links.group_at(spot), tiles.filled);
            tiles = tiles.after(links.group_at(spot));
            game.play_without_rollback(&Move::tap(probe.cell(spot)))
                .unwrap();
            let board = game.state().board();
            assert_eq!(tiles.filled.count() as usize, board.occupied().len());
            for (spot, color) in tiles.store().tiles() {
                assert_eq!(board.color(probe.cell(spot)), Some(probe.colors()[color]));
                let label = super::position::Spot::from_index(labels.pair(spot, true) as usize);
                assert_eq!(origin.color(label), color);
            }
        }
    }
}

#[test]
fn every_processor_finds_the_same_line() {
    let mut rng = SplitMix::new(0);
    for _ in 0..8 {
        let exercise = Exercise::random(&mut rng, 2);
        let Exercise {
            position,
            scoring,
            width,
        } = &exercise;
        let fastest = beam::search(position, scoring, *width, &mut &exercise);
        let portable =
            Beam::new(position, scoring, &TRAINED, *width, &mut &exercise).run::<Portable>();
        assert_eq!(fastest, portable);
    }
}

#[test]
fn the_weights_fit_the_network() {
    let text = include_str!("weights.txt").replace('\r', "");
    assert_eq!(super::training::text(&Network::parse(&text)), text);
}

#[test]
fn prices_are_learnt_from_the_rules() {
    let mut game = board(8, 8, 3, rules(), 0);
    let start = game.state().clone();
    let scoring = ScoringProbe::new(&start).scoring(&mut game, || true);
    assert_eq!(scoring.group[0][2..6], [4, 12, 24, 40]);
    assert_eq!(scoring.group[1][2..6], [2, 6, 12, 20]);
    assert_eq!(scoring.clearing, 136.0);

    // Neither a goal that a group meets nor one that an emptier board would meet spoils a price.
    let reds: [fn(&Table) -> _; 2] = [
        |table| (table.state().collected_color(Color::Red).into(), 3),
        |table| (table.board().of_color(Color::Red).is_empty().into(), 1),
    ];
    for goal in reds {
        let mut game = board(
            8,
            8,
            3,
            TestRules {
                goal: Some(goal),
                ..rules()
            },
            0,
        );
        let start = game.state().clone();
        assert_eq!(
            ScoringProbe::new(&start).scoring(&mut game, || true).group,
            scoring.group
        );
    }
}

#[test]
fn small_boards_are_solved_outright() {
    for seed in 0..40 {
        let mut game = board(2 + seed % 4, 4, 2 + seed % 3, rules(), seed.into());
        let solution = solved(&game, &effort(u64::MAX));
        assert_eq!(
            (solution.score, solution.optimal),
            (brute_force(&mut game).1, true),
            "seed {seed}"
        );
    }
}

#[test]
fn rules_that_the_model_cannot_learn_are_searched_in_the_engine() {
    let by_turn = TestRules {
        score: |table, wave| Ok(i64::from(wave.cleared * table.state().moves_used() % 7)),
        ..rules()
    };
    let by_last_color = TestRules {
        score: |table, wave| {
            let color = Value::Int(wave.color.map_or(0, Color::index) as i64);
            let again = table.state().recall("last") == Some(&color);
            table.remember(&"last".into(), Some(color));
            Ok(if again { 50 } else { 1 })
        },
        ..rules()
    };
    for (rules, seed) in [by_turn, by_last_color]
        .into_iter()
        .flat_map(|rules| (0..10).map(move |seed| (rules, seed)))
    {
        let mut game = board(5, 4, 3, rules, seed);
        let solution = solved(&game, &effort(u64::MAX));
        assert_eq!(
            (solution.score, solution.optimal),
            (brute_force(&mut game).1, false),
            "seed {seed}"
        );
    }
}

#[test]
fn holes_limits_and_goals_are_respected() {
    let blues = TestRules {
        goal: Some(|table| (table.state().collected_color(Color::Blue).into(), 5)),
        ..rules()
    };
    for seed in 0..24 {
        let mut setup = setup("collapse", 5, 4);
        setup.colors = Some(3);
        match seed % 4 {
            0 => setup.set_board("? ? # ? ?\n? ? ? ? ?\n? # ? ? ?\n? ? ? ? #"),
            1 => setup.moves = Some(3),
            2 => setup.moves = Some(5),
            _ => {}
        }
        let mut game = deal(&setup, if seed % 3 == 0 { rules() } else { blues }, seed);
        let solution = solved(&game, &effort(u64::MAX));
        let (won, score) = brute_force(&mut game);
        assert_eq!(solution.status == Status::Won, won, "seed {seed}");
        assert!(
            solution.status == Status::Lost || solution.score == score,
            "seed {seed}"
        );
    }
}

#[test]
fn a_large_board_is_played_far_better_with_more_effort() {
    let game = board(14, 14, 5, rules(), 1);
    let hasty = solved(&game, &effort(0));
    let careful = solved(
        &game,
        &Options {
            threads: 2,
            ..effort(600_000)
        },
    );
    assert_eq!(
        (hasty.status, careful.status, careful.optimal),
        (Status::Finished, Status::Finished, false)
    );
    assert!(
        2 * careful.score > 3 * hasty.score,
        "{} and {}",
        careful.score,
        hasty.score
    );
}

#[test]
fn a_search_can_stop_at_its_first_win() {
    let target = TestRules {
        goal: Some(|table| (table.state().score(), 500)),
        goal_at_end: true,
        ..rules()
    };
    let options = Options {
        stop_when_won: true,
        ..effort(u64::MAX)
    };
    let first = solved(&board(12, 12, 4, target, 0), &options);
    assert_eq!(first.status, Status::Won);
}
