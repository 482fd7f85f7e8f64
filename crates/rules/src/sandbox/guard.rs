//! The guard around each Rust function that scripts can call with a value of any size.
//!
//! It charges for looking through the arguments and for the result, so a function whose work is
//! in proportion to those needs no care of its own. [`Review`] says what else a function needs.

use std::{any::TypeId, mem, sync::Arc};

use rhai::{
    Array, Blob, Dynamic, FnPtr, FuncRegistration, ImmutableString, Map, Module, NativeCallContext,
    RhaiFunc, RhaiNativeFunc, Variant,
};

use super::{
    MAX_CALL_DEPTH, Stop,
    budget::charge_work,
    built_ins::Review,
    captures::without_captures,
    memory, panics,
    size::{MAX_NESTING, Size, is_scalar},
    stop,
};
use crate::errors::{ScriptResult, fail};

/// Rhai limits only the depth of script functions, but built-ins call each other too.
const MAX_BUILT_IN_DEPTH: usize = MAX_NESTING + 2 * MAX_CALL_DEPTH;

/// Whether values of this type can be of any size.
pub(super) fn can_be_large(id: TypeId) -> bool {
    [
        TypeId::of::<Dynamic>(),
        TypeId::of::<Array>(),
        TypeId::of::<Map>(),
        TypeId::of::<Blob>(),
        TypeId::of::<FnPtr>(),
        TypeId::of::<ImmutableString>(),
        TypeId::of::<String>(),
        TypeId::of::<&str>(),
    ]
    .contains(&id)
}

/// Adds `function` to `module`, with a guard if its types call for one.
pub(crate) fn register<A, const N: usize, const X: bool, R, const F: bool, Function>(
    module: &mut Module,
    name: &str,
    function: Function,
) where
    A: 'static,
    R: Variant + Clone,
    Function: RhaiNativeFunc<A, N, X, R, F>,
{
    let types = Function::param_types();
    let function = function.into_rhai_function(true, false);
    if can_be_large(TypeId::of::<R>()) || types.into_iter().any(can_be_large) {
        register_guarded(module, name, &types, function);
    } else {
        FuncRegistration::new(name).set_into_module_raw(module, types, function);
    }
}

/// Adds a `function` that changes its first argument, which Rhai then refuses for a constant.
pub(super) fn register_changing<A, const N: usize, const X: bool, R, const F: bool, Function>(
    module: &mut Module,
    name: &str,
    function: Function,
) where
    A: 'static,
    R: Variant + Clone,
    Function: RhaiNativeFunc<A, N, X, R, F>,
{
    let function = function.into_rhai_function(false, false);
    register_guarded(module, name, &Function::param_types(), function);
}

pub(super) fn register_guarded(module: &mut Module, name: &str, types: &[TypeId], inner: RhaiFunc) {
    let (is_method, is_pure, is_volatile) =
        (inner.is_method(), inner.is_pure(), inner.is_volatile());
    let guard = Guard {
        review: Review::of(name, types),
        copies_first: !is_method,
        inner,
    };
    let func = Arc::new(
        move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
            panics::catch(|| guard.call(context, args))
        },
    );
    let has_context = true;
    let guarded = if is_method {
        RhaiFunc::Method {
            func,
            has_context,
            is_pure,
            is_volatile,
        }
    } else {
        RhaiFunc::Pure {
            func,
            has_context,
            is_pure,
            is_volatile,
        }
    };
    FuncRegistration::new(name).set_into_module_raw(module, types, guarded);
}

struct Guard {
    inner: RhaiFunc,
    review: Review,
    /// Rhai hands it a copy of its first argument, where others get the variable itself.
    copies_first: bool,
}

impl Guard {
    fn call(
        &self,
        context: Option<NativeCallContext>,
        args: &mut [&mut Dynamic],
    ) -> ScriptResult<Dynamic> {
        if (context.as_ref()).is_some_and(|context| context.call_level() > MAX_BUILT_IN_DEPTH) {
            return Err(stop(Stop::NestedTooDeep));
        }
        let mut printed_closure = None;
        for (index, argument) in args.iter().enumerate() {
            if is_scalar(argument) {
                continue;
            }
            let size = Size::of(argument)?;
            let handling = if index == 0 && self.copies_first {
                size.work_to_copy()
            } else {
                size.work_to_scan()
            };
            charge_work(handling + size.text * self.review.work_per_byte)?;
            if size.has_captures && self.review.prints == Some(index) {
                printed_closure = Some(index);
            }
        }
        if let Some(check) = self.review.before {
            check(args)?;
        }
        let result = match printed_closure {
            None => self.call_inner(context, args),
            Some(index) => {
                let printable = without_captures(args[index]);
                let original = mem::replace(args[index], printable);
                let result = self.call_inner(context, args);
                *args[index] = original;
                result
            }
        }?;
        let made = memory::charge_copy(&result)?;
        if self.review.grows_text {
            let text = memory::charge_copy(args[0])?.text;
            charge_work(text * self.review.work_per_byte)?;
        }
        if self.review.prints.is_some() {
            charge_work(made.text * self.review.work_per_byte)?;
        }
        Ok(result)
    }

    #[inline]
    fn call_inner(
        &self,
        context: Option<NativeCallContext>,
        args: &mut [&mut Dynamic],
    ) -> ScriptResult<Dynamic> {
        match &self.inner {
            RhaiFunc::Pure { func, .. } | RhaiFunc::Method { func, .. } => func(context, args),
            other => match other.get_plugin_fn() {
                Some(plugin) => plugin.call(context, args),
                None => fail("this is not a function"),
            },
        }
    }
}
