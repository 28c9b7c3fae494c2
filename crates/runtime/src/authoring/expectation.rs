//! What an `expect` block asks for. The compiler describes it and the simulator carries it out; it
//! never reaches an asset.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Op, Unit};
use crate::base::{Kind, Ratio};

/// A stand-in for the player, who decides when members die. Those that work through the members
/// take the oldest first, and save up no effort while nothing is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Kills each member before the next tick.
    Instant,
    /// Kills nothing.
    Idle,
    /// Kills each member this many ticks after it spawned, and never sooner than one.
    Lifetime(u64),
    /// Kills this many members a second.
    Kills(Ratio),
    /// Takes this much `hp` a second, and reports health as it goes.
    Damage(Ratio),
}

/// A stretch of a level that is measured by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// The whole run.
    Level,
    /// The phase with this index.
    Phase(u32),
    /// One stay in the segment with this index, with all its rounds.
    Segment(u32),
    /// One round of a repeating segment, counted from 1.
    Round(u32, u32),
}

/// Something that is measured in each run of a [`Part`]. Times are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Members spawned, of one kind or of all.
    Total(Option<Kind>),
    /// The most members alive at once, of one kind or of all.
    PeakAlive(Option<Kind>),
    /// The highest summed cost alive at once.
    PeakLoad,
    /// The time from the part's start to its first spawn, of one kind or of any.
    FirstSpawn(Option<Kind>),
    /// The longest time without a spawn.
    LongestSilence,
    /// The time for which a cap held a spawn back.
    TimeAtCap,
    /// How long the part ran.
    Duration,
    /// 1 if the part ended before the run did, otherwise 0.
    Finishes,
}

impl Measure {
    /// Every measure, of one kind where that can be.
    pub fn all(kind: Option<Kind>) -> [Self; 8] {
        use Measure::*;
        [
            Total(kind),
            PeakAlive(kind),
            PeakLoad,
            FirstSpawn(kind),
            LongestSilence,
            TimeAtCap,
            Duration,
            Finishes,
        ]
    }

    /// What a `check` calls it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Total(_) => "total",
            Self::PeakAlive(_) => "peak_alive",
            Self::PeakLoad => "peak_load",
            Self::FirstSpawn(_) => "first_spawn",
            Self::LongestSilence => "longest_silence",
            Self::TimeAtCap => "time_at_cap",
            Self::Duration => "duration",
            Self::Finishes => "finishes",
        }
    }

    /// The one kind that it is about.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Total(kind) | Self::PeakAlive(kind) | Self::FirstSpawn(kind) => kind,
            _ => None,
        }
    }

    /// What its values count.
    pub fn unit(self) -> Unit {
        match self {
            Self::Total(_) | Self::PeakAlive(_) | Self::PeakLoad => Unit::Number,
            Self::Finishes => Unit::Condition,
            _ => Unit::Duration,
        }
    }
}

/// An `expect` block. Spans are bytes of the file that holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    /// What it is called.
    pub title: String,
    /// Its keyword and title.
    pub span: Range<usize>,
    /// Who plays.
    pub player: Option<Player>,
    /// Signals set before the first tick.
    pub signals: Vec<(String, Ratio)>,
    /// How many seeds to play, from 0 up.
    pub seeds: Option<u32>,
    /// The most ticks that a run lasts.
    pub length: Option<u64>,
    /// What its checks measure.
    pub part: Part,
    /// Whether they measure each round of that segment in turn, and not its rounds together.
    pub each_round: bool,
    /// What must be true.
    pub checks: Vec<Check>,
}

/// A `check` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// Its condition.
    pub span: Range<usize>,
    /// Its steps, in postfix order: numbers, operators, and [`Op::Signal`]s that index `measures`.
    pub ops: Vec<Op>,
    /// What it measures, each once, in the order written.
    pub measures: Vec<Measure>,
    /// The least share of the seeds in which it must hold.
    pub share: Ratio,
}
