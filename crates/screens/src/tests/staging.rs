//! What the play screen shows when, and where.

use std::time::Duration;

use gridfall_core::{Cell, Status};
use gridfall_sdl::{InputEvent, Key, Modifiers, Rect};

use super::hud::{drawn, overlap};
use super::{Hand, ONE_SWAP, OPEN_BOARD, PICTURE, Rig};

/// The cells of the board, in design units.
fn board(rig: &Rig) -> Rect {
    let (view, board) = (rig.play().view(), rig.state().board());
    let first = view.cell_rect(Cell::new(0, 0));
    let (w, h) = (
        first.w * f32::from(board.width()),
        first.h * f32::from(board.height()),
    );
    rig.app.toolkit.metrics.to_units(Rect { w, h, ..first })
}

/// Presses a key, and lets no time pass.
fn tap(rig: &mut Rig, key: Key) {
    rig.send(InputEvent::KeyDown {
        key,
        modifiers: Modifiers::default(),
        repeat: false,
    });
    rig.send(InputEvent::KeyUp(key));
}

#[test]
fn a_goal_counts_down_in_large_figures_above_the_moves() {
    let level = ONE_SWAP
        .replace("count = 3", "count = 4321")
        .replace("refill = false", "seed = 1");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[]);
    let count = drawn(&rig, "4,321");
    assert!(
        count.h >= 40.0 && count.bottom() < drawn(&rig, "Moves left").y,
        "{count:?}"
    );
    rig.make((2, 0), (2, 1));
    let left = 4321 - rig.state().goals()[0].have;
    assert!(left <= 4318);
    drawn(&rig, &rig.app.shared.assets.lang.number(left));
}

#[test]
fn the_best_waits_for_the_score() {
    let mut rig = Rig::playing(Hand::Keyboard, OPEN_BOARD, &[]);
    let best = |rig: &Rig| {
        rig.texts()
            .iter()
            .find(|text| text.starts_with("Best "))
            .cloned()
    };
    rig.make_any();
    let first = best(&rig).unwrap();
    let made = rig.state().legal_moves().get(0).unwrap();
    for cell in [made.first(), made.last()] {
        let at = rig.play().cell_center(cell);
        rig.send(InputEvent::PointerDown(at, gridfall_sdl::MouseButton::Left));
        rig.send(InputEvent::PointerUp(at, gridfall_sdl::MouseButton::Left));
    }
    assert_eq!((rig.state().moves_used(), best(&rig)), (2, Some(first)));
    rig.settle();
    let score = rig.app.shared.assets.lang.number(rig.state().score());
    assert_eq!(best(&rig), Some(format!("Best {score}")));
}

#[test]
fn a_toast_is_whole_and_off_the_board_in_any_window() {
    let mut rig = Rig::playing(Hand::Keyboard, &format!("{OPEN_BOARD}moves = 9"), &[]);
    for (width, height) in [(854, 480), (640, 480), (480, 480), (480, 800)] {
        rig.resize(width, height);
        rig.app.shared.toast("help", "notice.board_changed");
        rig.wait(1);
        let toast = drawn(&rig, rig.app.shared.assets.lang.get("notice.board_changed"));
        assert!(
            !overlap(toast.inset(-10.0), board(&rig)),
            "{width}x{height}"
        );
        assert!(toast.h > 30.0, "{width}x{height}: {toast:?}");
    }
}

#[test]
fn a_small_square_window_gives_most_of_its_room_to_the_board() {
    let goal = "{ kind = 'collect', color = 'red', count = 30 }";
    let level =
        format!("{OPEN_BOARD}moves = 9\nlesson = 'Look.'\ngoals = [{goal}, {goal}, {goal}]\n");
    for boosters in [
        "",
        "boosters = { hammer = 1, row = 1, shuffle = 1, more_moves = 1 }",
    ] {
        let mut rig = Rig::playing(Hand::Mouse, &format!("{level}{boosters}"), &[]);
        rig.resize(480, 480);
        rig.assert_workable();
        let (screen, board) = (rig.app.toolkit.metrics.screen, board(&rig));
        // The frame is a twenty-fifth of the board's width on each side.
        let share = board.w * board.h * 1.08 * 1.08 / (screen.w * screen.h);
        assert!(share > 0.5, "{share} with `{boosters}`");
        for widget in rig.app.toolkit.focus.widgets() {
            assert!(!overlap(widget.rect, board), "{}", widget.label);
        }
    }
}

