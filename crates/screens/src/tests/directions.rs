//! Games of directions, held keys and timers.

use std::time::Duration;

use gridfall_core::{Cell, Status};
use gridfall_sdl::{InputEvent, Key, Modifiers, MouseButton, PadButton, vec2};

use super::{Hand, Rig};
use crate::shared::LogEntry;

const LEVEL: &str = "mode = 't'\nboard = '''\nR G B\nG B R\nB R G\n'''";
/// Up is refused, left repeats, and down keeps the board busy for a second.
const STEPS: &str = r#"
mode("t", #{ gesture: "direction", matches: false, gravity: false, repeat: ["left"],
    allows: |way| way != "up",
    play: |way| { if way == "down" { put(cell(0, 0), "Y"); beat(1000); put(cell(0, 0), "R"); } } });
action("poke", #{ label: "Poke", gesture: "tap", control: "click", play: |c| () });
"#;
const TIMER: &str =
    r#"timer("t", #{ every: 100, tick: || remember("ticks", recall("ticks", 0) + 1) });"#;

fn rig(hand: Hand, script: &str) -> Rig {
    Rig::playing(
        hand,
        LEVEL,
        &[("scripts/t.rhai", &format!("{STEPS}{script}"))],
    )
}

fn moves(rig: &Rig) -> String {
    let inputs = rig.play().session.to_replay().game.inputs;
    let moves = inputs
        .split_whitespace()
        .filter(|input| !input.starts_with('+'));
    moves.collect::<Vec<_>>().join(" ")
}

fn down(key: Key, repeat: bool) -> InputEvent {
    InputEvent::KeyDown {
        key,
        modifiers: Modifiers::default(),
        repeat,
    }
}

fn tap(rig: &mut Rig, key: Key) {
    rig.send(down(key, false));
    rig.send(InputEvent::KeyUp(key));
}

/// Lets time pass in frames of 50 ms, none of them drawn.
fn run(rig: &mut Rig, milliseconds: u32) {
    (0..milliseconds / 50).for_each(|_| rig.app.update(Duration::from_millis(50)));
}

#[test]
fn a_swipe_moves_before_it_is_let_go_and_a_click_is_an_action() {
    let mut rig = rig(Hand::Mouse, "");
    let at = rig.play().cell_center(Cell::new(1, 1));
    rig.send(InputEvent::PointerDown(at, MouseButton::Left));
    rig.send(InputEvent::PointerMoved(at + vec2(4.0, 1.0)));
    assert_eq!(moves(&rig), "");
    rig.send(InputEvent::PointerMoved(at + vec2(40.0, 8.0)));
    assert_eq!(moves(&rig), "right");
    rig.send(InputEvent::PointerMoved(at + vec2(200.0, 8.0)));
    rig.send(InputEvent::PointerUp(
        at + vec2(200.0, 8.0),
        MouseButton::Left,
    ));
    rig.drag(at, at + vec2(2.0, 2.0));
    assert_eq!(moves(&rig), "right poke@1,1");
}

#[test]
fn a_click_without_a_key_takes_no_button_and_no_digit() {
    let mut rig = rig(Hand::Keyboard, r#"action("fire", #{ play: || () });"#);
    rig.key(Key::Char('1'));
    rig.pad(PadButton::A);
    assert_eq!(moves(&rig), "fire fire");
}

#[test]
fn an_armed_action_borrows_the_arrows_for_its_cursor() {
    let script = r#"action("jab", #{ gesture: "tap", control: "click", key: "1", play: |c| () });"#;
    let mut rig = rig(Hand::Keyboard, script);
    for key in [Key::Right, Key::Char('1'), Key::Up, Key::Enter, Key::Right] {
        rig.key(key);
    }
    for button in [PadButton::A, PadButton::Left, PadButton::A, PadButton::Left] {
        rig.pad(button);
    }
    assert_eq!(moves(&rig), "right jab@1,0 right jab@0,0 left");
}

#[test]
fn quick_presses_wait_for_a_busy_board_and_none_is_lost() {
    let mut rig = rig(Hand::Keyboard, "");
    for key in [Key::Down, Key::Left, Key::Up, Key::Right] {
        tap(&mut rig, key);
    }
    assert_eq!(moves(&rig), "down");
    rig.settle();
    assert_eq!(moves(&rig), "down left right");
    (0..9).for_each(|_| tap(&mut rig, Key::Down));
    run(&mut rig, 15_000);
    assert_eq!(rig.state().moves_used(), 12);
}

#[test]
fn a_refused_direction_is_heard_once_and_softly() {
    let mut rig = rig(Hand::Keyboard, "");
    rig.app.shared.cues.clear();
    (0..3).for_each(|_| tap(&mut rig, Key::Up));
    assert!(matches!(&rig.app.shared.cues[..], [cue] if cue.volume < 0.5));
}

#[test]
fn held_keys_and_buttons_repeat_alike_and_only_where_the_rules_ask() {
    let script = r#"action("fire", #{ key: "space", repeat: true, play: || () });"#;
    let pad = |repeat| InputEvent::PadDown {
        button: PadButton::Left,
        repeat,
    };
    let of_key = |key| [down(key, false), down(key, true), InputEvent::KeyUp(key)];
    let mut rig = rig(Hand::Keyboard, script);
    for ([press, again, release], expected) in [
        (of_key(Key::Left), 4),
        (
            [pad(false), pad(true), InputEvent::PadUp(PadButton::Left)],
            4,
        ),
        (of_key(Key::Space), 4),
        (of_key(Key::Right), 1),
    ] {
        let before = rig.state().moves_used();
        rig.send(press);
        rig.send(again);
        run(&mut rig, 550);
        rig.send(release);
        run(&mut rig, 300);
        assert_eq!(rig.state().moves_used() - before, expected);
    }
}

#[test]
fn a_slow_tap_is_one_step_unless_the_game_runs_in_real_time() {
    for (script, expected) in [("", "left"), (TIMER, "left left left")] {
        let mut rig = rig(Hand::Keyboard, script);
        rig.send(down(Key::Left, false));
        run(&mut rig, 300);
        assert_eq!(moves(&rig), expected);
    }
}

#[test]
fn a_hint_ends_with_a_tick_that_has_a_beat() {
    let script = r#"timer("t", #{ every: 5000, tick: || { put(cell(1, 1), "Y"); beat(100); } });"#;
    let mut rig = rig(Hand::Keyboard, script);
    tap(&mut rig, Key::Char('h'));
    run(&mut rig, 500);
    assert!(rig.play().hint().is_some());
    run(&mut rig, 1500 + 5000);
    assert!(rig.play().hint().is_none());
}

#[test]
fn time_stands_still_while_a_move_is_shown_and_while_the_player_is_away() {
    let mut rig = rig(Hand::Keyboard, TIMER);
    run(&mut rig, 300);
    assert_eq!(rig.state().elapsed(), 0, "there is a moment to get ready");
    run(&mut rig, 1500);
    let elapsed = rig.state().elapsed();
    assert!(elapsed > 0);
    tap(&mut rig, Key::Down);
    run(&mut rig, 900);
    assert_eq!(rig.state().elapsed(), elapsed);
    run(&mut rig, 2000);
    let elapsed = rig.state().elapsed();
    rig.send(InputEvent::Focus(false));
    run(&mut rig, 500);
    tap(&mut rig, Key::Escape);
    run(&mut rig, 500);
    assert_eq!(rig.state().elapsed(), elapsed);
    tap(&mut rig, Key::Escape);
    run(&mut rig, 1500 + 500);
    assert_eq!(rig.state().elapsed(), elapsed + 500);
    rig.pass(Duration::from_millis(190 - rig.state().elapsed() % 100));
    assert!(rig.app.frame_timeout() <= Some(Duration::from_millis(10)));
}

#[test]
fn a_hint_outlasts_ticks_and_auto_play_moves_between_them() {
    let mut rig = rig(Hand::Keyboard, TIMER);
    tap(&mut rig, Key::Char('h'));
    run(&mut rig, 500);
    assert!(rig.play().hint().is_some());
    tap(&mut rig, Key::Char('a'));
    rig.wait(1);
    assert!(rig.state().moves_used() > 0);
}

#[test]
fn a_timer_that_fails_is_reported_once() {
    let mut rig = rig(
        Hand::Keyboard,
        r#"timer("t", #{ every: 100, tick: || { throw "late" } });"#,
    );
    for _ in 0..3 {
        tap(&mut rig, Key::Right);
        run(&mut rig, 300);
    }
    let log = rig.app.shared.log.iter();
    let faults = log.filter(|entry| matches!(entry, LogEntry::Fault(fault) if fault.is_error()));
    assert_eq!((faults.count(), rig.state().moves_used()), (1, 3));
}

#[test]
fn a_replay_with_timers_is_watched_in_real_time() {
    let mut rig = rig(
        Hand::Keyboard,
        r#"timer("t", #{ every: 3000, tick: || lose("Late") });"#,
    );
    run(&mut rig, 1500 + 1000);
    tap(&mut rig, Key::Right);
    run(&mut rig, 3000);
    let (replay, end) = (rig.play().session.to_replay(), rig.state().clone());
    let first: u32 = replay.game.inputs[1..]
        .split("ms")
        .next()
        .unwrap()
        .parse()
        .unwrap();
    rig.app.shared.store.save_replay(replay);
    rig.app.shared.store.flush();
    let mut notices = rig.app.shared.store.take_notices().into_iter();
    let Some(gridfall_store::StoreNotice::ReplaySaved { path }) = notices.next() else {
        panic!("the replay was not saved");
    };
    rig.send(InputEvent::Dropped(path));
    run(&mut rig, first - 50);
    assert_eq!(rig.state().moves_used(), 0);
    run(&mut rig, 100);
    assert_eq!(
        (rig.state().moves_used(), rig.state().status()),
        (1, Status::Playing)
    );
    run(&mut rig, 3000);
    assert_eq!(rig.state(), &end);
}
