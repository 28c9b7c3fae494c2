//! The manual's programs, exactly as its pages have them, and its links.

mod bevy;
mod embedding;
mod fragments;
mod links;
