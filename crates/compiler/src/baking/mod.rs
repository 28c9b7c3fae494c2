//! Compiles a level and bakes its volumes, with every file supplied by the host.
//!
//! Nothing here uses a disk or a clock, or needs a second thread, so the same code serves the
//! command, editors, engines and browsers.

mod baker;
mod compiler;
mod convert;
mod errors;
mod files;
#[cfg(feature = "mesh")]
mod meshes;
mod report;
mod text;

pub use compiler::{CompileOutput, Compiler};
pub use files::{Files, MemoryFiles};
pub use report::VolumeReport;

/// The separate steps, for tools that bake on a worker thread or read files asynchronously.
pub mod internal {
    pub use super::baker::{BakeProgress, Baker, PointFilter};
    pub use super::files::{MAX_FILE_MIB, decode_import};
    pub use super::text::{TextError, decode_text};
}
