//! When a script's edits, beats, flights and opponent show.

use gridfall_core::WidgetValue;
use gridfall_sdl::{Notice, vec2};

use crate::rig::Rig;
use crate::scripted::{BLOCK, directions, hue, scripted};

fn counter(rig: &Rig) -> i64 {
    match rig.view.scene().widgets[0].value {
        WidgetValue::Counter(number) => number,
        ref other => panic!("{other:?} is no counter"),
    }
}

#[test]
fn a_slide_a_merge_and_a_new_block_settle_within_150_ms_and_hold_nothing_up() {
    let play = r#"
        move_pieces(cell(3, 0), cell(0, 0)); set_number(cell(0, 0), 2);
        move_pieces(cell(3, 1), cell(0, 1));
        beat();
        put(cell(3, 1), "block:3");"#;
    let mut rig = directions("block:1 . . block:1/. . . block:1", play, BLOCK);
    rig.play("left");
    assert!(rig.view.seconds_left() <= 0.15 && !rig.view.is_busy());
    rig.pass(32);
    // Both are on their way, and the one that is landed on has not changed.
    let places = [(2.0, 0.0), (2.0, 1.0), (0.0, 0.0)];
    assert_eq!(places.map(|(x, y)| hue(rig.color_at(x, y))), [Some('g'); 3]);
    assert_eq!(hue(rig.color_at(3.0, 1.0)), None);
    rig.pass(118);
    assert_eq!(hue(rig.color_at(0.0, 0.0)), Some('b'));
    assert!(rig.shows_the_game());
}

#[test]
fn a_piece_that_is_moved_twice_goes_round_the_corner() {
    let play = "move_pieces(cell(0, 0), cell(2, 0)); move_pieces(cell(2, 0), cell(2, 2));";
    let mut rig = directions("block . ./. . ./. . .", play, BLOCK);
    rig.play("right");
    rig.pass((rig.view.seconds_left() * 500.0) as u64);
    assert_eq!(hue(rig.color_at(2.0, 0.0)), Some('g'));
}

