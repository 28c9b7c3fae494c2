use godot::prelude::*;
use wavesmith::{Bound, Director, Event};

use crate::arguments::from_ticket;
use crate::order::WavesmithSpawnOrder;
use crate::properties::dictionary;
use crate::units::Units;

/// Something that happened on a tick, beside its orders.
///
/// They come from [method WavesmithDirector.events]. A [WavesmithSpawner] has a signal for each type.
#[derive(GodotClass, Default)]
#[class(no_init, tool)]
pub struct WavesmithEvent {
    /// What happened: one of this class's constants.
    #[var(no_set, rename = type)]
    event_type: i64,
    /// The segment, stage, checkpoint, emitted event, dismissed thing, bound or incoming kind.
    #[var(no_set)]
    name: StringName,
    /// A segment's round, from 1.
    #[var(no_set)]
    round: i64,
    /// The ticket of the boss that entered a stage, or in whose block an `emit` stands. Otherwise it is zero.
    #[var(no_set)]
    boss: Vector3i,
    /// The properties of an `emit`.
    #[var(no_set)]
    payload: VarDictionary,
    /// The order that is incoming.
    #[var(no_set)]
    order: Option<Gd<WavesmithSpawnOrder>>,
    /// The seconds until an incoming order comes.
    #[var(no_set)]
    delay: f64,
    /// The scroll speed now, in lengths a second.
    #[var(no_set)]
    from: f64,
    /// The scroll speed that it keeps.
    #[var(no_set)]
    to: f64,
    /// The seconds that the scroll speed takes to change.
    #[var(no_set)]
    over: f64,
}

#[godot_api]
impl WavesmithEvent {
    /// A segment, or one more round of it, began.
    #[constant]
    const SEGMENT_STARTED: i64 = 0;
    /// A segment, or a round of it, ended.
    #[constant]
    const SEGMENT_ENDED: i64 = 1;
    /// A boss entered a stage.
    #[constant]
    const STAGE: i64 = 2;
    /// A checkpoint was passed.
    #[constant]
    const CHECKPOINT: i64 = 3;
    /// The level went back to a checkpoint.
    #[constant]
    const RESTARTED: i64 = 4;
    /// The scroll speed changed.
    #[constant]
    const SCROLL: i64 = 5;
    /// An `emit` ran.
    #[constant]
    const EMIT: i64 = 6;
    /// A `dismiss` ran. [method WavesmithDirector.dismissed] lists whom to remove.
    #[constant]
    const DISMISS: i64 = 7;
    /// Something began to wait, because the director has as many `spawns`, `bosses` or `tickets` as it allows.
    #[constant]
    const WAITING: i64 = 8;
    /// An order will come, because of a `warn`.
    #[constant]
    const INCOMING: i64 = 9;
    /// The level finished.
    #[constant]
    const FINISHED: i64 = 10;
}

impl WavesmithEvent {
    pub fn create(event: Event, director: &Director, kinds: &[StringName]) -> Option<Gd<Self>> {
        let units = Units::of(director.level());
        let mut it = Self {
            name: director.level().name_in(event).unwrap_or_default().into(),
            ..Self::default()
        };
        it.event_type = match event {
            Event::SegmentStarted { round, .. } => {
                it.round = round.into();
                Self::SEGMENT_STARTED
            }
            Event::SegmentEnded { round, .. } => {
                it.round = round.into();
                Self::SEGMENT_ENDED
            }
            Event::Stage { boss, .. } => {
                it.boss = from_ticket(boss);
                Self::STAGE
            }
            Event::Checkpoint { .. } => Self::CHECKPOINT,
            Event::Restarted { .. } => Self::RESTARTED,
            Event::Scroll { from, to, over, .. } => {
                (it.from, it.to) = (units.length(from), units.length(to));
                it.over = units.seconds(over);
                Self::SCROLL
            }
            Event::Emit { payload, .. } => {
                it.payload = dictionary(director.payload(payload));
                it.boss = payload.boss().map(from_ticket).unwrap_or_default();
                Self::EMIT
            }
            Event::Dismiss { .. } => Self::DISMISS,
            Event::Waiting { bound, .. } => {
                it.name = StringName::from(match bound {
                    Bound::Spawns => "spawns",
                    Bound::Bosses => "bosses",
                    _ => "tickets",
                });
                Self::WAITING
            }
            Event::Incoming { order, delay, .. } => {
                it.order = Some(WavesmithSpawnOrder::create(&order, director, kinds));
                it.delay = units.seconds(delay);
                Self::INCOMING
            }
            Event::Finished => Self::FINISHED,
            _ => return None,
        };
        Some(Gd::from_object(it))
    }
}
