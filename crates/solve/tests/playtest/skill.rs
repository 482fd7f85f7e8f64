//! The player bot, and fitting its skill to games.

use gridfall_core::{Game, Input, Move, MoveError};
use gridfall_solve::{Bot, Player, Playtest, Skill, SkillEvidence, SkillFit};

use crate::rules::{collapsing, collecting, level, sliding};
use crate::{games, run};

fn player(skill: f64) -> Bot {
    Bot::player(Skill::new(skill).unwrap())
}

/// The moves of `bot` in the game of `seed`. Leaves `game` at its start.
fn line(bot: Bot, game: &mut Game, seed: u64) -> Vec<Input> {
    game.restart(seed).unwrap();
    let (mut player, mut line) = (Player::new(bot, game), Vec::new());
    player.begin(seed);
    while let Some(made) = player.choose(game).unwrap() {
        game.step(&made).unwrap();
        line.push(Input::Move(made));
    }
    game.restart(seed).unwrap();
    line
}

fn fit(bot: Bot, game: &mut Game, seeds: std::ops::Range<u64>) -> SkillFit {
    let mut evidence = SkillEvidence::default();
    for seed in seeds {
        let line = line(bot, game, seed);
        evidence.merge(&SkillEvidence::of(game, &line).unwrap());
    }
    evidence.fit().unwrap()
}

/// Twenty moves on a small board, with a goal that does not cut them short.
fn twenty_moves() -> Game {
    level(&[("red", 500)], |setup| {
        (setup.moves, setup.size) = (Some(20), Some((6, 6)))
    })
}

#[test]
fn every_skill_is_a_bot_of_its_own() {
    for hundredths in 0..=100 {
        let skill = f64::from(hundredths) / 100.0;
        assert_eq!(player(skill).skill().map(Skill::get), Some(skill));
    }
    assert_eq!(Bot::ALL.map(Bot::skill), [None; 3]);
    assert_eq!(Bot::ALL.map(|bot| bot as u8), [0, 1, 2]);
    assert_eq!([-0.01, 1.01, f64::NAN].map(Skill::new), [None; 3]);
    assert_eq!(player(0.333).to_string(), "player bot at skill 0.33");
}

#[test]
fn the_win_rate_rises_with_skill_from_random_to_search() {
    let game = collecting(9);
    let wins = |bot| run(&games(bot, 200), &game).rate.wins;
    let dial = [0.0, 0.15, 0.3, 0.6, 1.0].map(|skill| wins(player(skill)));
    assert!(dial.is_sorted_by(|a, b| a < b), "{dial:?}");
    assert!(dial[0].abs_diff(wins(Bot::Random)) < 20, "{dial:?}");
    assert!(dial[4].abs_diff(wins(Bot::Search)) < 20, "{dial:?}");
}

#[test]
fn where_it_can_plan_it_slips_and_recovers() {
    let game = sliding(3);
    let [high, full] = [0.7, 1.0].map(|skill| run(&games(player(skill), 8), &game));
    assert_eq!(high.rate.wins, 8);
    assert_eq!(full, run(&games(Bot::Search, 8), &game));
    assert!(high.moves_played > full.moves_played);
}

#[test]
fn its_games_do_not_depend_on_the_threads_or_up_to_middle_skill_on_the_limit() {
    let alone = games(player(0.7), 12);
    let together = Playtest {
        threads: 3,
        ..alone.clone()
    };
    assert_eq!(run(&alone, &collecting(9)), run(&together, &collecting(9)));
    let middle = games(Bot::player(Skill::MIDDLE), 60);
    let at_nine = run(&middle, &collecting(30)).win_rate_by_limit().nth(8);
    assert_eq!(at_nine, Some((9, run(&middle, &collecting(9)).rate)));
}

#[test]
fn the_fit_recovers_known_skills_and_its_interval_covers_them() {
    let (mut game, mut covered) = (twenty_moves(), 0);
    for (nth, skill) in (0..).zip([0.0, 0.15, 0.3, 0.5, 0.7, 0.9]) {
        let fits = [0, 1, 2].map(|trial| {
            let first = 100 * nth + 10 * trial;
            fit(player(skill), &mut game, first..first + 4)
        });
        let median = |mut numbers: [f64; 3]| {
            numbers.sort_by(f64::total_cmp);
            numbers[1]
        };
        let found = median(fits.map(|fit| fit.skill.get()));
        let width = median(fits.map(|fit| fit.interval.1 - fit.interval.0));
        assert!((found - skill).abs() < 0.1, "{skill}: {fits:?}");
        assert!(width < 0.4, "{skill}: {fits:?}");
        for (low, high) in fits.map(|fit| fit.interval) {
            covered += u32::from((low..=high).contains(&skill));
        }
    }
    assert!(covered >= 15, "{covered} of 18");
}

#[test]
fn the_other_bots_are_fitted_in_their_order_and_more_moves_narrow_the_interval() {
    let mut game = twenty_moves();
    let [random, greedy, search] = Bot::ALL.map(|bot| fit(bot, &mut game, 0..3).skill.get());
    assert!(
        random < 0.1 && (0.4..0.75).contains(&greedy) && search > 0.75,
        "{random} {greedy} {search}"
    );
    let [few, many] = [1, 6].map(|games| fit(player(0.25), &mut game, 0..games).interval);
    assert!(many.1 - many.0 < few.1 - few.0, "{few:?} {many:?}");
}

#[test]
fn a_move_counts_the_same_however_it_was_made() {
    let fit_of = |game: &Game, line: &[Input]| SkillEvidence::of(game, line).unwrap().fit();
    let mut game = collecting(6);
    let listed = line(Bot::Greedy, &mut game, 1);
    let Input::Move(last) = listed.last().unwrap() else {
        unreachable!()
    };
    let mut turned = listed.clone();
    *turned.last_mut().unwrap() = Input::Move(Move::drag(last.last(), last.first()));
    assert_eq!(fit_of(&game, &turned).unwrap().moves, 6);
    assert_eq!(fit_of(&game, &turned), fit_of(&game, &listed));

    let mut game = collapsing(100);
    let listed = game.state().legal_moves().clone();
    let taps: Vec<_> = game.state().board().cells().iter().map(Move::tap).collect();
    let unlisted = (taps.into_iter()).find(|tap| !listed.contains(tap) && game.check(tap).is_ok());
    let fit = fit_of(&game, &[Input::Move(unlisted.unwrap())]);
    assert_eq!(fit.unwrap().moves, 1);
}

#[test]
fn no_moves_give_no_fit_and_an_illegal_one_is_refused() {
    let game = collecting(6);
    assert_eq!(SkillEvidence::of(&game, &[]).unwrap().fit(), None);
    let refused = SkillEvidence::of(&game, &Input::parse_all("0,0-5,5").unwrap());
    assert!(matches!(refused, Err(MoveError::Illegal(_))));
}
