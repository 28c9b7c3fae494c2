//! The saved form of signals, segments, bosses and rules.

use alloc::vec;
use alloc::vec::Vec;

use super::bosses::Boss;
use super::events::{Replay, ReplayedEmit};
use super::frame::{BossRef, Frame, Owner};
use super::rules::{RuleState, Rules, RulesPlan};
use super::scroll::ScrollState;
use super::segments::{Jump, PerSegment, SegmentState};
use crate::api::Loss;
use crate::base::{Checkpoint, Damage, IdVec, LabelId, Ratio, Segment, Signal, require};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::model::{Blueprint, Scope};
use crate::play::reload::Matching;
use crate::play::saved_scene::SavedScene;
use crate::play::snapshot::require_length;
use crate::play::{CompiledLevel, DirectorMut, ScriptState, Snapshot};

#[derive(Debug)]
pub(crate) struct SavedScript {
    signals: IdVec<Signal, Ratio>,
    pub scene: SavedScene,
    reached: IdVec<Checkpoint, bool>,
    scroll: ScrollState,
    rules: SavedRules,
    segments: SavedSegments,
    bosses: Vec<SavedBoss>,
}

#[derive(Debug, Default)]
struct SavedRules {
    frame: Frame,
    salt: u64,
    states: Vec<RuleState>,
    true_since: Vec<Option<u64>>,
}

#[derive(Debug)]
struct SavedSegments {
    current: Option<Segment>,
    round: u32,
    rounds: Option<u32>,
    ends: Option<u64>,
    visits: u64,
    jump: Option<Jump>,
    rules: SavedRules,
    each: IdVec<Segment, PerSegment>,
}

#[derive(Debug)]
struct SavedBoss {
    rules: SavedRules,
    ended: bool,
    killed: bool,
    announced: bool,
    started: Vec<LabelId>,
}

records! {
    SavedScript { 9: signals, _: scene, 11: reached, 12: scroll, 13: rules, 14: segments, 15: bosses }
    ScrollState { 1: since, 2: base, 3: from, 4: to, 5: over }
    SavedRules { 1: frame, 2: salt, 3: states, 64: true_since }
    RuleState { 1: due, 2: running, 3: left, 4: held, 64: last_fired }
    Frame { 1: began, 2: distance, 3: round, 4: owner, 5: boss }
    Owner { 1: segment, 2: visit, 3: holds }
    BossRef { 1: ticket, 2: boss, 3: stage }
    SavedSegments { 1: current, 2: round, 3: rounds, 4: ends, 5: visits, 6: jump, 7: rules, 8: each }
    Jump { 1: segment, 2: round, 64: goes_on }
    PerSegment { 1: visit, 2: cap; load, phase_members }
    SavedBoss { 1: rules, 2: ended, 3: killed, 4: started, 64: announced }
    Replay { 1: checkpoint, 2: emits }
    ReplayedEmit { 1: emit, 2: values }
}

impl SavedScript {
    pub fn of(state: &ScriptState) -> Self {
        let SegmentState {
            current,
            round,
            rounds,
            ends,
            visits,
            jump,
            ref rules,
            ref each,
        } = state.segments;
        let bosses = state.bosses.iter().map(|it| SavedBoss {
            rules: SavedRules::of(&it.rules),
            ended: it.ended,
            killed: it.killed,
            announced: it.announced,
            started: it.started.clone(),
        });
        Self {
            signals: state.signals.clone(),
            scene: SavedScene::of(&state.scene),
            reached: state.reached.clone(),
            scroll: state.scroll,
            rules: SavedRules::of(&state.rules),
            segments: SavedSegments {
                current,
                round,
                rounds,
                ends,
                visits,
                jump,
                rules: SavedRules::of(rules),
                each: each.clone(),
            },
            bosses: bosses.collect(),
        }
    }

    /// All but the scene.
    pub fn hash(state: &ScriptState, sum: &mut Checksum) {
        let SegmentState {
            current,
            round,
            rounds,
            ends,
            visits,
            jump,
            rules,
            each,
        } = &state.segments;
        sum.add(&state.signals);
        sum.add(&state.reached);
        sum.add(&state.scroll);
        SavedRules::hash(&state.rules, sum);
        sum.add(current);
        sum.add(&[(*round).into(), *visits, state.bosses.len() as u64]);
        sum.add(rounds);
        sum.add(ends);
        sum.add(jump);
        SavedRules::hash(rules, sum);
        sum.add(each);
        for Boss {
            rules,
            ended,
            killed,
            announced,
            started,
        } in state.bosses.iter()
        {
            SavedRules::hash(rules, sum);
            sum.add(&[*ended, *killed, *announced]);
            sum.add(started);
        }
    }

