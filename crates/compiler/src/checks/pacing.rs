//! Warnings for phases that cannot do what they say.

use foldhash::HashMap;
use wavesmith::authoring::preview::{
    Preview, exclusion, gap, group_size, highest_rate, members_within,
};
use wavesmith::authoring::{Cast, Item, PhaseId, SpawnId};
use wavesmith::{MAX_ORDERS_PER_TICK, Ratio, UNCAPPED};

use super::Checker;
use crate::{Code, Diagnostic};

/// How many entries of a table are looked at for one phase.
const MAX_SCANNED: usize = 64;

impl Checker<'_, '_> {
    pub(super) fn pacing(&mut self) {
        let level = self.blueprint;
        let mut previews = HashMap::default();
        // A quiet time that is wrong would make the phases around it look wrong too.
        let is_quiet_time = |item| matches!(item, Item::Window(_) | Item::Cycle(_));
        let quiet_is_sound = (self.lowered.map.items())
            .all(|(item, _)| !is_quiet_time(item) || self.healthy(item).is_some());
        let tick_rate_is_sound = !self.failed.contains(&Item::Level);

        for (id, def) in level.phases.enumerate() {
            let (phase, segment) = (def.plain, def.segment);
            let spawns = phase.rate.from > 0 || phase.rate.to > 0;
            if self.healthy(Item::Phase(id.index())).is_none()
                || !def.computed.is_empty()
                || !spawns
                || !tick_rate_is_sound
            {
                continue;
            }
            let preview = previews.entry(segment).or_insert_with(|| {
                let (lulls, cycles) = match quiet_is_sound {
                    true => level.quiet_times_of(segment),
                    false => Default::default(),
                };
                Preview::new(level.tick_rate, lulls, cycles)
            });
            let warnings = [
                self.silent(id, preview),
                self.too_fast(id).filter(|_| def.spend.is_none()),
                self.always_cut(id),
            ];
            self.found.extend(warnings.into_iter().flatten());
        }
        let shaped = level
            .spawns
            .ids()
            .filter_map(|spawn| self.shape_of_one(spawn));
        self.found.extend(shaped.collect::<Vec<_>>());
    }

    fn silent(&self, id: PhaseId, preview: &Preview) -> Option<Diagnostic> {
        let (item, phase) = (Item::Phase(id.index()), self.blueprint.phases[id].plain);
        let (span, title) = (self.field(item, "span")?, || self.title(item));
        if preview.is_wholly_quiet(phase.start..phase.end) {
            let message = format!(
                "{} is completely covered by lulls, so it never spawns",
                title()
            );
            return Some(
                Code::QuietPhase
                    .warning(span, message)
                    .with_help("shorten the lulls that cover it, or move the phase"),
            );
        }
        if let Some(prices) = &self.blueprint.phases[id].spend {
            return self.earns_too_little(id, prices.iter().map(|it| it.price).min()?);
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
                .warning(span, format!("{} ends before its first spawn", title()))
                .with_label(self.field(item, "rate")?, label)
                .with_help("lengthen the phase or raise its rate; time in lulls does not count"),
        )
    }

    fn earns_too_little(&self, id: PhaseId, cheapest: Ratio) -> Option<Diagnostic> {
        let (item, phase) = (Item::Phase(id.index()), self.blueprint.phases[id].plain);
        let minutes = Ratio::from(phase.end - phase.start)
            / Ratio::from(u64::from(self.lowered.tick_rate) * 60);
        // The price is rounded to fixed point too, so one unit of that is allowed for.
        let most =
            Ratio::from_fixed(phase.rate.from.max(phase.rate.to)) * minutes + Ratio::from_fixed(1);
        if most >= cheapest {
            return None;
        }
        let message = format!(
            "{} ends before it has saved up for its first spawn",
            self.title(item)
        );
        Some(
            Code::ShortPhase
                .warning(self.field(item, "span")?, message)
                .with_label(
                    self.field(item, "rate")?,
                    format!("with `spend`, the rate is the points that it earns, and the lowest price is {cheapest}"),
                )
                .with_help("lengthen the phase or raise its rate"),
        )
    }

    fn too_fast(&self, id: PhaseId) -> Option<Diagnostic> {
        let (item, phase) = (Item::Phase(id.index()), self.blueprint.phases[id].plain);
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
    fn always_cut(&self, id: PhaseId) -> Option<Diagnostic> {
        let (item, phase) = (Item::Phase(id.index()), self.blueprint.phases[id].plain);
        let (at, (cap, owner)) = (self.field(item, "group")?, self.tightest_cap(id));
        let table = self.blueprint.phases[id].table();
        let entries = &self.blueprint.tables[table].entries;
        self.healthy(Item::Table(table.index())).filter(|_| {
            entries.len() <= MAX_SCANNED
                && cap != UNCAPPED
                && entries.iter().all(|it| it.inner_table().is_none())
        })?;
        let length = phase.end - phase.start;
        let wanted = group_size(phase.group.from.max(phase.group.at(length - 1, length)));
        let most = (entries.iter())
            .filter(|it| it.plain.line.is_none() && it.contents.is_none() && it.count.is_none())
            .filter(|it| exclusion(&it.plain, &phase, cap).is_none())
            .map(|it| members_within(wanted, it.plain.cost, cap))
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
    fn shape_of_one(&self, id: SpawnId) -> Option<Diagnostic> {
        let (spawn, mapped) = (
            &self.blueprint.spawns[id],
            self.healthy(Item::Spawn(id.index()))?,
        );
        let is_squad = match &spawn.cast {
            Cast::Named(squad) => squad.len() > 1,
            &Cast::Table(table) => self.blueprint.tables[table]
                .entries
                .iter()
                .take(MAX_SCANNED)
                .any(|it| it.contents.is_some()),
        };
        let is_single = spawn.count.exact().and_then(|it| it.as_constant()) == Some(Ratio::ONE);
        if spawn.batch.is_some() || spawn.comes_whole() || is_squad || is_single {
            return None;
        }
        let shape = ["line", "ring", "offsets"]
            .into_iter()
            .find_map(|name| mapped.field(name))?;
        Some(
            Code::NoEffect.warning(shape, "this shape is given only one member at a time")
                .with_help("a shape arranges each batch, and here `batch` is 1: give the spawn a larger `batch`"),
        )
    }
}
