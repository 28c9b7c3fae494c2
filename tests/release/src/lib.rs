//! The probe: it plays a level and writes down all that the public API says about it.
//!
//! This source is compiled against both the release and the working tree, so it may use only what
//! the release promised: no hidden item, and no `Debug` form.

mod dice;
mod game;
mod probe;
mod protocol;
mod text;

pub use dice::Dice;
pub use probe::answer;
pub use protocol::{Answer, Case, Input, Request, Stored};
