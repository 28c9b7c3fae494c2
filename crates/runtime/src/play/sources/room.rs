//! The caps that spawns share, and the bounds.

use crate::engine::{UNLIMITED, limit, room};
use crate::play::script::eval::to_count;
use crate::play::{Game, View};
use crate::{Bound, CapOwner, MAX_BOSSES, MAX_TICKETS, Segment, UNCAPPED};

/// Which caps bind something, beside the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caps {
    pub segment: Option<u32>,
    pub table: u32,
}

/// How full one cap is.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    pub owner: CapOwner,
    pub cap: u32,
    pub load: u128,
    pub reserved: u64,
}

impl Gauge {
    pub fn room(self) -> u64 {
        room(self.cap, self.load)
    }

    /// What those who have no reservation may take.
    pub fn free(self) -> u64 {
        room(self.cap, self.load + u128::from(self.reserved))
    }
}

impl Game<'_> {
    pub fn read_level_cap(&mut self) {
        let (cap, frame) = (self.script.cap.as_ref(), self.view().level_frame());
        self.play.cap = cap.map(|cap| to_count(self.read(cap, &frame)));
    }
}

impl View<'_> {
    #[inline]
    pub fn level_cap(&self) -> u32 {
        self.plan.cap.min(self.play.cap.unwrap_or(UNCAPPED))
    }

    #[inline]
    pub fn gauges(&self, caps: Caps) -> [Gauge; 3] {
        let (ledger, reservations) = (&self.state.ledger, &self.play.runs.reservations);
        let reserved = |shares: fn(Caps, Caps) -> bool| {
            let sharing = reservations.iter().filter(|it| shares(it.caps, caps));
            sharing.map(|it| it.need).max().unwrap_or(0)
        };
        let segment = caps
            .segment
            .map(|segment| &self.play.course.each[segment as usize]);
        [
            Gauge {
                owner: CapOwner::Level,
                cap: self.level_cap(),
                load: ledger.load(),
                reserved: reserved(|_, _| true),
            },
            Gauge {
                owner: CapOwner::Segment(Segment(caps.segment.unwrap_or(0))),
                cap: segment.map_or(UNCAPPED, |segment| segment.cap),
                load: segment.map_or(0, |segment| segment.load),
                reserved: reserved(|a, b| a.segment == b.segment),
            },
            Gauge {
                owner: CapOwner::Table(caps.table),
                cap: self.plan.tables[caps.table as usize].cap,
                load: ledger.table_load(caps.table),
                reserved: reserved(|a, b| a.table == b.table),
            },
        ]
    }

    fn tightest(&self, caps: Caps, measure: impl Fn(Gauge) -> u64) -> u64 {
        self.gauges(caps)
            .map(measure)
            .into_iter()
            .fold(UNLIMITED, u64::min)
    }

    /// What the caps have left, reserved or not.
    pub fn room(&self, caps: Caps) -> u64 {
        self.tightest(caps, Gauge::room)
    }

    /// What the caps have left that is not reserved.
    pub fn free_room(&self, caps: Caps) -> u64 {
        self.tightest(caps, Gauge::free)
    }

    /// What the caps have left when nothing is alive.
    pub fn limit(&self, caps: Caps) -> u64 {
        self.tightest(caps, |gauge| limit(gauge.cap))
    }

    pub fn tickets_left(&self) -> u32 {
        MAX_TICKETS.saturating_sub(self.play.roster.live)
    }

    /// The dead do not count: their `on death` may be waiting for the very spawns that ask.
    pub fn bosses_left(&self) -> u32 {
        let bosses = self.play.bosses.iter();
        MAX_BOSSES.saturating_sub(bosses.filter(|it| !(it.ended && it.killed)).count() as u32)
    }

    /// Whether so many more orders and bosses stay within the bounds.
    pub fn headroom(&self, orders: u32, bosses: u32) -> Result<(), Bound> {
        if orders > self.tickets_left() {
            Err(Bound::Tickets)
        } else if bosses > 0 && bosses > self.bosses_left() {
            Err(Bound::Bosses)
        } else {
            Ok(())
        }
    }
}
