//! The saved form of the phases.

use alloc::string::String;

use super::{PhaseExtras, PhaseState};
use crate::base::{Damage, IdVec, PhaseId, require};
use crate::check::has_valid_values;
use crate::engine::pace::{Pace, PhaseProgress};
use crate::engine::timeline::Timeline;
use crate::format::Checksum;
use crate::format::wire::records;
use crate::model::{Phase, PhaseDef};
use crate::play::members::counts::MemberCounts;
use crate::play::reload::Matching;
use crate::play::script::segments;
use crate::play::snapshot::require_length;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct SavedPhases {
    each: IdVec<PhaseId, SavedPhase>,
}

#[derive(Clone, Copy, Debug, Default)]
struct SavedPhase {
    state: PhaseState,
    progress: PhaseProgress,
    computed: Option<Phase>,
    extras: PhaseExtras,
}

records! {
    SavedPhases { 19: each }
    SavedPhase { 1: state, 2: progress, 3: computed, _: extras }
    PhaseExtras { 64: pick, 65: savings, 66: warn }
    PhaseState { 1: started, 2: left, 3: stopped, 4: paused; members }
    PhaseProgress { 1: charge, 2: need, 3: resume, 4: spawned, 5: open }
}

impl SavedPhase {
    fn of(director: DirectorRef<'_>, phase: PhaseId) -> Self {
        let (phases, clock) = (
            &director.state.phases,
            director.level.def.phases[phase].segment,
        );
        let time = segments::time(director, clock);
        let running = match clock.is_none() || clock == director.state.segments.current {
            true => super::timeline(director, clock).running(),
            false => &[],
        };
        let place = running.binary_search_by_key(&phase.0, |it| it.phase);
        let extras = (phases.extras.get(phase)).filter(|_| !super::has_ended(director, phase));
        Self {
            state: phases.each[phase],
            progress: place.map_or_else(
                |_| PhaseProgress::default(),
                |place| running[place].progress(super::pace(director, phase), time),
            ),
            extras: extras.map_or_else(PhaseExtras::default, |it| PhaseExtras {
                savings: it.savings.settled(time),
                ..*it
            }),
            computed: phases
                .computed_pace(director.level, phase)
                .map(|pace| pace.phase),
        }
    }
}

impl SavedPhases {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let phases = director.level.def.phases.ids();
        Self {
            each: phases
                .map(|phase| SavedPhase::of(director, phase))
                .collect(),
        }
    }

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        (director.level.def.phases.ids())
            .for_each(|phase| sum.add(&SavedPhase::of(director, phase)));
    }

    pub fn check(&self, level: &CompiledLevel) -> Result<(), Damage> {
        require_length(self.each.len(), level.def.phases.len())?;
        let fixed = |phase: &Phase| (phase.start, phase.end, phase.table, phase.tag_filter);
        let is_valid = |(saved, def): (&SavedPhase, &PhaseDef)| {
            (saved.state.stopped || saved.state.left != Some(0))
                && saved
                    .extras
                    .pick
                    .is_none_or(|it| it.is_valid(level, def.table()))
                && saved.computed.is_none_or(|phase| {
                    fixed(&phase) == fixed(&def.plain) && has_valid_values(&phase)
                })
        };
        require(
            self.each.iter().zip(&level.def.phases).all(is_valid),
            "a phase is not the level's",
        )
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>) {
        let (level, phases) = (director.level, &mut director.state.phases);
        for (phase, saved) in self.each.enumerate() {
            phases.each[phase] = PhaseState {
                members: MemberCounts::default(),
                ..saved.state
            };
            if let Some(extras) = phases.extras.get_mut(phase) {
                *extras = saved.extras;
            }
            if let Some(place) = level.phases.each[phase].computed {
                phases.computed[place] = saved
                    .computed
                    .map(|phase| Pace::new(phase, level.def.tick_rate));
            }
        }
        for clock in director.state.segments.clocks() {
            let progress = level
                .def
                .phases_of(clock)
                .map(|phase| self.each[phase].progress);
            let time = segments::time(director.view(), clock);
            *super::timeline_mut(director, clock) =
                Timeline::resume(level.timeline(clock), time, progress);
        }
    }

    /// A phase that was edited keeps its charge, and reads its fields again.
    pub fn renumber(&self, matching: &Matching<'_>) -> Self {
        let (old, new) = (&matching.old.def.phases, &matching.new.def.phases);
        let fields = |def: &PhaseDef| PhaseDef {
            name: String::new(),
            segment: None,
            with: None,
            ..def.clone()
        };
        let mut each = new.map(|_| SavedPhase::default());
        for (before, after) in matching.phases.pairs() {
            let saved = self.each[before];
            if fields(&old[before]) == fields(&new[after]) {
                each[after] = saved;
            } else {
                each[after].progress = PhaseProgress {
                    need: 0,
                    ..saved.progress
                };
            }
            let (was, is) = (&old[before], &new[after]);
            let spends_alike = was.spend.is_some() == is.spend.is_some();
            let pick = saved.extras.pick.and_then(|it| it.renumber(matching));
            each[after].extras.pick = pick.filter(|it| {
                matching.new.phases.each[after].holds_pick && it.is_valid(matching.new, is.table())
            });
            each[after].extras.savings.amount = if spends_alike {
                saved.extras.savings.amount
            } else {
                0
            };
            if !spends_alike {
                each[after].progress.charge = 0;
            }
        }
        Self { each }
    }
}
