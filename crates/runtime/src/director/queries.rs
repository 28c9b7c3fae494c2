//! What a game asks its director.

use super::Director;
use crate::api::Layers;
use crate::api::{
    Context, Draws, Event, Payload, Progress, Properties, Source, SpawnOrder, Ticket,
};
use crate::base::EntryIndex;
use crate::base::random::{Label, fork};
use crate::base::{Camp, Checkpoint, Kind, Ratio, Signal, Stage, UNCAPPED};
use crate::level::Level;
use crate::model::Schedule;
use crate::play::members::living;
use crate::play::members::roster::Origin;
use crate::play::progress::progress;
use crate::play::sources::{phases, room};

impl Director {
    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The plain part of the level being played.
    pub fn schedule(&self) -> &Schedule {
        self.level.schedule()
    }

    /// The next tick to run.
    #[inline]
    pub fn now(&self) -> u64 {
        self.live.engine.now
    }

    /// What happened on the last tick beside its orders, in order.
    #[inline]
    pub fn events(&self) -> &[Event] {
        match &self.live.script {
            Some(state) => &state.log.events,
            None if self.now().checked_sub(1) == Some(self.level.plan().root.end) => {
                &[Event::Finished]
            }
            None => &[],
        }
    }

    /// The orders whose members the last tick's `dismiss` actions want removed. They count as alive
    /// until the game reports them, usually as [`Fate::Despawned`](crate::Fate::Despawned).
    #[inline]
    pub fn dismissed(&self) -> &[Ticket] {
        self.live
            .script
            .as_ref()
            .map_or(&[], |state| &state.log.dismissed)
    }

    /// How far the level has come, for a HUD.
    pub fn progress(&self) -> Progress {
        self.view().map_or_else(
            || Progress {
                segment: None,
                round: 1,
                rounds: Some(1),
                remaining: self.head_count(),
                time: self.now(),
                time_left: None,
                scroll: Ratio::ZERO,
                distance: Ratio::ZERO,
                finished: self.is_finished(),
            },
            progress,
        )
    }

    /// Whether [`Event::Finished`] has come.
    #[inline]
    pub fn is_finished(&self) -> bool {
        (self.live.script.as_ref()).map_or(self.now() > self.level.plan().root.end, |state| {
            state.finished
        })
    }

