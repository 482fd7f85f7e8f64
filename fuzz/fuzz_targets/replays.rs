//! Any bytes as a replay.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfall_session::fuzzing::replay(
    &gridfall_fuzz::STOCK,
    bytes
));
