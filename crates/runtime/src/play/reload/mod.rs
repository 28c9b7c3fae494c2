//! Carries a running director over to an edited level. Its snapshot is renumbered by name and restored in
//! the new level. Then whatever had already started reads again the fields that the edit changed.

mod features;
mod id_map;
mod matching;
pub(crate) mod renames;
mod rules;

use alloc::vec::Vec;

pub(crate) use self::matching::{Edit, Matching};
use super::members::with;
use super::script::rules::RuleSet;
use super::script::{scroll, segments};
use super::sources::phases;
use super::sources::{room, spawns};
use super::{DirectorMut, DirectorState, Snapshot, tick};
use crate::api::Loss;
use crate::base::Damage;
use crate::base::{Segment, WithId};

/// `plays_alike` says that the two levels have one fingerprint.
pub(crate) fn carry(
    old: &Snapshot,
    matching: &Matching<'_>,
    plays_alike: bool,
    losses: &mut Vec<Loss>,
) -> Result<DirectorState, Damage> {
    let mut new = old.renumber(matching, losses).restore(matching.new)?;
    let director = &mut new.edit(matching.new);
    spawns::refresh(director, matching);
    refresh_segment(director, matching);
    if director.state.begun {
        if matching.old.def.computed_cap != matching.new.def.computed_cap {
            room::read_level_cap(director);
        }
        refresh_withs(director, matching);
        old.members.refresh(director, matching);
        for set in RuleSet::running(director.state) {
            rules::refresh(director, set, matching, losses);
        }
    }
    // Only an edit can give a finished level more to do.
    director.state.finished &= plays_alike || tick::has_finished(director.view());
    Ok(new)
}

fn refresh_segment(director: &mut DirectorMut<'_>, matching: &Matching<'_>) {
    let Some(segment) = director.state.segments.current else {
        return;
    };
    let Some(was) = matching.segments.inverse().get(segment) else {
        return;
    };
    let (before, after) = (
        &matching.old.def.segments[was],
        &matching.new.def.segments[segment],
    );
    let frame = director.state.segments.rules.frame;
    if (&before.length, &before.cap, matching.old.def.rounds_of(was))
        != (
            &after.length,
            &after.cap,
            matching.new.def.rounds_of(segment),
        )
    {
        segments::read_fields(director, segment, &frame, true);
    }
    if before.scroll != after.scroll {
        scroll::set(director, after.scroll.as_ref(), &frame);
    }
}

/// The level, and each segment and phase that has started, reads an edited `with` again.
fn refresh_withs(director: &mut DirectorMut<'_>, matching: &Matching<'_>) {
    let (old, new, old_withs) = (
        &matching.old.def,
        &matching.new.def,
        matching.withs.inverse(),
    );
    let refresh = |director: &mut DirectorMut<'_>, with: Option<WithId>, clock: Option<Segment>| {
        let is_edited = |&it: &WithId| {
            old_withs.get(it).is_none_or(|was| {
                !matching.are_same(old.withs[was].values.iter(), new.withs[it].values.iter())
            })
        };
        let frame = segments::frame(
            director.view(),
            clock.filter(|_| clock == director.state.segments.current),
        );
        with::start(director, with.filter(is_edited), &frame);
    };
    refresh(director, new.with, None);
    for (segment, def) in new.segments.enumerate() {
        refresh(
            director,
            def.with
                .filter(|_| director.state.segments.each[segment].visit > 0),
            Some(segment),
        );
    }
    for (phase, def) in new.phases.enumerate() {
        refresh(
            director,
            def.with
                .filter(|_| phases::has_started(director.view(), phase)),
            def.segment,
        );
    }
}
