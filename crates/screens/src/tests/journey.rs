//! The way through a pack: the first launch, locks, chapters and rewards.

use gridfall_content::{Data, File};
use gridfall_sdl::{InputEvent, Key};
use gridfall_store::Replay;

use super::menus::open_map;
use super::{Hand, ONE_SWAP, Rig};
use crate::menus::Pictures;

const MANIFEST: &str = "levels/mine/pack.toml";
const HEAD: &str = "name = 'Mine'\norder = -1\n";
const SECOND: &str = "name = 'Second'\nhard = true\nsize = [6, 6]\nseed = 7\nmoves = 9";
const THIRD: &str = "name = 'Third'\nsize = [6, 6]\nseed = 7";

fn painted(color: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'><path d='M0 0h16v9H0z' fill='{color}'/></svg>"
    )
}

/// A pack of three levels, with `keys` in its manifest.
fn pack(hand: Hand, keys: &str, more: &[(&str, &str)]) -> Rig {
    let manifest = format!("{HEAD}{keys}");
    let files = [
        (MANIFEST, &*manifest),
        ("levels/mine/1.toml", ONE_SWAP),
        ("levels/mine/2.toml", SECOND),
        ("levels/mine/3.toml", THIRD),
    ];
    Rig::new(hand, &[&files, more].concat())
}

fn win_the_first(rig: &mut Rig) {
    rig.press("One Swap");
    rig.make((2, 0), (2, 1));
}

fn leave(rig: &mut Rig) {
    rig.pause();
    rig.press("Leave to the menu");
}

/// Presses a level on the map, and says whether that led anywhere.
fn opens(rig: &mut Rig, level: &str) -> bool {
    rig.press(level);
    if rig.app.screens.has_dialog() {
        rig.press("Continue");
    }
    let is_open = rig.app.title() != "Gridfall";
    if is_open {
        leave(rig);
    }
    is_open
}

fn stock(rig: &Rig) -> Vec<(String, u32)> {
    let shared = &rig.app.shared;
    let standing = shared.library.standing("mine", &shared.store).unwrap();
    standing.stock().into_iter().collect()
}

fn corner(rig: &mut Rig) -> [u8; 3] {
    rig.canvas.to_rgba()[..3].try_into().unwrap()
}

#[test]
fn a_first_launch_leads_into_the_first_level_of_the_first_pack_once() {
    for hand in Hand::ALL {
        let mut rig = pack(hand, "", &[]);
        rig.app.shared.may_lead_in = true;
        rig.press("Play");
        assert_eq!(rig.play().session.level().name, "One Swap");
        leave(&mut rig);
        rig.press("Back");
        open_map(&mut rig);
        win_the_first(&mut rig);
        let mut rig = rig.reopened(|_| {});
        rig.app.shared.may_lead_in = true;
        rig.press("Play");
        rig.assert_shows("Choose a game");
    }
    let rig = Rig::new(Hand::Mouse, &[]);
    let first = rig.app.shared.library.first_level().unwrap();
    assert_eq!(first.to_string(), "classic/01-first-light");
}

#[test]
fn levels_open_in_order_and_what_was_reached_stays_open() {
    for hand in Hand::ALL {
        let mut rig = pack(hand, "in_order = true", &[]);
        open_map(&mut rig);
        assert!(!opens(&mut rig, "Second"));
        rig.assert_shows("Hard · Pass level 1 to open it.");
        win_the_first(&mut rig);
        rig.press("Next level");
        leave(&mut rig);
        assert!(opens(&mut rig, "Second") && !opens(&mut rig, "Third"));

        let toggle = |rig: Rig| {
            let mut rig = rig.reopened(|_| {});
            for label in ["Settings", "Open all levels", "Done"] {
                rig.press(label);
            }
            open_map(&mut rig);
            rig
        };
        let mut rig = toggle(rig);
        rig.press("Third");
        rig.make_any();
        assert!(opens(&mut toggle(rig), "Third"));
    }
}

