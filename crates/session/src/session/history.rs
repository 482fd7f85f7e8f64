//! A game's past: positions to undo to, moves to redo, and the inputs that replay it.

use std::collections::VecDeque;
use std::fmt::Write;

use gridfall_core::{Game, Input, Move, MoveError, Snapshot, State};

/// Moves that can be taken back.
pub(crate) const UNDO_DEPTH: usize = 500;
/// Bytes of inputs, some 50,000 moves, after which the record begins anew. It is saved after
/// every move, so it cannot grow without end.
const LOG_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct History {
    log: Log,
    undos: VecDeque<(Earlier, Move)>,
    /// The next to redo is last.
    redos: Vec<Move>,
}

/// The position before a move.
enum Earlier {
    /// One that the log passes through, and the log's end at that time.
    Logged(Box<State>, Mark),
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

fn write_waits(text: &mut String, mut milliseconds: u64) {
    while milliseconds > 0 {
        let part = u32::try_from(milliseconds).unwrap_or(u32::MAX);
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
    pub(crate) fn inputs(&self) -> String {
        let mut text = self.log.text.clone();
        write_waits(&mut text, self.log.waiting);
        text.pop();
        text
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub(crate) fn next_redo(&self) -> Option<&Move> {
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
        if self.redos.pop().as_ref() != Some(made) {
            self.redos.clear();
        }
        if self.undos.len() == UNDO_DEPTH {
            self.undos.pop_front();
        }
        let log = &mut self.log;
        let mark = Mark {
            length: log.text.len(),
            waiting: std::mem::take(&mut log.waiting),
        };
        write_waits(&mut log.text, mark.waiting);
        let _ = write!(log.text, "{made} ");
        self.undos
            .push_back((Earlier::Logged(before.into(), mark), made.clone()));
        if log.text.len() > LOG_BYTES {
            self.start_log_at(game, Some(game.snapshot()));
        }
    }

    /// Puts `game` in the position before the last move. [`undone`](Self::undone) makes it final.
    pub(crate) fn visit_last(&self, game: &mut Game) -> Result<(), MoveError> {
        match self.undos.back() {
            Some((Earlier::Logged(state, _), _)) => game.restore(state),
            Some((Earlier::Named(snapshot), _)) => drop(game.resume(snapshot)?),
            None => {}
        }
        Ok(())
    }

    /// Notes that the last move was taken back.
    pub(crate) fn undone(&mut self) {
        let Some((earlier, made)) = self.undos.pop_back() else {
            return;
        };
        self.redos.push(made);
        match earlier {
            Earlier::Logged(_, mark) => {
                self.log.text.truncate(mark.length);
                self.log.waiting = mark.waiting;
            }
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
            if let Earlier::Logged(state, _) = earlier {
                *earlier = Earlier::Named(game.snapshot_of(state).into());
            }
        }
        self.log = Log {
            from,
            ..Log::default()
        };
    }
}
