//! Built-ins of our own, in place of those of Rhai's that panic, hang or hide an error.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, ImmutableString, Module, NativeCallContext};

use super::{MAX_TEXT, budget::charge_work, guard, size::Size};
use crate::errors::{ScriptResult, fail};

type Context<'a> = NativeCallContext<'a>;

/// Up to this length, Rhai sorts by insertion.
const SHORT_ARRAY: usize = 20;

/// Version 1 of the script API lets a text's `pad` and `replace`, and `sort` with a closure, work
/// on a constant. So they are not registered as changing their argument.
pub(super) fn register(module: &mut Module) {
    let no_sleep = || -> ScriptResult<()> { fail("scripts cannot sleep") };
    guard::register(module, "sleep", move |_: i64| no_sleep());
    guard::register(module, "sleep", move |_: f64| no_sleep());
    guard::register(module, "pad", pad);
    guard::register(module, "replace", replace);
    guard::register(
        module,
        "replace",
        |text: &mut ImmutableString, old: char, new: &str| replace(text, &old.to_string(), new),
    );
    register_sorts(module);
    guard::register_changing(module, "dedup", dedup);
    guard::register_changing(module, "dedup", dedup_by);
    guard::register_changing(
        module,
        "dedup",
        |context: Context, items: &mut Array, name: &str| {
            dedup_by(context, items, FnPtr::new(name)?)
        },
    );
}

fn register_sorts(module: &mut Module) {
    for (in_place, copied, descending) in
        [("sort", "order", false), ("sort_desc", "order_desc", true)]
    {
        guard::register_changing(module, in_place, move |items: &mut Array| {
            sort(items, descending)
        });
        guard::register(module, copied, move |mut items: Array| {
            sort(&mut items, descending).map(|()| items)
        });
    }
    for (in_place, copied) in [("sort", "order"), ("sort_by", "order_by")] {
        guard::register(
            module,
            in_place,
            |context: Context, items: &mut Array, comparer: FnPtr| {
                merge_sort(items, &|left, right| {
                    let answer =
                        comparer.call_raw(&context, None, [left.clone(), right.clone()])?;
                    Ok(ordering(&answer)?.is_gt())
                })
            },
        );
        guard::register(
            module,
            copied,
            |context: Context, mut items: Array, comparer: FnPtr| {
                sort_as_rhai_does(&context, &mut items, &comparer).map(|()| items)
            },
        );
    }
    guard::register_changing(
        module,
        "sort",
        |context: Context, items: &mut Array, name: &str| {
            sort_as_rhai_does(&context, items, &FnPtr::new(name)?)
        },
    );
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
    charge_work(30 * found as u64)?;
    check_length(text.len() - found * old.len() + found * new.len())?;
    *text = text.replace(old, new).into();
    Ok(())
}

/// Rhai's own panics on a NaN. Here those go last, in either direction.
fn sort(items: &mut Array, descending: bool) -> ScriptResult<()> {
    let [first, _, ..] = &items[..] else {
        return Ok(());
    };
    if items.iter().any(|item| item.type_id() != first.type_id()) {
        return fail("items of different types cannot be sorted");
    }
    let ascending: fn(&Dynamic, &Dynamic) -> Ordering = match first.type_name() {
        "()" => return Ok(()),
        "i64" => |a, b| a.as_int().cmp(&b.as_int()),
        "char" => |a, b| a.as_char().cmp(&b.as_char()),
        "bool" => |a, b| a.as_bool().cmp(&b.as_bool()),
        "f64" => |a, b| (a.as_float().partial_cmp(&b.as_float())).unwrap_or(Ordering::Equal),
        "string" => |a, b| {
            let (a, b) = (a.read_lock::<ImmutableString>(), b.read_lock());
            a.as_deref().cmp(&b.as_deref())
        },
        _ => return fail("these items can be sorted only with a function that compares two"),
    };
    let is_nan = |item: &Dynamic| item.as_float().is_ok_and(f64::is_nan);
    let order = |a: &Dynamic, b: &Dynamic| {
        let (low, high) = if descending { (b, a) } else { (a, b) };
        is_nan(a).cmp(&is_nan(b)).then_with(|| ascending(low, high))
    };
    // Items that are in order already, or in the opposite order, take only one pass.
    let one_pass = items.is_sorted_by(|a, b| order(a, b).is_le())
        || items.is_sorted_by(|a, b| order(a, b).is_gt());
    let passes = if one_pass { 1 } else { items.len().ilog2() };
    charge_work(items.len() as u64 * (16 + 10 * u64::from(passes)))?;
    items.sort_by(order);
    Ok(())
}

