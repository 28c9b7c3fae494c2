//! Internal to Wavesmith: any release may change this crate. Editors start it as `wave lsp`.
//!
//! The language server for `.wave` files, and the only crate that knows the protocol. The features are in
//! [`wavesmith_ide`]. This crate converts their answers, and supplies the threads and the disk.
//!
//! [`serve`] talks to an editor over two streams. [`Session`] is the same server without streams, for tests,
//! benchmarks and fuzzers.
//!
//! An edit only changes a text and marks what depends on it. Compiling waits until a request needs it or no
//! message is waiting, so a burst of edits is compiled once. Volumes are baked, and folders searched, on other
//! threads.

mod client;
mod disk;
mod event;
mod inputs;
mod main_loop;
mod positions;
mod project;
mod protocol;
mod server;
mod session;
mod snapshot;
mod transport;
mod uri;
mod workspace;

pub use main_loop::{Error, serve};
pub use session::{Refusal, Session};
