//! Carries a running director over to an edited level. Its snapshot is renumbered by name and restored in
//! the new level. Then whatever had already started reads again the fields that the edit changed.

mod id_map;
mod matching;
mod rules;

use alloc::vec::Vec;

pub(crate) use self::matching::Matching;
use super::script::rules::RuleSet;
use super::script::{scroll, segments};
use super::sources::{room, spawns};
use super::{DirectorMut, DirectorState, Snapshot, tick};
use crate::api::Loss;
use crate::base::Damage;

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
    let Some(before) = matching.segments.inverse().get(segment) else {
        return;
    };
    let (before, after) = (
        &matching.old.def.segments[before],
        &matching.new.def.segments[segment],
    );
    let frame = director.state.segments.rules.frame;
    if (&before.length, &before.cap, &before.rounds) != (&after.length, &after.cap, &after.rounds) {
        segments::read_fields(director, segment, &frame, true);
    }
    if before.scroll != after.scroll {
        scroll::set(director, after.scroll.as_ref(), &frame);
    }
}
