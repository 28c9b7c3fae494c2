//! The `wave` binary, run as a user runs it.

mod build;
mod check;
mod conformance;
mod damage;
mod examples;
mod expect;
mod explain;
mod fmt;
mod levels;
mod lsp;
mod pipeline;
mod promises;
mod recordings;
mod run;
mod sandbox;
mod set;
mod sim;
mod start;
mod templates;
mod untidy;
mod usage;
mod volumes;
mod warn;
mod watch;
mod why;
