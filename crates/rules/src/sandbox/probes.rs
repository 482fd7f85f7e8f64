//! Probes: our code that runs around parts of a script. `instrument.rs` puts them in.
//!
//! Each is a node of Rhai's custom syntax that no script can write. Its first input is the part
//! that it runs around, if there is one, and the others are facts about that part.

use std::{
    ops::{Range, RangeInclusive},
    sync::PoisonError,
};

use rhai::{
    Array, CustomExpr, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression,
    ImmutableString, Map, Position,
};

use super::{
    RUN, Unwound,
    budget::{self, charge_work},
    captures::{self, without_captures},
    memory::{self, charge_copy},
    panics,
    size::{MAP_NODE, Size, is_scalar},
};
use crate::errors::{ScriptResult, fail, innermost};

/// No token of a script is a space.
const KEYWORD: &str = " ";
/// Rhai waits for 50 ms before it reports that a captured variable is in use.
const DATA_RACE_WORK: u64 = 60_000_000;
/// `text - part` replaces each `part` with nothing, and Rhai runs it without a guard. This is its
/// work for each byte of the text, when every letter goes.
const REMOVAL_WORK: u64 = 20;

pub(super) type Probe = fn(&mut EvalContext, &[Expression]) -> ScriptResult<Dynamic>;

#[derive(Clone, Copy)]
struct PlacedProbe {
    probe: Probe,
    position: Position,
    /// The operations that Rhai counts for it on top of the script's own.
    added_operations: u8,
}

/// The expression that runs `probe` on `inputs`.
pub(super) fn place(
    probe: Probe,
    inputs: impl IntoIterator<Item = Expr>,
    position: Position,
    added_operations: u8,
) -> Expr {
    let node = CustomExpr {
        inputs: inputs.into_iter().collect(),
        tokens: [KEYWORD.into()].into_iter().collect(),
        state: Dynamic::from(PlacedProbe {
            probe,
            position,
            added_operations,
        }),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(node.into(), position)
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(
        KEYWORD,
        |_, _, _| Ok(None),
        false,
        |context, inputs, state| {
            let Some(placed) = state.read_lock::<PlacedProbe>() else {
                return fail("this is not a probe");
            };
            budget::refund_operations(placed.added_operations.into());
            panics::catch(|| (placed.probe)(context, inputs)).map_err(|mut error| {
                if error.position().is_none() {
                    error.set_position(placed.position);
                }
                error
            })
        },
    );
}

#[inline(always)]
fn evaluate(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    context.eval_expression_tree(&inputs[0])
}

fn text<'a>(input: &'a Expression) -> &'a str {
    input.get_string_value().unwrap_or_default()
}

fn number(input: &Expr) -> usize {
    match *input {
        Expr::IntegerConstant(number, _) => number as usize,
        _ => 0,
    }
}

/// Around an expression that makes a value or copies one.
pub(super) fn copy(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    charge_copy(&value)?;
    Ok(value)
}

/// In place of an array or a map that is written out in full.
pub(super) fn literal(_: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = inputs[0].as_ref().get_literal_value(None);
    let value = value.unwrap_or_default();
    charge_copy(&value)?;
    Ok(value)
}

/// Around `a[i]`. Finding a letter takes a walk through its text.
pub(super) fn index(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = copy(context, inputs)?;
    if value.is_char() {
        charge_work(memory::longest_text() / 2)?;
    }
    Ok(value)
}

/// Around the `a` of `a - b`, in place of [`copy`] if `a` is a variable.
pub(super) fn subtracted_from(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    let size = charge_copy(&value)?;
    if size.text > 0 && value.is_string() {
        charge_work(REMOVAL_WORK * size.text)?;
    }
    Ok(value)
}

/// Around the `b` of `a -= b`. Input 1 names `a` if it is a whole variable. Any other `a` is not
/// known yet, and is taken to be the longest text.
pub(super) fn subtracted(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    if value.is_string() || value.is_char() {
        let bytes = match context.scope().get(text(&inputs[1])) {
            Some(variable) => {
                let size = Size::of(variable)?;
                charge_work(size.work_to_scan())?;
                size.text
            }
            None => memory::longest_text(),
        };
        charge_work(REMOVAL_WORK * bytes)?;
    }
    Ok(value)
}

/// Around `f.curry(a).curry(b)`, in which each link copies the pointer. Input 1 counts them.
pub(super) fn curry(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = copy(context, inputs)?;
    charge_work(number(&inputs[1]) as u64 * memory::largest_closure())?;
    Ok(value)
}

/// Around `f(name)`, where Rhai copies the variable that input 1 names if it is captured or a
/// constant.
pub(super) fn first_argument(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let result = evaluate(context, inputs);
    let variable = context.scope().get(text(&inputs[1]));
    let locked = result.as_ref().is_err_and(|error| is_data_race(error));
    if let Some(copied) = variable.filter(|it| !locked && (it.is_shared() || it.is_read_only())) {
        charge_work(Size::of(copied)?.work_to_copy())?;
    }
    result
}

