//! Turning a session into a saved game, a replay or a record, and the first two back again.

use std::path::PathBuf;
use std::time::Duration;

use gridfall_content::{Data, Diagnostic, Diagnostics, Level};
use gridfall_core::{Event, Input, Snapshot, Status};

use super::deal::was_entered_late;
use super::history::History;
use super::saving::Saving;
use super::{Rating, Refused, Session};
use gridfall_store::{Fingerprint, Record, Recording, Replay, SavedGame};

/// How a saved game came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumed {
    /// As it was left.
    Exactly,
    /// In the same position, but its level or scripts have changed.
    Changed,
    /// From the start with the same seed, because the level's board has changed. The save itself
    /// is left alone.
    Restarted,
}

/// The inputs of a replay that are still to come.
#[derive(Debug)]
pub struct ReplayInputs {
    inputs: Vec<Input>,
    next: usize,
    moves: usize,
    moves_made: usize,
    changed: bool,
    /// Time that has been watched, and that no wait has used yet.
    watched: Duration,
}

impl Session {
    pub(super) fn recording(&self) -> Recording {
        let state = self.state();
        Recording {
            level: self.level.id.clone(),
            name: self.level.name.clone(),
            saved: jiff::Timestamp::now().as_millisecond(),
            fingerprint: self.fingerprint.clone(),
            deal: self.deal.clone(),
            from: self.history.log_start().cloned(),
            inputs: self.history.inputs(&self.game),
            status: state.status(),
            score: state.score(),
            moves_used: state.moves_used(),
            stage: self.stage(),
            assisted: self.assisted,
        }
    }

    /// The game to continue from, unless it has not begun or nothing follows it.
    pub fn to_saved_game(&self) -> Option<SavedGame> {
        let has_begun = self.state().moves_used() > 0
            || self.history.next_undo().is_some()
            || self.history.log_start().is_some()
            || self.deal.is_later_stage();
        let goes_on = self.state().status() == Status::Playing || self.has_next_stage();
        (has_begun && goes_on).then(|| {
            let mut saved = SavedGame::new(self.recording(), self.game.snapshot());
            saved.conduct = Some(self.account.to_stored());
            saved
        })
    }

    pub fn to_replay(&self) -> Replay {
        let board = self.game.catalog().rows(self.state().board());
        Replay::new(self.recording(), &self.level.standalone_text(), board)
    }

    /// Whether it is over, and was played for its score alone. Such a game has nothing to fail at,
    /// even if it is the rules that stop it.
    pub fn has_run_its_course(&self) -> bool {
        let state = self.state();
        let is_for_score = state.goals().is_empty() && self.game.catalog().hud.score;
        state.status() == Status::Finished
            || state.status() == Status::Lost && is_for_score && self.stage().is_none()
    }

    /// What this game adds to the player's progress on its level.
    pub fn to_record(&self) -> Record {
        let (state, setup) = (self.state(), self.game.setup());
        let won = state.status() == Status::Won;
        let mut record = Record {
            won,
            day: self.deal.day.clone(),
            ..Record::default()
        };
        if self.assisted || self.deal.size.is_some() {
            return record;
        }
        // A game that cannot end would otherwise never set a best.
        let is_endless = state.goals().is_empty()
            && (setup.moves, setup.time) == (None, None)
            && self.game.mechanic().shuffles();
        let score_counts = match state.status() {
            Status::Playing => is_endless && state.score() > 0,
            Status::Won | Status::Finished => true,
            // Without goals, a loss is the only way that some games end.
            Status::Lost => self.stage().is_some() || state.goals().is_empty(),
        };
        let hud = &self.game.catalog().hud;
        if score_counts {
            record.stars = if state.status() == Status::Lost {
                0
            } else {
                self.stars().min(3)
            };
            record.best_score =
                (hud.score && !was_entered_late(&self.deal)).then_some(state.score());
            record.best_stage = self
                .stage()
                .map(|stage| stage + i64::from(self.has_next_stage()));
        }
        if won {
            let counts_moves = hud.moves || setup.moves.is_some();
            record.fewest_moves = counts_moves.then_some(state.moves_used());
            record.best_time_ms = Some(state.elapsed());
        }
        record.of_kind(self.aids().were_used())
    }

