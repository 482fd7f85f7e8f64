//! The variables that closures capture.
//!
//! Rhai puts a captured variable in a counted, locked box. A closure stored in the variable that
//! it captures would keep that box alive for ever, and a closure in a constant would share its
//! boxes among all calls and threads. So the sandbox makes the boxes itself, and empties them all
//! when the run ends.
//!
//! What the boxes of constants held when their mod had loaded is *frozen* in [`Loaded`], under
//! the tag that each box bears. A call that reads such a constant gets new boxes with copies.

use std::{
    mem,
    sync::{Arc, PoisonError, RwLock},
};

use rhai::{Dynamic, FnPtr, ImmutableString, Scope};
use rustc_hash::FxHashMap;
use scoped_tls_hkt::scoped_thread_local;

use super::{
    RUN,
    budget::charge_work,
    memory::{self, Counts},
    size::Size,
};
use crate::errors::ScriptResult;

const BOX_BYTES: u64 = 96;

type VariableBox = Arc<RwLock<Dynamic>>;

/// What the top levels of a level's mods have left behind, for every later run.
#[derive(Default)]
pub(crate) struct Loaded {
    pub(super) counts: Counts,
    /// The values that closures in constants have captured, by tag.
    frozen: FxHashMap<usize, Dynamic>,
    tags_used: usize,
    /// The names of the closures that constants hold.
    pub(crate) closures_in_constants: Vec<ImmutableString>,
}

impl Loaded {
    pub(super) fn extend(&mut self, added: Self) {
        (self.counts, self.tags_used) = (added.counts, added.tags_used);
        self.frozen.extend(added.frozen);
        self.closures_in_constants
            .extend(added.closures_in_constants);
    }
}

scoped_thread_local!(static LOADED: Loaded);

pub(super) fn lend<T>(loaded: &Loaded, run: impl FnOnce() -> T) -> T {
    LOADED.set(loaded, run)
}

struct Captured {
    tag: usize,
    variable: VariableBox,
    /// What it held when it was last measured.
    bytes: u64,
}

/// The boxes of one run.
#[derive(Default)]
pub(super) struct Captures {
    boxes: Vec<Captured>,
    next_tag: usize,
    /// This run's copies of frozen values, by their tag.
    thawed: FxHashMap<usize, Dynamic>,
    /// While a mod loads: its constants that hold captured variables.
    constants: Option<Vec<Dynamic>>,
}

impl Captures {
    fn new_box(&mut self, value: Dynamic) -> (VariableBox, Dynamic) {
        let variable = Arc::new(RwLock::new(value));
        let mut handle = Dynamic::from(Arc::clone(&variable));
        handle.set_tag(self.next_tag as _);
        self.boxes.push(Captured {
            tag: self.next_tag,
            variable: Arc::clone(&variable),
            bytes: 0,
        });
        self.next_tag += 1;
        (variable, handle)
    }

    /// Empties every box. That breaks cycles, and drops a long chain without recursion.
    pub(super) fn release(self) {
        for Captured { variable, .. } in &self.boxes {
            drop(replace(variable, Dynamic::UNIT));
        }
    }
}

fn replace(variable: &VariableBox, value: Dynamic) -> Dynamic {
    let mut content = variable.write().unwrap_or_else(PoisonError::into_inner);
    mem::replace(&mut content, value)
}

fn with<T>(work: impl FnOnce(&mut Captures) -> T) -> T {
    RUN.with_borrow_mut(|run| work(&mut run.captures))
}

/// Boxes the variable `name`, which a closure is about to capture, unless it is boxed already.
pub(super) fn capture(scope: &mut Scope, name: &str) -> ScriptResult<()> {
    let boxed = |value: Dynamic| with(|captures| captures.new_box(value).1);
    if scope.get(name).is_none_or(Dynamic::is_shared) {
        return Ok(());
    }
    if let Some(variable) = scope.get_mut(name) {
        *variable = boxed(variable.take());
        return memory::hold(BOX_BYTES);
    }
    // A scope does not lend out its constants, so it is built again around this one.
    let entries: Vec<_> = mem::take(scope).into_iter().collect();
    let wanted = entries.iter().rposition(|(other, ..)| other == name);
    let mut size = Size::default();
    let measured = (entries.iter()).try_for_each(|(_, value, _)| size.add(value));
    for (index, (name, mut value, aliases)) in entries.into_iter().enumerate() {
        if Some(index) == wanted {
            value = boxed(value).into_read_only();
        }
        scope.push_dynamic(&name, value);
        for alias in aliases {
            scope.set_alias(&name, alias);
        }
    }
    measured?;
    charge_work(size.work_to_scan() + 200 * scope.len() as u64)?;
    memory::hold(BOX_BYTES)
}

/// Drops the boxes that no script holds any more, and measures the rest. A box is locked while
/// a method works on any part of it, and then keeps its last size. What it has gained since is
/// in `this`, or in the floor of the running function.
pub(super) fn measure() -> ScriptResult<Size> {
    let mut boxes = with(|captures| mem::take(&mut captures.boxes));
    boxes.retain(|it| Arc::strong_count(&it.variable) > 1);
    let mut size = Size::default();
    size.items = 4 * boxes.len() as u64;
    size.bytes = BOX_BYTES * boxes.len() as u64;
    let measured = boxes.iter_mut().try_for_each(|captured| {
        let before = size.bytes;
        match captured.variable.try_read() {
            Ok(value) => size.add(&value)?,
            Err(_) => size.bytes += captured.bytes,
        }
        captured.bytes = size.bytes - before;
        Ok(())
    });
    with(|captures| captures.boxes = boxes);
    measured.map(|()| size)
}

