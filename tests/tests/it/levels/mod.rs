//! Levels written in the language, played through the Rust API.

mod actions;
mod bosses;
mod bounds;
mod camps;
mod caps;
mod checkpoints;
mod conditions;
mod digests;
mod examples;
mod expressions;
mod game;
mod generated;
mod kinds;
mod leashes;
mod phases;
mod places;
mod progress;
mod rules;
mod segments;
mod shipped_bugs;
mod spawns;
mod streams;
mod tickets;
mod why;
