//! One game with its past: moves, the clock, undo and restart.

mod boosters;
mod bot_game;
mod clock;
mod conduct;
mod deal;
mod extension;
mod history;
mod recorded;
mod reload;
mod saving;
mod shown;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridfall_content::{Diagnostic, Diagnostics, Level};
use gridfall_core::{Ending, Event, Fault, Game, Move, MoveError, Params, State, Status};
use gridfall_rules::{Monitor, Tally};
use gridfall_store::{Deal, Fingerprint};

pub use bot_game::BotGame;
use conduct::Account;
pub use deal::Start;
#[cfg(test)]
pub(crate) use deal::find_winnable_seed;
#[cfg(test)]
pub(crate) use history::UNDO_DEPTH;
use history::{History, Undoable};
pub use recorded::{ReplayInputs, Resumed};
use reload::Held;
pub use reload::{PreparedReload, ReloadJob, Reloaded};
use saving::Saving;

const LESSON_MOVES: u32 = 3;

/// Why nothing happened. The position is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refused {
    #[error("the game is over")]
    Over,
    /// The move is not legal, for this reason.
    #[error("{0}")]
    Illegal(&'static str),
    #[error("the game waits for its level to be saved again")]
    Waiting,
    /// A script failed, and what it did was rolled back.
    #[error(transparent)]
    Fault(Diagnostic),
}

/// One game of one level, with its past.
pub struct Session {
    level: Level,
    fingerprint: Fingerprint,
    game: Game,
    monitor: Monitor,
    deal: Deal,
    history: History,
    rating: Rating,
    /// Tells this session from every other.
    identity: u64,
    revision: u64,
    /// Time that has passed, but is less than the millisecond that the game counts in.
    spare_time: Duration,
    /// The revisions before and after the latest unbroken run of ticks.
    ticked: Option<(u64, u64)>,
    /// The revision at which a tick, or running out of time, made a script fail. Trying again on
    /// every frame would only fail again.
    clock_stuck_at: Option<u64>,
    saving: Saving,
    held: Held,
    /// Auto-play has made a move.
    assisted: bool,
    account: Account,
}

/// What the rules say of a position, asked once for each.
#[derive(Clone, Debug, Default)]
struct Rating {
    stars: u8,
    next_stage: Option<Params>,
}

impl Rating {
    fn of(game: &mut Game) -> Result<Self, Fault> {
        let is_over = game.state().status() != Status::Playing;
        // Asking must not change the game, or it would part from its own replay.
        let position = game.state().clone();
        let mut ask = || {
            Ok(Self {
                stars: game.stars()?,
                next_stage: if is_over { game.next_stage()? } else { None },
            })
        };
        let rating = ask();
        game.restore(&position);
        rating
    }
}

