//! All that a level does beyond a plain schedule.

use alloc::vec::Vec;

use super::model::{enums, structs};
use super::{
    Axis, CampDef, EntryExtras, Expr, NamedEntry, Placement, Places, RampField, SpawnDef, Subject,
};
use crate::{Cycle, Phase, Ratio, Window};

structs! {
    /// The part of a level that a plain schedule cannot say. It holds no names.
    ///
    /// Phases, windows and cycles are numbered across the level: the top level's, then each
    /// segment's. Lengths are in the game's units, but for scroll speeds and `distance`.
    pub struct Script {
        /// The top level's rules.
        pub rules: Vec<Rule>,
        /// In file order.
        pub segments: Vec<SegmentDef>,
        /// At most one for a kind.
        pub bosses: Vec<BossDef>,
        /// Every `spawn` action, each used by one [`Action::Spawn`].
        pub spawns: Vec<SpawnDef>,
        /// Every `emit` action.
        pub emits: Vec<EmitDef>,
        /// In file order.
        pub camps: Vec<CampDef>,
        /// Each signal's starting value.
        pub signals: Vec<Ratio>,
        /// How many `as` names there are.
        pub labels: u32,
        /// How many checkpoint names there are.
        pub checkpoints: u32,
        /// The entries, in no table, of the kinds that are spawned by name.
        pub named_entries: Vec<NamedEntry>,
        /// For the entries that have any.
        pub entry_extras: Vec<EntryExtras>,
        /// For the tables that have any.
        pub table_extras: Vec<TableExtras>,
        /// For the phases that have any.
        pub phase_extras: Vec<PhaseExtras>,
        /// The file's own spot sets, volumes included.
        pub places: Vec<Places>,
        /// The vertical axis.
        pub up: Axis,
        /// The `position_scale`, unless it is 1. Scroll speeds and distances reach the game
        /// multiplied by it.
        pub scale: Option<Ratio>,
        /// The level's cap, if it is not constant. It is read as the first tick begins.
        pub cap: Option<Expr>,
    }

    /// A `segment`.
    pub struct SegmentDef {
        /// Its rules.
        pub rules: Vec<Rule>,
        /// On its own clock.
        pub phases: Vec<Phase>,
        /// On its own clock.
        pub lulls: Vec<Window>,
        /// On its own clock.
        pub cycles: Vec<Cycle>,
        /// Its `for`.
        pub length: Option<Expr>,
        /// With neither this nor `length`, it ends when it is cleared.
        pub until: Option<Expr>,
        /// `None` for the segment below.
        pub next: Option<u32>,
        /// `None` for one round.
        pub rounds: Option<Count>,
        /// The cost that it may have alive.
        pub cap: Option<Expr>,
        /// `None` for stopped.
        pub scroll: Option<ScrollDef>,
    }

    /// An `at`, `when` or `whenever`. The bare actions of a level, segment or stage are its first
    /// rule, at time 0.
    pub struct Rule {
        /// What sets it off.
        pub trigger: Trigger,
        /// The time of an `at`, or the condition of the others.
        pub head: Expr,
        /// Its `every`.
        pub repeat: Option<Repeat>,
        /// What it does.
        pub actions: Vec<Action>,
    }

    /// The `every` of a rule.
    pub struct Repeat {
        /// Read after each firing.
        pub every: Expr,
        /// Read when the rule is set off.
        pub times: Option<Expr>,
        /// Tested on every tick from when the rule is set off, before it fires.
        pub until: Option<Expr>,
    }

    /// A `scroll` field or action, in lengths as written a tick.
    pub struct ScrollDef {
        /// Where a curve starts; `None` for the speed at the time.
        pub from: Option<Expr>,
        /// The speed that it keeps.
        pub to: Expr,
        /// How long the curve takes.
        pub over: Option<Expr>,
    }

    /// A `boss`.
    pub struct BossDef {
        /// The kind that starts it.
        pub kind: u32,
        /// In order.
        pub stages: Vec<StageDef>,
        /// Its `on death`.
        pub on_death: Vec<Action>,
    }

    /// A boss's `stage`.
    pub struct StageDef {
        /// Tested on the clock of the stage before. With `None`, it begins on the next step.
        pub when: Option<Expr>,
        /// Its rules.
        pub rules: Vec<Rule>,
    }

    /// An `emit`. Its name and properties are in [`Details::emits`](super::Details::emits).
    pub struct EmitDef {
        /// What its properties' [`Term::Read`](super::Term::Read)s stand for.
        pub values: Vec<Expr>,
    }

    /// Where a table's entries go, unless they say.
    pub struct TableExtras {
        /// The table's index.
        pub table: u32,
        /// It has no shape.
        pub placement: Placement,
    }

    /// What a phase has beyond a plain one.
    pub struct PhaseExtras {
        /// The phase's index in the level.
        pub phase: u32,
        /// It ends after so many members.
        pub total: Option<Expr>,
        /// Its `while`.
        pub gate: Option<Expr>,
        /// Read when it starts, in place of the plain phase's values. Those must still pass the
        /// load checks.
        pub computed: Vec<ComputedField>,
    }

    /// A value of a phase that is not constant.
    pub struct ComputedField {
        /// Which value.
        pub part: PhasePart,
        /// A rate is a tick, as everywhere.
        pub value: Expr,
    }
}

