use alloc::string::String;

/// Something that [`Director::reload`](crate::Director::reload) could not carry over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum Loss {
    #[error("the kind `{kind}` no longer spawns, so its {count} living are not counted any more")]
    Members { kind: String, count: u64 },
    #[error("the running segment `{name}` is gone, so the one in its place begins")]
    Segment { name: String },
    #[error("the unfinished `{name}` is gone")]
    Spawn { name: String },
    #[error("the boss `{name}` or its stage is gone, so its rules have stopped")]
    Boss { name: String },
    #[error("the camp `{name}` is gone")]
    Camp { name: String },
    #[error("the signal `{name}` is gone")]
    Signal { name: String },
    #[error("the checkpoint `{name}` is gone, so there is none to restart from")]
    Checkpoint { name: String },
    #[error(
        "a new rule or action of {place} is timed before the present, and does not run this time"
    )]
    Missed { place: String },
    #[error("the tick rate changed from {from} to {to}, and the clock kept its count of ticks")]
    TickRate { from: u32, to: u32 },
    #[error("the level starts over, because {cause}")]
    Everything { cause: &'static str },
}
