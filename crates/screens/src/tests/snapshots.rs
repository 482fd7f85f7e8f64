//! Small pictures of the main screens. Run with `GRIDFALL_BLESS=1` to accept a change.

use std::path::Path;

use image::{RgbImage, RgbaImage, imageops};

use super::menus::{PACK, open_map};
use super::{Hand, ONE_SWAP, PICTURE, Rig, TWO_GROUPS};

/// Pictures are shrunk by this, and then may differ a little in a few pixels, so that a change
/// in how edges are smoothed passes and a missing or misplaced button does not.
const SHRINK: u32 = 4;
const CHANNEL_SLACK: u8 = 40;
const PIXEL_SLACK: f32 = 0.004;

fn assert_looks(rig: &mut Rig, name: &str) {
    let size = rig.canvas.bounds();
    let (width, height) = (size.w as u32, size.h as u32);
    let frame = RgbaImage::from_raw(width, height, rig.canvas.to_rgba()).unwrap();
    let small: RgbImage =
        image::DynamicImage::from(imageops::thumbnail(&frame, width / SHRINK, height / SHRINK))
            .into();
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/tests/snapshots/{name}.png"));
    if std::env::var_os("GRIDFALL_BLESS").is_some() {
        return small.save(path).unwrap();
    }
    let known = image::open(path).unwrap().into_rgb8();
    let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        a.0.iter()
            .zip(b.0)
            .any(|(a, b)| a.abs_diff(b) > CHANNEL_SLACK)
    };
    let share = known.pixels().zip(small.pixels()).filter(differs).count() as f32
        / known.pixels().len() as f32;
    if share > PIXEL_SLACK || known.dimensions() != small.dimensions() {
        let seen = std::env::temp_dir().join(format!("gridfall-{name}.png"));
        frame.save(&seen).unwrap();
        panic!(
            "{:.1}% of `{name}` has changed: see {}, and set GRIDFALL_BLESS=1 if it is right",
            share * 100.0,
            seen.display()
        );
    }
}

/// Switches off what drifts and glints.
fn calm(mut rig: Rig) -> Rig {
    let mut settings = rig.app.shared.store.settings().clone();
    settings.reduced_motion = true;
    rig.app.shared.store.set_settings(settings);
    rig.app.toolkit.decoration_time = 0.0;
    rig.settle();
    rig
}

#[test]
fn the_menus_look_as_they_did() {
    let mut rig = calm(Rig::new(Hand::Keyboard, &PACK));
    assert_looks(&mut rig, "title");
    for (label, name, back) in [
        ("Settings", "settings", "Done"),
        ("How to play", "help", "Done"),
        ("Play", "games", "Back"),
    ] {
        rig.press(label);
        assert_looks(&mut rig, name);
        rig.press(back);
    }
    open_map(&mut rig);
    assert_looks(&mut rig, "map");
}

#[test]
fn terrain_looks_as_it_did() {
    let level = r#"
seed = 3
board = ["? jelly jelly:2 crate+jelly ?", "? ? ? ?:countdown:9 acorn", "= # # # #", "= ? ? ? ?"]
gravity = ["v v v v v", "v v v v v", "v # # # #", "> > > > >"]
walls = ["1,0-2,0"]
conveyors = ["0,1-1,1-2,1"]
portals = [{ from = "4,1", to = "3,3" }]
spawns = [{ at = ["0,0"], piece = "?:bomb", every = 3 }]
"#;
    assert_looks(&mut calm(Rig::playing(Hand::Mouse, level, &[])), "terrain");
}

#[test]
fn the_games_look_as_they_did() {
    for (level, name) in [(TWO_GROUPS, "collapse"), (PICTURE, "slide")] {
        assert_looks(&mut calm(Rig::playing(Hand::Mouse, level, &[])), name);
    }
    let mut rig = calm(Rig::playing(Hand::Keyboard, ONE_SWAP, &[]));
    assert_looks(&mut rig, "swap");
    rig.resize(480, 720);
    assert_looks(&mut rig, "portrait");
    rig.resize(640, 480);
    rig.pause();
    assert_looks(&mut rig, "pause");
    rig.press("Resume");
    rig.make((2, 0), (2, 1));
    assert_looks(&mut rig, "won");
}
