//! A reload never wins, loses or records a game, and neither it nor a restart deletes a save.

use gridfall_core::Status;

use super::*;
use crate::tests::{first_move, rows};
use crate::{Refused, Reloaded, Resumed, Session};

const LEVEL: &str = "rules = ['classic', 'finale', 'plain']\nmoves = 30\ntime = 600\n\
    stars = [70000, 80000, 90000]\n[[goals]]\nkind = 'score'\ncount = 70000\n";

struct UnderWay {
    workshop: Workshop,
    session: Session,
    store: Store,
    home: Home,
}

impl UnderWay {
    fn new(level: &str, moves: usize) -> Self {
        let (workshop, home) = (Workshop::with(level), Home::new());
        let (mut session, mut store) = (workshop.session(), home.open());
        session.tick(std::time::Duration::from_secs(9)).unwrap();
        play(&mut session, moves);
        session.save(&mut store);
        Self {
            workshop,
            session,
            store,
            home,
        }
    }

    /// Saves the level, reloads it, and saves the game as the window does when it loses the focus.
    fn edit(&mut self, level: &str) -> Reloaded {
        self.workshop.level(level);
        let reloaded = self.workshop.reload(&mut self.session).unwrap();
        self.session.save(&mut self.store);
        reloaded
    }

    /// The record and the moves of each saved game, as the next start finds them.
    fn on_disk(self) -> (Record, Vec<u32>) {
        drop(self.store);
        let store = self.home.open();
        (store.record(&named("a")), moves_saved(&store))
    }
}

#[test]
fn a_file_that_would_end_the_game_makes_it_wait() {
    for (from, to, status) in [
        ("count = 70000", "count = 1", Status::Won),
        ("moves = 30", "moves = 3", Status::Lost),
        ("time = 600", "time = 6", Status::Lost),
        (
            "moves = 30\ntime = 600\nstars = [70000, 80000, 90000]\n[[goals]]\nkind = 'score'\ncount = 70000",
            "moves = 1",
            Status::Finished,
        ),
    ] {
        let mut game = UnderWay::new(LEVEL, 3);
        let position = game.session.state().clone();
        assert_eq!(
            game.edit(&LEVEL.replace(from, to)),
            Reloaded::Waiting(status)
        );
        assert_eq!(
            game.session.play(&first_move(&game.session)),
            Err(Refused::Waiting)
        );
        game.session
            .tick(std::time::Duration::from_secs(900))
            .unwrap();
        assert_eq!(game.session.state(), &position);
        assert_eq!(
            (game.edit(LEVEL), game.session.waiting()),
            (Reloaded::Same, None)
        );
        assert_eq!(game.session.state(), &position);
        assert_eq!(game.on_disk(), (Record::default(), vec![3]), "{to}");
    }
}

#[test]
fn undo_or_restart_takes_up_the_file_that_the_game_waits_on() {
    let mut game = UnderWay::new(LEVEL, 3);
    game.edit(&LEVEL.replace("moves = 30", "moves = 2"));
    for waits in [Some(Status::Lost), None] {
        game.session.undo().unwrap();
        game.session.retry_reload().unwrap().unwrap();
        assert_eq!(game.session.waiting(), waits);
    }
    assert_eq!(game.session.state().moves_left(), Some(1));

    let mut game = UnderWay::new(LEVEL, 3);
    game.edit(&LEVEL.replace("count = 70000", "count = 1"));
    game.session.restart().unwrap();
    game.session.retry_reload().unwrap().unwrap();
    assert_eq!(game.session.state().goals()[0].need, 1);
    let refusal = game.session.undo().unwrap_err();
    assert!(
        refusal.message.contains("would be won already"),
        "{refusal}"
    );
    game.session.save(&mut game.store);
    assert_eq!(game.on_disk(), (Record::default(), vec![3]));
}

