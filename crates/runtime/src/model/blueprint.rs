//! A whole level.

use alloc::string::String;
use alloc::vec::Vec;

use super::Count;
use super::{
    Action, Axis, BossDef, CampDef, Cycle, EmitDef, EntryDef, Expr, GameSpots, KindDef, NamedEntry,
    PhaseDef, Placement, Places, Rule, Scope, SegmentDef, SignalDef, SpawnDef, SpotsRef, TableDef,
    TimerDef, Window, WithDef,
};
use crate::base::{
    BossId, Camp, Checkpoint, DEFAULT_TICK_RATE, EmitId, EventName, GameSpotsId, IdRange, IdVec,
    Kind, LabelId, NamedEntryId, PhaseId, PlacesId, Ratio, Segment, Signal, SpawnId, SpotSet,
    TableId, TimerId, UNCAPPED, WithId,
};

/// A level that has not been checked yet. Lengths are in the game's units, except scroll speeds
/// and `distance`. A name is empty in a level that was written in code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    /// Ticks in a second.
    pub tick_rate: u32,
    /// The total cost that may be alive at once, if that is constant.
    pub cap: u32,
    /// The cap, if it is not constant. It is read as the first tick begins.
    pub computed_cap: Option<Expr>,
    /// Whether phases on one clock may share ticks.
    pub allow_overlap: bool,
    /// The vertical axis.
    pub up: Axis,
    /// The `position_scale`, unless it is 1. Scroll speeds and distances reach the game multiplied
    /// by it.
    pub scale: Option<Ratio>,
    /// The top level's `with`.
    pub with: Option<WithId>,

    /// Every kind.
    pub kinds: IdVec<Kind, KindDef>,
    /// Every table.
    pub tables: IdVec<TableId, TableDef>,
    /// The entries of the kinds that are spawned by name.
    pub named_entries: IdVec<NamedEntryId, NamedEntry>,
    /// The sets of the game's spots.
    pub game_spots: IdVec<GameSpotsId, GameSpots>,
    /// The file's own spot sets, volumes included.
    pub places: IdVec<PlacesId, Places>,
    /// Every signal.
    pub signals: IdVec<Signal, SignalDef>,

    /// The top level's phases, then each segment's.
    pub phases: IdVec<PhaseId, PhaseDef>,
    /// The top level's quiet spans.
    pub lulls: Vec<Window>,
    /// The top level's cycles.
    pub cycles: Vec<Cycle>,
    /// The top level's rules.
    pub rules: Vec<Rule>,
    /// In file order.
    pub segments: IdVec<Segment, SegmentDef>,
    /// At most one for a kind.
    pub bosses: IdVec<BossId, BossDef>,
    /// Every `spawn` action, each used by one [`Action::Spawn`].
    pub spawns: IdVec<SpawnId, SpawnDef>,
    /// Every `emit` action.
    pub emits: IdVec<EmitId, EmitDef>,
    /// In file order.
    pub camps: IdVec<Camp, CampDef>,
    /// Every `with` that is not a spawn's, each used by one owner.
    pub withs: IdVec<WithId, WithDef>,
    /// Every `held(…)`.
    pub timers: IdVec<TimerId, TimerDef>,

    /// The name of each tag, from bit 0 up.
    pub tags: Vec<String>,
    /// Each `as` name.
    pub labels: IdVec<LabelId, String>,
    /// Each checkpoint's name.
    pub checkpoints: IdVec<Checkpoint, String>,
    /// Each name that an `emit` uses.
    pub events: IdVec<EventName, String>,
}

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            tick_rate: DEFAULT_TICK_RATE,
            cap: UNCAPPED,
            computed_cap: None,
            allow_overlap: false,
            up: Axis::default(),
            scale: None,
            with: None,
            kinds: IdVec::default(),
            tables: IdVec::default(),
            named_entries: IdVec::default(),
            game_spots: IdVec::default(),
            places: IdVec::default(),
            signals: IdVec::default(),
            phases: IdVec::default(),
            lulls: Vec::new(),
            cycles: Vec::new(),
            rules: Vec::new(),
            segments: IdVec::default(),
            bosses: IdVec::default(),
            spawns: IdVec::default(),
            emits: IdVec::default(),
            camps: IdVec::default(),
            withs: IdVec::default(),
            timers: IdVec::default(),
            tags: Vec::new(),
            labels: IdVec::default(),
            checkpoints: IdVec::default(),
            events: IdVec::default(),
        }
    }
}

impl Blueprint {
    /// Whether it plays as a plain schedule: only tables, phases, quiet times and the game's spots.
    pub fn is_plain(&self) -> bool {
        let Self {
            tick_rate: _,
            cap: _,
            computed_cap,
            allow_overlap: _,
            up: _,
            scale: _,
            with: _,
            withs,
            timers,
            kinds: _,
            tables,
            named_entries,
            game_spots: _,
            places,
            signals,
            phases,
            lulls: _,
            cycles: _,
            rules,
            segments,
            bosses,
            spawns,
            emits,
            camps,
            tags: _,
            labels,
            checkpoints,
            events: _,
        } = self;
        let scripted = [
            named_entries.len(),
            places.len(),
            signals.len(),
            rules.len(),
            segments.len(),
            bosses.len(),
            spawns.len(),
            emits.len(),
            camps.len(),
            withs.len(),
            timers.len(),
            labels.len(),
            checkpoints.len(),
        ];
        scripted.iter().all(|&count| count == 0)
            && computed_cap.is_none()
            && phases.iter().all(PhaseDef::is_plain)
            && tables.iter().all(TableDef::is_plain)
    }

