//! Turning a panic into a fault, so that a thread that dies is reported and not waited for.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gridfall_core::{Fault, Place, panic_text};

const CAUSE: &str = "the program failed while it played this level";

/// Runs `work`, and gives a fault if it panics. Whatever `work` was changing is then of no use.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let fault = Fault::new(Place::Level, format!("{CAUSE}: {}", panic_text(&*panic)));
        fault.with_help(
            "this is a bug in Gridfall or in a native mechanic, not in the level".to_owned(),
        )
    })
}

/// Whether [`catch_panic`] made `fault`. Code that passes over a script's fault must not pass
/// over these.
pub(crate) fn is_panic(fault: &Fault) -> bool {
    fault.message().starts_with(CAUSE)
}
