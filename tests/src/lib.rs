//! What the cross-crate tests and the benchmarks share: a second director to hold the real one
//! against, and seeded schedules and calls to feed them both.

pub mod frozen;
pub mod generate;
pub mod levels;
pub mod plain;
pub mod reference;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct EmbeddingPage;
