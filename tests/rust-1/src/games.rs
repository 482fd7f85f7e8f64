//! FROZEN. Games, played through `gridfall_core` and `gridfall_rules`.

use gridfall_core::{
    Board, Cell, CellSet, Color, Direction, Ending, Event, Game, Input, Mechanics, Move, MoveError,
    Piece, Place, Rng, Setup, Side, Snapshot, Status, Value, did_you_mean,
};
use gridfall_rules::{Mod, Monitor, Script, Scripts};

use super::rules::{game, setup};

#[test]
fn a_native_mechanic_plays_by_native_rules() {
    let mut game = game(&setup(), 3).unwrap();
    let (start, mut quiet) = (game.state().clone(), game.fork());
    assert_eq!(game.mechanic().name(), "sweep");
    assert_eq!(start.legal_moves().len(), 5);
    assert!(matches!(
        game.check(&Move::tap(Cell::new(1, 1))),
        Err(MoveError::Illegal("tap the first column"))
    ));

    let (mut board, mut points) = (start.board().clone(), 0);
    for input in Input::parse_all("0,4 0,0 0,2").unwrap() {
        for event in game.apply(&input).unwrap() {
            board.apply(&event);
            match event {
                Event::Scored { points: more, .. } => points += more,
                Event::Said { text } => assert_eq!(&*text, "Swept"),
                Event::Ended { status } => assert_eq!(status, Status::Won),
                _ => {}
            }
        }
        if let Input::Move(made) = input {
            quiet.step(&made).unwrap();
        }
    }
    let state = game.state();
    assert_eq!((state, state.board()), (quiet.state(), &board));
    assert_eq!((points, state.score()), (120, 120));
    assert_eq!((state.moves_used(), state.moves_left()), (3, Some(3)));
    assert_eq!(state.ending(), Some(&Ending::Goals));
    assert_eq!(state.recall("sweeps"), Some(&Value::Int(3)));
    assert_eq!(game.stars().unwrap(), 3);

    let saved = serde_json::to_string(&game.snapshot()).unwrap();
    let loaded: Snapshot = serde_json::from_str(&saved).unwrap();
    game.restore(&start);
    assert_eq!(game.state().score(), 0);
    assert_eq!(game.resume(&loaded).unwrap(), Vec::<String>::new());
    assert_eq!(game.state(), quiet.state());
}

#[test]
fn a_written_board_is_read_with_declared_pieces_and_layers() {
    let mut setup = setup();
    setup.set_board("R stone G\nB R+dust #");
    let dealt = game(&setup, 0).unwrap();
    let (catalog, board) = (dealt.catalog(), dealt.state().board());
    assert_eq!(catalog.rows(board), ["R stone G", "B R+dust #"]);
    assert_eq!(board.of_kind(catalog.find_piece("stone").unwrap()).len(), 1);
    assert_eq!(board.layered(Side::Under), CellSet::of(Cell::new(1, 1)));
    assert!(catalog.parse_token("#").unwrap().hole);

    setup.set_board("R stoen\nG B");
    let faults = game(&setup, 0).err().unwrap();
    assert_eq!(faults[0].place(), &Place::Cell(Cell::new(1, 0)));
    assert!(did_you_mean("stoen", ["stone"]).is_some());
}

#[test]
fn boards_and_cells_are_plain_values() {
    let mut board = Board::new(3, 2, CellSet::EMPTY);
    for cell in CellSet::rectangle(0, 0, 2, 0) {
        board.set_piece(cell, Some(Piece::gem(Color::Red)));
    }
    let corner: Cell = "0,0".parse().unwrap();
    assert_eq!(board.matched(&[]), board.group(corner));
    assert_eq!(board.of_color(Color::Red).shifted(0, 1).len(), 3);
    assert_eq!(corner.step(Direction::Right), Cell::at(1, 0));
    assert_eq!(Move::drag(corner, Cell::new(0, 1)).to_string(), "0,0-0,1");
    assert_eq!(Rng::new(5).next_u64(), Rng::new(5).next_u64());
}

#[test]
fn a_script_is_loaded_checked_and_monitored() {
    let text = "fn score(wave) { print(`wave`); 7 * wave.cleared }";
    let (setup, monitor) = (Setup::default(), Monitor::default());
    let mods = [Mod::new("sevens", Script::new("sevens.rhai", text))];
    let scripts = Scripts::load(&mods, &setup).unwrap();
    let rules = scripts.monitored_rules(&monitor);
    let mut game = Game::new(&setup, rules, &Mechanics::stock(), 1).unwrap();
    let first = game.state().legal_moves().get(0).unwrap();
    game.play(&first).unwrap();
    assert!(game.state().score() >= 21 && game.state().score() % 7 == 0);
    assert!(monitor.take_output()[0].contains("wave"));
    assert!(monitor.timings().iter().any(|timing| timing.calls > 0));
    assert!(scripts.check(&mut game).errors.is_empty());
    assert!(gridfall_rules::API_VERSION >= 1);
}
