//! The server, driven through the protocol. `$0` marks the cursor.

mod capabilities;
mod completion;
mod diagnostics;
mod editor;
mod formatting;
mod hover;
mod imports;
mod inlay_hints;
#[cfg(unix)]
mod links;
mod navigation;
mod outline;
mod positions;
mod previews;
mod rename;
mod robustness;
mod streams;
mod templates;
mod volumes;
