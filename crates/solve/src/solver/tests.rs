use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridfall_core::{Color, Fault, Game, Input, Place, Status};

use super::testing::{TestRules, deal, effort, setup, solved};
use super::{Hinter, Options, Progress, SolveError, solve};

fn collect_red(moves: Option<u32>, time: Option<u32>, seed: u64) -> Game {
    let mut setup = setup("swap", 7, 7);
    (setup.moves, setup.time) = (moves, time);
    let rules = TestRules {
        goal: Some(|table| (table.state().collected_color(Color::Red).into(), 30)),
        ..TestRules::default()
    };
    deal(&setup, rules, seed)
}

#[test]
fn a_tight_swap_level_is_won_on_any_number_of_threads() {
    for seed in 0..6 {
        let options = Options {
            threads: 1 + seed as usize % 3,
            ..effort(300_000)
        };
        let solution = solved(&collect_red(Some(8), None, seed), &options);
        assert_eq!(
            (solution.status, solution.optimal),
            (Status::Won, false),
            "seed {seed}"
        );
    }
}

#[test]
fn a_timed_level_pays_for_each_move_in_time() {
    let solution = solved(&collect_red(None, Some(10), 1), &effort(100_000));
    assert_eq!(solution.status, Status::Won);
    let waits = solution
        .inputs
        .iter()
        .filter(|input| matches!(input, Input::Wait(1000)))
        .count();
    assert_eq!(waits + 1, solution.moves().count());
    assert_eq!(
        Input::parse_all(&solution.to_string()).unwrap(),
        solution.inputs
    );
}

#[test]
fn a_level_that_cannot_be_won_gives_the_nearest_line_and_does_not_wait() {
    let mut game = collect_red(Some(1), None, 3);
    let solution = solved(&game, &effort(u64::MAX));
    assert_eq!(solution.status, Status::Lost);
    let start = game.state().clone();
    let mut reds = |made| {
        game.restore(&start);
        game.play_without_rollback(&made).unwrap();
        game.state().goals()[0].have
    };
    let most = start.legal_moves().iter().map(&mut reds).max();
    assert_eq!(solution.moves().cloned().map(reds).next(), most);
}

#[test]
fn an_endless_game_gets_a_line_of_fixed_length() {
    let solution = solved(
        &deal(&setup("swap", 6, 6), TestRules::default(), 0),
        &effort(5_000),
    );
    assert_eq!(
        (solution.status, solution.moves_used),
        (Status::Playing, 50)
    );
}

#[test]
fn a_finished_game_needs_no_moves_and_gets_no_hint() {
    let mut game = collect_red(Some(1), None, 0);
    game.play_without_rollback(&game.state().legal_moves().get(0).unwrap())
        .unwrap();
    assert!(solved(&game, &effort(10)).inputs.is_empty());
    assert_eq!(Hinter::default().hint(&game, &effort(10)), None);
}

#[test]
fn an_effort_limit_makes_the_result_repeat() {
    for (mode, side) in [("swap", 6), ("collapse", 12)] {
        let game = deal(&setup(mode, side, side), TestRules::default(), 5);
        assert_eq!(
            solved(&game, &effort(30_000)),
            solved(&game, &effort(30_000))
        );
    }
}

#[test]
fn the_time_limit_and_the_cancel_flag_each_end_a_search() {
    for mode in ["swap", "collapse"] {
        let game = deal(&setup(mode, 16, 16), TestRules::default(), 0);
        for time in [Duration::ZERO, Duration::from_millis(20)] {
            solved(
                &game,
                &Options {
                    time,
                    threads: 2,
                    ..Options::default()
                },
            );
        }
        let flag = Arc::new(AtomicBool::new(false));
        let options = Options {
            time: Duration::MAX,
            cancel: Some(Arc::clone(&flag)),
            progress: Some(Arc::new(move |_| flag.store(true, Relaxed))),
            ..Options::default()
        };
        assert_eq!(solve(&game, &options), Err(SolveError::Cancelled));
    }
}

#[test]
fn progress_ends_with_the_score_returned() {
    let scores = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&scores);
    let note = move |progress| {
        if let Progress::Improved { score, .. } = progress {
            seen.lock().unwrap().push(score);
        }
    };
    let options = Options {
        progress: Some(Arc::new(note)),
        ..effort(20_000)
    };
    let solution = solved(
        &deal(&setup("collapse", 9, 9), TestRules::default(), 0),
        &options,
    );
    let scores = scores.lock().unwrap();
    assert!(scores.is_sorted());
    assert_eq!(scores.last(), Some(&solution.score));
}

#[test]
fn a_fault_in_the_rules_is_reported() {
    let rules = TestRules {
        score: |_, _| Err(Fault::new(Place::Level, "broken")),
        ..TestRules::default()
    };
    for mode in ["swap", "collapse"] {
        let game = deal(&setup(mode, 6, 6), rules, 0);
        assert_eq!(
            solve(&game, &effort(1000)).unwrap_err().to_string(),
            "broken"
        );
        assert!(Hinter::default().hint(&game, &effort(1000)).is_some());
    }
}

#[test]
fn hints_follow_their_line_without_searching_and_notice_another_move() {
    let mut setup = setup("swap", 7, 7);
    (setup.refill, setup.shuffle, setup.colors) = (false, false, Some(4));
    let rules = TestRules {
        goal: Some(|table| (table.state().score(), 30)),
        ..TestRules::default()
    };
    let mut game = deal(&setup, rules, 2);
    let mut hinter = Hinter::default();
    let first = hinter.hint(&game, &effort(100_000)).unwrap();
    let other = game
        .state()
        .legal_moves()
        .iter()
        .find(|made| *made != first)
        .unwrap();
    game.play_without_rollback(&other).unwrap();
    let mut options = effort(100_000);
    while let Some(made) = hinter.hint(&game, &options) {
        game.play_without_rollback(&made).unwrap();
        options = effort(0);
    }
    assert_eq!(game.state().status(), Status::Won);
}