/// Around the value of a constant at the top of a file.
pub(super) fn define_constant(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?.flatten();
    captures::keep_constant(&value)?;
    Ok(value)
}

/// At the end of a file's top level. Rhai keeps the constants out of reach afterwards.
pub(super) fn end_of_file(context: &mut EvalContext, _: &[Expression]) -> ScriptResult<Dynamic> {
    let constants = context.global_runtime_state().constants.clone();
    RUN.with_borrow_mut(|run| run.constants = constants);
    Ok(Dynamic::UNIT)
}

/// Around `module::NAME`.
pub(super) fn module_constant(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    own_copy(evaluate(context, inputs)?)
}

/// In place of `global::NAME`, whose name is input 1. Rhai would take a write lock that all
/// threads share, sleep while another has it, and panic after five tries.
pub(super) fn global_constant(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let (global, name) = (context.global_runtime_state(), text(&inputs[1]));
    if global.find_import("global").is_some() {
        return module_constant(context, inputs);
    }
    let found = global.constants.as_ref().and_then(|constants| {
        let constants = constants.read().unwrap_or_else(PoisonError::into_inner);
        constants.get(name).cloned()
    });
    let missing =
        || EvalAltResult::ErrorVariableNotFound(format!("global::{name}"), Position::NONE);
    own_copy(found.ok_or_else(missing)?.into_read_only())
}

fn own_copy(mut constant: Dynamic) -> ScriptResult<Dynamic> {
    if constant.is_shared() {
        captures::thaw(&mut constant)?;
        charge_copy(&constant)?;
    } else if charge_copy(&constant)?.has_captures {
        captures::thaw(&mut constant)?;
    }
    Ok(constant)
}

/// In place of an assignment to `module::NAME` or a part of it. Input 0 is the name.
pub(super) fn assign_to_constant(
    _: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let name = text(&inputs[0]).to_owned();
    Err(EvalAltResult::ErrorAssignmentToConstant(name, Position::NONE).into())
}

/// Before a closure is made. The inputs name the variables that it captures.
pub(super) fn capture(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    for name in inputs {
        captures::capture(context.scope_mut(), text(name))?;
    }
    memory::hold(160 + 32 * inputs.len() as u64)?;
    Ok(Dynamic::UNIT)
}

/// Around `${value}` in a text.
pub(super) fn printed(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    Ok(if Size::of(&value)?.has_captures {
        without_captures(&value)
    } else {
        value
    })
}

/// Around the subject of a `switch`, which Rhai hashes with all that its closures have captured.
/// No case can equal such a value, so one that cannot be hashed stands in for it.
pub(super) fn switched(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    #[derive(Clone)]
    struct Unmatched;
    let value = evaluate(context, inputs)?;
    Ok(if Size::of(&value)?.has_captures {
        Dynamic::from(Unmatched)
    } else {
        value
    })
}

/// Around a loop. Input 1 is 1 if its function may be holding values outside any variable.
pub(super) fn whole_loop(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let (before, outer) = (budget::used(), memory::enter(number(&inputs[1]) == 1));
    let result = evaluate(context, inputs);
    memory::leave(outer);
    let at = inputs[0].position();
    result.inspect_err(|error| note_unwinding(error, || Unwound::Loop { at, before }))
}

/// Before a loop, so that Rhai lets go of the value of the statement before it.
pub(super) fn nothing(_: &mut EvalContext, _: &[Expression]) -> ScriptResult<Dynamic> {
    Ok(Dynamic::UNIT)
}

/// Around what a `for` iterates over.
pub(super) fn iterated(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    let size = Size::of(&value)?;
    let letters = if value.is_string() { size.text } else { 0 };
    charge_work(2 * letters)?;
    memory::hold(4 * letters)?;
    memory::hide(size.bytes + 4 * letters);
    Ok(value)
}

/// At the start of each round of a loop.
pub(super) fn round(context: &mut EvalContext, _: &[Expression]) -> ScriptResult<Dynamic> {
    memory::begin_round(context)?;
    Ok(Dynamic::UNIT)
}

pub(super) fn note_unwinding(error: &EvalAltResult, passed: impl FnOnce() -> Unwound) {
    if !error.is_pseudo_error() {
        RUN.with_borrow_mut(|run| run.unwound.push(passed()));
    }
}

fn is_data_race(error: &EvalAltResult) -> bool {
    matches!(innermost(error).0, EvalAltResult::ErrorDataRace(..))
}

