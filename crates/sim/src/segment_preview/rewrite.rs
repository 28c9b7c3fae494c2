//! Changes a copy of a level, so that one part of it can be played without the rest and without a game.

use wavesmith::authoring::{
    Action, Blueprint, Count, Expr, IdVec, Op, PhaseId, Placement, PlacementPart, Rule, Scope,
    SegmentDef, SpawnId, Subject,
};
use wavesmith::{Ratio, Segment};

/// Makes each round lead to an added segment, which is returned. That is empty and never ends, so the round's
/// unfinished spawns can finish without another segment starting.
pub(super) fn separate_rounds(blueprint: &mut Blueprint) -> Segment {
    let idle = Segment::from_index(blueprint.segments.len());
    for id in blueprint.segments.ids() {
        let SegmentDef { outer, next, .. } = blueprint.segments[id];
        let follower = next.unwrap_or(Segment::from_index(id.index() + 1));
        // A `next` that leads back would play the round again.
        let stays_in_round = outer.is_some()
            && follower > id
            && (blueprint.segments.get(follower)).is_some_and(|it| it.outer == outer);
        if !stays_in_round && !blueprint.is_outer(id) {
            blueprint.segments[id].next = Some(idle);
        }
        // A count that is not constant lets any round be started, and that round is then the last.
        let one = Count::Exactly(vec![Op::Number(Ratio::ONE), Op::Floor].into());
        blueprint.segments[id].rounds = outer.is_none().then_some(one);
    }
    blueprint.segments.push(SegmentDef {
        until: Some(never()),
        ..SegmentDef::default()
    })
}

/// No game is there to move the focus or to offer spots, so nothing may wait for a place.
pub(super) fn ignore_places(blueprint: &mut Blueprint) {
    let ignore = |it: &mut Placement| (it.near, it.live_near, it.pick_spot) = (None, None, None);
    for spawn in blueprint.spawns.iter_mut() {
        ignore(&mut spawn.placement);
        (spawn.computed)
            .retain(|it| !matches!(it.part, PlacementPart::NearMin | PlacementPart::NearMax));
    }
    for table in blueprint.tables.iter_mut() {
        ignore(&mut table.placement);
        (table.entries.iter_mut()).for_each(|entry| ignore(&mut entry.placement));
    }
}

/// A camp's members are never counted, and a great many slots would take longer to set up than to play.
pub(super) fn shrink_camps(blueprint: &mut Blueprint) {
    for camp in blueprint.camps.iter_mut() {
        camp.slots = camp.slots.min(64);
    }
}

/// Leaves one spawn, as the first. It starts with the segment that is returned, which ends when it has finished.
pub(super) fn keep_only_spawn(blueprint: &mut Blueprint, spawn: SpawnId) -> Option<Segment> {
    let mut def = blueprint.spawns.get(spawn)?.clone();
    let holds_it = |&segment: &Segment| {
        let mut actions = blueprint.actions_of(Scope::Segment(segment));
        actions.any(|it| it.as_spawn() == Some(spawn))
    };
    let segment = blueprint.segments.ids().find(holds_it);
    let segment = segment.unwrap_or_else(|| blueprint.segments.push(SegmentDef::default()));
    silence(blueprint);

    let label = *(def.label).get_or_insert_with(|| blueprint.labels.push(String::new()));
    def.gate = None;
    let spawn = blueprint.spawns.push(def);
    let own = &mut blueprint.segments[segment];
    own.until = Some(vec![Op::Spawned(Subject::Label(label))].into());
    own.rules.push(Rule {
        head: Expr::constant(0),
        actions: vec![Action::Spawn(spawn)],
        ..Rule::default()
    });
    Some(segment)
}

/// Leaves one phase, which never pauses. Its segment never ends.
pub(super) fn keep_only_phase(blueprint: &mut Blueprint, phase: PhaseId) -> Option<()> {
    silence(blueprint);
    blueprint.phases.get_mut(phase)?.gate = None;
    Some(())
}

/// Removes every action, pauses every phase and camp, and keeps every segment from ending. All else keeps its number.
fn silence(blueprint: &mut Blueprint) {
    (blueprint.spawns, blueprint.emits) = (IdVec::default(), IdVec::default());
    blueprint.rules.clear();
    for id in blueprint.segments.ids() {
        let until = (!blueprint.is_outer(id)).then(never);
        let segment = &mut blueprint.segments[id];
        (segment.rules, segment.length, segment.until) = (Vec::new(), None, until);
    }
    for boss in blueprint.bosses.iter_mut() {
        boss.on_death.clear();
        boss.stages.iter_mut().for_each(|stage| stage.rules.clear());
    }
    for phase in blueprint.phases.iter_mut() {
        phase.gate = Some(never());
    }
    for camp in blueprint.camps.iter_mut() {
        (camp.gate, camp.slots) = (Some(never()), 1);
    }
}

fn never() -> Expr {
    Expr::constant(0)
}
