//! Installing by a drop, the Mods page, and levels on the clipboard.

use gridfall_content::{Data, Diagnostics};
use gridfall_sdl::{InputEvent, Key, Modifiers};

use super::{Hand, ONE_SWAP, Rig};

const MANIFEST: &str = "author = 'Ada'\nversion = '1.2'\ndepends = ['classic']";

/// Stands in for `gridfall check`: each mod must compile.
fn check(data: &Data, keys: &[String]) -> Diagnostics {
    let mods = keys.iter().filter_map(|key| key.strip_prefix("scripts/"));
    let faults = mods.map(|name| data.level_for_mod(name).and_then(|level| level.game(0)));
    faults.filter_map(Result::err).flatten().collect()
}

fn with_download(script: &str) -> Rig {
    let mut rig = Rig::new(
        Hand::Mouse,
        &[
            ("in/glint-main/mod.toml", MANIFEST),
            ("in/glint-main/main.rhai", script),
            (
                "in/glint-main/levels/a.toml",
                "name = 'Glinting'\nrules = ['glint']",
            ),
        ],
    );
    rig.app.shared.check = check;
    rig.send(InputEvent::Dropped(rig.path("in/glint-main")));
    rig.until(|rig| !rig.shows("One moment"));
    rig
}

fn command(rig: &mut Rig, letter: char) {
    let modifiers = Modifiers {
        ctrl: true,
        ..Modifiers::default()
    };
    rig.send(InputEvent::KeyDown {
        key: Key::Char(letter),
        modifiers,
        repeat: false,
    });
}

#[test]
fn a_dropped_mod_is_installed_and_offered() {
    let mut rig = with_download("");
    rig.assert_shows("Mod: glint");
    rig.press("Play");
    assert_eq!(rig.play().session.level().name, "Glinting");
}

#[test]
fn a_faulty_mod_is_refused_with_its_fault() {
    let rig = with_download("1 +* 2");
    rig.assert_shows("Nothing was installed");
    rig.assert_shows("main.rhai");
    assert!(!rig.path("scripts/glint").exists());
}

#[test]
fn the_mods_page_shows_author_version_and_faults_and_uninstalls() {
    let mut rig = with_download("");
    rig.press("Back");
    rig.press("Mods");
    rig.until(|rig| rig.shows("No faults"));
    rig.assert_shows("Mod · version 1.2 · by Ada");
    rig.save("scripts/glint/main.rhai", "1 +* 2");
    rig.until(|rig| rig.shows("Errors: 1"));
    rig.press("glint");
    rig.assert_shows("main.rhai");
    rig.press("Uninstall");
    rig.until(|rig| rig.shows("so it is kept in"));
    rig.press("Done");
    rig.assert_shows("Drop a mod");
}

#[test]
fn a_level_is_copied_as_text_and_pastes_back_beside_its_original() {
    let level = format!("id = 'one'{ONE_SWAP}");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[]);
    command(&mut rig, 'c');
    assert_eq!(rig.app.toolkit.clipboard.text(), level);
    rig.app
        .toolkit
        .clipboard
        .set_text(&format!("Try this:\n```toml\n{level}```\n"));
    for title in ["Installed", "You have this already"] {
        command(&mut rig, 'v');
        rig.until(|rig| rig.shows(title));
        rig.press("Back");
    }
    let pasted = std::fs::read_to_string(rig.path("levels/one-swap.toml"));
    assert_eq!(pasted.unwrap().trim(), ONE_SWAP.trim());
}
