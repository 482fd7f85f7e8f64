//! What each kind of edit does to the game in hand.

use super::*;

const KEPT: Result<Reloaded, Diagnostics> = Ok(Reloaded::Kept { lost: Vec::new() });

fn under_way(level: &str) -> (Workshop, Session) {
    let workshop = Workshop::with(level);
    let mut session = workshop.session();
    play(&mut session, 3);
    (workshop, session)
}

#[test]
fn a_script_edit_keeps_the_position_and_applies_from_the_next_move() {
    let (workshop, mut session) = under_way(LONG);
    let (position, score) = (session.game().snapshot(), session.state().score());
    workshop.script("fn score(wave) { 1000 }");
    assert_eq!(workshop.reload(&mut session), KEPT);
    assert_eq!(session.game().snapshot(), position);
    play(&mut session, 1);
    let gained = session.state().score() - score;
    assert!(gained > 0 && gained % 1000 == 0, "{gained}");
}

#[test]
fn moves_made_while_a_reload_is_prepared_are_kept() {
    let (workshop, mut session) = under_way(LONG);
    workshop.script("fn score(wave) { 2 }");
    let prepared = session.reload_job().prepare(&workshop.data()).unwrap();
    play(&mut session, 2);
    assert_eq!(session.reload(prepared), KEPT);
    assert_eq!(session.state().moves_used(), 5);
}

#[test]
fn a_reload_prepared_for_another_session_is_ignored() {
    let (workshop, mut session) = under_way(LONG);
    let other = workshop.session().reload_job();
    workshop.level("size = [5, 5]");
    assert_eq!(
        session.reload(other.prepare(&workshop.data()).unwrap()),
        Ok(Reloaded::Same)
    );
    assert_eq!(session.state().moves_used(), 3);
}

#[test]
fn edits_that_leave_the_board_alone_keep_the_position() {
    let edits = [
        LONG.replace("moves = 30", "moves = 12"),
        LONG.replace("moves = 30", "time = 90"),
        LONG.replace("red", "blue"),
        format!("stars = [1, 2, 3]\n{LONG}"),
        format!("{LONG}[params]\nanything = 3\n"),
    ];
    for edit in edits {
        let (workshop, mut session) = under_way(LONG);
        let position = session.game().snapshot();
        workshop.level(&edit);
        assert_eq!(workshop.reload(&mut session), KEPT, "{edit}");
        assert_eq!(session.game().snapshot(), position, "{edit}");
        assert_eq!(session.game().setup(), &workshop.session().level().setup);
    }
}

#[test]
fn a_new_name_or_comment_disturbs_nothing() {
    let (workshop, mut session) = under_way(LONG);
    let inputs = session.to_replay().game.inputs;
    workshop.level(&format!("# Hello\nname = \"Renamed\"\n{LONG}"));
    assert_eq!(workshop.reload(&mut session), Ok(Reloaded::Same));
    assert_eq!(session.level().name, "Renamed");
    assert_eq!(session.to_replay().game.inputs, inputs);
}

#[test]
fn any_other_edit_restarts_with_the_same_seed() {
    let keys = [
        "size = [6, 7]",
        "colors = 4",
        "refill = false",
        "board = \"? ? ? ?\\n? ? ? ?\\n? ? # ?\"",
    ];
    let edits = keys
        .map(|key| format!("{key}\n{LONG}"))
        .into_iter()
        .chain([LONG.replace(", \"plain\"", "")]);
    for edit in edits {
        let workshop = Workshop::with(LONG);
        let mut session = workshop.start(&Start::new(named("a")));
        let seed = session.seed();
        play(&mut session, 1);
        workshop.level(&edit);
        assert_eq!(
            workshop.reload(&mut session),
            Ok(Reloaded::Restarted),
            "{edit}"
        );
        assert_eq!(
            session.state(),
            workshop.start(&seeded("a", seed)).state(),
            "{edit}"
        );
        assert!(!session.can_undo());
    }
}

