//! The bake, through its public interface.

mod brute_force;
mod files;
mod geometry;
mod scenery;
mod shapes;
