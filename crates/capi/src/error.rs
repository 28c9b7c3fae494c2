//! Result codes, the message that goes with an error, and the guard that keeps panics from the caller.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::texts::CText;

/// What became of a call. Errors are below 0, and `wavesmith_last_error` says more of them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "compiler"),
    expect(dead_code, reason = "two codes are the compiler's")
)]
pub enum WavesmithResult {
    /// It did what was asked.
    Ok = 0,
    /// No error, but there was nothing to give or to do. Each function that can return this says when.
    None = 1,
    /// A pointer is null, or an array is not aligned.
    ErrorPointer = -1,
    /// An id, a constant or a number is out of range.
    ErrorRange = -2,
    /// A string is not UTF-8.
    ErrorUtf8 = -3,
    /// The level has nothing of that name.
    ErrorUnknownName = -4,
    /// The bytes are not a level, are damaged, or come from a newer release.
    ErrorAsset = -5,
    /// The save is of another level, is damaged, or comes from a newer release.
    ErrorSave = -6,
    /// A property has another type than was asked for.
    ErrorType = -7,
    /// The director has as many living orders or bosses as it allows.
    ErrorBound = -8,
    /// The source has errors.
    ErrorCompile = -9,
    /// A source file cannot be read.
    ErrorFile = -10,
    /// A bug in Wavesmith. Free the handle that was passed, and use it for nothing else.
    ErrorInternal = -11,
}

/// `Err` is any code but `Ok`. An error's message is set where the error is made.
pub(crate) type Result<T = ()> = std::result::Result<T, WavesmithResult>;

thread_local! {
    static LAST_ERROR: RefCell<Option<CText>> = const { RefCell::new(None) };
}

/// The message of this thread's last error, or "" if it has had none. It lasts until this thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(CText::as_ptr));
    message.ok().flatten().unwrap_or(c"".as_ptr())
}

impl WavesmithResult {
    /// Sets the thread's message, and returns the code.
    #[cold]
    pub(crate) fn because(self, message: &dyn Display) -> Self {
        // A destructor of the game's may call after the thread's storage is gone. It then gets only the code.
        let _ = LAST_ERROR.try_with(|last| last.replace(Some(CText::new(&message.to_string()))));
        self
    }
}

/// `WAVESMITH_NONE` if there is no value.
pub(crate) fn some<T>(value: Option<T>) -> Result<T> {
    value.ok_or(WavesmithResult::None)
}

/// `WAVESMITH_NONE` unless the call had an effect.
pub(crate) fn done(had_effect: bool) -> Result {
    some(had_effect.then_some(()))
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> WavesmithResult {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => WavesmithResult::Ok,
        Ok(Err(code)) => code,
        Err(panic) => internal_error(panic),
    }
}

#[cold]
fn internal_error(panic: Box<dyn Any + Send>) -> WavesmithResult {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or_else(|| panic.downcast_ref().copied());
    WavesmithResult::ErrorInternal.because(&format_args!(
        "this is a bug in Wavesmith: {}",
        cause.unwrap_or("a panic")
    ))
}
