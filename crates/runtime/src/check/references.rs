//! Faults that no source text can cause, only a damaged or edited asset. Past these checks, every
//! id in a blueprint can be followed.

use alloc::vec::Vec;

use crate::base::{Damage, MAX_TICKETS, require, sorted};
use crate::model::{Action, Blueprint, Cast, Expr, Op, Placement, Shape, SpotsRef, Subject};

/// The most camp slots in a level. Each costs a director memory, and is only a number in an asset.
const MAX_SLOTS: u64 = 1 << 22;

fn are_distinct<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    sorted(items).is_sorted_by(|a, b| a < b)
}

pub(super) fn check(blueprint: &Blueprint, is_plain: bool) -> Result<(), Damage> {
    let kinds = &blueprint.kinds;
    require(
        blueprint.entries().all(|entry| kinds.has(entry.kind)),
        "an entry has no kind",
    )?;
    require(
        kinds.iter().all(|kind| !kind.name.is_empty()),
        "a kind has no name",
    )?;
    super::properties::check(blueprint)?;
    if is_plain {
        return Ok(());
    }
    let references = References {
        blueprint,
        entry_ids: sorted(blueprint.entries().map(|entry| entry.plain.id)),
    };
    references.declarations()?;
    references.sources()?;
    super::nesting::check(blueprint)?;
    super::live::check(blueprint)?;
    (blueprint.placements()).try_for_each(|placement| references.placement(placement))?;
    (blueprint.exprs()).try_for_each(|expr| references.expr(expr))?;
    let mut actions = blueprint
        .scopes()
        .flat_map(|scope| blueprint.actions_of(scope));
    actions.try_for_each(|action| references.action(action))
}

struct References<'a> {
    blueprint: &'a Blueprint,
    /// Of the entries in tables, sorted.
    entry_ids: Vec<u32>,
}

