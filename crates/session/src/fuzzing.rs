//! Entry points for the fuzzers. Each takes any bytes as far as the game would, and must
//! neither panic nor hang. They are no part of the public interface.

use gridfall_content::{Data, LevelId};
use gridfall_store::{
    BoostersFile, ProgressFile, Replay, SavedGame, SettingsFile, Stored, to_json,
};

use crate::{Session, verify};

/// Reads `bytes` as a saved game and continues it, then as progress, as boosters and as settings.
pub fn save(data: &Data, bytes: &[u8]) {
    if let Ok(saved) = SavedGame::decode(bytes)
        && is_built_in(saved.level())
        && let Ok((mut session, _)) = Session::resume(data, &saved)
    {
        if let Some(made) = session.state().legal_moves().get(0) {
            let _ = session.play(&made);
        }
        let _ = (
            session.undo(),
            session.undo(),
            session.redo(),
            session.to_record(),
        );
        if let Some(again) = session.to_saved_game() {
            let written = to_json(&again).expect("a saved game can be written");
            SavedGame::decode(&written).expect("what was written can be read");
        }
    }
    if let Ok(progress) = ProgressFile::decode(bytes) {
        let written = to_json(&progress).expect("progress can be written");
        assert_eq!(ProgressFile::decode(&written), Ok(progress));
    }
    if let Ok(spent) = BoostersFile::decode(bytes) {
        to_json(&spent).expect("the boosters spent can be written");
    }
    if let Ok(file) = SettingsFile::decode(bytes) {
        let _ = file.encode_with(&toml::Table::new());
    }
}

/// Reads `bytes` as a replay and verifies it.
pub fn replay(data: &Data, bytes: &[u8]) {
    if let Ok(replay) = Replay::decode(bytes)
        && is_built_in(&replay.game.level)
    {
        let _ = (replay.saved(), verify(data, &replay));
    }
}

/// A fuzzer must not wander over the disk.
fn is_built_in(level: &LevelId) -> bool {
    matches!(level, LevelId::Named(_))
}
