//! JavaScript cannot point to its own memory, so it borrows some of the module's for arguments and answers.

use alloc::boxed::Box;
use alloc::vec;
use core::ptr;

/// Room for so many 8-byte words, which is aligned for every struct.
#[unsafe(no_mangle)]
extern "C" fn wavesmith_wasm_allocate(words: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; words].into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wavesmith_wasm_free(memory: *mut u64, words: usize) {
    // SAFETY: the npm package passes what the function above gave it.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(memory, words)) });
}
