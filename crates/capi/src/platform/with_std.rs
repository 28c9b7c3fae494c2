use std::any::Any;
use std::cell::RefCell;
use std::ops::DerefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};
pub(crate) use std::sync::OnceLock;
use std::sync::{Mutex, PoisonError};

use crate::texts::CText;

#[derive(Default)]
pub(crate) struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub(crate) fn lock(&self) -> impl DerefMut<Target = T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CText>> = const { RefCell::new(None) };
}

/// `None` once the thread's storage is gone.
pub(crate) fn with_last_error<T>(call: impl FnOnce(&RefCell<Option<CText>>) -> T) -> Option<T> {
    LAST_ERROR.try_with(call).ok()
}

/// If `body` panics, it gives what `recover` makes of the message.
#[inline]
pub(crate) fn catch_panic<T>(body: impl FnOnce() -> T, recover: fn(&str) -> T) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| recover(message(&*panic)))
}

#[cold]
fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or_else(|| panic.downcast_ref().copied());
    cause.unwrap_or("a panic")
}
