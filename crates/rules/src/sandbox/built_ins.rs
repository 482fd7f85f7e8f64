//! The review of Rhai's built-in functions: what each needs beyond the common guard.
//!
//! `tests/host/built_ins.txt` lists every signature that was reviewed, and a test fails when
//! Rhai's differ. A new one needs a line here if it does more work than reading its arguments
//! and making its result, and one in `replacements.rs` if it can panic or hides an error.

use std::{
    any::TypeId,
    ops::{Range, RangeInclusive},
};

use rhai::{
    Array, Blob, Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, ImmutableString, Map,
    Module, Position, RhaiFunc, Scope,
};

use super::{
    MAX_ARRAY, Stop,
    budget::charge_work,
    guard::{can_be_large, register_guarded},
    memory, replacements,
    size::{MAX_NESTING, MAX_VALUE_BYTES, Size},
    stop,
};
use crate::errors::{ScriptResult, fail};

/// What a function needs beyond the common guard.
pub(super) struct Review {
    /// The work for each byte of text that it is given.
    pub(super) work_per_byte: u64,
    /// The argument that it turns into text.
    pub(super) prints: Option<usize>,
    /// It can make its first argument, a text or a blob, much longer.
    pub(super) grows_text: bool,
    /// Refuses or charges for what the function is about to do.
    pub(super) before: Option<Check>,
}

type Check = fn(&[&mut Dynamic]) -> ScriptResult<()>;

impl Review {
    pub(super) fn of(name: &str, types: &[TypeId]) -> Self {
        let is = |index: usize, id: TypeId| types.get(index) == Some(&id);
        let on_array = is(0, TypeId::of::<Array>());
        let on_map = is(0, TypeId::of::<Map>());
        let name = name.trim_start_matches("get$");
        let prints = match name {
            "print" | "debug" | "to_string" | "to_debug" => Some(0),
            "+" | "+=" | "append" => (0..2).find(|&index| is(index, TypeId::of::<Dynamic>())),
            _ => None,
        };
        let ignores_text = on_array || on_map || matches!(name, "len" | "is_empty" | "bytes");
        let before: Option<Check> = match name {
            "pad" if on_array => Some(before_padding),
            "contains" | "index_of" if on_array => Some(before_searching),
            "drain" | "retain" if on_array && types.len() == 2 => Some(before_removing_each),
            "to_json" => Some(before_writing_json),
            "parse_json" => Some(|args| charge_work(40 * Size::of(args[0])?.text)),
            "get_fn_metadata_list" => Some(|_| charge_work(100_000)),
            _ => None,
        };
        Self {
            work_per_byte: match name {
                "+" | "+=" | "append" => 0,
                _ if ignores_text && prints.is_none() => 0,
                "contains" | "starts_with" | "ends_with" | "get" => 1,
                _ => 4,
            },
            prints,
            grows_text: matches!(name, "pad" | "replace") && !on_array,
            before,
        }
    }
}

/// Whether the built-in `name` changes the variable that is its first argument.
pub(crate) fn changes_first_argument(name: &str) -> bool {
    "append chop clear crop dedup drain fill_with insert make_lower make_upper mixin pad pop push \
     remove replace retain reverse set set_bit set_bits set_tag shift sort sort_by sort_desc \
     splice take trim truncate write_ascii write_be write_le write_utf8"
        .split(' ')
        .any(|known| known == name)
}

/// `pad` makes all its copies in one step, and its own check overflows for a huge length.
fn before_padding(args: &[&mut Dynamic]) -> ScriptResult<()> {
    let wanted = args[1].as_int().unwrap_or(0).max(0) as u64;
    let copies = wanted.saturating_sub(array_length(args[0]));
    if copies == 0 {
        return Ok(());
    }
    let item = Size::of(args[2])?;
    if wanted > MAX_ARRAY as u64 || copies * item.bytes > MAX_VALUE_BYTES {
        return Err(stop(Stop::ValueTooLarge));
    }
    memory::hold(copies * (item.bytes + 16))?;
    charge_work(copies * (item.work_to_copy() + 8))
}

/// The value that is looked for is copied for each item that it is compared with.
fn before_searching(args: &[&mut Dynamic]) -> ScriptResult<()> {
    if args[1].is_string() || args[1].is_variant() {
        return Ok(());
    }
    charge_work(array_length(args[0]) * Size::of(args[1])?.work_to_copy())
}

/// With a filter, each item that goes moves all those behind it.
fn before_removing_each(args: &[&mut Dynamic]) -> ScriptResult<()> {
    if args[1].is_variant() {
        return Ok(());
    }
    charge_work(array_length(args[0]).pow(2) / 4)
}