/// What a comparer means by `answer`.
fn ordering(answer: &Dynamic) -> ScriptResult<Ordering> {
    match (answer.as_int(), answer.as_bool()) {
        (Ok(number), _) => Ok(number.cmp(&0)),
        (_, Ok(true)) => Ok(Ordering::Less),
        (_, Ok(false)) => Ok(Ordering::Greater),
        _ => fail("a function that sorts must return a whole number"),
    }
}

/// Rhai asks whether the later item is less, where `sort` asks whether the earlier is greater.
/// With a comparer that answers true or false, that decides the order of equal items. `()` is a
/// tie. A short array gets the very comparisons that Rhai makes, since a comparer may call `random`.
fn sort_as_rhai_does(context: &Context, items: &mut Array, comparer: &FnPtr) -> ScriptResult<()> {
    let right_goes_first = |left: &Dynamic, right: &Dynamic| -> ScriptResult<bool> {
        let answer = comparer.call_raw(context, None, [right.clone(), left.clone()])?;
        Ok(!answer.is_unit() && ordering(&answer)?.is_lt())
    };
    if items.len() > SHORT_ARRAY {
        return merge_sort(items, &right_goes_first);
    }
    for mut at in 1..items.len() {
        while at > 0 && right_goes_first(&items[at - 1], &items[at])? {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
    Ok(())
}

/// Rhai's own hides the comparer's errors, and panics if it contradicts itself. A merge sort
/// ends whatever the comparer says.
fn merge_sort(
    items: &mut Array,
    right_goes_first: &dyn Fn(&Dynamic, &Dynamic) -> ScriptResult<bool>,
) -> ScriptResult<()> {
    if items.len() < 2 {
        return Ok(());
    }
    let mut right = items.split_off(items.len() / 2);
    let mut left = std::mem::take(items);
    for half in [&mut left, &mut right] {
        merge_sort(half, right_goes_first)?;
    }
    let (mut left, mut right) = (left.into_iter().peekable(), right.into_iter().peekable());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        let next = if right_goes_first(a, b)? {
            right.next()
        } else {
            left.next()
        };
        items.extend(next);
    }
    items.extend(left.chain(right));
    Ok(())
}

/// Rhai's own hides every error. Items that cannot be compared still count as different.
fn dedup(context: Context, items: &mut Array) -> ScriptResult<()> {
    remove_repeats(items, |kept, item| {
        charge_work(Size::of(kept)?.work_to_copy() + Size::of(item)?.work_to_copy())?;
        let args = &mut [&mut kept.clone(), &mut item.clone()];
        context
            .call_native_fn_raw("==", false, args)
            .or_else(|error| match *error {
                EvalAltResult::ErrorFunctionNotFound(..) => Ok(Dynamic::FALSE),
                _ => Err(error),
            })
    })
}

fn dedup_by(context: Context, items: &mut Array, comparer: FnPtr) -> ScriptResult<()> {
    remove_repeats(items, |kept, item| {
        comparer.call_raw(&context, None, [kept.clone(), item.clone()])
    })
}

fn remove_repeats(
    items: &mut Array,
    same: impl Fn(&Dynamic, &Dynamic) -> ScriptResult<Dynamic>,
) -> ScriptResult<()> {
    let mut result = Ok(());
    items.dedup_by(|item, kept| {
        let answer = result.is_ok().then(|| same(kept, item));
        match answer {
            Some(Ok(answer)) => return answer.as_bool().unwrap_or(false),
            Some(Err(error)) => result = Err(error),
            None => {}
        }
        false
    });
    result
}
