//! One phase's share of a tick that is neither quiet nor paused.

use wavesmith::authoring::{Price, RampField, TableId};
use wavesmith::{Lull, MAX_ORDERS_PER_TICK, ONE, Phase, RampShape, Spots};

use super::{PhaseRun, ramp_of, set_ends, time};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{self, Origin};
use crate::reference::places::{self, Location, site::Site};
use crate::reference::random::by_weight;
use crate::reference::script::eval::{self, Dice, GroupField, to_fixed};
use crate::reference::script::visit::VisitId;
use crate::reference::sources::budgets;
use crate::reference::sources::groups::{self, Group};
use crate::reference::sources::picks::{self, Pick, Picker};
use crate::reference::world::World;

pub struct Turn<'t, 'a> {
    pub world: &'t mut World<'a>,
    pub phase: usize,
    pub visit: VisitId,
    pub spots: &'t Spots<'t>,
}

impl Turn<'_, '_> {
    /// The five steps of "Phases" in the manual.
    pub fn take(&mut self) {
        let now = self.world.now;
        if let Some(lull) = self.run().fields.on_clear
            && self.run().has_spawned_since_clear
            && self.is_clear()
        {
            let rests_until = now + self.draw_lull(lull);
            let run = self.run_mut();
            (run.has_spawned_since_clear, run.members_since_lull) = (false, 0);
            run.rests_until = rests_until;
        }
        if now < self.run().rests_until {
            return;
        }
        let gain = self.ramp(self.run().rate, self.run().fields.rate.shape) as u64;
        match &self.world.level.phases[self.phase].spend {
            Some(prices) => self.spend(gain, prices),
            None => self.spawn_by_rate(gain),
        }
    }

    fn spawn_by_rate(&mut self, gain: u64) {
        let mut need = self.run().need.unwrap_or_else(|| self.draw_need());
        let mut charge = self.run().charge + gain;
        for _ in 0..MAX_ORDERS_PER_TICK {
            if charge < need || self.run().left == Some(0) {
                break;
            }
            let given = match self.world.level.needs_held_picks(self.table()) {
                true => self.renew_pick().and_then(|_| self.give_held_pick()),
                false => self.pick_and_give(),
            };
            let Some(given) = given else {
                break;
            };
            charge -= need;
            need = self.draw_need();
            if self.count_and_rest(given.len() as u32) {
                break;
            }
        }
        let run = self.run_mut();
        (run.charge, run.need) = (charge.min(need), Some(need));
    }

    fn spend(&mut self, gain: u64, prices: &[Price]) {
        let level = self.world.level;
        let need = |entries: &[usize]| {
            let price = budgets::price(level, prices, entries).to_fixed().max(1) as u64;
            price.saturating_mul(60 * u64::from(level.tick_rate()))
        };
        let before = self.run().charge;
        let (mut charge, mut most) = (before.saturating_add(gain), before);
        if !self.run().pick.as_ref().is_some_and(|it| self.is_open(it)) {
            self.run_mut().pick = None;
        }
        for _ in 0..MAX_ORDERS_PER_TICK {
            if self.run().left == Some(0) {
                break;
            }
            // A pick that is still being saved for is kept, even if it could not be made now.
            let pick = match self.run().pick.clone() {
                Some(pick) if charge < need(&pick.entries) => Some(pick),
                _ => self.renew_pick(),
            };
            most = pick.as_ref().map_or(before, |it| need(&it.entries));
            if pick.is_none() || charge < most {
                break;
            }
            let Some(given) = self.give_held_pick() else {
                break;
            };
            most = need(&given);
            charge -= most;
            if self.count_and_rest(given.len() as u32) {
                most = u64::MAX;
                break;
            }
        }
        self.run_mut().charge = charge.min(most);
    }

