//! Small native rules that between them give every event and use every gesture.

use std::sync::Arc;

use gridfall_core::{
    Catalog, Cause, Cell, CellSet, Color, Event, Fault, Finale, Game, Gesture, GoalInfo, LayerType,
    Match, Mechanics, ModeType, Move, Moves, Piece, PieceType, Progress, Rules, Setup, Side,
    Subject, Table, Trigger, Wave,
};

#[derive(Clone)]
struct Sample(Arc<Catalog>);

pub(crate) fn rules() -> Box<dyn Rules> {
    Box::new(Sample(Arc::new(catalog())))
}

/// A game of `board`. With `red`, that many red gems win it.
pub(crate) fn game(mode: &str, board: &str, red: Option<i64>) -> Game {
    game_with(mode, board, red, |_| {})
}

pub(crate) fn game_with(
    mode: &str,
    board: &str,
    red: Option<i64>,
    adjust: impl FnOnce(&mut Setup),
) -> Game {
    let (mut setup, mut catalog) = (Setup::default(), catalog());
    setup.mode = mode.into();
    setup.set_board(&board.replace('/', "\n"));
    if let Some(count) = red {
        let mut goal = GoalInfo::default();
        goal.icon = Some("R".into());
        catalog.goals.push(goal);
        setup.goals.push(Default::default());
        setup.stars = vec![count];
    }
    adjust(&mut setup);
    Game::new(
        &setup,
        Box::new(Sample(Arc::new(catalog))),
        &Mechanics::stock(),
        7,
    )
    .expect("the level is sound")
}

fn catalog() -> Catalog {
    let mut catalog = Catalog::default();
    for (name, badge) in [
        ("row", "row"),
        ("cross", "column"),
        ("bomb", "bomb"),
        ("zap", "prism"),
        ("dart", "countdown"),
    ] {
        let mut piece = PieceType::new(name);
        (piece.special, piece.look.badge) = (true, Some(badge.into()));
        piece.triggers.insert(Trigger::Fire);
        catalog.declare_piece(piece).unwrap();
    }
    let mut blocker = PieceType::new("crate");
    (blocker.colored, blocker.gem, blocker.movable, blocker.falls) = (false, false, false, false);
    (blocker.brittle, blocker.value, blocker.look.art) = (true, 3, Some("crate-{hp}".into()));
    catalog.declare_piece(blocker).unwrap();
    let mut jelly = LayerType::new("jelly");
    jelly.look.art = Some("jelly-{hp}".into());
    catalog.declare_layer(jelly).unwrap();
    let mut lock = LayerType::new("lock");
    (lock.side, lock.holds, lock.shields) = (Side::Over, true, true);
    catalog.declare_layer(lock).unwrap();
    let mut chain = ModeType::new("chain", Gesture::Path);
    chain.matches = false;
    catalog.modes = vec![ModeType::new("shift", Gesture::Line), chain];
    catalog
}

impl Rules for Sample {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn catalog(&self) -> Arc<Catalog> {
        self.0.clone()
    }

    fn special_for(
        &mut self,
        _: &mut Table,
        found: &Match,
    ) -> Result<Option<(Cell, Piece)>, Fault> {
        let kind = self
            .0
            .find_piece(if found.crossed { "bomb" } else { "row" })
            .filter(|_| found.cells.len() > 3);
        Ok(kind.map(|kind| (found.cell, self.0.new_piece(kind, Some(found.color)))))
    }

    fn score(&mut self, table: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        let cleared = i64::from(wave.cleared);
        Ok(cleared
            * if table.setup().mode == "collapse" {
                5 * cleared
            } else {
                10 * i64::from(wave.combo)
            })
    }

    fn piece_points(&mut self, table: &mut Table, index: u32) -> Result<Option<i64>, Fault> {
        Ok((table.setup().mode == "collapse").then_some(10 * i64::from(index) + 5))
    }

    fn react(
        &mut self,
        table: &mut Table,
        _: Trigger,
        subject: Subject,
        _: Cause,
    ) -> Result<(), Fault> {
        let Subject::Piece(cell, piece) = subject else {
            return Ok(());
        };
        let (x, y) = (i64::from(cell.x()), i64::from(cell.y()));
        let row = CellSet::rectangle(0, y, 15, y);
        let (cells, effect) = match self.0.piece(piece.kind).name.as_str() {
            "row" => (row, "beam"),
            "cross" => (row | CellSet::rectangle(x, 0, x, 15), "beam"),
            "bomb" => (CellSet::rectangle(x - 1, y - 1, x + 1, y + 1), "shock"),
            "zap" => (table.board().of_color(Color::Blue), "arcs"),
            _ => (CellSet::of(Cell::new(1, 1)), "missile"),
        };
        let cells = cells & table.board().cells();
        table.blast(cells);
        table.emit(|| Event::Blasted {
            from: cell,
            cells,
            effect: effect.into(),
        });
        Ok(())
    }

    fn finale(&mut self, table: &mut Table, _: Finale) -> Result<bool, Fault> {
        if table.setup().mode == "collapse" {
            let steps: Vec<_> = table
                .board()
                .occupied()
                .iter()
                .zip((1..).map(|n: i64| (2000 - 20 * n * n).max(0)))
                .collect();
            let bonus = steps.last().map_or(2000, |step| step.1);
            table.emit(|| Event::Countdown { start: 2000, steps });
            table.add_score(bonus, None);
        }
        Ok(false)
    }

    fn act(&mut self, table: &mut Table, _: gridfall_core::Moment) -> Result<(), Fault> {
        let board = table.board();
        let tiles = board
            .reading_order()
            .zip(1..=255)
            .take(board.cells().len() - 1);
        if tiles
            .into_iter()
            .all(|(cell, number)| board.piece(cell) == Some(Piece::tile(number)))
        {
            table.win();
        }
        Ok(())
    }

    fn goal(&mut self, table: &mut Table, _: usize) -> Result<Progress, Fault> {
        let (have, need) = (
            table.state().collected_color(Color::Red).into(),
            table.setup().stars[0],
        );
        Ok(Progress {
            have,
            need,
            met: have >= need,
        })
    }

    fn list_moves(&mut self, table: &mut Table, moves: &mut Moves) -> Result<(), Fault> {
        if table.setup().mode == "shift" {
            moves.add(Gesture::Line, Move::drag(Cell::new(0, 0), Cell::new(1, 0)));
        } else {
            moves.add(Gesture::Path, "0,1-0,2".parse().unwrap());
        }
        Ok(())
    }

    fn allows(&mut self, table: &mut Table, made: &Move) -> Result<bool, Fault> {
        let alike = made
            .cells()
            .iter()
            .all(|&cell| table.board().color(cell) == table.board().color(made.first()));
        Ok(if table.setup().mode == "shift" {
            made.first().y() == made.last().y()
        } else {
            alike && made.cells().len() > 2
        })
    }

    fn play(&mut self, table: &mut Table, made: &Move) -> Result<(), Fault> {
        if table.setup().mode == "chain" {
            table.clear(made.cells().iter().copied().collect());
        } else {
            let (width, y) = (table.board().width(), made.first().y());
            let shift = width + made.last().x() - made.first().x();
            table.rearrange(
                &(0..width)
                    .map(|x| (Cell::new(x, y), Cell::new((x + shift) % width, y)))
                    .collect::<Vec<_>>(),
            );
        }
        Ok(())
    }
}
