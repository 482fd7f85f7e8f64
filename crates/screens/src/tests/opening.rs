//! The card that a level opens on, and the tutorial's hand.

use std::time::Duration;

use gridfall_content::{Data, LevelId};
use gridfall_core::Cell;
use gridfall_sdl::{InputEvent, Key, PadButton, Vec2, vec2};
use gridfall_session::{Cancel, Session, Start};

use super::{Hand, ONE_SWAP, OPEN_BOARD, Rig};
use crate::introduction::Introduction;
use crate::launch::Launch;
use crate::screen::Request;

const SECOND: &str = r#"
name = "Second"
moves = 12
time = 30
seed = 1
stars = [900, 2000, 3500]
board = ["? ? ? ? ?", "? ? jelly ? ?", "? ? ? ? ?", "? ? ? ? ?", "? ? ? ? crate"]
goals = [{ kind = "score", count = 90000 }]
"#;

fn launch(rig: &mut Rig, level: &str) {
    let start = Start::new(LevelId::Named(level.into()));
    rig.app.carry_out(Request::Launch(Launch::New(start)));
    rig.settle();
}

fn on_second_card(hand: Hand) -> Rig {
    let first = SECOND.replace("jelly", "?").replace("Second", "First");
    let files = [
        ("levels/mine/1.toml", &*first),
        ("levels/mine/2.toml", SECOND),
        ("levels/loose.toml", SECOND),
    ];
    let mut rig = Rig::new(hand, &files);
    rig.reads_cards = true;
    launch(&mut rig, "mine/2");
    rig
}

fn has_card(rig: &Rig) -> bool {
    rig.play().introduction.is_some()
}

#[test]
fn a_level_opens_on_a_card_that_holds_the_clock_until_one_press() {
    for hand in Hand::ALL {
        let mut rig = on_second_card(hand);
        for text in [
            "Level 2",
            "Second",
            "12 moves",
            "0:30",
            "Score 90,000",
            "3,500",
            "Jelly:",
        ] {
            rig.assert_shows(text);
        }
        assert!(!rig.shows("Crates:"));
        rig.wait(3);
        assert_eq!((rig.state().elapsed(), rig.app.frame_timeout()), (0, None));
        match hand {
            Hand::Mouse => rig.drag(vec2(5.0, 5.0), vec2(5.0, 5.0)),
            Hand::Keyboard => rig.key(Key::Char('a')),
            Hand::Controller => rig.pad(PadButton::A),
        }
        rig.wait(1);
        assert!(!has_card(&rig) && rig.state().elapsed() >= 1000);
        assert_eq!(rig.state().moves_used(), 0);
    }
}

#[test]
fn no_card_comes_before_a_reload_a_retry_a_loose_level_a_trial_or_a_continued_game() {
    let mut rig = on_second_card(Hand::Mouse);
    rig.save("levels/mine/2.toml", &SECOND.replace("12", "13"));
    assert!(!has_card(&rig));
    for (level, expected) in [("mine/2", false), ("loose", false), ("mine/2", true)] {
        launch(&mut rig, level);
        assert_eq!(has_card(&rig), expected, "{level}");
    }
    rig.key(Key::F(2));
    rig.key(Key::F(2));
    assert!(rig.play().is_trial && !has_card(&rig));
    rig.make_any();
    let mut rig = rig.reopened(|_| {});
    rig.press("Continue Second");
    assert!(!has_card(&rig));
}

