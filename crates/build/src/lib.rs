//! Levels on disk: finds `.wave` files, compiles them with their imports, and writes assets without losing data.
//!
//! A game needs two things from here: [`compile_folder`] in its build script, and [`LiveLevel`] to
//! pick up edits while it runs.
//!
//! The rest is for tools. The compiler does no I/O. This crate does it on the compiler's behalf,
//! so that the `wave` command and any other tool agree on which files count and how their bytes become text.

mod builder;
mod compile;
mod error;
mod find;
mod inputs;
mod live;
mod outputs;
mod read;
mod record;
mod script;
mod text;
mod volumes;
mod watch;
mod write;

pub use builder::{Builder, Built};
pub use compile::{
    Compiled, compile_bytes, compile_bytes_with_progress, compile_file, load_sources, read_input,
};
pub use error::Error;
pub use find::{SourceFile, find_sources};
pub use inputs::Inputs;
pub use live::LiveLevel;
pub use outputs::{AssetFormat, plan_outputs};
pub use read::{read_file, read_stream};
pub use script::compile_folder;
pub use text::{TextError, decode_text};
pub use volumes::{BakeProgress, Baker, Bakes, VolumeReport};
pub use watch::Watch;
pub use write::write_atomically;
