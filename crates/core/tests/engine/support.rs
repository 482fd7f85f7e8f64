//! Small rules for tests, and ways to set games up.

use std::sync::Arc;

use gridfall_core::{
    Catalog, Cause, Cell, CellSet, Event, Fault, Game, GoalInfo, LayerType, Match, Mechanics, Move,
    Piece, PieceType, Progress, Rng, Rules, Setup, Shape, Side, Subject, Table, Trigger, Wave,
};

/// A match of four or more leaves a `bomb`, which blasts 3x3. A wave scores gems times combo.
/// There are also `crate` (brittle), `stone`, `acorn`, `jelly` and `lock`.
#[derive(Clone, Default)]
pub(crate) struct Toy {
    /// The score that wins.
    pub(crate) target: Option<i64>,
    /// Whether a 2x2 square matches.
    pub(crate) squares: bool,
    /// Whether there are also a `joker`, a `boulder` of 2x2 cells, and `sand` to lie on jelly.
    pub(crate) elements: bool,
}

impl Rules for Toy {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn catalog(&self) -> Arc<Catalog> {
        let mut catalog = Catalog::default();
        let mut bomb = PieceType::new("bomb");
        bomb.special = true;
        bomb.triggers.insert(Trigger::Fire);
        let [mut wood, mut stone, mut acorn] = ["crate", "stone", "acorn"].map(PieceType::new);
        for piece in [&mut wood, &mut stone, &mut acorn] {
            (
                piece.colored,
                piece.gem,
                piece.movable,
                piece.falls,
                piece.blastable,
            ) = (false, false, false, false, false);
        }
        (wood.brittle, wood.blastable) = (true, true);
        (acorn.movable, acorn.falls, acorn.exits) = (true, true, true);
        let (mut boulder, mut joker) = (wood.clone(), PieceType::new("joker"));
        (boulder.name, boulder.size) = ("boulder".into(), (2, 2));
        (joker.colored, joker.joker) = (false, true);
        let elements = [joker, boulder].into_iter().filter(|_| self.elements);
        for piece in [bomb, wood, stone, acorn].into_iter().chain(elements) {
            catalog.declare_piece(piece).unwrap();
        }
        let mut lock = LayerType::new("lock");
        (lock.side, lock.holds, lock.shields) = (Side::Over, true, true);
        let sand = self.elements.then(|| LayerType::new("sand"));
        for layer in [LayerType::new("jelly"), lock].into_iter().chain(sand) {
            catalog.declare_layer(layer).unwrap();
        }
        if self.squares {
            catalog
                .declare_shape(Shape {
                    name: "square".into(),
                    offsets: vec![(0, 0), (0, 1), (1, 0), (1, 1)],
                })
                .unwrap();
        }
        catalog
            .goals
            .extend(self.target.map(|_| GoalInfo::default()));
        Arc::new(catalog)
    }

    fn special_for(
        &mut self,
        table: &mut Table,
        found: &Match,
    ) -> Result<Option<(Cell, Piece)>, Fault> {
        let bomb = table.catalog().new_piece(
            table.catalog().find_piece("bomb").unwrap(),
            Some(found.color),
        );
        Ok((found.cells.len() >= 4).then_some((found.cell, bomb)))
    }

    fn score(&mut self, _: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        Ok((wave.cleared * wave.combo).into())
    }

    fn react(
        &mut self,
        table: &mut Table,
        _: Trigger,
        subject: Subject,
        _: Cause,
    ) -> Result<(), Fault> {
        if let Subject::Piece(cell, _) = subject {
            let (x, y) = (i64::from(cell.x()), i64::from(cell.y()));
            table.blast(CellSet::rectangle(x - 1, y - 1, x + 1, y + 1));
        }
        Ok(())
    }

    fn goal(&mut self, table: &mut Table, _: usize) -> Result<Progress, Fault> {
        let (have, need) = (table.state().score(), self.target.unwrap());
        Ok(Progress {
            have,
            need,
            met: have >= need,
        })
    }
}

pub(crate) fn level(mode: &str, board: &str) -> Setup {
    let mut setup = Setup::default();
    setup.mode = mode.to_owned();
    setup.set_board(&board.replace('/', "\n"));
    setup
}

/// A match-3 board that neither refills nor shuffles. Rows stand apart by `/`.
pub(crate) fn still(board: &str) -> Setup {
    let mut setup = level("swap", board);
    (setup.refill, setup.shuffle) = (false, false);
    setup
}

pub(crate) fn sized(mode: &str, width: u32, height: u32) -> Setup {
    let mut setup = Setup::default();
    (setup.mode, setup.size) = (mode.to_owned(), Some((width, height)));
    setup
}

pub(crate) fn try_start(setup: &Setup, rules: Toy, seed: u64) -> Result<Game, Vec<Fault>> {
    Game::new(setup, Box::new(rules), &Mechanics::stock(), seed)
}

pub(crate) fn start(setup: &Setup) -> Game {
    try_start(setup, Toy::default(), 1).unwrap()
}

pub(crate) fn play(game: &mut Game, made: &str) -> Vec<Event> {
    game.play(&made.parse().unwrap()).unwrap()
}

/// The board, with rows apart by ` / `.
pub(crate) fn board(game: &Game) -> String {
    game.catalog().rows(game.state().board()).join(" / ")
}

pub(crate) fn random_move(game: &Game, rng: &mut Rng) -> Option<Move> {
    let moves = game.state().legal_moves();
    moves.get(rng.below(moves.len()))
}
