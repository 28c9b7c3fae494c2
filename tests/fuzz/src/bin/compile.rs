//! Fuzzes [`wavesmith_fuzz::compile`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::compile(bytes));
