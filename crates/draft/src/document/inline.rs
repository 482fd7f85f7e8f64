//! Edits inside one value, such as a list or `{ a = 1 }`. They keep its spacing and comments.

use toml_edit::{Array, InlineTable, RawString, Value};

use super::path::{KeyPath, Step, spelling};

/// A new list that is longer than this gets a line for each entry.
const LONGEST_LINE: usize = 88;

/// Whether two values mean the same, however they are written.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::String(a), Value::String(b)) => a.value() == b.value(),
        (Value::Integer(a), Value::Integer(b)) => a.value() == b.value(),
        (Value::Float(a), Value::Float(b)) => a.value().to_bits() == b.value().to_bits(),
        (Value::Boolean(a), Value::Boolean(b)) => a.value() == b.value(),
        (Value::Datetime(a), Value::Datetime(b)) => a.value() == b.value(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::InlineTable(a), Value::InlineTable(b)) => {
            let is_in_b = |(key, a)| b.get(key).is_some_and(|b| is_same(a, b));
            a.len() == b.len() && a.iter().all(is_in_b)
        }
        _ => false,
    }
}

/// The text of a value that has no place in the file yet.
pub(super) fn print(mut value: Value) -> String {
    value.decor_mut().clear();
    if let Some(list) = value.as_array_mut() {
        break_if_long(list);
    }
    value.to_string()
}

/// `value` inside the tables and lists that `steps` lead through.
pub(super) fn nested(steps: &[Step], value: Value) -> Value {
    steps.iter().rfold(value, |inner, step| match step {
        Step::Key(key) => Value::from_iter([(key.as_str(), inner)]),
        Step::Index(_) => Value::from_iter([inner]),
    })
}

/// The value that the steps of `path` from `depth` on lead to.
pub(super) fn find<'a>(
    value: &'a mut Value,
    path: &KeyPath,
    depth: usize,
) -> Option<&'a mut Value> {
    let inner = match (path.0.get(depth), value) {
        (None, value) => return Some(value),
        (Some(Step::Key(key)), Value::InlineTable(table)) => {
            table.get_mut(&spelling(table, key, path.ignores_case(depth)))?
        }
        (Some(&Step::Index(index)), Value::Array(list)) => list.get_mut(index)?,
        (Some(Step::Index(0)), lone) => lone,
        _ => return None,
    };
    find(inner, path, depth + 1)
}

/// Sets what the steps of `path` from `depth` on lead to, and makes what is missing on the way.
pub(super) fn set(value: &mut Value, path: &KeyPath, depth: usize, new: Value) {
    let Some(step) = path.0.get(depth) else {
        return assign(value, new);
    };
    let here = KeyPath(path.0[..=depth].to_vec());
    if let Some(inner) = find(value, &here, depth) {
        return set(inner, path, depth + 1, new);
    }
    let new = nested(&path.0[depth + 1..], new);
    match (step, value) {
        (Step::Key(key), Value::InlineTable(table)) => insert(table, key, new),
        (Step::Key(key), other) => assign(other, Value::from_iter([(key.as_str(), new)])),
        (Step::Index(_), Value::Array(list)) => push(list, new),
        (Step::Index(_), lone) => {
            let mut first = lone.clone();
            first.decor_mut().clear();
            assign(lone, Value::from_iter([first, new]));
        }
    }
}

/// Takes a key or an entry out of `value`, and says whether it has such parts.
pub(super) fn remove(value: &mut Value, step: &Step, ignores_case: bool) -> bool {
    match (step, value) {
        (Step::Key(key), Value::InlineTable(table)) => {
            table.remove(&spelling(table, key, ignores_case));
            if !table.to_string().contains('\n') {
                table.fmt();
            }
        }
        (&Step::Index(index), Value::Array(list)) => remove_entry(list, index),
        _ => return false,
    }
    true
}

/// Gives `old` the meaning of `new`. The entries of a list that stay keep their comments.
fn assign(old: &mut Value, mut new: Value) {
    match (old, &new) {
        (old, new) if is_same(old, new) => {}
        (Value::Array(old), Value::Array(new)) => {
            let mut index = 0;
            while old.len() > new.len() {
                let is_kept = old.get(index).zip(new.get(index));
                match is_kept.is_some_and(|(old, new)| is_same(old, new)) {
                    true => index += 1,
                    false => remove_entry(old, index),
                }
            }
            for (index, new) in new.iter().cloned().enumerate() {
                match old.get_mut(index) {
                    Some(old) => assign(old, new),
                    None => push(old, new),
                }
            }
        }
        (old, _) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

fn insert(table: &mut InlineTable, key: &str, mut new: Value) {
    new.decor_mut().clear();
    table.insert(key, new);
    if !table.to_string().contains('\n') {
        table.fmt();
    }
}

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or("").to_owned()
}

/// Takes away what stands between the last entry and the `]`, but for a comma.
fn take_ending(list: &mut Array) -> String {
    let mut ending = text(Some(list.trailing()));
    if let Some(last) = list.iter_mut().last() {
        ending.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    ending
}

/// Adds an entry that is spaced as the last one is.
fn push(list: &mut Array, mut new: Value) {
    let mut ending = take_ending(list);
    let last = text(list.iter().last().and_then(|last| last.decor().prefix()));
    let prefix = match (last.rfind('\n'), ending.rfind('\n')) {
        // A comment after the last entry stays on its line.
        (indent, Some(close)) => {
            let comments: String = ending.drain(..close).collect();
            comments + indent.map_or("\n  ", |at| &last[at..])
        }
        (Some(indent), None) => last[indent..].to_owned(),
        (None, None) if list.is_empty() => String::new(),
        (None, None) => " ".to_owned(),
    };
    new.decor_mut().clear();
    list.push_formatted(new.decorated(prefix, ""));
    list.set_trailing(ending);
    break_if_long(list);
}

/// Takes an entry away, with the comment at the end of its line.
fn remove_entry(list: &mut Array, index: usize) {
    if index >= list.len() {
        return;
    }
    let ending = take_ending(list);
    let before = text(list.remove(index).decor().prefix());
    let above = &before[..before.rfind('\n').unwrap_or(0)];
    let joined = |after: &str| after.find('\n').map(|at| above.to_owned() + &after[at..]);
    match list.get_mut(index) {
        Some(next) => {
            let prefix = joined(&text(next.decor().prefix())).unwrap_or(before.clone());
            next.decor_mut().set_prefix(prefix);
            list.set_trailing(ending);
        }
        None if above.contains('#') => {
            list.set_trailing(joined(&ending).unwrap_or(format!("{above}\n")));
        }
        None => list.set_trailing(joined(&ending).unwrap_or(ending)),
    }
}

fn break_if_long(list: &mut Array) {
    let printed = list.to_string();
    let has_tables = list.len() > 1 && list.iter().any(Value::is_inline_table);
    if !printed.contains('\n') && (has_tables || printed.len() > LONGEST_LINE) {
        for entry in list.iter_mut() {
            entry.decor_mut().set_prefix("\n  ");
            entry.decor_mut().set_suffix("");
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}
