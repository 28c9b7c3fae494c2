//! What the game tells the director.

use wavesmith::authoring::{Count, Op, Places};
use wavesmith::{Fate, Kind, Ratio, Role, Segment, Signal, SpotSet, Spots, Ticket};

use super::adoption;
use super::members::{self, Origin, Record};
use super::script::segments::Jump;
use super::sources::owed;
use super::world::World;

/// The calls that a game makes between ticks.
pub struct Reports<'w, 'a>(pub(super) &'w mut World<'a>);

#[allow(missing_docs, reason = "each is a method of `Director`")]
impl Reports<'_, '_> {
    pub fn report(&mut self, ticket: Ticket, fate: Fate) -> bool {
        let record = self.living(ticket);
        record
            .inspect(|&record| meet_fate(self.0, record, fate))
            .is_some()
    }

    pub fn died(&mut self, id: u32, count: u32) -> u32 {
        let Some(entry) = self.0.level.entry_with_id(id) else {
            return 0;
        };
        let reported = self
            .0
            .deaths_by_entry
            .iter()
            .filter(|&&it| it == entry)
            .count();
        let alive = members::alive(self.0, |it| can_die(it, entry)) as usize;
        let removed = alive.saturating_sub(reported).min(count as usize);
        self.0.deaths_by_entry.extend(vec![entry; removed]);
        removed as u32
    }

    pub fn report_health(&mut self, ticket: Ticket, current: u32, max: u32) -> bool {
        let has_come = |&record: &usize| self.0.records[record].incoming.is_none();
        let Some(record) = self.living(ticket).filter(has_come) else {
            return false;
        };
        let (now, health) = (self.0.now, &mut self.0.records[record].health);
        let share = Ratio::new(current.min(max).into(), max.into());
        *health = match *health {
            Some((earlier, tick)) if tick == now => Some((earlier.min(share), now)),
            _ => Some((share, now)),
        };
        true
    }

    pub fn despawn_all(&mut self) {
        apply_deaths_by_entry(self.0);
        while let Some(record) = self.0.records.iter().position(|it| it.alive > 0) {
            if let Some(boss) = self.0.records[record].boss {
                self.0.bosses[boss].was_killed = false;
            }
            meet_fate(self.0, record, Fate::Despawned);
        }
    }

    pub fn set_signal(&mut self, signal: Signal, value: Ratio) -> Option<Ratio> {
        Some(std::mem::replace(self.0.signals.get_mut(signal)?, value))
    }

    pub fn set_weight(&mut self, id: u32, weight: u32) -> Option<u32> {
        let entry = self.0.level.entry_with_id(id)?;
        let def = &self.0.level.entries[entry];
        (def.table.is_some() && def.live_weight.is_none())
            .then(|| std::mem::replace(&mut self.0.weights[entry], weight))
    }

    pub fn set_focus(&mut self, focus: [i32; 3]) {
        self.set_foci(&[focus]);
    }

    pub fn set_foci(&mut self, foci: &[[i32; 3]]) {
        self.0.foci = foci.to_vec();
    }

    /// `None` is `reset_spot_set`.
    pub fn set_spot_set(&mut self, set: SpotSet, spots: Option<Spots<'_>>) {
        self.0.spot_sets.remove(&set);
        self.0.spot_sets.extend(spots.map(|it| {
            let (points, regions) = (it.points.to_vec(), it.regions.to_vec());
            (
                set,
                Places {
                    points,
                    regions,
                    ..Places::default()
                },
            )
        }));
    }

    pub fn adopt(&mut self, kind: Kind, count: u32, role: Role) -> Ticket {
        adoption::adopt(self.0, kind, count, role)
    }

    pub fn start_at(&mut self, segment: Segment, round: u32) -> bool {
        let segments = &self.0.level.blueprint.segments;
        let Some(def) = segments.get(segment) else {
            return false;
        };
        let rounds = match &segments[def.outer.unwrap_or(segment)].rounds {
            None => Some(Ratio::ONE),
            Some(Count::Endless) => None,
            Some(Count::Exactly(count)) => match count.ops[..] {
                [Op::Number(_), Op::Number(most), draw] if draw.is_draw() => Some(most),
                _ => count.as_constant(),
            },
        };
        if round > 1 && rounds.is_some_and(|rounds| Ratio::from(round) > rounds) {
            return false;
        }
        self.0.segments.jump = Some(Jump::StartAt(segment, round.max(1)));
        true
    }

    fn living(&self, ticket: Ticket) -> Option<usize> {
        let mut records = self.0.records.iter();
        records.position(|record| record.ticket == ticket && record.alive > 0)
    }
}

/// Puts each death that `died` reported down to its entry's oldest order.
pub(super) fn apply_deaths_by_entry(world: &mut World<'_>) {
    for entry in std::mem::take(&mut world.deaths_by_entry) {
        let mut records = world.records.iter();
        if let Some(oldest) = records.position(|it| can_die(it, entry)) {
            meet_fate(world, oldest, Fate::Killed);
        }
    }
}

/// Whether `died` can take a member of this order.
fn can_die(record: &Record, entry: usize) -> bool {
    record.member.entry == entry && record.alive > 0 && record.incoming.is_none()
}

/// Takes one member of an order, or all those of an order that is only announced.
pub(super) fn meet_fate(world: &mut World<'_>, index: usize, fate: Fate) {
    let (members, fate) = match (world.records[index].incoming.take(), fate) {
        (None, _) => (1, fate),
        (Some(_), Fate::NotPlaced) => (world.records[index].alive, fate),
        (Some(_), _) => (world.records[index].alive, Fate::Despawned),
    };
    for _ in 0..members {
        take_member(world, index, fate);
    }
    members::forget_empty_records(world);
}

fn take_member(world: &mut World<'_>, index: usize, fate: Fate) {
    let is_wanted = owed::is_still_wanted(world, &world.records[index]);
    let record = &mut world.records[index];
    record.alive -= 1;
    let (is_gone, is_killed, tick) = match fate {
        Fate::Killed | Fate::Split(0) => (true, true, world.now),
        Fate::KilledAt(tick) => (true, true, tick.clamp(record.born, world.now)),
        Fate::Despawned => (true, false, world.now),
        Fate::NotPlaced if !is_wanted => (true, false, world.now),
        Fate::NotPlaced => {
            record.owed += 1;
            (false, false, world.now)
        }
        Fate::Split(children) => {
            record.alive += children;
            (false, false, world.now)
        }
        _ => unimplemented!("the reference director does not know {fate:?}"),
    };
    if is_gone && let Origin::Camp { camp, slot } = record.origin {
        let slot = &mut world.camps[camp].slots[slot];
        slot.timer_start = slot.timer_start.max(tick);
    }
    if is_killed && let Some(boss) = record.boss {
        world.bosses[boss].was_killed = true;
    }
    if is_killed {
        world.kills.push((record.member.clone(), record.origin));
    }
}