#[test]
fn nothing_locks_a_designer_out() {
    let mut rig = pack(Hand::Mouse, "", &[("levels/classic/99-own.toml", THIRD)]);
    open_map(&mut rig);
    assert!(opens(&mut rig, "Third"));
    let shared = &rig.app.shared;
    let classic = shared.library.standing("classic", &shared.store).unwrap();
    let open: Vec<_> = (0..41).filter(|&index| classic.is_open(index)).collect();
    assert_eq!(open, [0, 40]);

    let mut rig = pack(Hand::Mouse, "in_order = true", &[]);
    rig.send(InputEvent::Dropped(rig.path("levels/mine/3.toml")));
    assert_eq!(rig.play().session.level().name, "Third");
}

#[test]
fn the_end_of_a_lost_level_does_not_lead_to_a_locked_one() {
    let lost = ONE_SWAP
        .replace("count = 3", "count = 9")
        .replace("moves = 5", "moves = 1");
    let mut rig = pack(
        Hand::Mouse,
        "in_order = true",
        &[("levels/mine/1.toml", &lost)],
    );
    open_map(&mut rig);
    win_the_first(&mut rig);
    assert!(rig.play().is_covered() && !rig.labels().contains(&"Next level"));
    let shared = &rig.app.shared;
    assert_eq!(shared.next_level(&rig.play().session.level().id), None);
}

#[test]
fn each_chapter_has_its_own_map_backdrop_and_music() {
    let keys = "chapters = [{ name = 'Dunes', scenery = 'sand', levels = 1 }, { scenery = 'sea' }]";
    let art = ["#ff0000", "#00ff00", "#0000ff"].map(painted);
    let more = [
        ("assets/art/map-sand.svg", &*art[0]),
        ("assets/art/background-sand.svg", &art[1]),
        ("assets/art/background-sea.svg", &art[2]),
    ];
    for hand in Hand::ALL {
        let mut rig = pack(hand, keys, &more);
        open_map(&mut rig);
        rig.assert_shows("Dunes");
        assert_eq!(corner(&mut rig), [255, 0, 0]);
        rig.press("One Swap");
        assert_eq!(corner(&mut rig), [0, 255, 0]);
        assert!(rig.canvas.theme().sprite("background-sea").is_none());
        leave(&mut rig);
        rig.press("Next page");
        rig.assert_shows("Mine · Chapter 2");
        assert_eq!(corner(&mut rig), [0, 0, 255]);
        rig.press("Back");
        assert_eq!(corner(&mut rig), [0x88; 3]);
    }
}

#[test]
fn only_the_music_of_the_chapter_in_hand_is_there_to_decode() {
    let data = Data::stock();
    let tunes = |level: &str| {
        let scenery = data.scenery_of(&level.to_owned().into());
        let mut sounds = data.assets_in(&scenery, "jewel", None).sounds;
        sounds.retain(|name, _| name.starts_with("music"));
        Vec::from_iter(sounds.values().map(File::name).map(str::to_owned))
    };
    for (level, file) in [
        ("classic/10-far-corners", "music-meadow.ogg"),
        ("classic/11-special-delivery", "music-caves.ogg"),
        ("voyage/20-landfall", "music-reef.ogg"),
        ("arcade/daily", "music.ogg"),
    ] {
        assert!(
            matches!(&tunes(level)[..], [only] if only.ends_with(file)),
            "{level}"
        );
    }
}

#[test]
fn a_pack_s_theme_gives_way_to_the_player_s_and_stock_scenery_to_their_background() {
    let keys = "theme = 'orchard'\nchapters = [{ scenery = 'meadow' }]";
    let own = [("assets/themes/own/theme.toml", "name = 'Own'")];
    let mut rig = pack(Hand::Mouse, keys, &own);
    open_map(&mut rig);
    rig.press("One Swap");
    assert_eq!(rig.canvas.theme().name(), Some("Orchard"));
    assert_eq!(corner(&mut rig), [0x88; 3]);
    rig.pause();
    rig.press("Settings");
    rig.turn("Theme", false);
    assert_eq!(rig.canvas.theme().name(), Some("Own"));
}

