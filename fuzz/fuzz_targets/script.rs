//! Generates a script that calls built-ins and the API with awkward values, and checks that
//! nothing panics and that it plays alike cached and uncached, with events and without.

#![no_main]

#[path = "../../crates/rules/tests/host/generator.rs"]
mod generator;

use libfuzzer_sys::arbitrary::Unstructured;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut source = Unstructured::new(bytes);
    let script = generator::script(&mut |bound| source.choose_index(bound).unwrap_or(0));
    // To read the script of a failing input, run that input with this variable set.
    if std::env::var_os("GRIDFALL_SHOW_SCRIPT").is_some() {
        eprintln!("{script}");
    }
    stacker::maybe_grow(
        gridfall_core::SCRIPT_STACK / 8 * 7,
        gridfall_core::SCRIPT_STACK,
        || generator::check(&script),
    );
});
