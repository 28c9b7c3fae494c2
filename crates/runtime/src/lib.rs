//! A deterministic spawn director for games.

#![no_std]
#![forbid(unsafe_code)]
