//! The collapse solver: the best score that can be found, under the level's own scoring.
//!
//! A plain board is searched in a bit-packed model: first by ever wider beams, which settle small
//! boards outright, then by nested playouts. Holes, blockers, a move limit, or a script that pays
//! by more than a group's size and colour leave the work to the search through the real engine.

mod beam;
mod labels;
mod layer;
mod mask;
mod measures;
mod nested;
mod playout;
mod position;
mod probe;
mod scoring;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod value;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridfall_core::{CellSet, Color, Ending, Game, Move, State, Status};
use rustc_hash::FxHashMap;

use self::nested::Nested;
use self::position::{COLORS, Counts, Position, Spot};
use self::probe::ScoringProbe;
use self::scoring::{Scoring, SearchHost, TapLine};
use super::Solver;
use super::generic::{self, Guide, Outlook};
use super::search::{Aim, Search, lock};

pub(super) const MODE: &str = "collapse";

pub(super) const SOLVER: Solver = Solver {
    aim: Aim::Score,
    pace: 0,
    run,
    rewards_retrying: |_| false,
};

/// The model's share of the budget on a level whose goals it cannot see.
const SHARE_WITH_GOALS: f64 = 0.4;
/// The share of the model's time after which only the best line's ending is worked on.
const POLISH_FROM: f64 = 0.93;
/// Random lines on which the model and the engine must agree before the model is trusted.
const TRIAL_LINES: usize = 4;

fn run(game: &mut Game, search: &Search) {
    let probe = ScoringProbe::new(&search.start);
    let scoring = probe.scoring(game, || search.budget.in_grace());
    let moves = search
        .start
        .moves_left()
        .map_or(usize::MAX, |left| left as usize);
    // No game is longer than half its tiles, and good ones are far shorter.
    let limited = moves < search.start.board().occupied().len() / 2;
    if let Some(position) = probe
        .position()
        .filter(|_| moves >= search.start.board().occupied().len() / 4)
    {
        let mut model = ModelSearch {
            search,
            probe: &probe,
            position,
            scoring: scoring.clone(),
            win_bonus: 0,
            share: 1.0,
            best: Mutex::new(None),
            retired: AtomicBool::new(false),
        };
        model.run(game, limited);
    }
    if search.budget.remains() || !search.has_line() {
        generic::run(
            game,
            search,
            &Groups {
                scoring,
                colors: probe.colors(),
                limited,
            },
        );
    }
}

/// The search in the bit-packed model.
struct ModelSearch<'a> {
    search: &'a Search<'a>,
    probe: &'a ScoringProbe<'a>,
    position: Position,
    scoring: Scoring,
    /// Added to the points of a winning end, where the goals ask for something other than points.
    win_bonus: i64,
    /// The share of the budget that the model may use.
    share: f64,
    best: Mutex<Option<TapLine>>,
    /// The model is of no more use: the engine did not do what it foresaw, or it has seen every line.
    retired: AtomicBool,
}

impl ModelSearch<'_> {
    fn run(&mut self, game: &mut Game, limited: bool) {
        let mut engine = EngineLink::new(self, game);
        let mut only_points = !limited;
        for line in nested::samples(&self.position, &self.scoring, &mut engine, TRIAL_LINES) {
            engine.check(&line);
            let end = engine.game.state();
            only_points &= end.goals().iter().all(|goal| goal.have == end.score());
        }
        if !only_points {
            self.share = SHARE_WITH_GOALS;
            self.win_bonus = self.scoring.scale(&self.position.counts()) as i64 + 1;
            self.scoring.clearing += self.win_bonus as f32;
        }
        // The model plays every board out, and sees neither a goal met early nor a script's memory.
        let sees_all = only_points && game.catalog().goals.iter().all(|goal| goal.at_end);
        self.search.on_each_thread(game, |game, thread| {
            let mut engine = EngineLink::new(self, game);
            if thread == 0 {
                self.widen_beams(&mut engine, sees_all);
            }
            if engine.proceed(0) {
                Nested::new(&self.position, &self.scoring, &mut engine, thread as u64)
                    .search(POLISH_FROM);
            }
            self.polish(&mut engine, thread);
        });
    }

    fn widen_beams(&self, engine: &mut EngineLink, sees_all: bool) {
        // Beams are the better search on a small board, and playouts on a large one.
        let share = if self.position.tiles().count() <= 120 {
            0.5
        } else {
            0.04
        };
        let mut width = 1;
        while width <= beam::WIDEST && engine.proceed(0) {
            let before = engine.used();
            let result = beam::search(&self.position, &self.scoring, width, engine);
            let Some(line) = result.best else { return };
            engine.found(&line);
            if result.exhaustive {
                let forgetful = engine.check(&line)
                    && engine.game.state().memory().eq(self.search.start.memory());
                if sees_all && forgetful && !self.retired.load(Relaxed) {
                    self.search.prove(engine.game.state());
                }
                self.retired.store(true, Relaxed);
            }
            if engine.used() + 4.0 * (engine.used() - before) > share {
                return;
            }
            width *= 4;
        }
    }

    /// Spends what is left of the budget on other endings for the best line.
    fn polish(&self, engine: &mut EngineLink, thread: usize) {
        let mut rng = super::split_mix::SplitMix::new(!(thread as u64));
        let mut width = 8;
        while engine.proceed(0) {
            let Some(best) = lock(&self.best).clone() else {
                return;
            };
            let (share, before) = (rng.between(0.25, 0.7), engine.used());
            if let Some(line) =
                beam::refinish(&self.position, &self.scoring, &best, share, width, engine)
            {
                engine.found(&line);
            }
            if 8.0 * (engine.used() - before) < 1.0 - POLISH_FROM {
                width = (2 * width).min(beam::WIDEST / self.search.threads());
            }
        }
    }
}

