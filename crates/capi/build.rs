//! Gives the library its own name. Otherwise, a program that links it keeps the path at which it was built.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libwavesmith_c.so");
        }
        Ok("macos" | "ios") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libwavesmith_c.dylib");
        }
        _ => {}
    }
}
