//! Turns `.wave` files on disk into [Wavesmith](wavesmith) levels, with their imports and volumes.
//!
//! | To | Use |
//! |---|---|
//! | make levels part of the program, from its build script | [`compile_folder`] |
//! | compile a level while the program runs, as for a mod or a test | [`compile_file`] |
//! | do so with the game's own test of each baked point | [`compile_file_keeping`] |
//! | pick up a designer's edits while the game runs | [`LiveLevel`] |
//! | do any of those with other values for some constants, as for a difficulty | [`Options`] |
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("arena.wave");
//! std::fs::write(&path, "spawn 3 grunt")?;
//! let level = wavesmith_build::compile_file(&path)?;
//! assert!(level.kind("grunt").is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `mesh`: volumes may have a `geometry`, which is a glTF, GLB or OBJ file.

#![warn(unreachable_pub)]

mod batch;
mod builder;
mod compile;
mod error;
mod find;
mod imports;
mod inputs;
mod level;
mod live;
mod options;
mod outputs;
mod read;
mod record;
mod script;
mod spelling;
mod watch;
mod write;

pub use level::{CompileError, compile_file, compile_file_keeping};
pub use live::LiveLevel;
pub use options::Options;
pub use script::compile_folder;

/// For the tools of this workspace, so that they agree on which files count and how their bytes
/// become text. Nothing here is promised: any release may change or remove it.
#[doc(hidden)]
pub mod internal {
    pub use wavesmith_compiler::VolumeReport;
    pub use wavesmith_compiler::internal::baking::{Baker, decode_text};

    pub use crate::batch::{Batch, Findings, in_parallel};
    pub use crate::builder::{Builder, Built};
    pub use crate::compile::compile_bytes;
    pub use crate::error::Error;
    pub use crate::find::{SourceFile, find_sources};
    pub use crate::imports::load_sources;
    pub use crate::inputs::Inputs;
    pub use crate::outputs::{AssetFormat, plan_outputs};
    pub use crate::read::{read_file, read_input, read_stream};
    pub use crate::spelling::{as_on_disk, other_spellings, with_capitals_on_disk};
    pub use crate::watch::Watch;
    pub use crate::write::{rewrite_source, write_atomically};
}
