//! A `spawn` action: what it reads as it starts, and when its batches are due.

use wavesmith::authoring::{
    Cast, Expr, Pacing, Placement, PlacementPart, Shape, SpawnDef, SpawnId,
};
use wavesmith::{MAX_MEMBERS_PER_TICK, Ratio, Spots, UNCAPPED};

use super::batches::Batch;
use super::reservations::{self, Reservation};
use super::{budgets, owed};
use crate::reference::members::{Origin, Owner};
use crate::reference::random::{Draw, fork};
use crate::reference::script::eval::{self, Dice, to_count, to_length, to_ticks};
use crate::reference::script::subjects;
use crate::reference::script::visit::{self, LEVEL, VisitId};
use crate::reference::world::World;
use crate::reference::{Model, with};

/// One start of a `spawn` action.
#[derive(Clone)]
pub struct Run {
    pub spawn: SpawnId,
    /// Where its action ran.
    pub visit: VisitId,
    pub owner: Owner,
    /// For support, the visit whose end stops it.
    pub stops_with: Option<VisitId>,
    /// Its `as` name has started afresh since.
    pub is_forgotten: bool,
    /// By a `dismiss`, or as support. It is owed nothing.
    pub is_stopped: bool,

    pub cap: u32,
    pub speed: Draw,
    pub placement: Placement,
    /// The computed part of its single point.
    pub shift: [i32; 3],
    /// What its `with` read.
    pub values: Vec<Ratio>,
    pub warn: u64,
    batch: Draw,
    pace: Pace,

    /// The members or squads that it has yet to give; `None` if it is endless, or has a budget that is not spent.
    pub left: Option<u32>,
    /// What is left of its budget.
    pub budget: Option<Ratio>,
    /// Fixes the draws of its next batch, if its picks are scripted or its `batch` is live.
    pub salt: u64,
    /// The size that was drawn for its next batch.
    next_batch: u32,
    pub reservation: Option<Reservation>,
    due: u64,
    is_paused: bool,
}

#[derive(Clone, Copy)]
enum Pace {
    Unpaced,
    Every(Draw),
    LiveEvery {
        last_batch: Option<u64>,
    },
    Over {
        first_due: u64,
        length: u64,
        given: u32,
    },
}

impl Run {
    pub fn def<'a>(&self, level: &'a Model) -> &'a SpawnDef {
        &level.blueprint.spawns[self.spawn]
    }

    pub fn has_finished(&self) -> bool {
        self.left == Some(0)
    }

    pub fn is_due(&self, now: u64) -> bool {
        !self.has_finished() && !self.is_paused && self.due <= now
    }
}

/// Stops the chosen spawns, and drops what they are owed.
pub fn stop(world: &mut World<'_>, chosen: impl Fn(&World<'_>, usize) -> bool) {
    for index in 0..world.runs.len() {
        if chosen(world, index) {
            let run = &mut world.runs[index];
            (run.is_stopped, run.left, run.reservation) = (true, Some(0), None);
            owed::cancel(world, |record| record.origin == Origin::Run(index));
        }
    }
}

/// How many members each one of a spawn's count stands for.
pub fn squad_size(def: &SpawnDef) -> u64 {
    match &def.cast {
        Cast::Named(squad) => squad.len() as u64,
        Cast::Table(_) => 1,
    }
}

