//! Tuning, and star thresholds.

use gridfall_core::{Fault, Game};
use gridfall_solve::{Bot, Knob, Monitor, Playtest, TuneError, Tuned, Tuning, suggest_stars};

use crate::rules::{build, collapsing, collecting, level, sliding};
use crate::{games, run};

fn tune(game: &Game, knob: Knob, win_rate: f64) -> Result<Tuned, TuneError<Vec<Fault>>> {
    Tuning {
        knob,
        win_rate,
        playtest: games(Bot::Random, 200),
    }
    .run(game, &build, &Monitor::default())
}

#[test]
fn the_move_limit_is_the_nearest_of_all_and_is_confirmed_on_fresh_seeds() {
    let curve: Vec<_> = run(&games(Bot::Random, 200), &collecting(60))
        .win_rate_by_limit()
        .collect();
    let miss = |limit: u32| (curve[limit as usize - 1].1.share() - 0.7).abs();
    for start in [1, 300] {
        let tuned = tune(&collecting(start), Knob::Moves, 0.7).unwrap();
        let moves = tuned.setup.moves.unwrap();
        assert!((1..=60).all(|other| miss(moves) <= miss(other)));
        let fresh = Playtest {
            seed: 200,
            ..games(Bot::Random, 200)
        };
        assert_eq!(tuned.confirmed, run(&fresh, &collecting(moves)));
    }
}

#[test]
fn goal_counts_keep_their_proportion() {
    let tuned = tune(&collecting(30), Knob::Goals, 0.5).unwrap();
    let [blue, red] = [0, 1].map(|goal| tuned.settings[goal].get(&tuned.setup).unwrap());
    assert!(red > 20 && (red - 2 * blue).abs() <= 1, "{red} {blue}");
    assert!((tuned.confirmed.rate.share() - 0.5).abs() < 0.12);
    assert_eq!(tuned.setup.moves, Some(30));
}

#[test]
fn each_kind_of_level_has_its_knob() {
    let timed = level(&[("red", 20)], |setup| setup.time = Some(5));
    for (game, knob) in [
        (collecting(5), Knob::Moves),
        (timed, Knob::Time),
        (collapsing(9), Knob::Goals),
    ] {
        assert_eq!(Knob::suited_to(&game), knob);
        assert!((tune(&game, knob, 0.4).unwrap().confirmed.rate.share() - 0.4).abs() < 0.12);
    }
}

#[test]
fn what_cannot_be_tuned_says_why() {
    assert!(matches!(
        tune(&level(&[], |_| ()), Knob::Moves, 0.5),
        Err(TuneError::NoGoals)
    ));
    assert!(matches!(
        tune(&level(&[("red", 5000)], |_| ()), Knob::Goals, 0.5),
        Err(TuneError::NoLimit)
    ));
    assert!(
        matches!(tune(&collapsing(9999), Knob::Moves, 0.5), Err(TuneError::OutOfReach(rate)) if rate.wins == 0)
    );
}

#[test]
fn stars_rise_with_the_score_and_fall_with_the_moves() {
    let stars = |game: Game| suggest_stars(&game, &run(&games(Bot::Greedy, 40), &game));
    let [one, two, three] = stars(collecting(20)).unwrap();
    assert!(one < two && two < three);
    let [one, two, three] = stars(sliding(3)).unwrap();
    assert!(one > two && two > three);
    assert_eq!(stars(collecting(1)), None);
}

fn tune_sensibly(game: &Game, bot: Bot, win_rate: f64) -> Tuned {
    let tuning = Tuning {
        knob: Knob::Moves,
        win_rate,
        playtest: games(bot, 200),
    };
    let bounds = tuning.sensible_bounds(game);
    (tuning.run_within(bounds, 0.05, game, &build, &Monitor::default())).unwrap()
}

#[test]
fn a_sensible_limit_is_at_least_five_moves_or_the_level_s_own() {
    for (own, least) in [(20, 5), (4, 4)] {
        let easy = level(&[("red", 5)], |setup| setup.moves = Some(own));
        let tuned = tune_sensibly(&easy, Bot::Greedy, 0.5);
        assert_eq!(tuned.setup.moves, Some(least));
        assert!(tuned.at_bound && !tuned.confirms(0.5, 0.05));
    }
}

#[test]
fn a_rate_between_two_limits_is_not_confirmed() {
    let game = level(&[("red", 3)], |setup| setup.moves = Some(1));
    let curve: Vec<_> = [1, 2]
        .map(|moves| level(&[("red", 3)], |setup| setup.moves = Some(moves)))
        .map(|game| run(&games(Bot::Random, 2000), &game).rate.share())
        .into();
    let between = curve[0].midpoint(curve[1]);
    let tuned = tune_sensibly(&game, Bot::Random, between);
    assert!(
        !tuned.at_bound && !tuned.confirms(between, 0.05),
        "{curve:?}"
    );
    assert!(tuned.confirms(between, 0.2));
    assert!(tune_sensibly(&collecting(9), Bot::Random, 0.6).confirms(0.6, 0.05));
}
