//! How flows, walls, belts, pipes, portals and spawners look, move and sound.

use gridfall_core::{BoardData, Cell, Move};
use gridfall_sdl::{
    ArtFile, BoardInput, BoardPainter, Canvas, Notice, Rect, Theme, ThemeFiles, ViewOptions,
};

use crate::rig::{JEWEL, Rig, assets};
use crate::scripted::{hue, scripted};

/// A game of the stock mods. `/` ends a row of `board`.
fn level(board: &str, keys: &str) -> Rig {
    let rows = board.replace('/', "\n");
    let mut rig = scripted(&format!("board = '''\n{rows}'''\n{keys}"), "");
    rig.view.options.reduced_motion = true;
    rig
}

fn sounds(notices: Vec<Notice>) -> Vec<String> {
    let name = |notice| match notice {
        Notice::Sound(cue) => Some(cue.name),
        _ => None,
    };
    notices.into_iter().filter_map(name).collect()
}

/// `1,3-1,2` makes a red line of the bottom row.
const SPLIT: &str = "B G B Y/# = # #/G R Y B/R Y R G";
const PLAIN: &str = "B G B Y/Y B G G/G R Y B/R Y R G";
const MIXED: &str = "? ? ? ? ? ?/? ? ? ? ? ?/= # ? ? ? ?/= = ? ? ? ?/# # ? ? ? ?";
const MIXED_KEYS: &str = r#"
gravity = ["v v v v v v", "v v v v v v", "v # v v v v", "> > > > > v", '# # < < < <']
walls = ["3,0-4,0"]
conveyors = ["2,1-3,1-4,1-4,2"]
portals = [{ from = "1,1", to = "5,2" }]
"#;

#[test]
fn only_a_board_that_does_not_fall_down_has_arrows() {
    let frame = |keys| level(PLAIN, keys).frame();
    assert!(frame("") == frame("gravity = 'down'"));
    let mut frames = vec![frame("")];
    for keys in ["gravity = 'up'", "gravity = 'left'", "gravity = 'right'"] {
        let turned = frame(keys);
        assert!(!frames.contains(&turned), "{keys}");
        frames.push(turned);
    }
}

#[test]
fn the_ends_of_a_portal_share_a_colour_that_the_next_pair_lacks() {
    let keys = "portals = [{ from = '0,0', to = '3,2' }, { from = '3,0', to = '0,2' }]";
    let mut rig = level("B G B Y/# # # #/G R Y B/R Y R G", keys);
    // Beside the letter, on the disc.
    let is_warm = [(0.0, 0.73), (3.0, 1.27), (3.0, 0.73), (0.0, 1.27)].map(|(x, y)| {
        let [red, _, blue] = rig.color_at(x - 0.135, y);
        assert!(red.abs_diff(blue) > 60, "{x},{y}");
        red > blue
    });
    assert_eq!(is_warm, [false, false, true, true]);
}

#[test]
fn a_link_shows_at_its_far_end_while_its_cell_or_its_mark_is_pointed_at() {
    let keys = "portals = [{ from = '0,0', to = '3,2' }]";
    let mut rig = level("B G B Y/# # # #/G R Y B/R Y R G", keys);
    let unlit = rig.color_at(3.47, 2.0);
    for (x, y, is_lit) in [(0.0, 0.0, true), (1.0, 0.0, false), (0.0, 0.8, true)] {
        rig.send(&[BoardInput::PointerMoved(rig.point(x, y))]);
        assert_eq!(rig.color_at(3.47, 2.0) != unlit, is_lit, "{x},{y}");
    }
}

#[test]
fn a_piece_is_seen_and_heard_in_a_pipe() {
    let mut rig = level(SPLIT, "");
    assert_ne!(hue(rig.color_at(1.12, 1.2)), Some('g'));
    rig.play("1,2-1,3");
    let mut was_seen = false;
    for _ in 0..50 {
        rig.pass(20);
        let [red, green, _] = rig.color_at(1.12, 1.2);
        was_seen |= green.saturating_sub(red) > 110;
    }
    assert!(was_seen);
    assert!(sounds(rig.settle()).contains(&"pipe".into()));
}

#[test]
fn the_arrows_of_a_belt_move_only_while_it_carries() {
    let mut rig = level(
        "B G B P . ./Y B G G # #/G R Y B # #/R Y R G # #",
        "refill = false\ndiagonals = false\nconveyors = ['3,0-4,0-5,0']",
    );
    let at_rest = rig.color_at(5.0, 0.0);
    rig.play("1,2-1,3");
    let mut seen = Vec::new();
    while rig.view.is_busy() {
        rig.pass(20);
        seen.push(rig.color_at(5.0, 0.0));
    }
    assert_eq!(seen[0], at_rest);
    assert!(
        seen.iter()
            .any(|[red, _, blue]| red.saturating_sub(*blue) > 120)
    );
}