#[test]
fn edits_show_together_and_beats_add_only_their_pauses_up_to_a_limit() {
    let seconds = |play: &str| {
        let board = vec![". ".repeat(8); 8].join("/");
        let mut rig = directions(&board, play, r#"layer("mark", #{ art: "lock" });"#);
        rig.play("up");
        rig.view.seconds_left()
    };
    let one = seconds(r#"put_layer(cell(0, 0), "mark")"#);
    assert_eq!(seconds(r#"put_layer(all_cells(), "mark")"#), one);
    assert_eq!(
        seconds(r#"beat(); beat(); put(all_cells(), "R"); beat(); beat()"#),
        one
    );
    assert_eq!(seconds(r#"put(all_cells(), "R"); beat(2000)"#), one + 2.0);
    let long = seconds(r#"for at in all_cells() { put(at, "R"); beat(2000); }"#);
    assert!((4.0..5.5).contains(&long), "{long}");
}

#[test]
fn a_widget_changes_as_the_sprites_land_on_it() {
    let play = r#"for n in 0..200 { fly("R", cell(0, 0), "mana"); } remember("mana", 200);"#;
    for reduced_motion in [false, true] {
        let mut rig = directions(". ./. .", play, r#"widget("mana", #{});"#);
        rig.view.options.reduced_motion = reduced_motion;
        rig.view
            .set_widget_spots(vec![("mana".into(), vec2(20.0, 20.0))]);
        let still = rig.frame();
        rig.play("up");
        rig.pass(500);
        assert!(counter(&rig) == 0 && rig.frame() != still);
        let mut values = Vec::new();
        for _ in 0..70 {
            rig.pass(10);
            values.push(counter(&rig));
        }
        values.dedup();
        assert_eq!(values, (0..=10).map(|n| 20 * n).collect::<Vec<_>>());
        assert!(!rig.view.is_animating());
    }
}

#[test]
fn a_goal_does_not_run_ahead_of_a_widget_that_a_sprite_flies_to() {
    let play = r#"fly("R", cell(0, 0), "mana"); remember("mana", 5);"#;
    let more = r#"widget("mana", #{});
        goal("mana", #{ have: || recall("mana", 0), need: || 9, label: || "Mana" });
        fn goals(written) { [#{ kind: "mana" }] }"#;
    let mut rig = directions(". ./. .", play, more);
    rig.view
        .set_widget_spots(vec![("mana".into(), vec2(20.0, 20.0))]);
    rig.play("up");
    for (milliseconds, expected) in [(300, 0), (900, 5)] {
        rig.pass(milliseconds);
        let have = rig.view.shown().goals[0].have;
        assert_eq!((counter(&rig), have), (expected, expected));
    }
}

#[test]
fn a_tick_with_nothing_to_play_disturbs_nothing() {
    let script = format!(
        r#"{BLOCK} widget("ticks", #{{ value: || recall("n", 0) / 3 }});
        timer("clock", #{{ every: 50, tick: || remember("n", recall("n", 0) + 1) }});"#
    );
    let play = "move_pieces(cell(0, 0), cell(2, 0)); beat(); move_pieces(cell(2, 0), cell(2, 1));";
    let [mut ticking, mut quiet] = [(); 2].map(|()| directions("block . ./. . .", play, &script));
    let tick = |rig: &mut Rig| {
        let events = rig.game.wait(50).unwrap();
        rig.view.play(&events, &rig.game);
    };
    ticking.play("up");
    quiet.play("up");
    for _ in 0..4 {
        tick(&mut ticking);
        ticking.pass(40);
        quiet.pass(40);
        assert!(ticking.frame() == quiet.frame());
    }
    ticking.settle();
    assert_eq!(counter(&ticking), 1);
    tick(&mut ticking);
    tick(&mut ticking);
    assert_eq!(counter(&ticking), 2);
    assert!(!ticking.view.is_animating() && !ticking.view.is_busy());
}

#[test]
fn the_opponent_pauses_sounds_lower_and_earns_no_praise() {
    let level = "rules = ['classic', 't']\nrefill = false\nboard = '''\nR R B R\nY P G Y\nG G P G\nP Y B B'''";
    let script = "turn(#{ opponent: || { play_swap(cell(3, 2), cell(2, 2)); false } });";
    let mut rig = scripted(level, script);
    rig.play("3,0-2,0");
    let (mut heard, mut praised) = (Vec::new(), 0);
    for frame in 0..400 {
        rig.pass(10);
        for notice in rig.view.take_notices() {
            match notice {
                Notice::Sound(cue) if ["match", "swap"].contains(&&*cue.name) => {
                    heard.push((frame, cue.pitch))
                }
                Notice::Wave { .. } => praised += 1,
                _ => {}
            }
        }
    }
    let [_, mine, their_swap, theirs] = heard[..] else {
        panic!("{heard:?}");
    };
    assert!(their_swap.0 - mine.0 > 70 && theirs.1 < mine.1);
    assert_eq!(praised, 1);
}

#[test]
fn a_wave_is_told_of_after_its_last_blast() {
    let level = "refill = false\nboard = ['R R:row B R G Y:column', 'Y P G Y B P', 'G B P G Y B']";
    let mut rig = scripted(&format!("rules = ['classic', 't']\n{level}"), "");
    rig.play("3,0-2,0");
    let mut told = Vec::new();
    for _ in 0..300 {
        rig.pass(10);
        told.extend(
            rig.view
                .take_notices()
                .into_iter()
                .filter_map(|notice| match notice {
                    Notice::Sound(cue) if cue.name == "line" => Some("blast"),
                    Notice::Wave { combo: 1, .. } => Some("wave"),
                    _ => None,
                }),
        );
    }
    assert_eq!(told, ["blast", "blast", "wave"]);
}

#[test]
fn any_edits_end_on_the_games_own_picture_and_widgets() {
    let play = r#"
        for n in 0..1 + random(8) {
            let a = pick(all_cells());
            let b = pick(all_cells());
            switch random(9) {
                0 | 1 => move_pieces(a, b),
                2 => put(a, `block:${1 + random(5)}`),
                3 => put(a, "R"),
                4 => erase(a),
                5 => if random(2) == 0 { put_layer(a, "mark") } else { erase_layer(a, "mark") },
                6 => beat(random(100)),
                7 => { fly("R", a, "n"); remember("n", random(50)); },
                _ => hit(a),
            }
        }"#;
    let more = r##"widget("n", #{});
        layer("mark", #{ art: "lock", look: |it| if count("block") % 2 == 0 { #{ tint: "#f80" } } });"##;
    let board = "block block:2 R/. block:3 ./G . block";
    let mut rig = directions(board, play, &format!("{BLOCK}{more}"));
    for turn in 0..60 {
        // Some moves come while the one before is playing.
        rig.play("up");
        rig.pass(turn * 7 % 120);
        if turn % 3 == 0 {
            rig.settle();
            assert_eq!(*rig.view.scene(), rig.game.fork().scene());
            assert!(rig.shows_the_game(), "after move {turn}");
        }
    }
}
