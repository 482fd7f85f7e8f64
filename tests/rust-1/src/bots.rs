//! FROZEN. Bots, the solver, tuning and generation, through `gridfall_solve`.

use std::time::Duration;

use gridfall_core::{Setup, Status};
use gridfall_solve::{
    Bot, Draft, GenerateError, Hinter, Knob, Monitor, Options, Player, Playtest, PlaytestError,
    Recipe, Setting, Tuning, WinRate, solve, suggest_stars,
};

use super::rules::{game, setup};

fn playtest() -> Playtest {
    Playtest {
        bot: Bot::Greedy,
        games: 20,
        seed: 1,
        deal: None,
        threads: 2,
        move_time: 2000,
        move_cap: Some(50),
        extra_moves: 0,
    }
}

#[test]
fn a_playtest_counts_games_and_can_be_cancelled() {
    let (game, monitor) = (game(&setup(), 0).unwrap(), Monitor::default());
    let stats = playtest().run(&game, &monitor).unwrap();
    let WinRate { games, wins } = stats.rate;
    assert_eq!((games, wins, stats.moves_played), (20, 20, 60));
    assert_eq!(stats.scores.range(), Some((120, 120)));
    assert_eq!(stats.moves_to_win.quantile(0.5), Some(3));
    assert_eq!((stats.goals[0].failures, stats.stars[3]), (0, 20));
    assert_eq!(monitor.rate().share(), 1.0);
    let _: Option<[i64; 3]> = suggest_stars(&game, &stats);

    monitor.cancel();
    let cancelled = Playtest::new(Bot::Random).run(&game, &monitor);
    assert!(matches!(cancelled, Err(PlaytestError::Cancelled)));
}

#[test]
fn the_solver_the_hinter_and_a_player_find_moves() {
    let mut game = game(&setup(), 0).unwrap();
    let options = Options {
        time: Duration::from_secs(60),
        effort: Some(2000),
        threads: 1,
        stop_when_won: true,
        cache: None,
        cancel: None,
        progress: None,
    };
    let solution = solve(&game, &options).unwrap();
    assert_eq!((solution.status, solution.score), (Status::Won, 120));
    assert_eq!(solution.moves().count(), solution.inputs.len());

    let hint = Hinter::default().hint(&game, &options).unwrap();
    let mut player = Player::new(Bot::suited_to(&game), &game);
    player.begin(4);
    let chosen = player.choose(&mut game).unwrap().unwrap();
    let legal = game.state().legal_moves();
    assert!(legal.contains(&hint) && legal.contains(&chosen));
}

#[test]
fn tuning_and_generation_build_games_through_the_caller() {
    let tuning = Tuning {
        knob: Knob::Moves,
        win_rate: 0.9,
        playtest: playtest(),
    };
    let (first, monitor) = (game(&setup(), 0).unwrap(), Monitor::default());
    let tuned = tuning.run(&first, &|setup: &Setup| game(setup, 0), &monitor);
    let tuned = tuned.unwrap();
    assert_eq!(tuned.settings, [Setting::Moves]);
    assert_eq!(Setting::Moves.get(&tuned.setup), Some(3));

    let recipe = Recipe {
        mode: "swap".to_owned(),
        band: 0.2..=0.8,
        playtest: playtest(),
        size: Some((6, 6)),
        colors: Some(4),
        pictures: Vec::new(),
    };
    let refuse = |draft: &Draft| Err(draft.setup.mode.clone());
    let made = recipe.generate(1, &refuse, &monitor);
    assert!(matches!(made, Err(GenerateError::Build(mode)) if mode == "swap"));
}
