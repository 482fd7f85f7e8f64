//! Timers, free actions and switches, and all that a session does on each game that is a script.

use gridfall_core::Input;

use super::*;
use crate::{HintSearch, Refused, Resumed};

const MILLISECOND: Duration = Duration::from_millis(1);
const PLAIN: &str = "rules = [\"classic\", \"plain\"]\n";
const SCORING_TIMER: &str = r#"timer("t", #{ every: 10, tick: || add_score(1) });"#;

fn workshop(level: &str, script: &str) -> Workshop {
    let workshop = Workshop::with(&format!("{PLAIN}{level}"));
    workshop.script(script);
    workshop
}

#[test]
fn hints_undo_saves_replays_and_reloads_work_on_each_scripted_game() {
    for game in ["duel", "blast", "boxes", "merge", "mines", "stack", "perks"] {
        let workshop = Workshop::with(EASY);
        let levels = workshop.data().level_identities();
        let mut names = levels.iter().map(|level| level.level.to_string());
        let level = names
            .rfind(|name| name.starts_with(&format!("{game}/")))
            .expect(game);
        let mut session = workshop.start(&seeded(&level, 1));
        let mut adviser = HintSearch::new(no_wake());
        adviser.ask(&session);
        session.tick(120 * MILLISECOND).unwrap();
        let hint = eventually(|| adviser.poll(&session)).unwrap();
        let before = session.game().snapshot();
        session.auto_play(&hint).unwrap();
        let after = session.game().snapshot();
        if session.game().catalog().hud.undo {
            assert!(session.undo().unwrap());
            assert_eq!(session.game().snapshot(), before, "{level}");
            session.redo().unwrap();
        } else {
            assert!(!session.undo().unwrap());
        }
        assert_eq!(session.game().snapshot(), after, "{level}");
        session.tick(1234 * MILLISECOND).unwrap();
        assert_replays(&session, &workshop.data());

        let saved = session.to_saved_game().expect(game);
        let (resumed, how) = Session::resume(&workshop.data(), &saved).unwrap();
        assert_eq!(
            (how, resumed.game().snapshot()),
            (Resumed::Exactly, session.game().snapshot())
        );

        // The data folder's mod hides the stock one whole, so all of it is copied.
        let stock = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../scripts")
            .join(game);
        for file in stock
            .read_dir()
            .unwrap()
            .chain(stock.join("levels").read_dir().unwrap())
        {
            let path = file.unwrap().path();
            if let Ok(mut text) = std::fs::read_to_string(&path) {
                if path.ends_with("main.rhai") {
                    text += "\nwidget(\"edited\", #{ value: || 1 });";
                }
                let name = path.strip_prefix(&stock).unwrap().display();
                workshop.write(&format!("scripts/{game}/{name}"), &text);
            }
        }
        let position = session.game().snapshot();
        assert_eq!(
            workshop.reload(&mut session),
            Ok(Reloaded::Kept { lost: Vec::new() }),
            "{level}"
        );
        assert_eq!(session.game().snapshot(), position, "{level}");
        session.tick(500 * MILLISECOND).unwrap();
        play(&mut session, 1);
        assert_replays(&session, &workshop.data());
    }
}

#[test]
fn a_tick_that_ends_the_game_rates_it_and_earns_its_record() {
    let workshop = workshop("goals = [{ kind = 'score', count = 5 }]", SCORING_TIMER);
    let (mut session, mut store) = (workshop.session(), gridfall_store::Store::in_memory());
    let revision = session.revision();
    session.tick(9 * MILLISECOND).unwrap();
    assert_eq!(
        (session.revision(), session.quiet_time()),
        (revision, Some(MILLISECOND))
    );
    session.tick(MILLISECOND).unwrap();
    assert!(session.revision() != revision && session.revision_before_ticks() == revision);
    session.tick(100 * MILLISECOND).unwrap();
    assert!(session.state().status() == Status::Won && session.stars() > 0);
    assert!(session.save(&mut store) && store.record(&named("a")).won);
    assert_replays(&session, &workshop.data());
}