pub(super) fn begin_loading() {
    let next_tag = LOADED.with(|loaded| loaded.tags_used);
    with(|captures| (captures.next_tag, captures.constants) = (next_tag, Some(Vec::new())));
}

/// Counts a constant or an exported variable of the loading mod, which outlives the load.
pub(super) fn keep_constant(value: &Dynamic) -> ScriptResult<()> {
    let size = Size::of(value)?;
    if size.has_captures || value.is_shared() {
        with(|captures| {
            captures
                .constants
                .as_mut()
                .map(|all| all.push(value.clone()))
        });
    }
    charge_work(size.work_to_copy())?;
    memory::keep(size.bytes)
}

/// Takes the values out of all boxes that the loading mod's constants can reach.
pub(super) fn freeze() -> ScriptResult<Loaded> {
    let mut loaded = Loaded::default();
    with(|captures| {
        let constants = captures.constants.take().unwrap_or_default();
        let mut waiting: Vec<_> = constants.into_iter().map(|value| (None, value)).collect();
        let mut unseen: FxHashMap<_, _> = captures
            .boxes
            .iter()
            .map(|it| (it.tag, &it.variable))
            .collect();
        while let Some((tag, mut value)) = waiting.pop() {
            value.deep_scan(|part| {
                if part.is_shared() {
                    let tag = part.tag() as usize;
                    let taken = unseen.remove(&tag).map(|at| replace(at, Dynamic::UNIT));
                    waiting.extend(taken.map(|value| (Some(tag), value)));
                } else if let Some(closure) = part.read_lock::<FnPtr>() {
                    loaded.closures_in_constants.push(closure.fn_name().into());
                }
            });
            loaded.frozen.extend(tag.map(|tag| (tag, value)));
        }
        loaded.tags_used = captures.next_tag;
    });
    let mut size = Size::default();
    for value in loaded.frozen.values() {
        size.add(value)?;
    }
    // These bytes have been counted as values, and now move to what is kept.
    memory::end(memory::after_loading());
    memory::keep(size.bytes + 2 * BOX_BYTES * loaded.frozen.len() as u64)?;
    loaded.counts = memory::after_loading();
    Ok(loaded)
}

/// Gives the closures in `constant`, a fresh copy, this run's own boxes.
pub(super) fn thaw(constant: &mut Dynamic) -> ScriptResult<()> {
    if with(|captures| captures.constants.is_some()) {
        return Ok(());
    }
    let mut empty = Vec::new();
    point_to_own_boxes(constant, &mut empty);
    LOADED.with(|loaded| {
        while let Some((tag, variable)) = empty.pop() {
            let Some(frozen) = loaded.frozen.get(&tag) else {
                continue;
            };
            let size = Size::of(frozen)?;
            charge_work(size.work_to_copy() + 200)?;
            memory::hold(size.bytes + BOX_BYTES)?;
            let mut copy = frozen.clone();
            point_to_own_boxes(&mut copy, &mut empty);
            if frozen.is_read_only() {
                copy = copy.into_read_only();
            }
            drop(replace(&variable, copy));
        }
        Ok(())
    })
}

/// Adds each box that is new, and still to be filled, to `empty`.
fn point_to_own_boxes(value: &mut Dynamic, empty: &mut Vec<(usize, VariableBox)>) {
    with(|captures| {
        value.deep_scan(|part| {
            if !part.is_shared() {
                return;
            }
            let tag = part.tag() as usize;
            *part = captures.thawed.get(&tag).cloned().unwrap_or_else(|| {
                let (variable, handle) = captures.new_box(Dynamic::UNIT);
                empty.push((tag, variable));
                captures.thawed.insert(tag, handle.clone());
                handle
            });
        });
    });
}

/// A copy of `value` whose function pointers are only names, for printing. Rhai would follow
/// captured variables to any depth.
pub(crate) fn without_captures(value: &Dynamic) -> Dynamic {
    let mut copy = value.flatten_clone();
    copy.deep_scan(|part| {
        if part.is_shared() {
            *part = Dynamic::UNIT;
        } else if let Some(mut pointer) = part.write_lock::<FnPtr>() {
            pointer.set_curry([]);
        }
    });
    copy
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{api::engine, sandbox};

    #[test]
    fn no_cycle_outlives_its_run() {
        let witness = Arc::new(());
        let text = "fn tie(it) { let m = #{ it: it }; m.own = || m; throw m; }";
        let mut loaded = Loaded::default();
        let mut module = None;
        let load = || {
            module = Some(sandbox::run_file(
                engine(),
                &sandbox::compile(engine(), text)?,
                &Default::default(),
            )?);
            Ok(())
        };
        sandbox::load(&mut loaded, load).unwrap();
        let file = rhai::AST::new_from_module(module.unwrap().0);
        let argument = (Arc::clone(&witness),);
        let call = || engine().call_fn::<()>(&mut Scope::new(), &file, "tie", argument);
        let failure = sandbox::run(&loaded, &mut Default::default(), call).unwrap_err();
        assert_eq!(Arc::strong_count(&witness), 2, "the error holds one copy");
        drop(failure);
        assert_eq!(Arc::strong_count(&witness), 1);
    }
}