    /// Counts a group towards `total` and lulls, and says whether a lull starts.
    fn count_and_rest(&mut self, members: u32) -> bool {
        let run = self.run_mut();
        run.left = run.left.map(|left| left - members);
        run.has_spawned_since_clear = true;
        run.members_since_lull += members;
        let after = run.fields.after_spawns;
        let Some(after) = after.filter(|it| (1..=run.members_since_lull).contains(&it.spawns))
        else {
            return false;
        };
        run.members_since_lull = 0;
        self.run_mut().rests_until = self.world.now + 1 + self.draw_lull(after.lull);
        true
    }

    /// One group of a phase that holds no pick. Gives the entries of its members.
    fn pick_and_give(&mut self) -> Option<Vec<usize>> {
        let room = self.outer(Cap::unreserved);
        let path = match self.world.level.is_scripted(self.table()) {
            true => self.scripted_path(room)?,
            false => vec![self.plain_entry(room)?],
        };
        let location = self.locate(&path)?;
        let pick = self.group(path, room);
        Some(self.give(pick, location))
    }

    fn plain_entry(&mut self, room: u64) -> Option<usize> {
        let world = &mut *self.world;
        let mut entries = world.level.entries_of_phase(self.phase);
        entries.retain(|&it| {
            let room = room.min(Cap::Entry(it).free(world));
            picks::is_open(world, it) && groups::smallest_cost(world, it) <= room
        });
        by_weight(
            &entries,
            |it| world.weights[it].into(),
            &mut world.streams.phases.picks,
        )
    }

    fn scripted_path(&mut self, room: u64) -> Option<Vec<usize>> {
        let entries = self.world.level.entries_of_phase(self.phase);
        let (mut deals, mut stream) = (
            self.world.deals.clone(),
            self.world.streams.phases.picks.clone(),
        );
        let path = self.picker(room).path(&entries, &mut deals, &mut stream);
        (self.world.deals, self.world.streams.phases.picks) = (deals, stream);
        path
    }

    fn group(&mut self, path: Vec<usize>, room: u64) -> Pick {
        let mut sizes = self.world.streams.phases.sizes.clone();
        let mut pick = self.picker(room).group(path, &mut sizes, |entry, stream| {
            groups::draw_size(self.world, entry, stream)
                .unwrap_or((self.for_group(RampField::Group) / ONE).max(1) as u32)
        });
        self.world.streams.phases.sizes = sizes;
        pick.entries
            .truncate(self.run().left.unwrap_or(u32::MAX) as usize);
        pick
    }

    /// Keeps its pick if that could be made now, and otherwise chooses.
    fn renew_pick(&mut self) -> Option<Pick> {
        let room = self.outer(Cap::limit);
        let could_be_made = |pick: &Pick| {
            let picker = self.picker(room);
            self.is_open(pick)
                && picker.fits(&pick.path, &self.least_of(pick))
                && picker.has_spot(&pick.path)
        };
        if !self.run().pick.as_ref().is_some_and(could_be_made) {
            self.run_mut().pick = self.scripted_path(room).map(|path| self.group(path, room));
        }
        self.run().pick.clone()
    }

    fn give_held_pick(&mut self) -> Option<Vec<usize>> {
        let (level, mut pick) = (self.world.level, self.run().pick.clone()?);
        let room = self
            .picker(self.outer(Cap::unreserved))
            .allowance(&pick.path);
        if level.cost(&self.least_of(&pick)) > room {
            return None;
        }
        while level.cost(&pick.entries) > room {
            pick.entries.pop();
        }
        let location = self.locate(&pick.path)?;
        self.run_mut().pick = None;
        Some(self.give(pick, location))
    }

    /// What a held pick needs room for: all of a squad, or the smallest group of a kind.
    fn least_of(&self, pick: &Pick) -> Vec<usize> {
        match self.world.level.is_squad(pick.path[pick.path.len() - 1]) {
            true => pick.entries.clone(),
            false => picks::smallest_group(self.world, self.origin(), &pick.path),
        }
    }

    fn is_open(&self, pick: &Pick) -> bool {
        pick.path.iter().all(|&it| picks::is_open(self.world, it))
    }