pub fn start(world: &mut World<'_>, visit: VisitId, spawn: SpawnId) {
    let def = &world.level.blueprint.spawns[spawn];
    let count = def
        .count
        .exact()
        .map(|count| eval::read(world, visit, count));
    let budget = count.filter(|_| def.spend.is_some());
    let left = match budget {
        Some(budget) => (budget <= Ratio::ZERO).then_some(0),
        None => count.map(to_count),
    };
    world.started.extend(subjects::of_spawn(world.level, spawn));
    let due = world.now
        + def
            .delay
            .as_ref()
            .map_or(0, |it| to_ticks(eval::read(world, visit, it)));
    let pace = match &def.pacing {
        None => Pace::Unpaced,
        Some(Pacing::Every(gap)) if gap.is_live() => Pace::LiveEvery { last_batch: None },
        Some(Pacing::Every(gap)) => Pace::Every(eval::read_ends(world, visit, gap)),
        Some(Pacing::Over(length)) => Pace::Over {
            first_due: due,
            length: to_ticks(eval::read(world, visit, length)),
            given: 0,
        },
    };
    let read_unless_live = |world: &mut World<'_>, field: &Option<Expr>| match field {
        Some(field) if !field.is_live() => eval::read_ends(world, visit, field),
        _ => Draw::fixed(Ratio::ONE),
    };
    let is_whole = def.batch.is_none() && def.pacing.is_none() && def.placement.shape.is_some();
    let batch = match count {
        Some(_) if is_whole => Draw::fixed(left.unwrap_or(MAX_MEMBERS_PER_TICK).into()),
        _ => read_unless_live(world, &def.batch),
    };
    let cap = def
        .cap
        .as_ref()
        .map_or(UNCAPPED, |cap| to_count(eval::read(world, visit, cap)));
    let speed = read_unless_live(world, &def.speed);

    let is_support = def.is_support();
    let mut owner = visit::owner(world, visit);
    owner.is_support |= is_support;
    // The visit of an `on death` is over as it begins. See `segments::leave` for what stops that.
    let is_for_good = world.visits[visit].has_ended && owner.visit == LEVEL;
    let next_batch = to_count(batch.make(&mut world.streams.batches)).max(1);
    world.runs.push(Run {
        spawn,
        visit,
        owner,
        stops_with: (is_support && !is_for_good).then_some(visit),
        is_forgotten: false,
        is_stopped: false,
        cap,
        speed,
        placement: Placement::default(),
        shift: [0; 3],
        values: Vec::new(),
        warn: 0,
        batch,
        pace,
        left,
        budget,
        salt: 0,
        next_batch,
        reservation: None,
        due,
        is_paused: false,
    });
    if left != Some(0) {
        let values = with::read_once(world, visit, &def.values);
        let (placement, shift) = read_placement(world, visit, def);
        let warn = (def.warn.as_ref()).map_or(0, |it| to_ticks(eval::read(world, visit, it)));
        let salt = draw_salt(world, def);
        let run = world.runs.last_mut().expect("it has just been added");
        (run.values, run.placement, run.shift) = (values, placement, shift);
        (run.warn, run.salt) = (warn, salt);
    }
}

fn draw_salt(world: &mut World<'_>, def: &SpawnDef) -> u64 {
    let is_scripted = matches!(def.cast, Cast::Table(table) if world.level.is_scripted(table));
    if is_scripted || def.spend.is_some() || def.batch.as_ref().is_some_and(Expr::is_live) {
        return world.streams.batch_salts.next();
    }
    0
}

/// The size of a spawn's next batch, before any cut.
pub fn next_batch(world: &World<'_>, run: &Run) -> u32 {
    match &run.def(world.level).batch {
        Some(live) if live.is_live() => {
            let dice = Dice::Salted(fork(run.salt, [1]).seed);
            to_count(eval::value(world, run.visit, &live.ops, dice)).max(1)
        }
        _ => run.next_batch,
    }
}

fn read_placement(world: &mut World<'_>, visit: VisitId, def: &SpawnDef) -> (Placement, [i32; 3]) {
    let (mut placement, mut shift) = (def.placement.clone(), [0; 3]);
    for computed in &def.computed {
        let length = to_length(eval::read(world, visit, &computed.value));
        match computed.part {
            PlacementPart::Shift(axis) => shift[axis as usize] = length,
            PlacementPart::Spread(axis) => {
                placement.spread.get_or_insert_default()[axis as usize] = length.max(0)
            }
            PlacementPart::NearMin => {
                placement.near.get_or_insert_default().min = length.max(0) as u32
            }
            PlacementPart::NearMax => {
                placement.near.get_or_insert_default().max = length.max(0) as u32
            }
            PlacementPart::Size => match &mut placement.shape {
                Some(Shape::Line { gap: size, .. } | Shape::Ring { radius: size }) => {
                    *size = length
                }
                _ => unreachable!("only a line or a ring has a size"),
            },
        }
    }
    (placement, shift)
}

