//! Fuzzes [`wavesmith_fuzz::patch`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::patch(bytes));
