//! The HUD's goals and widgets, the inspector, and the card at the end.

use gridfall_core::Cell;
use gridfall_sdl::{InputEvent, Key, PadButton, Rect, vec2};

use super::{Hand, ONE_SWAP, OPEN_BOARD, Rig};

fn playing(level: &str, script: &str) -> Rig {
    let level = format!("rules = ['classic', 'mine']\n{level}");
    Rig::playing(Hand::Keyboard, &level, &[("scripts/mine.rhai", script)])
}

/// Eight goals, and `count` widgets of all four kinds in groups of four.
fn crowded(count: usize) -> Rig {
    let goal = |n| format!("[[goals]]\nkind = 'own'\ncount = {}\n", 901 + n);
    let goals: String = (0..8).map(goal).collect();
    let script = format!(
        r#"goal("own", #{{
            keys: #{{ count: "count" }}, have: || 7, icon: || "R",
            label: |goal| `Collect gems ${{goal.count}}`,
        }});
        for n in 0..{count} {{
            let shown = [#{{ value: 3, max: 700 + n }}, #{{ value: 700 + n }}, #{{ value: `Say ${{n}}` }}, #{{ value: ["R", "G"] }}];
            widget(`w${{n}}`, #{{ label: `Widget ${{n}}`, icon: "B", group: `Group ${{n / 4}}` }} + shown[n % 4]);
        }}"#
    );
    let level = format!("{OPEN_BOARD}moves = 20\nstars = [1, 2, 3]\nlesson = 'Look.'\n{goals}");
    playing(&level, &script)
}

pub(super) fn drawn(rig: &Rig, text: &str) -> Rect {
    let fitted = &rig.app.toolkit.report.fitted;
    let found = fitted.iter().find(|(drawn, _)| drawn == text);
    found
        .unwrap_or_else(|| panic!("no whole `{text}` in {fitted:?}"))
        .1
}

pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

#[test]
fn twelve_widgets_and_eight_goals_are_whole_large_enough_and_apart() {
    let mut rig = crowded(12);
    let goals = (901..909).flat_map(|n| [format!("Collect gems {n}"), format!("{}", n - 7)]);
    let values = (0..3).flat_map(|group| {
        let n = group * 4;
        [
            format!("Group {group}"),
            format!("3 / {}", 700 + n),
            format!("{}", 701 + n),
            format!("Say {}", n + 2),
        ]
    });
    let labels = (0..12).map(|n| format!("Widget {n}"));
    let texts: Vec<_> = goals.chain(values).chain(labels).collect();
    for (width, height) in [
        (1280, 800),
        (960, 600),
        (640, 480),
        (480, 480),
        (600, 900),
        (480, 1000),
    ] {
        rig.resize(width, height);
        let metrics = rig.app.toolkit.metrics;
        let corner = |x, y| rig.play().cell_center(Cell::new(x, y)) / metrics.scale;
        let (first, last) = (corner(0, 0), corner(5, 5));
        let board = Rect::around(first.lerp(last, 0.5), (last - first) * 1.2);
        assert!(board.w > 200.0, "{width}x{height}: the board is {board:?}");
        let mut taken = vec![board];
        for text in &texts {
            let (rect, place) = (drawn(&rig, text), format!("{width}x{height}: `{text}`"));
            // Lines are 1.3 times the size apart, which leaves a margin around the letters.
            assert!(rect.h / 1.3 >= 13.0, "{place} is small: {rect:?}");
            let letters = rect.inset(rect.h * 0.15);
            assert!(
                metrics.screen.contains(rect.origin() + rect.size()),
                "{place}"
            );
            assert!(
                !taken.iter().any(|&other| overlap(letters, other)),
                "{place} overlaps"
            );
            taken.push(letters);
        }
    }
}

#[test]
fn thirty_two_widgets_all_keep_their_numbers() {
    let mut rig = crowded(32);
    for (width, height) in [(640, 400), (400, 600)] {
        rig.resize(width, height);
        for n in (1..32).step_by(4) {
            let rect = drawn(&rig, &(700 + n).to_string());
            assert!(rig.app.toolkit.metrics.screen.contains(rect.center()));
        }
    }
}

#[test]
fn the_board_stays_put_while_widgets_and_lessons_come_and_go() {
    let script = r#"
        for n in 0..9 { widget(`w${n}`, #{ label: "Late", group: "Odd", value: || if moves_used() == 1 { 5 } }); }
        hud(#{ lesson: || if moves_used() == 1 { "Now for the second move." } });"#;
    for (width, height) in [(640, 400), (400, 600)] {
        let mut rig = playing(OPEN_BOARD, script);
        rig.resize(width, height);
        let corners = |rig: &Rig| [0, 5].map(|at| rig.play().cell_center(Cell::new(at, at)));
        let before = corners(&rig);
        for shows in [true, false] {
            rig.make_any();
            assert_eq!([rig.shows("Late"), rig.shows("second move")], [shows; 2]);
            assert_eq!(corners(&rig), before);
        }
    }
}

#[test]
fn what_the_rules_switch_off_is_not_shown() {
    let script = "hud(#{ score: false, moves: false, undo: false, hints: false, restart: false });";
    let mut rig = playing(&ONE_SWAP.replace("moves = 5", ""), script);
    assert_eq!(rig.labels(), ["Pause"]);
    rig.make((2, 0), (2, 1));
    rig.assert_shows("Time: 0:0");
    rig.assert_shows("New best!");
    assert!(!rig.shows("Moves") && !rig.shows("Score") && !rig.shows("Undo"));
    let record = rig.app.shared.store.record(&rig.play().session.level().id);
    assert_eq!((record.best_score, record.fewest_moves), (None, None));
    assert!(record.best_time_ms.is_some());
}

#[test]
fn the_end_of_a_game_without_goals_is_no_failure_and_sets_a_best() {
    let mut rig = playing(
        OPEN_BOARD,
        "fn after_move() { lose(\"The well is full\"); }",
    );
    rig.make_any();
    for text in [
        "Well played!",
        "The well is full",
        "New best!",
        "Play again",
    ] {
        rig.assert_shows(text);
    }
    let record = rig.app.shared.store.record(&rig.play().session.level().id);
    assert_eq!(record.best_score, Some(rig.state().score()));
}

#[test]
fn the_inspector_shows_remembered_values_and_scrolls_by_every_device() {
    let script = r#"
        secret("a.hidden", #{ guess: || 0 });
        fn start() {
            remember("a.hidden", 4);
            remember("a.where", all_cells().first());
            for n in 100..160 { remember(`n${n}`, n); }
        }
        fn after_move() { fly("R", all_cells().first(), all_cells().first()); }"#;
    let mut rig = playing(OPEN_BOARD, script);
    rig.resize(640, 360);
    rig.key(Key::F(3));
    rig.assert_shows("a.hidden (secret) = 4");
    rig.assert_shows("a.where = 0,0");
    rig.send(InputEvent::Wheel(vec2(0.0, 1.0)));
    assert!(!rig.shows("a.where") && !rig.shows("n159"));
    rig.key(Key::End);
    rig.assert_shows("n159 = 159");
    rig.pad(PadButton::LeftTrigger);
    rig.assert_shows("a.where");
    rig.pad(PadButton::LeftTrigger);
    assert!(!rig.shows("a.where"));
    rig.key(Key::PageUp);
    rig.assert_shows("a.where");
    rig.make_any();
    rig.key(Key::End);
    rig.assert_shows("flew gem-red from 0,0");
}
