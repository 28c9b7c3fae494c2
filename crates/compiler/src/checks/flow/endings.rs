//! Segments that never end, and segments that are never entered.

use std::collections::HashSet;

use wavesmith::Segment;
use wavesmith::authoring::{Action, Count, Expr, IdVec, Item, Op, Scope, SpawnId, Trigger};

use super::facts::{Cause, View};
use super::{Flow, Site};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// Why a segment never gives way to the next.
struct Stuck {
    /// The segment that never ends. For the last part of an endless round, that is the one that holds it.
    segment: Segment,
    at: Location,
    label: Option<(Location, &'static str)>,
    help: String,
    /// It is written to last for ever.
    on_purpose: bool,
    /// It waits for a spawn or a checkpoint that never comes.
    is_waiting: bool,
}

impl Flow<'_, '_, '_> {
    /// `waits_are_stuck` says that a wait has been reported, which may be why a segment does not end.
    pub(super) fn endings(&self, waits_are_stuck: bool) -> Vec<Diagnostic> {
        let segments = &self.level.segments;
        let outside = self
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| !matches!(site.scope, Scope::Segment(_)));
        let from_outside: HashSet<_> = outside.flat_map(|(index, _)| self.gotos(index)).collect();
        let stuck: IdVec<Segment, _> = segments.ids().map(|segment| self.stuck(segment)).collect();
        let jumps = |segment| match &stuck[segment] {
            Some(stuck) if stuck.segment != segment => self.can_leave_rounds(stuck.segment),
            _ => self.own_gotos(segment).next().is_some(),
        };

        // A segment that is stuck by mistake still leads on, or all that follows it would be called unreachable.
        let (mut entered, mut ways_in) = (segments.map(|_| false), segments.map(|_| 0));
        let mut pending: Vec<_> = from_outside
            .iter()
            .copied()
            .chain(segments.ids().next())
            .collect();
        while let Some(segment) = pending.pop() {
            ways_in[segment] += 1;
            if !std::mem::replace(&mut entered[segment], true) {
                let leads_on =
                    !self.always_jumps(segment) && (stuck[segment].is_none() || !jumps(segment));
                pending.extend(self.follower(segment).filter(|_| leads_on));
                pending.extend(self.own_gotos(segment));
                pending.extend(self.start_of_next_round(segment));
            }
        }

        for segment in segments.ids() {
            entered[self.owner_of_rounds(segment)] |= entered[segment];
        }

