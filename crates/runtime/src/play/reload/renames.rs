//! Finds what a patch has renamed, so that matching by name pairs it all the same.
//!
//! A name that only the old level has and one that only the new level has are taken for one thing if they have a
//! feature in common: what it holds, or where it is used. Features leave out counts, and any name that is not in both
//! levels, so that one patch may rename several things and change their numbers too.

use alloc::string::String;
use alloc::vec::Vec;

use super::features::{self, Sort, Thing};
use super::id_map::IdMap;
use crate::model::Blueprint;

/// Beyond so many pairs of leftovers, only those with just the same features are paired.
const MAX_COMPARISONS: usize = 1 << 16;

/// Gives the things of `old` the names that they have in `new`.
pub(crate) fn apply(old: &mut Blueprint, new: &Blueprint) {
    let new_names = features::all_names(&mut new.clone());
    for sort in Sort::ALL {
        let mut shared = features::all_names(old);
        shared.retain(|name| features::has(&new_names, name));
        let (before, after) = (
            features::of(old, sort, &shared),
            features::of(new, sort, &shared),
        );
        let map = pair(&before, &after);
        let mut names = features::names_mut(old, sort);
        for (was, is) in map.pairs() {
            names[was].clone_from(&after[is].name);
        }
    }
}

fn pair(old: &[Thing], new: &[Thing]) -> IdMap<usize> {
    let mut map = IdMap::by_key(
        old.iter().map(Thing::identity),
        new.iter().map(Thing::identity),
    );
    // Things without features have nothing in common, so each side marks its own.
    fn keys(things: &[Thing], side: u8) -> impl Iterator<Item = (&str, u8, &[String])> {
        things.iter().map(move |it| {
            (
                &*it.parent,
                if it.features.is_empty() { side } else { 0 },
                &*it.features,
            )
        })
    }
    map.pair(keys(old, 1), keys(new, 2));

    let taken = map.inverse();
    let gone: Vec<_> = (0..old.len()).filter(|&it| map.get(it).is_none()).collect();
    let mut fresh: Vec<_> = (0..new.len())
        .filter(|&it| taken.get(it).is_none())
        .collect();
    if gone.len().saturating_mul(fresh.len()) > MAX_COMPARISONS {
        return map;
    }
    for was in gone {
        let likeness = |&place: &usize| {
            let is = &new[fresh[place]];
            usize::from(is.parent == old[was].parent) * in_common(&is.features, &old[was].features)
        };
        // Of equals, `max_by_key` takes the last, and the first is wanted.
        if let Some(best) = (0..fresh.len())
            .rev()
            .max_by_key(likeness)
            .filter(|it| likeness(it) > 0)
        {
            map.insert(was, fresh.remove(best));
        }
    }
    map
}

fn in_common(first: &[String], second: &[String]) -> usize {
    let (few, many) = if first.len() < second.len() {
        (first, second)
    } else {
        (second, first)
    };
    few.iter().filter(|it| features::has(many, it)).count()
}
