//! Naming a value in a TOML file.

use toml_edit::TableLike;

/// The way to a value: `KeyPath::from("goals").at(0).key("count")`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(pub(super) Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl KeyPath {
    /// The path of a key in this table.
    #[must_use]
    pub fn key(&self, key: impl Into<String>) -> Self {
        self.then(Step::Key(key.into()))
    }

    /// The path of an entry in this list, counted from 0.
    #[must_use]
    pub fn at(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// Whether this is `other`, or lies under it.
    pub fn starts_with(&self, other: &Self) -> bool {
        let is_same = |pair: (&Step, &Step)| match pair {
            (Step::Key(a), Step::Key(b)) => a.eq_ignore_ascii_case(b),
            (a, b) => a == b,
        };
        self.0.len() >= other.0.len() && self.0.iter().zip(&other.0).all(is_same)
    }

    /// The path of the table or the list that it is in.
    pub fn parent(&self) -> Option<Self> {
        Some(Self(self.0.split_last()?.1.to_vec()))
    }

    /// Whether its keys may be in any letter case. Those in `[params]` and `[legend]` keep theirs.
    pub(super) fn ignores_case(&self, depth: usize) -> bool {
        let is_under = |key: &str| self.starts_with(&key.into());
        depth == 0 || depth < 3 && !is_under("params") && !is_under("legend")
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}

impl From<&str> for KeyPath {
    fn from(key: &str) -> Self {
        Self::default().key(key)
    }
}

impl From<&KeyPath> for KeyPath {
    fn from(path: &KeyPath) -> Self {
        path.clone()
    }
}

/// `key` as `table` spells it, or else as it is.
pub(super) fn spelling(table: &dyn TableLike, key: &str, ignores_case: bool) -> String {
    let mut written = table.iter().map(|(written, _)| written);
    let alike = written.find(|it| ignores_case && it.eq_ignore_ascii_case(key));
    let found = alike.filter(|_| !table.contains_key(key));
    found.unwrap_or(key).to_owned()
}
