//! Picks that the engine's weighted index cannot make: with squads, inner tables, `while`, live weights and caps,
//! bags, turns or a budget. They scan the table.
//!
//! A picker changes nothing in the director. It works on a copy of the bags and turns, which [`commit`] keeps.

use core::mem;

use super::planner::{Obstacle, Planner};
use super::{Choice, Prices};
use crate::base::random::{Label, Stream, fork};
use crate::base::{EntryIndex, ONE, Ratio, TableId};
use crate::engine::admits;
use crate::model::eval::DrawSource;
use crate::model::{Expr, Pick};
use crate::places::Layout;
use crate::play::members::details::Path;
use crate::play::script::frame::Frame;
use crate::play::sources::layout;
use crate::play::sources::room::CapUsage;
use crate::play::sources::tables::Turn;
use crate::play::{DirectorMut, DirectorRef};

/// What a source asks of a table.
#[derive(Clone, Copy)]
pub(in crate::play::sources) struct Request<'a> {
    pub table: TableId,
    pub tag_filter: u32,
    /// What the outer caps allow.
    pub room: u64,
    /// With `spend` on a spawn, what it has left.
    pub budget: Option<(Ratio, &'a Prices)>,
    /// A kind's entry gives one member, not a group.
    pub singly: bool,
    /// The source's own.
    pub layout: Layout<'a>,
}

pub(in crate::play::sources) struct Picker<'a, 'planner> {
    director: DirectorRef<'a>,
    planner: &'a mut Planner<'planner>,
    request: Request<'a>,
}

/// Keeps the bags and turns as the last picker left them.
pub(in crate::play::sources) fn commit(
    director: &mut DirectorMut<'_>,
    planner: &mut Planner<'_>,
    table: TableId,
) {
    if director.level.tables.tables[table].has_order {
        director
            .state
            .tables
            .deals
            .clone_from(&planner.buffers().deals);
    }
}

impl<'a, 'planner> Picker<'a, 'planner> {
    pub fn new(
        director: DirectorRef<'a>,
        planner: &'a mut Planner<'planner>,
        request: Request<'a>,
    ) -> Self {
        let (level, buffers) = (director.level, planner.buffers());
        if buffers.entry_loads.len() != level.tables.entries.len() {
            (buffers.entry_loads, buffers.table_loads) = (
                level.tables.entries.map(|_| 0),
                level.tables.tables.map(|_| 0),
            );
        }
        for choice in buffers.choices.drain(..) {
            for entry in choice.path() {
                (
                    buffers.entry_loads[entry],
                    buffers.table_loads[TableId(level.entry(entry).table)],
                ) = (0, 0);
            }
        }
        if level.tables.tables[request.table].has_order {
            buffers.deals.clone_from(&director.state.tables.deals);
        }
        buffers.obstacle = None;
        Self {
            director,
            planner,
            request,
        }
    }

    /// A squad comes with its counts, and a kind's entry as its smallest group. Also returns the room that the
    /// path has. If nothing can be picked, nothing is drawn.
    pub fn pick(&mut self, picks: &mut Stream, sizes: &mut Stream) -> Option<(Choice, u64)> {
        let (level, mut outer) = (self.director.level, Path::default());
        let (mut table, mut room) = (self.request.table, self.request.room);
        loop {
            let entry = self.pick_in(table, outer, room, picks)?;
            room = self.room_within(entry, room);
            if let Some(inner) = level.entry_def(entry)?.inner_table() {
                (table, outer) = (inner, outer.and(entry));
                continue;
            }
            let smallest = self.smallest(outer, entry);
            let drawn = smallest
                .is_squad(level)
                .then(|| Choice::of_squad(self.director, outer, entry, Some(sizes)).0);
            return Some((
                drawn
                    .filter(|it| it.cost(level) <= room && self.can_afford(it))
                    .unwrap_or(smallest),
                room,
            ));
        }
    }

    /// Adds a pick to the batch, so that later ones find less room and budget.
    pub fn add_to_batch(&mut self, choice: Choice) {
        let (level, buffers) = (self.director.level, self.planner.buffers());
        let cost = choice.cost(level);
        for entry in choice.path() {
            let table = TableId(level.entry(entry).table);
            buffers.entry_loads[entry] = buffers.entry_loads[entry].saturating_add(cost);
            buffers.table_loads[table] = buffers.table_loads[table].saturating_add(cost);
        }
        buffers.choices.push(choice);
        self.request.room = self.request.room.saturating_sub(cost);
        if let Some((left, prices)) = &mut self.request.budget {
            *left = *left - choice.price(level, prices);
        }
    }

