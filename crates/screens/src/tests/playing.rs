use std::time::Duration;

use gridfall_core::Status;
use gridfall_sdl::{InputEvent, Key, Modifiers, PadButton};

use super::{Hand, ONE_SWAP, OPEN_BOARD, PICTURE, Rig, TWO_GROUPS};

#[test]
fn one_device_undoes_redoes_restarts_and_asks_for_help() {
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, OPEN_BOARD, &[]);
        let dealt = rig.state().board().clone();
        rig.make_any();
        let (moved, score) = (rig.state().board().clone(), rig.state().score());
        rig.assert_shows(&rig.app.shared.assets.lang.number(score));
        rig.tool("Undo", 'z', PadButton::LeftShoulder);
        assert_eq!(rig.state().board(), &dealt);
        rig.tool("Redo", 'y', PadButton::RightShoulder);
        assert_eq!(rig.state().board(), &moved);
        rig.pause();
        rig.press("Restart");
        assert_eq!((rig.state().board(), rig.state().score()), (&dealt, 0));
        rig.assert_shows("Undo brings your game back");
        rig.tool("Undo", 'z', PadButton::LeftShoulder);
        assert_eq!(rig.state().board(), &moved);
        assert!(!rig.shows("Undo brings"));
        rig.tool("Redo", 'y', PadButton::RightShoulder);
        assert_eq!(rig.state().board(), &dealt);
        rig.tool("Hint", 'h', PadButton::X);
        assert!(
            rig.state()
                .legal_moves()
                .contains(rig.play().hint().unwrap())
        );
    }
}

#[test]
fn auto_play_wins_but_earns_no_stars() {
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, ONE_SWAP, &[]);
        assert!(!rig.labels().contains(&"Auto-play"));
        if hand == Hand::Mouse {
            rig.pause();
            assert!(!rig.shows("Auto-play") && !rig.shows("Edit level"));
            rig.press("Tools");
        }
        rig.tool("Auto-play", 'a', PadButton::Back);
        rig.wait(2);
        rig.settle();
        assert_eq!(rig.state().status(), Status::Won);
        assert_eq!(
            rig.app
                .shared
                .store
                .record(&rig.play().session.level().id)
                .stars,
            0
        );
        assert!(!rig.shows("New best!"));
        rig.assert_shows("Won by auto-play");
    }
}

#[test]
fn a_hint_comes_after_idling_unless_switched_off() {
    let mut rig = Rig::playing(Hand::Mouse, ONE_SWAP, &[]);
    rig.wait(4);
    assert_eq!(rig.play().hint(), None);
    rig.wait(7);
    assert!(rig.play().hint().is_some());
    for label in ["Pause", "Settings", "Hints when idle", "Done", "Resume"] {
        rig.press(label);
    }
    rig.wait(12);
    assert_eq!(rig.play().hint(), None);
}

#[test]
fn a_lost_game_shows_what_was_missed_and_can_be_undone_or_retried() {
    let level = format!("{OPEN_BOARD}moves = 1\n[[goals]]\nkind = 'score'\ncount = 900000");
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, &level, &[]);
        for answer in ["Undo", "Try again"] {
            rig.make_any();
            rig.assert_shows("Out of moves");
            rig.assert_shows("/ 900,000");
            rig.press(answer);
            assert_eq!(
                (rig.state().status(), rig.state().moves_left()),
                (Status::Playing, Some(1))
            );
        }
        rig.make_any();
        rig.press("Menu");
        assert!(rig.app.screens.page().unwrap().level().is_none());
    }
}

#[test]
fn the_clock_stops_and_no_frame_is_due_while_paused_or_unfocused() {
    let mut rig = Rig::playing(Hand::Keyboard, &format!("{OPEN_BOARD}time = 20"), &[]);
    type Step = fn(&mut Rig);
    let stops: [(Step, Step); 3] = [
        (|rig| rig.key(Key::Escape), |rig| rig.key(Key::Escape)),
        (
            |rig| rig.send(InputEvent::Focus(false)),
            |rig| rig.send(InputEvent::Focus(true)),
        ),
        (
            |rig| rig.send(InputEvent::PadConnected(false)),
            |rig| rig.pad(PadButton::Start),
        ),
    ];
    for (stop, resume) in stops {
        rig.key(Key::Char('h'));
        stop(&mut rig);
        let stopped = rig.state().elapsed();
        rig.wait(5);
        assert_eq!(
            (rig.state().elapsed(), rig.app.frame_timeout()),
            (stopped, None)
        );
        resume(&mut rig);
        let resumed = rig.state().elapsed();
        rig.wait(1);
        assert_eq!(rig.state().elapsed(), resumed + 1000);
    }
    rig.wait(20);
    rig.settle();
    rig.assert_shows("Time's up!");
}

#[test]
fn menus_stand_still_while_unfocused() {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    assert!(rig.app.frame_timeout().is_some());
    rig.send(InputEvent::Focus(false));
    assert_eq!(rig.app.frame_timeout(), None);
}

