//! `pick_spot`: the ways to choose a spot that remember earlier choices, or look at who is alive.

use alloc::vec::Vec;
use core::mem;

use crate::base::random::{Label, Stream};
use crate::base::{EntryIndex, Recycled, SpotSet, TableId, clone_reusing_memory, sort};
use crate::engine::placer::Location;
use crate::format::wire::{choices, records};
use crate::model::{PickSpot, Spots};
use crate::places::{Candidate, Site, SpotList, SpotOwner, SpotRule};
use crate::play::members::roster::{Origin, Record};
use crate::play::reload::Matching;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

/// How far one `pick_spot` has come through one spot set.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SpotTurn {
    owner: SpotOwner,
    set: Option<SpotSet>,
    /// For `in_turn`, the place in the list to go on from.
    next: u32,
    /// For `shuffled`, by place. It stops after the last that is true.
    used: Vec<bool>,
}

clone_reusing_memory!(SpotTurn {
    owner,
    set,
    next,
    used
});

#[derive(Debug, Default)]
pub(crate) struct SpotPicks {
    /// Sorted. Each is added when it is first needed.
    turns: Recycled<SpotTurn>,
    shuffled: Option<Stream>,
    vacant: Option<Stream>,
}

clone_reusing_memory!(SpotPicks {
    turns,
    shuffled,
    vacant
});

records! {
    SpotPicks { 70: turns, 71: shuffled, 72: vacant }
    SpotTurn { 1: owner, 2: set, 3: next, 4: used }
}

choices! {
    SpotOwner { 0: Spawn(spawn), 1: Camp(camp), 2: Entry(entry), 3: Table(table) }
}

impl SpotPicks {
    pub fn streams(&self) -> impl Iterator<Item = &Stream> {
        self.shuffled.iter().chain(&self.vacant)
    }

    fn turn(&mut self, owner: SpotOwner, set: Option<SpotSet>) -> &mut SpotTurn {
        let place = self
            .turns
            .binary_search_by_key(&(owner, set), |it| (it.owner, it.set))
            .unwrap_or_else(|place| {
                let turn = self.turns.insert_recycled(place);
                (turn.owner, turn.set, turn.next) = (owner, set, 0);
                turn.used.clear();
                place
            });
        &mut self.turns[place]
    }

    pub fn renumber(&self, matching: &Matching<'_>) -> Self {
        let turns = self.turns.iter().filter_map(|turn| {
            let owner = match turn.owner {
                SpotOwner::Spawn(it) => SpotOwner::Spawn(matching.spawns.get(it)?),
                SpotOwner::Camp(it) => SpotOwner::Camp(matching.camps.get(it)?),
                SpotOwner::Entry(it) => SpotOwner::Entry(matching.entries.get(it)?),
                SpotOwner::Table(it) => SpotOwner::Table(matching.tables.get(it)?),
            };
            let set = turn
                .set
                .map_or(Some(None), |it| matching.spot_sets.get(it).map(Some))?;
            (pick_spot_of(matching.old, turn.owner) == pick_spot_of(matching.new, owner)).then(
                || SpotTurn {
                    owner,
                    set,
                    ..turn.clone()
                },
            )
        });
        let mut turns = Vec::from_iter(turns);
        sort(&mut turns);
        Self {
            turns: turns.into(),
            ..*self
        }
    }
}

fn pick_spot_of(level: &CompiledLevel, owner: SpotOwner) -> Option<PickSpot> {
    let placement = match owner {
        SpotOwner::Spawn(it) => &level.def.spawns[it].placement,
        SpotOwner::Camp(it) => &level.def.camps[it].placement,
        SpotOwner::Entry(it) => &level.entry_def(it)?.placement,
        SpotOwner::Table(it) => &level.def.tables[it].placement,
    };
    placement.pick_spot
}

/// `held` is scratch space, and `placing` the group that is being placed, if it has members yet. `None` if there is no spot to choose.
pub(super) fn locate(
    director: &mut DirectorMut<'_>,
    spots: &Spots<'_>,
    site: Site,
    scratch: (&mut Vec<bool>, Option<u32>),
    positions: &mut Stream,
) -> Option<Location> {
    let mut picks = mem::take(&mut director.state.spot_picks);
    let location = choose(director.view(), &mut picks, spots, site, scratch, positions);
    director.state.spot_picks = picks;
    location
}

