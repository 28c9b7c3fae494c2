#[cfg(feature = "tools")]
mod bake;
#[cfg(feature = "tools")]
mod compile;
mod conditions;
mod crowds;
mod director;
#[cfg(feature = "tools")]
mod editor;
mod level_size;
mod scripts;
#[cfg(feature = "tools")]
mod seeds;
mod survivors;
mod tickets;

use crate::Case;

/// Makes a case's inputs, which may take a moment.
type Prepare = fn() -> Case;

/// Every case, by name.
pub const CASES: &[(&str, Prepare)] = &[
    ("busy-tickets", tickets::busy),
    ("calm-tickets", tickets::calm),
    ("mixed-tickets", tickets::mixed),
    ("survivors", survivors::survivors),
    ("features", survivors::features),
    ("checksum", survivors::checksum),
    ("focus", conditions::focus),
    ("signal", conditions::signal),
    ("progress", conditions::progress),
    ("busy", director::busy),
    ("blocked", director::blocked),
    ("calm", director::calm),
    ("mixed", director::mixed),
    ("phases", level_size::phases),
    ("entries", level_size::entries),
    ("rules", scripts::rules),
    ("camps", scripts::camps),
    ("directors", crowds::directors),
    #[cfg(feature = "tools")]
    ("seeds", seeds::seeds),
    #[cfg(feature = "tools")]
    ("backlog", seeds::backlog),
    #[cfg(feature = "tools")]
    ("load", compile::load),
    #[cfg(feature = "tools")]
    ("schedule-growth", compile::schedule_growth),
    #[cfg(feature = "tools")]
    ("script-growth", compile::script_growth),
    #[cfg(feature = "tools")]
    ("error-growth", compile::error_growth),
    #[cfg(feature = "tools")]
    ("typo-growth", compile::typo_growth),
    #[cfg(feature = "tools")]
    ("editor", editor::latency),
    #[cfg(feature = "tools")]
    ("editor-import", editor::large_import),
    #[cfg(feature = "tools")]
    ("editor-memory", editor::memory),
    #[cfg(feature = "tools")]
    ("bake", bake::bake),
];
