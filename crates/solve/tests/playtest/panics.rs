//! A panic on any thread comes back as a fault.

use gridfall_core::{Fault, Game, Value};
use gridfall_solve::{
    Bot, Draft, Knob, Materials, Monitor, Options, Playtest, PlaytestError, Recipe, SolveError,
    TuneError, Tuning, solve, why_unwinnable,
};

use crate::games;
use crate::rules::{build, level};

fn panicking(mode: &str, score: i64) -> Game {
    level(&[("score", 1_000_000)], |setup| {
        (setup.mode, setup.moves) = (mode.into(), Some(30));
        setup.params.insert("panic_at".into(), Value::Int(score));
    })
}

#[track_caller]
fn assert_is_the_panic(fault: &Fault) {
    assert!(
        fault.message().ends_with(": a very unlucky score"),
        "{fault}"
    );
}

#[test]
fn a_playtest_names_the_same_game_on_any_number_of_threads() {
    let game = panicking("swap", 200);
    let errors = [1, 2, 5].map(|threads| {
        let playtest = Playtest {
            threads,
            ..games(Bot::Random, 4000)
        };
        playtest.run(&game, &Monitor::default()).unwrap_err()
    });
    let PlaytestError::Fault { seed, fault } = &errors[0] else {
        panic!("{errors:?}");
    };
    assert_is_the_panic(fault);
    assert!(
        *seed > 0 && errors.iter().all(|error| *error == errors[0]),
        "{errors:?}"
    );
}

#[test]
fn a_solver_stops_and_reports_it() {
    for (mode, score, threads) in [("swap", 9, 1), ("swap", 9, 3), ("collapse", 4, 2)] {
        let options = Options {
            threads,
            time: std::time::Duration::from_secs(3600),
            ..Options::default()
        };
        match solve(&panicking(mode, score), &options) {
            Err(SolveError::Fault(fault)) => assert_is_the_panic(&fault),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn tuning_generating_and_checking_report_it() {
    let (game, monitor) = (panicking("swap", 9), Monitor::default());
    let tuning = Tuning {
        knob: Knob::Moves,
        win_rate: 0.5,
        playtest: games(Bot::Greedy, 20),
    };
    match tuning.run(&game, &build, &monitor) {
        Err(TuneError::Playtest(PlaytestError::Fault { fault, .. })) => assert_is_the_panic(&fault),
        other => panic!("{other:?}"),
    }
    let build = |_: &Draft| Ok::<_, ()>(game.fork());
    let made = Recipe::new("swap", 0.4..=0.6).generate_from(
        &Materials::stock("swap"),
        1,
        &build,
        &monitor,
    );
    assert_is_the_panic(&made.unwrap_err());
    assert_is_the_panic(&why_unwinnable(&game, None).unwrap_err());
}
