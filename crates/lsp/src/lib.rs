//! Internal to Wavesmith: any release may change this crate. Editors start it as `wave lsp`.
//!
//! The language server for `.wave` files, and the only crate that knows the protocol.
//!
//! [`serve`] talks to an editor over two streams. [`Session`] is the same server without streams, for tests,
//! benchmarks and fuzzers.
//!
//! An edit only changes a text and marks what depends on it. Compiling waits until a request needs it or no
//! message is waiting, so a burst of edits is compiled once. Volumes are baked, and folders searched, on other
//! threads.

#[path = "../../ide/src/analysis.rs"]
mod analysis;
#[path = "../../ide/src/markup/builder.rs"]
mod card;
mod client;
mod event;
#[path = "../../ide/src/features/mod.rs"]
mod features;
mod main_loop;
mod positions;
#[path = "../../ide/src/previews/mod.rs"]
mod previews;
mod server;
mod session;
mod transport;
#[path = "../../ide/src/tree.rs"]
mod tree;
mod uri;
mod workspace;

pub use main_loop::{Error, serve};
pub use session::{Refusal, Session};
