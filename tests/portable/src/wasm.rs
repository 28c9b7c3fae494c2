//! Exports the crate's `run` to WebAssembly: the host writes the input to a buffer, and reads the output from it.
//! The crate in `ide/` includes this file too.

#![allow(unsafe_code, reason = "exports need `no_mangle`")]

use std::sync::Mutex;

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().unwrap();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn run() -> usize {
    let mut buffer = BUFFER.lock().unwrap();
    *buffer = crate::run(str::from_utf8(&buffer).unwrap()).into_bytes();
    buffer.len()
}
