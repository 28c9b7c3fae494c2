//! Fuzzes [`wavesmith_fuzz::format`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::format(bytes));
