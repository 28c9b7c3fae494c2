use godot::prelude::*;
use wavesmith::Director;

use crate::arguments::{or_minus_one, to_int};
use crate::units::Units;

/// How far a level has come, for a HUD.
///
/// It comes from [method WavesmithDirector.progress], and does not change afterwards.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct WavesmithProgress {
    /// The segment that is running. It is empty before the first tick, after the last segment, and in a level
    /// without segments.
    #[var(no_set)]
    segment: StringName,
    /// The segment's round, from 1.
    #[var(no_set)]
    round: i64,
    /// How many rounds the segment has; -1 if it repeats for ever.
    #[var(no_set)]
    rounds: i64,
    /// The members that are alive or sure to come in this segment. Support is never counted.
    #[var(no_set)]
    remaining: i64,
    /// The seconds since the segment began, or else the level.
    #[var(no_set)]
    time: f64,
    /// The seconds until the segment's `for` runs out; -1 if it has none.
    #[var(no_set)]
    time_left: f64,
    /// The scroll speed, in lengths a second.
    #[var(no_set)]
    scroll: f64,
    /// How far the view has scrolled since the segment began.
    #[var(no_set)]
    distance: f64,
    /// Whether the level has finished.
    #[var(no_set)]
    finished: bool,
}

impl WavesmithProgress {
    pub fn create(director: &Director) -> Gd<Self> {
        let (level, progress) = (director.level(), director.progress());
        let units = Units::of(level);
        let segment = progress.segment.map(|it| level.segment_name(it));
        Gd::from_object(Self {
            segment: segment.unwrap_or_default().into(),
            round: progress.round.into(),
            rounds: or_minus_one(progress.rounds),
            remaining: to_int(progress.remaining),
            time: units.seconds(progress.time),
            time_left: progress.time_left.map_or(-1.0, |it| units.seconds(it)),
            scroll: units.length(progress.scroll),
            distance: units.length(progress.distance),
            finished: progress.finished,
        })
    }
}
