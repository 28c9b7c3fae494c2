use super::{SpawnOrder, Ticket};
use crate::base::{Checkpoint, EmitId, EventName, Ratio, Segment, Stage};
use crate::model::Subject;

/// Something that happened on the last tick, beside its orders. [`Level::name_in`](crate::Level::name_in)
/// gives the name that goes with it.
///
#[doc = crate::base::example!()]
/// use wavesmith::{Director, Event, Spots};
///
/// let level = compile(r#"emit music { track: "ridge" }"#);
/// let music = level.event("music")?;
/// let mut director = Director::from_level(&level, 42);
/// director.tick(&Spots::EMPTY, &mut Vec::new());
///
/// let track = director.events().iter().find_map(|&event| match event {
///     Event::Emit { name, payload, .. } if name == music => director.payload(payload).get("track"),
///     _ => None,
/// });
/// assert_eq!(track.and_then(|track| track.as_str()), Some("ridge"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A segment, or one more round of it, began.
    #[non_exhaustive]
    SegmentStarted {
        /// Which segment.
        segment: Segment,
        /// Counts from 1.
        round: u32,
    },
    /// A segment, or a round of it, ended.
    #[non_exhaustive]
    SegmentEnded {
        /// Which segment.
        segment: Segment,
        /// Counts from 1.
        round: u32,
    },
    /// A boss entered a stage.
    #[non_exhaustive]
    Stage {
        /// The ticket of its order.
        boss: Ticket,
        /// Which stage.
        stage: Stage,
    },
    /// A checkpoint was passed.
    #[non_exhaustive]
    Checkpoint {
        /// Which checkpoint.
        checkpoint: Checkpoint,
    },
    /// The level went back to a checkpoint. The scroll speed follows, and so does each `emit` that
    /// came after the checkpoint on its tick.
    #[non_exhaustive]
    Restarted {
        /// Which checkpoint.
        checkpoint: Checkpoint,
    },
    /// The scroll speed changed. Speeds are in the game's lengths a second.
    #[non_exhaustive]
    Scroll {
        /// The speed now.
        from: Ratio,
        /// The speed that it keeps.
        to: Ratio,
        /// The ticks that it takes to get there.
        over: u64,
    },
    /// An `emit` ran.
    #[non_exhaustive]
    Emit {
        /// What it is called.
        name: EventName,
        /// For [`Director::payload`](crate::Director::payload).
        payload: Payload,
    },
    /// A `dismiss` ran. [`Director::dismissed`](crate::Director::dismissed) lists whom to remove.
    #[non_exhaustive]
    Dismiss {
        /// What it named.
        target: Target,
    },
    /// Something began to wait because a bound was reached.
    #[non_exhaustive]
    Waiting {
        /// Which bound.
        bound: Bound,
    },
    /// An order will come, because of a `warn`. Its members count as alive already, and
    /// [`Director::properties`](crate::Director::properties) knows it. A `dismiss`, or a report on its
    /// ticket, cancels it.
    #[non_exhaustive]
    Incoming {
        /// The order, just as it will come.
        order: SpawnOrder,
        /// In how many ticks.
        delay: u64,
    },
    /// The level finished. Whatever is alive stays so, and top-level rules and support go on.
    Finished,
}

/// Stands for the properties of one [`Event::Emit`], until the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payload {
    pub(crate) tick: u64,
    pub(crate) emit: EmitId,
    pub(crate) first_value: u32,
    /// Among its tick's events.
    pub(crate) place: u32,
    pub(crate) boss: Option<Ticket>,
}

impl Payload {
    /// The boss in whose stage or `on death` the `emit` stands.
    pub const fn boss(self) -> Option<Ticket> {
        self.boss
    }
}

/// The spawn, phase, camp or kind that a `dismiss` named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub(crate) Subject);

/// A limit that keeps a director's work and memory in hand, whatever the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// [`MAX_SPAWNS`](crate::MAX_SPAWNS).
    Spawns,
    /// [`MAX_BOSSES`](crate::MAX_BOSSES).
    Bosses,
    /// [`MAX_TICKETS`](crate::MAX_TICKETS).
    Tickets,
}
