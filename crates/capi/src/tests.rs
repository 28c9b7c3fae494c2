//! What a C program cannot test. `tests/bindings/c` has the rest.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::{ptr, thread};

use crate::error::{WavesmithResult, guard, wavesmith_last_error};
use crate::level::wavesmith_level_from_bytes;
use crate::texts::TextPool;

fn last_error() -> String {
    // SAFETY: it is a C string until this thread's next error.
    let message = unsafe { CStr::from_ptr(wavesmith_last_error()) };
    message.to_str().unwrap().to_owned()
}

#[test]
fn a_panic_becomes_an_error() {
    assert_eq!(guard(|| panic!("plain")), WavesmithResult::ErrorInternal);
    assert_eq!(last_error(), "this is a bug in Wavesmith: plain");
    let tick = std::hint::black_box(7);
    assert_eq!(
        guard(|| panic!("at {tick}")),
        WavesmithResult::ErrorInternal
    );
    assert_eq!(last_error(), "this is a bug in Wavesmith: at 7");
}

#[test]
fn each_thread_has_its_own_message() {
    let mut level = MaybeUninit::uninit();
    // SAFETY: a null array is refused.
    let result = unsafe { wavesmith_level_from_bytes(ptr::null(), 1, Some(&mut level)) };
    assert_eq!(result, WavesmithResult::ErrorPointer);
    assert_eq!(thread::spawn(last_error).join().unwrap(), "");
    assert_eq!(last_error(), "`bytes` is null");
}

#[test]
fn a_text_keeps_its_address_while_threads_add_others() {
    let pool = TextPool::default();
    let first = pool.get("50");
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..100).for_each(|number| _ = pool.get(&number.to_string())));
        }
    });
    assert_eq!(pool.get("50"), first);
    // SAFETY: the pool is alive.
    assert_eq!(unsafe { CStr::from_ptr(first) }, c"50");
}

/// A program that was compiled against an earlier header relies on these. New fields come out of `reserved`.
#[test]
#[cfg(target_pointer_width = "64")]
fn structs_in_arrays_keep_their_sizes() {
    assert_eq!(size_of::<crate::order::WavesmithSpawnOrder>(), 128);
    assert_eq!(size_of::<crate::event::WavesmithEvent>(), 152);
    assert_eq!(size_of::<crate::values::WavesmithValue>(), 96);
}