#[test]
fn an_edit_adds_nothing_to_what_a_game_has_earned() {
    let lost = LEVEL.replace("moves = 30", "moves = 2");
    let mut game = UnderWay::new(&lost, 2);
    assert_eq!(
        game.edit(&lost.replace("count = 70000", "count = 1")),
        Reloaded::Waiting(Status::Won)
    );
    assert_eq!(game.on_disk(), (Record::default(), vec![]));

    let won = LEVEL.replace("count = 70000", "count = 1");
    let mut game = UnderWay::new(&won, 1);
    let record = game.store.record(&named("a"));
    game.edit(&won.replace("70000, 80000, 90000", "1, 1, 1"));
    assert!(record.won && record.stars < game.session.stars());
    assert_eq!(game.on_disk().0, record);

    // Without goals or limits it is endless, where the score so far would count.
    let mut game = UnderWay::new(LEVEL, 3);
    game.edit("rules = ['classic', 'finale', 'plain']");
    assert_eq!(game.on_disk(), (Record::default(), vec![3]));
}

#[test]
fn a_game_that_a_new_board_replaced_keeps_its_save_and_comes_back_with_its_board() {
    let mut game = UnderWay::new(LEVEL, 3);
    let board = rows(&game.session);
    for colors in [4, 6] {
        assert_eq!(
            game.edit(&format!("colors = {colors}\n{LEVEL}")),
            Reloaded::Restarted
        );
        assert_eq!(moves_saved(&game.store), [3]);
    }
    assert_eq!(game.edit(LEVEL), Reloaded::Kept { lost: Vec::new() });
    assert_eq!(
        (rows(&game.session), game.session.undo()),
        (board, Ok(true))
    );
}

#[test]
fn a_restart_leaves_the_save_until_a_move_is_made() {
    for (moves, saved) in [(0, 5), (1, 1)] {
        let mut game = UnderWay::new("colors = 5", 5);
        game.session.restart().unwrap();
        play(&mut game.session, moves);
        game.session.save(&mut game.store);
        assert_eq!(game.on_disk().1, [saved]);
    }
}

#[test]
fn a_save_that_an_edit_has_ended_or_outdated_is_neither_judged_nor_deleted() {
    let mut game = UnderWay::new(LEVEL, 3);
    let saved = game.store.saved_games().next().unwrap().clone();
    game.workshop
        .level(&LEVEL.replace("count = 70000", "count = 1"));
    let refusal = Session::resume(&game.workshop.data(), &saved)
        .err()
        .unwrap();
    assert!(
        refusal.to_string().contains("would be won already"),
        "{refusal}"
    );
    game.workshop.level(&format!("colors = 4\n{LEVEL}"));
    let (mut session, how) = Session::resume(&game.workshop.data(), &saved).unwrap();
    session.save(&mut game.store);
    assert_eq!(
        (how, game.on_disk()),
        (Resumed::Restarted, (Record::default(), vec![3]))
    );
}

#[test]
fn a_seed_that_is_typed_and_taken_back_brings_the_game_back() {
    let workshop = Workshop::with(LEVEL);
    let mut session = workshop.start(&crate::Start::new(named("a")));
    play(&mut session, 2);
    for level in [
        &format!("seed = 5\n{LEVEL}"),
        &format!("seed = 55\n{LEVEL}"),
        LEVEL,
    ] {
        workshop.level(level);
        workshop.reload(&mut session).unwrap();
        assert_eq!(
            session.state().moves_used(),
            if level == LEVEL { 2 } else { 0 }
        );
    }
}

#[test]
fn a_game_without_a_move_deletes_no_save_whatever_is_done_to_it() {
    let mut game = UnderWay::new(LEVEL, 3);
    game.session = game.workshop.session();
    game.session
        .tick(std::time::Duration::from_secs(1))
        .unwrap();
    game.edit(&LEVEL.replace("moves = 30", "moves = 31"));
    game.session.restart().unwrap();
    game.session.undo().unwrap();
    game.session.save(&mut game.store);
    assert_eq!(game.on_disk().1, [3]);
}
