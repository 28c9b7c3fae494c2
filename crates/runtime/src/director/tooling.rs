//! What the simulator and the editor's previews need beyond a game's calls. Like
//! [`authoring`](crate::authoring), it may change in any release.

use alloc::vec::Vec;

use super::Director;
use crate::api::{Activity, Reason, Source, SpawnOrder, Ticket};
use crate::base::{Kind, NEVER, PhaseId, Ratio, SpotSet};
use crate::model::eval::DrawSource;
use crate::model::{Expr, Scope, Spots, Subject};
use crate::play::script::frame::{BossRef, Frame};
use crate::play::script::read::Draws;
use crate::play::script::{reasons, segments};
use crate::play::sources::announcements::Announcement;
use crate::play::sources::phases;
use crate::play::sources::pick::{Planner, Scratch};

/// What a director knows of an order that has living members.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "named after the fields of an order")]
pub struct LivingOrder {
    pub ticket: Ticket,
    pub entry: u32,
    pub kind: Kind,
    pub count: u32,
    pub source: Source,
}

impl From<&SpawnOrder> for LivingOrder {
    fn from(order: &SpawnOrder) -> Self {
        let &SpawnOrder {
            ticket,
            entry,
            kind,
            count,
            source,
            ..
        } = order;
        Self {
            ticket,
            entry,
            kind,
            count,
            source,
        }
    }
}

#[doc(hidden)]
impl Director {
    /// The first tick on which anything can happen, unless the game calls before it.
    #[inline]
    pub fn next_wake(&self) -> u64 {
        self.live.engine.wake.max(self.now())
    }

    /// Passes over the ticks before `tick` on which nothing can happen, in one step.
    #[inline]
    pub fn sleep_until(&mut self, tick: u64) {
        self.live.engine.now = self.next_wake().min(tick).max(self.now());
    }

    /// The first tick after the next on which [`is_quiet`](Self::is_quiet) may change, within this
    /// segment.
    pub fn next_quiet_change(&self) -> u64 {
        let Some(view) = self.view() else {
            return self.level.plan().root.quiet.stretch(self.now()).until;
        };
        let change = |clock| {
            segments::frame(view, clock)
                .began
                .saturating_add(phases::stretch(view, clock).until)
        };
        view.state
            .segments
            .clocks()
            .map(change)
            .min()
            .unwrap_or(NEVER)
    }

    /// Whether a phase of the top level or the running segment was ended by its `total` or a `dismiss`.
    #[inline]
    pub fn phase_has_stopped(&self, phase: u32) -> bool {
        self.view()
            .is_some_and(|view| phases::has_ended(view, PhaseId(phase)))
    }

    /// If such a phase is in a lull of its own, the tick at which that ends.
    pub fn phase_rests_until(&self, phase: u32) -> Option<u64> {
        let (plan, now) = (self.level.plan(), self.now());
        match self.view().map(|view| {
            phases::reason(
                view,
                &mut Planner::new(None, Scratch::default()),
                PhaseId(phase),
            )
        }) {
            Some(Reason::Resting(tick)) => Some(tick),
            Some(_) => None,
            None => {
                let running = self
                    .live
                    .engine
                    .root
                    .running()
                    .iter()
                    .find(|it| it.phase == phase)?;
                let pace = Some(plan.root.pace(phase)).filter(|pace| now < pace.phase.end)?;
                Some(running.progress(pace, now).resume).filter(|&resume| resume > now)
            }
        }
    }

    /// The source, member count and tick of each order that has been announced and is still to come.
    pub fn announced_orders(&self) -> Vec<(Source, u32, u64)> {
        let summaries = |view| Announcement::all(view).filter_map(move |it| it.summary(view));
        self.view().into_iter().flat_map(summaries).collect()
    }

    /// What gave an order that has living members, where the director keeps a record of it.
    pub fn source_of(&self, ticket: Ticket) -> Option<Source> {
        let view = self.view()?;
        Some(
            crate::play::members::living(view, ticket)?
                .origin
                .source(view),
        )
    }

