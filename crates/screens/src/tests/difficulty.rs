//! The difficulty panel, under F4 and in the editor.

use gridfall_content::LevelId;
use gridfall_core::{Cell, Color, Status};
use gridfall_sdl::{InputEvent, Key, MouseButton};

use super::{Hand, ONE_SWAP, Rig};
use crate::editor::Editor;
use crate::screen::{Request, Screen};

const HARD: &str = "# Mine.\nname = 'Hard'\nsize = [5, 5]\nmoves = 6  # tight\n\
    goals = [{ kind = 'collect', color = 'red', count = 24 }]\n";

fn opened(level: &str) -> Rig {
    let mut rig = Rig::playing(Hand::Mouse, level, &[]);
    rig.resize(1280, 720);
    rig.key(Key::F(4));
    rig
}

impl Rig {
    fn says(&self, whole: &str) -> bool {
        self.texts().iter().any(|text| text == whole)
    }

    /// Waits for a button whose label has `part` in it, and gives that label.
    pub(super) fn await_button(&mut self, part: &str) -> String {
        let find = |rig: &Rig| {
            rig.labels()
                .into_iter()
                .find(|it| it.contains(part))
                .map(String::from)
        };
        self.until(|rig| find(rig).is_some());
        find(self).unwrap()
    }
}

fn finish(rig: &mut Rig) {
    rig.until(|rig| rig.shows("1,000 games") && rig.play().difficulty_is_done());
}

#[test]
fn the_rate_follows_a_save_and_keeps_its_last_value() {
    let mut rig = opened(ONE_SWAP);
    rig.until(|rig| rig.shows("1,000 games"));
    assert!(rig.says("100%") && !rig.shows("% to"));
    rig.save(
        "levels/test.toml",
        &ONE_SWAP.replace("count = 3", "count = 30"),
    );
    rig.until(|rig| rig.says("100% to") && rig.says("0%") && rig.shows("No win, even"));
    rig.key(Key::F(4));
    assert!(!rig.shows("100% to"));
}

#[test]
fn one_click_sets_the_moves_or_the_stars_in_the_file() {
    let mut rig = opened(HARD);
    rig.choose("Bot", "Random bot");
    rig.fill("Wanted wins, %", "40");
    finish(&mut rig);
    let label = rig.await_button(" moves, for ");
    let words: Vec<_> = label.split(' ').collect();
    let (moves, rate) = (words[1], words[4]);
    assert!(
        (36..=44).contains(&rate.trim_end_matches('%').parse().unwrap()),
        "{label}"
    );
    rig.press(&label);
    let text = |rig: &Rig| std::fs::read_to_string(rig.path("levels/test.toml")).unwrap();
    assert_eq!(
        text(&rig),
        HARD.replace("moves = 6", &format!("moves = {moves}"))
    );
    finish(&mut rig);
    assert!(rig.says(rate) && rig.shows("% to") && rig.shows("are nearest"));

    rig.fill("Wins with three, %", "30");
    let label = rig.await_button(" · ");
    rig.press(&label);
    assert!(text(&rig).contains("stars = ["));
    finish(&mut rig);
    let first = rig
        .texts()
        .iter()
        .position(|text| text == "share of wins")
        .unwrap();
    let three: u32 = rig.texts()[first + 3]
        .trim_end_matches('%')
        .parse()
        .unwrap();
    assert!((28..=36).contains(&three), "{three}");
}

#[test]
fn a_stock_level_is_copied_before_its_moves_are_set() {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    let id = LevelId::Named("classic/01-first-light".into());
    let launch = crate::Launch::New(gridfall_session::Start::new(id));
    rig.app.carry_out(Request::Launch(launch));
    rig.resize(1280, 720);
    rig.key(Key::F(4));
    rig.until(|rig| rig.labels().contains(&"Set 12 moves"));
    rig.press("Set 12 moves");
    let copy = std::fs::read_to_string(rig.path("levels/classic/01-first-light.toml")).unwrap();
    assert!(copy.contains("moves = 12"));
    assert_eq!(rig.state().moves_left(), Some(12));
}

#[test]
fn a_lost_game_is_watched_and_the_game_in_hand_comes_back() {
    let mut rig = opened(HARD);
    rig.make_any();
    let position = |rig: &Rig| (rig.state().board().clone(), rig.state().moves_used());
    let before = position(&rig);
    rig.await_button("Watch a typical loss");
    rig.press("Watch a typical loss");
    assert!(rig.play().is_interlude() && !rig.shows("Lost games"));
    rig.press("Restart");
    std::fs::write(
        rig.path("levels/test.toml"),
        HARD.replace("'Hard'", "'Harder'"),
    )
    .unwrap();
    rig.key(Key::F(5));
    for _ in 0..6 {
        rig.press("Next move");
    }
    assert_eq!(
        (rig.state().status(), rig.state().moves_used()),
        (Status::Lost, 6)
    );
    rig.wait(3);
    rig.key(Key::Escape);
    assert!(!rig.play().is_replay());
    assert_eq!(
        (position(&rig), &*rig.play().session.level().name),
        (before, "Harder")
    );
}

