//! Segments that never end, and segments that are never entered.

use std::collections::HashSet;

use wavesmith::authoring::{Action, Count, Expr, Item, Op, Scope, Trigger};

use super::facts::{Cause, View};
use super::{Flow, Site, spawn_of};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// Why a segment never gives way to the next.
struct Stuck {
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
        let count = self.script.segments.len();
        let outside = self
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| !matches!(site.scope, Scope::Segment(_)));
        let from_outside: HashSet<_> = outside.flat_map(|(index, _)| self.gotos(index)).collect();
        let stuck: Vec<_> = (0..count).map(|segment| self.stuck(segment)).collect();
        let jumps = |segment| self.own_gotos(segment).next().is_some();

        // A segment that is stuck by mistake still leads on, or all that follows it would be called unreachable.
        let (mut entered, mut ways_in) = (vec![false; count], vec![0; count]);
        let mut pending: Vec<_> = from_outside
            .iter()
            .copied()
            .chain((count > 0).then_some(0))
            .collect();
        while let Some(segment) = pending.pop() {
            ways_in[segment] += 1;
            if !std::mem::replace(&mut entered[segment], true) {
                let leads_on =
                    !self.always_jumps(segment) && (stuck[segment].is_none() || !jumps(segment));
                pending.extend(self.follower(segment).filter(|_| leads_on));
                pending.extend(self.own_gotos(segment));
            }
        }

        let mut found = Vec::new();
        for (segment, stuck) in stuck.into_iter().enumerate() {
            if !entered[segment] {
                found.extend(self.unreachable(segment));
            } else if let Some((stuck, next)) = stuck.zip(self.follower(segment)) {
                let is_branch_end =
                    self.script.segments[segment].next.is_none() && ways_in[next] > 1;
                let has_way_out = is_branch_end || !from_outside.is_empty();
                let is_meant = jumps(segment)
                    || from_outside.contains(&next)
                    || (stuck.on_purpose && is_branch_end);
                let is_reported = stuck.is_waiting && waits_are_stuck;
                if !is_meant && !is_reported {
                    found.push(self.never_ends(segment, next, stuck, has_way_out));
                }
            }
        }
        found
    }

    pub(super) fn follower(&self, segment: usize) -> Option<usize> {
        let next = self.script.segments[segment]
            .next
            .map_or(segment + 1, |next| next as usize);
        (next < self.script.segments.len()).then_some(next)
    }

    fn gotos(&self, site: usize) -> impl Iterator<Item = usize> {
        let actions = self.sites[site]
            .actions
            .iter()
            .filter(move |_| self.fires[site]);
        actions.filter_map(|action| match action {
            Action::Goto(segment) => Some(*segment as usize),
            _ => None,
        })
    }

    pub(super) fn own_gotos(&self, segment: usize) -> impl Iterator<Item = usize> {
        self.sites_of(segment)
            .flat_map(|(site, _)| self.gotos(site))
    }

    /// Whether a `goto` always comes before the segment can end in any other way.
    fn always_jumps(&self, index: usize) -> bool {
        let segment = &self.script.segments[index];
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
        self.is_sound(Item::Segment(index))
            && self
                .sites_of(index)
                .any(|(_, site)| comes_first(site) && jumps(site))
    }

    fn stuck(&self, index: usize) -> Option<Stuck> {
        let (segment, mapped) = (
            &self.script.segments[index],
            self.checker.sound(Item::Segment(index))?,
        );
        let mut stuck = Stuck {
            at: mapped.name,
            label: None,
            help: String::new(),
            on_purpose: false,
            is_waiting: false,
        };
        if segment.rounds == Some(Count::Endless) {
            return Some(Stuck {
                at: mapped.field("repeat")?,
                help: "give it a number of rounds, or leave it with `goto`".to_owned(),
                on_purpose: true,
                ..stuck
            });
        }
        let (blocker, cleared) = (self.blocks_clearing(index), Expr::from(vec![Op::Cleared]));
        let until = segment.until.as_ref().unwrap_or(&cleared);
        let view = View::of(Scope::Segment(index as u32));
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
                format!("{} never holds{why}", quoted(self.checker.text(stuck.at)))
            });
        }
        Some(stuck)
    }

    /// What keeps a segment from ever being cleared, and whether that is a wait.
    fn blocks_clearing(&self, segment: usize) -> Option<(Location, &'static str, bool)> {
        if let Some(phase) = self
            .phases_of(segment)
            .find(|&phase| self.phase_is_endless(phase))
        {
            return Some((
                self.checker.field(Item::Phase(phase), "span")?,
                "this phase never ends",
                false,
            ));
        }
        let is_owed = |spawn: &usize| !self.script.spawns[*spawn].is_support();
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
                    .filter_map(spawn_of)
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
                self.checker.field(Item::Spawn(paused), "while")?,
                "this never holds, so the spawn never finishes",
                true,
            ))
        })
    }

    fn never_ends(
        &self,
        segment: usize,
        next: usize,
        stuck: Stuck,
        has_way_out: bool,
    ) -> Diagnostic {
        let (title, next) = (
            self.checker.title(Item::Segment(segment)),
            self.checker.name(Item::Segment(next)),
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
        diagnostic.with_help(stuck.help)
    }

    fn unreachable(&self, segment: usize) -> Option<Diagnostic> {
        let item = Item::Segment(segment);
        let at = self.checker.mapped(item)?.name;
        let help = format!(
            "lead to it with `goto {0}` or `next: {0}`, or remove it",
            self.checker.text(at)
        );
        let mut warning = Code::UnreachableSegment
            .warning(at, format!("{} is never entered", self.checker.title(item)));
        if let Some(next) = self
            .checker
            .field(Item::Segment(segment.checked_sub(1)?), "next")
        {
            warning = warning.with_label(next, "the segment above goes here instead");
        }
        Some(warning.with_help(help))
    }
}
