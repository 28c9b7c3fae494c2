/// The newest version of a save that this runtime reads and writes.
pub(crate) const NEWEST_SAVE_VERSION: u32 = 5;

/// Why a schedule or a save was refused. Tables, phases, windows, cycles and spot sets are given by
/// their index, entries by their id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum DirectorError {
    #[error("the tick rate is 0")]
    TickRate,
    #[error("there are phases, but no tables")]
    NoTables,
    #[error("table {table} has no entry with a weight above 0")]
    ZeroWeight { table: usize },
    #[error("two entries have the id {id}")]
    DuplicateEntry { id: u32 },
    #[error("phase {phase} ends at or before its start")]
    BadPhase { phase: usize },
    #[error("quiet window {window} ends at or before its start")]
    BadWindow { window: usize },
    #[error("phase {phase} uses table {table}, which does not exist")]
    UnknownTable { phase: usize, table: u32 },
    #[error("entry {id} uses spot set {set}, which does not exist")]
    UnknownSpots { id: u32, set: u32 },
    #[error("spot set {set} is empty")]
    EmptySpots { set: usize },
    #[error("phases {first} and {second} share a tick, and overlap is not allowed")]
    Overlap { first: usize, second: usize },
    #[error("phase {phase} has a rate, but a cap of 0 binds it")]
    ZeroCap { phase: usize },
    #[error("phase {phase} has a rate, but no entry that it could ever spawn")]
    Unspawnable { phase: usize },
    #[error("phase {phase} has a ramp with a negative value or fewer than 2 steps")]
    BadRamp { phase: usize },
    #[error("phase {phase} has a lull whose minimum is above its maximum")]
    BadLull { phase: usize },
    #[error("the line of entry {id} needs 1 <= min <= max <= 4096, and no negative spread")]
    BadLine { id: u32 },
    #[error("cycle {cycle} needs 0 < length < every, and an end after its start")]
    BadCycle { cycle: usize },
    #[error("the jitter of phase {phase} is below 0, or 100% or more")]
    BadJitter { phase: usize },
    #[error("a batch of spawn {spawn} costs {cost}, which never fits a cap of {cap}")]
    BatchOverCap { spawn: usize, cost: u64, cap: u32 },
    #[error("a batch of spawn {spawn} has more than 4,096 members")]
    HugeBatch { spawn: usize },
    #[error("spawn {spawn} is endless, and neither `every` nor a cap holds it back")]
    Flood { spawn: usize },
    #[error("camp {camp} needs from 1 to 65,536 slots")]
    BadSlots { camp: usize },
    #[error("no group of camp {camp} fits the caps")]
    CampOverCap { camp: usize },
    #[error("the leash of camp {camp} breaks at or inside its tether")]
    BadLeash { camp: usize },
    #[error("a `near` band holds no distance")]
    BadBand,
    #[error("a spread is negative")]
    BadSpread,
    #[error("the level is malformed: {cause}")]
    Malformed { cause: &'static str },

    #[error("the save has version {found}, {}", describe_version(*found))]
    Version { found: u32 },
    #[error("the save was made with another level")]
    Mismatch,
    #[error("the save is cut short, or has bytes after its end")]
    Length,
    #[error("the save is damaged: {cause}")]
    Corrupt { cause: &'static str },
    #[error("the save was made by a newer release, and this runtime cannot read it")]
    NewerSave,
}

fn describe_version(found: u32) -> &'static str {
    if found > NEWEST_SAVE_VERSION {
        "which is newer than this runtime can read"
    } else {
        "which no release has written"
    }
}
