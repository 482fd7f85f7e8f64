//! `--like`: the player bot's skill, fitted to replays.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use gridfall_content::{Data, Diagnostic, Diagnostics};
use gridfall_core::{Input, MoveError, SCRIPT_STACK};
use gridfall_session::{Session, verify};
use gridfall_solve::{SkillEvidence, SkillFit};
use gridfall_store::Replay;

use super::grouped;
use crate::cli::{CommandResult, Context, Failure, folder_entries, report, with_progress_line};

/// An interval wider than this gets a word of advice.
const VAGUE: f64 = 0.3;

/// Fits the skill to the replays in `paths`, and says what it found.
pub(super) fn fit(paths: &[PathBuf], threads: usize, context: &Context) -> CommandResult<SkillFit> {
    let replays = read_all(paths, &context.data)?;
    let mut evidence = SkillEvidence::default();
    for of_one in weigh_all(&replays, threads, &context.data) {
        evidence.merge(&of_one?);
    }
    let fit = evidence.fit().ok_or_else(|| {
        Diagnostic::error("no skill can be fitted: the replays hold no move that was a choice")
            .with_help("forced moves, boosters and free moves that gain nothing are not weighed")
    })?;
    let (low, high) = fit.interval;
    let counted = |count: u64, noun: &str| {
        format!(
            "{} {noun}{}",
            grouped(count),
            if count == 1 { "" } else { "s" }
        )
    };
    note!(
        "skill {} (95% interval {low} to {high}) best fits {} in {}{}",
        fit.skill,
        counted(fit.moves, "move"),
        counted(replays.len() as u64, "replay"),
        if high - low > VAGUE {
            "; more replays would narrow that"
        } else {
            ""
        }
    );
    note!("The player bot is a model of how people err, with no people's data behind it.");
    Ok(fit)
}

/// Each distinct replay in `paths`, or the faults of all that are of no use.
fn read_all(paths: &[PathBuf], data: &Data) -> CommandResult<Vec<(PathBuf, Replay)>> {
    let (mut files, mut faults) = (Vec::new(), Diagnostics::default());
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut inside = folder_entries(path);
        inside.retain(|file| Replay::is_replay(file));
        inside.sort();
        if inside.is_empty() {
            faults.push(fault(path, "there are no replays in this folder"));
        }
        files.extend(inside);
    }
    let mut replays: Vec<(PathBuf, Replay)> = Vec::new();
    for file in files {
        let Ok(replay) = read(&file, data).map_err(|more| faults.extend(more)) else {
            continue;
        };
        let game = &replay.game;
        let twin = replays.iter().find(|(_, Replay { game: other, .. })| {
            (&other.inputs, &other.deal, &other.level) == (&game.inputs, &game.deal, &game.level)
        });
        if let Some((first, _)) = twin {
            let message = format!("this is the game of {}, and counts once", first.display());
            report(&[fault(&file, &message).warning()]);
            continue;
        }
        if game.assisted {
            let message = "a bot made some of these moves, and they count like the rest";
            report(&[fault(&file, message).warning()]);
        }
        replays.push((file, replay));
    }
    if faults.is_empty() {
        Ok(replays)
    } else {
        Err(Failure::Faults(faults))
    }
}

fn fault(file: &Path, message: &str) -> Diagnostic {
    Diagnostic::error(message).in_file(file.display())
}

/// A replay that has moves, and plays here as it was recorded.
fn read(file: &Path, data: &Data) -> Result<Replay, Diagnostics> {
    let replay = Replay::read(file).map_err(|fault| match Replay::is_replay(file) {
        true => fault,
        false => fault.with_help("--like takes every name after it, so name the levels first"),
    })?;
    let verdict = verify(data, &replay).map_err(|faults| {
        let heading = fault(file, "this replay cannot be played")
            .with_help("if it was played with other mods, name their folder in --data");
        std::iter::once(heading)
            .chain(faults)
            .collect::<Diagnostics>()
    })?;
    if let Some(mismatch) = verdict.mismatch {
        let message = format!("this replay does not verify: {mismatch}");
        let help = "`gridfall replay` says whether the scripts or the file have changed";
        return Err(fault(file, &message).with_help(help).into());
    }
    if !(inputs_of(&replay).iter()).any(|input| matches!(input, Input::Move(_))) {
        return Err(fault(file, "this replay has no moves").into());
    }
    Ok(replay)
}

fn inputs_of(replay: &Replay) -> Vec<Input> {
    // Reading the file has checked them.
    Input::parse_all(&replay.game.inputs).unwrap_or_default()
}

/// The evidence of each replay, in their order.
fn weigh_all(
    replays: &[(PathBuf, Replay)],
    threads: usize,
    data: &Data,
) -> Vec<Result<SkillEvidence, Diagnostics>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let take = || {
            let nth = next.fetch_add(1, Relaxed);
            let (file, replay) = replays.get(nth)?;
            Some((nth, weigh(file, replay, data)))
        };
        std::iter::from_fn(take).collect::<Vec<_>>()
    };
    let describe = |_| {
        let all = replays.len();
        format!(
            "fitting the skill: replay {} of {all}",
            next.load(Relaxed).min(all)
        )
    };
    let mut weighed = with_progress_line(describe, || {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its work.
            let spawn = |_| {
                let builder = thread::Builder::new().stack_size(SCRIPT_STACK);
                builder.spawn_scoped(scope, work).ok()
            };
            let others: Vec<_> = (1..threads.min(replays.len())).filter_map(spawn).collect();
            let mut weighed = work();
            for other in others {
                let theirs = other.join();
                weighed.extend(theirs.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            weighed
        })
    });
    weighed.sort_by_key(|(nth, _)| *nth);
    weighed.into_iter().map(|(_, evidence)| evidence).collect()
}

fn weigh(file: &Path, replay: &Replay, data: &Data) -> Result<SkillEvidence, Diagnostics> {
    let (session, _) = Session::watch(data, replay)?;
    SkillEvidence::of(session.game(), &inputs_of(replay)).map_err(|error| match error {
        MoveError::Fault(cause) => {
            let heading = fault(
                file,
                "the rules failed in a move that could have been made here",
            );
            [heading, session.level().explain(&cause)]
                .into_iter()
                .collect()
        }
        refusal => fault(file, &format!("this replay cannot be played: {refusal}")).into(),
    })
}
