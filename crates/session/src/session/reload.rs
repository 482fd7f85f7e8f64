//! A reload is a transaction: all of it is prepared aside, then all of it or none is swapped in.
//!
//! An editor that saves by itself passes through files that nobody means, such as `count = 9` on
//! the way to `count = 90000`. So a reload never ends a game, and what it starts over can come back.

use gridfall_content::{Data, Diagnostics, Level, LevelId};
use gridfall_core::{Game, Status};
use gridfall_rules::Monitor;
use gridfall_store::{Deal, Fingerprint, Record, Store, find_level};

use super::history::History;
use super::{Rating, Session, serial};

/// What another thread needs to prepare a session's reload.
#[derive(Clone, Debug)]
pub struct ReloadJob {
    session: u64,
    level: Level,
    /// The game that the player last played, which is not the one in hand if a reload has
    /// replaced that since. Its level, and its deal.
    played: (Level, Deal),
}

/// A level and its rules, compiled and dealt, ready for [`Session::reload`].
pub struct PreparedReload {
    session: u64,
    level: Level,
    fingerprint: Fingerprint,
    game: Game,
    monitor: Monitor,
    deal: Deal,
    /// It is not an edit of the level in hand, but another level that has taken its path.
    is_another_level: bool,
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
    /// The game would end in this way, so nothing has changed, and it [waits](Session::waiting).
    Waiting(Status),
}

/// What reloads have put by. The player's next move drops it.
#[derive(Default)]
pub(super) struct Held {
    /// The reload under which the game would end, and how it would.
    waiting: Option<(Box<PreparedReload>, Status)>,
    /// The game that a new board has replaced, which comes back if its own board does.
    replaced: Option<Box<Session>>,
}

impl ReloadJob {
    /// Reads the level from `data`, compiles its rules and deals it. Too slow for a frame.
    pub fn prepare(&self, data: &Data) -> Result<PreparedReload, Diagnostics> {
        let level = self.find_level(data)?;
        let (played, mut deal) = (&self.played.0, self.played.1.clone());
        let level = level.with_boosters(&mut deal.earned_boosters);
        // An edit to the seed or the size is there to be seen.
        if let Some(seed) = level
            .seed
            .filter(|_| level.seed != played.seed && deal.chosen_seed.is_none())
        {
            (deal.seed, deal.day) = (seed, None);
        }
        let (old, new) = (&played.setup, &level.setup);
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
            is_another_level: false,
        })
    }

    /// The level at its own path, unless it has gone from there or is wholly another, and can be
    /// found elsewhere.
    fn find_level(&self, data: &Data) -> Result<Level, Diagnostics> {
        let (then, in_place) = (self.level.identity(), data.level(&self.level.id));
        let is_there = in_place.as_ref().map(Level::identity).is_ok_and(|now| {
            now.id == then.id && (now.name == then.name || now.content == then.content)
        });
        if is_there || !matches!(then.level, LevelId::Named(_)) {
            return in_place;
        }
        match find_level(&then, &data.level_identities()) {
            Some(moved) if moved != then.level => data.level(&moved),
            _ => in_place,
        }
    }
}

impl PreparedReload {
    /// The level as it now is, whose art and picture belong to the same transaction.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Has the level start over if the `store` knows it as another than the `session`'s. No position
    /// may cross from one level to another.
    #[must_use]
    pub fn checked_against(mut self, session: &Session, store: &Store) -> Self {
        self.is_another_level =
            store.is_another_level(&session.level.identity(), &self.level.identity());
        self
    }
}

impl Session {
    pub fn reload_job(&self) -> ReloadJob {
        let played = self.held.replaced.as_deref().unwrap_or(self);
        ReloadJob {
            session: self.identity,
            level: self.level.clone(),
            played: (played.level.clone(), played.deal.clone()),
        }
    }

    /// How the game would end under the files as they now are, if it would. Until that changes,
    /// no move is made and the clock stands still.
    pub fn waiting(&self) -> Option<Status> {
        self.held.waiting.as_ref().map(|(_, status)| *status)
    }

