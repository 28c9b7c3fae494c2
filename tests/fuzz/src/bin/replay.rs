//! Fuzzes [`wavesmith_fuzz::replay`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::replay(bytes));
