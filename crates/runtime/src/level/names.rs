//! From the names in a `.wave` file to handles, and back.

use alloc::string::String;

use super::Level;
use crate::api::Event;
use crate::base::text::quoted;
use crate::base::{
    Camp, Checkpoint, EventName, GameSpotsId, Kind, PhaseId, PlacesId, Segment, Signal, SpotSet,
    Stage, TableId,
};
use crate::model::{Blueprint, Subject};

/// A level has nothing of the name that the game asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has no {what} called {}", quoted(name))]
#[non_exhaustive]
pub struct UnknownName {
    /// What was looked for, such as "signal".
    pub what: &'static str,
    /// The name that was asked for.
    pub name: String,
}

fn find<'a>(
    what: &'static str,
    name: &str,
    mut names: impl Iterator<Item = &'a str>,
) -> Result<u32, UnknownName> {
    let index = names.position(|it| it == name && !name.is_empty());
    index.map(|index| index as u32).ok_or_else(|| UnknownName {
        what,
        name: name.into(),
    })
}

macro_rules! lookups {
    ($($type:ident, $what:literal, $one:ident, $name:ident, $all:ident, $count:expr;)*) => {
        impl Level {$(
            #[doc = concat!("The ", $what, " of this name. Look it up once, and keep the handle.")]
            ///
            /// # Errors
            ///
            /// If the level has none.
            pub fn $one(&self, name: &str) -> Result<$type, UnknownName> {
                find($what, name, self.$all().map(|it| self.$name(it))).map($type)
            }

            #[doc = concat!("Every ", $what, ", in the order of their indexes.")]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $type> + use<> {
                let count: fn(&Blueprint) -> usize = $count;
                (0..count(self.blueprint()) as u32).map($type)
            }
        )*}
    };
}

lookups! {
    Kind, "kind", kind, kind_name, kinds, |it| it.kinds.len();
    Signal, "signal", signal, signal_name, signals, |it| it.signals.len();
    Segment, "segment", segment, segment_name, segments, |it| it.segments.len();
    Camp, "camp", camp, camp_name, camps, |it| it.camps.len();
    Checkpoint, "checkpoint", checkpoint, checkpoint_name, checkpoints, |it| it.checkpoints.len();
    EventName, "event", event, event_name, events, |it| it.events.len();
    SpotSet, "spot set", spot_set, spot_set_name, spot_sets, |it| it.game_spots.len() + it.places.len();
}

/// A name is empty if the level has no such thing, or was written in code and gave it none.
impl Level {
    /// What a kind is called.
    pub fn kind_name(&self, kind: Kind) -> &str {
        self.blueprint().name_of(Subject::Kind(kind))
    }

    /// What a signal is called.
    pub fn signal_name(&self, signal: Signal) -> &str {
        self.blueprint()
            .signals
            .get(signal)
            .map_or("", |it| &it.name)
    }

    /// What a segment is called.
    pub fn segment_name(&self, segment: Segment) -> &str {
        self.blueprint()
            .segments
            .get(segment)
            .map_or("", |it| &it.name)
    }

    /// What a camp is called.
    pub fn camp_name(&self, camp: Camp) -> &str {
        self.blueprint().name_of(Subject::Camp(camp))
    }

    /// What a checkpoint is called.
    pub fn checkpoint_name(&self, checkpoint: Checkpoint) -> &str {
        self.blueprint()
            .checkpoints
            .get(checkpoint)
            .map_or("", String::as_str)
    }

    /// What an emitted event is called.
    pub fn event_name(&self, event: EventName) -> &str {
        self.blueprint()
            .events
            .get(event)
            .map_or("", String::as_str)
    }

    /// What a boss's stage is called.
    pub fn stage_name(&self, stage: Stage) -> &str {
        let mut stages = self.blueprint().bosses.iter().flat_map(|boss| &boss.stages);
        stages.nth(stage.index()).map_or("", |it| &it.name)
    }

    /// What a spot set or volume is called; empty for spots that are written in place.
    pub fn spot_set_name(&self, set: SpotSet) -> &str {
        let def = self.blueprint();
        match set.index().checked_sub(def.game_spots.len()) {
            None => def.game_spots[GameSpotsId(set.0)]
                .name
                .as_deref()
                .unwrap_or(""),
            Some(own) => def
                .places
                .get(PlacesId::from_index(own))
                .map_or("", |it| &it.name),
        }
    }

    /// What a phase is called, by its number in [`Source::Phase`](crate::Source::Phase).
    pub fn phase_name(&self, phase: u32) -> &str {
        self.blueprint().name_of(Subject::Phase(PhaseId(phase)))
    }

    /// What a table is called, by its index in the [`schedule`](Self::schedule).
    pub fn table_name(&self, table: u32) -> &str {
        self.blueprint()
            .tables
            .get(TableId(table))
            .map_or("", |it| &it.name)
    }

    /// The index of the table of this name, for [`Director::table_load`](crate::Director::table_load).
    ///
    /// # Errors
    ///
    /// If the level has none.
    pub fn table(&self, name: &str) -> Result<u32, UnknownName> {
        let tables = 0..self.schedule().tables.len() as u32;
        find("table", name, tables.map(|table| self.table_name(table)))
    }

    /// The stage of this name, of the boss of that kind.
    ///
    /// # Errors
    ///
    /// If the level has none.
    pub fn stage(&self, boss: Kind, name: &str) -> Result<Stage, UnknownName> {
        let found = self
            .blueprint()
            .bosses
            .enumerate()
            .find(|(_, def)| def.kind == boss);
        let (boss, stages) = found
            .map(|(id, def)| (id, def.stages.as_slice()))
            .unwrap_or_default();
        let stage = find("stage", name, stages.iter().map(|it| it.name.as_str()))?;
        Ok(self.compiled().bosses[boss].stage(stage))
    }

    /// The id of an entry of a table, for [`Director::set_weight`](crate::Director::set_weight).
    ///
    /// # Errors
    ///
    /// If the level has no such table, or the table no such entry.
    pub fn entry(&self, table: &str, name: &str) -> Result<u32, UnknownName> {
        let entries = &self.blueprint().tables[TableId(self.table(table)?)].entries;
        let entry = find("entry", name, entries.iter().map(|it| it.name.as_str()))?;
        Ok(entries[entry as usize].plain.id)
    }

    /// The name of the segment, stage, checkpoint, emitted event, dismissed thing or incoming kind in an event.
    pub fn name_in(&self, event: Event) -> Option<&str> {
        Some(match event {
            Event::SegmentStarted { segment, .. } | Event::SegmentEnded { segment, .. } => {
                self.segment_name(segment)
            }
            Event::Stage { stage, .. } => self.stage_name(stage),
            Event::Checkpoint { checkpoint } | Event::Restarted { checkpoint } => {
                self.checkpoint_name(checkpoint)
            }
            Event::Emit { name, .. } => self.event_name(name),
            Event::Dismiss { target } => self.blueprint().name_of(target.0),
            Event::Incoming { order, .. } => self.kind_name(order.kind),
            Event::Scroll { .. } | Event::Waiting { .. } | Event::Finished => return None,
        })
    }
}
