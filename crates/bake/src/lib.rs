//! An internal crate of Wavesmith: it bakes spawn volumes into whole-number points.
//!
//! Nothing here is promised: any release may change or remove it. Use `wavesmith-build` or `wavesmith-compiler`.
//!
//! A [`Volume`] is cut into cells. Each cell offers one point, moved by a hash of the cell, and the
//! [`Bake`] keeps it or counts the reason why not.
//!
//! ```
//! use wavesmith_bake::{Bake, Shape, Volume};
//!
//! let pond = Volume {
//!     scatter: 0.4,
//!     ..Volume::new(Shape::Box { min: [0, 0, -20], max: [100, 100, 0] }, 10.0)
//! };
//! // A game with its own physics can have the last word on each point.
//! let baked = Bake::new(&pond).keep_if(&|[x, _, _]| x < 50).run()?;
//! assert_eq!(baked.points.len(), 100);
//! assert_eq!(baked.dropped.refused, 100);
//! # Ok::<(), wavesmith_bake::BakeError>(())
//! ```
//!
//! The points and their order are the same on any machine and any number of threads. A cell's fate
//! depends on no other cell, and only on arithmetic that IEEE 754 defines to the last bit.
//!
//! # Features
//!
//! - `mesh`: `Mesh` reads glTF, GLB and OBJ, and `Geometry` keeps points out of it.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]

mod bake;
mod dropped;
mod error;
#[cfg(feature = "mesh")]
mod geometry;
mod grid;
#[cfg(feature = "mesh")]
mod mesh;
mod shape;
mod volume;

pub use bake::{Bake, Baked, Progress};
pub use dropped::Dropped;
pub use error::BakeError;
#[cfg(feature = "mesh")]
pub use geometry::Geometry;
#[cfg(feature = "mesh")]
pub use mesh::{MAX_TRIANGLES, Mesh, MeshError};
pub use shape::Shape;
pub use volume::{Axis, Layout, Volume};

/// The most cells that one volume may have. A larger grid is refused before any work.
pub const MAX_CELLS: u64 = 10_000_000;
