//! Signs that a level cannot be won, found by playing it.
//!
//! The greedy bot plays a few games, and stops as soon as one is won or nothing looks wrong any
//! more, which for most levels is after the first. If something still does, a solver has a short
//! try, since a puzzle may have one line that wins and many that come nowhere. Only what all of
//! these games bear out is reported. It knows no rule of any mod: it reads the goals' counts.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use gridfall_core::{Ending, Fault, Game, Input, Place, Progress, State, Status};

use crate::bot::{is_free, play_listed};
use crate::pace::{move_time, pass_time};
use crate::panics::{catch_panic, is_panic};
use crate::{Bot, Options, Player, SolveError, solve};

const GAMES: u64 = 12;
const MOVES_PER_GAME: u32 = 300;
/// A scripted mode without a limit is slow to play to its end. From this move on, a goal that has
/// advanced counts as within reach.
const MOVES_WITHOUT_LIMIT: u32 = 15;
/// The milliseconds that a move takes on a timed level: faster than people keep up.
const MOVE_TIME: u32 = 500;
/// The positions that the solver may look at.
const EFFORT: u64 = 30_000;
/// Under scripts too slow to play the games in this much processor time, no judgement is made.
/// A busy or suspended machine uses none of it.
const TIME: Duration = Duration::from_secs(10);
/// The same for the solver, which goes by the clock.
const SOLVER_TIME: Duration = Duration::from_secs(20);
/// A goal is within reach once a game has come this share of the way to it.
const NEAR: f64 = 0.5;

/// A warning for each sign that `game`'s level cannot be won, or needs no playing. `deal` is the
/// level's own seed, if it has one. The error is a fault that one of the games ran into.
#[doc(hidden)]
pub fn why_unwinnable(game: &Game, deal: Option<u64>) -> Result<Vec<Fault>, Fault> {
    catch_panic(|| sample(game.fork(), deal))?
}

fn sample(mut game: Game, deal: Option<u64>) -> Result<Vec<Fault>, Fault> {
    let started = ThreadTime::now();
    let seeds = (0..GAMES).map(|number| (number, deal.unwrap_or(number)));
    for (number, seed) in seeds.clone() {
        game.restart(seed)?;
        if let Some(warning) = over_at_once(game.state(), (number > 0).then_some(seed)) {
            return Ok(vec![warning]);
        }
    }
    game.restart(deal.unwrap_or(0))?;
    let first_deal = game.fork();
    let is_open_ended = game.mode().is_some()
        && game.state().moves_left().is_none()
        && game.state().time_left().is_none();
    let mut evidence = Evidence::default();
    let pace = move_time(&game, MOVE_TIME);
    let mut player = Player::paced(Bot::Greedy, &game, pace, Arc::default());
    for (number, seed) in seeds {
        game.restart(seed)?;
        player.begin(number);
        let start = game.state().clone();
        pass_time(&mut game, 0)?;
        evidence.note(&start, game.state());
        for count in 1..=MOVES_PER_GAME {
            if started.elapsed() + time_to_choose(&mut game)? > TIME {
                return Ok(vec![too_slow()]);
            }
            let Some(made) = player.choose(&mut game)? else {
                break;
            };
            play_listed(&mut game, &made)?;
            pass_time(&mut game, pace)?;
            evidence.note(&start, game.state());
            if is_open_ended && count >= MOVES_WITHOUT_LIMIT {
                evidence.note_end(&start, game.state());
            }
            if evidence.warnings(&first_deal).is_empty() {
                return Ok(Vec::new());
            }
        }
        evidence.note_end(&start, game.state());
    }
    let options = Options {
        time: SOLVER_TIME,
        effort: Some(EFFORT),
        stop_when_won: true,
        ..Options::default()
    };
    let began = Instant::now();
    let inputs: Vec<Input> = match solve(&first_deal, &options) {
        Ok(found) if found.status != Status::Won && began.elapsed() >= SOLVER_TIME => {
            return Ok(vec![too_slow()]);
        }
        Ok(found) if found.unwinnable && is_open_ended => {
            return Ok(vec![proven_unwinnable(deal)]);
        }
        Ok(solution) => solution.inputs,
        Err(SolveError::Fault(fault)) if is_panic(&fault) => return Err(fault),
        // A solver also tries boards that no game reaches, so a script's fault there proves nothing.
        _ => return Ok(Vec::new()),
    };
    game.restore(first_deal.state());
    for input in &inputs {
        if game.apply(input).is_ok() {
            evidence.note(first_deal.state(), game.state());
        }
    }
    Ok(evidence.warnings(&first_deal))
}

/// About how long the bot will take over its next move, since it tries each that costs a turn.
fn time_to_choose(game: &mut Game) -> Result<Duration, Fault> {
    let (before, started) = (game.state().clone(), ThreadTime::now());
    let legal = before.legal_moves();
    legal
        .get(0)
        .map_or(Ok(()), |made| play_listed(game, &made))?;
    game.restore(&before);
    let spent = started.elapsed();
    Ok(spent * legal.iter().filter(|made| !is_free(game, made)).count() as u32)
}

