//! Says why `dead(x)` or `spawned(x)` is false.

use wavesmith::Ratio;
use wavesmith::authoring::{Action, Blueprint, Op, Scope, Subject};

use super::labels::Labels;
use super::values::Frame;

/// `None` for any other op.
pub(super) fn why_false(labels: &Labels<'_>, op: Op, frame: Frame) -> Option<String> {
    let (Op::Dead(subject) | Op::Spawned(subject)) = op else {
        return None;
    };
    let director = labels.query.director;
    let read = |op| labels.values.read(&[op], frame);
    Some(if read(Op::Spawned(subject))? != Ratio::ZERO {
        format!("{} alive", read(Op::Alive(subject))?)
    } else if director.has_started(subject) {
        "it has not finished spawning".to_owned()
    } else if let Some(segment) = director.progress().segment
        && spawns(director.level().blueprint(), segment, subject)
    {
        let name = director.level().segment_name(segment);
        format!(
            "the name was reset when segment {name} began, and that segment has not spawned it yet"
        )
    } else {
        "it has not started spawning".to_owned()
    })
}

fn spawns(level: &Blueprint, segment: wavesmith::Segment, subject: Subject) -> bool {
    let mut spawns = level
        .actions_of(Scope::Segment(segment))
        .filter_map(Action::as_spawn);
    spawns.any(|spawn| level.spawn_gives(&level.spawns[spawn], subject))
        || (level.phases_of(Some(segment)))
            .any(|it| level.table_gives(level.phases[it].table(), subject))
}
