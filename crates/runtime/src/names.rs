//! From the names in a `.wave` file to handles, and back.

use alloc::string::String;

use crate::authoring::Subject;
use crate::{Camp, Checkpoint, Event, EventName, Kind, Level, Segment, Signal, SpotSet, Stage};

/// A level has nothing of the name that the game asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has no {what} called {name:?}")]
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

pub(crate) fn at(names: &[String], index: u32) -> &str {
    names.get(index as usize).map_or("", String::as_str)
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
                let count: fn(&crate::authoring::Blueprint) -> usize = $count;
                (0..count(self.blueprint()) as u32).map($type)
            }
        )*}
    };
}

lookups! {
    Kind, "kind", kind, kind_name, kinds, |it| it.kinds.len();
    Signal, "signal", signal, signal_name, signals, |it| it.script.signals.len();
    Segment, "segment", segment, segment_name, segments, |it| it.script.segments.len();
    Camp, "camp", camp, camp_name, camps, |it| it.script.camps.len();
    Checkpoint, "checkpoint", checkpoint, checkpoint_name, checkpoints, |it| it.script.checkpoints as usize;
    EventName, "event", event, event_name, events, |it| it.names.events.len();
    SpotSet, "spot set", spot_set, spot_set_name, spot_sets, |it| it.schedule.spot_sets.len() + it.script.places.len();
}

/// A name is empty if the level has no such thing, or was written in code and gave it none.
impl Level {
    /// What a kind is called.
    pub fn kind_name(&self, kind: Kind) -> &str {
        self.blueprint()
            .kinds
            .get(kind.index())
            .map_or("", |kind| &kind.name)
    }

    /// What a signal is called.
    pub fn signal_name(&self, signal: Signal) -> &str {
        at(&self.blueprint().names.signals, signal.0)
    }

    /// What a segment is called.
    pub fn segment_name(&self, segment: Segment) -> &str {
        at(&self.blueprint().names.segments, segment.0)
    }

    /// What a camp is called.
    pub fn camp_name(&self, camp: Camp) -> &str {
        at(&self.blueprint().names.camps, camp.0)
    }

    /// What a checkpoint is called.
    pub fn checkpoint_name(&self, checkpoint: Checkpoint) -> &str {
        at(&self.blueprint().names.checkpoints, checkpoint.0)
    }

    /// What an emitted event is called.
    pub fn event_name(&self, event: EventName) -> &str {
        at(&self.blueprint().names.events, event.0)
    }

    /// What a boss's stage is called.
    pub fn stage_name(&self, stage: Stage) -> &str {
        at(&self.blueprint().names.stages, stage.0)
    }

    /// What a spot set or volume is called; empty for spots that are written in place.
    pub fn spot_set_name(&self, set: SpotSet) -> &str {
        let names = &self.blueprint().names;
        match set.0.checked_sub(self.schedule().spot_sets.len() as u32) {
            None => at(&names.spot_sets, set.0),
            Some(own) => at(&names.places, own),
        }
    }

    /// What a phase is called, by its number in [`Source::Phase`](crate::Source::Phase).
    pub fn phase_name(&self, phase: u32) -> &str {
        at(&self.blueprint().names.phases, phase)
    }

    /// What a table is called, by its index in the [`schedule`](Self::schedule).
    pub fn table_name(&self, table: u32) -> &str {
        at(&self.blueprint().names.tables, table)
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
        let mut bosses = self
            .blueprint()
            .script
            .bosses
            .iter()
            .zip(&self.plan().script.bosses);
        let stages = (bosses.find(|(def, _)| def.kind == boss.0)).map_or(0..0, |(def, plan)| {
            plan.first_stage..plan.first_stage + def.stages.len() as u32
        });
        let names = stages.clone().map(|stage| self.stage_name(Stage(stage)));
        find("stage", name, names).map(|stage| Stage(stages.start + stage))
    }

    /// The id of an entry of a table, for [`Director::set_weight`](crate::Director::set_weight).
    ///
    /// # Errors
    ///
    /// If the level has no such table, or the table no such entry.
    pub fn entry(&self, table: &str, name: &str) -> Result<u32, UnknownName> {
        let (names, plan) = (&self.blueprint().names, self.plan());
        let entries = &plan.tables[self.table(table)? as usize].entries;
        let entry = find(
            "entry",
            name,
            entries
                .clone()
                .map(|entry| at(&names.entries, entry as u32)),
        )?;
        Ok(plan.entries[entries.start + entry as usize].id)
    }

    /// The name of the segment, stage, checkpoint, emitted event or dismissed thing in an event.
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
            Event::Dismiss { target } => match target.0 {
                Subject::Label(label) => at(&self.blueprint().names.labels, label),
                Subject::Phase(phase) => self.phase_name(phase),
                Subject::Camp(camp) => self.camp_name(Camp(camp)),
                Subject::Kind(kind) => self.kind_name(Kind(kind)),
            },
            Event::Scroll { .. } | Event::Waiting { .. } | Event::Finished => return None,
        })
    }
}
