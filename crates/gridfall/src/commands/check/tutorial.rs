//! Whether a level's tutorial can be followed.

use gridfall_core::{Fault, Game, MoveError, Place, Rng};

/// The deals that a level without a seed of its own is tried on.
const DEALS: u64 = 24;

/// A warning for the first step that a player may be unable to follow. `deal` is the level's own
/// seed, if it has one. Where a step allows any move, one is made at random.
pub(super) fn broken_step(game: &mut Game, deal: Option<u64>) -> Result<Option<Fault>, Fault> {
    let steps = game.setup().tutorial.len();
    let tries = if steps == 0 { 0 } else { DEALS };
    let mut broken = Vec::new();
    for number in 0..tries {
        game.restart(deal.unwrap_or(number))?;
        broken.extend(follow(game, steps, &mut Rng::new(number))?);
    }
    let Some((index, cause)) = broken.iter().min().cloned() else {
        return Ok(None);
    };
    let failures = broken.iter().filter(|(at, _)| *at == index).count() as u64;
    let (message, help) = match (failures == tries, deal) {
        (true, _) => (cause, "`gridfall run` shows the board and its legal moves"),
        (false, None) => (
            format!("in {failures} of {tries} trials, {cause}"),
            "write the gems that it needs on the board, or give the level a `seed`",
        ),
        (false, Some(_)) => (
            format!("in {failures} of {tries} trials, {cause}"),
            "give each step before it a `move`",
        ),
    };
    let fault = Fault::new(Place::Entry("tutorial", index), message);
    Ok(Some(fault.with_help(help.to_owned())))
}

/// The step at which this game goes wrong, and how.
fn follow(game: &mut Game, steps: usize, rng: &mut Rng) -> Result<Option<(usize, String)>, Fault> {
    for index in 0..steps {
        let Some(step) = game.tutorial_step().cloned() else {
            return Ok(Some((index, "the game is over before this step".into())));
        };
        let legal = game.state().legal_moves();
        let Some(made) = step.only_move.or(legal.get(rng.below(legal.len()))) else {
            break;
        };
        match game.step(&made) {
            Ok(()) => {}
            Err(MoveError::Fault(fault)) => return Err(fault),
            Err(error) => {
                return Ok(Some((
                    index,
                    format!("this step's move cannot be made: {error}"),
                )));
            }
        }
    }
    Ok(None)
}
