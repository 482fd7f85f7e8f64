//! Gravity in any direction, walls, pipes and belts.

use gridfall_core::{Cell, Direction, Event, Game, Gravity, Move, Rng, Setup, Status};

use crate::support::{level, over_classic, start, stock, try_start};

/// Any cell can be tapped away, and nothing matches.
pub(crate) const PLUCK: &str = r#"
    mode("pluck", #{ gesture: "tap", matches: false, play: |cells| hit(cells) });
    piece("rock", #{ colored: false, movable: false, falls: false, indestructible: true });
    layer("clamp", #{ over: true, holds: true });
"#;

/// A board without refills. Rows stand apart by `/`.
pub(crate) fn still(mode: &str, board: &str) -> Setup {
    let mut setup = level(mode, Some(&board.replace('/', "\n")));
    (setup.refill, setup.shuffle) = (false, false);
    setup
}

pub(crate) fn rows(game: &Game) -> String {
    game.catalog().rows(game.state().board()).join(" / ")
}

/// Makes the moves, and checks that each one's events lead to its board.
pub(crate) fn play(game: &mut Game, moves: &str) -> Vec<Event> {
    let mut all = Vec::new();
    for made in moves.split_whitespace() {
        let mut board = game.state().board().clone();
        let events = game.play(&made.parse().unwrap()).unwrap();
        events.iter().for_each(|event| board.apply(event));
        assert!(
            board == *game.state().board(),
            "the events of {made} in {game:?}"
        );
        all.extend(events);
    }
    all
}

pub(crate) fn cells(text: &str) -> Vec<Cell> {
    text.split('-').map(|cell| cell.parse().unwrap()).collect()
}

fn wall(text: &str) -> (Cell, Cell) {
    (cells(text)[0], cells(text)[1])
}

fn arrows(text: &str) -> Gravity {
    let arrow = |mark| "<>^v".find(mark).map(|index| Direction::ALL[index]);
    Gravity::Cells(
        text.split('/')
            .map(|row| row.chars().map(arrow).collect())
            .collect(),
    )
}

fn after(setup: &Setup, moves: &str) -> String {
    let mut game = start(&over_classic(PLUCK), setup, 1);
    play(&mut game, moves);
    rows(&game)
}

#[test]
fn pieces_follow_their_flow_round_corners_and_through_pipes() {
    let mut setup = still("pluck", "R G B / # # Y / O P C");
    setup.gravity = arrows(">>v/##v/<<<");
    assert_eq!(after(&setup, "0,2"), ". R G / # # B / P C Y");
    setup = still("pluck", "R # # / G # # / = = B / # # Y");
    setup.gravity = arrows("v##/v##/>>v/##v");
    assert_eq!(after(&setup, "2,3"), ". # # / R # # / # # G / # # B");
}

#[test]
fn new_pieces_enter_where_a_flow_starts_and_leave_where_it_ends() {
    let mut setup = level("pluck", Some("R G B\n# # Y\nO P C"));
    setup.gravity = arrows(">>v/##v/<<<");
    let game = start(&over_classic(PLUCK), &setup, 1);
    assert_eq!(game.spawners().iter().collect::<Vec<_>>(), cells("0,0"));
    assert_eq!(game.exits().iter().collect::<Vec<_>>(), cells("0,2"));
}

#[test]
fn flows_that_meet_take_turns() {
    let mut setup = still("pluck", "R R Y G G / # # B # #");
    setup.gravity = arrows(">>v<</##v##");
    assert!(
        [". R R G . / # # G # #", ". R G G . / # # R # #"].contains(&&*after(&setup, "2,1 2,1"))
    );
}

#[test]
fn faulty_terrain_is_refused_with_its_cause() {
    let refused = |edit: &dyn Fn(&mut Setup), words: &str| {
        let mut setup = still("pluck", "R G B / Y P O");
        edit(&mut setup);
        let faults = try_start(&over_classic(PLUCK), &setup, 1).unwrap_err();
        assert!(faults[0].message().contains(words), "{faults:?}");
    };
    refused(&|it| it.gravity = arrows(">vv/^<v"), "goes in a circle");
    refused(&|it| it.gravity = arrows("vvv"), "has 1 rows");
    refused(
        &|it| it.gravity = arrows("vvv/v#v"),
        "gives the cell 1,1 no direction",
    );
    refused(&|it| it.walls = vec![wall("0,0-1,1")], "not neighbours");
    refused(
        &|it| it.conveyors = vec![cells("0,0-2,0")],
        "not neighbours",
    );
    refused(
        &|it| it.conveyors = vec![cells("0,0-1,0"), cells("1,0-1,1")],
        "twice",
    );
}

#[test]
fn a_wall_stops_swaps_falls_and_neighbours_but_not_runs() {
    let mut setup = still("swap", "Y G B / R R G / crate B R");
    setup.walls = ["0,1-1,1", "0,1-0,2", "1,0-1,1", "0,0-0,1", "2,0-2,1"]
        .map(wall)
        .into();
    let mods = [stock("classic"), stock("crates")];
    let mut game = start(&mods, &setup, 1);
    play(&mut game, "2,2-2,1");
    assert_eq!(rows(&game), "Y G B / . . . / crate B G");
    setup.walls = vec![wall("2,1-2,2")];
    assert_eq!(start(&mods, &setup, 1).state().status(), Status::Finished);
}

#[test]
fn a_piece_slides_in_under_a_wall_if_it_has_a_way_round() {
    let mut setup = still("pluck", "R G / B Y");
    setup.walls = vec![wall("0,0-0,1")];
    assert_eq!(after(&setup, "0,1"), "R . / G Y");
    setup.walls.push(wall("0,1-1,1"));
    assert_eq!(after(&setup, "0,1"), "R G / . Y");
}

#[test]
fn a_belt_moves_its_pieces_on_after_a_move_and_passes_over_a_held_one() {
    let mut setup = still("pluck", "O . . . / R G+clamp B rock");
    setup.conveyors = vec![cells("0,1-1,1-2,1-3,1")];
    assert_eq!(after(&setup, "0,0"), ". . . . / rock G+clamp R B");
}

/// A small board with random holes, rocks, flows, walls and portals. It may well be faulty.
fn random_level(mode: &str, rng: &mut Rng) -> Setup {
    let (width, height) = (4 + rng.below(3), 4 + rng.below(3));
    let tokens = [
        "R", "G", "B", "R", "G", "B", "Y", "Y", "R", "G", "B", "#", "rock", "=",
    ];
    let mut grid = |item: &mut dyn FnMut(&mut Rng) -> String| -> Vec<Vec<String>> {
        (0..height)
            .map(|_| (0..width).map(|_| item(rng)).collect())
            .collect()
    };
    let mut setup = still(mode, "");
    setup.board = Some(grid(&mut |rng| tokens[rng.below(tokens.len())].to_owned()));
    let ways = grid(&mut |rng| ["v", "v", "v", "v", "v", "<", ">"][rng.below(7)].to_owned());
    if rng.below(3) > 0 {
        setup.gravity = arrows(
            &ways
                .iter()
                .map(|row| row.concat())
                .collect::<Vec<_>>()
                .join("/"),
        );
    }
    let mut cell = || Cell::new(rng.below(width - 1) as u8, rng.below(height - 1) as u8);
    setup.walls = [(1, 0), (0, 1), (0, 1)]
        .map(|(dx, dy)| {
            let at = cell();
            (at, at.offset(dx, dy).unwrap())
        })
        .into();
    let portal = (cell(), cell());
    setup
        .portals
        .extend((portal.0.y() < portal.1.y()).then_some(portal));
    setup
}

/// A quarter turn clockwise, on a board of `height` rows.
fn turned_cell(cell: Cell, height: usize) -> Cell {
    Cell::new(height as u8 - 1 - cell.y(), cell.x())
}

fn turned_grid<T: Clone>(rows: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..rows[0].len())
        .map(|x| rows.iter().rev().map(|row| row[x].clone()).collect())
        .collect()
}

fn turned(setup: &Setup) -> Setup {
    let (mut turned, board) = (setup.clone(), setup.board.as_ref().unwrap());
    let way = |way: Direction| {
        [
            Direction::Up,
            Direction::Down,
            Direction::Right,
            Direction::Left,
        ][way as usize]
    };
    let pair = |&(a, b): &(Cell, Cell)| (turned_cell(a, board.len()), turned_cell(b, board.len()));
    turned.board = Some(turned_grid(board));
    turned.walls = setup.walls.iter().map(pair).collect();
    turned.portals = setup.portals.iter().map(pair).collect();
    turned.gravity = match &setup.gravity {
        Gravity::Cells(rows) => Gravity::Cells(
            turned_grid(rows)
                .iter()
                .map(|row| row.iter().map(|it| it.map(way)).collect())
                .collect(),
        ),
        Gravity::Board(direction) => Gravity::Board(way(*direction)),
        _ => unreachable!(),
    };
    turned
}

#[test]
fn a_turned_level_plays_as_the_turned_game_and_loses_no_piece() {
    // Without `row` and `column`, whose names would change places.
    let source = format!("{PLUCK} fn special_for(m) {{ if m.size > 3 {{ \"bomb\" }} }}");
    let (mut rng, mut moves) = (Rng::new(13), 0);
    for mode in ["swap", "collapse", "pluck"] {
        let scripts =
            gridfall_rules::Scripts::load(&over_classic(&source), &level(mode, None)).unwrap();
        let begin = |setup: &Setup| {
            Game::new(
                setup,
                scripts.rules(),
                &gridfall_core::Mechanics::stock(),
                1,
            )
        };
        for _ in 0..if mode == "swap" { 1200 } else { 150 } {
            let mut setups = vec![random_level(mode, &mut rng)];
            let Ok(first) = begin(&setups[0]) else {
                continue;
            };
            (0..3).for_each(|last| setups.push(turned(&setups[last])));
            let mut games: Vec<_> = [first]
                .into_iter()
                .chain(setups[1..].iter().map(|it| begin(it).unwrap()))
                .collect();
            for _ in 0..6 {
                let legal = games[0].state().legal_moves();
                let Some(mut made) = legal.get(rng.below(legal.len())) else {
                    break;
                };
                let before = games[0].state().board().occupied().len();
                let mut expected: Option<Vec<Vec<String>>> = None;
                for game in &mut games {
                    let events = play(game, &made.to_string());
                    let count = |is: fn(&Event) -> bool| events.iter().filter(|it| is(it)).count();
                    let (gone, new) = (
                        count(|it| matches!(it, Event::Cleared { .. })),
                        count(|it| matches!(it, Event::Created { .. })),
                    );
                    assert_eq!(game.state().board().occupied().len() + gone, before + new);
                    let grid: Vec<Vec<_>> = rows(game)
                        .split(" / ")
                        .map(|row| row.split(' ').map(String::from).collect())
                        .collect();
                    assert_eq!(
                        &grid,
                        expected.as_ref().unwrap_or(&grid),
                        "{made} in {:?}",
                        game.setup()
                    );
                    made = Move::path(
                        &made
                            .cells()
                            .iter()
                            .map(|&it| turned_cell(it, grid.len()))
                            .collect::<Vec<_>>(),
                    )
                    .unwrap();
                    expected = Some(turned_grid(&grid));
                }
                moves += 1;
            }
        }
    }
    assert!(moves > 500, "only {moves} moves were compared");
}

#[test]
fn a_tile_does_not_slide_through_a_wall() {
    let mut setup = level("slide", Some("1 2 3\n4 . 5"));
    setup.walls = vec![wall("1,1-2,1")];
    let game = start(&[stock("slide")], &setup, 1);
    let legal = game.state().legal_moves().iter().map(|made| made.first());
    assert_eq!(legal.collect::<Vec<_>>(), cells("0,1-1,0"));
}