/// `to_json` follows captured variables, round a cycle too, and waits for ever on a locked one.
fn before_writing_json(args: &[&mut Dynamic]) -> ScriptResult<()> {
    fn visit(value: &Dynamic, depth: usize, bytes: &mut u64) -> ScriptResult<()> {
        if depth > MAX_NESTING {
            return fail("`to_json` cannot write a value that holds itself, or is nested so deep");
        }
        let mut inside = |item: &Dynamic| visit(item, depth + 1, bytes);
        if value.is_shared() {
            let Some(captured) = value.read_lock::<Dynamic>() else {
                return Err(EvalAltResult::ErrorDataRace(String::new(), Position::NONE).into());
            };
            let size = Size::of(&captured)?;
            charge_work(4 * size.work_to_copy())?;
            *bytes += size.bytes + 16;
            if *bytes > MAX_VALUE_BYTES {
                return Err(stop(Stop::ValueTooLarge));
            }
            visit(&captured, depth + 1, bytes)
        } else if let Some(items) = value.read_lock::<Array>() {
            items.iter().try_for_each(inside)
        } else if let Some(map) = value.read_lock::<Map>() {
            map.values().try_for_each(inside)
        } else if let Some(pointer) = value.read_lock::<FnPtr>() {
            // Rhai copies the curried arguments again at each depth.
            charge_work(Size::of(value)?.work_to_copy())?;
            pointer.curry().iter().try_for_each(&mut inside)
        } else {
            charge_work(50)
        }
    }
    charge_work(2 * Size::of(args[0])?.text)?;
    visit(args[0], 0, &mut 0)
}

fn array_length(array: &Dynamic) -> u64 {
    array.read_lock::<Array>().map_or(0, |items| items.len()) as u64
}

/// Each of `engine`'s built-ins that can handle a large value, with a guard. Registered after
/// Rhai's own, they take their place.
pub(super) fn guarded(engine: &Engine) -> Module {
    let signatures = engine.collect_fn_metadata(
        None,
        |found| {
            Some((
                found.metadata.name.clone(),
                found.metadata.param_types.clone(),
            ))
        },
        true,
    );
    let mut module = Module::new();
    for (name, types) in signatures {
        let makes_large_value = matches!(&*name, "blob" | "get_fn_metadata_list");
        if (makes_large_value || types.iter().copied().any(can_be_large))
            && let Some(function) = look_up(engine, &name, &types)
        {
            register_guarded(&mut module, &name, &types, function);
        }
    }
    replacements::register(&mut module);
    module
}

/// Rhai hands out a built-in in only one place: the cache in which it notes a function that has
/// been called twice. So this calls it twice, with empty values.
fn look_up(engine: &Engine, name: &str, types: &[TypeId]) -> Option<RhaiFunc> {
    let (mut global, mut caches) = (engine.new_global_runtime_state(), Caches::new());
    for _ in 0..2 {
        let mut values = (types.iter().copied().map(empty_value)).collect::<Option<Vec<_>>>()?;
        let mut scope = Scope::new();
        let _ = EvalContext::new(engine, &mut global, &mut caches, &mut scope, None)
            .call_native_fn_raw(name, true, &mut values.iter_mut().collect::<Vec<_>>());
    }
    let found = caches.fn_resolution_cache_mut().dict.values().flatten();
    found.map(|entry| entry.func.clone()).next()
}

fn empty_value(id: TypeId) -> Option<Dynamic> {
    /// No function takes this by its type, so it finds the one that takes anything.
    #[derive(Clone)]
    struct Anything;
    fn of<T: Default + Clone + Send + Sync + 'static>(id: TypeId) -> Option<Dynamic> {
        (id == TypeId::of::<T>()).then(|| Dynamic::from(T::default()))
    }
    let plain: [fn(TypeId) -> Option<Dynamic>; 10] = [
        of::<()>,
        of::<bool>,
        of::<char>,
        of::<i64>,
        of::<f64>,
        of::<ImmutableString>,
        of::<Array>,
        of::<Map>,
        of::<Blob>,
        of::<Range<i64>>,
    ];
    if id == TypeId::of::<Dynamic>() {
        Some(Dynamic::from(Anything))
    } else if id == TypeId::of::<RangeInclusive<i64>>() {
        Some(Dynamic::from(0..=0_i64))
    } else if id == TypeId::of::<FnPtr>() {
        FnPtr::new("none").ok().map(Dynamic::from)
    } else {
        plain.into_iter().find_map(|make| make(id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_that_takes_a_large_value_has_a_guard() {
        let (engine, guarded) = crate::sandbox::new_engine();
        let unguarded = engine.collect_fn_metadata(
            None,
            |found| {
                let large = found.metadata.param_types.iter().copied().any(can_be_large);
                (large && !guarded.contains_fn(found.metadata.hash))
                    .then(|| found.metadata.name.clone())
            },
            true,
        );
        assert!(unguarded.is_empty(), "{unguarded:?}");
    }
}