/// Tests each `while`, and reads each live `cap` and `every`.
pub fn test_and_read(world: &mut World<'_>) {
    for index in 0..world.runs.len() {
        let run = &world.runs[index];
        let (def, visit, pace) = (run.def(world.level), run.visit, run.pace);
        if run.has_finished() {
            continue;
        }
        if let Some(gate) = &def.gate {
            world.runs[index].is_paused = !eval::test(world, visit, gate);
        }
        if let Some(cap) = def.cap.as_ref().filter(|it| it.is_live()) {
            world.runs[index].cap = to_count(eval::pure(world, visit, cap));
        }
        if let (
            Pace::LiveEvery {
                last_batch: Some(last),
            },
            Some(Pacing::Every(gap)),
        ) = (pace, &def.pacing)
        {
            world.runs[index].due = last + to_ticks(eval::pure(world, visit, gap)).max(1);
        }
    }
}

pub fn give_all(world: &mut World<'_>, spots: &Spots<'_>) {
    reservations::renew_all(world, spots);
    for index in 0..world.runs.len() {
        let held_one = world.runs[index].reservation.is_some();
        if world.runs[index].is_paused {
            pause(&mut world.runs[index], world.now);
        }
        give_due_batches(world, index, spots);
        reservations::settle(world, index, held_one, spots);
    }
}

fn give_due_batches(world: &mut World<'_>, index: usize, spots: &Spots<'_>) {
    if world.runs[index].is_due(world.now) {
        budgets::finish_if_spent(world, index);
    }
    let squad = squad_size(world.runs[index].def(world.level)) as u32;
    let mut allowance = MAX_MEMBERS_PER_TICK;
    while let Some(batch) = Batch::ready(world, index, spots)
        && batch.members <= allowance
        && let Some(given) = batch.give(world, spots)
    {
        allowance -= given;
        world.runs[index].reservation = None;
        plan_next_batch(world, index, given / squad);
    }
}

/// While a batch of an `over` is due in a pause, the rest move later with it.
fn pause(run: &mut Run, now: u64) {
    if let Pace::Over { first_due, .. } = &mut run.pace
        && run.due <= now
    {
        *first_due += now + 1 - run.due;
        run.due = now + 1;
    }
}

fn plan_next_batch(world: &mut World<'_>, index: usize, size: u32) {
    world.runs[index].left = world.runs[index].left.map(|left| left - size);
    budgets::finish_if_spent(world, index);
    if world.runs[index].has_finished() {
        return;
    }
    world.runs[index].salt = draw_salt(world, world.runs[index].def(world.level));
    let (run, stream) = (&mut world.runs[index], &mut world.streams.batches);
    match &mut run.pace {
        Pace::Unpaced => {}
        Pace::LiveEvery { last_batch } => (*last_batch, run.due) = (Some(world.now), world.now + 1),
        Pace::Every(gap) => run.due = world.now + to_ticks(gap.make(stream)).max(1),
        Pace::Over {
            first_due,
            length,
            given,
        } => {
            *given += 1;
            let batches = *given + run.left.unwrap_or(0).div_ceil(size);
            let share = Ratio::new((*given).into(), i64::from(batches) - 1);
            run.due = *first_due + to_ticks(share * Ratio::from(*length));
            // All the batches of an `over` have one size.
            return;
        }
    }
    run.next_batch = to_count(run.batch.make(stream)).max(1);
}
