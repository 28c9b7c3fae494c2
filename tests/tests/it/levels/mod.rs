//! Levels written in the language, played through the Rust API.

mod examples;
mod game;
