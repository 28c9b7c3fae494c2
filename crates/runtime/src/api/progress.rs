use crate::base::{Ratio, Segment};

/// How far a level has come, for a HUD.
///
#[doc = crate::base::example!()]
/// use wavesmith::{Director, Spots};
///
/// let level = compile("segment night repeat 10 { spawn 8 grunt { over: 20s } }");
/// let mut director = Director::from_level(&level, 42);
/// director.tick(&Spots::EMPTY, &mut Vec::new());
///
/// let progress = director.progress();
/// assert_eq!((progress.round, progress.rounds, progress.remaining), (1, Some(10), 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The segment that is running: `None` before the first tick, after the last segment, and in a
    /// level without segments.
    pub segment: Option<Segment>,
    /// Counts from 1.
    pub round: u32,
    /// How many rounds the segment has; `None` if it repeats for ever.
    pub rounds: Option<u32>,
    /// The members that stand between the player and `cleared`: those alive, and those that its
    /// spawns, timed rules and phases with a `total` are sure to give. Support is never counted.
    pub remaining: u64,
    /// Ticks since the segment began, or else the level.
    pub time: u64,
    /// Ticks until the segment's `for` runs out.
    pub time_left: Option<u64>,
    /// In the game's lengths a second.
    pub scroll: Ratio,
    /// Scrolled since the segment began, in the game's lengths.
    pub distance: Ratio,
    /// Whether the level has finished.
    pub finished: bool,
}
