//! Finds out how a level scores, without reading its script.
//!
//! For each colour and each size of group, it puts just that group on a board of the real game, taps
//! it, and notes the points. It finds the bonus for clearing the board in the same way. The search
//! then looks scores up in these tables, and does not have to run the script.

use gridfall_core::{
    Board, Cell, CellSet, Color, Ending, Event, Game, Move, Piece, Side, State, Status,
};

use super::position::{COLORS, Position, Spot};
use super::scoring::Scoring;

/// How many tiles are left on the board that a cleared one is compared with.
const LEFTOVERS: usize = 12;

/// The translation between one level's boards and the model's.
pub(super) struct ScoringProbe<'a> {
    start: &'a State,
    /// The game's colour for each of the model's. Those on the board come first.
    colors: [Color; COLORS],
    /// How many colours are on the board.
    present: usize,
    bare: Board,
}

/// What came of one tap.
pub(super) struct TapResult {
    pub(super) points: i64,
    pub(super) status: Status,
}

impl<'a> ScoringProbe<'a> {
    pub(super) fn new(start: &'a State) -> Self {
        let board = start.board();
        let mut colors = Color::ALL;
        colors.sort_by_key(|&color| board.of_color(color).is_empty());
        let holes =
            Board::new(board.width(), board.height(), CellSet::EMPTY).cells() - board.cells();
        Self {
            start,
            colors,
            present: colors.partition_point(|&color| !board.of_color(color).is_empty()),
            bare: Board::new(board.width(), board.height(), holes),
        }
    }

    pub(super) fn colors(&self) -> [Color; COLORS] {
        self.colors
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        Cell::new(
            spot.column() as u8,
            self.bare.height() - 1 - spot.height() as u8,
        )
    }

    /// The start as the model sees it, if it is plain tiles at rest on a board without holes.
    pub(super) fn position(&self) -> Option<Position> {
        let board = self.start.board();
        let (width, height) = (usize::from(board.width()), usize::from(board.height()));
        let layered = Side::ALL
            .iter()
            .any(|&side| !board.layered(side).is_empty());
        if layered || board.cells().len() != width * height {
            return None;
        }
        let mut position = Position::default();
        let tile = |spot: Spot| Some((spot, board.piece(self.cell(spot))?));
        for x in (0..width).take_while(|&x| tile(Spot::new(x, 0)).is_some()) {
            for (spot, piece) in (0..height).map_while(|y| tile(Spot::new(x, y))) {
                position.put(
                    spot,
                    self.colors
                        .iter()
                        .position(|&color| piece == Piece::gem(color))?,
                );
            }
        }
        (position.tiles().count() == board.occupied().len()).then_some(position)
    }

    fn board(&self, tiles: impl IntoIterator<Item = (Cell, usize)>) -> Board {
        let mut board = self.bare.clone();
        for (cell, color) in tiles {
            board.set_piece(cell, Some(Piece::gem(self.colors[color % COLORS])));
        }
        board
    }

    /// `None` if the rules refuse, or fail: the board is not one that they were written for.
    fn tap(&self, game: &mut Game, board: &Board, cell: Cell) -> Option<TapResult> {
        game.restore(self.start);
        game.set_board(board).ok()?;
        // The goals may be met already, on a line that the real game would have ended sooner.
        if game.state().status() == Status::Playing {
            game.play_without_rollback(&Move::tap(cell)).ok()?;
        }
        let points = game.state().score().saturating_sub(self.start.score());
        Some(TapResult {
            points,
            status: game.state().status(),
        })
    }

    pub(super) fn play(
        &self,
        game: &mut Game,
        position: &Position,
        spot: Spot,
    ) -> Option<TapResult> {
        let board = self.board(
            position
                .tiles()
                .map(|(spot, color)| (self.cell(spot), color)),
        );
        self.tap(game, &board, self.cell(spot))
    }

    /// The points for one group, without any bonus for ending the game.
    fn points(&self, game: &mut Game, group: &[Cell], color: usize, pair: CellSet) -> Option<i64> {
        // The rest is filled with stripes of every colour, so that a goal to clear it stays open.
        let inside: CellSet = group.iter().copied().collect();
        let (border, colors) = (inside.neighbors(), self.present.max(2));
        let tiles = self.bare.cells().iter().map(|cell| {
            let stripe = usize::from(cell.x()) % colors;
            let other = pair.contains(cell) || stripe == color && border.contains(cell);
            match (inside.contains(cell), other) {
                (true, _) => (cell, color),
                (_, true) => (cell, (color + 1) % colors),
                _ => (cell, stripe),
            }
        });
        let board = self.board(tiles);
        let answer = self.tap(game, &board, group[0])?;
        match game.state().ending() {
            None => Some(answer.points),
            Some(Ending::Goals) => {
                // The group met a goal. Only the events tell its points from the bonus.
                game.restore(self.start);
                game.set_board(&board).ok()?;
                let events = game.play(&Move::tap(group[0])).ok()?;
                let wave = events
                    .iter()
                    .take_while(|event| !matches!(event, Event::Goals { .. }));
                Some(wave.fold(0, |sum: i64, event| match event {
                    Event::Scored { points, .. } => sum.saturating_add(*points),
                    _ => sum,
                }))
            }
            // On the last move there is no plan to make, and a tiny board needs no scoring.
            Some(_) => None,
        }
    }

    /// The points for every group that can form. It stops tapping once `has_time` is false.
    pub(super) fn scoring(&self, game: &mut Game, has_time: impl Fn() -> bool) -> Scoring {
        let cells = self.bare.cells();
        // A pair of another colour keeps the game from ending, and so from adding its bonus.
        let upper = (cells & cells.shifted(0, -1)).iter().last();
        let pair: CellSet = upper
            .iter()
            .flat_map(|&cell| [cell, Cell::new(cell.x(), cell.y() + 1)])
            .collect();
        let order = connected_order(cells - pair);

        let group = std::array::from_fn(|color| {
            let count = self.start.board().of_color(self.colors[color]).len();
            let mut scoring = vec![0; count + 1];
            for size in 2..=count {
                let points = order.get(..size).filter(|_| has_time());
                let points = points.and_then(|group| self.points(game, group, color, pair));
                scoring[size] = points.unwrap_or(scoring[size - 1]);
            }
            scoring
        });

        let mut last_pair = |leftovers: usize| {
            let checkered = order
                .iter()
                .take(leftovers)
                .map(|&cell| (cell, 1 + usize::from(cell.x() + cell.y()) % 2));
            let board = self.board(checkered.chain(pair.iter().map(|cell| (cell, 0))));
            Some(
                self.tap(game, &board, upper.filter(|_| has_time())?)?
                    .points as f32,
            )
        };
        let clearing = last_pair(0)
            .zip(last_pair(LEFTOVERS))
            .map_or(0.0, |(none, some)| none - some);
        Scoring::new(group, clearing)
    }
}

/// Cells from the bottom left, column by column, in an order where each touches an earlier one.
fn connected_order(cells: CellSet) -> Vec<Cell> {
    let (mut order, mut taken, mut open) = (Vec::new(), CellSet::EMPTY, cells);
    while let Some(cell) = open
        .iter()
        .min_by_key(|cell| (cell.x(), std::cmp::Reverse(cell.y())))
    {
        order.push(cell);
        taken.insert(cell);
        open = (taken.neighbors() & cells) - taken;
    }
    order
}
