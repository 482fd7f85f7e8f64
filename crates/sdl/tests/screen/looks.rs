//! Scripts' looks and ghosts.

use gridfall_core::{Appearance, Cell, CellSet, Ghost};
use gridfall_sdl::Rect;

use crate::scripted::{BLOCK, directions, hue};

#[test]
fn a_look_goes_with_its_piece_and_a_new_piece_has_its_own_from_the_start() {
    let play = r#"move_pieces(cell(0, 0), cell(2, 0)); put(cell(0, 1), "block:2");"#;
    let mut rig = directions("block:3 . ./. . .", play, BLOCK);
    assert_eq!(hue(rig.color_at(0.0, 0.0)), Some('r'));
    rig.play("right");
    rig.pass(5);
    assert_eq!(hue(rig.color_at(0.0, 1.0)), Some('b'));
    rig.pass(42);
    assert_eq!(hue(rig.color_at(1.0, 0.0)), Some('r'));
}

#[test]
fn the_looks_of_still_pieces_and_layers_change_at_their_beat() {
    let looks = r##"
        fn lamp() { #{ art: "gem-white", tint: ["#f00", "#0f0", "#00f"][recall("n", 0)] } }
        piece("lamp", #{ colored: false, look: |it| lamp() });
        layer("glow", #{ look: |it| lamp() });"##;
    let play = r#"beat(200); remember("n", 1); beat(200); remember("n", 2);"#;
    let mut rig = directions("lamp .+glow/. .", play, looks);
    rig.play("up");
    for (milliseconds, expected) in [(100, 'r'), (200, 'g'), (200, 'b')] {
        rig.pass(milliseconds);
        let hues = [0.0, 1.0].map(|x| hue(rig.color_at(x, 0.0)));
        assert_eq!(hues, [Some(expected); 2]);
    }
}

#[test]
fn text_stays_in_its_cell_and_stands_out_from_what_is_under_it() {
    for (tint, is_dark_ink) in [("#fff", true), ("#226", false)] {
        let script = format!(
            r#"piece("sign", #{{ colored: false, number: 1, look: |it| #{{
                art: "gem-white", tint: "{tint}", text: if recall("on", false) {{ 131072 }},
            }} }});"#
        );
        for side in [70.0, 260.0] {
            let mut rig = directions(". . ./. sign ./. . .", r#"remember("on", true)"#, &script);
            rig.view.lay_out(Rect::new(0.0, 0.0, side, side));
            let plain = rig.frame();
            rig.play("up");
            rig.settle();
            let (written, cell) = (rig.frame(), rig.view.cell_rect(Cell::new(1, 1)));
            let mut change = 0;
            for (at, (old, new)) in plain.chunks(4).zip(written.chunks(4)).enumerate() {
                let point = gridfall_sdl::vec2((at % 320) as f32, (at / 320) as f32);
                assert!(old == new || cell.contains(point));
                change += i32::from(new[1]) - i32::from(old[1]);
            }
            assert!(
                change.abs() > 500 && (change < 0) == is_dark_ink,
                "{tint} {side}: {change}"
            );
        }
    }
}

#[test]
fn ghosts_are_faint_sprites_or_lit_cells() {
    let script = r##"mode("t", #{
        gesture: "direction", matches: false, gravity: false, allows: |way| true, play: |way| (),
        ghost: || #{ cells: cell(1, 1), art: "gem-white", tint: "#0f0" },
    });"##;
    let mut rig = crate::scripted::scripted("mode = 't'\nboard = '''\n. .\n. .'''", script);
    let (bare, faint) = (rig.color_at(0.0, 0.0), rig.color_at(1.0, 1.0));
    assert!((bare[1] + 30..150).contains(&faint[1]), "{faint:?}");
    rig.view.set_ghosts(vec![Ghost {
        cells: CellSet::of(Cell::new(0, 0)),
        look: Appearance::default(),
    }]);
    assert!(rig.color_at(0.0, 0.0)[0] > bare[0] + 20);
    rig.view.set_ghosts(Vec::new());
    assert_eq!(rig.color_at(0.0, 0.0), bare);
}
