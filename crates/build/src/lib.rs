//! Levels on disk: finds `.wave` files, compiles them with their imports, and writes assets without losing data.
//!
//! The compiler does no I/O. This crate does it on the compiler's behalf, so that the `wave` command
//! and any other tool agree on which files count and how their bytes become text.

mod compile;
mod error;
mod find;
mod outputs;
mod read;
mod text;
mod volumes;
mod write;

pub use compile::{
    Compiled, compile_bytes, compile_bytes_with_progress, compile_file, load_sources, read_input,
};
pub use error::Error;
pub use find::{SourceFile, find_sources};
pub use outputs::{AssetFormat, plan_outputs};
pub use read::{read_file, read_stream};
pub use text::{TextError, decode_text};
pub use volumes::{BakeProgress, Baker, Bakes, VolumeReport};
pub use write::write_atomically;
