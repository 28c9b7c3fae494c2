//! Checks of what a caller passes.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::{ptr, slice};

use crate::error::{Result, WavesmithResult};

/// What a pointer points to, or an error that names the parameter.
macro_rules! need {
    ($name:ident) => {
        $name.ok_or_else(|| $crate::arguments::null(stringify!($name)))?
    };
}

#[cold]
pub(crate) fn null(name: &str) -> WavesmithResult {
    WavesmithResult::ErrorPointer.because(&format_args!("`{name}` is null"))
}

/// Writes a function's answer.
pub(crate) fn give<T>(out: Option<&mut MaybeUninit<T>>, value: T) -> Result {
    need!(out).write(value);
    Ok(())
}

/// The place for a new handle. It holds null until then, so that the caller may free it whatever happens.
pub(crate) fn new_handle<T>(out: Option<&mut MaybeUninit<*mut T>>) -> Result<&mut *mut T> {
    Ok(need!(out).write(ptr::null_mut()))
}

/// The place for an array that the library keeps. It is empty until it is set.
pub(crate) struct ArrayOut<'a, T>(&'a mut *const T, &'a mut usize);

impl<'a, T> ArrayOut<'a, T> {
    pub(crate) fn new(
        out: Option<&'a mut MaybeUninit<*const T>>,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self> {
        Ok(Self(need!(out).write(ptr::null()), need!(count).write(0)))
    }

    pub(crate) fn give(self, items: &[T]) -> Result {
        (*self.0, *self.1) = (first_of(items), items.len());
        Ok(())
    }
}

/// Null if there are no items, since Rust's pointer to an empty slice is not one that C allows.
pub(crate) fn first_of<T>(items: &[T]) -> *const T {
    if items.is_empty() {
        ptr::null()
    } else {
        items.as_ptr()
    }
}

/// An empty array may be null.
///
/// # Safety
///
/// Unless it is null, `items` points to `count` values that outlive the call.
pub(crate) unsafe fn array<'a, T>(name: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(null(name))
    } else if !items.is_aligned() {
        Err(WavesmithResult::ErrorPointer.because(&format_args!("`{name}` is not aligned")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(WavesmithResult::ErrorRange
            .because(&format_args!("`{name}` cannot have {count} items")))
    } else {
        // SAFETY: the caller vouches for what the checks above cannot see.
        Ok(unsafe { slice::from_raw_parts(items, count) })
    }
}

/// # Safety
///
/// Unless it is null, `text` ends in a zero byte and outlives the call.
pub(crate) unsafe fn string<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller vouches for it.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|_| WavesmithResult::ErrorUtf8.because(&format_args!("`{name}` is not UTF-8")))
}

/// The index that an id stands for, if the level has `count` such things.
pub(crate) fn index(what: &str, id: i32, count: usize) -> Result<usize> {
    let index = usize::try_from(id).ok().filter(|&index| index < count);
    index.ok_or_else(|| no_such_id(what, id.into()))
}

#[cold]
pub(crate) fn no_such_id(what: &str, id: i64) -> WavesmithResult {
    WavesmithResult::ErrorRange.because(&format_args!("the level has no {what} with the id {id}"))
}

/// For a number that is not one of an enum's constants. Such parameters are plain integers, because in Rust an enum
/// that is out of range is undefined behaviour before it can be checked.
#[cold]
pub(crate) fn not_a(enumeration: &str, value: i32) -> WavesmithResult {
    WavesmithResult::ErrorRange.because(&format_args!("{value} is not a {enumeration}"))
}