#[test]
fn a_special_is_introduced_by_the_first_level_that_makes_or_has_one() {
    let four = "board = ['Y P G Y', 'G G B G', 'P Y P B']";
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("levels/mine")).unwrap();
    let levels = [
        (four.to_owned(), vec![]),
        (
            format!("{four}\ntutorial = [{{ text = 'Go.', move = '2,0-2,1' }}]"),
            vec!["help.line"],
        ),
        (four.replace("Y P G", "Y:row P:bomb G"), vec!["help.bomb"]),
        (
            format!("{four}\nwalls = ['0,0-0,1']"),
            vec!["help.board_wall"],
        ),
    ];
    for (number, (text, _)) in (1..).zip(&levels) {
        std::fs::write(
            folder.path().join(format!("levels/mine/{number}.toml")),
            text,
        )
        .unwrap();
    }
    for (number, (_, expected)) in (1..).zip(levels) {
        let (data, cancel) = (Data::open(folder.path()), Cancel::default());
        let start = Start::new(LevelId::Named(format!("mine/{number}")));
        let session = Session::start(&data, &start, &cancel).unwrap();
        let introduction = Introduction::of(&data, &session, &cancel).unwrap();
        let news: Vec<_> = introduction.news.iter().map(|line| &*line.text).collect();
        assert_eq!((introduction.number, news), (Some(number), expected));
    }
}

#[test]
fn a_daily_board_opens_on_its_twist_and_on_no_element_that_it_lacks() {
    let level = "rules = ['arcade_daily']\nsize = [9, 9]\nmoves = 20\nseed = 1\nparams = { twist = 'jelly' }";
    let mut rig = Rig::new(Hand::Mouse, &[("levels/mine/1.toml", level)]);
    rig.reads_cards = true;
    launch(&mut rig, "mine/1");
    // Once under the board, and once on the card.
    let told = (rig.texts().iter()).filter(|text| text.starts_with("Today, jelly"));
    assert_eq!(told.count(), 2, "{:#?}", rig.texts());
    rig.assert_shows("Jelly:");
    assert!(!rig.shows("Locks:") && !rig.shows("A joker"));
}

#[test]
fn the_card_has_the_level_s_lesson_and_a_tutorial_step_waits_for_the_board() {
    let level = format!("{ONE_SWAP}[[tutorial]]\ntext = 'Drag this.'\nmove = '2,1-2,0'");
    let mut rig = Rig::new(Hand::Keyboard, &[("levels/mine/1.toml", &*level)]);
    rig.reads_cards = true;
    launch(&mut rig, "mine/1");
    rig.assert_shows("Line up the reds.");
    assert!(has_card(&rig) && !rig.shows("Drag this."));
    rig.send(InputEvent::PadDown {
        button: PadButton::A,
        repeat: false,
    });
    rig.assert_shows("Drag this.");
}

/// Where the fingertip is in each tenth of two seconds, in pixels.
fn fingertips(rig: &mut Rig) -> Vec<Vec2> {
    let mut look = |_| {
        rig.pass(Duration::from_millis(100));
        Some(rig.play().hand?.at * rig.app.toolkit.metrics.scale)
    };
    (0..20).filter_map(&mut look).collect()
}

#[test]
fn the_hand_traces_the_taught_swap_and_the_gems_that_will_match_are_lit() {
    let level = format!("{ONE_SWAP}[[tutorial]]\ntext = 'Drag.'\nmove = '2,1-2,0'");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[]);
    let tips = fingertips(&mut rig);
    for cell in [Cell::new(2, 1), Cell::new(2, 0)] {
        let center = rig.play().cell_center(cell);
        assert!(
            tips.iter().any(|&tip| (tip - center).length() < 1.0),
            "{tips:?}"
        );
    }
    let reds = [(0, 0), (1, 0), (2, 1)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(rig.play().view().hinted_match(), reds.into_iter().collect());
    rig.send(InputEvent::PointerLeft);
    assert!(rig.app.frame_timeout() > Some(Duration::ZERO));
    rig.make((2, 1), (2, 0));
    assert!(fingertips(&mut rig).is_empty());
}

#[test]
fn the_hand_points_at_a_taught_actions_button_and_then_at_its_target() {
    let step = "tutorial = [{ text = 'Hit.', move = 'hammer@1,2' }]";
    let level = format!("{OPEN_BOARD}boosters = {{ hammer = 1 }}\n{step}");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[]);
    assert!((fingertips(&mut rig)[0] - rig.spot("Hammer", 0.5)).length() < 1.0);
    rig.press("Hammer");
    let target = rig.play().cell_center(Cell::new(1, 2));
    assert!((fingertips(&mut rig)[0] - target).length() < 1.0);
}
