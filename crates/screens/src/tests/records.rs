//! Aids, achievements, statistics, the gallery and the calendar.

use gridfall_content::LevelId;
use gridfall_sdl::{InputEvent, Key, PadButton};
use gridfall_store::Record;

use super::{Hand, ONE_SWAP, PICTURE, Rig};
use crate::menus::Records;

const REDS: &str = r#"
statistic("reds", #{ label: "Reds taken", icon: "gem-red", game: || collected("red") });
achievement("three", #{ statistic: "reds", at: 3, label: "Seeing Red", text: "Take three reds" });
achievement("many", #{ statistic: "reds", at: 2000, label: "Crimson", text: "Take many" });
"#;

fn playing_with_mod(hand: Hand, script: &str) -> Rig {
    let files = [
        ("assets/achievements.rhai", ""),
        ("scripts/reds/main.rhai", ""),
        ("scripts/reds/mod.toml", "achievements = 'counts.rhai'"),
        ("scripts/reds/counts.rhai", script),
    ];
    let level = format!("rules = ['classic', 'reds']\n{ONE_SWAP}");
    Rig::playing(hand, &level, &files)
}

/// Turns the pages until one shows `text`.
fn turn_to(rig: &mut Rig, text: &str) {
    for _ in 0..20 {
        rig.assert_workable();
        if rig.shows(text) {
            return;
        }
        rig.press("Next page");
    }
    panic!("no page shows `{text}`");
}

#[test]
fn a_mods_achievement_is_told_once_and_stands_on_the_page_with_its_statistic() {
    for hand in Hand::ALL {
        let mut rig = playing_with_mod(hand, REDS);
        rig.make((2, 0), (2, 1));
        rig.until(|rig| rig.app.shared.store.achievement("reds/three").is_some());
        let mut rig = rig.reopened(|_| {});
        assert!(!rig.shows("Achievement"));
        rig.resize(480, 480);
        rig.press("Records");
        rig.assert_shows("1 of ");
        turn_to(&mut rig, "Crimson");
        rig.assert_shows("3 / 2,000");
        rig.press("Statistics");
        turn_to(&mut rig, "Reds taken");
    }
}

#[test]
fn an_achievement_waits_until_its_move_has_been_shown() {
    let mut rig = playing_with_mod(Hand::Keyboard, REDS);
    let [from, to] = [0, 1].map(|y| rig.play().cell_center(gridfall_core::Cell::new(2, y)));
    rig.send(InputEvent::PointerDown(
        from,
        gridfall_sdl::MouseButton::Left,
    ));
    rig.send(InputEvent::PointerMoved(to));
    rig.send(InputEvent::PointerUp(to, gridfall_sdl::MouseButton::Left));
    assert_eq!(rig.state().moves_used(), 1);
    assert!(!rig.shows("Seeing Red"));
    while rig.play().is_showing_move() {
        rig.pass(std::time::Duration::from_millis(100));
    }
    rig.assert_shows("Achievement: Seeing Red");
}

#[test]
fn a_faulty_statistic_is_shown_and_the_move_stands() {
    let mut rig = playing_with_mod(Hand::Mouse, "statistic(\"x\", #{ game: |game| game.rde });");
    rig.make((2, 0), (2, 1));
    assert_eq!(rig.state().score(), 30);
    let faults = rig.app.shared.faults.errors();
    assert!(
        faults[0].place().unwrap().contains("counts.rhai:1"),
        "{faults:?}"
    );
}

#[test]
fn only_help_that_was_asked_for_marks_a_best() {
    let kind = |rig: &Rig| {
        let record = rig.app.shared.store.record(&LevelId::Named("test".into()));
        record.best_used_aids()
    };
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, ONE_SWAP, &[]);
        rig.tool("Hint", 'h', PadButton::X);
        rig.make((2, 0), (2, 1));
        rig.wait(3);
        rig.assert_shows("With hints");
        assert_eq!(kind(&rig), Some(true));
    }
    let mut rig = Rig::playing(Hand::Keyboard, ONE_SWAP, &[]);
    rig.wait(12);
    assert!(rig.play().hint().is_some());
    rig.make((2, 0), (2, 1));
    rig.wait(3);
    rig.assert_shows("No undo, hints or boosters");
    assert_eq!(kind(&rig), Some(false));
    rig.press("Menu");
    rig.assert_shows("Unaided");
}

fn add_record(rig: &mut Rig, level: &LevelId, record: &Record) {
    let level = rig.app.shared.data.level(level).unwrap().identity();
    rig.app.shared.store.add_record(&level, record);
}

#[test]
fn solved_pictures_hang_in_the_gallery_and_others_stay_hidden() {
    let photo =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'><path d='M0 0h4v3z'/></svg>";
    let files = [("my-photo.svg", photo), ("gone.svg", photo)];
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, PICTURE, &files);
        (0..2).for_each(|_| rig.key(Key::Left));
        let won = Record {
            won: true,
            ..Record::default()
        };
        for (name, _) in files {
            let level = LevelId::Picture(rig.path(name));
            add_record(&mut rig, &level, &won);
        }
        let mut rig = rig.reopened(|at| std::fs::remove_file(at.join("data/gone.svg")).unwrap());
        rig.resize(480, 480);
        rig.press("Records");
        rig.press("Gallery");
        rig.assert_shows("3 of 13 solved");
        assert!(!rig.shows("Harbour"));
        turn_to(&mut rig, "My photo");
        rig.settle();
        rig.assert_shows("Its file is gone");
        assert!(rig.app.screens.find::<Records>().unwrap().thumbnails() >= 1);
        turn_to(&mut rig, "Little Fox");
        rig.press("Little Fox");
        rig.assert_shows("A fox.");
        rig.assert_workable();
        rig.press("Back");
        rig.assert_shows("3 of 13 solved");
    }
}

#[test]
fn the_daily_board_opens_on_its_calendar_which_counts_the_streak() {
    let level = "name = 'Daily'\nseed = 'daily'\nmoves = 1";
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &[("levels/arcade/daily.toml", level)]);
        let back = std::iter::successors(Some(jiff::ZonedDateTime::now().date()), |day| {
            day.yesterday().ok()
        });
        for day in back.skip(1).take(40) {
            let record = Record {
                best_score: Some(77),
                day: Some(day.to_string()),
                ..Record::default()
            };
            add_record(&mut rig, &LevelId::Named("arcade/daily".into()), &record);
        }
        rig.resize(480, 480);
        rig.press("Play");
        rig.press("Daily");
        let has = |rig: &Rig, figure: &str| rig.texts().iter().any(|text| text == figure);
        assert!(has(&rig, "40") && !has(&rig, "41"));
        rig.assert_workable();
        rig.press("Earlier month");
        rig.press("Later month");
        rig.press("Play today");
        rig.make_any();
        rig.wait(3);
        rig.press("Menu");
        assert!(has(&rig, "41"));
        rig.assert_shows("Play again");
    }
}
