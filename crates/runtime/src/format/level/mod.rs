//! A level in the shape that assets, JSON and the fingerprint hold it, and the conversions to and from a
//! [`Blueprint`]. A number or a JSON name that has been released never changes its meaning.
//!
//! The shape keeps what decides the orders (the schedule and the script) apart from what does not
//! (names and details), because only the former enters the fingerprint.

// Without JSON, the field types in the tables are not needed.
#![cfg_attr(not(feature = "json"), allow(unused_imports))]

mod forms;
mod phases;
mod schedule;
mod script;
mod sources;
mod tables;
mod values;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use self::forms::stored_structs;
use self::phases::PhaseExtras;
use self::script::StoredSegment;
use self::tables::{EntryExtras, TableExtras};
use crate::base::{Damage, EventName, IdVec, Kind, Ratio, WithId, require};
use crate::model::{
    Axis, Blueprint, BossDef, CampDef, EmitDef, Expr, GameSpots, KindDef, NamedEntry, Places,
    Property, Rule, Schedule, SignalDef, SpawnDef, TimerDef, Unit, WithDef,
};

const BAD_EXTRAS: Damage = "extras belong to nothing, or stand twice";

/// The sections of an asset.
#[derive(Default)]
pub(crate) struct StoredLevel {
    pub(super) schedule: Schedule,
    pub(super) kinds: Vec<KindDef>,
    /// The kind of each entry, counting through the tables in order.
    pub(super) entry_kinds: Vec<Kind>,
    pub(super) names: Names,
    pub(super) script: Script,
    pub(super) details: Details,
}

stored_structs! {
    /// Names, in the order of the things that they name. A list may stop short.
    Names {
        1: tables: Vec<String>, 2: entries: Vec<String>, 3: phases: Vec<String>,
        4: spot_sets: Vec<String>, 5: tags: Vec<String>, 6: places: Vec<String>,
        7: signals: Vec<String>, 8: segments: Vec<String>, 9: stages: Vec<String>,
        10: labels: Vec<String>, 11: checkpoints: Vec<String>, 12: events: Vec<String>,
        13: camps: Vec<String>, 64: spawn_uses: Vec<String>,
    }

    /// All that a plain schedule cannot say. `labels` and `checkpoints` are counts.
    Script {
        1: rules: Vec<Rule>, 2: segments: Vec<StoredSegment>, 3: bosses: Vec<BossDef>,
        4: spawns: Vec<SpawnDef>, 5: emits: Vec<EmitDef>, 6: camps: Vec<CampDef>,
        7: signals: Vec<Ratio>, 8: labels: u32, 9: checkpoints: u32,
        10: named_entries: Vec<NamedEntry>, 11: entry_extras: Vec<EntryExtras>,
        12: table_extras: Vec<TableExtras>, 13: phase_extras: Vec<PhaseExtras>,
        14: places: Vec<Places>, 15: up: Axis, 16: scale: Option<Ratio>, 17: cap: Option<Expr>,
        64: with: Option<WithId>, 65: withs: Vec<WithDef>, 66: timers: Vec<TimerDef>,
    }

    /// What the script tells the game. `overrides`, each spawn's `with`, and `signal_units` may stop short.
    Details {
        1: overrides: Vec<Vec<Property>>, 2: emits: Vec<EmitDetails>, 3: signal_units: Vec<Unit>,
        64: withs: Vec<Vec<Property>>,
    }

    /// What an `emit` tells the game.
    EmitDetails { 1: event: EventName, 2: properties: Vec<Property> }
}

/// Each entry becomes a kind of its own, named after its id.
impl From<Schedule> for StoredLevel {
    fn from(schedule: Schedule) -> Self {
        let kinds: Vec<_> = (schedule.entries())
            .map(|entry| KindDef::named(format!("entry_{}", entry.id)))
            .collect();
        Self {
            entry_kinds: (0..kinds.len()).map(Kind::from_index).collect(),
            kinds,
            schedule,
            ..Self::default()
        }
    }
}

