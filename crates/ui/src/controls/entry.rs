//! What tabs and drop-downs list.

/// One tab, or one line of a drop-down.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// A key in the language file, or else the text itself.
    pub(crate) label: String,
    pub(crate) icon: &'static str,
    pub(crate) sprites: Vec<String>,
    pub(crate) note: String,
    pub(crate) is_marked: bool,
}

impl Entry {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..Self::default()
        }
    }

    /// For a tab.
    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    /// Gives a tab a red dot.
    pub fn marked(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    /// A picture before a line's label, if the theme has it. Each further one lies over the last.
    pub fn sprite(mut self, sprite: impl Into<String>) -> Self {
        self.sprites.push(sprite.into());
        self
    }

    /// Dim text after a line's label, while the list is open.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }
}
