//! Checking that a replay ends as it was recorded.

use gridfall_content::{Data, Diagnostics};
use gridfall_store::Replay;

use crate::session::{Refused, Session};

/// What came of playing a replay through.
pub struct Verification {
    /// The game at the end, or where it stopped.
    pub session: Session,
    /// The scripts are not those that it was played with.
    pub scripts_changed: bool,
    /// How it went otherwise than recorded, if it did.
    pub mismatch: Option<String>,
}

/// Plays a replay through the ordinary engine, and compares the end with the recorded one.
pub fn verify(data: &Data, replay: &Replay) -> Result<Verification, Diagnostics> {
    let (mut session, mut playback) = Session::watch(data, replay)?;
    let mismatch = match playback.finish(&mut session) {
        Ok(()) => difference(replay, &session),
        Err(Refused::Fault(fault)) => return Err(fault.into()),
        Err(refusal) => Some(format!(
            "move {} is illegal: {refusal}",
            playback.progress().0 + 1
        )),
    };
    Ok(Verification {
        session,
        scripts_changed: playback.changed(),
        mismatch,
    })
}

fn difference(replay: &Replay, session: &Session) -> Option<String> {
    let (state, recorded) = (session.state(), &replay.game);
    let figures = [
        (
            "score",
            state.score().to_string(),
            recorded.score.to_string(),
        ),
        (
            "status",
            state.status().name().into(),
            recorded.status.name().into(),
        ),
        (
            "move count",
            state.moves_used().to_string(),
            recorded.moves_used.to_string(),
        ),
    ];
    match figures
        .into_iter()
        .find(|(_, found, recorded)| found != recorded)
    {
        Some((what, found, recorded)) => Some(format!(
            "the {what} is {found}, not the recorded {recorded}"
        )),
        None if session.game().catalog().rows(state.board()) == replay.board => None,
        None => Some("the last board is not the recorded one".into()),
    }
}