        let mut found = Vec::new();
        for (segment, stuck) in stuck.enumerate() {
            let outer = segments[segment].outer;
            if !entered[segment] {
                let is_reported = outer.is_some_and(|outer| !entered[outer]);
                found.extend(self.unreachable(segment).filter(|_| !is_reported));
            } else if let Some((stuck, next)) = stuck.as_ref().zip(self.follower(segment)) {
                let is_branch_end =
                    self.level.segments[segment].next.is_none() && ways_in[next] > 1;
                let has_way_out = is_branch_end || !from_outside.is_empty();
                let is_meant = jumps(segment)
                    || from_outside.contains(&next)
                    || (stuck.on_purpose && is_branch_end);
                let is_reported = stuck.is_waiting && waits_are_stuck;
                if !is_meant && !is_reported {
                    found.push(self.never_ends(next, stuck, has_way_out));
                }
            }
        }
        found
    }

    pub(super) fn follower(&self, segment: Segment) -> Option<Segment> {
        let below = Segment::from_index(segment.index() + 1);
        let next = self.level.segments[segment].next.unwrap_or(below);
        self.level.segments.has(next).then_some(next)
    }

    fn gotos(&self, site: usize) -> impl Iterator<Item = Segment> {
        let actions = self.sites[site]
            .actions
            .iter()
            .filter(move |_| self.fires[site]);
        actions.filter_map(|action| match action {
            Action::Goto(segment) => Some(*segment),
            _ => None,
        })
    }

    pub(super) fn own_gotos(&self, segment: Segment) -> impl Iterator<Item = Segment> {
        self.sites_of(segment)
            .flat_map(|(site, _)| self.gotos(site))
    }

    /// Whether a `goto` always comes before the segment can end in any other way.
    pub(super) fn always_jumps(&self, index: Segment) -> bool {
        let segment = &self.level.segments[index];
        let shortest = segment
            .length
            .as_ref()
            .map(|it| it.as_constant().map_or(0, |it| it.floor() as u64));
        let comes_first = |site: &Site<'_>| match site.time() {
            Some(0) => true,
            Some(time) => {
                // A rule that repeats may not hold up `cleared`.
                let fires_once = site.rule.is_some_and(|rule| rule.repeat.is_none());
                segment.until.is_none() && shortest.map_or(fires_once, |length| time <= length)
            }
            None => {
                let on_clear = site.rule.is_some_and(|rule| rule.head.ops == [Op::Cleared]);
                on_clear
                    && shortest.is_none()
                    && segment
                        .until
                        .as_ref()
                        .is_none_or(|until| until.ops == [Op::Cleared])
            }
        };
        let jumps = |site: &Site<'_>| {
            site.sure_actions()
                .any(|action| matches!(action, Action::Goto(_)))
        };
        self.is_sound(Item::Segment(index.index()))
            && self
                .sites_of(index)
                .any(|(_, site)| comes_first(site) && jumps(site))
    }

    fn stuck(&self, index: Segment) -> Option<Stuck> {
        let (segment, mapped) = (
            &self.level.segments[index],
            self.checker.sound(Item::Segment(index.index()))?,
        );
        if self.level.is_outer(index) {
            return None;
        }
        let mut stuck = Stuck {
            segment: index,
            at: mapped.name,
            label: None,
            help: String::new(),
            on_purpose: false,
            is_waiting: false,
        };
        let ends_a_round = segment.outer.is_none() || self.start_of_next_round(index).is_some();
        if ends_a_round && self.level.rounds_of(index) == Some(&Count::Endless) {
            let owner = self.owner_of_rounds(index);
            return Some(Stuck {
                segment: owner,
                at: self.checker.field(Item::Segment(owner.index()), "repeat")?,
                help: "give it a number of rounds, or leave it with `goto`".to_owned(),
                on_purpose: true,
                ..stuck
            });
        }
        let (blocker, cleared) = (self.blocks_clearing(index), Expr::from(vec![Op::Cleared]));
        let until = segment.until.as_ref().unwrap_or(&cleared);
        let view = View::of(Scope::Segment(index));
        let real = View {
            can_clear: blocker.is_none(),
            ..view
        };
        if segment.length.is_some() || self.can_hold(until, real) {
            return None;
        }
        stuck.at = mapped.field("until").unwrap_or(mapped.name);
        if let Some((at, label, is_waiting)) = blocker.filter(|_| self.can_hold(until, view)) {
            (stuck.label, stuck.is_waiting) = (Some((at, label)), is_waiting);
            stuck.help = "it waits to be `cleared`: give this an end, or end the segment with `for` or `until`".to_owned();
        } else {
            stuck.is_waiting = self.can_hold(until, real.waiving(Cause::Waiting));
            stuck.on_purpose = until.as_constant().is_some();
            stuck.help = self.explain_never(until, real).unwrap_or_else(|| {
                let absence = until
                    .ops
                    .iter()
                    .find_map(|&op| self.absence(op, real.scope));
                let why = absence.map_or(String::new(), |why| format!(", since {why}"));
                format!("{} is never true{why}", quoted(self.checker.text(stuck.at)))
            });
        }
        Some(stuck)
    }

    /// What keeps a segment from ever being cleared, and whether that is a wait.
    fn blocks_clearing(&self, segment: Segment) -> Option<(Location, &'static str, bool)> {
        if let Some(phase) = self
            .phases_of(segment)
            .find(|&phase| self.phase_is_endless(phase))
        {
            return Some((
                self.checker.field(Item::Phase(phase.index()), "span")?,
                "this phase never ends",
                false,
            ));
        }
        let is_owed = |spawn: &SpawnId| !self.level.spawns[*spawn].is_support();
        let mut timed = self
            .sites_of(segment)
            .filter(|(_, site)| site.trigger() == Some(Trigger::At));
        timed.find_map(|(_, site)| {
            let repeat = site.rule?.repeat.as_ref();
            let never_stops = repeat.is_some_and(|repeat| {
                let can_stop = |until| self.can_hold(until, View::of(site.scope));
                repeat.times.is_none() && !repeat.until.as_ref().is_some_and(can_stop)
            });
            if never_stops
                && site
                    .actions
                    .iter()
                    .filter_map(Action::as_spawn)
                    .any(|it| is_owed(&it))
            {
                return Some((
                    site.mapped?.head,
                    "this rule never stops, and what it spawns is not support",
                    false,
                ));
            }
            let paused = site
                .sure_spawns()
                .filter(is_owed)
                .find(|&it| !self.unpaused[it] && !self.may_be_stopped(it))?;
            Some((
                self.checker.field(Item::Spawn(paused.index()), "while")?,
                "this is never true, so the spawn never finishes",
                true,
            ))
        })
    }

    fn never_ends(&self, next: Segment, stuck: &Stuck, has_way_out: bool) -> Diagnostic {
        let (title, next) = (
            self.checker.title(Item::Segment(stuck.segment.index())),
            self.checker.name(Item::Segment(next.index())),
        );
        let make = if has_way_out {
            Code::warning
        } else {
            Code::error
        };
        let mut diagnostic = make(
            Code::NeverEnds,
            stuck.at,
            format!("{title} can never end, although {next} follows it"),
        );
        if let Some((at, label)) = stuck.label {
            diagnostic = diagnostic.with_label(at, label);
        }
        diagnostic.with_help(stuck.help.clone())
    }

    fn unreachable(&self, segment: Segment) -> Option<Diagnostic> {
        let item = Item::Segment(segment.index());
        let at = self.checker.mapped(item)?.name;
        let help = format!(
            "remove it, or make another segment go to it, as in `goto {0}` or `next: {0}`",
            self.checker.text(at)
        );
        let mut warning = Code::UnreachableSegment
            .warning(at, format!("{} is never entered", self.checker.title(item)));
        if let Some(next) = self
            .checker
            .field(Item::Segment(segment.index().checked_sub(1)?), "next")
        {
            warning = warning.with_label(next, "the segment above goes here instead");
        }
        Some(warning.with_help(help))
    }
}
