//! The compiler, from text to diagnostics and blueprints.

mod cases;
mod editors;
mod formulas;
mod limits;
mod lowering;
mod new_words;
mod pages;
mod rendering;
mod robustness;
mod shared_kinds;
mod softlocks;
mod support;
mod templates;
