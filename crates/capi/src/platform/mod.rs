//! What differs between a library that has `std`, and the WebAssembly that a game ships, which leaves it out.

#[cfg_attr(no_std, path = "without_std.rs")]
#[cfg_attr(not(no_std), path = "with_std.rs")]
mod chosen;

pub(crate) use chosen::{Lock, OnceLock, catch_panic, with_last_error};
