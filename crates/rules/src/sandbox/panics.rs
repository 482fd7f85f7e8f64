//! Turning a panic inside Rhai into a fault, without a word on the terminal.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
};

use super::{Stop, stop};
use crate::errors::ScriptResult;

thread_local! {
    static IN_SCRIPT: Cell<bool> = const { Cell::new(false) };
}

/// Leaves the program's panic hook in charge of all panics but those in scripts.
pub(super) fn install_hook() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IN_SCRIPT.get() {
            earlier(info);
        }
    }));
}

/// Keeps panics in `work`, which must catch them, from being printed.
pub(super) fn silenced<T>(work: impl FnOnce() -> T) -> T {
    let outer = IN_SCRIPT.replace(true);
    let result = work();
    IN_SCRIPT.set(outer);
    result
}

/// Stops the script if `work` panics. Whatever the panic left half done is never used: the
/// script's values are dropped, and the move is rolled back.
#[inline(always)]
pub(super) fn catch<T>(work: impl FnOnce() -> ScriptResult<T>) -> ScriptResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = gridfall_core::panic_text(&*payload)
            .chars()
            .take(200)
            .collect();
        Err(stop(Stop::Panic(text)))
    })
}

#[cfg(test)]
mod tests {
    use gridfall_core::Place;

    use crate::{
        Script,
        failure::Started,
        sandbox::{self, Loaded},
        source::SourceMap,
    };

    #[test]
    fn a_panic_is_a_fault_at_its_line_that_cannot_be_caught() {
        let (mut engine, mut functions) = sandbox::new_engine();
        sandbox::register(&mut functions, "broken", |text: &str| text[1..].to_owned());
        engine.register_global_module(functions.into());
        let mut sources = SourceMap::default();
        let script = Script::new("a.rhai", "try {\n broken(`é`);\n} catch {}");
        let text = sources.add(&script).unwrap();
        let load = || {
            sandbox::run_file(
                &engine,
                &sandbox::compile(&engine, &text)?,
                &Default::default(),
            )
            .map(drop)
        };
        let failure = sandbox::load(&mut Loaded::default(), load).unwrap_err();
        let fault = failure.into_fault(&sources, Started::TopLevel);
        assert!(fault.message().contains("engine failed"), "{fault}");
        assert!(matches!(fault.place(), Place::Script { line: 2, .. }));
    }
}