impl References<'_> {
    fn is_in_table(&self, id: u32) -> bool {
        self.entry_ids.binary_search(&id).is_ok()
    }

    fn declarations(&self) -> Result<(), Damage> {
        let Blueprint {
            kinds,
            named_entries,
            bosses,
            segments,
            phases,
            ..
        } = self.blueprint;
        require(
            (named_entries.iter())
                .all(|entry| kinds.has(entry.kind) && !self.is_in_table(entry.id))
                && are_distinct(named_entries.iter().map(|entry| entry.id)),
            "a named entry has no kind, or another's id",
        )?;
        let boss_kinds = || bosses.iter().map(|boss| boss.kind);
        require(
            boss_kinds().all(|kind| kinds.has(kind)) && are_distinct(boss_kinds()),
            "a boss has no kind of its own",
        )?;
        let mut nexts = segments.iter().filter_map(|segment| segment.next);
        require(
            nexts.all(|next| segments.has(next)),
            "a segment's next does not exist",
        )?;
        let mut withs = (phases
            .iter()
            .map(|it| it.with)
            .chain(segments.iter().map(|it| it.with)))
        .chain(self.blueprint.camps.iter().map(|it| it.with))
        .chain(self.blueprint.entries().map(|it| it.with))
        .chain([self.blueprint.with]);
        require(
            withs.all(|with| with.is_none_or(|it| self.blueprint.withs.has(it))),
            "a `with` does not exist",
        )?;
        let owners = || phases.iter().map(|phase| phase.segment);
        require(
            owners().is_sorted() && owners().flatten().all(|segment| segments.has(segment)),
            "the phases are not in the order of their segments",
        )
    }

    fn sources(&self) -> Result<(), Damage> {
        let Blueprint {
            tables,
            named_entries,
            spawns,
            camps,
            ..
        } = self.blueprint;
        let slots = camps
            .iter()
            .map(|camp| camp.slots)
            .filter(|&slots| slots <= MAX_TICKETS);
        require(
            slots.map(u64::from).sum::<u64>() <= MAX_SLOTS,
            "it has more than 4,194,304 camp slots",
        )?;
        for spawn in spawns {
            let has_cast = match &spawn.cast {
                Cast::Table(table) => tables.has(*table),
                Cast::Named(squad) => {
                    !squad.is_empty() && squad.iter().all(|&entry| named_entries.has(entry))
                }
            };
            require(has_cast, "a spawn has nothing to give")?;
            require(
                spawn
                    .label
                    .is_none_or(|label| self.has(Subject::Label(label))),
                "a label, phase, camp or kind does not exist",
            )?;
        }
        require(
            camps.iter().all(|camp| tables.has(camp.table)),
            "a camp has no table",
        )
    }

    fn placement(&self, placement: &Placement) -> Result<(), Damage> {
        let has_spots = placement.spots.is_none_or(|spots| match spots {
            SpotsRef::Game(set) => self.blueprint.game_spots.has(set),
            SpotsRef::Own(set) => self.blueprint.places.has(set),
        });
        require(
            placement.live_near.is_none() || placement.near.is_some(),
            "a live `near` has no band",
        )?;
        require(has_spots, "a spot set does not exist")?;
        require(
            !matches!(&placement.shape, Some(Shape::Offsets(offsets)) if offsets.is_empty()),
            "a list of offsets is empty",
        )
    }

    fn has(&self, subject: Subject) -> bool {
        match subject {
            Subject::Label(label) => self.blueprint.labels.has(label),
            Subject::Phase(phase) => self.blueprint.phases.has(phase),
            Subject::Camp(camp) => self.blueprint.camps.has(camp),
            Subject::Table(table) => self.blueprint.tables.has(table),
            Subject::Kind(kind) => self.blueprint.kinds.has(kind),
        }
    }

    /// A table is no subject for these.
    fn has_members(&self, subject: Subject) -> bool {
        self.has(subject) && !matches!(subject, Subject::Table(_))
    }

    fn expr(&self, expr: &Expr) -> Result<(), Damage> {
        check_expr(expr, |op| match op {
            Op::Signal(signal) => self.blueprint.signals.has(signal),
            Op::Reached(checkpoint) => self.blueprint.checkpoints.has(checkpoint),
            Op::Inside(set) => self.blueprint.places.has(set),
            Op::Held(timer) => self.blueprint.timers.has(timer),
            Op::Alive(it) | Op::Killed(it) => self.has(it),
            Op::Spawned(it) | Op::Dead(it) | Op::Health(it) => self.has_members(it),
            Op::Base(_) | Op::Value(_) => false,
            _ => true,
        })
    }

    fn action(&self, action: &Action) -> Result<(), Damage> {
        let blueprint = self.blueprint;
        let exists = match *action {
            Action::Spawn(spawn) => blueprint.spawns.has(spawn),
            Action::Dismiss(subject) => self.has_members(subject),
            Action::Emit(emit) => blueprint.emits.has(emit),
            Action::Set { signal, .. } => blueprint.signals.has(signal),
            Action::Weight { entry, .. } => self.is_in_table(entry),
            Action::Checkpoint(checkpoint) => blueprint.checkpoints.has(checkpoint),
            Action::Goto(segment) => blueprint.segments.has(segment),
            Action::Scroll(_) | Action::If { .. } | Action::Else { .. } => true,
        };
        require(exists, "an action uses something that does not exist")
    }
}

/// `exists` says whether an op may stand in it.
pub(super) fn check_expr(expr: &Expr, exists: impl Fn(Op) -> bool) -> Result<(), Damage> {
    const UNBALANCED: &str = "an expression does not give one value";
    let mut depth = 0usize;
    for &op in &expr.ops {
        depth = depth.checked_sub(op.arity()).ok_or(UNBALANCED)? + 1;
        require(depth <= Expr::MAX_DEPTH, "an expression is too deep")?;
        require(
            exists(op),
            "an expression reads something that does not exist",
        )?;
        require(
            !matches!(op, Op::If | Op::Nth(_)) || expr.ops.len() <= Expr::MAX_OPS_WITH_CHOICE,
            "an expression is too long",
        )?;
    }
    require(depth == 1, UNBALANCED)
}
