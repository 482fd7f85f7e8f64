//! A board as plain data, which can be drawn whether or not it can be played.

use std::sync::Arc;

use crate::{
    Board, Catalog, Cell, CellSet, Direction, Game, Kind, MAX_SIDE, Piece, Setup, SpawnRule,
    Terrain, Token, lanes::Lanes,
};

/// All that is needed to draw a board. Nothing in it has been checked against any rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardData {
    /// What the pieces and layers are.
    pub catalog: Arc<Catalog>,
    /// The cells, pieces and layers.
    pub board: Board,
    /// The way that each cell falls, and the pipes, walls and belts.
    pub terrain: Arc<Terrain>,
    /// The portals as written. Either end may be off the board.
    pub portals: Vec<(Cell, Cell)>,
    /// The spawners to mark: those that are written, or else those between two cells. A player
    /// expects new pieces only at the board's edge.
    pub spawners: Vec<Cell>,
    /// Each spawner to which the level's `spawns` give more than random gems, with those pieces.
    /// A queue does not count, since it soon runs out.
    pub drops: Vec<(Cell, Vec<Piece>)>,
    /// The exits, or none if no kind of piece seeks one.
    pub exits: CellSet,
    /// The cells whose piece gets its colour from the deal.
    pub undealt: CellSet,
    /// The cells whose token is missing or cannot be read. They hold nothing.
    pub unreadable: CellSet,
}

impl BoardData {
    /// The board of `game` as it stands.
    pub fn of_game(game: &Game) -> Self {
        let board = game.state().board().clone();
        let catalog = game.catalog().clone();
        let spawners = match game.mechanic().ignored_keys().contains(&"spawners") {
            true => CellSet::EMPTY,
            false => game.spawners(),
        };
        Self::new(game.setup(), catalog, board, spawners, game.exits())
    }

    /// The board that `setup` describes, whatever its faults. [`Game::new`] reports those.
    ///
    /// The board is as wide as its longest row, and each side is brought within the limits. A
    /// level with neither `board` nor `size` gets `default_size`.
    pub fn of_draft(setup: &Setup, catalog: Arc<Catalog>, default_size: (u8, u8)) -> Self {
        let (width, height) = match (&setup.board, setup.size) {
            (Some(rows), _) => (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()),
            (None, Some((width, height))) => (width as usize, height as usize),
            (None, None) => (default_size.0.into(), default_size.1.into()),
        };
        let [width, height] = [width, height].map(|side| side.clamp(2, MAX_SIDE.into()) as u8);
        let token = |cell: Cell| -> Option<Token> {
            let text = match &setup.board {
                Some(rows) => rows
                    .get(usize::from(cell.y()))?
                    .get(usize::from(cell.x()))?,
                None => "?",
            };
            catalog.parse_token(text).ok()
        };
        let grid = Board::new(width, height, CellSet::EMPTY).cells();
        let is_hole = |&cell: &Cell| token(cell).is_some_and(|token| token.hole);
        let mut board = Board::new(width, height, grid.iter().filter(is_hole).collect());
        let (mut undealt, mut unreadable) = (CellSet::EMPTY, CellSet::EMPTY);
        for cell in board.cells() {
            let Some(token) = token(cell) else {
                unreadable.insert(cell);
                continue;
            };
            token.write(&mut board, cell);
            if let Some(piece) = token.piece
                && piece.color.is_none()
                && catalog.piece(piece.kind).colored
            {
                undealt.insert(cell);
            }
        }
        let lanes = Lanes::new(
            &board,
            setup,
            &Terrain::new(&board, setup, &mut Vec::new()),
            &mut Vec::new(),
        );
        Self {
            undealt,
            unreadable,
            ..Self::new(setup, catalog, board, lanes.spawners, lanes.exits)
        }
    }

    /// Whether any cell falls another way than down.
    pub fn has_flows(&self) -> bool {
        (self.board.cells().iter()).any(|cell| self.terrain.direction(cell) != Direction::Down)
    }

    fn new(
        setup: &Setup,
        catalog: Arc<Catalog>,
        board: Board,
        spawners: CellSet,
        exits: CellSet,
    ) -> Self {
        let are_sought = catalog.pieces().any(|(_, piece)| piece.exits);
        let terrain = Terrain::new(&board, setup, &mut Vec::new());
        let is_inner = |cell: &Cell| {
            let behind = cell.step(terrain.direction(*cell).opposite());
            setup.refill && behind.is_some_and(|it| (board.cells() | terrain.pipes).contains(it))
        };
        let inner = spawners.iter().filter(is_inner).collect();
        Self {
            terrain: terrain.into(),
            drops: (spawners.iter())
                .map(|cell| (cell, drops_at(cell, setup, &catalog)))
                .filter(|(_, pieces)| setup.refill && !pieces.is_empty())
                .collect(),
            catalog,
            board,
            portals: setup.portals.clone(),
            spawners: setup.spawners.clone().unwrap_or(inner),
            exits: if are_sought { exits } else { CellSet::EMPTY },
            undealt: CellSet::EMPTY,
            unreadable: CellSet::EMPTY,
        }
    }
}

/// What the level's own rules drop at the spawner `cell`, besides random gems.
fn drops_at(cell: Cell, setup: &Setup, catalog: &Catalog) -> Vec<Piece> {
    let applies = |rule: &&SpawnRule| rule.at.as_ref().is_none_or(|at| at.contains(&cell));
    let rules = || setup.spawns.iter().filter(applies);
    let table = rules().rfind(|rule| !rule.weights.is_empty());
    let weighted = (table.into_iter().flat_map(|rule| &rule.weights))
        .filter(|(_, weight)| *weight > 0)
        .map(|(token, _)| token);
    let tokens = rules().filter_map(|rule| rule.piece.as_ref());
    let mut pieces = Vec::new();
    for token in tokens.chain(weighted) {
        if let Ok(piece) = catalog.parse_piece(token)
            && (piece.kind != Kind::GEM || piece.color.is_some())
            && !pieces.contains(&piece)
        {
            pieces.push(piece);
        }
    }
    pieces
}
