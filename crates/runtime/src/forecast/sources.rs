//! How many members of a kind one spawn, phase or camp gives.

use super::facts::{Assumptions, Context};
use super::interval::Interval;
use super::rules::Visit;
use super::tally::{Tally, UNBOUNDED, divide};
use crate::base::{Camp, EntryIndex, Kind, NEVER, ONE, PhaseId, Ratio, SpawnId, TableId, limit};
use crate::engine::admits;
use crate::engine::pace::full_need;
use crate::model::{
    Cast, Contents, Pacing, PhaseDef, PhasePart, Price, RampField, SpawnDef, Subject,
};
use crate::play::sources::{phases, spawns};

/// What is being counted.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub assumed: Assumptions<'a>,
    /// `None` for members of any kind.
    pub kind: Option<Kind>,
    /// Only those that can be alive together, so caps apply.
    pub at_once: bool,
}

/// What picks from a table can give.
#[derive(Clone, Copy, Default)]
struct Picks {
    has_others: bool,
    has_squad: bool,
    /// The most of the kind in one group of a phase or camp; 0 if it never comes.
    in_group: u64,
    /// The most of the kind that the caps of the table and its entries allow.
    under_caps: u64,
}

impl Query<'_> {
    fn is_meant(self, kind: Kind) -> bool {
        self.kind.is_none_or(|it| it == kind)
    }

    /// How many of the kind fit a cap, if caps apply.
    pub fn fitting(self, cap: u64) -> u64 {
        let level = self.assumed.level;
        let entries = self
            .kind
            .filter(|_| self.at_once)
            .map(|kind| &level.tables.of_kinds[kind]);
        let cheapest = entries
            .into_iter()
            .flatten()
            .map(|&it| level.entry(it).cost)
            .min();
        divide(cap, cheapest.unwrap_or(0).into())
    }

    /// `group` is the size of a group whose entry has none of its own.
    fn picks(self, table: TableId, filter: u32, group: u64, context: Context) -> Picks {
        let (assumed, level, mut all) = (self.assumed, self.assumed.level, Picks::default());
        let entries = level
            .entries_of(table)
            .zip(&level.def.tables[table].entries);
        for (index, def) in entries.filter(|(_, def)| admits(filter, def.plain.tags)) {
            if assumed.can_pick(index, context) {
                let it = self.picks_of_entry(index, group, context);
                let cap = def
                    .cap
                    .map_or(UNBOUNDED, limit)
                    .min(assumed.cap(def.live_cap.as_ref(), Context::ANY));
                all = Picks {
                    has_others: all.has_others || it.has_others,
                    has_squad: all.has_squad || it.has_squad,
                    in_group: all.in_group.max(it.in_group),
                    under_caps: all
                        .under_caps
                        .saturating_add(it.under_caps.min(self.fitting(cap))),
                };
            }
        }
        let def = &level.def.tables[table];
        let cap = limit(def.cap).min(assumed.cap(def.live_cap.as_ref(), Context::ANY));
        Picks {
            under_caps: all.under_caps.min(self.fitting(cap)),
            ..all
        }
    }

    fn picks_of_entry(self, entry: EntryIndex, group: u64, context: Context) -> Picks {
        let level = self.assumed.level;
        let Some(def) = level.entry_def(entry) else {
            return Picks::default();
        };
        let size = |count| self.assumed.interval(count, context).count().most.max(1);
        let (in_group, has_others) = match &def.contents {
            &Some(Contents::Table(inner)) => return self.picks(inner, 0, group, context),
            Some(Contents::Squad(squad)) => {
                let meant = squad
                    .iter()
                    .filter(|it| self.is_meant(level.def.named_entries[it.entry].kind));
                let in_group = meant
                    .clone()
                    .map(|it| size(&it.count))
                    .fold(0, u64::saturating_add);
                (in_group, meant.count() < squad.len())
            }
            None if self.is_meant(def.kind) => {
                let own = def.plain.line.map(|line| line.max.into());
                (own.or(def.count.as_ref().map(size)).unwrap_or(group), false)
            }
            None => (0, true),
        };
        Picks {
            has_others,
            has_squad: def.contents.is_some(),
            in_group,
            under_caps: if in_group > 0 { UNBOUNDED } else { 0 },
        }
    }

    /// What so many starts of a spawn give.
    pub fn spawn(self, spawn: SpawnId, visit: Visit, starts: Tally) -> Tally {
        let (assumed, level) = (self.assumed, self.assumed.level);
        let def = &level.def.spawns[spawn];
        if self
            .kind
            .is_some_and(|kind| !spawns::may_give(level, spawn, kind))
        {
            return Tally::NONE;
        }
        // A spawn that outlives its round picks during later ones.
        let picking = Context {
            round: if visit.ends_cleared {
                visit.context.round
            } else {
                Interval::FROM_ONE
            },
            ..Context::ANY
        };
        let amount = def
            .count
            .exact()
            .map(|count| assumed.interval(count, visit.context));
        let units = amount.map_or_else(
            || Tally::up_to(endless(assumed, def, visit)),
            Interval::count,
        );
        let mut may_stop = def.is_support()
            || (def.warn.is_some() && assumed.facts.dismisses())
            || def
                .label
                .is_some_and(|it| assumed.facts.is_dismissed(Subject::Label(it)));
        let (members, under_caps) = match def.cast {
            Cast::Named(ref squad) => {
                let kinds = squad.iter().map(|&it| level.def.named_entries[it].kind);
                may_stop |= kinds
                    .clone()
                    .any(|it| assumed.facts.is_dismissed(Subject::Kind(it)));
                (
                    units * Tally::exactly(kinds.filter(|&it| self.is_meant(it)).count() as u64),
                    UNBOUNDED,
                )
            }
            Cast::Table(table) => {
                let picks = self.picks(table, 0, 1, picking);
                let members = match def.spend.as_deref().zip(amount) {
                    Some((prices, budget)) => {
                        self.affordable(prices, budget).sure_if(!picks.has_squad)
                    }
                    // An endless spawn counts picks, and one of those may be a squad.
                    None if amount.is_none() && picks.has_squad => {
                        units * Tally::up_to(picks.in_group)
                    }
                    None => units,
                };
                (members.sure_if(!picks.has_others), picks.under_caps)
            }
        };
        let any_time = Context {
            time: Interval::FROM_ZERO,
            ..visit.context
        };
        let own_cap = self.fitting(assumed.cap(def.cap.as_ref(), any_time));
        (members.sure_if(!may_stop).at_most(own_cap) * starts).at_most(under_caps)
    }

    fn affordable(self, prices: &[Price], budget: Interval) -> Tally {
        let meant = prices
            .iter()
            .filter(|it| self.is_meant(it.kind))
            .map(|it| it.price);
        let (cheapest, dearest) = (meant.min(), prices.iter().map(|it| it.price).max());
        (cheapest.zip(dearest)).map_or(Tally::NONE, |(cheapest, dearest)| {
            Interval::new(budget.low / dearest, budget.high / cheapest).count()
        })
    }

    /// What a phase gives in so many visits.
    pub fn phase(self, phase: PhaseId, visit: Visit, visits: Tally) -> Tally {
        let (assumed, level) = (self.assumed, self.assumed.level);
        let def = &level.def.phases[phase];
        if self
            .kind
            .is_some_and(|kind| !phases::may_give(level, phase, kind))
        {
            return Tally::NONE;
        }
        let highest = |part: &dyn Fn(PhasePart) -> bool, scale: Ratio, written: i32| {
            highest_fixed(assumed, def, visit.context, part, scale).max(written.max(0) as u64)
        };
        let (plain, tick_rate) = (&def.plain, level.def.tick_rate);
        let is_group = |part: PhasePart| part.ramp() == Some(RampField::Group);
        let group = divide(
            highest(&is_group, Ratio::ONE, plain.group.from.max(plain.group.to)),
            ONE as u64,
        );
        let picking = Context {
            time: Interval::FROM_ZERO,
            ..visit.context
        };
        let picks = self.picks(def.table(), plain.tag_filter, group.max(1), picking);

        let ticks = match plain.end.min(visit.length.most) {
            NEVER => UNBOUNDED,
            end => end.saturating_sub(plain.start),
        };
        let is_rate = |part: PhasePart| part.ramp() == Some(RampField::Rate);
        let a_minute = Ratio::from(60 * u64::from(tick_rate));
        let charge = ticks.saturating_mul(highest(
            &is_rate,
            a_minute,
            plain.rate.from.max(plain.rate.to),
        ));
        let most = match &def.spend {
            Some(_) if charge == UNBOUNDED => UNBOUNDED,
            Some(prices) => {
                let income = Ratio::from(charge.div_ceil(full_need(tick_rate)));
                // Each price is rounded to 1/65,536 as it is paid.
                self.affordable(prices, Interval::exactly(income * Ratio::new(101, 100)))
                    .most
            }
            None => {
                let jitter = highest(
                    &|part| part == PhasePart::Jitter,
                    Ratio::ONE,
                    plain.rate_jitter,
                );
                let least_need =
                    (full_need(tick_rate) >> 16) * (ONE as u64).saturating_sub(jitter).max(1);
                divide(charge, least_need).saturating_mul(picks.in_group)
            }
        };
        let total = (def.total.as_ref())
            .map_or(Tally::ANY, |it| assumed.interval(it, visit.context).count());
        let reaches_total = plain.end == NEVER
            && !(def.warn.is_some() && assumed.facts.dismisses())
            && visit.length.fewest == UNBOUNDED
            && !picks.has_others
            && !assumed.facts.is_dismissed(Subject::Phase(phase));
        (total.sure_if(reaches_total).at_most(most) * visits).at_most(picks.under_caps)
    }

    pub fn camp(self, camp: Camp) -> Tally {
        let def = &self.assumed.level.def.camps[camp];
        let picks = self.picks(def.table, 0, 1, Context::ANY);
        let groups = if self.at_once {
            def.slots.into()
        } else {
            UNBOUNDED
        };
        Tally::up_to(groups.saturating_mul(picks.in_group).min(picks.under_caps))
    }
}

/// The most members or squads that an endless spawn gives before its scope ends.
fn endless(assumed: Assumptions<'_>, def: &SpawnDef, visit: Visit) -> u64 {
    let Some(Pacing::Every(gap)) = &def.pacing else {
        return UNBOUNDED;
    };
    let gap = assumed.interval(gap, visit.context).ticks().fewest.max(1);
    let batch = (def.batch.as_ref()).map_or(1, |it| {
        assumed.interval(it, visit.context).count().most.max(1)
    });
    divide(visit.length.most, gap)
        .saturating_add(1)
        .saturating_mul(batch)
}

/// The highest that some computed parts of a phase can be, in 16.16 fixed point after scaling.
fn highest_fixed(
    assumed: Assumptions<'_>,
    def: &PhaseDef,
    context: Context,
    is_meant: &dyn Fn(PhasePart) -> bool,
    scale: Ratio,
) -> u64 {
    let fields = def.computed.iter().filter(|it| is_meant(it.part));
    let highest = fields
        .map(|it| (assumed.interval(&it.value, context).high * scale).to_fixed())
        .max();
    match highest.unwrap_or(0) {
        i64::MAX => UNBOUNDED,
        fixed => fixed.max(0) as u64,
    }
}
