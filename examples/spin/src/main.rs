//! Gridfall with one more game. Tap a gem, and its neighbours turn around it, clockwise.
//!
//! ```sh
//! cargo run --release -p gridfall-spin -- --data examples/spin spin/01-pinwheel
//! ```
//!
//! A [`Mechanic`] says only which moves are legal and what they do. Matching, gravity, the
//! `classic` scripts, the window, hints, undo, replays and the bots all come with the engine.

use std::process::ExitCode;

use gridfall_core::{
    Cell, CellSet, Defaults, Direction, Fault, Gesture, Mechanic, Mechanics, Move, Moves, Rules,
    Table,
};

const CLOCKWISE: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

struct Spin;

/// Each movable neighbour of `hub`, with the cell that it turns to. At an edge, or beside a
/// blocker, the others skip that place.
fn turn(hub: Cell, movable: CellSet) -> impl Iterator<Item = (Cell, Cell)> {
    let ring = (CLOCKWISE.into_iter())
        .filter_map(move |direction| hub.step(direction))
        .filter(move |&cell| movable.contains(cell));
    ring.clone().zip(ring.cycle().skip(1))
}

/// A prism has no colour to match, and nothing is swapped here, so a tap sets it off.
fn prisms(table: &Table) -> CellSet {
    table.pieces_where(|piece| piece.wild) & table.movable()
}

impl Mechanic for Spin {
    fn name(&self) -> &str {
        "spin"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Tap
    }

    fn defaults(&self) -> Defaults {
        Defaults::new("classic", 8)
    }

    fn finds_matches(&self) -> bool {
        true
    }

    fn shuffles(&self) -> bool {
        true
    }

    fn help_line(&self) -> Option<&str> {
        Some("Spin: tap a gem to turn its neighbours around it, and line up three of a colour.")
    }

    fn ignored_keys(&self) -> &[&str] {
        &["image"]
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let (board, movable) = (table.board(), table.movable());
        let mut turned = board.clone();
        let makes_match = |&hub: &Cell| {
            turn(hub, movable).for_each(|(from, to)| turned.set_piece(to, board.piece(from)));
            let matched = turned.matched(table.catalog().shapes());
            turn(hub, movable).for_each(|(cell, _)| turned.set_piece(cell, board.piece(cell)));
            !matched.is_empty()
        };
        moves.add_taps(board.occupied().iter().filter(makes_match).collect());
        moves.add_taps(prisms(table));
        Ok(())
    }

    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        match table.board().piece(made.first()) {
            None => "the cell is empty",
            Some(_) => "the turn makes no match",
        }
    }

    fn play(&self, table: &mut Table, _: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        let hub = made.first();
        if prisms(table).contains(hub) {
            table.hit(CellSet::of(hub));
        } else {
            let moves: Vec<_> = turn(hub, table.movable()).collect();
            table.rearrange(&moves);
            // A special appears where the player moved a gem to, as it does after a swap.
            table.touch(moves.iter().map(|&(_, to)| to).collect());
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    let mut mechanics = Mechanics::stock();
    mechanics.register(Spin);
    gridfall::main(mechanics)
}
