//! Compiling and baking with files that are held in memory.

mod memory;
mod text;
