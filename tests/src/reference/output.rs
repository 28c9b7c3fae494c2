//! What a tick hands to the game. The runtime's own types cannot be built outside it.

use wavesmith::{Checkpoint, EventName, Kind, Ratio, Segment, SpotSet, Ticket};

use super::Properties;

/// All that one tick gave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    /// In the order in which they happened.
    pub events: Vec<Event>,
    /// The orders whose members are to be removed.
    pub dismissed: Vec<Ticket>,
    /// In the order in which they were given.
    pub orders: Vec<Order>,
}

/// A [`wavesmith::SpawnOrder`] with its properties.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the fields of `SpawnOrder`")]
pub struct Order {
    pub entry: u32,
    pub kind: Kind,
    pub count: u32,
    pub speed: i32,
    pub position: [i32; 3],
    pub spot: u32,
    pub spot_set: Option<SpotSet>,
    pub group: u32,
    pub member: u32,
    pub members: u32,
    pub ticket: Ticket,
    pub source: Source,
    pub properties: Properties,
}

/// A [`wavesmith::Source`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the runtime's variants")]
pub enum Source {
    Phase(u32),
    Spawn { spawn: u32, boss: Option<Ticket> },
    Camp { camp: u32, slot: u32 },
}

/// A [`wavesmith::Event`]. The target of a `dismiss` is its name.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the runtime's variants")]
pub enum Event {
    SegmentStarted {
        segment: Segment,
        round: u32,
    },
    SegmentEnded {
        segment: Segment,
        round: u32,
    },
    Stage {
        boss: Ticket,
        stage: u32,
    },
    Checkpoint(Checkpoint),
    Restarted(Checkpoint),
    Scroll {
        from: Ratio,
        to: Ratio,
        over: u64,
    },
    Emit {
        name: EventName,
        boss: Option<Ticket>,
        properties: Properties,
    },
    Dismiss(String),
    Incoming {
        order: Order,
        delay: u64,
    },
    Finished,
}
