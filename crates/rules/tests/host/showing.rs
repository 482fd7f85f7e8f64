//! What is only shown: widgets, looks, ghosts, pacing and printed values.

use gridfall_core::{Event, Game, Mechanics, Setup, WidgetValue};
use gridfall_rules::{Monitor, Scripts};

use crate::support::*;

#[test]
fn a_test_reads_what_is_shown() {
    assert_passes(
        r##"widget("mana", #{ max: 9, icon: "B", color: "#f80", group: "You" });
        widget("next", #{ value: || if score() == 0 { ["R", "bomb"] } });
        hud(#{ lesson: || if moves_used() > 0 { "Well done" } });
        piece("gem", #{ look: |gem| if gem.cell.x == 3 { #{ badge: "row", text: gem.cell.y, tint: "red" } } });
        layer("film", #{ look: || #{ art: "jelly-{hp}" } });
        action("zap", #{ gesture: "tap", label: "Zap", count: || 2, play: |c| put_layer(c, "film"),
            ghost: |c| [row(c[0].y), #{ cells: c, art: "G" }] });"##,
        r##"still();
        remember("mana", 4);
        assert_eq(shown_widget("mana"), #{ value: 4, max: 9, icon: "B", color: "#ff8800", group: "You", label: () });
        assert_eq([shown_widget("next").value, shown_lesson()], [["R", "bomb"], ()]);
        assert_eq(shown_look(cell(3, 1)), #{ sprites: ["gem-green", "row"], text: "1", tint: "red", text_color: () });
        assert_eq(shown_look(cell(0, 0)).sprites, ["gem-red"]);
        assert_eq(shown_ghosts("zap@1,2").map(|it| [it.cells, it.sprites]), [[row(2), []], [to_cells(cell(1, 2)), ["gem-green"]]]);
        assert_eq([shown_actions().zap.label, shown_actions().zap.count, shown_ghosts("zap")], ["Zap", 2, []]);
        play("2,0-2,1 zap@1,1");
        assert_eq([shown_widget("next"), shown_lesson(), shown_look(cell(0, 0))], [(), "Well done", ()]);
        assert_eq([shown_look(cell(1, 1), "film").sprites, shown_look(cell(1, 2), "film")], [["jelly-1"], ()]);"##,
    );
    let failed = failures(
        "widget(\"mana\", #{});",
        "fn test_it() { level(#{}); shown_widget(\"man\"); }",
    );
    assert_eq!(failed[0].help(), Some("did you mean `mana`?"));
}

/// Each thing that is only shown, with `%` for the body of its function.
const SHOWN: [&str; 5] = [
    "widget(\"w\", #{ value: || { % } });",
    "hud(#{ lesson: || { % } });",
    "piece(\"gem\", #{ look: || { % } });",
    "action(\"a\", #{ label: || { % } });",
    "action(\"a\", #{ ghost: || { % } });",
];

#[test]
fn what_is_shown_cannot_change_the_game_but_its_fault_fails_a_test() {
    let action = "action(\"a\", #{ play: || hit(cell(0, 3)) });\n";
    let mut plain = start(&over_classic(action), &one_match(), 1);
    apply(&mut plain, "a");
    for shown in SHOWN {
        for body in [
            "random(2);",
            "remember(\"k\", 1);",
            "erase(row(0));",
            "beat();",
        ] {
            let source = action.to_owned() + shown.replace('%', body).as_str();
            let mut game = start(&over_classic(&source), &one_match(), 1);
            drop((
                game.scene(),
                game.action_views(),
                game.ghosts(&"a".parse().unwrap()),
            ));
            apply(&mut game, "a");
            assert!(game.state() == plain.state(), "{source}");
            let failed = failures(&source, "fn test_it() { level(#{}); play(\"a\"); }");
            assert_fault(&failed[0], "mine.rhai", 2, "can only look");
        }
    }
}

#[test]
fn bots_skip_what_is_shown() {
    let source = "action(\"a\", #{ play: || hit(row(0)) });".to_owned()
        + SHOWN.concat().replace('%', "print(1);").as_str();
    let (setup, monitor) = (Setup::default(), Monitor::default());
    let rules = Scripts::load(&over_classic(&source), &setup)
        .unwrap()
        .monitored_rules(&monitor);
    let mut game = Game::new(&setup, rules, &Mechanics::stock(), 1).unwrap();
    game.step(&"a".parse().unwrap()).unwrap();
    assert!(monitor.take_output().is_empty());
    apply(&mut game, "a");
    assert!(!monitor.take_output().is_empty());
}

#[test]
fn a_widget_follows_the_beats_of_a_move() {
    let source = r#"widget("n", #{});
        action("a", #{ play: || for n in 1..=3 { remember("n", n); beat(); } });"#;
    let mut game = start(&over_classic(source), &one_match(), 1);
    let values = apply(&mut game, "a")
        .into_iter()
        .filter_map(|event| match event {
            Event::Scene(scene) => Some(scene.widgets[0].value.clone()),
            _ => None,
        });
    assert_eq!(
        Vec::from_iter(values),
        [1, 2, 3, 3].map(WidgetValue::Counter)
    );
}

#[test]
fn an_endless_show_is_cut_short() {
    let source = r#"widget("n", #{});
        action("a", #{ play: || for n in 0..5000 { remember("n", n); fly("R", cell(0, 0), "n"); beat(2000); } });"#;
    let events = apply(&mut start(&over_classic(source), &one_match(), 1), "a");
    let pause = |event: &Event| match event {
        Event::Beat { milliseconds } => *milliseconds,
        _ => 0,
    };
    assert_eq!(events.iter().map(pause).sum::<u32>(), 20_000);
    assert_eq!(events.len(), 500 + 1000 + 97);
    let Some(Event::Scene(last)) = events.last() else {
        panic!("the last scene is missing");
    };
    assert_eq!(last.widgets[0].value, WidgetValue::Counter(4999));
}

#[test]
fn every_value_prints_usefully() {
    let source = r#"piece("keg", #{ colored: false, hp: 2 }); piece("die", #{ number: 1 });
        fn special_for(m) { print(m); } fn score(wave) { debug(wave); 0 }
        fn combine(pair) { print(`${pair}`); defuse(pair.cells); } fn finale(end) { print([end]); }
        fn start() { print(#{ a: [piece_at(cell(3, 0)), piece_at(cell(3, 1))], b: cell(1, 2), c: row(0) & column(1) }); print(()); }"#;
    let mut setup = level("swap", Some("R R G keg\nB Y R G:die\nY:row B:bomb P B"));
    (setup.refill, setup.moves, setup.shuffle) = (false, Some(2), false);
    let monitor = Monitor::default();
    let rules = Scripts::load(&over_classic(source), &setup)
        .unwrap()
        .monitored_rules(&monitor);
    apply(
        &mut Game::new(&setup, rules, &Mechanics::stock(), 1).unwrap(),
        "2,1-2,0 0,2-1,2",
    );
    assert_eq!(
        monitor.take_output(),
        [
            r#"#{"a": [keg (hp 2) at 3,0, green die (number 1) at 3,1], "b": 1,2, "c": {1,0}}"#,
            "()",
            "red match of 3 at 2,0 (longest 3, horizontal)",
            "red wave (combo 1, matches 1, cleared 3, broken 0, exited 0, layers 0)",
            "pair of yellow row at 1,2 and blue bomb at 0,2",
            "blue wave (combo 1, matches 0, cleared 2, broken 0, exited 0, layers 0)",
            "[end (won false, round 0)]",
        ]
    );
}