#[test]
fn a_swap_through_a_wall_knocks_on_it() {
    let mut rig = level(PLAIN, "walls = ['1,0-2,0']");
    rig.drag(&[(1.0, 0.0), (2.0, 0.0)]);
    assert!(rig.offered.is_empty());
    let heard = sounds(rig.settle());
    assert!(heard.contains(&"wall".into()) && !heard.contains(&"swap".into()));
}

#[test]
fn every_mix_of_terrain_sounds_and_ends_as_its_game_does() {
    let (mut rig, mut heard) = (level(MIXED, MIXED_KEYS), Vec::new());
    rig.view.options.reduced_motion = false;
    rig.view.deal();
    rig.settle();
    assert!(rig.shows_the_game());
    for turn in 0..12 {
        let moves = rig.game.state().legal_moves();
        let made: Move = moves.get(turn * 5 % moves.len()).unwrap();
        rig.play(&made.to_string());
        heard.extend(sounds(rig.settle()));
        rig.view.skip();
        assert!(rig.shows_the_game(), "move {turn}");
    }
    let stock = assets("sounds");
    for name in ["belt", "pipe", "portal"] {
        assert!(heard.contains(&name.into()), "{name}");
        assert!(stock.iter().any(|(file, _)| file == name));
    }
}

#[test]
fn a_spawner_shows_what_it_drops_and_stays_inside_the_area() {
    let spawns = |piece: &str| format!("[[spawns]]\nat = ['1,0']\npiece = '{piece}'\nevery = 3");
    let (mut bombs, mut rows) = (
        level(PLAIN, &spawns("?:bomb")),
        level(PLAIN, &spawns("?:row")),
    );
    let drops = BoardData::of_game(&bombs.game).drops;
    assert_eq!((drops.len(), drops[0].0), (1, Cell::new(1, 0)));
    assert!(bombs.frame() != rows.frame());
    let above_the_area = &bombs.frame()[..4 * 320 * 29];
    assert!(above_the_area.chunks(4).all(|pixel| pixel[..3] == [0; 3]));

    let plain = level(PLAIN, "[[spawns]]\nqueue = 'R:bomb'\nweights = { '?' = 1 }");
    assert!(BoardData::of_game(&plain.game).drops.is_empty());
}

#[test]
fn a_flow_that_starts_between_two_cells_is_marked_as_a_spawner() {
    let gravity = "gravity = ['v v v ^', 'v v v ^', 'v v v ^', '> > > >']";
    let marked = |keys: &str| BoardData::of_game(&level(PLAIN, keys).game).spawners;
    assert_eq!(marked(gravity), [Cell::new(3, 2)]);
    let game = level(PLAIN, gravity).game;
    let draft = BoardData::of_draft(game.setup(), game.catalog().clone(), (8, 8));
    assert_eq!(draft.spawners, [Cell::new(3, 2)]);
    assert_eq!(marked(&format!("{gravity}\nrefill = false")), []);
    assert_eq!(marked("walls = ['0,0-0,1']"), []);
}

#[test]
fn no_arrow_points_into_a_wall_or_off_the_board() {
    let keys = "gravity = 'up'\nrefill = false\ndiagonals = false\nwalls = ['0,0-0,1']";
    let mut rig = level("B G B Y/. . G G/. . Y B/. . R G", keys);
    let is_white = |color: [u8; 3]| color.iter().all(|&channel| channel > 180);
    assert!(is_white(rig.color_at(0.0, 1.5)));
    assert!(!is_white(rig.color_at(0.0, 0.7)) && !is_white(rig.color_at(1.0, -0.42)));
}

#[test]
fn an_action_that_will_not_swap_two_alike_says_why() {
    let mut rig = level(PLAIN, "boosters = { free_swap = 1 }");
    let said = Notice::Said("actions.alike".into());
    rig.drag(&[(2.0, 1.0), (3.0, 1.0)]);
    assert!(!rig.settle().contains(&said));
    let catalog = rig.game.catalog().clone();
    let action = &catalog.actions[catalog.find_action("free_swap").unwrap()];
    rig.view.arm(Some(action));
    rig.drag(&[(2.0, 1.0), (3.0, 1.0)]);
    assert!(rig.offered.is_empty() && rig.settle().contains(&said));
}