    /// Loads a saved game's level, and goes on from where it stood. Too slow for a frame.
    pub fn resume(data: &Data, saved: &SavedGame) -> Result<(Self, Resumed), Diagnostics> {
        let recording = &saved.game;
        let level = data.level(&recording.level)?;
        let mut session = Self::new(level, recording.deal.clone())?;
        if saved.knows_only_path()
            && session.level.name != recording.name
            && session.fingerprint.setup != recording.fingerprint.setup
        {
            let message = format!(
                "this game is of `{}`, and another level has taken its place",
                recording.name
            );
            return Err(Diagnostic::error(message).in_file(&session.level.id).into());
        }
        let resumed = if session.fingerprint.board != recording.fingerprint.board {
            Resumed::Restarted
        } else {
            // Scripts that were only reworded still lead to the position, undos and all.
            let plays_alike = session.play_again(saved);
            let (now, then) = (&session.fingerprint, &recording.fingerprint);
            let is_unchanged = now.setup == then.setup && (plays_alike || now.rules == then.rules);
            if !plays_alike {
                session.deal_again()?;
                session.history = History::default();
                session.go_to(&saved.position)?;
            }
            let status = session.state().status();
            if status != Status::Playing && status != recording.status {
                let message = format!(
                    "as the level now is, the saved game would be {} already",
                    status.name()
                );
                return Err(Diagnostic::error(message).in_file(&session.level.id).into());
            }
            if is_unchanged {
                Resumed::Exactly
            } else {
                Resumed::Changed
            }
        };
        session.assisted =
            recording.assisted && (resumed != Resumed::Restarted || session.deal.is_later_stage());
        session.account.resume(saved.conduct.clone());
        if resumed == Resumed::Restarted {
            session.begin_afresh(false);
        }
        session.saving = match resumed {
            // It counts as continued, from no file, so that it replaces none of the level's saves.
            Resumed::Restarted => Saving {
                file: Some(PathBuf::new()),
                ..Saving::default()
            },
            _ => Saving {
                has_begun: session.to_saved_game().is_some(),
                file: Some(saved.file.clone()),
                ..Saving::default()
            },
        };
        session.count_boosters_as_paid();
        Ok((session, resumed))
    }

    /// Makes the saved game's moves again, which brings back its undos and its replay, and
    /// says whether they led to the saved position.
    fn play_again(&mut self, saved: &SavedGame) -> bool {
        let Ok(mut playback) = self.start_inputs(&saved.game) else {
            return false;
        };
        let outcome = playback.finish(self);
        // Those lines were printed when the moves were first made.
        self.monitor.take_output();
        outcome.is_ok() && self.game.snapshot() == saved.position
    }

    fn go_to(&mut self, position: &Snapshot) -> Result<(), Diagnostic> {
        let explain = |fault| self.level.explain(&fault);
        self.game.resume(position).map_err(explain)?;
        self.rating = Rating::of(&mut self.game).map_err(explain)?;
        self.history
            .start_log_at(&self.game, Some(position.clone()));
        Ok(())
    }

    /// Takes a new session to where `recording` begins.
    pub(super) fn start_inputs(
        &mut self,
        recording: &Recording,
    ) -> Result<ReplayInputs, Diagnostic> {
        let inputs = Input::parse_all(&recording.inputs)
            .map_err(|cause| Diagnostic::error(cause.to_string()))?;
        if let Some(from) = &recording.from {
            self.go_to(from)?;
        }
        Ok(ReplayInputs {
            moves: inputs
                .iter()
                .filter(|input| matches!(input, Input::Move(_)))
                .count(),
            inputs,
            next: 0,
            moves_made: 0,
            watched: Duration::ZERO,
            changed: self.fingerprint.rules != recording.fingerprint.rules,
        })
    }