    pub fn check(&self, level: &CompiledLevel, whole: &Snapshot) -> Result<(), Damage> {
        let (def, saved) = (&level.def, &self.segments);
        self.scene.check(def)?;
        require_length(self.signals.len(), def.signals.len())?;
        require_length(self.reached.len(), def.checkpoints.len())?;
        require_length(saved.each.len(), def.segments.len())?;
        let fits = |rules: &SavedRules, scope: Option<Scope>| {
            rules.frame.is_valid(def, whole.now)
                && rules.states.len() == scope.map_or(0, |it| def.rules_of(it).len())
        };
        let mut segments = saved
            .current
            .into_iter()
            .chain(saved.jump.map(|jump| jump.segment));
        require(
            segments.all(|segment| def.segments.has(segment))
                && self.rules.frame.owner.segment.is_none()
                && saved.rules.frame.owner.segment == saved.current
                && (saved.current.is_none() || saved.visits > 0)
                && fits(&self.rules, whole.begun.then_some(Scope::Level))
                && fits(&saved.rules, saved.current.map(Scope::Segment))
                && (self.bosses.iter()).all(|boss| {
                    boss.rules
                        .frame
                        .boss
                        .is_some_and(|it| fits(&boss.rules, it.scope()))
                })
                && whole.replay.as_ref().is_none_or(|replay| replay.fits(def)),
            "a segment, stage or rule is not the level's",
        )
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>) {
        let Self {
            signals,
            scene,
            reached,
            scroll,
            rules,
            segments,
            bosses,
        } = self;
        let (level, state) = (director.level, &mut *director.state);
        state.signals.clone_from(signals);
        state.reached.clone_from(reached);
        state.scroll = *scroll;
        scene.restore(&mut state.scene);
        state.rules = rules.restore(level, Some(Scope::Level));
        let SavedSegments {
            current,
            round,
            rounds,
            ends,
            visits,
            jump,
            ref rules,
            ref each,
        } = *segments;
        state.segments = SegmentState {
            current,
            round,
            rounds,
            ends,
            visits,
            jump,
            rules: rules.restore(level, current.map(Scope::Segment)),
            each: each.map(|it| PerSegment {
                load: 0,
                phase_members: 0,
                ..*it
            }),
        };
        for SavedBoss {
            rules,
            ended,
            killed,
            announced,
            started,
        } in bosses
        {
            let boss = state.bosses.push_recycled();
            (boss.ended, boss.killed, boss.announced) = (*ended, *killed, *announced);
            boss.started.clone_from(started);
            boss.rules = rules.restore(level, rules.frame.boss.and_then(BossRef::scope));
        }
    }

    pub fn renumber(&self, matching: &Matching<'_>, begun: bool, losses: &mut Vec<Loss>) -> Self {
        Self {
            signals: self.renumber_signals(matching, losses),
            scene: self.scene.renumber(matching),
            reached: matching
                .checkpoints
                .carry(&self.reached, matching.new.def.checkpoints.map(|_| false)),
            rules: self.rules.renumber(matching, begun.then_some(Scope::Level)),
            segments: self.segments.renumber(matching, losses),
            bosses: self
                .bosses
                .iter()
                .filter_map(|boss| boss.renumber(matching, losses))
                .collect(),
            ..*self
        }
    }

    /// A signal that nothing has changed takes the edit.
    fn renumber_signals(
        &self,
        matching: &Matching<'_>,
        losses: &mut Vec<Loss>,
    ) -> IdVec<Signal, Ratio> {
        let mut signals = matching.new.def.signals.map(|it| it.initial);
        for ((old, def), &value) in matching.old.def.signals.enumerate().zip(&self.signals) {
            match matching.signals.get(old) {
                _ if value == def.initial => {}
                Some(new) => signals[new] = value,
                None => losses.push(Loss::Signal {
                    name: def.name.clone(),
                }),
            }
        }
        signals
    }
}

