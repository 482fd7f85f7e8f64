//! Running a level's hooks, since a script can compile and still be wrong.

use gridfall_content::{Assets, Diagnostic, Diagnostics, Level};
use gridfall_core::{Event, Fault, Game, MoveError, Place, Rng};
use gridfall_solve::{Playtest, keeps_time, pass_time, why_unwinnable};

use super::art;
use super::shown::Shown;

const GAMES: u64 = 4;
const MOVES: usize = 80;
const IDLE_TICKS: u32 = 400;

/// What trying each hook and playing a few short random games turns up. A level that someone
/// wrote is also judged as a design; one that was made up to run a mod's hooks is not.
pub(super) fn faults(
    level: &Level,
    assets: &Assets,
    is_written: bool,
) -> Result<Vec<Diagnostic>, Diagnostics> {
    let first_seed = level.seed.unwrap_or_default();
    let (mut game, scripts) = (level.game(first_seed)?, level.scripts(&level.setup)?);
    let (mut dealt, mut shown) = (game.fork(), Shown::default());
    let mut found = scripts.check(&mut game);
    found.warnings.extend(art::hidden_hit_points(&mut game));
    let idle = level
        .idle_settings(&game)
        .into_iter()
        .filter(|_| is_written);
    // After one fault, the games would only find it again, perhaps slowly.
    if found.errors.is_empty() {
        let played =
            (0..GAMES).try_for_each(|n| play(&mut game, first_seed.wrapping_add(n), &mut shown));
        found.errors.extend(played.err());
        found.errors.extend(shown.faults);
    }
    if found.errors.is_empty() && is_written {
        match why_unwinnable(&game, level.seed) {
            Ok(mut signs) => {
                // Where a mod has said why a goal cannot be met, it has said it better.
                signs.retain(|sign| {
                    !matches!(sign.place(), Place::Goal { .. })
                        || found
                            .warnings
                            .iter()
                            .all(|known| known.place() != sign.place())
                });
                found.warnings.extend(signs);
            }
            Err(fault) => found.errors.push(fault),
        }
    }
    let missing = art::missing(&scripts, &mut dealt, shown.sprites, assets);
    let errors = found
        .errors
        .iter()
        .chain(&missing)
        .map(|fault| level.explain(fault));
    let warnings = found
        .warnings
        .iter()
        .map(|fault| level.explain(fault).warning());
    Ok(errors.chain(idle).chain(warnings).collect())
}

fn play(game: &mut Game, seed: u64, shown: &mut Shown) -> Result<(), Fault> {
    game.restart(seed)?;
    shown.scene(&game.scene());
    let mut rng = Rng::new(seed);
    let has_timers = !game.catalog().timers.is_empty();
    for _ in 0..MOVES {
        if has_timers {
            pass_time(game, Playtest::usual_move_time(game))?;
        }
        let legal = game.state().legal_moves();
        let Some(made) = legal.get(rng.below(legal.len())) else {
            break;
        };
        shown.before_move(game, &made);
        shown.events(&fault_in(game.play(&made))?);
    }
    // A timed game ends by its clock, and one with timers may end if it is left alone.
    if keeps_time(game) {
        let fastest = game.catalog().timers.iter().min();
        let wait = fastest.map_or(u32::MAX, |every| every.saturating_mul(IDLE_TICKS));
        shown.events(&fault_in(game.wait(wait.min(game.longest_wait())))?);
    }
    game.stars()?;
    game.next_stage().map(drop)
}

fn fault_in(result: Result<Vec<Event>, MoveError>) -> Result<Vec<Event>, Fault> {
    match result {
        Err(MoveError::Fault(fault)) => Err(fault),
        other => Ok(other.unwrap_or_default()),
    }
}
