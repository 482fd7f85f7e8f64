//! The probe around each function's body.
//!
//! Rhai does not let us build a function from a syntax tree. So each function gets the body of a
//! stub that Rhai has compiled: one node of custom syntax, whose state is the real body.

use std::{
    cell::Cell,
    sync::{Arc, LazyLock},
};

use gridfall_core::SCRIPT_STACK;
use rhai::{
    Dynamic, Engine, EvalAltResult, EvalContext, Expr, ImmutableString, OptimizationLevel,
    ScriptFuncDef, StmtBlock, Token,
};

use super::{Unwound, budget, memory, panics, probes::note_unwinding};
use crate::errors::{ScriptResult, fail};

/// No token of a script is two spaces.
const KEYWORD: &str = "  ";

/// Stack enough for the deepest expression, with a built-in at work on the deepest value.
const BODY_STACK: usize = SCRIPT_STACK / 2;

struct Body {
    block: Expr,
    name: ImmutableString,
    parameters: usize,
}

thread_local! {
    /// The state for the stub that is being compiled.
    static NEXT_BODY: Cell<Dynamic> = Cell::default();
}

static STUB_COMPILER: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None);
    // Rhai marks this as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_parse_token(|token, _, _| match token {
        Token::Identifier(name) if *name == "body" => Token::Identifier(Box::new(KEYWORD.into())),
        other => other,
    });
    register(&mut engine);
    engine
});

/// `written`, with `block` for its body.
pub(super) fn with_body(written: &ScriptFuncDef, block: StmtBlock) -> ScriptResult<ScriptFuncDef> {
    NEXT_BODY.set(Dynamic::from(Arc::new(Body {
        block: Expr::Stmt(block.into()),
        name: written.name.clone(),
        parameters: written.params.len(),
    })));
    let compiled = STUB_COMPILER.compile("fn stub() { body }")?;
    let Some(stub) = compiled.iter_fn_def().next() else {
        return fail("this function could not be compiled");
    };
    Ok(ScriptFuncDef {
        body: stub.body.clone(),
        name: written.name.clone(),
        access: written.access,
        this_type: written.this_type.clone(),
        params: written.params.clone(),
        comments: written.comments.clone(),
    })
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(
        KEYWORD,
        |_, _, state| {
            *state = NEXT_BODY.take();
            Ok(None)
        },
        false,
        |context, _, state| match state.read_lock::<Arc<Body>>() {
            Some(body) => body.run(context),
            None => fail("this is not a function's body"),
        },
    );
}

impl Body {
    fn run(&self, context: &mut EvalContext) -> ScriptResult<Dynamic> {
        budget::refund_operations(2);
        let outer = memory::enter(true);
        let result = panics::catch(|| {
            stacker::maybe_grow(BODY_STACK, SCRIPT_STACK, || {
                self.charge_and_evaluate(context)
            })
        });
        memory::leave(outer);
        result.inspect_err(|error| {
            note_unwinding(error, || Unwound::Function {
                name: self.name.to_string(),
                at: error.position().or_else(self.block.position()),
            });
        })
    }

    #[inline]
    fn charge_and_evaluate(&self, context: &mut EvalContext) -> ScriptResult<Dynamic> {
        // Rhai has copied a first argument, curried ones, and those that a built-in passes.
        for (.., argument) in context.scope().iter_raw().take(self.parameters) {
            if !argument.is_shared() {
                memory::charge_copy(argument)?;
            }
        }
        let result = context.eval_expression_tree(&(&self.block).into());
        let value = result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            _ => Err(error),
        })?;
        memory::end_function(context, self.parameters, &value)?;
        Ok(value)
    }
}