impl SavedRules {
    fn of(rules: &Rules) -> Self {
        Self {
            frame: rules.frame,
            salt: rules.salt,
            states: rules.states.clone(),
            true_since: rules.true_since.clone(),
        }
    }

    fn hash(rules: &Rules, sum: &mut Checksum) {
        sum.add(&rules.frame);
        sum.add(&rules.salt);
        sum.add(&rules.states);
        sum.add(&rules.true_since);
    }

    fn restore(&self, level: &CompiledLevel, scope: Option<Scope>) -> Rules {
        let none = RulesPlan::default();
        let mut rules = Rules::restored(
            self.frame,
            self.salt,
            &self.states,
            scope.map_or(&none, |it| level.rules_of(it)),
        );
        rules.true_since.clone_from(&self.true_since);
        rules
    }

    fn renumber(&self, matching: &Matching<'_>, scope: Option<Scope>) -> Self {
        let timer_scope = self.frame.boss.map(BossRef::timer_scope).or(scope);
        let states = scope
            .and_then(|scope| matching.scopes.get(&scope))
            .map(|(scope, rules)| {
                let fresh = vec![RuleState::default(); matching.new.def.rules_of(*scope).len()];
                rules.carry(&self.states, fresh.into()).into()
            });
        Self {
            frame: self.frame.renumber(matching),
            salt: self.salt,
            states: states.unwrap_or_default(),
            true_since: timer_scope
                .map(|it| matching.carry_timers(it, &self.true_since))
                .unwrap_or_default(),
        }
    }
}

impl SavedSegments {
    fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Self {
        let (map, defs) = (&matching.segments, &matching.new.def.segments);
        // One that now holds others cannot run itself.
        let current = self
            .current
            .and_then(|segment| map.get(segment))
            .filter(|&it| !matching.new.def.is_outer(it));
        let mut jump = self.jump.and_then(|jump| {
            Some(Jump {
                segment: map.get(jump.segment)?,
                ..jump
            })
        });
        if let (Some(gone), None) = (self.current, current) {
            losses.push(Loss::Segment {
                name: matching.old.def.segments[gone].name.clone(),
            });
            jump = jump.or(defs.ids().last().map(|last| Jump::to(gone.min(last))));
        }
        let rules = current.map(|_| {
            self.rules
                .renumber(matching, self.current.map(Scope::Segment))
        });
        Self {
            current,
            ends: current.and(self.ends),
            jump,
            rules: rules.unwrap_or_default(),
            each: map.carry(&self.each, defs.map(|_| PerSegment::UNVISITED)),
            ..*self
        }
    }
}

impl SavedBoss {
    fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Option<Self> {
        let (it, old) = (self.rules.frame.boss?, &matching.old.def);
        let rules = self.rules.renumber(matching, it.scope());
        if rules.frame.boss.is_none() {
            losses.push(Loss::Boss {
                name: old.kinds[old.bosses[it.boss].kind].name.clone(),
            });
            return None;
        }
        let started = self
            .started
            .iter()
            .filter_map(|&it| matching.labels.get(it));
        Some(Self {
            rules,
            started: started.collect(),
            ..*self
        })
    }
}

impl Frame {
    pub fn is_valid(&self, def: &Blueprint, now: u64) -> bool {
        self.began <= now
            && self
                .owner
                .segment
                .is_none_or(|segment| def.segments.has(segment))
            && self.boss.is_none_or(|it| {
                (def.bosses.get(it.boss)).is_some_and(|boss| {
                    it.stage
                        .is_none_or(|stage| (stage as usize) < boss.stages.len())
                })
            })
    }

    pub fn renumber(self, matching: &Matching<'_>) -> Self {
        let owner = self.owner.segment.map_or(Some(self.owner), |segment| {
            Some(Owner {
                segment: Some(matching.segments.get(segment)?),
                ..self.owner
            })
        });
        let boss = self.boss.and_then(|it| match it.scope() {
            None => Some(BossRef {
                boss: matching.bosses.get(it.boss)?,
                ..it
            }),
            Some(scope) => match matching.scopes.get(&scope)?.0 {
                Scope::Stage { boss, stage } => Some(BossRef {
                    boss,
                    stage: Some(stage),
                    ..it
                }),
                _ => None,
            },
        });
        Self {
            owner: owner.unwrap_or(Owner::NOBODY),
            boss,
            ..self
        }
    }
}