/// The blueprint has passed the load checks.
impl From<Blueprint> for StoredLevel {
    fn from(blueprint: Blueprint) -> Self {
        let Blueprint {
            tick_rate,
            cap,
            computed_cap,
            allow_overlap,
            up,
            scale,
            kinds,
            tables,
            named_entries,
            mut game_spots,
            mut places,
            mut signals,
            phases,
            lulls,
            cycles,
            rules,
            segments,
            mut bosses,
            mut spawns,
            mut emits,
            mut camps,
            with,
            mut withs,
            timers,
            tags,
            labels,
            checkpoints,
            events,
        } = blueprint;
        let (segments, segment_names) = segments.into_iter().map(StoredSegment::split).unzip();
        let stages = bosses.iter_mut().flat_map(|boss| &mut boss.stages);
        let (label_count, checkpoint_count) = (labels.len() as u32, checkpoints.len() as u32);
        let names = Names {
            spot_sets: game_spots
                .iter_mut()
                .map_while(|it| it.name.take())
                .collect(),
            tags,
            places: places
                .iter_mut()
                .map(|it| mem::take(&mut it.name))
                .collect(),
            signals: signals
                .iter_mut()
                .map(|it| mem::take(&mut it.name))
                .collect(),
            segments: segment_names,
            stages: stages.map(|it| mem::take(&mut it.name)).collect(),
            labels: labels.into(),
            checkpoints: checkpoints.into(),
            events: events.into(),
            camps: camps.iter_mut().map(|it| mem::take(&mut it.name)).collect(),
            spawn_uses: spawns
                .iter_mut()
                .map(|it| mem::take(&mut it.use_name))
                .collect(),
            ..Names::default()
        };
        let emit_details = |emit: &mut EmitDef| EmitDetails {
            event: emit.event,
            properties: mem::take(&mut emit.properties),
        };
        let details = Details {
            overrides: spawns
                .iter_mut()
                .map(|it| mem::take(&mut it.with))
                .collect(),
            emits: emits.iter_mut().map(emit_details).collect(),
            signal_units: signals.iter().map(|it| it.unit).collect(),
            withs: withs
                .iter_mut()
                .map(|it| mem::take(&mut it.properties))
                .collect(),
        };
        let mut level = Self {
            schedule: Schedule {
                tick_rate,
                cap,
                allow_overlap,
                lulls,
                cycles,
                spot_sets: game_spots.into_iter().map(|it| it.indexes).collect(),
                ..Schedule::default()
            },
            kinds: kinds.into(),
            entry_kinds: Vec::new(),
            names,
            script: Script {
                rules,
                segments,
                bosses: bosses.into(),
                spawns: spawns.into(),
                emits: emits.into(),
                camps: camps.into(),
                signals: signals.iter().map(|it| it.initial).collect(),
                labels: label_count,
                checkpoints: checkpoint_count,
                named_entries: named_entries.into(),
                places: places.into(),
                up,
                scale,
                cap: computed_cap,
                with,
                withs: withs.into(),
                timers: timers.into(),
                ..Script::default()
            },
            details,
        };
        tables::store(tables, &mut level);
        phases::store(phases, &mut level);

        // A level that was written in code has no names, and stores none.
        let names = &mut level.names;
        for list in [
            &mut names.tables,
            &mut names.entries,
            &mut names.phases,
            &mut names.spawn_uses,
        ] {
            trim(list, String::is_empty);
        }
        trim(&mut level.details.overrides, Vec::is_empty);
        level
    }
}

impl StoredLevel {
    /// Whether it holds anything that a plain schedule cannot. `up` and `scale` alone do not count.
    pub fn is_scripted(&self) -> bool {
        let Script { up, scale, .. } = self.script;
        self.script
            != Script {
                up,
                scale,
                ..Script::default()
            }
    }