/// One thread's link from the model to the real game.
struct EngineLink<'a> {
    model: &'a ModelSearch<'a>,
    game: &'a mut Game,
    /// End-of-board points, by the tiles left.
    endings: FxHashMap<Counts, i64>,
}

impl<'a> EngineLink<'a> {
    fn new(model: &'a ModelSearch<'a>, game: &'a mut Game) -> Self {
        Self {
            model,
            game,
            endings: FxHashMap::default(),
        }
    }

    /// Submits `line`, and says whether the engine played all of it to the score foreseen.
    fn check(&mut self, line: &TapLine) -> bool {
        let ModelSearch {
            search,
            probe,
            win_bonus,
            retired,
            ..
        } = self.model;
        let moves: Vec<_> = line
            .taps
            .iter()
            .map(|&spot| Move::tap(probe.cell(spot)))
            .collect();
        let made = search.submit(self.game, &moves);
        let end = self.game.state();
        let missed = line
            .points
            .saturating_sub(end.score().saturating_sub(search.start.score()));
        let agreed = made == Some(moves.len())
            && end.status() != Status::Playing
            && [0, *win_bonus].contains(&missed);
        let cut_short =
            made.is_some() && matches!(end.ending(), Some(Ending::Goals | Ending::OutOfMoves));
        if !agreed && !cut_short {
            retired.store(true, Relaxed);
        }
        agreed
    }
}

impl SearchHost for EngineLink<'_> {
    fn ending(&mut self, before: &Position, spot: Spot, left: &Counts) -> i64 {
        /// Bounds the memory on boards with many colours.
        const MOST_ENDINGS: usize = 400_000;
        if let Some(&points) = self.endings.get(left) {
            return points;
        }
        let ModelSearch {
            search,
            probe,
            scoring,
            win_bonus,
            retired,
            ..
        } = self.model;
        // A slow script may make many of these in a row take longer than the search has.
        if !search.budget.in_grace() {
            return 0;
        }
        let Some(answer) = probe.play(self.game, before, spot) else {
            retired.store(true, Relaxed);
            return 0;
        };
        let color = before.color(spot);
        let group = scoring.group[color][usize::from(before.counts()[color] - left[color])];
        let bonus = if answer.status == Status::Won {
            *win_bonus
        } else {
            0
        };
        let points = answer.points.saturating_sub(group).saturating_add(bonus);
        if self.endings.len() == MOST_ENDINGS {
            self.endings.clear();
        }
        self.endings.insert(*left, points);
        points
    }

    fn proceed(&mut self, positions: u64) -> bool {
        let ModelSearch {
            search,
            retired,
            share,
            ..
        } = self.model;
        search.budget.spend(positions)
            && !retired.load(Relaxed)
            && (*share == 1.0 || self.used() < 1.0)
    }

    fn found(&mut self, line: &TapLine) {
        let mut best = lock(&self.model.best);
        if best.as_ref().is_none_or(|best| line.points > best.points) {
            *best = Some(line.clone());
            drop(best);
            self.check(line);
        }
    }

    fn used(&self) -> f64 {
        self.model.search.budget.used() / self.model.share
    }
}

/// Steers the search through the real engine towards big groups, and away from lone tiles.
struct Groups {
    scoring: Scoring,
    colors: [Color; COLORS],
    /// The moves may run out before the tiles do.
    limited: bool,
}

impl Guide for Groups {
    fn outlook(&self, state: &State) -> Outlook {
        let board = state.board();
        let worth = |color: usize, tiles: usize| {
            let potential = &self.scoring.potential[color];
            f64::from(potential[tiles.min(potential.len() - 1)])
        };
        let (mut ready, mut grouped) = (Vec::with_capacity(64), CellSet::EMPTY);
        for group in board.groups() {
            let color = group.first().and_then(|cell| board.color(cell));
            let color = self.colors.iter().position(|&known| Some(known) == color);
            ready.push(color.map_or(0.0, |color| worth(color, group.len())));
            grouped |= group;
        }
        let moves = state.moves_left().map_or(usize::MAX, |left| left as usize);
        if moves < ready.len() {
            ready.select_nth_unstable_by(moves, |a, b| b.total_cmp(a));
            ready.truncate(moves);
        }
        let ready: f64 = ready.iter().sum();
        let gathered: f64 = (0..COLORS)
            .map(|color| worth(color, board.of_color(self.colors[color]).len()))
            .sum();
        let reach = if self.limited {
            (4.0 * moves as f64 / board.occupied().len().max(1) as f64).min(1.0)
        } else {
            1.0
        };
        let lone = (board.colored() - grouped).len() as f64;
        Outlook {
            points: ready + 0.4 * reach * (gathered - ready),
            moves: -0.3 * reach * lone,
        }
    }

    fn runs_out(&self) -> bool {
        true
    }
}
