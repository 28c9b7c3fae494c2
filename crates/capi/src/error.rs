//! Result codes, the message that goes with an error, and the guard that keeps panics from the caller.

use alloc::string::ToString;
use core::ffi::c_char;
use core::fmt::Display;

use crate::platform::{catch_panic, with_last_error};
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
pub(crate) type Result<T = ()> = core::result::Result<T, WavesmithResult>;

/// The message of this thread's last error, or "" if it has had none. It lasts until this thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_last_error() -> *const c_char {
    let message = with_last_error(|last| last.borrow().as_ref().map(CText::as_ptr));
    message.flatten().unwrap_or(c"".as_ptr())
}

impl WavesmithResult {
    /// Sets the thread's message, and returns the code.
    #[cold]
    pub(crate) fn because(self, message: &dyn Display) -> Self {
        // A destructor of the game's may call after the thread's storage is gone. It then gets only the code.
        with_last_error(|last| last.replace(Some(CText::new(&message.to_string()))));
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
    match catch_panic(body, internal_error) {
        Ok(()) => WavesmithResult::Ok,
        Err(code) => code,
    }
}

#[cold]
fn internal_error(cause: &str) -> Result {
    Err(WavesmithResult::ErrorInternal
        .because(&format_args!("this is a bug in Wavesmith: {cause}")))
}