    pub fn is_open(&mut self, choice: &Choice) -> bool {
        choice
            .path()
            .enumerate()
            .all(|(depth, entry)| self.open_weight(entry, depth) > 0)
    }

    /// If an earlier pick could still be made, the least that it needs and the room that its path has.
    pub fn check(&mut self, choice: &Choice) -> Option<(u64, u64)> {
        let level = self.director.level;
        let room = choice.path().fold(self.request.room, |room, entry| {
            self.room_within(entry, room)
        });
        let least = if choice.is_squad(level) {
            *choice
        } else {
            self.smallest(choice.outer, choice.entry)
        };
        (self.is_open(choice) && self.fits(&least, room)).then(|| (least.cost(level), room))
    }

    /// Whether the budget covers the smallest group of some open path or, if none is open, of any path.
    pub fn can_afford_any(&mut self) -> bool {
        let mut affords =
            |only_open| self.affords_in(self.request.table, Path::default(), only_open);
        affords(true).or_else(|| affords(false)).unwrap_or(false)
    }

    /// `None` if no path counts.
    fn affords_in(&mut self, table: TableId, outer: Path, only_open: bool) -> Option<bool> {
        let (level, mut answer) = (self.director.level, None);
        for (entry, def) in level
            .entries_of(table)
            .zip(&level.def.tables[table].entries)
        {
            let affords = match def.inner_table() {
                _ if only_open && self.open_weight(entry, outer.len()) == 0 => None,
                Some(inner) => self.affords_in(inner, outer.and(entry), only_open),
                None => {
                    let smallest = self.smallest(outer, entry);
                    Some(self.can_afford(&smallest))
                }
            };
            answer = answer.max(affords);
        }
        answer
    }

    fn pick_in(
        &mut self,
        table: TableId,
        outer: Path,
        room: u64,
        picks: &mut Stream,
    ) -> Option<EntryIndex> {
        let (level, mut weights) = (
            self.director.level,
            mem::take(&mut self.planner.buffers().weights),
        );
        let entries = level.entries_of(table);
        weights.clear();
        weights.extend(entries.clone().map(|entry| self.weight(entry, outer, room)));
        let (root, buffers) = (self.director.root_seed(), self.planner.buffers());
        let place =
            weights
                .iter()
                .any(|&weight| weight > 0)
                .then(|| match level.def.tables[table].pick {
                    Pick::Random => draw(weights.iter().copied(), picks),
                    Pick::InTurn => take_turn(&weights, &mut buffers.deals.turns[table]),
                    Pick::Shuffled => {
                        let deals = &mut buffers.deals.turns[table].deals;
                        let mut stream = Stream::new(
                            [Label::Deals as u64, table.0.into(), *deals]
                                .into_iter()
                                .fold(root, fork),
                        );
                        *deals = deals.wrapping_add(1);
                        deal(
                            &weights,
                            &mut (*buffers.deals.dealt)[entries.indexes()],
                            &mut stream,
                        )
                    }
                });
        buffers.weights = weights;
        Some(EntryIndex::from_index(entries.indexes().start + place?))
    }

    /// In 16.16 fixed point; 0 if it cannot be picked.
    fn weight(&mut self, entry: EntryIndex, outer: Path, room: u64) -> u64 {
        let (level, weight) = (self.director.level, self.open_weight(entry, outer.len()));
        let can_be_picked = weight > 0 && {
            let room = self.room_within(entry, room);
            match level.entry_def(entry).and_then(|def| def.inner_table()) {
                Some(inner) => level
                    .entries_of(inner)
                    .any(|it| self.weight(it, outer.and(entry), room) > 0),
                None => {
                    let smallest = self.smallest(outer, entry);
                    self.can_afford(&smallest) && self.fits(&smallest, room)
                }
            }
        };
        if can_be_picked { weight } else { 0 }
    }