#[test]
fn a_game_without_goals_keeps_its_best_score_when_the_rules_end_it() {
    let script = r#"timer("t", #{ every: 10, tick: || { add_score(7); lose("Full") } });"#;
    let mut session = workshop("", script).session();
    session.tick(10 * MILLISECOND).unwrap();
    assert_eq!(
        (session.to_record().best_score, session.to_record().stars),
        (Some(7), 0)
    );
}

#[test]
fn a_score_of_nothing_is_no_new_best() {
    for (points, is_best) in [(0, false), (1, true)] {
        let tick = format!(r#"|| {{ add_score({points}); lose("Full") }}"#);
        let script = format!(r#"timer("t", #{{ every: 10, tick: {tick} }});"#);
        let mut session = workshop("", &script).session();
        session.tick(10 * MILLISECOND).unwrap();
        assert_eq!(
            session.save(&mut gridfall_store::Store::in_memory()),
            is_best
        );
    }
}

#[test]
fn a_search_that_starts_afresh_answers_for_the_new_position() {
    let script = r#"
        timer("t", #{ every: 10, tick: || remember("late", true) });
        mode("t", #{ gesture: "direction", matches: false, gravity: false, play: |way| (),
            allows: |way| way == if recall("late", false) { "left" } else { "right" } });"#;
    let mut session = workshop("mode = 't'", script).session();
    let mut adviser = HintSearch::new(no_wake());
    adviser.ask(&session);
    session.tick(10 * MILLISECOND).unwrap();
    adviser.ask_afresh(&session);
    let hint = eventually(|| adviser.poll(&session)).unwrap();
    assert_eq!(hint.to_string(), "left");
}

#[test]
fn undo_takes_ticks_back_unless_there_is_a_time_limit() {
    for (level, elapsed) in [("", 25), ("time = 60", 125)] {
        let workshop = workshop(level, SCORING_TIMER);
        let mut session = workshop.session();
        session.tick(25 * MILLISECOND).unwrap();
        play(&mut session, 1);
        session.tick(100 * MILLISECOND).unwrap();
        assert!(session.undo().unwrap());
        assert_eq!(
            (session.state().elapsed(), session.state().score()),
            (elapsed, elapsed as i64 / 10)
        );
        session.tick(17 * MILLISECOND).unwrap();
        session.redo().unwrap();
        assert_replays(&session, &workshop.data());
    }
}

#[test]
fn the_log_holds_no_wait_that_the_game_would_refuse() {
    // The game ends at its first tick, so the long waits cost nothing.
    let script = r#"timer("t", #{ every: 10, tick: || lose("Late") });"#;
    let workshop = workshop("", script);
    let mut session = workshop.session();
    let longest = session.game().longest_wait();
    assert!(matches!(
        session.tick(Duration::MAX),
        Err(Refused::Illegal(_))
    ));
    session.tick(5 * MILLISECOND).unwrap();
    session.tick(longest * MILLISECOND).unwrap();
    let inputs = Input::parse_all(&session.to_replay().game.inputs).unwrap();
    assert_eq!(inputs, [Input::Wait(longest), Input::Wait(5)]);
    assert_replays(&session, &workshop.data());
}

#[test]
fn a_game_of_only_free_actions_has_begun() {
    let mut session = workshop(
        "",
        r#"action("mark", #{ free: true, play: || remember("marked", 1) });"#,
    )
    .session();
    session.play(&"mark".parse().unwrap()).unwrap();
    assert!(session.state().moves_used() == 0 && !session.is_at_deal());
    assert!(session.to_saved_game().is_some());
}

#[test]
fn the_switches_hold_in_the_session() {
    let mut session =
        workshop("", "hud(#{ undo: false, hints: false, restart: false });").session();
    play(&mut session, 1);
    let mut adviser = HintSearch::new(no_wake());
    adviser.ask(&session);
    assert!(!adviser.is_searching() && session.auto_play(&first_move(&session)).is_err());
    assert!(session.undo() == Ok(false) && session.restart().is_err());
    assert_eq!(session.state().moves_used(), 1);
}
