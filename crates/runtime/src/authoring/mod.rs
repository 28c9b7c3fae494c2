//! What the compiler and the other tools share with the runtime. Games have no need of it, and it
//! may change in any release.

mod blueprint;
pub mod expectation;
pub mod preview;
mod problem;

pub use blueprint::{Blueprint, KindDef, Names};
pub use problem::{Field, Item, Problem, RampField, RampPart};

pub use crate::Ratio;
