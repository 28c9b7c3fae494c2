//! Bytes that the caller owns.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};
use core::ptr;

use crate::error::Result;

/// Bytes or text that belong to the caller, who frees them with `wavesmith_buffer_free`.
#[repr(C)]
pub struct WavesmithBuffer {
    /// A zero byte follows the last, so text is also a C string.
    pub data: *mut u8,
    /// Without that zero.
    pub length: usize,
}

impl WavesmithBuffer {
    const EMPTY: Self = Self {
        data: ptr::null_mut(),
        length: 0,
    };

    /// The place for a buffer. It is empty until it is set, so that the caller may free it whatever happens.
    pub(crate) fn at(out: Option<&mut MaybeUninit<Self>>) -> Result<&mut Self> {
        Ok(need!(out).write(Self::EMPTY))
    }

    pub(crate) fn give(&mut self, mut bytes: Vec<u8>) -> Result {
        self.length = bytes.len();
        bytes.reserve_exact(1);
        bytes.push(0);
        self.data = Box::into_raw(bytes.into_boxed_slice()).cast();
        Ok(())
    }
}

/// Frees the bytes, and leaves the buffer empty. It does nothing to null, or to an empty buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_buffer_free(buffer: Option<&mut WavesmithBuffer>) {
    let Some(buffer) = buffer.filter(|it| !it.data.is_null()) else {
        return;
    };
    let WavesmithBuffer { data, length } = mem::replace(buffer, WavesmithBuffer::EMPTY);
    // SAFETY: `give` made it from a box of this length.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(data, length + 1)) });
}