    /// Whether anything has begun to spawn a kind or a name since that last started afresh.
    pub fn has_started(&self, subject: Subject) -> bool {
        self.view().is_none_or(|view| match subject {
            Subject::Kind(kind) => view.state.counts.kinds_started[kind],
            Subject::Label(label) => view.state.counts.labels[label].started,
            Subject::Phase(_) | Subject::Camp(_) | Subject::Table(_) => true,
        })
    }

    /// For an entry's `while`, the `false_parts` of a [`Reason::Condition`]. There are none if it holds.
    pub fn false_parts_of(&self, gate: &Expr) -> Vec<usize> {
        let test = |view| reasons::condition(view, gate, &Frame::level(), Draws::EachTime);
        match self.view().map(test) {
            Some(Reason::Condition { false_parts }) => false_parts,
            _ => Vec::new(),
        }
    }

    /// Each order that has living members in the game, oldest first, as far as the director keeps records.
    pub fn living_orders(&self) -> impl Iterator<Item = LivingOrder> {
        self.view().into_iter().flat_map(|view| {
            let records = view
                .state
                .roster
                .records
                .iter()
                .filter(|it| it.count > 0 && !it.announced);
            records.map(move |it| LivingOrder {
                ticket: it.ticket,
                entry: view.level.entry(it.entry).id,
                kind: view.level.entry(it.entry).kind,
                count: it.count,
                source: it.origin.source(view),
            })
        })
    }

    /// Whether the game has set no focus at all.
    pub fn lacks_focus(&self) -> bool {
        self.view()
            .is_some_and(|view| view.state.scene.foci.is_empty())
    }

    /// Whether the game has replaced a set's spots with none.
    pub fn has_emptied(&self, set: SpotSet) -> bool {
        self.view()
            .is_some_and(|view| view.state.scene.replacement(set) == Some(Spots::EMPTY))
    }

    /// How many members of each kind are alive.
    pub fn alive_by_kind(&self, counts: &mut [u64]) {
        counts.fill(0);
        for (entry, count) in self
            .level
            .plan()
            .entries
            .iter()
            .zip(self.live.engine.ledger.entries())
        {
            counts[entry.kind.index()] += u64::from(count.alive);
        }
        if let Some(state) = &self.live.script {
            (self.level.kinds().zip(counts))
                .for_each(|(kind, count)| *count += u64::from(state.adopted.alive(kind)));
        }
    }

    /// The ticket with this number, if its order has a record and living members.
    pub fn ticket_numbered(&self, number: u64) -> Option<Ticket> {
        let view = self.view()?;
        let (group, member) = (number as u32, u16::try_from(number >> 32).ok()?);
        view.state
            .roster
            .find_numbered(group, member, view.engine.next_group)
    }

    /// What one of the level's own expressions comes to now, where an activity would read it. Draws give their low ends.
    pub fn value_of(&self, expr: &Expr, activity: Activity) -> Ratio {
        let Some(view) = self.view() else {
            return expr.value(|_| Ratio::ZERO);
        };
        let (state, mut bosses) = (
            view.state,
            view.state.bosses.iter().map(|boss| boss.rules.frame),
        );
        let frame = match activity {
            Activity::Phase(phase) => view
                .level
                .def
                .phases
                .get(PhaseId(phase))
                .map(|it| segments::frame(view, it.segment)),
            Activity::Spawn { spawn, .. } => state
                .spawns
                .unfinished()
                .find(|run| run.spawn.0 == spawn)
                .map(|run| run.frame),
            Activity::SegmentEnd(_)
            | Activity::Rule {
                scope: Scope::Segment(_),
                ..
            } => Some(state.segments.rules.frame),
            Activity::Rule { scope, .. } => {
                bosses.find(|frame| frame.boss.and_then(BossRef::scope) == Some(scope))
            }
            Activity::Stage { boss, .. } => {
                bosses.find(|frame| frame.boss.is_some_and(|it| it.ticket == boss))
            }
            Activity::Camp(_) => None,
        };
        view.evaluate(
            &expr.ops,
            &frame.unwrap_or(Frame::level()),
            DrawSource::Least,
        )
        .value
    }

    /// As [`value_of`](Self::value_of), for an expression of the top level, a table or a camp.
    pub fn top_level_value_of(&self, expr: &Expr) -> Ratio {
        self.value_of(
            expr,
            Activity::Rule {
                scope: Scope::Level,
                rule: 0,
            },
        )
    }
}