#[test]
fn stars_earn_boosters_that_are_spent_once_and_replay() {
    let keys = "rewards = [{ stars = 2, boosters = { hammer = 2 } }, { stars = 5, boosters = { row = 1 } }]";
    let hammers = |count| vec![("hammer".to_owned(), count)];
    let hammer = |rig: &mut Rig| {
        rig.press("Hammer");
        rig.make((0, 0), (0, 0));
    };
    let mut rig = pack(Hand::Mouse, keys, &[]);
    open_map(&mut rig);
    rig.assert_shows("0 / 2");
    win_the_first(&mut rig);
    rig.wait(9);
    rig.assert_shows("Your stars have earned: Hammer ×2");
    rig.press("Next level");
    hammer(&mut rig);
    assert_eq!(
        (stock(&rig), rig.state().moves_left()),
        (hammers(1), Some(9))
    );
    rig.key(Key::Char('z'));
    assert_eq!(stock(&rig), hammers(2));
    hammer(&mut rig);
    let board = rig.state().board().clone();

    let mut rig = rig.reopened(|_| {});
    rig.press("Continue Second");
    assert_eq!((stock(&rig), rig.state().board()), (hammers(1), &board));
    assert!(rig.play().session.can_undo());
    hammer(&mut rig);
    assert_eq!(stock(&rig), []);
    let replay: Replay = rig.play().session.to_replay();
    for data in [&rig.app.shared.data, &Data::stock()] {
        let checked = gridfall_session::verify(data, &replay).unwrap();
        assert_eq!((checked.mismatch, checked.scripts_changed), (None, false));
    }
    leave(&mut rig);
    rig.assert_shows("2 / 5");
    rig.press("Third");
    assert!(!rig.labels().contains(&"Hammer"));
}

#[test]
fn an_unfinished_game_says_that_its_earned_boosters_stay_spent() {
    let keys = "rewards = [{ stars = 0, boosters = { hammer = 1 } }]";
    let mut rig = pack(Hand::Mouse, keys, &[]);
    open_map(&mut rig);
    rig.press("Third");
    rig.make_any();
    leave(&mut rig);
    rig.press("Third");
    assert!(!rig.shows("stay spent"));
    rig.press("Continue");
    rig.press("Hammer");
    rig.make((0, 0), (0, 0));
    leave(&mut rig);
    rig.press("Third");
    rig.assert_shows("stay spent");
    rig.press("Discard game");
    assert_eq!(stock(&rig), []);
}

#[test]
fn a_level_s_own_boosters_are_used_before_the_earned() {
    let keys =
        "boosters = { hammer = 1 }\nrewards = [{ stars = 0, boosters = { hammer = 1, nail = 1 } }]";
    let mut rig = pack(Hand::Mouse, keys, &[]);
    open_map(&mut rig);
    rig.press("Third");
    for kinds in [2, 1] {
        rig.press("Hammer");
        rig.make((0, 0), (0, 0));
        assert_eq!(stock(&rig).len(), kinds);
    }
}

#[test]
fn every_page_of_a_stock_map_can_be_worked_at_every_shape() {
    let mut rig = Rig::new(Hand::Keyboard, &[]);
    rig.press("Play");
    for (game, pages) in [("Match-3", 4), ("Voyage", 2)] {
        rig.press(game);
        for (width, height) in [(480, 480), (640, 480), (1000, 400), (400, 600)] {
            rig.resize(width, height);
            for _ in 0..pages {
                rig.assert_workable();
                rig.key(Key::PageDown);
            }
        }
        rig.press("Back");
    }
}

#[test]
fn the_search_for_a_picture_starts_where_there_are_some_and_shows_them() {
    let picture = painted("#123456");
    let files = [
        ("Empty/notes.txt", ""),
        ("Downloads/a.svg", &*picture),
        ("Downloads/b.png", "damaged"),
        ("Downloads/trip/c.svg", &picture),
    ];
    let mut rig = Rig::new(Hand::Controller, &files);
    let folders = ["Missing", "Empty", "Downloads"].map(|name| rig.path(name));
    rig.app.shared.picture_folders = folders.into();
    rig.press("Play");
    rig.press("Your picture");
    rig.until(|rig| rig.app.screens.find::<Pictures>().unwrap().thumbnails() == 2);
    assert!(!rig.labels().contains(&"Missing"));
    rig.assert_workable();
    rig.press("Empty");
    rig.assert_shows("There are no pictures in this folder.");
    rig.press("Downloads");
    rig.press("a.svg");
    assert!(rig.play().has_picture());
}
