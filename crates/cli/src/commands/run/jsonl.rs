//! A run as JSON lines.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;
use serde_json::{Value, json};
use wavesmith::{
    Bound, Director, Event, Level, NO_SPOT, Properties, Ratio, Source, SpawnOrder, Ticket,
};
use wavesmith_sim::{Playthrough, Step};

use super::Printer;
use crate::terminal;

pub(super) struct Lines<'a> {
    level: &'a Level,
    out: BufWriter<StdoutLock<'static>>,
}

#[derive(Serialize)]
struct Order<'a> {
    entry: u32,
    kind: &'a str,
    count: u32,
    speed: i32,
    position: [i32; 3],
    spot: Option<u32>,
    group: u32,
    member: u32,
    members: u32,
    ticket: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    spot_set: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camp: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boss: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Option<Value>,
}

#[derive(Serialize)]
struct OrderLine<'a> {
    tick: u64,
    #[serde(flatten)]
    order: Order<'a>,
}

/// The order is nested, so that a script that counts the lines with a `kind` does not count it twice.
#[derive(Serialize)]
struct IncomingLine<'a> {
    tick: u64,
    event: &'static str,
    delay: u64,
    order: Order<'a>,
}

#[derive(Serialize)]
struct Happening<'a> {
    tick: u64,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    details: Value,
}

#[derive(Serialize)]
struct Save {
    tick: u64,
    save: String,
}

impl<'a> Order<'a> {
    fn new(order: &SpawnOrder, director: &'a Director) -> Self {
        let level = director.level();
        Self {
            entry: order.entry,
            kind: level.kind_name(order.kind),
            count: order.count,
            speed: order.speed,
            position: order.position,
            spot: Some(order.spot).filter(|&spot| spot != NO_SPOT),
            group: order.group,
            member: order.member,
            members: order.members,
            ticket: order.ticket.number(),
            spot_set: order
                .spot_set
                .map(|set| level.spot_set_name(set))
                .filter(|name| !name.is_empty()),
            phase: if let Source::Phase { phase, .. } = order.source {
                Some(level.phase_name(phase)).filter(|name| !name.is_empty())
            } else {
                None
            },
            camp: order.camp().map(|(camp, _)| level.camp_name(camp)),
            slot: order.camp().map(|(_, slot)| slot),
            boss: order.boss().map(Ticket::number),
            properties: Some(director.properties(order))
                .filter(|it| !it.is_empty())
                .map(as_json),
        }
    }
}

impl<'a> Lines<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self {
            level,
            out: BufWriter::new(io::stdout().lock()),
        }
    }

    fn event(&mut self, event: Event, step: &Step<'_>) -> io::Result<()> {
        let (word, details) = match event {
            Event::SegmentStarted { round, .. } => ("segment_started", json!({ "round": round })),
            Event::SegmentEnded { round, .. } => ("segment_ended", json!({ "round": round })),
            Event::Stage { boss, .. } => ("stage", json!({ "boss": boss.number() })),
            Event::Checkpoint { .. } => ("checkpoint", json!({})),
            Event::Restarted { .. } => ("restarted", json!({})),
            Event::Scroll { from, to, over, .. } => (
                "scroll",
                json!({ "from": number(from), "to": number(to), "over": over }),
            ),
            Event::Emit { payload, .. } => (
                "emit",
                json!({ "properties": as_json(step.director.payload(payload)) }),
            ),
            Event::Dismiss { .. } => {
                let tickets = step
                    .director
                    .dismissed()
                    .iter()
                    .map(|ticket| ticket.number());
                ("dismiss", json!({ "tickets": tickets.collect::<Vec<_>>() }))
            }
            Event::Waiting { bound, .. } => ("waiting", json!({ "bound": bound_word(bound) })),
            Event::Incoming { order, delay, .. } => {
                return self.line(&IncomingLine {
                    tick: step.tick,
                    event: "incoming",
                    delay,
                    order: Order::new(&order, step.director),
                });
            }
            Event::Finished => ("finished", json!({})),
            _ => return Ok(()),
        };
        self.line(&Happening {
            tick: step.tick,
            event: word,
            name: self.level.name_in(event),
            details,
        })
    }

    fn line(&mut self, value: &impl Serialize) -> io::Result<()> {
        writeln!(
            self.out,
            "{}",
            terminal::printable_json(&serde_json::to_string(value)?)
        )
    }
}

impl Printer for Lines<'_> {
    fn step(&mut self, step: &Step<'_>) -> io::Result<()> {
        let tick = step.tick;
        for save in step.saves {
            self.line(&Save {
                tick,
                save: save.iter().map(|byte| format!("{byte:02x}")).collect(),
            })?;
        }
        for &event in step
            .events
            .iter()
            .filter(|&&event| event != Event::Finished)
        {
            self.event(event, step)?;
        }
        for order in step.orders {
            let order = Order::new(order, step.director);
            self.line(&OrderLine { tick, order })?;
        }
        if step.events.contains(&Event::Finished) {
            self.event(Event::Finished, step)?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &Playthrough<'_>) -> io::Result<()> {
        self.out.flush()
    }
}

fn bound_word(bound: Bound) -> &'static str {
    match bound {
        Bound::Spawns => "spawns",
        Bound::Bosses => "bosses",
        _ => "tickets",
    }
}

/// As a game that deserializes them sees them.
fn as_json(properties: Properties<'_>) -> Value {
    properties.deserialize().unwrap_or_default()
}

fn number(number: Ratio) -> Value {
    match number.is_whole() {
        true => number.numerator().into(),
        false => (number.numerator() as f64 / number.denominator() as f64).into(),
    }
}