#[test]
fn a_heat_map_lies_on_the_board_until_it_is_pressed_again() {
    let mut rig = opened(ONE_SWAP);
    finish(&mut rig);
    let ones = |rig: &Rig| rig.texts().iter().filter(|text| *text == "1.0").count();
    assert!(ones(&rig) == 0 && !rig.labels().contains(&"Stuck"));
    rig.press("Clears");
    // Three cells, and the end of the scale.
    assert_eq!(ones(&rig), 4);
    rig.press("Clears");
    assert_eq!(ones(&rig), 0);
}

#[test]
fn the_player_bot_has_a_skill_to_choose_in_any_window() {
    let mut rig = opened(ONE_SWAP);
    for ((width, height), skill) in [((640, 480), "Skill 0.1"), ((480, 800), "Skill 0.9")] {
        rig.resize(width, height);
        rig.choose("Bot", "Player bot");
        rig.choose("Skill", skill);
        rig.until(|rig| rig.shows("1,000 games"));
        assert!(rig.says(skill) && rig.shows("no people's data"));
    }
}

#[test]
fn in_the_editor_the_rate_follows_a_stroke_and_a_set_key_is_one_step() {
    let mut rig = Rig::new(Hand::Mouse, &[("levels/test.toml", ONE_SWAP)]);
    rig.app
        .carry_out(Request::Edit(LevelId::Named("test".into())));
    rig.resize(1280, 720);
    rig.until(|rig| rig.shows("1,000 games"));
    assert!(rig.says("100%"));
    let editor = |rig: &Rig| {
        rig.app
            .screens
            .find::<Editor>()
            .map(|it| it.draft().text().to_owned())
    };

    // Without its first red the level cannot be won. Nothing is measured until the stroke ends.
    rig.press("Green");
    let at = rig
        .app
        .screens
        .find::<Editor>()
        .unwrap()
        .cell_rect(Cell::new(0, 0))
        .center();
    rig.send(InputEvent::PointerMoved(at));
    rig.send(InputEvent::PointerDown(at, MouseButton::Left));
    assert!(!rig.shows(" points · ") && !rig.labels().contains(&"Set 5 moves"));
    rig.send(InputEvent::PointerUp(at, MouseButton::Left));
    rig.until(|rig| rig.says("100% to") && rig.says("0%"));

    let painted = editor(&rig);
    rig.await_button("Watch a typical loss");
    rig.press("Watch a typical loss");
    assert_eq!(
        rig.state().board().color(Cell::new(0, 0)),
        Color::parse("green")
    );
    rig.press("Back");
    assert_eq!(editor(&rig), painted);

    rig.press("Undo");
    rig.until(|rig| rig.says("0% to") && rig.labels().contains(&"Set 7 moves"));
    rig.press("Set 7 moves");
    assert_eq!(
        editor(&rig),
        Some(ONE_SWAP.replace("moves = 5", "moves = 7"))
    );
    rig.press("Undo");
    assert_eq!(editor(&rig).as_deref(), Some(ONE_SWAP));
}

#[test]
fn a_click_sets_the_key_in_the_file_as_it_now_is_and_never_from_a_replay() {
    let mut rig = opened(HARD);
    finish(&mut rig);
    let button = rig.await_button("moves, for");
    std::fs::write(rig.path("levels/test.toml"), "moves = [").unwrap();
    rig.press(&button);
    assert!(rig.shows("was not set") && rig.file() == "moves = [");

    std::fs::write(rig.path("levels/test.toml"), HARD.replace("= 6", "= 777")).unwrap();
    rig.press(&button);
    let set = rig.file();
    assert!(!set.contains("777") && set != HARD, "{set}");

    let mut rig = opened(HARD);
    rig.make_any();
    let path = rig.path("game.replay");
    rig.play().session.to_replay().write(&path).unwrap();
    rig.send(InputEvent::Dropped(path));
    finish(&mut rig);
    let button = rig.await_button("moves, for");
    rig.press(&button);
    assert!(rig.shows("A replay keeps") && rig.file() == HARD);
}

#[test]
fn the_panel_stays_where_it_was_scrolled_to_when_a_click_changes_the_level() {
    let mut rig = opened(&HARD.replace("24", "9"));
    finish(&mut rig);
    let at = rig.spot("Watch a typical loss", 0.5);
    rig.send(InputEvent::PointerMoved(at));
    for _ in 0..2 {
        rig.send(InputEvent::Wheel(gridfall_sdl::vec2(0.0, 50.0)));
        rig.settle();
    }
    let place = |rig: &Rig| rig.widget("Clears").rect.y;
    let before = place(&rig);
    assert!(rig.spot("Watch a typical loss", 0.5).y < at.y);
    rig.save("levels/test.toml", &HARD.replace("24", "10"));
    assert_eq!(place(&rig), before);
}
