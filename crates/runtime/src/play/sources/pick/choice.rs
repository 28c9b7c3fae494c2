//! What one pick gives, and what that costs.

use alloc::vec::Vec;

use crate::base::TableId;
use crate::base::random::Stream;
use crate::base::{EntryIndex, Kind, Ratio, sorted, to_count};
use crate::format::wire::records;
use crate::model::eval::DrawSource;
use crate::model::{Contents, Price};
use crate::play::members::details::Path;
use crate::play::reload::Matching;
use crate::play::script::frame::Frame;
use crate::play::{CompiledLevel, DirectorRef};

/// The prices of a `spend`, by kind.
#[derive(Debug, Default)]
pub(crate) struct Prices {
    sorted: Vec<(Kind, Ratio)>,
    pub dearest: Ratio,
}

impl Prices {
    pub fn new(prices: &[Price]) -> Self {
        Self {
            sorted: sorted(prices.iter().map(|it| (it.kind, it.price))),
            dearest: prices.iter().map(|it| it.price).max().unwrap_or_default(),
        }
    }

    pub fn of(&self, kind: Kind) -> Ratio {
        self.sorted
            .binary_search_by_key(&kind, |it| it.0)
            .map_or(Ratio::ZERO, |place| self.sorted[place].1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    /// The `table:` entries that led to `entry`.
    pub outer: Path,
    /// A kind's entry or a squad's.
    pub entry: EntryIndex,
    /// One for each line of a squad. For a kind's entry, the first is the size of its group.
    counts: [u16; Contents::MAX_SQUAD_KINDS],
}

records! {
    Choice { 1: outer, 2: entry, 3: counts }
}

impl Choice {
    /// So many of a kind's entry.
    pub fn of_kind(outer: Path, entry: EntryIndex, members: u32) -> Self {
        let mut counts = [0; _];
        counts[0] = members.min(u16::MAX.into()) as u16;
        Self {
            outer,
            entry,
            counts,
        }
    }

    /// A squad, with its counts drawn from `sizes`, or else at their low ends. Also says for how many ticks they last.
    pub(super) fn of_squad(
        director: DirectorRef<'_>,
        outer: Path,
        entry: EntryIndex,
        mut sizes: Option<&mut Stream>,
    ) -> (Self, u64) {
        let (mut counts, mut lasts) = ([0; _], u64::MAX);
        for (count, member) in counts.iter_mut().zip(director.level.squad_of(entry)) {
            let draws = sizes
                .as_deref_mut()
                .map_or(DrawSource::Least, DrawSource::Fresh);
            let outcome = director.evaluate(&member.count.ops, &Frame::level(), draws);
            *count = to_count(outcome.value).min(u16::MAX.into()) as u16;
            lasts = lasts.min(outcome.lasts);
        }
        if counts == [0; _] {
            counts[0] = 1;
        }
        (
            Self {
                outer,
                entry,
                counts,
            },
            lasts,
        )
    }

    pub fn is_squad(&self, level: &CompiledLevel) -> bool {
        !level.squad_of(self.entry).is_empty()
    }

    /// Every entry that it went through.
    pub fn path(&self) -> impl Iterator<Item = EntryIndex> + Clone {
        self.outer.iter().copied().chain([self.entry])
    }

    /// The entries that its members count under, beside their own.
    pub fn via(&self, level: &CompiledLevel) -> Path {
        if self.is_squad(level) {
            self.outer.and(self.entry)
        } else {
            self.outer
        }
    }

    /// Each entry that its orders are of, with how many members.
    pub fn parts<'a>(
        &self,
        level: &'a CompiledLevel,
    ) -> impl Iterator<Item = (EntryIndex, u32)> + use<'a> {
        let squad = level.squad_of(self.entry);
        let named = squad.iter().map(|member| level.named_entry(member.entry));
        named
            .chain(squad.is_empty().then_some(self.entry))
            .zip(self.counts.map(u32::from))
    }

    pub fn members(&self) -> u32 {
        self.counts.into_iter().map(u32::from).sum()
    }

    pub fn cost(&self, level: &CompiledLevel) -> u64 {
        self.parts(level)
            .map(|(entry, count)| u64::from(level.entry(entry).cost) * u64::from(count))
            .sum()
    }

    pub fn bosses(&self, level: &CompiledLevel) -> u32 {
        self.parts(level)
            .filter(|&(entry, _)| level.tables.entries[entry].boss.is_some())
            .map(|(_, count)| count)
            .sum()
    }

    pub fn price(&self, level: &CompiledLevel, prices: &Prices) -> Ratio {
        self.parts(level).fold(Ratio::ZERO, |sum, (entry, count)| {
            sum + prices.of(level.entry(entry).kind) * count.into()
        })
    }

    /// The same, without those at its end that are more than `most`.
    pub fn cut(mut self, mut most: u32) -> Self {
        for count in &mut self.counts {
            *count = u32::from(*count).min(most) as u16;
            most -= u32::from(*count);
        }
        self
    }

    /// Whether a pick in `table` could have given it.
    pub fn is_valid(&self, level: &CompiledLevel, table: TableId) -> bool {
        let mut next = Some(table);
        let is_linked = self.path().all(|entry| {
            let is_in_table = level.entry_def(entry).is_some()
                && Some(level.entry(entry).table) == next.map(|it| it.0);
            next = level.entry_def(entry).and_then(|def| def.inner_table());
            is_in_table
        });
        is_linked
            && next.is_none()
            && self.members() > 0
            && self.parts(level).map(|(_, count)| count).sum::<u32>() == self.members()
    }

    /// `None` if part of its path is gone, or its squad has other kinds now.
    pub fn renumber(&self, matching: &Matching<'_>) -> Option<Self> {
        let outer = self
            .outer
            .iter()
            .map(|&it| matching.entries.get(it))
            .collect::<Option<_>>()?;
        let new = Self {
            outer,
            entry: matching.entries.get(self.entry)?,
            ..*self
        };
        let kinds = self
            .parts(matching.old)
            .map(|(entry, _)| matching.kinds.get(matching.old.entry(entry).kind));
        kinds
            .eq(new
                .parts(matching.new)
                .map(|(entry, _)| Some(matching.new.entry(entry).kind)))
            .then_some(new)
    }
}
