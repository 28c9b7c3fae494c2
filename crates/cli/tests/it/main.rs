//! The `wave` binary, run as a user runs it.

mod build;
mod check;
mod conformance;
mod examples;
mod expect;
mod explain;
mod fmt;
mod levels;
mod lsp;
mod pipeline;
mod run;
mod sandbox;
mod sim;
mod start;
mod usage;
mod volumes;
mod why;
