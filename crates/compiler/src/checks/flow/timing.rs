//! Rules that come too late for their segment.

use wavesmith::authoring::{Item, Rule, Scope, Trigger};
use wavesmith::{Ratio, Segment};

use super::Flow;
use super::bounds::Bounds;
use super::facts::View;
use crate::{Code, Diagnostic, Location};

/// More ticks than any segment is taken to last.
const HORIZON: u64 = 1 << 40;

impl Flow<'_, '_, '_> {
    pub(super) fn timing(&self, segment: Segment) -> Vec<Diagnostic> {
        let is_empty = self.segment_sites[segment].is_empty() && self.phases_of(segment).len() == 0;
        if is_empty || !self.is_sound(Item::Segment(segment.index())) {
            return Vec::new();
        }
        let mut found = self
            .latest_end(segment)
            .map_or(Vec::new(), |end| self.too_late(segment, end));
        found.extend(
            self.cleared_early(segment)
                .or_else(|| self.only_support(segment)),
        );
        found
    }

    /// The time by which a segment must have ended, and the value that says so.
    fn latest_end(&self, index: Segment) -> Option<(u64, Location)> {
        let (segment, view) = (&self.level.segments[index], View::of(Scope::Segment(index)));
        let field = |name| self.checker.field(Item::Segment(index.index()), name);
        let by_length = segment
            .length
            .as_ref()
            .map(|length| self.bounds(length, view).high.ceil().max(0) as u64);
        let by_until = segment.until.as_ref().and_then(|until| {
            let has_ended = |time: u64| {
                self.bounds(
                    until,
                    View {
                        time: Bounds::at_least(time),
                        ..view
                    },
                )
                .must_hold()
            };
            first_time(has_ended)
        });
        let ends = [by_length.zip(field("for")), by_until.zip(field("until"))];
        // A segment never ends in the tick in which it starts.
        let (end, at) = ends
            .into_iter()
            .flatten()
            .min()
            .filter(|&(end, _)| end < HORIZON)?;
        Some((end.max(1), at))
    }

    fn too_late(&self, segment: Segment, (end, end_at): (u64, Location)) -> Vec<Diagnostic> {
        let ever = View::of(Scope::Segment(segment));
        let in_time = View {
            time: Bounds::new(Ratio::ZERO, end.into()),
            ..ever
        };
        let is_late = |rule: &Rule| match rule.trigger {
            Trigger::At => self.bounds(&rule.head, ever).low > end.into(),
            _ => self.can_hold(&rule.head, ever) && !self.can_hold(&rule.head, in_time),
        };
        let rules = self
            .sites_of(segment)
            .filter(|(_, site)| site.rule.is_some_and(is_late));
        let rules = rules.filter_map(|(_, site)| {
            Some((
                site.mapped?.field("head")?,
                "this rule never fires".to_owned(),
            ))
        });
        let phases = self
            .phases_of(segment)
            .filter(|&phase| self.level.phases[phase].plain.start >= end);
        let phases = phases
            .map(|phase| Item::Phase(phase.index()))
            .filter_map(|item| {
                Some((
                    self.checker.field(item, "span")?,
                    format!("{} never starts", self.checker.title(item)),
                ))
            });
        let (title, end) = (
            self.checker.title(Item::Segment(segment.index())),
            self.checker.time(end),
        );
        let warn = |(at, what)| {
            Code::TooLate.warning(at, format!("{what}: {title} has ended by {end}"))
                .with_label(end_at, "this ends it")
                .with_help("times in a segment count from its own start; use an earlier time, or lengthen the segment")
        };
        rules.chain(phases).map(warn).collect()
    }
}

/// The first time from which something holds for good.
fn first_time(holds: impl Fn(u64) -> bool) -> Option<u64> {
    let (mut low, mut high) = (0, Some(HORIZON).filter(|&time| holds(time))?);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(low)
}
