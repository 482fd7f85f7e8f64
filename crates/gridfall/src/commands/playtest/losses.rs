//! `playtest --save-losses`: replays of the games that the bot lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_core::Params;
use gridfall_session::BotGame;
use gridfall_store::{Deal, Replay};

use super::TestedLevel;
use crate::cli::{CommandResult, Failure};

/// The replays of one level's losses.
#[derive(Default)]
pub(super) struct SavedLosses {
    pub(super) files: Vec<PathBuf>,
    pub(super) typical: Option<PathBuf>,
}

/// Writes the losses that the playtest kept. `params` are those that the flags laid over the level's.
pub(super) fn save(
    tested: &TestedLevel,
    params: Params,
    folder: &Path,
) -> CommandResult<SavedLosses> {
    let (mut saved, typical) = (SavedLosses::default(), tested.typical_loss());
    let deal = Deal {
        params,
        ..Deal::default()
    };
    for loss in tested.insight.iter().flat_map(|insight| insight.losses()) {
        let game = BotGame {
            level: tested.level.clone(),
            deal: deal.clone(),
            bot: tested.playtest.bot,
            game: Arc::clone(loss),
        };
        let stem = format!("{}-seed-{}", file_name(&tested.level.label), loss.seed);
        let path = write(&game.to_replay()?, folder, &stem)?;
        if typical.is_some_and(|typical| typical.seed == loss.seed) {
            saved.typical = Some(path.clone());
        }
        saved.files.push(path);
    }
    Ok(saved)
}

/// The last part of a level's label, in letters that any file system takes.
fn file_name(label: &str) -> String {
    let stem = Path::new(label).file_stem().unwrap_or_default();
    let safe = |letter: char| {
        if letter.is_alphanumeric() {
            letter
        } else {
            '-'
        }
    };
    let name: String = stem.to_string_lossy().chars().map(safe).take(40).collect();
    match name.trim_matches('-') {
        "" => "level".to_owned(),
        name => name.to_owned(),
    }
}

/// Writes `replay` under the first name that is free, unless the same game is there already.
fn write(replay: &Replay, folder: &Path, stem: &str) -> CommandResult<PathBuf> {
    let is_same = |mut old: Replay| {
        old.game.saved = replay.game.saved;
        old == *replay
    };
    let mut path = gridfall_content::join_path(folder, format!("{stem}.replay"));
    for number in 2_u64.. {
        if path.symlink_metadata().is_err() {
            (replay.write(&path)).map_err(|error| Failure::writing(&path, &error))?;
            break;
        }
        if Replay::read(&path).is_ok_and(is_same) {
            break;
        }
        path = path.with_file_name(format!("{stem}-{number}.replay"));
    }
    Ok(path)
}
