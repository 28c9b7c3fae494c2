//! The workloads that the `ratios` command and the criterion benchmarks both run.

mod case;
mod cases;
mod clock;
mod replay;
mod row;
mod source;

pub use case::{Case, Workload};
pub use cases::CASES;
pub use row::Row;
