//! The sliding puzzle: tap a tile in line with the gap.

use smallvec::SmallVec;

use crate::{
    Board, Cell, CellSet, Defaults, Direction, Fault, Gesture, Kind, Mechanic, Move, Moves, Piece,
    Place, Rules, Table,
};

pub(crate) struct Slide;

fn gap(board: &Board) -> Option<Cell> {
    (board.cells() - board.occupied()).first()
}

/// Whether `tiles`, in reading order with 0 for the gap, can be put in order.
///
/// A move exchanges the gap with a tile, so it flips both the permutation's parity and that
/// of the gap's distance from its home. They are both even when solved.
fn solvable(tiles: &[u8], width: usize) -> bool {
    let home = |tile: u8| usize::from(tile).checked_sub(1).unwrap_or(tiles.len() - 1);
    let later_and_lower = |i: usize| {
        tiles[i + 1..]
            .iter()
            .filter(|&&other| home(other) < home(tiles[i]))
            .count()
    };
    let inversions: usize = (0..tiles.len()).map(later_and_lower).sum();
    let from_end = tiles.iter().rev().position(|&tile| tile == 0).unwrap_or(0);
    (inversions + from_end / width + from_end % width).is_multiple_of(2)
}

/// Uniform among the solvable positions but the solved one: exchanging the first two tiles
/// pairs each unsolvable order with one solvable order.
fn scramble(table: &mut Table) {
    let cells: Vec<_> = table.board().reading_order().collect();
    let solved: Vec<u8> = (1..cells.len()).chain([0]).map(|tile| tile as u8).collect();
    let mut tiles = solved.clone();
    while tiles == solved {
        table.rng().shuffle(&mut tiles);
        if !solvable(&tiles, table.board().width().into()) {
            let first = if tiles[..2].contains(&0) { 2 } else { 0 };
            tiles.swap(first, first + 1);
        }
    }
    for (cell, tile) in cells.into_iter().zip(tiles) {
        table.put(cell, (tile > 0).then(|| Piece::tile(tile)));
    }
}

fn check_written(board: &Board) -> Result<(), Fault> {
    let last = board.cells().len() - 1;
    let help = || format!("write each number from 1 to {last} once, and `.` for the gap");
    let mut tiles = Vec::new();
    for cell in board.reading_order() {
        let refuse =
            |message: String| Err(Fault::new(Place::Cell(cell), message).with_help(help()));
        let tile = match board.piece(cell) {
            None => 0,
            Some(piece) if piece.kind == Kind::TILE && piece.value > 0 => piece.value,
            Some(_) => return refuse("a sliding puzzle holds only numbered tiles".to_owned()),
        };
        match tile {
            0 if tiles.contains(&0) => return refuse("this is a second gap".to_owned()),
            _ if tiles.contains(&tile) => return refuse(format!("tile {tile} is written twice")),
            _ if usize::from(tile) > last => {
                return refuse(format!("this board has no tile {tile}"));
            }
            _ => tiles.push(tile),
        }
    }
    if solvable(&tiles, board.width().into()) {
        return Ok(());
    }
    let fault = Fault::new(
        Place::Key("board"),
        "this board cannot be solved: no sliding puts its tiles in order",
    );
    Err(fault.with_help("exchange any two numbers to make it solvable".to_owned()))
}

impl Mechanic for Slide {
    fn name(&self) -> &str {
        "slide"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Tap
    }

    fn defaults(&self) -> Defaults {
        Defaults::new("slide", 4)
    }

    fn deal(&self, table: &mut Table, _: &mut dyn Rules, open: CellSet) -> Result<(), Fault> {
        let board = table.board();
        let whole = Board::new(board.width(), board.height(), CellSet::EMPTY).cells();
        if let Some(hole) = (whole - board.cells()).first() {
            let fault = Fault::new(Place::Cell(hole), "a sliding puzzle cannot have holes");
            return Err(fault.with_help("write `.` for the gap".to_owned()));
        }
        if open != whole {
            return check_written(board);
        }
        scramble(table);
        Ok(())
    }

    fn help_line(&self) -> Option<&str> {
        Some("help.slide")
    }

    fn level_template(&self) -> Option<&str> {
        Some(include_str!("templates/slide.toml"))
    }

    fn ignored_keys(&self) -> &[&str] {
        &[
            "colors",
            "refill",
            "diagonals",
            "spawners",
            "portals",
            "gravity",
            "spawns",
        ]
    }

    fn plays_pictures(&self) -> bool {
        true
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let Some(gap) = gap(table.board()) else {
            return Ok(());
        };
        let movable = table.movable();
        let reach = table
            .state()
            .moves_left()
            .map_or(usize::MAX, |left| left as usize);
        for direction in Direction::ALL {
            let step = |cell: &Cell| {
                cell.step(direction)
                    .filter(|&next| !table.terrain().has_wall(*cell, next))
            };
            let line = std::iter::successors(step(&gap), step);
            moves.add_taps(
                line.take_while(|&cell| movable.contains(cell))
                    .take(reach)
                    .collect(),
            );
        }
        Ok(())
    }

    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        let (cell, board) = (made.first(), table.board());
        match gap(board) {
            Some(gap) if gap == cell => "that is the gap",
            Some(gap) if gap.x() != cell.x() && gap.y() != cell.y() => {
                "the tile is not in the gap's row or column"
            }
            _ if table
                .state()
                .moves_left()
                .is_some_and(|left| left < self.cost(board, made)) =>
            {
                "it slides more tiles than there are moves left"
            }
            _ => "a tile in the way cannot move",
        }
    }

    fn cost(&self, board: &Board, made: &Move) -> u32 {
        gap(board).map_or(1, |gap| gap.distance(made.first()).into())
    }

    fn play(&self, table: &mut Table, _: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        let (tapped, Some(mut to)) = (made.first(), gap(table.board())) else {
            return Ok(());
        };
        let (dx, dy) = (
            tapped.x().cmp(&to.x()) as i32,
            tapped.y().cmp(&to.y()) as i32,
        );
        let mut moves: SmallVec<[(Cell, Cell); 16]> = SmallVec::new();
        while let Some(from) = to.offset(dx, dy).filter(|_| to != tapped) {
            moves.push((from, to));
            to = from;
        }
        table.rearrange(&moves);
        Ok(())
    }

    fn fall(&self, _: &mut Table, _: &mut dyn Rules) -> Result<(), Fault> {
        Ok(())
    }

    fn arrow(&self, board: &Board, direction: Direction) -> Option<Move> {
        let (dx, dy) = direction.delta();
        gap(board)?
            .offset(-dx, -dy)
            .filter(|&cell| board.cells().contains(cell))
            .map(Move::tap)
    }
}
