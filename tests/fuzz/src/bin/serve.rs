//! Fuzzes [`wavesmith_fuzz::serve`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wavesmith_fuzz::serve(bytes));
