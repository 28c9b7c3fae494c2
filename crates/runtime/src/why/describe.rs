//! A status in words, for a game that has the asset and not the source.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Activity, CapOwner, Reason, Status};
use crate::authoring::{Cast, Scope};
use crate::names::at;
use crate::{Bound, Director, Kind, Level, Segment};

impl Director {
    /// One line for a debug overlay, such as "spawn tank: waits 12.5s".
    pub fn describe(&self, status: &Status) -> String {
        format!(
            "{}: {}",
            self.activity_name(status.activity),
            self.reason(&status.reason)
        )
    }

    /// The subject of [`describe`](Self::describe), such as "spawn tank". Not promised.
    #[doc(hidden)]
    pub fn activity_name(&self, subject: Activity) -> String {
        activity(&self.level, subject)
    }

    fn reason(&self, reason: &Reason) -> String {
        let wait = |tick: u64| {
            let tenths = tick
                .saturating_sub(self.now())
                .saturating_mul(10)
                .div_ceil(self.level.tick_rate().into());
            format!("{}.{}s", tenths / 10, tenths % 10)
        };
        match *reason {
            Reason::Ready => "ready".into(),
            Reason::NotUntil(tick) => format!("waits {}", wait(tick)),
            Reason::Charging => "builds up to its next spawn".into(),
            Reason::Quiet(tick) | Reason::Resting(tick) => format!("in a lull for {}", wait(tick)),
            Reason::Condition { .. } => "its condition is false".into(),
            Reason::NotCleared => format!("not cleared, {} remaining", self.progress().remaining),
            Reason::Cap {
                owner,
                cap,
                load,
                need,
            } => {
                let fillers = self.fillers(owner).into_iter();
                let fillers: Vec<_> = fillers
                    .map(|it| format!("{} {}", it.alive, self.level.kind_name(it.kind)))
                    .collect();
                let owner = cap_owner(&self.level, owner);
                format!(
                    "needs {need}, and the cap of {owner} is at {load} of {cap} ({})",
                    fillers.join(", ")
                )
            }
            Reason::Reserved(spawn) => {
                format!("room is kept for {}", spawn_name(&self.level, spawn))
            }
            Reason::NothingEligible => "has nothing to pick".into(),
            Reason::NoSpot => "has no spot near enough".into(),
            Reason::Bound(Bound::Spawns) => "too many spawns are unfinished".into(),
            Reason::Bound(Bound::Bosses) => "too many bosses are alive".into(),
            Reason::Bound(Bound::Tickets) => "too many orders are alive".into(),
            Reason::Full => "full".into(),
            Reason::Ended => "ended".into(),
        }
    }
}

/// A thing without a name goes by its number.
fn named(name: &str, number: u32) -> String {
    if name.is_empty() {
        number.to_string()
    } else {
        name.into()
    }
}

fn activity(level: &Level, activity: Activity) -> String {
    match activity {
        Activity::Phase(phase) => {
            format!("phase {}", named(level.phase_name(phase), phase))
        }
        Activity::Spawn { spawn, .. } => spawn_name(level, spawn),
        Activity::Camp(camp) => format!("camp {}", level.camp_name(camp)),
        Activity::Rule { scope, rule } => {
            let place = scope_name(level, scope).map_or("the level", |(_, name)| name);
            format!("rule {} of {place}", u64::from(rule) + 1)
        }
        Activity::SegmentEnd(segment) => format!("the end of {}", level.segment_name(segment)),
        Activity::Stage { stage, .. } => format!("stage {}", level.stage_name(stage)),
    }
}

/// What sort of thing holds a rule, and its name; `None` for the top level.
pub(crate) fn scope_name(level: &Level, scope: Scope) -> Option<(&'static str, &str)> {
    match scope {
        Scope::Segment(segment) => Some(("segment", level.segment_name(Segment(segment)))),
        Scope::Stage { boss, stage } => {
            let boss = level.plan().script.bosses.get(boss as usize);
            Some((
                "stage",
                boss.map_or("", |boss| level.stage_name(boss.stage(stage))),
            ))
        }
        Scope::Level | Scope::Death { .. } => None,
    }
}

fn cap_owner(level: &Level, owner: CapOwner) -> String {
    match owner {
        CapOwner::Level => "the level".into(),
        CapOwner::Segment(segment) => format!("segment {}", level.segment_name(segment)),
        CapOwner::Table(table) => {
            format!("table {}", named(level.table_name(table), table))
        }
        CapOwner::Entry(id) => {
            let index = level.plan().ids.index(id);
            let name = index.map_or("", |it| at(&level.blueprint().names.entries, it as u32));
            format!("entry {}", named(name, id))
        }
        CapOwner::Spawn(spawn) => spawn_name(level, spawn),
    }
}

/// By its `as` name, or else by what it gives.
pub(crate) fn spawn_name(level: &Level, spawn: u32) -> String {
    let (script, names) = (&level.blueprint().script, &level.blueprint().names);
    let name = script
        .spawns
        .get(spawn as usize)
        .map(|def| match (def.label, &def.cast) {
            (Some(label), _) => at(&names.labels, label).into(),
            (None, &Cast::Table(table)) => format!("from {}", at(&names.tables, table)),
            (None, Cast::Named(squad)) => {
                let kinds = squad
                    .iter()
                    .map(|&it| level.kind_name(Kind(script.named_entries[it as usize].kind)));
                kinds.collect::<Vec<_>>().join(", ")
            }
        });
    format!("spawn {}", named(&name.unwrap_or_default(), spawn))
}