/// A number that no session or position has had before.
fn serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Session {
    fn new(level: Level, mut deal: Deal) -> Result<Self, Diagnostics> {
        let level = level.with_boosters(&mut deal.earned_boosters);
        let monitor = Monitor::default();
        let mut game = level.monitored_game(&deal.setup(&level), deal.seed, &monitor)?;
        if deal.without_boosters {
            (game.withhold_boosters()).map_err(|fault| level.explain(&fault))?;
        }
        let rating = Rating::of(&mut game).map_err(|fault| level.explain(&fault))?;
        Ok(Self {
            fingerprint: Fingerprint::of(&level),
            level,
            game,
            monitor,
            deal,
            history: History::default(),
            rating,
            identity: serial(),
            revision: serial(),
            spare_time: Duration::ZERO,
            ticked: None,
            clock_stuck_at: None,
            saving: Saving::default(),
            held: Held::default(),
            assisted: false,
            account: Account::default(),
        })
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    /// What the scripts have printed, and their time in the last move. A reload brings a new one.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub fn seed(&self) -> u64 {
        self.deal.seed
    }

    /// Which stage of a run this is.
    pub fn stage(&self) -> Option<i64> {
        self.game.catalog().hud.stage.map(i64::from)
    }

    /// The date that a daily board was dealt for, such as `2026-12-25`.
    pub fn day(&self) -> Option<&str> {
        self.deal.day.as_deref()
    }

    /// The stars earned so far, 0 to 3.
    pub fn stars(&self) -> u8 {
        self.rating.stars
    }

    /// Changes whenever the position or the rules do, and so on each tick of a timer, but not as
    /// time merely passes. No two sessions share one.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the game is over and leads on to another stage.
    pub fn has_next_stage(&self) -> bool {
        self.rating.next_stage.is_some()
    }

    /// Whether no move has been made since the deal, not even a free one.
    pub fn is_at_deal(&self) -> bool {
        self.history.is_at_deal()
    }

    /// Whether auto-play has made a move, so that the game earns no stars and no best.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Whether the level's lesson is still being taught: for the first few moves.
    pub fn is_in_lesson(&self) -> bool {
        self.level.lesson.is_some() && self.state().moves_used() < LESSON_MOVES
    }

    /// Whether the rules allow hints, and with them auto-play.
    pub fn allows_hints(&self) -> bool {
        self.game.catalog().hud.hints
    }

    /// A game that [waits](Self::waiting) can be restarted whatever the rules say.
    pub fn can_restart(&self) -> bool {
        self.game.catalog().hud.restart || self.waiting().is_some()
    }

    /// Whether a restart would give up moves of an unfinished game, with no undo to bring them back.
    pub fn restart_loses_game(&self) -> bool {
        self.can_restart()
            && !self.game.catalog().hud.undo
            && !self.is_at_deal()
            && self.state().status() == Status::Playing
    }

    /// Whether it is a restart that [`redo`](Self::redo) would make again.
    pub fn redoes_restart(&self) -> bool {
        matches!(self.history.next_redo(), Some(Undoable::Restart { .. }))
    }

    pub fn can_undo(&self) -> bool {
        match self.history.next_undo() {
            _ if !self.game.catalog().hud.undo => false,
            Some(Undoable::Move(_)) => !self.is_out_of_time(),
            Some(Undoable::Restart { .. }) => true,
            None => false,
        }
    }

    pub fn can_redo(&self) -> bool {
        match self.history.next_redo() {
            _ if !self.game.catalog().hud.undo => false,
            Some(Undoable::Move(_)) => {
                self.state().status() == Status::Playing && self.waiting().is_none()
            }
            Some(Undoable::Restart { .. }) => true,
            None => false,
        }
    }

    /// Makes a move, and returns what happened.
    pub fn play(&mut self, made: &Move) -> Result<Vec<Event>, Refused> {
        self.make(made, false)
    }

    /// Makes a move that the solver chose. The game then sets no stars and no best.
    pub fn auto_play(&mut self, made: &Move) -> Result<Vec<Event>, Refused> {
        if !self.allows_hints() {
            return Err(Refused::Illegal("this game has no auto-play"));
        }
        self.make(made, true)
    }

    fn make(&mut self, made: &Move, is_assisted: bool) -> Result<Vec<Event>, Refused> {
        if self.waiting().is_some() {
            return Err(Refused::Waiting);
        }
        let before = self.state().clone();
        let (boosters, is_taught) = (self.game.boosters_used(), self.game.taught_move().is_some());
        self.monitor.reset_timings();
        // One stack serves the whole move, where each of its hooks would map its own.
        let played = gridfall_rules::with_deep_stack(|| self.game.play(made));
        let events = played.map_err(|error| self.refusal(error))?;
        self.accept(&before).map_err(Refused::Fault)?;
        self.history.moved(before, made, &self.game);
        self.assisted |= is_assisted;
        self.account.before_move();
        self.account.tally.add(&events, self.game.catalog());
        self.account.aids.boosters |= self.game.boosters_used() > boosters && !is_taught;
        self.saving.is_uncounted = true;
        (self.saving.has_begun, self.saving.earned) = (true, self.to_record());
        self.held = Held::default();
        Ok(events)
    }

    /// Takes the last move back, but not the time since, and says whether it did. It does
    /// not when the player is living on time that the move earned. A restart is taken back
    /// whole, with the clock as it stood, and so is a move in a game with timers and no time limit.
    pub fn undo(&mut self) -> Result<bool, Diagnostic> {
        if !self.can_undo() {
            return Ok(false);
        }
        let before = self.state().clone();
        let restart = match self.history.next_undo() {
            Some(&Undoable::Restart {
                was_assisted,
                had_begun,
            }) => Some((was_assisted, had_begun)),
            _ => None,
        };
        let waited = self.history.visit_last(&mut self.game).and_then(|()| {
            if restart.is_some() {
                return Ok(0);
            }
            self.catch_up_to(before.elapsed())
        });
        let status = self.state().status();
        match waited {
            Ok(_)
                if status != Status::Playing
                    && !self.is_out_of_time()
                    && self.history.undoes_by_name() =>
            {
                self.game.restore(&before);
                let message = format!(
                    "as the level now is, the earlier position would be {} already",
                    status.name()
                );
                Err(Diagnostic::error(message).in_file(&self.level.id))
            }
            Ok(since) if restart.is_some() || status == Status::Playing => {
                self.accept(&before)?;
                self.history.undone();
                self.account.undone();
                self.history.waited(since);
                let (was_assisted, had_begun) = restart.unwrap_or((false, true));
                self.assisted |= was_assisted;
                self.saving.has_begun |= had_begun;
                Ok(true)
            }
            Err(MoveError::Fault(fault)) => {
                self.game.restore(&before);
                Err(self.level.explain(&fault))
            }
            _ => {
                self.game.restore(&before);
                Ok(false)
            }
        }
    }

    /// Makes the last undone move again, under the rules as they are now. A restart has no events.
    pub fn redo(&mut self) -> Result<Vec<Event>, Refused> {
        let outcome = match self.history.next_redo().cloned() {
            _ if !self.game.catalog().hud.undo => Err(Refused::Illegal("this game has no redo")),
            Some(Undoable::Move(made)) => self.play(&made),
            Some(Undoable::Restart { .. }) => {
                self.restart().map(|()| Vec::new()).map_err(Refused::Fault)
            }
            None => Err(Refused::Illegal("there is no move to redo")),
        };
        if matches!(outcome, Err(Refused::Illegal(_))) {
            self.history.forget_redos();
        }
        outcome
    }

    /// Starts the same deal over. Undo brings the game back, and its save stays until a move is made.
    pub fn restart(&mut self) -> Result<(), Diagnostic> {
        if !self.can_restart() {
            return Err(Diagnostic::error("this game cannot be restarted").in_file(&self.level.id));
        }
        let before = self.deal_again()?;
        // A restart that changes nothing is no new attempt, and nor is one that is made again.
        let is_same_attempt = match self.history.is_at_deal() {
            true => self.history.next_redo().is_none(),
            false => self.redoes_restart(),
        };
        if self.history.is_at_deal() {
            self.history.restarted_at_deal();
        } else {
            self.account.before_restart();
            self.history
                .restarted(before, self.assisted, self.saving.has_begun);
        }
        self.begin_afresh(is_same_attempt);
        Ok(())
    }

    /// Goes to the deal, and gives the position that it left.
    fn deal_again(&mut self) -> Result<State, Diagnostic> {
        let before = self.state().clone();
        if let Err(fault) = self.game.restart(self.deal.seed) {
            self.game.restore(&before);
            return Err(self.level.explain(&fault));
        }
        self.accept(&before)?;
        Ok(before)
    }

    /// Marks the game as one that has only been dealt.
    fn begin_afresh(&mut self, is_same_attempt: bool) {
        self.account.tally = Tally::default();
        if !is_same_attempt {
            self.account.begin_afresh(self.deal.is_later_stage());
        }
        self.spare_time = Duration::ZERO;
        self.saving.has_begun = false;
        // A later stage still rests on the score of the earlier ones.
        self.assisted &= self.deal.is_later_stage();
    }

    fn is_out_of_time(&self) -> bool {
        self.state().ending() == Some(&Ending::OutOfTime)
    }

    /// Takes up the game's new position, or goes back to `before` if the rules cannot rate it.
    fn accept(&mut self, before: &State) -> Result<(), Diagnostic> {
        match Rating::of(&mut self.game) {
            Ok(rating) => {
                self.rating = rating;
                self.revision = serial();
                Ok(())
            }
            Err(fault) => {
                self.game.restore(before);
                Err(self.level.explain(&fault))
            }
        }
    }

    fn refusal(&self, error: MoveError) -> Refused {
        match error {
            MoveError::Fault(fault) => Refused::Fault(self.level.explain(&fault)),
            MoveError::Illegal(reason) => Refused::Illegal(reason),
            _ => Refused::Over,
        }
    }
}