#[test]
fn jelly_shows_round_a_crate_and_a_gem_on_it_keeps_its_size() {
    let board = |token: &str| level(&PLAIN.replacen('B', token, 1), "");
    let is_pink = |[red, green, blue]: [u8; 3]| red > green + 30 && blue > green;
    assert!(!is_pink(board("crate").color_at(0.42, 0.0)));
    for token in ["crate+jelly", "crate+jelly:2", "stone+jelly"] {
        assert!(is_pink(board(token).color_at(0.42, 0.0)), "{token}");
    }
    for (x, y) in [(0.0, -0.3), (0.22, 0.2), (-0.1, 0.3)] {
        assert_eq!(board("B+jelly").color_at(x, y), board("B").color_at(x, y));
    }
}

#[test]
fn a_countdown_leaves_the_middle_of_its_gem_in_view() {
    let board = |token: &str| level(&PLAIN.replacen('B', token, 1), "");
    let (mut counting, mut plain) = (board("B:countdown:8"), board("B"));
    for (x, y) in [(0.0, 0.0), (-0.08, -0.08), (-0.1, 0.1)] {
        assert_eq!(counting.color_at(x, y), plain.color_at(x, y));
    }
    assert!(counting.frame() != board("B:countdown:9").frame());
}

#[test]
fn a_tutorial_shades_all_but_its_cells_until_its_move_is_made() {
    let mut rig = level(PLAIN, "[[tutorial]]\nmove = '1,2-1,3'\ncells = ['0,3']");
    let mut free = level(PLAIN, "");
    let light = |rig: &mut Rig, x, y| rig.color_at(x, y).map(u32::from).iter().sum::<u32>();
    assert!(light(&mut rig, 3.0, 0.0) < light(&mut free, 3.0, 0.0) * 2 / 3);
    assert!(light(&mut rig, 0.0, 3.0) >= light(&mut free, 0.0, 3.0));
    for rig in [&mut rig, &mut free] {
        rig.play("1,2-1,3");
        rig.settle();
    }
    assert_eq!(light(&mut rig, 3.0, 0.0), light(&mut free, 3.0, 0.0));
}

#[test]
fn a_square_mark_fills_its_cell() {
    let svg = br##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
        <rect y="6" width="8" height="2" fill="#0f0"/></svg>"##;
    let (stock, mut files) = (assets("themes/jewel"), ThemeFiles::default());
    for (name, bytes) in stock.iter().filter(|(name, _)| name != "theme") {
        let bytes = if name == "exit" { &svg[..] } else { bytes };
        files.sprites.insert(name, ArtFile { path: name, bytes });
    }
    let mut rig = level(&PLAIN.replacen('B', "acorn", 1), "");
    rig.canvas.set_theme(&Theme::load(&files, None).unwrap());
    assert_eq!(rig.color_at(0.45, 3.3), [0, 255, 0]);
    assert_ne!(rig.color_at(0.45, 3.55), [0, 255, 0]);
}

#[test]
fn faulty_terrain_is_drawn_at_any_size() {
    let rig = level(MIXED, MIXED_KEYS);
    let mut setup = rig.game.setup().clone();
    let (corner, far) = (Cell::new(0, 0), Cell::new(15, 15));
    setup.portals = vec![(corner, corner), (corner, far), (far, Cell::new(0, 2))];
    setup.portals.extend([(Cell::new(5, 4), corner); 60]);
    setup
        .conveyors
        .extend([vec![], vec![corner], vec![corner, far]]);
    setup.spawners = Some(vec![corner, far]);
    setup.set_board("? = = ? ? ?\n? = = ?\n= # ? ? ? =\n= = ? ? ? ?\n# # ? ? ? ?");
    let data = BoardData::of_draft(&setup, rig.game.catalog().clone(), (8, 8));
    for side in [0.0, 3.0, 24.0, 200.0] {
        let (mut painter, mut canvas) = (BoardPainter::default(), Canvas::new(200, 200, &JEWEL));
        let outline = painter.lay_out_with_marks(&data, Rect::new(0.0, 0.0, side, side));
        painter.draw(&mut canvas, &data, &ViewOptions::default());
        painter.draw_links(&mut canvas, &data, corner);
        let is_drawn = canvas.to_rgba().chunks(4).any(|pixel| pixel[..3] != [0; 3]);
        assert!(side < 24.0 || is_drawn && outline.bottom() <= side + 1.0);
    }
}
