//! A reload is a transaction: all of it is prepared aside, then all of it or none is swapped in.

use gridfall_content::{Data, Diagnostics, Level};
use gridfall_core::Game;
use gridfall_rules::Monitor;
use gridfall_store::{Deal, Fingerprint};

use super::{Rating, Session, serial};

/// What another thread needs to prepare a session's reload.
#[derive(Clone, Debug)]
pub struct ReloadJob {
    session: u64,
    level: Level,
    deal: Deal,
}

/// A level and its rules, compiled and dealt, ready for [`Session::reload`].
pub struct PreparedReload {
    session: u64,
    level: Level,
    fingerprint: Fingerprint,
    game: Game,
    monitor: Monitor,
    deal: Deal,
}

/// What a reload did to the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reloaded {
    /// The level and the rules mean what they did.
    Same,
    /// The position stands, under new rules or goals.
    Kept {
        /// Pieces and layers that the rules no longer declare, and so have left the board.
        lost: Vec<String>,
    },
    /// The board is another, so the game has started over.
    Restarted,
}

impl ReloadJob {
    /// Reads the level from `data`, compiles its rules and deals it. Too slow for a frame.
    pub fn prepare(&self, data: &Data) -> Result<PreparedReload, Diagnostics> {
        let level = data.level(&self.level.id)?;
        let mut deal = self.deal.clone();
        // An edit to the seed or the size is there to be seen.
        if level.seed != self.level.seed && deal.chosen_seed.is_none() {
            deal.seed = level.seed.unwrap_or(deal.seed);
        }
        let (old, new) = (&self.level.setup, &level.setup);
        if (&old.size, &old.board) != (&new.size, &new.board) {
            deal.size = None;
        }
        let monitor = Monitor::default();
        Ok(PreparedReload {
            session: self.session,
            fingerprint: Fingerprint::of(&level),
            game: level.monitored_game(&deal.setup(&level), deal.seed, &monitor)?,
            monitor,
            level,
            deal,
        })
    }
}

impl PreparedReload {
    /// The level as it now is, whose art and picture belong to the same transaction.
    pub fn level(&self) -> &Level {
        &self.level
    }
}

impl Session {
    pub fn reload_job(&self) -> ReloadJob {
        ReloadJob {
            session: self.identity,
            level: self.level.clone(),
            deal: self.deal.clone(),
        }
    }

    /// Swaps in what was prepared. Moves made in the meantime are kept. On an error nothing
    /// has changed, and what was prepared for another session is ignored.
    pub fn reload(&mut self, prepared: PreparedReload) -> Result<Reloaded, Diagnostics> {
        let PreparedReload {
            session,
            level,
            fingerprint,
            mut game,
            monitor,
            deal,
        } = prepared;
        if session != self.identity {
            return Ok(Reloaded::Same);
        }
        let restarts = fingerprint.board != self.fingerprint.board
            || deal != self.deal
            || lists_other_mods(&self.level, &level);
        if !restarts && fingerprint == self.fingerprint {
            self.level = level;
            return Ok(Reloaded::Same);
        }
        let explain = |fault| level.explain(&fault);
        let position = self.game.snapshot();
        let is_as_dealt = position == game.snapshot();
        let lost = if restarts {
            None
        } else {
            Some(game.resume(&position).map_err(explain)?)
        };
        self.rating = Rating::of(&mut game).map_err(explain)?;

        // Nothing can fail from here on.
        let reloaded = match lost {
            Some(lost) => {
                self.history
                    .start_log_at(&self.game, (!is_as_dealt).then_some(position));
                Reloaded::Kept { lost }
            }
            None => {
                self.clear_history();
                Reloaded::Restarted
            }
        };
        (self.level, self.fingerprint, self.game, self.deal) = (level, fingerprint, game, deal);
        (self.monitor, self.revision) = (monitor, serial());
        Ok(reloaded)
    }
}

/// Whether the level's `rules` were edited. A mod that gains a dependency is a script edit.
fn lists_other_mods(old: &Level, new: &Level) -> bool {
    let (before, after) = (old.mods().iter(), new.mods().iter());
    old.text() != new.text() && !before.map(|of| &of.name).eq(after.map(|of| &of.name))
}