fn choose(
    director: DirectorRef<'_>,
    picks: &mut SpotPicks,
    spots: &Spots<'_>,
    site: Site,
    (held, placing): (&mut Vec<bool>, Option<u32>),
    positions: &mut Stream,
) -> Option<Location> {
    let (rule, list) = (site.rule?, SpotList::new(&director.locator(spots), site));
    let set = site.spots.map(|it| director.level.def.spot_set(it));
    if list.is_left_to_the_game() {
        return Some(Location::NOWHERE);
    }
    let first = list.candidates().next()?;
    let root = director.root_seed();
    let chosen = match rule.pick {
        PickSpot::InTurn | PickSpot::Random => {
            let turn = picks.turn(rule.owner, set);
            let chosen = list
                .candidates()
                .find(|it| it.place >= turn.next as usize)
                .unwrap_or(first);
            turn.next = chosen.place as u32 + 1;
            chosen
        }
        PickSpot::Shuffled => {
            let mut stream = picks
                .shuffled
                .unwrap_or_else(|| Stream::forked(root, Label::ShuffledSpots));
            let used = &mut picks.turn(rule.owner, set).used;
            if list
                .candidates()
                .all(|it| used.get(it.place) == Some(&true))
            {
                used.clear();
            }
            let chosen = draw(
                list.candidates()
                    .filter(|it| used.get(it.place) != Some(&true)),
                &mut stream,
            )?;
            used.resize(used.len().max(chosen.place + 1), false);
            used[chosen.place] = true;
            picks.shuffled = Some(stream);
            chosen
        }
        PickSpot::Vacant => {
            mark_held(director, &list, site, rule.owner, placing, held);
            let vacant = list.candidates().filter(|it| !held[it.spot]);
            vacant.clone().next()?;
            draw(
                vacant,
                picks
                    .vacant
                    .get_or_insert_with(|| Stream::forked(root, Label::VacantSpots)),
            )?
        }
    };
    list.locate(chosen, positions)
}

fn draw(
    mut candidates: impl Iterator<Item = Candidate> + Clone,
    stream: &mut Stream,
) -> Option<Candidate> {
    candidates.nth(stream.below(candidates.clone().count() as u64) as usize)
}

/// Whether there is a spot to choose. Nothing is drawn.
pub(super) fn has_candidate(
    director: DirectorRef<'_>,
    spots: &Spots<'_>,
    site: Site,
    held: &mut Vec<bool>,
) -> bool {
    let list = SpotList::new(&director.locator(spots), site);
    match site.rule {
        _ if director.always_has_spot(site) || list.is_left_to_the_game() => true,
        Some(SpotRule {
            owner,
            pick: PickSpot::Vacant,
        }) => {
            mark_held(director, &list, site, owner, None, held);
            list.candidates().any(|it| !held[it.spot])
        }
        _ => list.candidates().next().is_some(),
    }
}

/// Sets `held` to whether each spot has a member that the owner gave.
fn mark_held(
    director: DirectorRef<'_>,
    list: &SpotList<'_>,
    site: Site,
    owner: SpotOwner,
    placing: Option<u32>,
    held: &mut Vec<bool>,
) {
    let (level, state) = (director.level, director.state);
    let set = site.spots.map(|it| level.def.spot_set(it));
    let table_of = |entry: EntryIndex| TableId(level.entry(entry).table);
    let is_owned = |record: &Record| match (owner, record.origin) {
        (SpotOwner::Spawn(spawn), Origin::Run { slot, .. }) => state.spawns[slot].spawn == spawn,
        (SpotOwner::Camp(it), Origin::Camp { camp, .. }) => it == camp,
        (SpotOwner::Spawn(_) | SpotOwner::Camp(_), _) => false,
        (SpotOwner::Entry(entry), _) => record.is_from_table(director, table_of(entry)),
        (SpotOwner::Table(table), _) => record.is_from_table(director, table),
    };
    held.clear();
    held.resize(list.spot_count(), false);
    for record in state
        .roster
        .records
        .iter()
        .filter(|it| it.count > 0 && Some(it.ticket.group) != placing && is_owned(it))
    {
        let spot = record
            .details
            .map(|id| state.details[id].spot)
            .filter(|it| it.set == set);
        if let Some(held) = spot.and_then(|it| held.get_mut(it.index as usize)) {
            *held = true;
        }
    }
}
