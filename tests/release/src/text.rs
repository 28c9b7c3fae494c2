//! Public data as text.

use std::fmt::Display;

use serde::Serialize;
use wavesmith::{
    Activity, Bound, CapOwner, Director, Event, Level, Loss, Properties, Reason, Source,
    SpawnOrder, Status, Ticket, Value,
};

use crate::protocol::note;

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

pub fn optional(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |it| it.to_string())
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.map(|it| it.to_string()).collect();
    format!("[{}]", items.join(" "))
}

pub fn level(level: &Level, out: &mut String) {
    note!(
        out,
        "fingerprint {:016x}, tick rate {}",
        level.fingerprint(),
        level.tick_rate()
    );
    for kind in level.kinds() {
        note!(
            out,
            "kind {} {}",
            level.kind_name(kind),
            properties(level.properties(kind))
        );
    }
    for camp in level.camps() {
        note!(
            out,
            "camp {} {}",
            level.camp_name(camp),
            json(&level.leash(camp))
        );
    }
    for set in level.spot_sets() {
        let spots = level.spots(set).map(|it| {
            let regions: Vec<_> = it.regions.iter().map(|it| [it.min, it.max]).collect();
            json(&(it.points, regions))
        });
        note!(
            out,
            "spots {} {}",
            level.spot_set_name(set),
            optional(spots)
        );
    }
    note!(
        out,
        "signals {}",
        list(level.signals().map(|it| level.signal_name(it)))
    );
    note!(
        out,
        "segments {}",
        list(level.segments().map(|it| level.segment_name(it)))
    );
    note!(
        out,
        "checkpoints {}",
        list(level.checkpoints().map(|it| level.checkpoint_name(it)))
    );
    note!(
        out,
        "events {}",
        list(level.events().map(|it| level.event_name(it)))
    );
    let schedule = level.schedule();
    note!(
        out,
        "tables {}",
        list((0..schedule.tables.len() as u32).map(|it| level.table_name(it)))
    );
    note!(
        out,
        "phases {}",
        list((0..schedule.phases.len() as u32).map(|it| level.phase_name(it)))
    );
    note!(out, "schedule {}", json(schedule));
}

pub fn tick(director: &Director, orders: &[SpawnOrder], out: &mut String) {
    let now = director.now();
    for &it in director.events() {
        note!(out, "{now} event {}", event(director, it));
    }
    for &it in director.dismissed() {
        note!(out, "{now} dismissed {}", ticket(it));
    }
    for it in orders {
        note!(out, "{now} order {}", order(director, it));
    }
}

pub fn state(director: &Director, living: &[SpawnOrder], out: &mut String) {
    let (level, now, it) = (director.level(), director.now(), director.progress());
    note!(
        out,
        "{now} progress: segment {} round {}/{} remaining {} time {} left {} scroll {} distance {} finished {}",
        optional(it.segment.map(|it| it.index())),
        it.round,
        optional(it.rounds),
        it.remaining,
        it.time,
        optional(it.time_left),
        it.scroll,
        it.distance,
        it.finished
    );
    note!(
        out,
        "{now} heads {} load {} cap {} held {} quiet {} finished {}",
        director.head_count(),
        director.load(),
        optional(director.cap()),
        director.is_held_by_cap(),
        director.is_quiet(),
        director.is_finished()
    );
    let tables = &director.schedule().tables;
    let loads: Vec<_> = (0..tables.len() as u32)
        .map(|it| director.table_load(it))
        .collect();
    let ids = tables.iter().flat_map(|it| &it.entries).map(|it| it.id);
    let entries: Vec<_> = ids
        .map(|id| (director.alive(id), director.weight(id)))
        .collect();
    let members: Vec<_> = living
        .iter()
        .map(|it| (director.alive(it.entry), director.stage(it.ticket)))
        .collect();
    let camps: Vec<_> = level
        .camps()
        .map(|it| (director.camp_alive(it), director.camp_is_full(it)))
        .collect();
    note!(
        out,
        "{now} tables {} entries {} members {} camps {} signals {} reached {}",
        json(&loads),
        json(&entries),
        json(&members),
        json(&camps),
        list(level.signals().map(|it| optional(director.signal(it)))),
        list(level.checkpoints().map(|it| director.reached(it)))
    );
}

/// Field by field, since the `serde` form of an order may gain fields.
pub fn order(director: &Director, it: &SpawnOrder) -> String {
    let source = match it.source {
        Source::Phase { phase, .. } => format!("phase {phase}"),
        Source::Spawn { spawn, boss, .. } => {
            format!("spawn {spawn} of {}", optional(boss.map(ticket)))
        }
        Source::Camp { camp, slot, .. } => format!("camp {} slot {slot}", camp.index()),
        _ => "unknown".into(),
    };
    let [x, y, z] = it.position;
    format!(
        "{} of kind {} entry {} at {x},{y},{z} spot {} of {} speed {} group {} {}/{} ticket {} from {source} {}",
        it.count,
        it.kind.index(),
        it.entry,
        it.spot,
        optional(it.spot_set.map(|it| it.index())),
        it.speed,
        it.group,
        it.member,
        it.members,
        ticket(it.ticket),
        properties(director.properties(it))
    )
}

