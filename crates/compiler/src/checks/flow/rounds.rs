//! The rounds of a segment that holds segments.

use wavesmith::authoring::Item;
use wavesmith::{Ratio, Segment};

use super::Flow;
use crate::{Code, Diagnostic};

impl Flow<'_, '_, '_> {
    /// The segment whose `repeat` this one follows: the one that holds it, or else itself.
    pub(super) fn owner_of_rounds(&self, segment: Segment) -> Segment {
        self.level.segments[segment].outer.unwrap_or(segment)
    }

    fn inner_segments(&self, outer: Segment) -> impl Iterator<Item = Segment> {
        let below = (outer.index() + 1..self.level.segments.len()).map(Segment::from_index);
        below.take_while(move |&it| self.level.segments[it].outer == Some(outer))
    }

    /// For an inner segment whose end can start another round, the first segment of that round.
    pub(super) fn start_of_next_round(&self, inner: Segment) -> Option<Segment> {
        let segments = &self.level.segments;
        let outer = segments[inner].outer?;
        let below = segments.get(Segment::from_index(inner.index() + 1));
        let ends_the_round = below.is_none_or(|it| it.outer != Some(outer))
            && segments[inner].next.is_none()
            && !self.always_jumps(inner);
        let repeats = self.most_rounds(outer) != Some(Ratio::ONE);
        (ends_the_round && repeats).then(|| Segment::from_index(outer.index() + 1))
    }

    /// Whether a `goto` or `next` in one of the segments that `outer` holds leads out of it.
    pub(super) fn can_leave_rounds(&self, outer: Segment) -> bool {
        self.inner_segments(outer)
            .flat_map(|it| self.own_gotos(it).chain(self.level.segments[it].next))
            .any(|target| self.owner_of_rounds(target) != outer)
    }

    /// Warns of a `repeat` that has no effect, since a jump keeps the round or leaves it.
    pub(super) fn stays_in_first_round(&self, outer: Segment) -> Option<Diagnostic> {
        let last = self.inner_segments(outer).last()?;
        let (item, last_item) = (Item::Segment(outer.index()), Item::Segment(last.index()));
        if self.most_rounds(outer) == Some(Ratio::ONE) || self.start_of_next_round(last).is_some() {
            return None;
        }
        let (title, name) = (self.checker.title(item), self.checker.name(last_item));
        let (at, cause) = match self.checker.field(last_item, "next") {
            Some(next) => (next, "`next`"),
            None => (self.checker.mapped(last_item)?.name, "`goto`"),
        };
        let message =
            format!("{title} never gets past round 1, since {name} always leaves by {cause}");
        let help = format!(
            "remove the {cause}: when {name} ends by itself, the next round starts, and after the last round the segment below"
        );
        Some(
            Code::NoEffect
                .warning(at, message)
                .with_label(self.checker.field(item, "repeat")?, "this makes it repeat")
                .with_help(help),
        )
    }
}
