//! `dead(ant)` forgets the ants of the segment before, if its own segment spawns ants later.

use wavesmith::Segment;
use wavesmith::authoring::{Op, Scope, Subject};

use super::givers::Giver;
use super::{Condition, Traps};
use crate::words::quoted;
use crate::{Code, Diagnostic};

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    let (Scope::Segment(segment), Some(_)) = (condition.scope, condition.rule) else {
        return None;
    };
    condition.ops().find_map(|(index, op)| match op {
        Op::Dead(subject @ (Subject::Kind(_) | Subject::Label(_))) => {
            check_name(traps, condition, segment, index, subject)
        }
        _ => None,
    })
}

fn check_name(
    traps: &Traps<'_, '_, '_>,
    condition: Condition<'_>,
    segment: Segment,
    index: usize,
    subject: Subject,
) -> Option<Diagnostic> {
    let own = traps.givers(condition.scope, Some(subject))?;
    let first_own = *own.first()?;
    if own.iter().any(|&it| traps.start_of(it) == Some(0)) {
        return None;
    }
    let mut above = (0..segment.index()).rev().map(Segment::from_index);
    let previous = above.find(|&it| !traps.level.is_outer(it))?;
    let earlier = *traps
        .givers(Scope::Segment(previous), Some(subject))?
        .last()?;

    // A rule that follows a spawn is about that one, unless the earlier members may still be there.
    let previous = &traps.level.segments[previous];
    let may_leave_some = previous.length.is_some()
        || (previous.until.as_ref()).is_some_and(|it| !it.ops.contains(&Op::Cleared));
    let is_below = |&giver: &Giver<'_>| {
        let head = traps.head_of(giver);
        head.is_some_and(|it| it.file == condition.at.file && it.span > condition.at.span)
    };
    if !own.iter().all(is_below) && !may_leave_some {
        return None;
    }

    let at = condition.step(index)?;
    let text = traps.text(at);
    let message = format!(
        "{} is not about the members of the segment before",
        quoted(text)
    );
    let warning = Code::NameReset
        .warning(at, message)
        .with_label(
            traps.head_of(first_own)?,
            "this segment spawns the same name, so the rule waits for these members",
        )
        .with_label(traps.head_of(earlier)?, "and not for these");
    Some(
        match text
            .strip_prefix("dead")
            .filter(|_| matches!(subject, Subject::Kind(_)))
        {
            Some(argument) => {
                let none_alive = format!("alive{argument} == 0");
                warning
                .with_help(format!("for the earlier ones, write `{none_alive}`; for the later ones, name their spawn with `as`"))
                .with_fix(format!("write `{none_alive}`"), at, none_alive)
            }
            None => warning.with_help("give the two spawns different names"),
        },
    )
}