    /// The level as its files now are, which is not the one in hand while the game waits.
    pub(crate) fn newest(&self) -> (&Level, &Game, &Deal) {
        match &self.held.waiting {
            Some((new, _)) => (&new.level, &new.game, &new.deal),
            None => (&self.level, &self.game, &self.deal),
        }
    }

    /// Tries the reload that the game waits on again, as is worth doing after an undo or a restart.
    pub fn retry_reload(&mut self) -> Option<Result<Reloaded, Diagnostics>> {
        let (prepared, _) = self.held.waiting.take()?;
        Some(self.reload(*prepared))
    }

    /// Swaps in what was prepared. Moves made in the meantime are kept. On an error the game is
    /// as it was, and what was prepared for another session is ignored.
    pub fn reload(&mut self, prepared: PreparedReload) -> Result<Reloaded, Diagnostics> {
        if prepared.session != self.identity {
            return Ok(Reloaded::Same);
        }
        (self.held.waiting, self.saving.is_uncounted) = (None, false);
        let Some(mut earlier) = self
            .held
            .replaced
            .take_if(|game| !game.is_restarted_by(&prepared))
        else {
            return self.swap_in(prepared);
        };
        match earlier.swap_in(prepared) {
            Ok(reloaded) => {
                *self = *earlier;
                self.revision = serial();
                Ok(match reloaded {
                    Reloaded::Same => Reloaded::Kept { lost: Vec::new() },
                    other => other,
                })
            }
            Err(faults) => {
                self.held.replaced = Some(earlier);
                Err(faults)
            }
        }
    }

    fn is_restarted_by(&self, prepared: &PreparedReload) -> bool {
        prepared.is_another_level && prepared.level.identity() != self.level.identity()
            || prepared.fingerprint.board != self.fingerprint.board
            || prepared.deal != self.deal
            || lists_other_mods(&self.level, &prepared.level)
    }

    fn swap_in(&mut self, mut new: PreparedReload) -> Result<Reloaded, Diagnostics> {
        let restarts = self.is_restarted_by(&new);
        if !restarts && new.fingerprint == self.fingerprint {
            (self.level, self.saving.earned) = (new.level, Record::default());
            return Ok(Reloaded::Same);
        }
        let explain = |fault| new.level.explain(&fault);
        let (position, dealt) = (self.game.snapshot(), new.game.state().clone());
        let is_as_dealt = position == new.game.snapshot();
        let lost = if restarts {
            Vec::new()
        } else {
            new.game.resume(&position).map_err(explain)?
        };
        let status = new.game.state().status();
        if status != Status::Playing && (restarts || status != self.state().status()) {
            new.game.restore(&dealt);
            self.held.waiting = Some((new.into(), status));
            return Ok(Reloaded::Waiting(status));
        }
        let rating = Rating::of(&mut new.game).map_err(explain)?;

        // Nothing can fail from here on.
        let PreparedReload {
            is_another_level,
            level,
            fingerprint,
            game,
            monitor,
            deal,
            ..
        } = new;
        let fresh = Self {
            level,
            fingerprint,
            game,
            monitor,
            deal,
            rating,
            history: History::default(),
            revision: serial(),
            saving: self.saving.clone(),
            held: Held::default(),
            account: self.account.clone(),
            ..*self
        };
        let mut old = std::mem::replace(self, fresh);
        self.saving.earned = Record::default();
        if restarts {
            self.begin_afresh(false);
            self.saving.file.take_if(|_| is_another_level);
            self.held.replaced = old.held.replaced.take().or(Some(old.into()));
            return Ok(Reloaded::Restarted);
        }
        (self.history, self.held) = (old.history, old.held);
        self.history
            .start_log_at(&old.game, (!is_as_dealt).then_some(position));
        self.saving.has_begun &= self.to_saved_game().is_some();
        Ok(Reloaded::Kept { lost })
    }
}

/// Whether the level's `rules` were edited. A mod that gains a dependency is a script edit.
fn lists_other_mods(old: &Level, new: &Level) -> bool {
    let (before, after) = (old.mods().iter(), new.mods().iter());
    old.text() != new.text() && !before.map(|of| &of.name).eq(after.map(|of| &of.name))
}
