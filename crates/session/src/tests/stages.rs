//! Which seed is dealt: runs of stages, daily boards and retries.

use gridfall_core::{Game, Status};
use gridfall_solve::{Options, Solution, solve};
use jiff::civil::date;

use super::*;
use crate::session::find_winnable_seed;

const POPSTAR: &str = "mode = \"collapse\"";

fn win(session: &mut Session) {
    let options = Options {
        stop_when_won: true,
        time: Duration::from_secs(600),
        effort: Some(2_000_000),
        ..Options::default()
    };
    for made in solve(session.game(), &options).unwrap().moves() {
        session.play(made).unwrap();
    }
    assert_eq!(session.state().status(), Status::Won);
}

#[test]
fn a_run_carries_its_score_to_a_higher_target_and_can_be_saved_between_stages() {
    let workshop = Workshop::with(POPSTAR);
    let mut first = workshop.session();
    assert_eq!((first.stage(), first.next_stage()), (Some(1), None));
    win(&mut first);
    assert_eq!(first.to_record().best_stage, Some(2));

    let (between, _) = Session::resume(&workshop.data(), &first.to_saved_game().unwrap()).unwrap();
    let mut second = workshop.start(&first.next_stage().unwrap());
    assert_eq!(
        workshop.start(&between.next_stage().unwrap()).state(),
        second.state()
    );
    assert_eq!(second.stage(), Some(2));
    assert_eq!(second.state().goals()[0].need, 3000);
    assert!(
        second.to_saved_game().is_some(),
        "the run is worth keeping before its next move"
    );
    play(&mut second, 2);
    assert_replays(&second, &workshop.data());
    second.restart().unwrap();
    assert_eq!(second.state().score(), first.state().score());
    assert_eq!(
        workshop.start(&second.again()).state(),
        workshop.session().state()
    );
}

#[test]
fn a_run_entered_late_sets_no_best_score() {
    let workshop = Workshop::with(POPSTAR);
    let mut session = workshop.start(&seeded("a", 7).at_stage(4));
    assert_eq!(
        (session.stage(), session.state().goals()[0].need),
        (Some(4), 7000)
    );
    play_out(&mut session);
    assert_eq!(session.to_record().best_score, None);
    assert_eq!(workshop.start(&session.again()).stage(), Some(4));
}

fn best_play(game: &Game) -> Solution {
    let options = Options {
        time: Duration::from_secs(600),
        effort: Some(100_000),
        ..Options::default()
    };
    solve(game, &options).unwrap()
}

/// The best play on each of ten deals of twelve tiles, before vetting and after.
fn before_and_after_vetting(target: i64) -> Vec<(Solution, Solution)> {
    let goal = format!("[[goals]]\nkind = \"score\"\ncount = {target}");
    let mut game = Workshop::with(&format!("{POPSTAR}\nsize = [4, 3]\ncolors = 4\n{goal}"))
        .session()
        .game()
        .fork();
    let compare = |seed| {
        game.restart(seed).unwrap();
        let before = best_play(&game);
        game.restart(find_winnable_seed(&game, &Cancel::default()))
            .unwrap();
        (before, best_play(&game))
    };
    (0..10).map(compare).collect()
}

#[test]
fn a_vetted_deal_is_one_that_the_solver_has_won() {
    let deals = before_and_after_vetting(1700);
    assert!(
        deals
            .iter()
            .any(|(before, _)| before.status == Status::Lost)
    );
    assert!(deals.iter().all(|(_, after)| after.status == Status::Won));
}

#[test]
fn when_no_deal_can_be_won_the_best_is_dealt() {
    let deals = before_and_after_vetting(99_000);
    assert!(
        deals
            .iter()
            .all(|(before, after)| after.score >= before.score)
    );
    assert!(
        deals
            .iter()
            .any(|(before, after)| after.score > before.score)
    );
}

#[test]
fn the_daily_board_follows_the_date_alone() {
    let workshop = Workshop::with("seed = 'Daily'");
    let on = |day| {
        let level = workshop.data().level(&named("a")).unwrap();
        Session::start_on(
            level,
            &Start::new(named("a")),
            || date(2026, 12, day),
            &Cancel::default(),
        )
        .unwrap()
    };
    assert_eq!(
        (on(25).seed(), on(25).day()),
        (20_261_225, Some("2026-12-25"))
    );
    assert_eq!(
        rows(&on(25)),
        rows(&workshop.start(&seeded("a", 20_261_225)))
    );
    assert_ne!(rows(&on(25)), rows(&on(26)));
    assert_eq!(workshop.session().day(), None);
}

#[test]
fn another_try_is_a_new_deal_unless_the_seed_is_fixed() {
    let workshop = Workshop::with("colors = 5");
    let free = workshop.start(&Start::new(named("a")));
    assert!((0..3).any(|_| workshop.start(&free.again()).seed() != free.seed()));
    assert_eq!(workshop.start(&workshop.session().again()).seed(), 7);
    workshop.level("seed = 3");
    assert_eq!(workshop.start(&free.again()).seed(), 3);
}
