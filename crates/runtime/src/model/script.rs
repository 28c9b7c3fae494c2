//! Segments, bosses, and the rules and actions in them.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Cycle, Expr, Property, Subject, Unit, Window};
use crate::base::{
    BossId, Checkpoint, EmitId, EventName, Kind, Ratio, Segment, Signal, SpawnId, WithId,
};

/// A `signal`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SignalDef {
    /// Its name.
    pub name: String,
    /// What its values measure.
    pub unit: Unit,
    /// Its value as the level starts.
    pub initial: Ratio,
}

/// A `segment`. Its phases are in [`Blueprint::phases`](super::Blueprint::phases).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SegmentDef {
    /// Its name.
    pub name: String,
    /// Its rules.
    pub rules: Vec<Rule>,
    /// On its own clock.
    pub lulls: Vec<Window>,
    /// On its own clock.
    pub cycles: Vec<Cycle>,
    /// Its `for`.
    pub length: Option<Expr>,
    /// With neither this nor `length`, it ends when it is cleared.
    pub until: Option<Expr>,
    /// `None` for the segment below.
    pub next: Option<Segment>,
    /// `None` for one round.
    pub rounds: Option<Count>,
    /// The cost that it may have alive.
    pub cap: Option<Expr>,
    /// `None` for stopped.
    pub scroll: Option<ScrollDef>,
    /// The segment that holds it, whose `rounds` it follows.
    pub outer: Option<Segment>,
    /// Its `with`.
    pub with: Option<WithId>,
}

/// An `at`, `when` or `whenever`. The bare actions of a level, segment or stage are its first
/// rule, at time 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    /// What triggers it.
    pub trigger: Trigger,
    /// The time of an `at`, or the condition of the others.
    pub head: Expr,
    /// Its `every`.
    pub repeat: Option<Repeat>,
    /// What it does.
    pub actions: Vec<Action>,
}

/// The `every` of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repeat {
    /// Read after each firing, or on every tick if it is live.
    pub every: Expr,
    /// Read when the rule is triggered.
    pub times: Option<Expr>,
    /// Tested on every tick from when the rule is triggered, before it fires.
    pub until: Option<Expr>,
}

/// A `scroll` field or action, in lengths as written a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScrollDef {
    /// Where a curve starts; `None` for the speed at the time.
    pub from: Option<Expr>,
    /// The speed that it keeps.
    pub to: Expr,
    /// How long the curve takes.
    pub over: Option<Expr>,
}

/// A `boss`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BossDef {
    /// The kind that starts it.
    pub kind: Kind,
    /// In order.
    pub stages: Vec<StageDef>,
    /// Its `on death`.
    pub on_death: Vec<Action>,
}

/// A boss's `stage`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StageDef {
    /// Its name.
    pub name: String,
    /// Tested on the clock of the stage before. With `None`, it begins on the next step.
    pub when: Option<Expr>,
    /// Its rules.
    pub rules: Vec<Rule>,
}

/// An `emit`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EmitDef {
    /// What it is called.
    pub event: EventName,
    /// What it tells the game.
    pub properties: Vec<Property>,
    /// What the [`Term::Read`](super::Term::Read)s of its properties stand for.
    pub values: Vec<Expr>,
}

/// What triggers a [`Rule`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Trigger {
    #[default]
    At,
    When,
    Whenever,
}

/// How many rounds a segment has, or how many things a spawn gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Count {
    Endless,
    Exactly(Expr),
}

/// One step of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Action {
    Spawn(SpawnId),
    Dismiss(Subject),
    Emit(EmitId),
    Set {
        signal: Signal,
        value: Expr,
    },
    /// `entry` is the entry's `id`.
    Weight {
        entry: u32,
        value: Expr,
    },
    Scroll(ScrollDef),
    Checkpoint(Checkpoint),
    Goto(Segment),
    /// Its body is the `length` actions that follow, those of inner `if`s included.
    If {
        condition: Expr,
        length: u32,
    },
    /// The last action in the body of an `If` that has an `else`. The `else` is the `length` actions that follow.
    Else {
        length: u32,
    },
}

/// Where a rule is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Scope {
    #[default]
    Level,
    Segment(Segment),
    /// `stage` counts this boss's stages.
    Stage {
        boss: BossId,
        stage: u32,
    },
    /// The `on death` of a boss, which has actions and no rules.
    Death {
        boss: BossId,
    },
}

impl Default for Count {
    fn default() -> Self {
        Self::Exactly(Expr::constant(1))
    }
}

impl Count {
    /// `None` if it is endless.
    pub fn exact(&self) -> Option<&Expr> {
        match self {
            Self::Endless => None,
            Self::Exactly(count) => Some(count),
        }
    }
}

impl SegmentDef {
    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            rules,
            lulls: _,
            cycles: _,
            length,
            until,
            next: _,
            rounds,
            cap,
            scroll,
            outer: _,
            with: _,
        } = self;
        rules.iter().for_each(|rule| rule.add_exprs(all));
        all.extend([length, until, cap].into_iter().flatten());
        all.extend(rounds.as_ref().and_then(Count::exact));
        scroll.iter().for_each(|scroll| scroll.add_exprs(all));
    }
}

impl BossDef {
    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            kind: _,
            stages,
            on_death,
        } = self;
        for StageDef {
            name: _,
            when,
            rules,
        } in stages
        {
            all.extend(when);
            rules.iter().for_each(|rule| rule.add_exprs(all));
        }
        on_death.iter().for_each(|action| action.add_exprs(all));
    }
}

impl Rule {
    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            trigger: _,
            head,
            repeat,
            actions,
        } = self;
        all.push(head);
        if let Some(Repeat {
            every,
            times,
            until,
        }) = repeat
        {
            all.push(every);
            all.extend(times.iter().chain(until));
        }
        actions.iter().for_each(|action| action.add_exprs(all));
    }
}

impl ScrollDef {
    fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self { from, to, over } = self;
        all.extend(from.iter().chain([to]).chain(over));
    }
}

impl Action {
    /// The spawn that it starts, if it is a `spawn`.
    pub fn as_spawn(&self) -> Option<SpawnId> {
        match *self {
            Self::Spawn(spawn) => Some(spawn),
            _ => None,
        }
    }

    fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        match self {
            Self::Set { signal: _, value } | Self::Weight { entry: _, value } => all.push(value),
            Self::If {
                condition,
                length: _,
            } => all.push(condition),
            Self::Scroll(scroll) => scroll.add_exprs(all),
            Self::Spawn(_)
            | Self::Dismiss(_)
            | Self::Emit(_)
            | Self::Checkpoint(_)
            | Self::Goto(_)
            | Self::Else { .. } => {}
        }
    }
}
