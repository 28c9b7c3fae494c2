//! A status in words, for a game that has the asset and not the source.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Director;
use crate::api::{Activity, Bound, CapOwner, Reason, Status};
use crate::base::SpawnId;
use crate::level::Level;
use crate::model::or_number;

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
            Reason::Saving {
                entry,
                saved,
                price,
            } => format!(
                "saves for {}, and has {} of {price}",
                cap_owner(&self.level, CapOwner::Entry(entry)),
                saved.floor()
            ),
            Reason::Quiet(tick) | Reason::Resting(tick) => format!("in a lull for {}", wait(tick)),
            Reason::Condition { .. } => "its condition is false".into(),
            Reason::NotCleared => match self.progress().remaining {
                0 => "not cleared, since a rule, phase or boss has yet to finish".into(),
                remaining => format!("not cleared, {remaining} remaining"),
            },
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
                format!(
                    "room is kept for {}",
                    self.level.blueprint().spawn_name(SpawnId(spawn))
                )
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

fn activity(level: &Level, activity: Activity) -> String {
    match activity {
        Activity::Phase(phase) => {
            format!("phase {}", or_number(level.phase_name(phase), phase))
        }
        Activity::Spawn { spawn, .. } => level.blueprint().spawn_name(SpawnId(spawn)),
        Activity::Camp(camp) => format!("camp {}", level.camp_name(camp)),
        Activity::Rule { scope, rule } => {
            let place = level
                .blueprint()
                .scope_name(scope)
                .map_or("the level", |(_, name)| name);
            format!("rule {} of {place}", u64::from(rule) + 1)
        }
        Activity::SegmentEnd(segment) => format!("the end of {}", level.segment_name(segment)),
        Activity::Stage { stage, .. } => format!("stage {}", level.stage_name(stage)),
    }
}

fn cap_owner(level: &Level, owner: CapOwner) -> String {
    match owner {
        CapOwner::Level => "the level".into(),
        CapOwner::Segment(segment) => format!("segment {}", level.segment_name(segment)),
        CapOwner::Table(table) => {
            format!("table {}", or_number(level.table_name(table), table))
        }
        CapOwner::Entry(id) => {
            let entry = level.blueprint().entries().find(|it| it.plain.id == id);
            let name = entry.map_or("", |it| &it.name);
            format!("entry {}", or_number(name, id))
        }
        CapOwner::Spawn(spawn) => level.blueprint().spawn_name(SpawnId(spawn)),
    }
}