    /// Sets up the start of a replay. Too slow for a frame.
    pub fn watch(data: &Data, replay: &Replay) -> Result<(Self, ReplayInputs), Diagnostics> {
        let (level, deal) = (level_of(data, replay)?, &replay.game.deal);
        let mut session = Self::new(level, deal.clone())?;
        session.saving.is_replay = true;
        let playback = session.start_inputs(&replay.game)?;
        Ok((session, playback))
    }
}

/// The level that a replay was played on: the one of its name if that is still the same, or
/// else the replay's own copy.
fn level_of(data: &Data, replay: &Replay) -> Result<Level, Diagnostics> {
    let (id, recorded) = (&replay.game.level, &replay.game.fingerprint);
    let same = |level: &Level| {
        level.standalone_text() == replay.level_text || Fingerprint::of(level) == *recorded
    };
    if let Some(level) = data.level(id).ok().filter(same) {
        return Ok(level);
    }
    let name = id.to_string();
    let mut level = data
        .level_from_text(&name, &replay.level_text)
        .or_else(|faults| {
            let bare = without_files(&replay.level_text).ok_or_else(|| faults.clone())?;
            data.level_from_text(&name, &bare).map_err(|_| faults)
        })?;
    level.name.clone_from(&replay.game.name);
    Ok(level)
}

/// A level's text without the keys that name files beside it, which a replay does not carry.
/// They change how the game looks, not how it goes.
fn without_files(text: &str) -> Option<String> {
    let mut keys: toml::Table = text.parse().ok()?;
    keys.retain(|key, _| {
        let named = |name: &&str| name.eq_ignore_ascii_case(key);
        !["image", "caption", "move_sound", "tile_shape", "tile_mask"]
            .iter()
            .any(named)
    });
    Some(keys.to_string())
}

impl ReplayInputs {
    /// Whether the scripts differ from those that the game was played with.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// The moves made, and the moves in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.moves_made, self.moves)
    }

    /// Lets the recorded time pass and makes the next move. `None` once there is nothing left,
    /// and after a refusal.
    pub fn step(&mut self, session: &mut Session) -> Option<Result<Vec<Event>, Refused>> {
        self.inputs.get(self.next)?;
        let outcome = self.advance(session);
        if outcome.is_err() {
            self.next = self.inputs.len();
        }
        Some(outcome)
    }

    /// Watches in real time: lets up to `passed` of the recorded time pass, and makes the next move
    /// if that is due. It ends as [`step`](Self::step) does.
    pub fn watch_for(
        &mut self,
        passed: Duration,
        session: &mut Session,
    ) -> Option<Result<Vec<Event>, Refused>> {
        self.watched += passed;
        let Input::Wait(left) = self.inputs.get_mut(self.next)? else {
            return self.step(session);
        };
        let part = u32::try_from(self.watched.as_millis()).map_or(*left, |part| part.min(*left));
        *left -= part;
        self.next += usize::from(*left == 0);
        let part = Duration::from_millis(part.into());
        self.watched -= part;
        let outcome = session.tick(part);
        if outcome.is_err() {
            self.next = self.inputs.len();
        }
        Some(outcome)
    }

    /// Whether [`watch_for`](Self::watch_for) has reached a move.
    pub fn is_move_due(&self) -> bool {
        matches!(self.inputs.get(self.next), Some(Input::Move(_)))
    }

    /// Takes every step that is left.
    pub fn finish(&mut self, session: &mut Session) -> Result<(), Refused> {
        std::iter::from_fn(|| self.step(session)).try_for_each(|step| step.map(drop))
    }

    fn advance(&mut self, session: &mut Session) -> Result<Vec<Event>, Refused> {
        let mut events = Vec::new();
        while let Some(input) = self.inputs.get(self.next) {
            self.next += 1;
            match input {
                Input::Wait(time) => {
                    events.extend(session.tick(Duration::from_millis((*time).into()))?)
                }
                Input::Move(made) => {
                    events.extend(session.play(made)?);
                    self.moves_made += 1;
                    break;
                }
            }
        }
        Ok(events)
    }
}
