//! Warnings for phases that cannot do what they say.

use std::collections::HashMap;

use wavesmith::authoring::preview::{
    Preview, exclusion, gap, group_size, highest_rate, members_within,
};
use wavesmith::authoring::{EntryExtras, Item, PhaseExtras};
use wavesmith::{MAX_ORDERS_PER_TICK, Ratio, UNCAPPED};

use super::Checker;
use crate::{Code, Diagnostic};

/// How many entries of a table are looked at for one phase.
const MAX_SCANNED: usize = 64;

impl Checker<'_, '_> {
    pub(super) fn pacing(&mut self) {
        let (schedule, script) = (&self.blueprint.schedule, &self.blueprint.script);
        let extras: HashMap<_, _> = script
            .phase_extras
            .iter()
            .map(|it| (it.phase as usize, it))
            .collect();
        let entry_extras: HashMap<_, _> = script
            .entry_extras
            .iter()
            .map(|it| (it.entry, it))
            .collect();
        let mut previews = HashMap::new();
        // A quiet time that is wrong would make the phases around it look wrong too.
        let is_quiet_time = |item| matches!(item, Item::Window(_) | Item::Cycle(_));
        let quiet_is_sound = (self.lowered.map.items())
            .all(|(item, _)| !is_quiet_time(item) || self.healthy(item).is_some());
        let tick_rate_is_sound = !self.failed.contains(&Item::Level);

        for (index, &(phase, segment)) in self.phases.iter().enumerate() {
            let is_computed = extras
                .get(&index)
                .is_some_and(|it: &&PhaseExtras| !it.computed.is_empty());
            let spawns = phase.rate.from > 0 || phase.rate.to > 0;
            if self.healthy(Item::Phase(index)).is_none()
                || is_computed
                || !spawns
                || !tick_rate_is_sound
            {
                continue;
            }
            let preview = previews.entry(segment).or_insert_with(|| {
                match segment.map(|it| &script.segments[it]) {
                    _ if !quiet_is_sound => Preview::new(schedule.tick_rate, &[], &[]),
                    Some(segment) => {
                        Preview::new(schedule.tick_rate, &segment.lulls, &segment.cycles)
                    }
                    None => Preview::new(schedule.tick_rate, &schedule.lulls, &schedule.cycles),
                }
            });
            let warnings = [
                self.silent(index, preview),
                self.too_fast(index),
                self.always_cut(index, &entry_extras),
            ];
            self.found.extend(warnings.into_iter().flatten());
        }
        let shaped = (0..script.spawns.len()).filter_map(|spawn| self.shape_of_one(spawn));
        self.found.extend(shaped.collect::<Vec<_>>());
    }

    fn silent(&self, index: usize, preview: &Preview) -> Option<Diagnostic> {
        let (item, (phase, _)) = (Item::Phase(index), self.phases[index]);
        let (span, title) = (self.field(item, "span")?, self.title(item));
        if preview.is_wholly_quiet(phase.start..phase.end) {
            let message = format!("{title} lies wholly in quiet time, so it never spawns");
            return Some(
                Code::QuietPhase
                    .warning(span, message)
                    .with_help("shorten the lulls that cover it, or move the phase"),
            );
        }
        if !preview.never_spawns(&phase) {
            return None;
        }
        let wait = gap(
            phase.rate.from.midpoint(phase.rate.to).max(1),
            self.lowered.tick_rate,
        )?;
        let label = format!(
            "at this rate, the first spawn takes {}",
            self.time(wait.ceil() as u64)
        );
        Some(
            Code::ShortPhase
                .warning(span, format!("{title} ends before its first spawn"))
                .with_label(self.field(item, "rate")?, label)
                .with_help("lengthen the phase or raise its rate; time in lulls does not count"),
        )
    }

    fn too_fast(&self, index: usize) -> Option<Diagnostic> {
        let (item, (phase, _)) = (Item::Phase(index), self.phases[index]);
        let (tick_rate, rate) = (self.lowered.tick_rate, phase.rate);
        if rate.from.max(rate.to) as u64 <= highest_rate(tick_rate) {
            return None;
        }
        let end = if rate.to > rate.from {
            "rate.to"
        } else {
            "rate.from"
        };
        let most = MAX_ORDERS_PER_TICK as u64 * u64::from(tick_rate);
        let message = format!("{} cannot spawn faster than {most}/s", self.title(item));
        let help = format!(
            "a phase spawns at most {MAX_ORDERS_PER_TICK} times a tick, at {tick_rate} ticks a second; for more, raise `group`"
        );
        Some(
            Code::RateTooHigh
                .warning(self.field(item, end).or(self.field(item, "rate"))?, message)
                .with_help(help),
        )
    }

    /// Warns if no entry that takes the phase's group size can ever come in the largest that it asks for.
    fn always_cut(&self, index: usize, extras: &HashMap<u32, &EntryExtras>) -> Option<Diagnostic> {
        let (item, (phase, _)) = (Item::Phase(index), self.phases[index]);
        let (at, (cap, owner)) = (self.field(item, "group")?, self.tightest_cap(index));
        let entries = &self.blueprint.schedule.tables[phase.table as usize].entries;
        self.healthy(Item::Table(phase.table as usize))
            .filter(|_| entries.len() <= MAX_SCANNED && cap != UNCAPPED)?;
        let length = phase.end - phase.start;
        let wanted = group_size(phase.group.from.max(phase.group.at(length - 1, length)));
        let most = (entries.iter())
            .filter(|it| {
                it.line.is_none() && extras.get(&it.id).is_none_or(|it| it.count.is_none())
            })
            .filter(|it| exclusion(it, &phase, cap).is_none())
            .map(|it| members_within(wanted, it.cost, cap))
            .max()
            .filter(|&most| most < wanted)?;
        let message = format!(
            "a group of {wanted} is always cut to {most} or fewer by {}",
            self.cap_title(owner)
        );
        Some(
            Code::GroupCut
                .warning(at, message)
                .with_label(self.field(owner, "cap")?, "the cap is set here")
                .with_help("lower `group`, or raise the cap"),
        )
    }

    /// Warns of a shape whose members come one at a time, and so all stand on its first place.
    fn shape_of_one(&self, index: usize) -> Option<Diagnostic> {
        let (spawn, mapped) = (
            &self.blueprint.script.spawns[index],
            self.healthy(Item::Spawn(index))?,
        );
        let is_squad =
            matches!(&spawn.cast, wavesmith::authoring::Cast::Named(squad) if squad.len() > 1);
        let is_single = spawn.count.exact().and_then(|it| it.as_constant()) == Some(Ratio::ONE);
        if spawn.batch.is_some() || spawn.comes_whole() || is_squad || is_single {
            return None;
        }
        let shape = ["line", "ring", "offsets"]
            .into_iter()
            .find_map(|name| mapped.field(name))?;
        Some(
            Code::NoEffect.warning(shape, "this shape holds one member at a time")
                .with_help("a shape places each batch, and here `batch` is 1: give the spawn a larger `batch`"),
        )
    }
}