enums! {
    /// What sets a [`Rule`] off.
    #[derive(Copy, Default)]
    pub enum Trigger {
        #[default]
        At,
        When,
        Whenever,
    }

    /// How many rounds a segment has, or how many things a spawn gives.
    pub enum Count {
        Endless,
        Exactly(Expr),
    }

    /// One step of a rule.
    pub enum Action {
        /// An index into [`Script::spawns`].
        Spawn(u32),
        Dismiss(Subject),
        /// An index into [`Script::emits`].
        Emit(u32),
        Set { signal: u32, value: Expr },
        /// `entry` is an id.
        Weight { entry: u32, value: Expr },
        Scroll(ScrollDef),
        Checkpoint(u32),
        Goto(u32),
        /// Its body is the `length` actions that follow, those of inner `if`s included.
        If { condition: Expr, length: u32 },
    }

    /// A value of a [`Phase`].
    #[derive(Copy, Default)]
    pub enum PhasePart {
        /// Both ends of a ramp, from one reading.
        Flat(RampField),
        From(RampField),
        To(RampField),
        #[default]
        Jitter,
        /// The number of members before a lull.
        AfterSpawns,
        /// The length of that lull. If the whole value is a draw, it gives the lull's two ends.
        AfterSpawnsLull,
        /// Likewise.
        OnClearLull,
    }

    /// Where a rule is.
    #[derive(Copy, PartialOrd, Ord, Hash)]
    pub enum Scope {
        Level,
        Segment(u32),
        Stage { boss: u32, stage: u32 },
        /// The `on death` of a boss, which has actions and no rules.
        Death { boss: u32 },
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::Exactly(Expr::constant(1))
    }
}

impl Script {
    /// Whether it adds nothing to the schedule. `up` and `scale` alone do not.
    pub fn is_empty(&self) -> bool {
        let empty = Self {
            up: self.up,
            scale: self.scale,
            ..Self::default()
        };
        *self == empty
    }

    /// The rules of a scope that exists.
    pub fn rules_of(&self, scope: Scope) -> &[Rule] {
        match scope {
            Scope::Level => &self.rules,
            Scope::Segment(segment) => &self.segments[segment as usize].rules,
            Scope::Stage { boss, stage } => {
                &self.bosses[boss as usize].stages[stage as usize].rules
            }
            Scope::Death { .. } => &[],
        }
    }

    /// The level, each segment, and each boss's stages and death.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        let segments = (0..self.segments.len() as u32).map(Scope::Segment);
        let bosses = (0..).zip(&self.bosses).flat_map(|(boss, it)| {
            (0..it.stages.len() as u32)
                .map(move |stage| Scope::Stage { boss, stage })
                .chain([Scope::Death { boss }])
        });
        [Scope::Level].into_iter().chain(segments).chain(bosses)
    }

    /// Every action of a scope that exists.
    pub fn actions_of(&self, scope: Scope) -> impl Iterator<Item = &Action> {
        let on_death: &[Action] = match scope {
            Scope::Death { boss } => &self.bosses[boss as usize].on_death,
            _ => &[],
        };
        let rules = self.rules_of(scope).iter();
        rules.flat_map(|rule| &rule.actions).chain(on_death)
    }

    /// Every expression, wherever it stands.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        // One chain of all these would be a very large iterator, in code and on the stack.
        let mut all = Vec::new();
        for scope in self.scopes() {
            for rule in self.rules_of(scope) {
                all.push(&rule.head);
                if let Some(repeat) = &rule.repeat {
                    all.push(&repeat.every);
                    all.extend(repeat.times.iter().chain(&repeat.until));
                }
            }
            self.actions_of(scope).for_each(|it| all.extend(it.exprs()));
        }
        self.segments.iter().for_each(|it| all.extend(it.exprs()));
        self.spawns.iter().for_each(|it| all.extend(it.exprs()));
        self.emits.iter().for_each(|it| all.extend(&it.values));
        self.entry_extras
            .iter()
            .for_each(|it| all.extend(&it.count));
        for stage in self.bosses.iter().flat_map(|boss| &boss.stages) {
            all.extend(&stage.when);
        }
        for camp in &self.camps {
            all.push(&camp.respawn);
            all.extend(&camp.gate);
        }
        for phase in &self.phase_extras {
            all.extend(phase.computed.iter().map(|field| &field.value));
            all.extend(phase.total.iter().chain(&phase.gate));
        }
        all.extend(&self.cap);
        all.into_iter()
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
    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        [&self.length, &self.until, &self.cap]
            .into_iter()
            .flatten()
            .chain(self.rounds.iter().filter_map(Count::exact))
            .chain(self.scroll.iter().flat_map(ScrollDef::exprs))
    }
}

impl ScrollDef {
    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.from.iter().chain([&self.to]).chain(&self.over)
    }
}

impl Action {
    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let (value, scroll) = match self {
            Self::Set { value, .. } | Self::Weight { value, .. } => (Some(value), None),
            Self::If { condition, .. } => (Some(condition), None),
            Self::Scroll(scroll) => (None, Some(scroll)),
            _ => (None, None),
        };
        scroll.into_iter().flat_map(ScrollDef::exprs).chain(value)
    }
}
