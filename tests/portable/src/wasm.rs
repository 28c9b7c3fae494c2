//! The player in WebAssembly: the host writes a script to the buffer, and reads the trace from it.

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
extern "C" fn play() -> usize {
    let mut buffer = BUFFER.lock().unwrap();
    *buffer = crate::play(str::from_utf8(&buffer).unwrap()).into_bytes();
    buffer.len()
}
