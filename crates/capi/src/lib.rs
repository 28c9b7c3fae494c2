//! Wavesmith's C ABI. `include/wavesmith.h` is generated from this crate, and opens with the rules that every
//! function follows.
//!
//! A pointer to one thing is an `Option` of a reference or a box, which has the same ABI. So only the functions that
//! take an array or a string are `unsafe`, and all of those ask the same of the caller: that it is as long as is said.
//!
//! `--cfg small` is for the npm package's `runtime-small.wasm`. docs/javascript.md lists what it leaves out.

#![cfg_attr(no_std, no_std)]
#![cfg_attr(
    small,
    allow(dead_code, unused_imports, reason = "only the whole API uses them")
)]
#![allow(unsafe_code, reason = "this crate is the boundary to C")]
#![allow(clippy::missing_safety_doc, reason = "the one contract is above")]

extern crate alloc;

#[macro_use]
mod arguments;

mod error;

mod buffer;

mod level;

mod names;

mod director;

mod values;

mod leash;

#[cfg(feature = "compiler")]
mod compiler;

mod event;
mod numbers;
mod order;
/// cbindgen:ignore
mod platform;
mod spots;
#[cfg(test)]
mod tests;
mod texts;

/// cbindgen:ignore
#[cfg(target_arch = "wasm32")]
mod wasm;

use core::ffi::c_char;

/// The version of this header. A later library has every function and field of an earlier one.
pub const WAVESMITH_ABI_VERSION: u32 = 1;

/// The library's `WAVESMITH_ABI_VERSION`. A game needs one that is at least its header's.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_abi_version() -> u32 {
    WAVESMITH_ABI_VERSION
}

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Whether the library has the `wavesmith_compiler_` functions. It does, unless it was built without its
/// `compiler` feature.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_has_compiler() -> bool {
    cfg!(feature = "compiler")
}
