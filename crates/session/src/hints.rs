//! Hints and auto-play: the solver's next move, found off the frame loop.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gridfall_content::Diagnostic;
use gridfall_core::{Event, Game, Move, Status};
use gridfall_solve::{Hinter, Options};

use crate::{Session, Task, Wake};
use gridfall_store::Folders;

/// In a puzzle, a late hint that wins is worth more than a quick one that leads astray.
const TIME_FOR_WIN: Duration = Duration::from_secs(4);

/// With more legal moves than this, trying each for a special would delay the hint.
const MOST_TRIED: usize = 200;

/// What a search for a hint has found.
enum Hint {
    Move(Move),
    /// No line wins from here.
    Unwinnable,
}

/// Finds good moves. Hints and auto-play share one, since it remembers the line that it is
/// following.
pub struct HintSearch {
    wake: Wake,
    hinter: Arc<Mutex<Hinter>>,
    /// The search in progress, and the revision that it is for, ticks aside.
    search: Option<(u64, Task<Option<Hint>>)>,
    /// The revision of a position that has been proven to have no win.
    unwinnable: Option<u64>,
    /// That search has taken the place of one that ticks had outdated.
    is_second_try: bool,
}

impl HintSearch {
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            hinter: Arc::new(Hinter::seeking_win_for(TIME_FOR_WIN).into()),
            search: None,
            unwinnable: None,
            is_second_try: false,
        }
    }

    /// Starts to look for a move in the session's position, unless it is already looking.
    pub fn ask(&mut self, session: &Session) {
        if self
            .search
            .as_ref()
            .is_some_and(|(revision, _)| *revision == session.revision_before_ticks())
        {
            return;
        }
        self.cancel();
        self.unwinnable = None;
        if !session.allows_hints() || session.state().legal_moves().is_empty() {
            return;
        }
        let (mut game, hinter) = (session.game().fork(), Arc::clone(&self.hinter));
        let is_in_lesson = session.is_in_lesson();
        let task = Task::spawn(&self.wake, move |cancel| {
            // A cancelled search may hold the lock for a moment more.
            let mut hinter = hinter.lock().unwrap_or_else(PoisonError::into_inner);
            if cancel.is_set() {
                return None;
            }
            game.withhold_boosters().ok()?;
            let cache = Folders::find().map(|folders| folders.cache);
            let options = Options {
                cancel: Some(cancel.flag()),
                cache,
                ..Options::hint()
            };
            // When the scripts fail under the search, any legal move lets the player see why.
            let made = (hinter.hint(&game, &options)).or_else(|| game.state().legal_moves().get(0));
            // The proof knows nothing of boosters.
            if hinter.found_unwinnable() && game.setup().boosters.is_empty() {
                return Some(Hint::Unwinnable);
            }
            let shown = made.as_ref().filter(|_| is_in_lesson);
            let shown = shown.and_then(|advised| move_with_a_special(&mut game, advised));
            shown.or(made).map(Hint::Move)
        });
        self.search = Some((session.revision_before_ticks(), task));
    }

    /// Starts over in the position that ticks have led to. A second try is left to finish, or
    /// quick timers would keep every search from its end.
    pub fn ask_afresh(&mut self, session: &Session) {
        if !(self.is_searching() && self.is_second_try) {
            self.cancel();
            self.ask(session);
            self.is_second_try = true;
        }
    }

    /// The move, once, when it is ready. A search for an earlier position is dropped. But
    /// timers tick faster than any search, so after ticks its move stands if it is still legal.
    pub fn poll(&mut self, session: &Session) -> Option<Result<Move, Diagnostic>> {
        self.search
            .take_if(|(revision, _)| *revision != session.revision_before_ticks());
        let answer = self.search.as_ref()?.1.poll()?;
        self.search = None;
        let has_ticked = session.revision() != session.revision_before_ticks();
        let stands = |made: &Move| !has_ticked || session.game().fork().check(made).is_ok();
        match answer.transpose()? {
            Ok(Hint::Move(made)) => stands(&made).then_some(Ok(made)),
            Ok(Hint::Unwinnable) => {
                self.unwinnable = Some(session.revision());
                None
            }
            Err(crash) => Some(Err(crash)),
        }
    }

    /// Whether the last search gave no move, having proven that the session's position has no win.
    pub fn has_given_up(&self, session: &Session) -> bool {
        self.unwinnable == Some(session.revision())
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn cancel(&mut self) {
        (self.search, self.is_second_try) = (None, false);
    }
}

/// A move that makes or fires a special, unless the `advised` one does so or wins.
///
/// A bot may rate a plain three a little higher, but a player who has just read of bombs wants to
/// be shown one. Only boards that refill are treated so: on others, one wrong move can lose.
fn move_with_a_special(game: &mut Game, advised: &Move) -> Option<Move> {
    let moves: Vec<_> = game.state().legal_moves().iter().take(MOST_TRIED).collect();
    let has_leisure = game.state().moves_left().is_none_or(|left| left > 3);
    if !game.setup().refill || !game.mechanic().finds_matches() || !has_leisure {
        return None;
    }
    game.imagine(0).ok()?;
    let before = game.state().clone();
    // The pieces that a move clears before anything falls, if a special has a part in that.
    let mut rate = |made: &Move| {
        game.restore(&before);
        let events = game.play(made).ok()?;
        let is_seen = |event: &&Event| !matches!(event, Event::Fell { .. } | Event::Spawned { .. });
        let seen = events.iter().take_while(is_seen);
        let is_special = |event| matches!(event, &Event::Created { .. } | &Event::Blasted { .. });
        let cleared = seen
            .clone()
            .filter(|it| matches!(it, Event::Cleared { .. }));
        match game.state().status() {
            Status::Won if made == advised => Some(0),
            Status::Lost => None,
            _ => seen.clone().any(is_special).then(|| cleared.count()),
        }
    };
    if rate(advised).is_some() {
        return None;
    }
    let rated = moves.iter().filter_map(|made| Some((rate(made)?, made)));
    Some(rated.max_by_key(|(cleared, _)| *cleared)?.1.clone())
}
