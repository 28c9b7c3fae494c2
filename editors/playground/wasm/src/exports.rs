//! The module's exports. The host writes a request to the buffer, calls `answer`, and reads the answer from the buffer.

#![allow(unsafe_code, reason = "exports need `no_mangle`")]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

/// Resizes the buffer, and returns where it now is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Returns the length of the answer.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let answer =
            ENGINE.with_borrow_mut(|engine| engine.answer(&String::from_utf8_lossy(buffer)));
        *buffer = answer.into_bytes();
        buffer.len()
    })
}
