//! One moment of a run, for drawing.

use serde_json::{Value, json};
use wavesmith::authoring::Unit;
use wavesmith::{Level, ONE, Ratio, Signal, Source};
use wavesmith_sim::Wording;

use super::run::Run;
use crate::spans::Places;

/// The page says so when more are alive.
const MAX_SHOWN: usize = 1500;

pub(super) fn of(run: &Run<'_>) -> Value {
    let (director, level) = (run.playthrough.director(), run.setup.level());
    let mut alive_by_kind = vec![0; level.kinds().len()];
    director.alive_by_kind(&mut alive_by_kind);
    let mut places = Places::new(&run.setup.output.sources);
    let spawning = run
        .watcher
        .fresh_sources
        .iter()
        .filter_map(|&it| run.setup.location_of(it));
    json!({
        "tick": run.tick(),
        "part": run.watcher.part,
        "isFinished": director.is_finished(),
        "isOverrun": run.is_overrun(),
        "spawned": run.watcher.spawned,
        "alive": director.head_count(),
        "aliveByKind": alive_by_kind,
        "load": director.load(),
        "cap": director.cap(),
        "focus": run.focus(),
        "members": members(run),
        "incoming": incoming(run),
        "signals": Value::from_iter(level.signals().map(|it| signal(run, it))),
        "spawning": Vec::from_iter(spawning.map(|it| places.of(it))),
    })
}

fn members(run: &Run<'_>) -> Value {
    let orders = (run.playthrough.members())
        .filter_map(|it| Some((it, run.watcher.orders.get(&it.ticket.number())?)));
    let members = orders.flat_map(|(members, seen)| {
        let gone =
            (seen.order.count as usize).saturating_sub(seen.killed.len() + members.count as usize);
        let living = (0..seen.order.count)
            .filter(|it| !seen.killed.contains(it))
            .skip(gone);
        living.enumerate().map(move |(position, index)| {
            json!({
                "id": (members.ticket.number(), index),
                "kind": members.kind.index(),
                "at": run.setup.scene.flat(seen.order.position),
                "since": members.spawn_tick,
                "speed": f64::from(seen.order.speed) / f64::from(ONE),
                "health": members.health.filter(|_| position == 0),
                "isBoss": run.playthrough.director().stage(members.ticket).is_some(),
                "isInCamp": matches!(members.source, Source::Camp { .. }),
            })
        })
    });
    members.take(MAX_SHOWN).collect()
}

fn incoming(run: &Run<'_>) -> Value {
    let warned = run
        .watcher
        .orders
        .values()
        .filter_map(|it| Some((it.order, it.warning?)));
    let announced = warned.filter(|(order, _)| run.playthrough.is_announced(order.ticket));
    let markers = announced.map(
        |(order, ticks)| json!({ "at": run.setup.scene.flat(order.position), "count": order.count, "ticks": ticks }),
    );
    markers.take(MAX_SHOWN).collect()
}

fn signal(run: &Run<'_>, signal: Signal) -> Value {
    let level = run.setup.level();
    let declared = &level.blueprint().signals[signal];
    let value = run
        .playthrough
        .director()
        .signal(signal)
        .unwrap_or_default();
    let sources = &run.setup.output.sources;
    let mut symbols = run.setup.output.compilation.internal.names.symbols();
    // A share is only a number to the level, so go by how the declaration writes it.
    let is_share = symbols.any(|(_, it)| {
        let rest = || &sources.text(it.definition.file)[it.definition.span.end..];
        it.name == declared.name
            && rest()
                .split([',', '\n', '/', '}'])
                .next()
                .is_some_and(|it| it.contains('%'))
    });
    json!({
        "name": declared.name,
        "control": match declared.unit {
            Unit::Condition => "switch",
            Unit::Number if is_share => "share",
            Unit::Number => "number",
            Unit::Duration | Unit::Rate => "text",
        },
        "number": value.to_f64(),
        "text": Wording(level).amount(value, declared.unit),
        "given": (run.given_signals.get(&declared.name) == Some(&value) && value != declared.initial)
            .then(|| signal_text(level, signal, value)),
    })
}

/// A signal's value, written so that it reads back exactly.
pub(crate) fn signal_text(level: &Level, signal: Signal, value: Ratio) -> String {
    let setting = Wording(level).signal(signal, value);
    setting.rsplit('=').next().unwrap_or_default().to_owned()
}
