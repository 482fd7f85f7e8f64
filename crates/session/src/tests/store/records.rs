//! Aids, statistics, achievements and the days of a daily board.

use std::path::Path;

use gridfall_content::{AchievementScript, Data};
use jiff::civil::{Date, date};

use super::frozen::{FROZEN, frozen_store};
use super::*;
use crate::tests::{eventually, first_move, play_out, seeded};
use crate::{AchievementTracker, Cancel, Session, Start};

const COUNTS: &str = r#"
statistic("moves", #{ game: || moves_used() });
statistic("cleared", #{ game: |game| game.cleared });
statistic("longest", #{ keep: "most", game: || moves_used() });
achievement("three", #{ statistic: "moves", at: 3, label: "Three", text: "Move thrice" });
"#;

/// A player with a store, whose games are counted as the play screen counts them.
struct Player {
    workshop: Workshop,
    scripts: Vec<AchievementScript>,
    store: Store,
}

impl Player {
    fn of(level: &str, store: Store) -> Self {
        let workshop = Workshop::with(level);
        workshop.write("assets/achievements.rhai", COUNTS);
        let (scripts, faults) = workshop.data().achievement_scripts();
        assert!(faults.is_empty(), "{faults}");
        Self {
            workshop,
            scripts,
            store,
        }
    }

    fn note(&mut self, session: &mut Session) {
        assert_eq!(session.count(&self.scripts, &mut self.store), []);
        session.save(&mut self.store);
    }

    fn play(&mut self, session: &mut Session, moves: usize) {
        for _ in 0..moves {
            play(session, 1);
            self.note(session);
        }
    }

    fn resume(&self) -> Session {
        let saved = self.store.saved_games().next().unwrap();
        Session::resume(&self.workshop.data(), saved).unwrap().0
    }

    fn counts(&self) -> [i64; 3] {
        ["moves", "cleared", "longest"].map(|key| self.store.statistic(key))
    }
}

fn tracker(data: &Data, store: &Store) -> AchievementTracker {
    let mut tracker = AchievementTracker::default();
    let faults = eventually(|| tracker.follow(data, store, &no_wake()));
    assert!(faults.is_empty(), "{faults}");
    tracker
}

fn value(tracker: &AchievementTracker, store: &Store, key: &str) -> i64 {
    let mut all = tracker
        .scripts()
        .iter()
        .flat_map(|it| it.declared.statistics());
    tracker.value(all.find(|it| it.key == key).unwrap(), store)
}

#[test]
fn no_mix_of_undo_redo_restart_and_continue_counts_a_move_twice() {
    let mut player = Player::of(LONG, Store::in_memory());
    let mut session = player.workshop.session();
    player.play(&mut session, 2);
    session.restart().unwrap();
    player.play(&mut session, 2);
    let counts = player.counts();
    assert!(
        counts[0] == 4 && counts[1] >= 12 && counts[2] == 2,
        "{counts:?}"
    );
    let mut dice = gridfall_core::Rng::new(5);
    for _ in 0..300 {
        match dice.below(2) {
            0 => drop(session.undo()),
            _ => drop(session.redo()),
        }
        player.note(&mut session);
        assert_eq!(player.counts(), counts);
    }
    while session.redo().is_ok() {}
    player.note(&mut session);
    let mut session = player.resume();
    assert!(session.undo().unwrap());
    player.play(&mut session, 1);
    assert_eq!(player.counts(), counts);
    player.play(&mut session, 1);
    assert_eq!(player.counts()[0], 5);
}

#[test]
fn auto_play_and_replays_count_nothing() {
    let mut player = Player::of(LONG, Store::in_memory());
    let mut session = player.workshop.session();
    session.auto_play(&first_move(&session)).unwrap();
    player.play(&mut session, 2);
    let replay = session.to_replay();
    let (mut watched, mut inputs) = Session::watch(&player.workshop.data(), &replay).unwrap();
    inputs.finish(&mut watched).unwrap();
    player.note(&mut watched);
    assert_eq!(player.counts(), [0; 3]);
}

#[test]
fn two_copies_add_up_their_sums_and_share_their_achievements() {
    let home = Home::new();
    let mut players = [home.open(), home.open()].map(|store| Player::of(LONG, store));
    let mut sessions = players.each_ref().map(|it| it.workshop.session());
    for turn in [0, 1, 0, 1, 1] {
        players[turn].play(&mut sessions[turn], 1);
        assert_eq!(flush(&mut players[turn].store), []);
    }
    let Player {
        workshop, store, ..
    } = &mut players[1];
    let tracker = tracker(&workshop.data(), store);
    assert_eq!(
        [tracker.award(store).len(), tracker.award(store).len()],
        [1, 0]
    );
    drop(players);
    let store = home.open();
    assert_eq!(
        [store.statistic("moves"), store.statistic("longest")],
        [5, 3]
    );
    assert!(store.achievement("three").is_some());
}

#[test]
fn aids_last_through_a_save_and_an_undone_restart_but_not_a_new_attempt() {
    let mut player = Player::of(LONG, Store::in_memory());
    let mut session = player.workshop.session();
    session.note_hint();
    session.restart().unwrap();
    assert!(session.aids().hints, "that restart changed nothing");
    player.play(&mut session, 2);
    let mut session = player.resume();
    assert!(session.aids().hints && !session.aids().undo);
    session.restart().unwrap();
    assert_eq!(session.aids().were_used(), Some(false));
    assert!(session.undo().unwrap());
    assert!(session.aids().hints && !session.aids().undo);
    assert!(session.undo().unwrap());
    assert!(session.aids().undo);
}

#[test]
fn a_booster_is_an_aid_unless_the_tutorial_asks_for_it() {
    let level = "moves = 9\nboosters = { hammer = 2 }\n\
        [[tutorial]]\ntext = \"Hit it\"\nmove = \"hammer@1,1\"\n";
    let mut session = Workshop::with(level).session();
    session.note_hint();
    session.play(&"hammer@1,1".parse().unwrap()).unwrap();
    assert_eq!(session.aids().were_used(), Some(false));
    session.play(&"hammer@2,2".parse().unwrap()).unwrap();
    assert!(session.aids().boosters);
}

#[test]
fn a_best_is_of_the_kind_of_the_game_that_set_it() {
    let (workshop, mut store) = (Workshop::with(EASY), Store::in_memory());
    let level = workshop.session().level().identity();
    let mut kind_after = |score, used_aids| {
        let record = Record {
            best_score: Some(score),
            ..Record::default()
        };
        store.add_record(&level, &record.of_kind(used_aids));
        store.record(&named("a")).best_used_aids()
    };
    assert_eq!(kind_after(50, None), None);
    assert_eq!(kind_after(40, Some(false)), None);
    assert_eq!(kind_after(60, Some(true)), Some(true));
    assert_eq!(kind_after(60, Some(false)), Some(false));
    assert_eq!(kind_after(70, Some(true)), Some(true));
}

fn play_day(data: &Data, level: &str, day: Date, store: &mut Store) {
    let (level, start) = (data.level(&named(level)).unwrap(), Start::new(named(level)));
    let mut session = Session::start_on(level, &start, || day, &Cancel::default()).unwrap();
    play_out(&mut session);
    session.save(store);
}

#[test]
fn every_day_is_kept_whichever_copy_played_it_and_in_whatever_order() {
    let (home, workshop) = (Home::new(), Workshop::with("seed = \"daily\"\nmoves = 2"));
    let mut stores = [home.open(), home.open()];
    for (copy, day) in [(0, 4), (1, 2), (0, 3), (1, 9)] {
        play_day(&workshop.data(), "a", date(2027, 1, day), &mut stores[copy]);
    }
    drop(stores);
    let store = home.open();
    let days = store.days(&named("a"));
    assert!(days.0.keys().map(|day| day.day()).eq([2, 3, 4, 9]));
    assert_eq!(store.record(&named("a")).day.as_deref(), Some("2027-01-09"));
    assert_eq!(
        value(&tracker(&workshop.data(), &store), &store, "streak"),
        3
    );
}

#[test]
fn what_the_first_release_stored_is_of_unknown_kind_and_keeps_its_day() {
    let (store, _home) = frozen_store(FROZEN);
    assert_eq!(store.record(&named("every-key")).best_used_aids(), None);
    let days = store.days(&named("every-key"));
    assert_eq!(days.0[&date(2026, 12, 25)].best_score, Some(4150));
    let data = Data::open(Path::new(FROZEN).join("data"));
    let workshop = Workshop::with(EASY);
    workshop.write("levels/every-key.toml", EASY);
    let tracker = tracker(&workshop.data(), &store);
    assert_eq!(value(&tracker, &store, "stars"), 2);
    let (session, _) = Session::resume(&data, store.saved_games().next().unwrap()).unwrap();
    assert_eq!(session.aids().were_used(), None);
}

#[test]
fn an_achievements_script_is_no_part_of_the_rules_and_takes_no_name_from_them() {
    let workshop = Workshop::with("rules = [\"classic\", \"own\"]\nmoves = 5");
    let main = "fn statistic(a, b) { 7 }\nfn score(wave) { statistic(\"x\", #{}) }";
    workshop.write("scripts/own/main.rhai", main);
    let game = || {
        let mut session = workshop.start(&seeded("a", 7));
        play(&mut session, 1);
        session
    };
    let before = game().to_replay().game;
    assert!(before.score > 0 && before.score % 7 == 0);
    workshop.write("scripts/own/mod.toml", "achievements = \"a.rhai\"");
    let meddling = "statistic(\"x\", #{ game: || add_score(5) });";
    workshop.write("scripts/own/a.rhai", meddling);
    let (mut session, scripts) = (game(), workshop.data().achievement_scripts().0);
    let faults = session.count(&scripts, &mut Store::in_memory());
    assert!(
        faults[0].to_string().contains("can only look"),
        "{faults:?}"
    );
    assert!(faults[0].place().unwrap().contains("a.rhai:1:"));
    let after = session.to_replay().game;
    assert_eq!(
        (after.fingerprint, after.score),
        (before.fingerprint, before.score)
    );
}

#[test]
fn frozen_records_are_read() {
    let folder = format!("{FROZEN}-records");
    let (mut store, _home) = frozen_store(&folder);
    let data = Data::open(Path::new(&folder).join("data"));
    assert_eq!(store.settings().keys["undo"], "Page Up");
    let daily = named("ledger/daily");
    assert_eq!(store.record(&daily).best_used_aids(), Some(false));
    assert_eq!(
        store.record(&named("ledger/long")).best_used_aids(),
        Some(true)
    );
    assert_eq!(store.days(&daily).streak(date(2026, 12, 26)), 2);
    assert!(store.achievement("ledger/ten").is_some());
    let tracker = tracker(&data, &store);
    let values = ["ledger/moves", "ledger/facts", "ledger/days"];
    assert_eq!(values.map(|key| value(&tracker, &store, key)), [33, 9, 2]);

    let (mut session, _) = Session::resume(&data, store.saved_games().next().unwrap()).unwrap();
    assert!(session.aids().hints && session.aids().undo && !session.aids().boosters);
    for total in [33, 34] {
        play(&mut session, 1);
        assert_eq!(session.count(tracker.scripts(), &mut store), []);
        assert_eq!(store.statistic("ledger/moves"), total);
    }
}
