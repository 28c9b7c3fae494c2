//! Fuzzes [`wavesmith_fuzz::load`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::load(bytes));
