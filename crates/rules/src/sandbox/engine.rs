//! The Rhai engine, with every limit set and every way out closed.

use std::cell::Cell;

use rhai::{AST, Dynamic, Engine, LexError, Module, OptimizationLevel, ParseError, Scope, Token};

use super::{
    Constants, RUN, budget, built_ins, captures, function, instrument, memory, panics, probes,
};
use crate::{errors::ScriptResult, syntax::DefinedNames};

pub(crate) const MAX_CALL_DEPTH: usize = 48;
pub(crate) const MAX_TEXT: usize = 32_768;
pub(crate) const MAX_ARRAY: usize = 16_384;
pub(crate) const MAX_MAP: usize = 4_096;

/// What a word or a sign of a script takes once it is compiled, with and without probes.
const TOKEN_BYTES: u64 = 256;

/// Runs scripts on a stack that is deep enough for the deepest expression and the deepest value.
/// Each function checks again, but it takes very deep calls for one to need a new stack.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(
        gridfall_core::SCRIPT_STACK / 4 * 3,
        gridfall_core::SCRIPT_STACK,
        work,
    )
}

/// The engine, and the guarded built-ins, which are still to be registered with it.
pub(crate) fn new_engine() -> (Engine, Module) {
    // Closures are named by a hash. It fails if the program has set a seed, which is as good.
    let _ = rhai::config::hashing::set_hashing_seed(Some([1, 2, 3, 4]));
    panics::install_hook();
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
        .disable_symbol("eval")
        .on_print(|_| ())
        .on_debug(|_, _, _| ());
    let built_ins = built_ins::guarded(&engine);
    engine.on_progress(|_| (!budget::count_operation()).then_some(Dynamic::UNIT));
    // Rhai marks this as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_parse_token(|token, _, _| charge_token(token));
    probes::register(&mut engine);
    function::register(&mut engine);
    (engine, built_ins)
}

thread_local! {
    /// The work of reading one more name, which the parser looks up among the variables, parameters
    /// or keys before it. It grows from each `fn` on.
    static NAME_WORK: Cell<u64> = const { Cell::new(0) };
}

fn charge_token(token: Token) -> Token {
    let work = match token {
        Token::Fn => {
            NAME_WORK.set(0);
            0
        }
        Token::Identifier(_) => NAME_WORK.replace(NAME_WORK.get() + 1),
        Token::Let | Token::Const => NAME_WORK.replace(NAME_WORK.get() + 8),
        _ => 0,
    };
    match budget::charge_work(work).and_then(|()| memory::keep(TOKEN_BYTES)) {
        Ok(()) => token,
        Err(_) => Token::LexError(LexError::Runtime("the script is too long".to_owned()).into()),
    }
}

/// Compiles `text` inside a run. To run the result, first give it its probes.
pub(crate) fn compile(engine: &Engine, text: &str) -> Result<AST, ParseError> {
    NAME_WORK.set(0);
    // If this is too much, the first token is refused.
    let _ = memory::keep(3 * text.trim_start().len() as u64);
    engine.compile(text)
}

/// Runs the top level of a compiled file, inside a run, and gives its functions and exports, and
/// its constants.
pub(crate) fn run_file(
    engine: &Engine,
    written: &AST,
    defined: &DefinedNames,
) -> ScriptResult<(Module, Option<Constants>)> {
    // Imports nest, and each file's calls can go to the full depth.
    with_deep_stack(|| {
        let with_probes = instrument::with_probes(written, defined)?;
        let outer = memory::enter(true);
        let module = Module::eval_ast_as_new(Scope::new(), &with_probes, engine);
        memory::leave(outer);
        let constants = RUN.with_borrow_mut(|run| run.constants.take());
        let module = module?;
        for (_, exported) in module.iter_var() {
            captures::keep_constant(exported)?;
        }
        Ok((module, constants))
    })
}