fn proven_unwinnable(deal: Option<u64>) -> Fault {
    let seed = deal.unwrap_or(0);
    let message = format!("this level cannot be won: the solver proves it for seed {seed}");
    let help = "the editor's tab Solution follows each change to the board";
    Fault::new(
        Place::Goal {
            index: 0,
            key: None,
        },
        message,
    )
    .with_help(help.to_owned())
}

fn too_slow() -> Fault {
    let message =
        "the scripts are too slow for sample games, so whether this level can be won is unknown";
    Fault::new(Place::Key("rules"), message)
        .with_help("F3 in the game shows the time in each hook".to_owned())
}

/// `seed` is given if other deals have been seen to start well.
fn over_at_once(state: &State, seed: Option<u64>) -> Option<Fault> {
    let (cause, help) = match (state.status(), state.ending()) {
        (Status::Playing, _) => return None,
        (Status::Won, _) => (
            "is won before the first move",
            "change the board or the goals, so that there is something to do",
        ),
        (_, Some(Ending::NoMoves)) => (
            "has no first move",
            "change the board so that a move is open, or leave cells to chance with `?`",
        ),
        _ => (
            "is over before the first move",
            "its rules end it as soon as it is dealt",
        ),
    };
    let deal = seed.map(|seed| format!(" when it is dealt from seed {seed}"));
    let message = format!("this level {cause}{}", deal.unwrap_or_default());
    Some(Fault::new(Place::Key("board"), message).with_help(help.to_owned()))
}

/// What the games so far have shown.
#[derive(Default)]
struct Evidence {
    won: bool,
    /// A move has scored, or changed the number of pieces.
    had_effect: bool,
    /// For each goal, the greatest share of the way to it that a game came, and its counts then.
    nearest: Vec<(f64, Progress)>,
}

impl Evidence {
    fn note(&mut self, start: &State, now: &State) {
        let pieces = |state: &State| state.board().occupied().len();
        self.won |= now.status() == Status::Won;
        self.had_effect |= now.score() != start.score() || pieces(now) != pieces(start);
        self.nearest
            .resize(now.goals().len(), (f64::MIN, Progress::default()));
        for ((first, goal), nearest) in start.goals().iter().zip(now.goals()).zip(&mut self.nearest)
        {
            let way = goal.need as f64 - first.have as f64;
            let share = match goal.met || way == 0.0 {
                true => 1.0,
                false => (goal.have as f64 - first.have as f64) / way,
            };
            if share > nearest.0 {
                *nearest = (share, *goal);
            }
        }
    }

    /// A game that was stopped might have gone on to any goal that it was advancing.
    fn note_end(&mut self, start: &State, end: &State) {
        for ((first, goal), nearest) in start.goals().iter().zip(end.goals()).zip(&mut self.nearest)
        {
            if end.status() == Status::Playing && goal.have != first.have {
                nearest.0 = 1.0;
            }
        }
    }

    /// What still looks wrong with `game`, which is at its start.
    fn warnings(&self, game: &Game) -> Vec<Fault> {
        if self.won {
            return Vec::new();
        }
        let far = (0..)
            .zip(&self.nearest)
            .filter(|(_, (share, _))| *share < NEAR);
        let far = far.map(|(index, (_, Progress { have, need, .. }))| {
            let message = format!(
                "sample games come nowhere near this goal: the best reached {have} of {need}"
            );
            let help = "lower it, or allow more moves; `gridfall tune` finds numbers that fit";
            Fault::new(Place::Goal { index, key: None }, message).with_help(help.to_owned())
        });
        let mut warnings = cut_off_pieces(game);
        warnings.extend(far.chain(self.pointless(game)));
        warnings
    }

    /// A mode that a script defines may be won in ways that bots cannot aim at.
    fn pointless(&self, game: &Game) -> Option<Fault> {
        let (catalog, mechanic) = (game.catalog(), game.mechanic());
        let is_scripted = catalog
            .modes
            .iter()
            .any(|mode| mode.name == mechanic.name());
        if self.had_effect || is_scripted || !catalog.goals.is_empty() {
            return None;
        }
        let message =
            "nothing wins this level: it has no goal, and no sample game scored or was won";
        let own = mechanic.defaults().rules.join("\", \"");
        let help =
            format!("add a goal, or list the mode's own rules first: `rules = [\"{own}\", ...]`");
        Some(Fault::new(Place::Key("rules"), message).with_help(help))
    }
}

fn cut_off_pieces(game: &Game) -> Vec<Fault> {
    let warning = |cell| {
        let name = &game
            .catalog()
            .piece(game.state().board().piece(cell)?.kind)
            .name;
        let fault = Fault::new(
            Place::Cell(cell),
            format!("the {name} at {cell} cannot reach an exit"),
        );
        Some(fault.with_help(
            "add a cell that it can fall into to `exits`, or open a way to one".to_owned(),
        ))
    };
    game.table()
        .cut_off_from_exits()
        .iter()
        .filter_map(warning)
        .collect()
}
