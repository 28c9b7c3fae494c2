mod bake;
mod compile;
mod crowds;
mod director;
mod editor;
mod level_size;
mod scripts;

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
    ("rules", scripts::rules),
    ("camps", scripts::camps),
    ("directors", crowds::directors),
    ("seeds", crowds::seeds),
    ("load", compile::load),
    ("schedule-growth", compile::schedule_growth),
    ("script-growth", compile::script_growth),
    ("error-growth", compile::error_growth),
    ("typo-growth", compile::typo_growth),
    ("editor", editor::latency),
    ("editor-memory", editor::memory),
    ("bake", bake::bake),
];
