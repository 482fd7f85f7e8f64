//! Running a level's hooks, since a script can compile and still be wrong.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use gridfall_content::{Assets, DEFAULT_THEME, Data, Diagnostic, Diagnostics, Level, LevelId};
use gridfall_core::{Fault, Game, MoveError, Place, Rng, SCRIPT_STACK};
use gridfall_rules::shown_at_rest;
use gridfall_solve::{Playtest, keeps_time, pass_time, why_unwinnable};

use super::{art, tutorial};

const GAMES: u64 = 4;
const MOVES: usize = 80;
const IDLE_TICKS: u32 = 400;

/// The [`faults`] of each of `ids`, found on up to `threads` threads. A level that does not load is
/// left out, and so are all if no thread starts.
pub(super) fn faults_of_each(
    data: &Data,
    ids: &[&LevelId],
    threads: usize,
) -> Vec<(LevelId, Vec<Diagnostic>)> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut found = Vec::new();
        while let Some(&id) = ids.get(next.fetch_add(1, Relaxed)) {
            if let Ok(level) = data.level(id) {
                let assets = data.assets(DEFAULT_THEME, Some(&level));
                let faults = faults(&level, &assets, true);
                found.push((id.clone(), faults.unwrap_or_else(|faults| faults.to_vec())));
            }
        }
        found
    };
    thread::scope(|scope| {
        let spawn = |_| {
            let builder = thread::Builder::new().stack_size(SCRIPT_STACK);
            builder.spawn_scoped(scope, work).ok()
        };
        let started: Vec<_> = (0..threads.min(ids.len())).filter_map(spawn).collect();
        let joined = started.into_iter().map(|thread| thread.join());
        joined
            .flat_map(|found| found.unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

/// What trying each hook and playing a few short random games turns up. A level that someone
/// wrote is also judged as a design; one that was made up to run a mod's hooks is not.
pub(super) fn faults(
    level: &Level,
    assets: &Assets,
    is_written: bool,
) -> Result<Vec<Diagnostic>, Diagnostics> {
    let first_seed = level.seed.unwrap_or_default();
    let (mut game, scripts) = (level.game(first_seed)?, level.scripts(&level.setup)?);
    let mut dealt = game.fork();
    let (mut found, mut sprites) = scripts.check_with_sprites(&mut game);
    found.warnings.extend(art::hidden_hit_points(&mut game));
    let idle = level
        .idle_settings(&game)
        .into_iter()
        .filter(|_| is_written);
    // After one fault, the games would only find it again, perhaps slowly.
    if found.errors.is_empty() {
        let played = (0..GAMES).try_for_each(|n| {
            play(&mut game, first_seed.wrapping_add(n))?;
            // The sample game is too short to see how the end is shown.
            let (faults, last) = shown_at_rest(&mut game);
            sprites.extend(last);
            faults.into_iter().next().map_or(Ok(()), Err)
        });
        found.errors.extend(played.err());
    }
    if found.errors.is_empty() {
        match tutorial::broken_step(&mut game, level.seed) {
            Ok(warning) => found.warnings.extend(warning),
            Err(fault) => found.errors.push(fault),
        }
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
    let missing = art::missing(&scripts, &mut dealt, sprites, assets);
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

/// A random game that shows nothing, as a bot's does, to meet the faults of the rules themselves.
fn play(game: &mut Game, seed: u64) -> Result<(), Fault> {
    game.restart(seed)?;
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
        fault_in(game.play_without_rollback(&made))?;
    }
    // A timed game ends by its clock, and one with timers may end if it is left alone.
    if keeps_time(game) {
        let fastest = game.catalog().timers.iter().min();
        let wait = fastest.map_or(u32::MAX, |every| every.saturating_mul(IDLE_TICKS));
        fault_in(game.wait_without_rollback(wait.min(game.longest_wait())))?;
    }
    game.stars()?;
    game.next_stage().map(drop)
}

fn fault_in(result: Result<(), MoveError>) -> Result<(), Fault> {
    match result {
        Err(MoveError::Fault(fault)) => Err(fault),
        _ => Ok(()),
    }
}