    fn locate(&mut self, path: &[usize]) -> Option<Location> {
        let site = Site::of_path(self.world, self.origin(), path);
        let mut stream = self.world.streams.phases.spots.clone();
        let location = places::locate(self.world, &site, self.spots, &mut stream);
        self.world.streams.phases.spots = stream;
        location
    }

    fn give(&mut self, pick: Pick, location: Location) -> Vec<usize> {
        let (speed, warn) = (self.for_group(RampField::Speed), self.run().warn);
        let group = Group::of_pick(self.world, self.origin(), &pick, location, speed, warn);
        let mut spread = self.world.streams.phases.spread.clone();
        groups::give(self.world, group, &mut spread);
        self.world.streams.phases.spread = spread;
        pick.entries
    }

    /// The value of `group` or `speed` for the next group.
    fn for_group(&self, which: RampField) -> i32 {
        let (mut ramp, label) = match which {
            RampField::Group => (self.run().fields.group, GroupField::Group),
            _ => (self.run().fields.speed, GroupField::Speed),
        };
        let stream = &mut label.stream(self.world);
        for field in &self.world.level.phases[self.phase].computed {
            if field.value.is_live() && ramp_of(field) == Some(which) {
                let value = eval::value(
                    self.world,
                    self.visit,
                    &field.value.ops,
                    Dice::Stream(stream),
                );
                set_ends(field.part, [&mut ramp.from, &mut ramp.to], to_fixed(value));
            }
        }
        self.ramp([ramp.from.into(), ramp.to.into()], ramp.shape) as i32
    }

    fn ramp(&self, [from, to]: [i64; 2], shape: RampShape) -> i64 {
        let Phase { start, end, .. } = self.run().fields;
        let (elapsed, length) = (
            i128::from(time(self.world, self.visit) - start),
            i128::from(end - start),
        );
        let (from, rise) = (i128::from(from), i128::from(to) - i128::from(from));
        let value = match shape {
            RampShape::Linear => from + rise * elapsed / length,
            RampShape::Stepped(steps) => {
                let steps = i128::from(steps);
                from + rise * (elapsed * steps / length).min(steps - 1) / (steps - 1)
            }
        };
        value as i64
    }

    fn is_clear(&self) -> bool {
        let segment = |phase: usize| self.world.level.phases[phase].segment;
        let is_sibling = |origin| matches!(origin, Origin::Phase { phase, .. } if segment(phase) == segment(self.phase));
        members::alive(self.world, |record| is_sibling(record.origin)) == 0
    }

    fn draw_lull(&mut self, lull: Lull) -> u64 {
        let stream = &mut self.world.streams.lulls;
        stream.fixed_or_between(lull.min, lull.max).into()
    }

    fn draw_need(&mut self) -> u64 {
        let change = match i64::from(self.run().fields.rate_jitter) {
            0 => 0,
            jitter => self.world.streams.jitter.between(-jitter, jitter),
        };
        (60 * i64::from(self.world.level.tick_rate()) * (i64::from(ONE) + change)) as u64
    }

    /// The least that `measure` gives for the caps of the level, the segment and the table.
    fn outer(&self, measure: fn(Cap, &World<'_>) -> u64) -> u64 {
        let caps = caps::of_source(self.world, self.origin(), Some(self.table()));
        caps::least(self.world, &caps, measure)
    }

    fn picker(&self, room: u64) -> Picker<'_> {
        Picker::new(self.world, self.spots, self.origin(), room)
    }

    fn table(&self) -> TableId {
        self.world.level.phases[self.phase].table()
    }

    fn origin(&self) -> Origin {
        Origin::Phase {
            phase: self.phase,
            visit: self.visit,
        }
    }

    fn run(&self) -> &PhaseRun {
        &self.world.phases[self.phase]
    }

    fn run_mut(&mut self) -> &mut PhaseRun {
        &mut self.world.phases[self.phase]
    }
}
