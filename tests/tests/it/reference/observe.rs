//! What the real director gives, in the reference director's types.

use wavesmith::{Director, SpawnOrder};
use wavesmith_tests::reference::{Event, Order, Output, Progress, Properties, Source, Value};

pub fn output(director: &Director, orders: &[SpawnOrder]) -> Output {
    Output {
        events: director
            .events()
            .iter()
            .map(|&it| event(director, it))
            .collect(),
        dismissed: director.dismissed().to_vec(),
        orders: orders.iter().map(|it| order(director, it)).collect(),
    }
}

pub fn progress(director: &Director) -> Progress {
    let it = director.progress();
    Progress {
        segment: it.segment,
        round: it.round,
        rounds: it.rounds,
        remaining: it.remaining,
        time: it.time,
        time_left: it.time_left,
        scroll: it.scroll,
        distance: it.distance,
        finished: it.finished,
    }
}

fn order(director: &Director, it: &SpawnOrder) -> Order {
    Order {
        entry: it.entry,
        kind: it.kind,
        count: it.count,
        speed: it.speed,
        position: it.position,
        spot: it.spot,
        spot_set: it.spot_set,
        group: it.group,
        member: it.member,
        members: it.members,
        ticket: it.ticket,
        source: match it.source {
            wavesmith::Source::Phase { phase, .. } => Source::Phase(phase),
            wavesmith::Source::Spawn { spawn, boss, .. } => Source::Spawn { spawn, boss },
            wavesmith::Source::Camp { camp, slot, .. } => Source::Camp {
                camp: camp.index() as u32,
                slot,
            },
            other => panic!("the reference director has no source {other:?}"),
        },
        properties: properties(director.properties(it)),
    }
}

fn event(director: &Director, event: wavesmith::Event) -> Event {
    use wavesmith::Event as Real;
    match event {
        Real::SegmentStarted { segment, round, .. } => Event::SegmentStarted { segment, round },
        Real::SegmentEnded { segment, round, .. } => Event::SegmentEnded { segment, round },
        Real::Stage { boss, stage, .. } => Event::Stage {
            boss,
            stage: stage.index() as u32,
        },
        Real::Checkpoint { checkpoint, .. } => Event::Checkpoint(checkpoint),
        Real::Restarted { checkpoint, .. } => Event::Restarted(checkpoint),
        Real::Scroll { from, to, over, .. } => Event::Scroll { from, to, over },
        Real::Emit { name, payload, .. } => Event::Emit {
            name,
            boss: payload.boss(),
            properties: properties(director.payload(payload)),
        },
        Real::Dismiss { .. } => Event::Dismiss(director.level().name_in(event).unwrap().into()),
        Real::Incoming {
            order: it, delay, ..
        } => Event::Incoming {
            order: order(director, &it),
            delay,
        },
        Real::Finished => Event::Finished,
        other => panic!("the reference director has no event {other:?}"),
    }
}

fn properties(properties: wavesmith::Properties<'_>) -> Properties {
    properties
        .iter()
        .map(|(name, it)| (name.into(), value(it)))
        .collect()
}

fn value(it: wavesmith::Value<'_>) -> Value {
    use wavesmith::Value as Real;
    match it {
        Real::Bool(it) => Value::Bool(it),
        Real::Number(it) => Value::Number(it),
        Real::Duration { ticks, .. } => Value::Ticks(ticks),
        Real::Rate { per_second } => Value::PerSecond(per_second),
        Real::Text(it) => Value::Text(it.into()),
        Real::Name(it) => Value::Name(it.into()),
        Real::Vector(axes) => Value::Vector(axes.iter().map(value).collect()),
        Real::List(items) => Value::List(items.iter().map(value).collect()),
        Real::Record(fields) => Value::Record(properties(fields)),
        other => panic!("the reference director has no value {other:?}"),
    }
}
