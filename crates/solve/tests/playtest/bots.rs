//! How the bots choose.

use gridfall_core::{Color, Value};
use gridfall_solve::{Bot, Player, Skill};

use crate::rules::{collapsing, collecting, level, sliding};
use crate::{games, run};

#[test]
fn no_bot_sees_the_real_refills_or_changes_the_game() {
    for bot in Bot::ALL.into_iter().chain(Skill::SHOWN.map(Bot::player)) {
        let mut game = collecting(20);
        for seed in 0..8 {
            let choices = [1, 2, 3].map(|refills| {
                game.restart(seed).unwrap();
                game.reseed(refills);
                let (before, mut player) = (game.state().clone(), Player::new(bot, &game));
                player.begin(seed);
                let choice = player.choose(&mut game).unwrap();
                assert_eq!(*game.state(), before);
                choice
            });
            assert!(
                choices
                    .iter()
                    .all(|choice| choice.is_some() && *choice == choices[0])
            );
        }
    }
}

#[test]
fn greedy_aims_at_the_goal_and_not_at_the_score() {
    let board = "G G B G G\nY P G O W\nC W Y P R\nO C R R Y";
    for (goal, color, cleared) in [("red", Color::Red, 3), ("score", Color::Green, 5)] {
        let mut game = level(&[(goal, 500)], |setup| {
            setup.set_board(board);
            (setup.refill, setup.colors) = (false, Some(8));
        });
        let made = Player::new(Bot::Greedy, &game)
            .choose(&mut game)
            .unwrap()
            .unwrap();
        game.step(&made).unwrap();
        assert_eq!(game.state().collected_color(color), cleared);
    }
}

#[test]
fn stronger_bots_win_more_at_match_three() {
    let game = collecting(9);
    let [random, greedy, search] = Bot::ALL.map(|bot| run(&games(bot, 120), &game).rate.wins);
    assert!(
        random + 15 < greedy && greedy + 10 < search,
        "{random} {greedy} {search}"
    );
}

#[test]
fn stronger_bots_score_more_at_collapse() {
    let game = collapsing(300);
    let [random, greedy, search] =
        Bot::ALL.map(|bot| run(&games(bot, 12), &game).scores.mean().unwrap());
    assert!(
        random < search && greedy < search,
        "{random} {greedy} {search}"
    );
}

#[test]
fn bots_finish_sliding_puzzles_instead_of_going_to_and_fro() {
    let game = sliding(3);
    assert!(run(&games(Bot::Greedy, 20), &game).rate.wins >= 18);
    let search = run(&games(Bot::Search, 5), &game);
    assert_eq!(search.rate.wins, 5);
    assert!(search.moves_to_win.range().unwrap().1 <= 31);
    assert_eq!(run(&games(Bot::Search, 2), &sliding(7)).rate.wins, 2);
}

#[test]
fn only_a_puzzle_of_rearranging_calls_for_the_search_bot() {
    let suited = [collecting(5), collapsing(9), sliding(4)].map(|game| Bot::suited_to(&game));
    assert_eq!(suited, [Bot::Greedy, Bot::Greedy, Bot::Search]);
    let mut over = collecting(1);
    over.step(&over.state().legal_moves().get(0).unwrap())
        .unwrap();
    assert_eq!(Bot::suited_to(&over), Bot::Greedy);
}

#[test]
fn a_fault_in_a_tried_move_leaves_the_game_as_it_was() {
    let mut game = level(&[], |setup| {
        _ = setup.params.insert("fail_at".to_owned(), Value::Int(9))
    });
    let before = game.state().clone();
    for bot in [Bot::Greedy, Bot::Search, Bot::player(Skill::MIDDLE)] {
        assert!(Player::new(bot, &game).choose(&mut game).is_err());
        assert_eq!(*game.state(), before);
    }
}
