//! Reading and writing a draft's values.

use gridfall_draft::{Draft, KeyPath, Value};

/// A text as it reads, and any other value as TOML.
pub(super) fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string().trim().to_owned(), Into::into)
}

/// The entries of the list at `path`. Any other value is a list of one.
pub(super) fn entries(draft: &Draft, path: &KeyPath) -> Vec<Value> {
    match draft.get(path) {
        Some(Value::Array(list)) => list.into_iter().collect(),
        other => other.into_iter().collect(),
    }
}

/// Sets `path`, or with `None` leaves it out.
pub(super) fn put(draft: &mut Draft, path: &KeyPath, value: Option<impl Into<Value>>) {
    match value {
        Some(value) => draft.set(path, value),
        None => draft.remove(path),
    }
}
