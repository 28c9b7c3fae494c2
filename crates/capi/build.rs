//! Sets what depends on the target.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(small)");
    name_the_library();
    choose_std();
}

/// Otherwise, a program that links it keeps the path at which it was built.
fn name_the_library() {
    match var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libwavesmith_c.so");
        }
        Ok("macos" | "ios") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libwavesmith_c.dylib");
        }
        _ => {}
    }
}

/// Players download the WebAssembly without the compiler, so it leaves out `std` and with it every panic's message.
fn choose_std() {
    println!("cargo::rustc-check-cfg=cfg(no_std)");
    if var("TARGET").as_deref() == Ok("wasm32-unknown-unknown")
        && !var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("atomics"))
        && var("CARGO_FEATURE_COMPILER").is_err()
    {
        println!("cargo::rustc-cfg=no_std");
    }
}
