//! Boards drawn from plain data.

use gridfall_core::{BoardData, Cell, Game, Mechanics, Setup};
use gridfall_sdl::{BoardPainter, Canvas, Rgba, ViewOptions};

use crate::rig::{JEWEL, Rig};
use crate::rules::{game, rules};

fn setup(board: &str) -> Setup {
    let mut setup = Setup::default();
    setup.set_board(&board.replace('/', "\n"));
    setup
}

fn draft(setup: &Setup) -> BoardData {
    BoardData::of_draft(setup, rules().catalog(), (8, 8))
}

/// The frame, and the painter that knows where each cell is in it.
fn paint(data: &BoardData) -> (Vec<u8>, BoardPainter) {
    let (mut painter, mut canvas) = (BoardPainter::default(), Canvas::new(320, 320, &JEWEL));
    painter.lay_out(&data.board, canvas.bounds().inset(30.0));
    canvas.clear(Rgba::BLACK);
    painter.draw(
        &mut canvas,
        data,
        &ViewOptions {
            reduced_motion: true,
            ..Default::default()
        },
    );
    (canvas.to_rgba(), painter)
}

/// The cells in which two boards of one shape are drawn differently.
fn differing_cells(first: &BoardData, second: &BoardData) -> Vec<String> {
    let ((before, painter), (after, _)) = (paint(first), paint(second));
    let differs = |&cell: &Cell| {
        let rect = painter.cell_rect(cell).inset(2.0);
        (rect.y as usize..rect.bottom() as usize).any(|y| {
            let row = 4 * (y * 320 + rect.x as usize)..4 * (y * 320 + rect.right() as usize);
            before[row.clone()] != after[row]
        })
    };
    let cells = first.board.reading_order().filter(differs);
    cells.map(|cell| cell.to_string()).collect()
}

#[test]
fn a_draft_looks_as_its_game_does() {
    let board = "R G R #/G R+jelly B Y/B Y G G";
    let mut rig = Rig::new(game("swap", board, None));
    rig.view.options.reduced_motion = true;
    assert!(rig.frame() == paint(&draft(&setup(board))).0);
}

#[test]
fn a_draft_that_is_no_game_is_drawn_with_each_fault_in_its_cell() {
    let mut faulty = setup("R R R G/B dragon ? G/Y B Y");
    faulty.portals = vec![(Cell::new(0, 2), Cell::new(9, 9))];
    let faults = Game::new(&faulty, rules(), &Mechanics::stock(), 1)
        .err()
        .unwrap();
    assert_eq!(faults.len(), 3, "{faults:?}");

    // A portal's one end, an unknown token, an undealt gem and a short row; the match is as written.
    assert_eq!(
        differing_cells(&draft(&faulty), &draft(&setup("R R R G/B . R G/Y B Y ."))),
        ["1,1", "2,1", "0,2", "3,2"]
    );
}

#[test]
fn a_draft_of_any_size_is_drawn() {
    for (board, size) in [
        ("", (2, 2)),
        ("# #/# #", (2, 2)),
        ("R", (2, 2)),
        (&"R G ".repeat(20), (16, 2)),
    ] {
        let data = draft(&setup(board));
        assert_eq!((data.board.width(), data.board.height()), size);
        let is_blank = paint(&data).0.chunks(4).all(|pixel| pixel[..3] == [0; 3]);
        assert_eq!(is_blank, data.board.cells().is_empty(), "{board}");
    }
    assert_eq!(draft(&Setup::default()).undealt.len(), 64);
}
