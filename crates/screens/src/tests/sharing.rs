//! Installing by a drop, the Mods page, and levels on the clipboard.

use std::sync::Mutex;
use std::time::Duration;

use gridfall_content::{Data, Diagnostic, Diagnostics, Standalone};
use gridfall_sdl::{InputEvent, Key, Modifiers};

use super::{Hand, ONE_SWAP, Rig};
use crate::shared::FaultSource;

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
    rig.key(Key::Enter);
    rig.settle();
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
    rig.assert_shows("Uninstall glint?");
    assert!(rig.path("scripts/glint").exists());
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

#[test]
fn back_during_the_check_installs_nothing_and_says_so() {
    static GATE: Mutex<()> = Mutex::new(());
    let mut rig = Rig::new(Hand::Mouse, &[("in/glint.rhai", "")]);
    rig.app.shared.check = |_, _| {
        drop(GATE.lock());
        Diagnostics::default()
    };
    let closed = GATE.lock();
    rig.send(InputEvent::Dropped(rig.path("in/glint.rhai")));
    rig.assert_shows("Checking");
    rig.key(Key::Escape);
    rig.pass(Duration::from_millis(500));
    rig.assert_shows("Nothing was installed");
    drop(closed);
    rig.send(InputEvent::Dropped(rig.path("in/glint.rhai")));
    rig.until(|rig| !rig.shows("One moment"));
    rig.assert_shows("Installed");
}

#[test]
fn an_update_shows_both_versions_and_a_warning_is_not_an_error() {
    let mut rig = with_download("");
    rig.press("Back");
    rig.app.shared.check = |_, _| Diagnostic::error("it is odd").warning().into();
    let manifest = rig.path("in/glint-main/mod.toml");
    std::fs::write(manifest, MANIFEST.replace("1.2", "1.1")).unwrap();
    rig.send(InputEvent::Dropped(rig.path("in/glint-main")));
    rig.until(|rig| !rig.shows("One moment"));
    rig.assert_shows("Updated");
    rig.assert_shows("From version 1.2 to 1.1");
    rig.press("Back");
    rig.press("Mods");
    rig.until(|rig| rig.shows("Warnings: 1"));
    rig.press("glint");
    rig.assert_shows("it is odd");
    assert!(!rig.shows(rig.app.shared.assets.lang.get("fault.error")));
}

#[test]
fn copying_a_picture_puzzle_says_that_the_picture_stays() {
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><rect width='8' height='8'/></svg>";
    let files = [("levels/night.svg", picture)];
    let mut rig = Rig::playing(Hand::Mouse, "image = 'night.svg'", &files);
    command(&mut rig, 'c');
    rig.pass(Duration::from_millis(500));
    rig.assert_shows("its picture does not go with it");
}

#[test]
fn an_exported_game_only_logs_warnings_about_its_art() {
    for is_exported in [false, true] {
        let mut rig = Rig::new(Hand::Mouse, &[]);
        let shared = &mut rig.app.shared;
        if is_exported {
            shared.data = shared.data.clone().with_standalone(Standalone::default());
        }
        let (warning, logged) = (Diagnostic::error("no font").warning(), shared.log.len());
        shared.set_faults(FaultSource::Drawing, warning.into());
        assert_eq!(shared.log.len(), logged + 1);
        assert_eq!(shared.toasts.next_change().is_none(), is_exported);
    }
}
