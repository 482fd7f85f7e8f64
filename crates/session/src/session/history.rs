//! A game's past: positions to undo to, what to redo, and the inputs that replay it.

use std::collections::VecDeque;
use std::fmt::Write;

use gridfall_core::{Game, Input, Move, MoveError, Snapshot, State};

/// Moves and restarts that can be taken back.
pub(crate) const UNDO_DEPTH: usize = 500;
/// Bytes of inputs, some 50,000 moves, after which the record begins anew. A continued game
/// makes all of its moves again, so they cannot grow without end.
const LOG_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct History {
    log: Log,
    undos: VecDeque<(Earlier, Undoable)>,
    /// The next to redo is last.
    redos: Vec<Undoable>,
}

/// What can be undone and redone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Undoable {
    Move(Move),
    Restart {
        /// Auto-play had moved in the game that it ended.
        was_assisted: bool,
        /// That game was being saved.
        had_begun: bool,
    },
}

/// The position before one of those.
enum Earlier {
    /// One that the log passes through, and the log's end at that time.
    Logged(Box<State>, Mark),
    /// The end of a log that a restart has put aside.
    Restarted(Box<State>, Box<Log>),
    /// One from before the log begins, perhaps under other rules.
    Named(Box<Snapshot>),
}

/// The inputs that lead to the present position under the present rules.
#[derive(Default)]
struct Log {
    /// Where they start, if not at the deal.
    from: Option<Snapshot>,
    /// Up to the last move, each followed by a space.
    text: String,
    /// Milliseconds since the last move.
    waiting: u64,
}

#[derive(Clone, Copy)]
struct Mark {
    length: usize,
    waiting: u64,
}

/// Writes a time as waits that `game` takes.
fn write_waits(text: &mut String, mut milliseconds: u64, game: &Game) {
    while milliseconds > 0 {
        let part = u32::try_from(milliseconds)
            .unwrap_or(u32::MAX)
            .min(game.longest_wait());
        let _ = write!(text, "{} ", Input::Wait(part));
        milliseconds -= u64::from(part);
    }
}

impl History {
    /// Where the [inputs](Self::inputs) start, if not at the deal.
    pub(crate) fn log_start(&self) -> Option<&Snapshot> {
        self.log.from.as_ref()
    }

    /// The inputs since the origin, as the text that `run` takes.
    pub(crate) fn inputs(&self, game: &Game) -> String {
        let mut text = self.log.text.clone();
        write_waits(&mut text, self.log.waiting, game);
        text.pop();
        text
    }

    pub(crate) fn next_redo(&self) -> Option<&Undoable> {
        self.redos.last()
    }

    pub(crate) fn forget_redos(&mut self) {
        self.redos.clear();
    }

    pub(crate) fn waited(&mut self, milliseconds: u32) {
        self.log.waiting = self.log.waiting.saturating_add(milliseconds.into());
    }

    /// Notes that `made` has taken `game` on from `before`.
    pub(crate) fn moved(&mut self, before: State, made: &Move, game: &Game) {
        let log = &mut self.log;
        let mark = Mark {
            length: log.text.len(),
            waiting: std::mem::take(&mut log.waiting),
        };
        write_waits(&mut log.text, mark.waiting, game);
        let _ = write!(log.text, "{made} ");
        self.push(
            Earlier::Logged(before.into(), mark),
            Undoable::Move(made.clone()),
        );
        if self.log.text.len() > LOG_BYTES {
            self.start_log_at(game, Some(game.snapshot()));
        }
    }

    /// Notes that the game was dealt again when it stood at `before`.
    pub(crate) fn restarted(&mut self, before: State, was_assisted: bool, had_begun: bool) {
        let log = std::mem::take(&mut self.log);
        self.push(
            Earlier::Restarted(before.into(), log.into()),
            Undoable::Restart {
                was_assisted,
                had_begun,
            },
        );
    }

    /// Whether the position is the deal's, but for the time that has passed and its ticks.
    pub(crate) fn is_at_deal(&self) -> bool {
        self.log.from.is_none() && self.log.text.is_empty()
    }

    /// Notes a restart at the deal. It forgets the time that has passed, and the moves to redo,
    /// which may be auto-play's.
    pub(crate) fn restarted_at_deal(&mut self) {
        self.log.waiting = 0;
        self.redos.clear();
    }

    /// Whether the position to undo to was reached under other rules, or long ago.
    pub(crate) fn undoes_by_name(&self) -> bool {
        matches!(self.undos.back(), Some((Earlier::Named(_), _)))
    }

    pub(crate) fn next_undo(&self) -> Option<&Undoable> {
        self.undos.back().map(|(_, done)| done)
    }

    fn push(&mut self, earlier: Earlier, done: Undoable) {
        let is_redone = match (self.redos.pop(), &done) {
            (Some(Undoable::Restart { .. }), Undoable::Restart { .. }) => true,
            (next, done) => next.as_ref() == Some(done),
        };
        if !is_redone {
            self.redos.clear();
        }
        if self.undos.len() == UNDO_DEPTH {
            self.undos.pop_front();
        }
        self.undos.push_back((earlier, done));
    }

    /// Puts `game` in the position before the last move. [`undone`](Self::undone) makes it final.
    pub(crate) fn visit_last(&self, game: &mut Game) -> Result<(), MoveError> {
        match self.undos.back() {
            Some((Earlier::Logged(state, _) | Earlier::Restarted(state, _), _)) => {
                game.restore(state)
            }
            Some((Earlier::Named(snapshot), _)) => drop(game.resume(snapshot)?),
            None => {}
        }
        Ok(())
    }

    /// Notes that the last move was taken back.
    pub(crate) fn undone(&mut self) {
        let Some((earlier, done)) = self.undos.pop_back() else {
            return;
        };
        self.redos.push(done);
        match earlier {
            Earlier::Logged(_, mark) => {
                self.log.text.truncate(mark.length);
                self.log.waiting = mark.waiting;
            }
            Earlier::Restarted(_, log) => self.log = *log,
            Earlier::Named(snapshot) => {
                self.log = Log {
                    from: Some(*snapshot),
                    ..Log::default()
                }
            }
        }
    }

    /// Starts the log over, at `from` or else at the deal. The positions to undo to, which are
    /// `game`'s, are kept by name so that other rules can take them up.
    pub(crate) fn start_log_at(&mut self, game: &Game, from: Option<Snapshot>) {
        for (earlier, _) in &mut self.undos {
            if let Earlier::Logged(state, _) | Earlier::Restarted(state, _) = earlier {
                *earlier = Earlier::Named(game.snapshot_of(state).into());
            }
        }
        self.log = Log {
            from,
            ..Log::default()
        };
    }
}