fn event(director: &Director, event: Event) -> String {
    let name = director.level().name_in(event).unwrap_or_default();
    match event {
        Event::SegmentStarted { segment, round, .. } => {
            format!("start {name} {} {round}", segment.index())
        }
        Event::SegmentEnded { segment, round, .. } => {
            format!("end {name} {} {round}", segment.index())
        }
        Event::Stage { boss, stage, .. } => {
            format!("stage {name} {} of {}", stage.index(), ticket(boss))
        }
        Event::Checkpoint { checkpoint, .. } => format!("checkpoint {name} {}", checkpoint.index()),
        Event::Restarted { checkpoint, .. } => format!("restart {name} {}", checkpoint.index()),
        Event::Scroll { from, to, over, .. } => format!("scroll {from} to {to} over {over}"),
        Event::Emit { payload, .. } => {
            format!(
                "emit {name} of {} {}",
                optional(payload.boss().map(ticket)),
                properties(director.payload(payload))
            )
        }
        Event::Dismiss { .. } => format!("dismiss {name}"),
        Event::Waiting { bound: it, .. } => format!("waiting for {}", bound(it)),
        Event::Finished => "finished".into(),
        _ => "new".into(),
    }
}

pub fn status(director: &Director, status: &Status) -> String {
    let activity = match status.activity {
        Activity::Phase(phase) => format!("phase {phase}"),
        Activity::Spawn { spawn, left, .. } => format!("spawn {spawn} left {}", optional(left)),
        Activity::Camp(camp) => format!("camp {}", camp.index()),
        Activity::Rule { rule, .. } => format!("rule {rule}"),
        Activity::SegmentEnd(segment) => format!("end of {}", segment.index()),
        Activity::Stage { boss, stage, .. } => {
            format!("stage {} of {}", stage.index(), ticket(boss))
        }
        _ => "new".into(),
    };
    let reason = match &status.reason {
        Reason::Ready => "ready".into(),
        Reason::NotUntil(tick) => format!("not until {tick}"),
        Reason::Charging => "charging".into(),
        Reason::Quiet(tick) => format!("quiet {tick}"),
        Reason::Resting(tick) => format!("resting {tick}"),
        Reason::Condition { false_parts, .. } => format!("condition {}", json(false_parts)),
        Reason::NotCleared => "not cleared".into(),
        Reason::Cap {
            owner,
            cap,
            load,
            need,
            ..
        } => {
            let fillers = director.fillers(*owner).into_iter();
            let fillers = list(fillers.map(|it| json(&(it.kind, it.alive, it.load))));
            format!(
                "cap {cap} of {} load {load} need {need} {fillers}",
                cap_owner(*owner)
            )
        }
        Reason::Reserved(spawn) => format!("reserved {spawn}"),
        Reason::NothingEligible => "nothing eligible".into(),
        Reason::NoSpot => "no spot".into(),
        Reason::Bound(it) => format!("bound {}", bound(*it)),
        Reason::Full => "full".into(),
        Reason::Ended => "ended".into(),
        _ => "new".into(),
    };
    format!("{activity}: {reason}")
}

/// Without the fields that are phrases for people.
pub fn loss(loss: &Loss) -> String {
    match loss {
        Loss::Members { kind, count } => format!("members {kind} {count}"),
        Loss::Segment { name } => format!("segment {name}"),
        Loss::Spawn { name } => format!("spawn {name}"),
        Loss::Boss { name } => format!("boss {name}"),
        Loss::Camp { name } => format!("camp {name}"),
        Loss::Signal { name } => format!("signal {name}"),
        Loss::Checkpoint { name } => format!("checkpoint {name}"),
        Loss::Missed { place: _ } => "missed".into(),
        Loss::TickRate { from, to } => format!("tick rate {from} {to}"),
        Loss::Everything { cause: _ } => "everything".into(),
        _ => "new".into(),
    }
}

fn cap_owner(owner: CapOwner) -> String {
    match owner {
        CapOwner::Level => "level".into(),
        CapOwner::Segment(segment) => format!("segment {}", segment.index()),
        CapOwner::Table(table) => format!("table {table}"),
        CapOwner::Entry(entry) => format!("entry {entry}"),
        CapOwner::Spawn(spawn) => format!("spawn {spawn}"),
        _ => "new".into(),
    }
}

fn bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Spawns => "spawns",
        Bound::Bosses => "bosses",
        Bound::Tickets => "tickets",
        _ => "new",
    }
}

fn ticket(ticket: Ticket) -> String {
    hex(&ticket.to_bytes())
}

fn properties(properties: Properties<'_>) -> String {
    list(
        properties
            .iter()
            .map(|(name, it)| format!("{name}:{}", value(it))),
    )
}

fn value(it: Value<'_>) -> String {
    match it {
        Value::Bool(it) => it.to_string(),
        Value::Number(it) => it.to_string(),
        Value::Duration { ticks, .. } => format!("{ticks}t"),
        Value::Rate { per_second } => format!("{per_second}/s"),
        Value::Text(it) => json(&it),
        Value::Name(it) => it.into(),
        Value::Vector(_) => format!("vector{}", list(it.items().map(value))),
        Value::List(_) => list(it.items().map(value)),
        Value::Record(it) => format!("record{}", properties(it)),
        _ => "new".into(),
    }
}
