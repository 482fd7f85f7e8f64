//! The time that passes between the moves of a bot or a solver.

use gridfall_core::{Fault, Game, MoveError, Status};

/// The most ticks spent in waiting for a legal move: a minute of the fastest timer.
const MOST_IDLE_TICKS: u32 = 6000;
/// The least that a move takes under a fast timer, unless the rules say otherwise.
const QUICKEST: u32 = 100;

/// Whether the game goes on by itself, between moves.
pub(crate) fn is_real_time(game: &Game) -> bool {
    !game.catalog().timers.is_empty()
}

/// Whether time matters in the game: it has a timer or a time limit.
#[doc(hidden)]
pub fn keeps_time(game: &Game) -> bool {
    is_real_time(game) || game.state().time_left().is_some()
}

/// The milliseconds that a move takes: what the level or its rules say, or else few enough to keep up with
/// their timers, or else `usual`.
pub(crate) fn move_time(game: &Game, usual: u32) -> u32 {
    let catalog = game.catalog();
    let fastest = catalog.timers.iter().min();
    let to_keep_up = fastest.map(|&every| every.min(usual).max(QUICKEST));
    catalog.move_time.or(to_keep_up).unwrap_or(usual)
}

/// Lets `milliseconds` pass, and then more while there is no legal move. Gives the time asked
/// for in all, which may be more than the game lasted. A fault is not rolled back.
#[doc(hidden)]
pub fn pass_time(game: &mut Game, milliseconds: u32) -> Result<u64, Fault> {
    wait(game, milliseconds.into())?;
    let mut waited = u64::from(milliseconds);
    for _ in 0..MOST_IDLE_TICKS {
        let is_idle = game.state().legal_moves().is_empty();
        let Some(quiet) = game.quiet_time().filter(|_| is_idle) else {
            break;
        };
        wait(game, quiet)?;
        waited += quiet;
    }
    Ok(waited)
}

/// `milliseconds` as waits that `game` accepts.
pub(crate) fn waits(game: &Game, milliseconds: u64) -> impl Iterator<Item = u32> + use<> {
    let longest = u64::from(game.longest_wait().max(1));
    (0..milliseconds.div_ceil(longest))
        .map(move |nth| longest.min(milliseconds - nth * longest) as u32)
}

fn wait(game: &mut Game, milliseconds: u64) -> Result<(), Fault> {
    for part in waits(game, milliseconds) {
        if game.state().status() != Status::Playing {
            break;
        }
        if let Err(MoveError::Fault(fault)) = game.wait_without_rollback(part) {
            return Err(fault);
        }
    }
    Ok(())
}