    /// Its weight, if its time has come and its `while` holds. Tags filter only the first table.
    fn open_weight(&mut self, entry: EntryIndex, depth: usize) -> u64 {
        let (director, it) = (self.director, self.director.level.entry(entry));
        let Some(def) = director.level.entry_def(entry) else {
            return 0;
        };
        if it.from > director.now()
            || (depth == 0 && !admits(self.request.tag_filter, it.tags))
            || def
                .gate
                .as_ref()
                .is_some_and(|gate| self.read(gate) == Ratio::ZERO)
        {
            return 0;
        }
        match &def.live_weight {
            Some(weight) => self
                .read(weight)
                .to_fixed()
                .clamp(0, i64::from(u32::MAX) << 16) as u64,
            None => u64::from(director.engine.ledger.entries()[entry.index()].weight) << 16,
        }
    }

    fn read(&mut self, expr: &Expr) -> Ratio {
        let outcome = self
            .director
            .evaluate(&expr.ops, &Frame::level(), DrawSource::Least);
        self.planner.lasts = self.planner.lasts.min(outcome.lasts);
        outcome.value
    }

    /// `room`, cut to what is free under an entry's cap and, unless that is the first table, under its table's.
    fn room_within(&mut self, entry: EntryIndex, room: u64) -> u64 {
        let (table, [of_entry, of_table]) = (
            TableId(self.director.level.entry(entry).table),
            CapUsage::along_path(self.director, entry),
        );
        let buffers = self.planner.buffers();
        let room = room.min(of_entry.room().saturating_sub(buffers.entry_loads[entry]));
        if table == self.request.table {
            room
        } else {
            room.min(of_table.room().saturating_sub(buffers.table_loads[table]))
        }
    }

    fn smallest(&mut self, outer: Path, entry: EntryIndex) -> Choice {
        let level = self.director.level;
        if level.squad_of(entry).is_empty() {
            let line = level.entry(entry).line.filter(|_| !self.request.singly);
            return Choice::of_kind(outer, entry, line.map_or(1, |line| line.min));
        }
        let (choice, lasts) = Choice::of_squad(self.director, outer, entry, None);
        self.planner.lasts = self.planner.lasts.min(lasts);
        choice
    }

    fn can_afford(&self, choice: &Choice) -> bool {
        self.request
            .budget
            .is_none_or(|(left, prices)| choice.price(self.director.level, prices) <= left)
    }

    /// Whether there is room and a spot for it.
    fn fits(&mut self, choice: &Choice, room: u64) -> bool {
        let director = self.director;
        let site = || {
            layout::of_pick(
                director,
                self.request.layout,
                &choice.outer,
                choice.entry,
                director.engine.next_group,
            )
            .site
        };
        let obstacle = if choice.cost(director.level) > room {
            Obstacle::Room(*choice)
        } else if !self.planner.has_spot(director, site()) {
            Obstacle::Spot
        } else {
            return true;
        };
        self.planner.buffers().obstacle.get_or_insert(obstacle);
        false
    }
}

/// The place of one of `weights`, which are not all 0.
fn draw(mut weights: impl Iterator<Item = u64> + Clone, stream: &mut Stream) -> usize {
    let mut roll = stream.below(weights.clone().fold(0, u64::saturating_add));
    weights
        .position(|weight| roll.checked_sub(weight).map(|rest| roll = rest).is_none())
        .unwrap_or(0)
}

fn copies(weight: u64) -> u32 {
    (weight / ONE as u64) as u32
}

fn deal(weights: &[u64], dealt: &mut [u32], stream: &mut Stream) -> usize {
    let left = |(&weight, &dealt): (&u64, &u32)| u64::from(copies(weight).saturating_sub(dealt));
    if weights.iter().zip(&*dealt).map(left).all(|left| left == 0) {
        dealt.fill(0);
    }
    let place = draw(weights.iter().zip(&*dealt).map(left), stream);
    dealt[place] += 1;
    place
}

fn take_turn(weights: &[u64], turn: &mut Turn) -> usize {
    let current = turn.place as usize % weights.len();
    if turn.given < copies(weights[current]) {
        turn.given += 1;
        return current;
    }
    let next = (current + 1..weights.len())
        .chain(0..current)
        .find(|&it| weights[it] > 0)
        .unwrap_or(current);
    (turn.place, turn.given) = (next as u32, 1);
    next
}
