//! The manual's programs, exactly as its pages have them.

mod bevy;
mod embedding;
mod fragments;
