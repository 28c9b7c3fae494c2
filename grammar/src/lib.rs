//! Internal to Wavesmith: any release may change this crate. To compile text, use `wavesmith-compiler`.
//!
//! The parser that pest derives from `wave.pest`.
//!
//! It recurses once for each level of nesting and sets no limit of its own. To read `.wave` files, use
//! `wavesmith-syntax`, which checks the limits first and words the errors.

#![allow(missing_docs, reason = "the derived `Rule` is documented in wave.pest")]

/// Parses any text from [`Rule::file`].
#[derive(pest_derive::Parser)]
#[grammar = "../wave.pest"]
pub struct WaveParser;
