//! A game that a bot played in a playtest, to watch or to save.

use std::sync::Arc;

use gridfall_content::{Diagnostic, Diagnostics, Level};
use gridfall_solve::{Bot, LostGame};
use gridfall_store::{Deal, Recording, Replay};

use super::{Refused, ReplayInputs, Session};

/// A lost game, with the level as it was then.
#[derive(Clone, Debug)]
pub struct BotGame {
    pub level: Level,
    /// The size and the parameters that it was played with. Its seed is the game's own.
    pub deal: Deal,
    pub bot: Bot,
    pub game: Arc<LostGame>,
}

impl BotGame {
    /// Sets up its start. Too slow for a frame.
    pub fn watch(&self) -> Result<(Session, ReplayInputs), Diagnostics> {
        let deal = Deal {
            seed: self.game.deal,
            without_boosters: !self.level.setup.boosters.is_empty(),
            ..self.deal.clone()
        };
        let mut session = Session::new(self.level.clone(), deal)?;
        (session.saving.is_replay, session.assisted) = (true, true);
        let inputs: Vec<_> = self.game.inputs.iter().map(ToString::to_string).collect();
        let recording = Recording {
            from: self.game.from.clone(),
            inputs: inputs.join(" "),
            ..session.recording()
        };
        let inputs = session.start_inputs(&recording)?;
        Ok((session, inputs))
    }

    /// Plays it through, for a replay that ends as the game did.
    pub fn to_replay(&self) -> Result<Replay, Diagnostics> {
        let (mut session, mut inputs) = self.watch()?;
        inputs
            .finish(&mut session)
            .map_err(|refusal| match refusal {
                Refused::Fault(fault) => fault,
                refusal => {
                    let seed = self.game.seed;
                    Diagnostic::error(format!(
                        "the game of seed {seed} cannot be replayed: {refusal}"
                    ))
                    .in_file(&self.level.label)
                }
            })?;
        Ok(session.to_replay())
    }
}
