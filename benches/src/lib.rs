//! The workloads that the `ratios` command and the criterion benchmarks both run.

#![cfg_attr(
    not(feature = "tools"),
    allow(dead_code, reason = "some cases are left out")
)]

mod case;
mod cases;
mod clock;
mod counting;
mod replay;
mod row;
mod session;
mod source;

pub use case::{Case, Workload};
pub use cases::CASES;
pub use counting::take_stretches;
pub use row::Row;
