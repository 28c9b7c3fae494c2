//! Orders and tickets.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use wavesmith::{Source, SpawnOrder, Ticket};

use crate::arguments::give;
use crate::error::{Result, WavesmithResult, guard};
use crate::level::WavesmithLevel;
use crate::numbers::{WAVESMITH_ABSENT, id};
use crate::spots::WavesmithPosition;

/// Stands for one order. Keep a copy with each member that you spawn.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WavesmithTicket {
    /// The same on every platform, so they may go into saves and packets. Compare them with `memcmp`.
    pub bytes: [u8; 12],
}

/// What gave an order.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WavesmithSource {
    /// It is owed again, and what first gave it is no longer known.
    Unknown,
    /// A phase.
    Phase,
    /// A `spawn` action.
    Spawn,
    /// A camp.
    Camp,
}

/// Tells the game to spawn something now. It may be copied and kept.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithSpawnOrder {
    /// What the kind is called.
    pub kind_name: *const c_char,
    /// What to spawn.
    pub kind: i32,
    /// How many to spawn.
    pub count: u32,
    /// Where to spawn.
    pub position: WavesmithPosition,
    /// Stands for this order in reports.
    pub ticket: WavesmithTicket,
    /// Divide it by `WAVESMITH_ONE`. What it means is up to the game.
    pub speed: i32,
    /// Which spot was chosen, or `WAVESMITH_ABSENT` if there was none to choose from.
    pub spot: i32,
    /// The set that the spot was chosen from, or `WAVESMITH_ABSENT`.
    pub spot_set: i32,
    /// The id of the entry that was picked.
    pub entry: u32,
    /// Orders that belong together, such as a line, share this number.
    pub group: u32,
    /// Which member of the group this order begins with.
    pub member: u32,
    /// How many members the whole group has.
    pub members: u32,
    /// What gave it.
    pub source: WavesmithSource,
    /// The phase that gave it, or `WAVESMITH_ABSENT`.
    pub phase: i32,
    /// The number of the `spawn` action that gave it, or `WAVESMITH_ABSENT`.
    pub spawn: i32,
    /// The camp that gave it, or `WAVESMITH_ABSENT`.
    pub camp: i32,
    /// Its slot in that camp, or `WAVESMITH_ABSENT`.
    pub slot: i32,
    /// For a minion, the ticket of its boss.
    pub boss: WavesmithTicket,
    /// Whether it is a minion.
    pub has_boss: bool,
    /// For later fields.
    pub reserved: [u32; 6],
}

impl From<Ticket> for WavesmithTicket {
    fn from(ticket: Ticket) -> Self {
        Self {
            bytes: ticket.to_bytes(),
        }
    }
}

impl From<&WavesmithTicket> for Ticket {
    fn from(ticket: &WavesmithTicket) -> Self {
        Self::from_bytes(ticket.bytes)
    }
}

impl WavesmithSpawnOrder {
    #[inline]
    pub(crate) fn new(order: &SpawnOrder, level: &WavesmithLevel) -> Self {
        let (source, phase, spawn) = match order.source {
            Source::Phase { phase, .. } => (WavesmithSource::Phase, phase as i32, WAVESMITH_ABSENT),
            Source::Spawn { spawn, .. } => (WavesmithSource::Spawn, WAVESMITH_ABSENT, spawn as i32),
            Source::Camp { .. } => (WavesmithSource::Camp, WAVESMITH_ABSENT, WAVESMITH_ABSENT),
            _ => (WavesmithSource::Unknown, WAVESMITH_ABSENT, WAVESMITH_ABSENT),
        };
        Self {
            kind_name: level.kind_name(order.kind),
            kind: id(order.kind.index()),
            count: order.count,
            position: order.position.into(),
            ticket: order.ticket.into(),
            speed: order.speed,
            spot: order.spot as i32,
            spot_set: order
                .spot_set
                .map_or(WAVESMITH_ABSENT, |set| id(set.index())),
            entry: order.entry,
            group: order.group,
            member: order.member,
            members: order.members,
            source,
            phase,
            spawn,
            camp: order
                .camp()
                .map_or(WAVESMITH_ABSENT, |(camp, _)| id(camp.index())),
            slot: order
                .camp()
                .map_or(WAVESMITH_ABSENT, |(_, slot)| slot as i32),
            boss: order.boss().map(Into::into).unwrap_or_default(),
            has_boss: order.boss().is_some(),
            reserved: [0; _],
        }
    }

    /// Enough of the order to ask for its properties.
    pub(crate) fn in_level(&self, level: &WavesmithLevel) -> Result<SpawnOrder> {
        Ok(SpawnOrder::of_ticket(
            level.kind(self.kind)?,
            (&self.ticket).into(),
        ))
    }
}

/// A number for logs, as `wave run` prints it.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_ticket_number(
    ticket: Option<&WavesmithTicket>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    guard(|| give(out, Ticket::from(need!(ticket)).number()))
}