#[test]
fn escape_lets_go_of_a_gem_before_it_pauses() {
    let mut rig = Rig::playing(Hand::Keyboard, OPEN_BOARD, &[]);
    rig.key(Key::Enter);
    rig.key(Key::Escape);
    assert!(!rig.shows("Paused"));
    rig.key(Key::Escape);
    rig.assert_shows("Paused");
}

#[test]
fn one_device_clears_a_stage_and_enters_another() {
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, TWO_GROUPS, &[]);
        rig.make((0, 0), (0, 0));
        rig.make_any();
        rig.assert_shows("Stage 1 clear!");
        let score = rig.state().score();
        rig.press("Next stage");
        assert_eq!(
            (rig.play().session.stage(), rig.state().score()),
            (Some(2), score)
        );
        rig.pause();
        rig.press("Choose stage");
        (0..3).for_each(|_| rig.turn("Stage", true));
        rig.press("Start");
        assert_eq!(rig.play().session.stage(), Some(5));
        rig.assert_shows("Target 9,000");
    }
}

#[test]
fn one_device_peeks_at_a_picture_and_numbers_its_tiles() {
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, PICTURE, &[]);
        rig.assert_shows("A fox.");
        let board_pixels = |rig: &mut Rig| {
            rig.wait(1);
            let row = 640 * 4;
            rig.canvas
                .to_rgba()
                .chunks(row)
                .flat_map(|line| line[row * 2 / 5..row * 4 / 5].to_vec())
                .collect::<Vec<_>>()
        };
        let plain = board_pixels(&mut rig);
        for (label, key, button) in [
            ("Peek", 'v', PadButton::Y),
            ("Numbers", 'n', PadButton::RightTrigger),
        ] {
            rig.tool(label, key, button);
            assert!(board_pixels(&mut rig) != plain, "{label} changes nothing");
            rig.tool(label, key, button);
        }
        assert!(!rig.app.shared.store.settings().tile_numbers);
        match hand {
            Hand::Mouse => rig.make((2, 2), (2, 2)),
            Hand::Keyboard => (0..2).for_each(|_| rig.key(Key::Left)),
            Hand::Controller => (0..2).for_each(|_| rig.pad(PadButton::Left)),
        }
        rig.assert_shows("Solved!");
        rig.assert_shows("Moves: 2");
    }
}

#[test]
fn a_plain_picture_opens_with_numbers_and_a_word_on_what_it_leaves_out() {
    let plain =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><image href='far.png'/></svg>";
    let mut rig = Rig::playing(Hand::Keyboard, OPEN_BOARD, &[("plain.svg", plain)]);
    rig.send(InputEvent::Dropped(rig.path("plain.svg")));
    rig.assert_shows("plain.svg: `far.png` is not drawn, because an SVG cannot use another file");
    assert!(rig.play().shows_numbers(&rig.app.shared));
    rig.key(Key::Char('n'));
    assert!(!rig.play().shows_numbers(&rig.app.shared));
    assert!(!rig.app.shared.store.settings().tile_numbers);
}

#[test]
fn a_dropped_file_is_played_or_refused_with_its_cause() {
    let mut rig = Rig::playing(
        Hand::Mouse,
        OPEN_BOARD,
        &[("cut.png", "\u{89}PNG and no more"), ("fox.toml", PICTURE)],
    );
    rig.send(InputEvent::Dropped(rig.path("cut.png")));
    rig.assert_shows("cut.png");
    rig.press("Done");
    rig.assert_shows("Open Board");
    rig.send(InputEvent::Dropped(rig.path("fox.toml")));
    assert!(rig.play().has_picture());
}

#[test]
fn animation_follows_time_and_not_frames() {
    let seconds_to_settle = |frame: u64| {
        let mut rig = Rig::playing(Hand::Keyboard, OPEN_BOARD, &[]);
        rig.make_any();
        rig.key(Key::Char('z'));
        rig.app.handle(&InputEvent::KeyDown {
            key: Key::Char('y'),
            modifiers: Modifiers::default(),
            repeat: false,
        });
        let frames = (1..).find(|_| {
            rig.app.update(Duration::from_millis(frame));
            !rig.play().is_unsettled()
        });
        frames.unwrap() * frame
    };
    let (fine, coarse) = (seconds_to_settle(5), seconds_to_settle(50));
    assert!(
        fine > 300 && fine.abs_diff(coarse) <= 150,
        "{fine} ms and {coarse} ms"
    );
}

#[test]
fn one_device_inspects_a_move_wave_by_wave() {
    let level = format!("rules = ['classic', 'noisy']\n{ONE_SWAP}");
    let script = (
        "scripts/noisy.rhai",
        "fn score(wave) { print(`saw ${wave.cleared}`); 5 }",
    );
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, &level, &[script]);
        rig.resize(854, 480);
        rig.pause();
        for label in ["Tools", "Wave by wave (F6)", "Done", "Resume"] {
            rig.press(label);
        }
        rig.make((2, 0), (2, 1));
        for line in ["swapped 2,0-2,1", "matched 3 red", "saw 3", "score "] {
            rig.assert_shows(line);
        }
        rig.wait(3);
        rig.assert_shows("to go");
        rig.tool("Next wave", '.', PadButton::LeftTrigger);
        rig.wait(3);
        rig.assert_shows("Done");
    }
}