#[test]
fn an_edited_seed_is_dealt_unless_the_player_chose_one() {
    let workshop = Workshop::with("seed = 1");
    let (mut free, mut chosen) = (workshop.start(&Start::new(named("a"))), workshop.session());
    workshop.level("seed = 2");
    assert_eq!(workshop.reload(&mut free), Ok(Reloaded::Restarted));
    assert_eq!(workshop.reload(&mut chosen), Ok(Reloaded::Same));
    assert_eq!((free.seed(), chosen.seed()), (2, 7));
}

#[test]
fn a_chosen_size_lasts_until_the_level_changes_its_own() {
    let workshop = Workshop::with("mode = \"slide\"\nsize = [3, 3]");
    let mut session = workshop.start(&workshop.session().resized(5, 2));
    workshop.level("name = \"B\"\nmode = \"slide\"\nsize = [3, 3]");
    workshop.reload(&mut session).unwrap();
    assert_eq!(session.state().board().width(), 5);
    workshop.level("mode = \"slide\"\nsize = [4, 3]");
    workshop.reload(&mut session).unwrap();
    assert_eq!(session.state().board().width(), 4);
}

#[test]
fn a_broken_save_changes_nothing() {
    let (workshop, mut session) = under_way(LONG);
    let (position, revision) = (session.state().clone(), session.revision());
    workshop.script("fn score(wave) { 1 + }");
    let faults = workshop.reload(&mut session).unwrap_err();
    assert!(
        faults[0].place().unwrap().contains("plain.rhai:1:"),
        "{faults}"
    );
    workshop.script("fn score(wave) { 1 }");
    workshop.level("moves = \"many\"");
    workshop.reload(&mut session).unwrap_err();
    assert_eq!((session.state(), session.revision()), (&position, revision));
    play(&mut session, 1);
    workshop.level(LONG);
    assert_eq!(workshop.reload(&mut session), Ok(Reloaded::Same));
}

#[test]
fn undo_reaches_back_past_a_reload_and_redo_follows_the_new_rules() {
    let workshop = Workshop::with(LONG);
    let mut session = workshop.session();
    let dealt = rows(&session);
    play(&mut session, 2);
    workshop.script("fn score(wave) { 1000 }");
    workshop.reload(&mut session).unwrap();
    play(&mut session, 1);
    assert!(session.to_replay().game.from.is_some());
    assert_replays(&session, &workshop.data());
    for _ in 0..3 {
        assert_eq!(session.undo(), Ok(true));
        assert_replays(&session, &workshop.data());
    }
    assert_eq!((rows(&session), session.state().score()), (dealt, 0));
    session.redo().unwrap();
    assert!(session.state().score() >= 1000);
    assert_replays(&session, &workshop.data());
}

#[test]
fn a_piece_that_the_rules_drop_is_reported() {
    let level = "rules = [\"plain\"]\nboard = \"R:bomb ? ? ? ?\\n? ? ? ? ?\\n? ? ? ? ?\"";
    let workshop = Workshop::with(&level.replace("plain", "mine"));
    workshop.write("scripts/mine/main.rhai", "");
    workshop.write("scripts/mine/mod.toml", "api = 1\ndepends = [\"classic\"]");
    let mut session = workshop.session();
    // The level itself still needs the piece, so the reload is refused whole.
    workshop.write("scripts/mine/mod.toml", "api = 1");
    assert!(workshop.reload(&mut session).is_err());

    workshop.level("rules = [\"mine\"]\ncolors = 4");
    workshop.write("scripts/mine/mod.toml", "api = 1\ndepends = [\"classic\"]");
    let mut session = workshop.session();
    while !rows(&session).concat().contains(':') {
        play(&mut session, 1);
    }
    workshop.write("scripts/mine/mod.toml", "api = 1");
    let reloaded = workshop.reload(&mut session).unwrap();
    assert!(
        matches!(&reloaded, Reloaded::Kept { lost } if !lost.is_empty()),
        "{reloaded:?}"
    );
    assert!(!rows(&session).concat().contains(':'));
}