    /// Also returns the plain part. The blueprint has yet to pass the load checks.
    pub fn into_blueprint(mut self) -> Result<(Blueprint, Schedule), Damage> {
        let tables = tables::load(&mut self)?;
        let phases = phases::load(&mut self)?;
        self.move_into_script()?;
        let Self {
            schedule,
            kinds,
            names,
            script,
            details,
            ..
        } = self;
        let Script {
            rules,
            segments,
            bosses,
            spawns,
            emits,
            camps,
            signals,
            labels,
            checkpoints,
            named_entries,
            entry_extras: _,
            table_extras: _,
            phase_extras: _,
            places,
            up,
            scale,
            cap,
            with,
            withs,
            timers,
        } = script;
        let mut segment_names = names.segments.into_iter();
        let mut spot_names = names.spot_sets.into_iter();
        let (mut signal_names, mut units) =
            (names.signals.into_iter(), details.signal_units.into_iter());
        let signal = |initial| SignalDef {
            name: next_name(&mut signal_names),
            unit: units.next().unwrap_or_default(),
            initial,
        };
        let game_spots = |indexes: &Vec<u32>| GameSpots {
            name: spot_names.next(),
            indexes: indexes.clone(),
        };
        let mut blueprint = Blueprint {
            tick_rate: schedule.tick_rate,
            cap: schedule.cap,
            computed_cap: cap,
            with,
            withs: withs.into(),
            timers: timers.into(),
            allow_overlap: schedule.allow_overlap,
            up,
            scale,
            kinds: kinds.into(),
            tables,
            named_entries: named_entries.into(),
            game_spots: schedule.spot_sets.iter().map(game_spots).collect(),
            places: places.into(),
            signals: signals.into_iter().map(signal).collect(),
            phases,
            lulls: schedule.lulls.clone(),
            cycles: schedule.cycles.clone(),
            rules,
            segments: (segments.into_iter())
                .map(|it| it.join(next_name(&mut segment_names)))
                .collect(),
            bosses: bosses.into(),
            spawns: spawns.into(),
            emits: emits.into(),
            camps: camps.into(),
            tags: names.tags,
            labels: IdVec::default(),
            checkpoints: IdVec::default(),
            events: names.events.into(),
        };

        // These two are bare counts, so something that takes room in the file must stand behind them.
        let actions = blueprint
            .scopes()
            .flat_map(|scope| blueprint.actions_of(scope))
            .count();
        require(
            labels as usize <= blueprint.spawns.len().max(names.labels.len())
                && checkpoints as usize <= actions.max(names.checkpoints.len()),
            "it counts more labels or checkpoints than it has",
        )?;
        blueprint.labels = resized(names.labels, labels);
        blueprint.checkpoints = resized(names.checkpoints, checkpoints);
        Ok((blueprint, schedule))
    }

    /// Fills in the fields of the script's items that are stored among the names and details.
    fn move_into_script(&mut self) -> Result<(), Damage> {
        let Self {
            names,
            script,
            details,
            ..
        } = self;
        require(
            details.overrides.len() <= script.spawns.len()
                && details.emits.len() == script.emits.len()
                && details.withs.len() == script.withs.len(),
            "the details do not match the script",
        )?;
        for (spawn, with) in script.spawns.iter_mut().zip(details.overrides.drain(..)) {
            spawn.with = with;
        }
        for (with, properties) in script.withs.iter_mut().zip(details.withs.drain(..)) {
            with.properties = properties;
        }
        for (emit, it) in script.emits.iter_mut().zip(details.emits.drain(..)) {
            (emit.event, emit.properties) = (it.event, it.properties);
        }
        let stages = script.bosses.iter_mut().flat_map(|boss| &mut boss.stages);
        stages
            .zip(names.stages.drain(..))
            .for_each(|(it, name)| it.name = name);
        let places = script.places.iter_mut();
        places
            .zip(names.places.drain(..))
            .for_each(|(it, name)| it.name = name);
        let spawns = script.spawns.iter_mut();
        spawns
            .zip(names.spawn_uses.drain(..))
            .for_each(|(it, name)| it.use_name = name);
        let camps = script.camps.iter_mut();
        camps
            .zip(names.camps.drain(..))
            .for_each(|(it, name)| it.name = name);
        Ok(())
    }
}

fn next_name(names: &mut impl Iterator<Item = String>) -> String {
    names.next().unwrap_or_default()
}

fn resized<I>(mut names: Vec<String>, count: u32) -> IdVec<I, String> {
    names.resize(count as usize, String::new());
    names.into()
}

/// Drops the blank items at the end of a list.
fn trim<T>(list: &mut Vec<T>, is_blank: fn(&T) -> bool) {
    list.truncate(
        list.iter()
            .rposition(|it| !is_blank(it))
            .map_or(0, |last| last + 1),
    );
}
