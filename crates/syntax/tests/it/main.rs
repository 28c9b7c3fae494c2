//! The parser and the formatter, through their public interface.

mod branches;
mod classes;
mod formatter;
mod hostile;
mod mistakes;
mod properties;
mod support;
mod templates;
mod trees;
mod untidy;
