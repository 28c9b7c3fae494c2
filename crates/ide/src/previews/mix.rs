//! Works out which entries a phase can pick, and how many members of each it spawns. The previews of phases, ramps and
//! entries share it, so their figures agree.

use wavesmith::Entry;
use wavesmith::authoring::preview::{self, Totals};

use super::counts::mean_count;
use super::phase_view::PhaseView;
use crate::markup::words::{from_ratio, percent};

/// A new period starts whenever an entry's `from` passes. Past this many, the later entries are counted as joining
/// together at the last of their times.
const MAX_PERIODS: usize = 8;

pub(crate) struct EntryMix<'a> {
    /// The entries that the phase can pick, in the table's order.
    pub entries: Vec<Share<'a>>,
    /// The first tick of each period in which the chances stay the same. The first is the phase's start.
    pub periods: Vec<u64>,
}

pub(crate) struct Share<'a> {
    /// Its index in the table.
    pub place: usize,
    pub entry: &'a Entry,
    pub name: &'a str,
    pub kind: &'a str,
    /// Its chance in each period, when there is room for everything.
    pub chances: Vec<f64>,
    /// Whether the phase's `group` sets its size.
    pub follows_group: bool,
    /// Its mean size otherwise, if that is known.
    own_size: Option<f64>,
}

/// What a phase is expected to spawn.
pub(crate) struct Forecast {
    pub totals: Totals,
    /// The members of each entry of the mix; `None` if a size depends on the play.
    pub members: Option<Vec<f64>>,
}

impl<'a> EntryMix<'a> {
    pub(crate) fn of(view: &PhaseView<'a>) -> Option<Self> {
        let table = view.table()?;
        let blueprint = view.timeline.analysis.blueprint();
        let phase = view.for_picking();
        let cap = view.cap();
        let can_pick = |entry: &&Entry| preview::exclusion(entry, &phase, cap).is_none();
        let plain = || table.entries.iter().map(|def| &def.plain);
        let joins = plain()
            .filter(can_pick)
            .map(|entry| entry.from.max(phase.start));
        let mut periods: Vec<_> = joins.chain([phase.start]).collect();
        periods.sort_unstable();
        periods.dedup();
        if periods.len() > MAX_PERIODS {
            periods.drain(MAX_PERIODS - 1..periods.len() - 1);
        }
        let chances: Vec<_> = periods
            .iter()
            .map(|&tick| preview::chances(plain(), &phase, cap, tick))
            .collect();
        periods[0] = view.phase.start;

        let pickable = table
            .entries
            .iter()
            .enumerate()
            .filter(|(_, def)| can_pick(&&def.plain));
        let entries = pickable.map(|(place, def)| {
            let (entry, name, count) = (&def.plain, def.name.as_str(), def.count.as_ref());
            let line = entry
                .line
                .map(|line| f64::from(line.min).midpoint(line.max.into()));
            let kind = blueprint.kinds.get(def.kind);
            Share {
                place,
                entry,
                name,
                kind: kind.map_or(name, |kind| &kind.name),
                chances: chances.iter().map(|all| from_ratio(all[place])).collect(),
                follows_group: line.is_none() && count.is_none(),
                own_size: line.or_else(|| mean_count(count?)),
            }
        });
        Some(Self {
            entries: entries.collect(),
            periods,
        })
    }

    /// `60%`, or `75%, then 60% from 1min30s`.
    pub(crate) fn chance_in_words(&self, view: &PhaseView<'_>, share: &Share<'_>) -> String {
        let mut changes: Vec<_> = share.chances.iter().zip(&self.periods).collect();
        changes.dedup_by_key(|(chance, _)| **chance);
        let from = |(chance, tick): (&f64, &u64)| {
            format!("{} from {}", percent(*chance), view.clock().length(*tick))
        };
        match changes[..] {
            [(first, _), only] if *first == 0.0 => from(only),
            [(first, _), last] => format!("{}, then {}", percent(*first), from(last)),
            [(first, _), .., last] => format!("{} at first, {}", percent(*first), from(last)),
            _ => percent(share.chances[0]),
        }
    }

    /// `effort` is for each period, which is counted from the phase's start.
    pub(crate) fn forecast(&self, view: &PhaseView<'_>, effort: usize) -> Option<Forecast> {
        let end = view.ticks().end;
        let mut members = Some(vec![0.0; self.entries.len()]);
        let (mut before, mut spawns) = (Totals::default(), 0);
        for period in 0..self.periods.len() {
            let until = self
                .periods
                .get(period + 1)
                .map_or(end, |&next| next.min(end));
            let totals = view.totals(until, effort)?;
            let groups = totals.spawns.saturating_sub(before.spawns);
            let plain = totals.members.saturating_sub(before.members);
            if self.entries.iter().any(|share| share.chances[period] > 0.0) {
                spawns += groups;
            }
            for (index, share) in self.entries.iter().enumerate() {
                let size = share.own_size.map(|size| size * groups as f64);
                match (
                    &mut members,
                    if share.follows_group {
                        Some(plain as f64)
                    } else {
                        size
                    },
                ) {
                    (Some(members), Some(all)) => members[index] += all * share.chances[period],
                    _ => members = None,
                }
            }
            before = totals;
        }
        Some(Forecast {
            totals: Totals { spawns, ..before },
            members,
        })
    }
}
