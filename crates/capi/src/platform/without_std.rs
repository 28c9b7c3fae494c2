//! This WebAssembly has one thread, and cannot unwind.

use core::arch::wasm32;
pub(crate) use core::cell::OnceCell as OnceLock;
use core::cell::RefCell;
use core::ops::DerefMut;
use core::panic::PanicInfo;

use crate::texts::CText;

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// It traps, as `std`'s does here. Since it never reads the message, no message or source location is linked.
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    wasm32::unreachable()
}

#[derive(Default)]
pub(crate) struct Lock<T>(RefCell<T>);

// SAFETY: there is no other thread. `build.rs` keeps `std` for a target that has atomics.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub(crate) fn lock(&self) -> impl DerefMut<Target = T> {
        self.0.borrow_mut()
    }
}

static LAST_ERROR: Lock<Option<CText>> = Lock(RefCell::new(None));

pub(crate) fn with_last_error<T>(call: impl FnOnce(&RefCell<Option<CText>>) -> T) -> Option<T> {
    Some(call(&LAST_ERROR.0))
}

pub(crate) fn catch_panic<T>(body: impl FnOnce() -> T, _recover: fn(&str) -> T) -> T {
    body()
}