#[test]
fn a_solved_picture_stands_whole_for_a_while_unless_the_player_moves_on() {
    for is_hasty in [false, true] {
        let mut rig = Rig::playing(Hand::Keyboard, PICTURE, &[]);
        rig.key(Key::Left);
        tap(&mut rig, Key::Left);
        let mut frames = Vec::new();
        for _ in 0..6 {
            (0..5).for_each(|_| rig.pass(Duration::from_millis(100)));
            let size = rig.canvas.bounds().size();
            let row = size.x as usize * 4;
            frames.push(rig.canvas.to_rgba()[row * 150..row * 330].to_vec());
        }
        assert!(rig.state().status() == Status::Won && !rig.play().is_covered());
        assert!(frames[3] == frames[5], "something moves over the picture");
        if is_hasty {
            tap(&mut rig, Key::Enter);
        } else {
            rig.wait(2);
        }
        assert!(rig.play().is_covered());
    }
}

#[test]
fn the_last_move_or_second_of_a_score_game_is_no_loss() {
    for (limit, why) in [
        ("moves = 1", "That was the last move"),
        ("time = 6", "Time's up!"),
    ] {
        let mut rig = Rig::playing(Hand::Mouse, &format!("{OPEN_BOARD}{limit}"), &[]);
        rig.make_any();
        rig.wait(7);
        rig.settle();
        for text in ["Well played!", why, "Play again"] {
            rig.assert_shows(text);
        }
        assert!(
            !rig.shows("Out of moves") && !rig.app.shared.cues.iter().any(|cue| cue.name == "lose")
        );
    }
}

#[test]
fn only_stars_that_are_kept_are_celebrated() {
    for is_automatic in [false, true] {
        let mut rig = Rig::playing(Hand::Keyboard, ONE_SWAP, &[]);
        match is_automatic {
            true => rig.key(Key::Char('a')),
            false => rig.make((2, 0), (2, 1)),
        }
        rig.wait(4);
        rig.settle();
        let chimes = rig
            .app
            .shared
            .cues
            .iter()
            .filter(|cue| cue.name == "star")
            .count();
        assert_eq!(chimes, if is_automatic { 0 } else { 2 });
        assert_eq!(rig.shows("earns no stars or best"), is_automatic);
    }
}

#[test]
fn one_device_plays_on_from_the_last_move_with_a_booster() {
    let goal = "goals = [{ kind = 'score', count = 900000 }]";
    let level =
        format!("{OPEN_BOARD}moves = 1\nboosters = {{ hammer = 1, more_moves = 1 }}\n{goal}");
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, &level, &[]);
        rig.make_any();
        rig.assert_shows("Out of moves");
        let lost = rig.state().board().clone();
        rig.press("Play on: +5 moves (×1)");
        assert_eq!(
            (rig.state().board(), rig.state().moves_left()),
            (&lost, Some(5))
        );
        assert!(!rig.play().is_covered());
    }
}

#[test]
fn the_stock_files_have_one_name_for_a_line_gem() {
    for (path, bytes) in gridfall_content::stock_files() {
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        assert!(!text.contains("arrow gem"), "{path}");
    }
}

#[test]
fn a_solved_picture_s_card_fits_and_a_toast_keeps_off_its_title() {
    let mut rig = Rig::playing(Hand::Keyboard, PICTURE, &[]);
    (0..2).for_each(|_| rig.key(Key::Left));
    for (width, height) in [(1280, 720), (480, 480), (400, 600)] {
        rig.resize(width, height);
        rig.app.shared.toast("replay", "notice.replay_saved");
        rig.wait(1);
        rig.assert_workable();
        let title = drawn(&rig, "Solved!");
        let toast = drawn(&rig, rig.app.shared.assets.lang.get("notice.replay_saved"));
        assert!(title.y > 10.0, "{width}x{height}: {title:?}");
        assert!(!overlap(toast.inset(-10.0), title), "{width}x{height}");
    }
}

#[test]
fn a_score_game_without_a_star_shows_what_the_first_takes() {
    let level = format!("{OPEN_BOARD}time = 6\nstars = [70000, 80000, 90000]");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[]);
    rig.make_any();
    rig.wait(7);
    rig.settle();
    rig.assert_shows("Next star at 70,000");
    assert!(!rig.shows("Undo"));
}
