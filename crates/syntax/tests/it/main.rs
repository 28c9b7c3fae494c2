//! The parser and the formatter, through their public interface.

mod classes;
mod formatter;
mod hostile;
mod mistakes;
mod properties;
mod support;
mod trees;
mod untidy;