/// Around the body of a `try`. Built-ins such as `map` wrap a limit's error in one that can be
/// caught, so it is unwrapped again.
pub(super) fn attempt(context: &mut EvalContext, inputs: &[Expression]) -> ScriptResult<Dynamic> {
    let mut error = match evaluate(context, inputs) {
        Err(error) if error.is_catchable() => error,
        other => return other,
    };
    if innermost(&error).0.is_system_exception() {
        let position = error.position();
        while let EvalAltResult::ErrorInFunctionCall(.., inner, _)
        | EvalAltResult::ErrorInModule(_, inner, _) = *error
        {
            error = inner;
        }
        error.set_position(position);
    } else if budget::is_stopped() {
        *error = EvalAltResult::ErrorTerminated(Dynamic::UNIT, error.position());
    } else {
        let calls = RUN.with_borrow_mut(|run| run.unwound.drain(..).count()) as u64;
        // A call that fails has copied its curried arguments for nothing.
        charge_work(2_000 * (calls + 1) + memory::largest_closure())?;
        charge_work(if is_data_race(&error) {
            DATA_RACE_WORK
        } else {
            0
        })?;
        memory::hold(2 * MAP_NODE + 2 * memory::longest_text())?;
    }
    Err(error)
}

/// Around an assignment to a part of a variable, or one such as `+=`. Input 1 is 1 if the last
/// link is a property, input 2 names the variable (`()` for `this`), and the rest are the links:
/// each a constant, or `()` for an index that [`assigned_index`] notes.
pub(super) fn assignment(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let links = &inputs[3..];
    let mut indices = Vec::new();
    if links.is_empty() {
        let _ = evaluate(context, inputs)?;
    } else {
        let outer = RUN.with_borrow_mut(|run| {
            let closure = std::mem::take(&mut run.assigning_closure);
            (run.assigned_indices.len(), closure)
        });
        let result = evaluate(context, inputs);
        RUN.with_borrow_mut(|run| {
            indices.extend(run.assigned_indices.drain(outer.0..));
            run.assigning_closure = outer.1;
        });
        let _ = result?;
    }
    let variable = match inputs[2].get_string_value() {
        Some(name) => context.scope().get(name),
        None => context.this_ptr(),
    };
    if let Some(variable) = variable {
        let mut indices = indices.into_iter();
        let mut path = links.iter().map(|link| match link.as_ref() {
            Expr::Unit(_) => indices.next().unwrap_or_default(),
            constant => constant.get_literal_value(None).unwrap_or_default(),
        });
        charge_path(variable, &mut path, links.len(), number(&inputs[1]) == 1)?;
    }
    Ok(Dynamic::UNIT)
}

/// Charges for an assignment to the part of `value` that `path` leads to. Rhai has measured that
/// part, and with a property the whole map too, and has copied a text to change a letter.
fn charge_path(
    value: &Dynamic,
    path: &mut dyn Iterator<Item = Dynamic>,
    links: usize,
    ends_in_property: bool,
) -> ScriptResult<()> {
    if is_scalar(value) {
        return Ok(());
    }
    let Some(key) = path.next() else {
        return charge_work(Size::of(value)?.work_to_scan());
    };
    let mut inside = |part| charge_path(part, path, links - 1, ends_in_property);
    if let (Some(map), Some(key)) = (value.read_lock::<Map>(), key.read_lock::<ImmutableString>()) {
        if links == 1 {
            memory::hold(96 + key.len() as u64)?;
        }
        if links == 1 && ends_in_property {
            return charge_work(Size::of(value)?.work_to_scan());
        }
        return map.get(key.as_str()).map_or(Ok(()), inside);
    }
    if let (Some(items), Ok(index)) = (value.read_lock::<Array>(), key.as_int()) {
        let from_start = if index < 0 {
            index + items.len() as i64
        } else {
            index
        };
        return items.get(from_start as usize).map_or(Ok(()), &mut inside);
    }
    if value.is_string() {
        charge_work(20 * charge_copy(value)?.text * links as u64)?;
    }
    Ok(())
}

/// Around the value of an assignment that has an index to work out.
pub(super) fn assigned_value(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let value = evaluate(context, inputs)?;
    let has_captures = Size::of(&value)?.has_captures;
    RUN.with_borrow_mut(|run| run.assigning_closure = has_captures);
    Ok(value)
}

/// Around that index. Assigning to a range of a text prints the value.
pub(super) fn assigned_index(
    context: &mut EvalContext,
    inputs: &[Expression],
) -> ScriptResult<Dynamic> {
    let index = evaluate(context, inputs)?.flatten();
    let is_range = index.is::<Range<i64>>() || index.is::<RangeInclusive<i64>>();
    let is_key = index.is_int() || index.is_string();
    let closure = RUN.with_borrow_mut(|run| {
        let noted = if is_key { index.clone() } else { Dynamic::UNIT };
        run.assigned_indices.push(noted);
        run.assigning_closure
    });
    if is_range && closure {
        return fail("a closure cannot be assigned to a range");
    }
    Ok(index)
}
