//! The Rhai engine, with every limit set and every way out closed.

use std::{cmp::Ordering, sync::LazyLock};

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext, OptimizationLevel};

use crate::{
    api::Api,
    budget, call,
    errors::{ScriptResult, fail},
    load::Importer,
};

pub(crate) const MAX_CALL_DEPTH: usize = 48;
pub(crate) const MAX_TEXT: usize = 32_768;
pub(crate) const MAX_ARRAY: usize = 16_384;
pub(crate) const MAX_MAP: usize = 4_096;

/// The engine holds no state of any game, so one serves all levels and threads.
pub(crate) static API: LazyLock<Api> = LazyLock::new(|| Api::new(sandbox()));

pub(crate) fn engine() -> &'static Engine {
    &API.engine
}

/// Runs scripts on a stack that is deep enough for anything the limits let them build. The
/// worst is dropping a chain of closures, each of which captures the last.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(
        gridfall_core::SCRIPT_STACK / 4 * 3,
        gridfall_core::SCRIPT_STACK,
        work,
    )
}

fn sandbox() -> Engine {
    let mut engine = Engine::new();
    engine
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(128, 128)
        .set_max_string_size(MAX_TEXT)
        .set_max_array_size(MAX_ARRAY)
        .set_max_map_size(MAX_MAP)
        .set_max_variables(512)
        .set_max_functions(2_048)
        .set_max_modules(256)
        // The interner is one lock that all of a playtest's threads would share.
        .set_max_strings_interned(0)
        // The optimizer drops an `import` at the end of a block, not knowing that it declares things.
        .set_optimization_level(OptimizationLevel::None)
        .set_module_resolver(Importer)
        .disable_symbol("eval")
        .on_progress(|_| (!budget::count_operation()).then_some(Dynamic::UNIT))
        .on_print(call::print)
        .on_debug(|text, _, _| call::print(text));
    let no_sleep = || -> ScriptResult<()> { fail("scripts cannot sleep") };
    engine.register_fn("sleep", move |_: i64| no_sleep());
    engine.register_fn("sleep", move |_: f64| no_sleep());
    engine.register_fn("pad", pad);
    engine.register_fn(
        "replace",
        |text: &mut ImmutableString, old: &str, new: &str| replace(text, old, new),
    );
    engine.register_fn(
        "replace",
        |text: &mut ImmutableString, old: char, new: &str| replace(text, &old.to_string(), new),
    );
    engine.register_fn("sort", sort);
    engine.register_fn("sort_by", sort);
    engine
}

fn check_length(length: usize) -> ScriptResult<()> {
    if length > MAX_TEXT {
        fail(format!("a text can hold {MAX_TEXT} bytes"))
    } else {
        Ok(())
    }
}

/// Rhai's own never returns when the padding is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> ScriptResult<()> {
    if padding.is_empty() {
        return fail("`pad` needs something to pad with");
    }
    let length = usize::try_from(length).unwrap_or(0);
    check_length(length)?;
    let missing = length.saturating_sub(text.chars().count());
    text.make_mut()
        .extend(padding.chars().cycle().take(missing));
    Ok(())
}

/// Rhai's own builds the result first, which can be a gigabyte, and measures it afterwards.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> ScriptResult<()> {
    let found = text.matches(old).count();
    check_length(text.len() - found * old.len() + found * new.len())?;
    *text = text.replace(old, new).into();
    Ok(())
}

/// Rhai's own hides the comparer's errors, and panics if it contradicts itself. A merge sort
/// ends whatever the comparer says.
fn sort(context: NativeCallContext, items: &mut Array, comparer: FnPtr) -> ScriptResult<()> {
    merge_sort(&context, items, &comparer)
}

fn merge_sort(
    context: &NativeCallContext,
    items: &mut Array,
    comparer: &FnPtr,
) -> ScriptResult<()> {
    if items.len() < 2 {
        return Ok(());
    }
    let mut right = items.split_off(items.len() / 2);
    let mut left = std::mem::take(items);
    for half in [&mut left, &mut right] {
        merge_sort(context, half, comparer)?;
    }
    let (mut left, mut right) = (left.into_iter().peekable(), right.into_iter().peekable());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        let answer = comparer.call_raw(context, None, [a.clone(), b.clone()])?;
        let order = match (answer.as_int(), answer.as_bool()) {
            (Ok(number), _) => number.cmp(&0),
            (_, Ok(before)) => {
                if before {
                    Ordering::Less
                } else {
                    Ordering::Greater
                }
            }
            _ => return fail("the function given to `sort` must return a number"),
        };
        items.extend(if order.is_le() {
            left.next()
        } else {
            right.next()
        });
    }
    items.extend(left.chain(right));
    Ok(())
}
