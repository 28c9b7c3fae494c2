//! What an `expect` block asks for. The compiler describes it and the simulator carries it out; it
//! never reaches an asset.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Blueprint, Expr, Op, PropertyValue, Unit};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// A property, added up over the members spawned. The number is its place among the [`numeric_properties`].
    Sum(u32),
    /// The highest sum of such a property over the living members.
    PeakSum(u32),
    /// The greatest age that a member reached.
    LongestLife,
}

/// The names of the properties that some kind or `with` gives a plain number, in alphabetical order.
pub fn numeric_properties(level: &Blueprint) -> Vec<&str> {
    let lists = (level.kinds.iter().map(|kind| &kind.properties[..]))
        .chain(level.spawns.iter().map(|spawn| &spawn.with[..]))
        .chain(level.withs.iter().map(|with| &with.properties[..]));
    let numbers = lists.flatten().filter(|it| {
        matches!(
            it.value,
            PropertyValue::Scalar(Unit::Number, _)
                | PropertyValue::Draw {
                    unit: Unit::Number,
                    ..
                }
        )
    });
    let mut names = Vec::from_iter(numbers.map(|it| it.name.as_str()));
    names.sort_unstable();
    names.dedup();
    names
}

impl Measure {
    /// Every measure that takes no property, of one kind where that can be.
    pub fn all(kind: Option<Kind>) -> [Self; 9] {
        use Measure::*;
        [
            Total(kind),
            PeakAlive(kind),
            PeakLoad,
            FirstSpawn(kind),
            LongestSilence,
            LongestLife,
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
            Self::Sum(_) => "sum",
            Self::PeakSum(_) => "peak_sum",
            Self::LongestLife => "longest_life",
        }
    }

    /// The one kind that it is about.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Total(kind) | Self::PeakAlive(kind) | Self::FirstSpawn(kind) => kind,
            _ => None,
        }
    }

    /// The property that it adds up.
    pub fn property(self) -> Option<u32> {
        match self {
            Self::Sum(property) | Self::PeakSum(property) => Some(property),
            _ => None,
        }
    }

    /// What its values count.
    pub fn unit(self) -> Unit {
        match self {
            Self::Total(_) | Self::PeakAlive(_) | Self::PeakLoad => Unit::Number,
            Self::Sum(_) | Self::PeakSum(_) => Unit::Number,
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
    /// Signals that are set before every tick, in this order, to a value that follows play.
    pub live_signals: Vec<(String, Expr)>,
    /// The path of a calls file to replay, in the form of an import's path.
    pub calls: Option<String>,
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

impl Expectation {
    /// Whether both play the very same runs, whatever they measure in them.
    pub fn plays_like(&self, other: &Self) -> bool {
        let Self {
            title: _,
            span: _,
            player,
            signals,
            live_signals,
            calls,
            seeds,
            length,
            part: _,
            each_round: _,
            checks: _,
        } = self;
        (player, signals, live_signals) == (&other.player, &other.signals, &other.live_signals)
            && (calls, seeds, length) == (&other.calls, &other.seeds, &other.length)
    }
}

/// A `check` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// Its condition.
    pub span: Range<usize>,
    /// Its steps, in postfix order: numbers, operators, [`Op::Round`], and [`Op::Signal`]s that index `measures`.
    pub ops: Vec<Op>,
    /// What it measures, each once, in the order written.
    pub measures: Vec<Measure>,
    /// The least share of the seeds in which it must hold.
    pub share: Ratio,
}