    /// Every expression, wherever it stands.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let Self {
            tick_rate: _,
            cap: _,
            computed_cap,
            allow_overlap: _,
            up: _,
            scale: _,
            with: _,
            withs,
            timers,
            kinds: _,
            tables,
            named_entries: _,
            game_spots: _,
            places: _,
            signals: _,
            phases,
            lulls: _,
            cycles: _,
            rules,
            segments,
            bosses,
            spawns,
            emits,
            camps,
            tags: _,
            labels: _,
            checkpoints: _,
            events: _,
        } = self;
        // One chain of all these would be a very large iterator, in code and on the stack.
        let mut all = Vec::from_iter(computed_cap);
        tables.iter().for_each(|it| it.add_exprs(&mut all));
        phases.iter().for_each(|it| it.add_exprs(&mut all));
        rules.iter().for_each(|it| it.add_exprs(&mut all));
        segments.iter().for_each(|it| it.add_exprs(&mut all));
        bosses.iter().for_each(|it| it.add_exprs(&mut all));
        spawns.iter().for_each(|it| it.add_exprs(&mut all));
        camps.iter().for_each(|it| it.add_exprs(&mut all));
        all.extend(withs.iter().flat_map(|it| &it.values));
        all.extend(timers.iter().map(|it| &it.condition));
        for EmitDef {
            event: _,
            properties: _,
            values,
        } in emits
        {
            all.extend(values);
        }
        all.into_iter()
    }

    /// The placement of every spawn, camp, table and entry.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        (self.spawns.iter().map(|it| &it.placement))
            .chain(self.camps.iter().map(|it| &it.placement))
            .chain(self.tables.iter().map(|it| &it.placement))
            .chain(self.entries().map(|it| &it.placement))
    }

    /// Every entry that is in a table, table by table.
    pub fn entries(&self) -> impl Iterator<Item = &EntryDef> + Clone {
        self.tables.iter().flat_map(|table| &table.entries)
    }

    /// The top level as `None`, then each segment: everything that has a clock for phases.
    pub fn clocks(&self) -> impl Iterator<Item = Option<Segment>> + use<> {
        [None].into_iter().chain(self.segments.ids().map(Some))
    }

    /// The phases of a segment, or of the top level.
    pub fn phases_of(&self, clock: Option<Segment>) -> IdRange<PhaseId> {
        let start = self.phases.partition_point(|phase| phase.segment < clock);
        let rest = self.phases.split_at(start).1;
        IdRange::new(start..start + rest.partition_point(|phase| phase.segment == clock))
    }

    /// The quiet spans and cycles of a segment that exists, or of the top level.
    pub fn quiet_times_of(&self, clock: Option<Segment>) -> (&[Window], &[Cycle]) {
        match clock.map(|segment| &self.segments[segment]) {
            None => (&self.lulls, &self.cycles),
            Some(segment) => (&segment.lulls, &segment.cycles),
        }
    }

    /// The level, each segment, and each boss's stages and death.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        let bosses = self.bosses.enumerate().flat_map(|(boss, it)| {
            (0..it.stages.len() as u32)
                .map(move |stage| Scope::Stage { boss, stage })
                .chain([Scope::Death { boss }])
        });
        let segments = self.segments.ids().map(Scope::Segment);
        [Scope::Level].into_iter().chain(segments).chain(bosses)
    }

    /// The rules of a scope that exists.
    pub fn rules_of(&self, scope: Scope) -> &[Rule] {
        match scope {
            Scope::Level => &self.rules,
            Scope::Segment(segment) => &self.segments[segment].rules,
            Scope::Stage { boss, stage } => &self.bosses[boss].stages[stage as usize].rules,
            Scope::Death { .. } => &[],
        }
    }

    /// Every action of a scope that exists.
    pub fn actions_of(&self, scope: Scope) -> impl Iterator<Item = &Action> {
        let on_death: &[Action] = match scope {
            Scope::Death { boss } => &self.bosses[boss].on_death,
            _ => &[],
        };
        let rules = self.rules_of(scope).iter();
        rules.flat_map(|rule| &rule.actions).chain(on_death)
    }

    /// Whether a segment holds other segments. They follow it in the list, and it never runs itself.
    pub fn is_outer(&self, segment: Segment) -> bool {
        (self.segments.get(Segment(segment.0.saturating_add(1))))
            .is_some_and(|next| next.outer == Some(segment))
    }

    /// The `repeat` that a segment follows: its own, or that of the segment that holds it.
    pub fn rounds_of(&self, segment: Segment) -> Option<&Count> {
        self.segments[self.segments[segment].outer.unwrap_or(segment)]
            .rounds
            .as_ref()
    }

    /// The handle that a game knows a spot set by. The game's sets are numbered first.
    pub fn spot_set(&self, spots: SpotsRef) -> SpotSet {
        match spots {
            SpotsRef::Game(set) => SpotSet(set.0),
            SpotsRef::Own(set) => SpotSet(self.game_spots.len() as u32 + set.0),
        }
    }
}
