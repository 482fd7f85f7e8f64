//! The sliding puzzle's solver: a solution at once, then a shorter one, then the shortest.

mod cache;
mod construct;
mod optimal;
mod patterns;
mod puzzle;
mod shorten;
#[cfg(test)]
mod tests;

use std::time::Duration;

use gridfall_core::{Cell, Ending, Game, Move, State, Status};

pub use self::cache::finish_saving_tables;
use self::optimal::{Conflicts, Estimate, shortest};
use self::patterns::MOST_CELLS;
use self::puzzle::{Path, Puzzle};
use super::Solver;
use super::generic::{self, Guide};
use super::search::{Aim, Search};

pub(super) const MODE: &str = "slide";

pub(super) const SOLVER: Solver = Solver {
    aim: Aim::FewestMoves,
    pace: 0,
    run,
    // The tables may be ready by now, and each move makes the proof easier.
    rewards_retrying: |game| game.state().board().cells().len() <= MOST_CELLS,
};

/// No proof is to be had for a scrambled board past sixteen cells, and more time than this, or
/// more positions, takes little more off its solution.
const SHORTENING_TIME: Duration = Duration::from_millis(500);
const SHORTENING_POSITIONS: u64 = 10_000_000;
/// Positions for a first try at a proof, which spares easy boards the wait for tables.
const FIRST_TRY: u64 = 8_000;
/// Positions for a proof that has no tables to help it.
const UNAIDED_TRY: u64 = 2_000_000;
/// A search of fewer positions would be over long before its tables were built.
const WORTH_TABLES: u64 = 500_000;

fn run(game: &mut Game, search: &Search) {
    let modelled = read(&search.start).is_some_and(|puzzle| {
        let mut model = SlideSearch {
            game,
            search,
            best: None,
            puzzle: &puzzle,
        };
        model.run().is_ok()
    });
    if !modelled {
        generic::run(game, search, &Unguided);
    }
}

/// The rules want something other than the tiles in order, so only their goals can steer.
struct Unguided;

impl Guide for Unguided {}

fn read(state: &State) -> Option<Puzzle> {
    let board = state.board();
    let gap = u8::try_from(board.cells().len() - 1).ok()?;
    let home = |cell| {
        board
            .piece(cell)
            .map_or(Some(gap), |tile| tile.value.checked_sub(1))
    };
    let tiles = board.reading_order().map(home).collect::<Option<_>>()?;
    Puzzle::new(board.width().into(), board.height().into(), tiles)
}

/// The engine did not end the game when the tiles were in order.
struct Refuted;

struct SlideSearch<'a> {
    game: &'a mut Game,
    search: &'a Search<'a>,
    puzzle: &'a Puzzle,
    best: Option<Path>,
}

impl SlideSearch<'_> {
    fn run(&mut self) -> Result<(), Refuted> {
        let (puzzle, budget) = (self.puzzle, &self.search.budget);
        self.offer(construct::construct(puzzle, &[]))?;
        let conflicts = Conflicts::new(puzzle);
        if puzzle.cells() > MOST_CELLS {
            self.shorten(usize::MAX)?;
            self.prove(&conflicts, UNAIDED_TRY)?;
            return Ok(());
        }
        self.shorten(16)?;
        if self.prove(&conflicts, FIRST_TRY)? || !budget.remains() {
            return Ok(());
        }
        let (width, height) = (puzzle.width, puzzle.height);
        if budget.effort().is_some_and(|effort| effort < WORTH_TABLES) {
            self.shorten(64)?;
            self.prove(&conflicts, u64::MAX)?;
            return Ok(());
        }
        // A narrow board may never be proven, and the tables may come too late for a hint.
        let waiting = !cache::ready(width, height, self.search) && budget.effort().is_none();
        if waiting || width.min(height) == 2 {
            self.shorten(4096)?;
        } else if budget.effort().is_some() {
            self.shorten(64)?;
        }
        if let Some(patterns) = cache::patterns(width, height, self.search) {
            self.prove(&*patterns, u64::MAX)?;
        }
        Ok(())
    }

    /// Runs ever wider beams, up to `widest`, for as long as the next one is likely to finish.
    fn shorten(&mut self, widest: usize) -> Result<(), Refuted> {
        let budget = &self.search.budget;
        let used = || {
            match budget.effort() {
                Some(_) => budget.positions() as f64 / SHORTENING_POSITIONS as f64,
                None => budget.elapsed().div_duration_f64(SHORTENING_TIME),
            }
            .max(budget.used() / 0.7)
        };
        let mut width = 16;
        while width <= widest && budget.remains() {
            let before = used();
            let path = shorten::shorten(self.puzzle, width, budget, || {
                budget.remains() && used() < 1.2
            });
            let growth = ((1.0 - used()) / (used() - before).max(1e-9)).min(4.0);
            let least = Conflicts::new(self.puzzle).least(self.puzzle);
            let unbeatable = path.len() <= least;
            self.offer(path)?;
            if growth < 1.5 || unbeatable || width > 20_000 {
                break;
            }
            width = (width as f64 * growth) as usize;
        }
        Ok(())
    }

    /// Looks for the shortest solution, and says whether it was found.
    fn prove(&mut self, estimate: &impl Estimate, most: u64) -> Result<bool, Refuted> {
        let known = self.best.as_deref().unwrap_or_default();
        // Far from the solution the bound is too weak to be worth the time.
        if self.puzzle.cells() > MOST_CELLS && known.len() > estimate.least(self.puzzle) + 16 {
            return Ok(false);
        }
        let Some(path) = shortest(self.puzzle, estimate, known, &self.search.budget, most) else {
            return Ok(false);
        };
        let used = self.search.start.moves_used() as usize + path.len();
        self.submit(&path)?;
        let end = self.game.state();
        if end.status() != Status::Lost && end.moves_used() as usize == used {
            self.search.prove(end);
        }
        Ok(true)
    }

    fn offer(&mut self, path: Path) -> Result<(), Refuted> {
        if self
            .best
            .as_ref()
            .is_none_or(|best| path.len() < best.len())
        {
            self.submit(&path)?;
            self.best = Some(path);
        }
        Ok(())
    }

    fn submit(&mut self, path: &[u8]) -> Result<(), Refuted> {
        let width = self.puzzle.width as u8;
        let taps: Vec<_> = path
            .iter()
            .map(|cell| Move::tap(Cell::new(cell % width, cell / width)))
            .collect();
        self.search.submit(self.game, &taps).ok_or(Refuted)?;
        let end = self.game.state();
        match (end.status(), end.ending()) {
            // Too long a line for the move limit says nothing against the model.
            (Status::Won | Status::Finished, _) | (_, Some(Ending::OutOfMoves)) => Ok(()),
            (Status::Playing | Status::Lost, _) => Err(Refuted),
        }
    }
}
