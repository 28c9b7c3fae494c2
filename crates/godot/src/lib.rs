//! The native classes of the Godot addon: the runtime and the compiler, in Godot's types.
//!
//! All that touches the scene tree or the editor is GDScript, in `addons/wavesmith`. The comments on
//! classes and their members become the editor's help, so they refer to each other in its markup.

#![allow(
    rustdoc::broken_intra_doc_links,
    reason = "the links are for Godot's help"
)]

mod arguments;
mod compiler;
mod diagnostics;
mod director;
mod event;
mod highlights;
mod leash;
mod level;
mod order;
mod progress;
mod properties;
mod units;

#[allow(
    unsafe_code,
    reason = "an extension's entry point is unsafe by definition"
)]
mod entry {
    use godot::init::{ExtensionLibrary, gdextension};

    struct Wavesmith;

    // SAFETY: the classes share no state, and the `godot` crate guards each instance against other threads.
    #[gdextension(entry_symbol = wavesmith_init)]
    unsafe impl ExtensionLibrary for Wavesmith {}
}
