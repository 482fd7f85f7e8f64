//! What can be wrong with a picture.

/// Why a picture was refused, or a warning about a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line and column, from 1, if the file is text and the fault has a place.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub message: String,
    /// What would mend it.
    pub help: String,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            position: None,
            message: message.into(),
            help: help.into(),
        }
    }

    /// Places the fault at a byte of `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        Self {
            position: Some(line_and_column(text, offset)),
            ..self
        }
    }
}

/// The line and the column of a byte of `text`, each from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    (before.matches('\n').count() + 1, column)
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot read this: {error}"), "copy it again")
    }
}
