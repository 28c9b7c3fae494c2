//! Tells the waiting rules and camps that read something when it changes, so that the others need not be tested.
//!
//! This covers the inputs that change in only a few places. A condition that reads any other is tested on every tick
//! that runs.

use alloc::vec::Vec;

use super::DirectorMut;
use super::script::rules::{self, RuleSet};
use super::sources::camps;
use crate::base::{Ratio, Signal, SpotSet, sorted_set};
use crate::model::{Blueprint, Expr, Op, Spots, SpotsRef};
use crate::places::crosses;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Input {
    Signal(Signal),
    Inside(SpotSet),
    /// The speed that `distance` grows at.
    Scroll,
}

impl Input {
    /// The inputs of some expressions, or `None` if a change in one of them would not be noted. The clock is not listed: a
    /// test says for how long its result is sure to last.
    pub fn all_of<'a>(
        def: &'a Blueprint,
        exprs: impl Iterator<Item = &'a Expr> + Clone,
    ) -> Option<impl Iterator<Item = Self>> {
        let ops = exprs.flat_map(|expr| &expr.ops);
        let input = |op: &Op| match *op {
            Op::Signal(signal) => Some(Self::Signal(signal)),
            Op::Inside(set) => Some(Self::Inside(def.spot_set(SpotsRef::Own(set)))),
            Op::Distance => Some(Self::Scroll),
            _ => None,
        };
        let is_covered = |op: &Op| {
            op.arity() > 0 || matches!(op, Op::Number(_) | Op::Time) || input(op).is_some()
        };
        ops.clone().all(is_covered).then(|| ops.filter_map(input))
    }

    fn key(self) -> u64 {
        match self {
            Self::Scroll => 0,
            Self::Signal(signal) => 1 << 32 | u64::from(signal.0),
            Self::Inside(set) => 2 << 32 | u64::from(set.0),
        }
    }
}

/// For each input, the numbers of the rules or camps that read it.
#[derive(Debug, Default)]
pub(crate) struct Readers(Vec<(u64, u32)>);

impl FromIterator<(Input, u32)> for Readers {
    fn from_iter<Pairs: IntoIterator<Item = (Input, u32)>>(pairs: Pairs) -> Self {
        Self(sorted_set(
            pairs
                .into_iter()
                .map(|(input, reader)| (input.key(), reader)),
        ))
    }
}

impl Readers {
    #[inline]
    pub fn of(&self, input: Input) -> impl Iterator<Item = u32> {
        let key = input.key();
        let rest = &self.0[self.0.partition_point(|it| it.0 < key)..];
        rest.iter().take_while(move |it| it.0 == key).map(|it| it.1)
    }
}

pub(crate) fn note(director: &mut DirectorMut<'_>, input: Input) {
    rules::note_change(director, RuleSet::Level, input);
    rules::note_change(director, RuleSet::Segment, input);
    for camp in director.level.camp_readers.of(input) {
        camps::retest(director, camp);
    }
}

/// For when it is not known what has changed.
pub(crate) fn note_all(director: &mut DirectorMut<'_>) {
    rules::retest_all(director, RuleSet::Level);
    rules::retest_all(director, RuleSet::Segment);
    (0..director.level.def.camps.len() as u32).for_each(|camp| camps::retest(director, camp));
}

pub(crate) fn set_signal(director: &mut DirectorMut<'_>, signal: Signal, value: Ratio) {
    director.state.signals[signal] = value;
    note(director, Input::Signal(signal));
}

pub(crate) fn replace_spots(
    director: &mut DirectorMut<'_>,
    set: SpotSet,
    spots: Option<&Spots<'_>>,
) {
    director.state.scene.replace(set, spots);
    note(director, Input::Inside(set));
}

/// It wakes the director only if a focus has come or gone, or has crossed a side of a box that `inside` asks about.
#[inline]
pub(crate) fn set_foci(director: &mut DirectorMut<'_>, foci: &[[i32; 3]]) {
    if director.state.scene.foci.len() != foci.len() {
        note_all(director);
        director.wake();
    } else if director.level.borders.is_some() {
        for (index, &to) in foci.iter().enumerate() {
            note_move(director, [director.state.scene.foci[index], to]);
        }
    }
    director.state.scene.set_foci(foci);
}

fn note_move(director: &mut DirectorMut<'_>, ends: [[i32; 3]; 2]) {
    let note_crossing = |director: &mut DirectorMut<'_>, set| {
        note(director, Input::Inside(set));
        director.wake();
    };
    if let Some(borders) = &director.level.borders {
        borders.for_each_crossed(ends, |set| note_crossing(director, set));
    }
    // The game's own boxes are in no index.
    for set in director.state.scene.replaceable_sets() {
        let spots = director
            .state
            .scene
            .replacement(set)
            .unwrap_or(Spots::EMPTY);
        if spots.regions.iter().any(|region| crosses(region, ends)) {
            note_crossing(director, set);
        }
    }
}
