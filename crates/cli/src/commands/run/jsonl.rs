//! A run as JSON lines.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;
use wavesmith::{Level, NO_SPOT};
use wavesmith_sim::{Playthrough, Step};

use super::Printer;
use crate::terminal;

pub(super) struct Lines<'a> {
    level: &'a Level,
    out: BufWriter<StdoutLock<'static>>,
}

#[derive(Serialize)]
struct Order<'a> {
    tick: u64,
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
}

#[derive(Serialize)]
struct Save {
    tick: u64,
    save: String,
}

impl<'a> Lines<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self {
            level,
            out: BufWriter::new(io::stdout().lock()),
        }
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
        for order in step.orders {
            self.line(&Order {
                tick,
                entry: order.entry,
                kind: self.level.kind_name(order.kind),
                count: order.count,
                speed: order.speed,
                position: order.position,
                spot: Some(order.spot).filter(|&spot| spot != NO_SPOT),
                group: order.group,
                member: order.member,
                members: order.members,
                ticket: order.ticket.number(),
            })?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &Playthrough<'_>) -> io::Result<()> {
        self.out.flush()
    }
}
