//! What a director says, as lines of text. It uses no `Debug` form, because those are not promised.

use wavesmith::{Director, Event, Leash, Level, Properties, Source, SpawnOrder, Ticket, Value};

pub(super) fn of_level(level: &Level) -> Vec<String> {
    let mut lines = vec![format!("fingerprint {:016x}", level.fingerprint())];
    lines.extend(level.kinds().map(|kind| {
        let (name, own) = (level.kind_name(kind), level.properties(kind));
        format!("kind {name} {}", properties(own))
    }));
    lines.extend(level.camps().filter_map(|it| level.leash(it)).map(leash));
    lines
}

pub(super) fn of_tick(step: u32, director: &Director, orders: &[SpawnOrder]) -> Vec<String> {
    let events = director.events().iter();
    let mut lines: Vec<_> = events.map(|&it| event(director, it)).collect();
    let dismissed = director.dismissed().iter();
    lines.extend(dismissed.map(|&it| format!("remove {}", ticket(it))));
    lines.extend(orders.iter().map(|it| order(director, it)));
    if step.is_multiple_of(50) {
        let it = director.progress();
        lines.push(format!(
            "tick {} load {} round {} remaining {} time {} distance {}",
            director.now(),
            director.load(),
            it.round,
            it.remaining,
            it.time,
            it.distance
        ));
    }
    lines.iter().map(|it| format!("{step} {it}")).collect()
}

/// An order's line, without its step.
pub fn order(director: &Director, it: &SpawnOrder) -> String {
    let (level, [x, y, z]) = (director.level(), it.position);
    let source = match it.source {
        Source::Phase { phase, .. } => format!("phase {}", level.phase_name(phase)),
        Source::Spawn { spawn, boss, .. } => format!("spawn {spawn}{}", of_boss(boss)),
        Source::Camp { camp, slot, .. } => format!("camp {} {slot}", level.camp_name(camp)),
        _ => "debt".into(),
    };
    format!(
        "{} {}#{} at {x},{y},{z} {}[{}] speed {} group {} {}/{} {} by {source} {}",
        it.count,
        level.kind_name(it.kind),
        it.entry,
        it.spot_set.map_or("", |set| level.spot_set_name(set)),
        it.spot as i32,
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
        Event::SegmentStarted { round, .. } => format!("start {name} {round}"),
        Event::SegmentEnded { round, .. } => format!("end {name} {round}"),
        Event::Stage { boss, .. } => format!("stage {name}{}", of_boss(Some(boss))),
        Event::Checkpoint { .. } => format!("checkpoint {name}"),
        Event::Restarted { .. } => format!("restart {name}"),
        Event::Scroll { from, to, over, .. } => format!("scroll {from} to {to} over {over}"),
        Event::Emit { payload, .. } => {
            let told = properties(director.payload(payload));
            format!("emit {name}{} {told}", of_boss(payload.boss()))
        }
        Event::Dismiss { .. } => format!("dismiss {name}"),
        Event::Waiting { .. } => "waiting".into(),
        Event::Incoming {
            order: it, delay, ..
        } => format!("in {delay}: {}", order(director, &it)),
        Event::Finished => "finished".into(),
        _ => "another event".into(),
    }
}

/// With what comes of staying just past the tether.
fn leash(mut leash: Leash) -> String {
    let (tether, breaks_at) = (leash.tether(), leash.breaks_at());
    let reset = (0..1000).find(|&now| leash.check(tether + 1, now).reset);
    format!("leash {tether} {breaks_at} {}", reset.unwrap_or(0))
}

fn of_boss(boss: Option<Ticket>) -> String {
    boss.map_or(String::new(), |boss| format!(" of {}", ticket(boss)))
}

fn ticket(ticket: Ticket) -> String {
    ticket.to_bytes().map(|it| format!("{it:02x}")).concat()
}

fn properties(properties: Properties<'_>) -> String {
    let each = properties.iter();
    let each: Vec<_> = each
        .map(|(name, it)| format!("{name}:{}", value(it)))
        .collect();
    format!("{{{}}}", each.join(" "))
}

fn value(it: Value<'_>) -> String {
    let items = || it.items().map(value).collect::<Vec<_>>().join(",");
    match it {
        Value::Bool(it) => it.to_string(),
        Value::Number(it) => it.to_string(),
        Value::Duration { ticks, .. } => format!("{ticks}t"),
        Value::Rate { per_second } => format!("{per_second}/s"),
        Value::Text(it) => format!("'{it}'"),
        Value::Name(it) => it.into(),
        Value::Vector(_) => format!("({})", items()),
        Value::List(_) => format!("[{}]", items()),
        Value::Record(it) => properties(it),
        _ => "another value".into(),
    }
}