    /// The properties of an order's kind, with each `with` that applies over them. Ask on the tick of the
    /// order, or while any of its members lives: later, only the kind's are left.
    pub fn properties(&self, order: &SpawnOrder) -> Properties<'_> {
        self.properties_for(
            order.kind,
            order.ticket,
            matches!(order.source, Source::Spawn { .. }),
        )
    }

    /// As [`properties`](Self::properties), for a ticket that has living members. Adopted members have their kind's,
    /// with the level's own `with` over them.
    pub fn properties_of(&self, ticket: Ticket) -> Option<Properties<'_>> {
        Some(self.properties_for(self.kind_of(ticket)?, ticket, true))
    }

    /// Unless it may be of a spawn, only a level that keeps details has to look for the ticket's record.
    fn properties_for(&self, kind: Kind, ticket: Ticket, may_be_of_spawn: bool) -> Properties<'_> {
        let level = self.level.compiled();
        let draws = Draws::Seeded(self.property_seed([0, ticket.number()]));
        let kind = level
            .def
            .kinds
            .get(kind)
            .map_or(&[][..], |kind| &kind.properties);
        let (below, tick_rate) = (
            Layers {
                kind,
                draws,
                ..Layers::default()
            },
            level.def.tick_rate,
        );
        let view = self.view().filter(|_| level.has_details || may_be_of_spawn);
        let with = view.and_then(|view| {
            let state = view.state;
            let record =
                &state.roster.records[state.roster.find(ticket, view.engine.next_group)?];
            match (record.details, record.origin) {
                (Some(id), _) => Some(
                    Layers {
                        def: Some(&level.def),
                        steps: state.details[id].steps(),
                        values: state.details.values(level, id),
                        ..below
                    }
                    .properties(tick_rate),
                ),
                (None, Origin::Run { slot, serial }) if state.spawns[slot].serial == serial => {
                    let context = Context {
                        values: state.spawns.values(level, slot),
                        draws,
                        tick_rate,
                        below,
                    };
                    Some(Properties::over(
                        &level.def.spawns[state.spawns[slot].spawn].with,
                        context,
                    ))
                }
                (None, _) => None,
            }
        });
        with.unwrap_or_else(|| below.properties(tick_rate))
    }

    /// The properties of one of the last tick's [`Event::Emit`]s; empty for an earlier tick's.
    pub fn payload(&self, payload: Payload) -> Properties<'_> {
        let found = self.view().and_then(|view| {
            let event = view.state.log.events.get(payload.place as usize)?;
            matches!(event, Event::Emit { payload: it, .. } if *it == payload).then(|| {
                let emit = &view.level.def.emits[payload.emit];
                (
                    emit.properties.as_slice(),
                    &view.state.log.values[payload.first_value as usize..],
                )
            })
        });
        let (properties, values) = found.unwrap_or_default();
        let draws = Draws::Seeded(self.property_seed([1 + u64::from(payload.place), payload.tick]));
        Properties::new(
            properties,
            Context {
                values,
                draws,
                tick_rate: self.level.tick_rate(),
                below: Layers::default(),
            },
        )
    }

    fn property_seed(&self, labels: [u64; 2]) -> u64 {
        // Unlike the director's own seed, this one is in every save.
        labels.into_iter().fold(
            fork(
                self.live.engine.group_streams.picks.seed,
                Label::Properties as u64,
            ),
            fork,
        )
    }

    /// The stage that a living boss is in; `None` before its first, and for any other ticket.
    pub fn stage(&self, boss: Ticket) -> Option<Stage> {
        let view = self.view()?;
        let found = view
            .state
            .bosses
            .iter()
            .find(|it| !it.ended && it.has_ticket(boss))?;
        let it = found.rules.frame.boss?;
        Some(view.level.bosses[it.boss].stage(it.stage?))
    }

    /// The kind of a ticket's members, while any of them lives. After a reload or a patch, it is the kind that they
    /// have become. A plain schedule's orders from before its first `report` have no record, and count as living here.
    pub fn kind_of(&self, ticket: Ticket) -> Option<Kind> {
        let entry = self.entry_of(ticket)?;
        Some(self.level.compiled().entry(entry).kind)
    }

    /// A plain director keeps no records, and takes a ticket's word for its entry.
    pub(super) fn entry_of(&self, ticket: Ticket) -> Option<EntryIndex> {
        let Some(view) = self.view() else {
            return self
                .level
                .plan()
                .ids
                .index(ticket.entry)
                .map(EntryIndex::from_index);
        };
        let untracked = || {
            view.state
                .roster
                .untracked
                .entry_of(ticket, view.engine.next_group)
        };
        living(view, ticket)
            .map(|record| record.entry)
            .or_else(untracked)
    }

    /// A signal's value; `None` if the level has no such signal.
    pub fn signal(&self, signal: Signal) -> Option<Ratio> {
        self.live.script.as_ref()?.signals.get(signal).copied()
    }

    /// Whether a checkpoint has been passed.
    pub fn reached(&self, checkpoint: Checkpoint) -> bool {
        self.view()
            .is_some_and(|view| view.state.reached.get(checkpoint) == Some(&true))
    }

    /// An entry's present weight; `None` if no table has that id, or if the level gives it a `live` one.
    pub fn weight(&self, entry: u32) -> Option<u32> {
        Some(
            self.live.engine.ledger.entries()[self.level.compiled().settable_weight(entry)?].weight,
        )
    }

    /// How many members that came from an entry are alive, those of a squad or inner table included; 0 for an unknown id.
    pub fn alive(&self, entry: u32) -> u32 {
        let Some(index) = self.level.plan().ids.index(entry) else {
            return 0;
        };
        let indirect = self.live.script.as_ref().map_or(0, |state| {
            state.tables.indirect(EntryIndex(index as u32)).alive
        });
        self.live.engine.ledger.entries()[index]
            .alive
            .saturating_add(indirect.try_into().unwrap_or(u32::MAX))
    }

    /// How many members are alive in all.
    #[inline]
    pub fn head_count(&self) -> u64 {
        self.live.engine.ledger.heads()
    }

    /// How many of a camp's members are alive. Deaths reported with [`died`](Self::died) show after
    /// the next tick, and those reported by ticket at once.
    pub fn camp_alive(&self, camp: Camp) -> u64 {
        let view = self.view().filter(|view| view.level.def.camps.has(camp));
        view.map_or(0, |view| view.state.camps.members(camp).alive)
    }

    /// Whether every slot of a camp has a member.
    pub fn camp_is_full(&self, camp: Camp) -> bool {
        let (view, def) = (self.view(), self.level.blueprint().camps.get(camp));
        view.zip(def)
            .is_some_and(|(view, def)| view.state.camps.filled(camp) == def.slots)
    }

    /// The level's cap or the running segment's, whichever is lower; `None` if there is neither.
    pub fn cap(&self) -> Option<u32> {
        let cap = self.view().map_or(self.schedule().cap, |view| {
            let segments = &view.state.segments;
            room::level_cap(view).min(
                segments
                    .current
                    .map_or(UNCAPPED, |it| segments.each[it].cap),
            )
        });
        (cap != UNCAPPED).then_some(cap)
    }

    /// The summed cost of all that is alive.
    #[inline]
    pub fn load(&self) -> u64 {
        self.live
            .engine
            .ledger
            .load()
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// The summed cost of what is alive from one table; 0 for an unknown table.
    pub fn table_load(&self, table: u32) -> u64 {
        let exists = (table as usize) < self.schedule().tables.len();
        let load = if exists {
            self.live.engine.ledger.table_load(table)
        } else {
            0
        };
        load.try_into().unwrap_or(u64::MAX)
    }

    /// Whether the next tick lies in a quiet window or cycle, of the top level or of the segment.
    pub fn is_quiet(&self) -> bool {
        match self.view() {
            Some(view) => view
                .state
                .segments
                .clocks()
                .any(|clock| phases::stretch(view, clock).quiet),
            None => self.level.plan().root.quiet.stretch(self.now()).quiet,
        }
    }
}
