//! What `play`, `run` and `render` share: the flags that say which position, and how large.

use gridfall_content::{Diagnostic, Diagnostics, Level, LevelId};
use gridfall_core::{Event, Game, Input, MAX_SIDE, MoveError, Scene};
use gridfall_session::Start;

use super::legal_moves;
use crate::cli::{CommandResult, Failure, report};

/// The flags that lead to one position of a level.
#[derive(clap::Args)]
pub(super) struct MoveArgs {
    /// The moves to make: "3,4-4,4 0,7-0,6" swaps, "3,4" taps, "left" is a direction,
    /// "shuffle" and "hammer@3,4" are actions, "+1500ms" waits
    #[arg(
        long,
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    moves: String,
    /// The seed [default: the level's, else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl MoveArgs {
    pub(super) fn seed(&self, level: &Level) -> u64 {
        self.seed.or(level.seed).unwrap_or_default()
    }

    pub(super) fn inputs(&self) -> CommandResult<Vec<Input>> {
        Input::parse_all(&self.moves).map_err(|error| Failure::error(format!("--moves: {error}")))
    }

    /// Makes the moves, and gives the events of each.
    pub(super) fn play(&self, level: &Level, game: &mut Game) -> CommandResult<Vec<Vec<Event>>> {
        let inputs = self.inputs()?;
        let play = |(number, input): (usize, &Input)| {
            game.apply(input).map_err(|error| match error {
                MoveError::Fault(fault) => {
                    note!("move {number}, `{input}`, failed:");
                    level.explain(&fault).into()
                }
                refusal => {
                    let help = match input {
                        Input::Move(made) => legal_moves::help(game, made),
                        Input::Wait(_) => None,
                    };
                    Diagnostic::error(format!("move {number}, `{input}`, is illegal: {refusal}"))
                        .maybe_help(help)
                        .into()
                }
            })
        };
        (1..).zip(&inputs).map(play).collect()
    }
}

/// Warns of the faults in what `events` showed and in what `game` shows now, which leave the game
/// as good as it was. Gives the scene and the stars.
pub(super) fn show(level: &Level, game: &mut Game, events: &[Vec<Event>]) -> (Scene, u8) {
    let mut faults = game.action_views().1;
    for event in events.iter().flatten() {
        if let Event::Scene(passed) = event {
            faults.extend_from_slice(&passed.faults);
        }
    }
    let scene = game.scene();
    faults.extend_from_slice(&scene.faults);
    let stars = game.stars().map_err(|fault| faults.push(fault));
    let warnings: Diagnostics = faults
        .iter()
        .map(|fault| level.explain(fault).warning())
        .collect();
    report(&warnings);
    (scene, stars.unwrap_or(0))
}

/// The flags that deal a level otherwise than its file says.
#[derive(clap::Args)]
pub(super) struct DealArgs {
    /// Columns and rows, 2 to 16 each, in place of the level's board
    #[arg(long, value_name = "CxR", value_parser = cells, requires = "level")]
    size: Option<(u32, u32)>,
    /// The stage at which to enter a run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "level")]
    stage: Option<u32>,
}

impl DealArgs {
    pub(super) fn start(&self, level: LevelId, seed: Option<u64>) -> Start {
        let mut start = Start::new(level);
        (start.seed, start.size) = (seed, self.size);
        match self.stage {
            Some(stage) => start.at_stage(stage.into()),
            None => start,
        }
    }

    pub(super) fn apply(&self, level: &mut Level) {
        level.setup = self.start(level.id.clone(), None).setup(level);
    }
}

/// `--stage`, for the commands that take several levels.
#[derive(clap::Args)]
pub(super) struct StageArgs {
    /// The stage at which to enter a run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    stage: Option<u32>,
}

impl StageArgs {
    pub(super) fn apply(&self, level: &mut Level) {
        DealArgs {
            size: None,
            stage: self.stage,
        }
        .apply(level);
    }
}

fn cells(text: &str) -> Result<(u32, u32), String> {
    pair(text, 2, MAX_SIDE.into(), "4x3")
}

pub(super) fn pixels(text: &str) -> Result<(u32, u32), String> {
    pair(text, 64, 8192, "1280x720")
}

fn pair(text: &str, least: u32, most: u32, example: &str) -> Result<(u32, u32), String> {
    let number = |part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
    };
    let parts = text.split_once(['x', 'X', '×']);
    parts
        .and_then(|(first, second)| number(first).zip(number(second)))
        .ok_or_else(|| format!("give two numbers from {least} to {most}, such as {example}"))
}
