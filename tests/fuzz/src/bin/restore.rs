//! Fuzzes [`wavesmith_fuzz::restore`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::restore(bytes));
