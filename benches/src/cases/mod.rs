mod bake;
mod compile;
mod director;
mod level_size;

use crate::Case;

/// Makes a case's inputs, which may take a moment.
type Prepare = fn() -> Case;

/// Every case, by name.
pub const CASES: &[(&str, Prepare)] = &[
    ("busy", director::busy),
    ("blocked", director::blocked),
    ("calm", director::calm),
    ("mixed", director::mixed),
    ("phases", level_size::phases),
    ("entries", level_size::entries),
    ("load", compile::load),
    ("schedule-growth", compile::schedule_growth),
    ("script-growth", compile::script_growth),
    ("error-growth", compile::error_growth),
    ("bake", bake::bake),
];
