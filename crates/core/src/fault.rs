//! What can go wrong, and where.

use std::fmt;

use crate::Cell;

/// Where a [`Fault`] lies. The core knows no files, so its caller finds the line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The level as a whole.
    Level,
    /// A top-level key of the level, such as `size`.
    Key(&'static str),
    /// One entry in the list under a top-level key, such as `spawns`, counted from 0.
    Entry(&'static str, usize),
    /// A value in the level's `[params]`.
    Param(String),
    /// A row of the written board, from 0.
    Row(usize),
    /// A token of the written board.
    Cell(Cell),
    /// One of the level's goals.
    Goal {
        /// Which goal, from 0.
        index: usize,
        /// The key at fault, if it is a single one.
        key: Option<String>,
    },
    /// A place in a script.
    Script {
        /// The path that the rules host was given.
        file: String,
        /// The line, from 1.
        line: usize,
        /// The column in characters, from 1.
        column: usize,
    },
}

/// A mistake in a level or a script: its place, its cause and what would mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    place: Place,
    message: String,
    help: Option<String>,
}

impl Fault {
    /// A fault at `place`, caused by `message`.
    #[cold]
    pub fn new(place: Place, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            place,
            message: message.into(),
            help: None,
        }))
    }

    /// The same fault, with advice on mending it. `None` leaves the advice as it was.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into().or(self.0.help);
        self
    }

    /// The same fault, placed elsewhere.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    /// Where it lies.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Place::Script { file, line, column } = self.place() {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Fault {}

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The move is not legal, for the reason given.
    #[error("{0}")]
    Illegal(&'static str),
    /// The rules failed.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// What a panic that was caught says.
#[doc(hidden)]
pub fn panic_text(panic: &(dyn std::any::Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no cause was given")
}
