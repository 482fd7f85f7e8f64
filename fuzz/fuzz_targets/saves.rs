//! Any bytes as a saved game, as progress and as settings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfall_session::fuzzing::save(
    &gridfall_fuzz::STOCK,
    bytes
));
