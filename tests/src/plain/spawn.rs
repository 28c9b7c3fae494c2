//! One spawn: the pick, the spot, the size and the orders.

use wavesmith::{Anchor, Entry, Line, Phase};

use super::{FORMS, NO_LIMIT, ONE, Order, PICKS, POSITIONS, SPREADS, Turn};

const NO_SPOT: u32 = u32::MAX;

/// What a cap has left; `None` is no limit.
pub(super) fn room_under(cap: u32, load: u128) -> Option<u64> {
    (cap != NO_LIMIT).then(|| u128::from(cap).saturating_sub(load) as u64)
}

pub(super) fn fits(entry: &Entry, room: Option<u64>) -> bool {
    let smallest = entry.line.map_or(1, |line| line.min);
    room.is_none_or(|room| u64::from(entry.cost) * u64::from(smallest) <= room)
}

pub(super) fn passes_filter(entry: &Entry, phase: &Phase) -> bool {
    phase.tag_filter == 0 || entry.tags & phase.tag_filter != 0
}

impl Turn<'_> {
    /// Gives the number of members, or `None` if no entry qualifies.
    pub(super) fn spawn(&mut self) -> Option<u32> {
        let t = self.phase.table as usize;
        let table = &self.schedule.tables[t];
        let rooms = [
            room_under(table.cap, self.totals.table_loads[t]),
            room_under(self.schedule.cap, self.totals.load),
        ];
        let room = rooms.into_iter().flatten().min();
        let picked = self.pick(t, room)?;
        let entry = &table.entries[picked];
        let (spot, position) = self.place(entry);

        let mut size = match entry.line {
            Some(line) => self.state.streams[FORMS].fixed_or_between(line.min, line.max),
            None => (self.ramp(&self.phase.group) / ONE as i32).max(1) as u32,
        };
        if let Some(most) = room.and_then(|room| room.checked_div(entry.cost.into())) {
            size = size.min(most as u32);
        }
        let alive = &mut self.state.alive[t][picked];
        let counted = size.min(u32::MAX - *alive);
        *alive += counted;
        self.totals.add(t, counted, entry.cost);

        let order = Order {
            entry: entry.id,
            count: size,
            speed: self.ramp(&self.phase.speed),
            position,
            spot,
            group: self.state.next_group,
            member: 0,
            members: size,
        };
        self.state.next_group = self.state.next_group.wrapping_add(1);
        match &entry.line {
            Some(line) => self.order_line(line, order),
            None => self.orders.push(order),
        }
        Some(size)
    }

    fn pick(&mut self, table: usize, room: Option<u64>) -> Option<usize> {
        let (now, phase) = (self.state.now, self.phase);
        let entries = self.schedule.tables[table].entries.iter();
        let mut weights = entries
            .zip(&self.state.weights[table])
            .map(|(entry, &weight)| {
                let qualifies =
                    entry.from <= now && passes_filter(entry, phase) && fits(entry, room);
                if qualifies { u64::from(weight) } else { 0 }
            });
        let total: u64 = weights.clone().sum();
        if total == 0 {
            return None;
        }
        let drawn = self.state.streams[PICKS].below(total);
        let mut running = 0;
        weights.position(|weight| {
            running += weight;
            running > drawn
        })
    }

    fn place(&mut self, entry: &Entry) -> (u32, [i32; 3]) {
        let (points, regions) = (self.spots.points, self.spots.regions);
        let existing = points.len() + regions.len();
        let stream = &mut self.state.streams[POSITIONS];
        let mut choose = |count: usize| (count > 0).then(|| stream.below(count as u64) as usize);
        let chosen = match entry.spots {
            None => choose(existing),
            Some(set) => {
                let items = self.schedule.spot_sets[set as usize].iter();
                let mut candidates = items
                    .map(|&item| item as usize)
                    .filter(|&item| item < existing);
                choose(candidates.clone().count()).and_then(|nth| candidates.nth(nth))
            }
        };
        let Some(spot) = chosen else {
            return (NO_SPOT, [0; 3]);
        };
        let position = points.get(spot).copied().unwrap_or_else(|| {
            let region = &regions[spot - points.len()];
            [0, 1, 2].map(|axis| {
                let (min, max) = (region.min[axis], region.max[axis]);
                if max > min {
                    stream.between(min.into(), i64::from(max) - 1) as i32
                } else {
                    min
                }
            })
        });
        (spot as u32, position)
    }

    fn order_line(&mut self, line: &Line, whole: Order) {
        let last = i128::from(whole.members) - 1;
        for member in 0..whole.members {
            let halves = 2 * i128::from(member)
                - match line.anchor {
                    Anchor::Start => 0,
                    Anchor::Centre => last,
                    Anchor::End => 2 * last,
                };
            let position = [0, 1, 2].map(|axis| {
                let offset = i128::from(line.direction[axis]) * i128::from(line.gap) * halves / 2;
                let mut exact = i128::from(whole.position[axis]) + offset;
                let spread = i64::from(line.spread[axis]);
                if spread > 0 {
                    exact += i128::from(self.state.streams[SPREADS].between(-spread, spread));
                }
                exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32
            });
            self.orders.push(Order {
                count: 1,
                member,
                position,
                ..whole
            });
        }
    }
}
