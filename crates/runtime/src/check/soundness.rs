//! Faults that no source text can cause, only a damaged or edited asset. Past these checks, every
//! index in a blueprint can be followed.

use alloc::vec::Vec;

use crate::authoring::{
    Action, Blueprint, Cast, Expr, Op, Placement, Property, PropertyValue, Shape, SpotsRef,
    Subject, Term,
};
use crate::sort::sorted;
use crate::wire::{Damage, require};

/// The most camp slots in a level. Each costs a director memory, and is only a number in an asset.
const MAX_SLOTS: u64 = 1 << 22;

type Verdict = Result<(), Damage>;

fn within(index: u32, length: usize) -> bool {
    (index as usize) < length
}

fn distinct(indexes: impl Iterator<Item = u32>) -> bool {
    sorted(indexes).is_sorted_by(|a, b| a < b)
}

pub(super) fn check(blueprint: &Blueprint) -> Verdict {
    let Blueprint {
        schedule,
        kinds,
        entry_kinds,
        script,
        ..
    } = blueprint;
    require(
        entry_kinds.len() == schedule.entries().count()
            && entry_kinds.iter().all(|&kind| within(kind, kinds.len())),
        "an entry has no kind",
    )?;
    require(
        kinds.iter().all(|kind| !kind.name.is_empty()),
        "a kind has no name",
    )?;
    let mut checks = Soundness {
        blueprint,
        phases: blueprint.phases().count(),
        ids: Vec::new(),
    };
    checks.details()?;
    if script.is_empty() {
        return Ok(());
    }
    checks.ids = sorted(schedule.entries().map(|entry| entry.id));
    checks.declarations()?;
    checks.extras()?;
    script.exprs().try_for_each(|expr| checks.expr(expr))?;
    let mut actions = script.scopes().flat_map(|scope| script.actions_of(scope));
    actions.try_for_each(|action| checks.action(action))
}

struct Soundness<'a> {
    blueprint: &'a Blueprint,
    phases: usize,
    /// Of the entries in tables, in order.
    ids: Vec<u32>,
}

impl Soundness<'_> {
    fn is_in_table(&self, id: u32) -> bool {
        self.ids.binary_search(&id).is_ok()
    }

    fn declarations(&self) -> Verdict {
        let (script, kinds) = (&self.blueprint.script, self.blueprint.kinds.len());
        let tables = self.blueprint.schedule.tables.len();
        let slots = script.camps.iter().map(|camp| camp.slots);
        let slots = slots.filter(|&slots| slots <= crate::MAX_TICKETS);
        require(
            slots.map(u64::from).sum::<u64>() <= MAX_SLOTS,
            "it has more than 4,194,304 camp slots",
        )?;
        // These two are bare counts, so something that takes room in the file must stand behind them.
        let names = &self.blueprint.names;
        let actions = script.scopes().flat_map(|scope| script.actions_of(scope));
        require(
            script.labels as usize <= script.spawns.len().max(names.labels.len())
                && script.checkpoints as usize <= actions.count().max(names.checkpoints.len()),
            "it counts more labels or checkpoints than it has",
        )?;

        let named = || script.named_entries.iter();
        require(
            named().all(|entry| within(entry.kind, kinds) && !self.is_in_table(entry.id))
                && distinct(named().map(|entry| entry.id)),
            "a named entry has no kind, or another's id",
        )?;
        let boss_kinds = || script.bosses.iter().map(|boss| boss.kind);
        require(
            boss_kinds().all(|kind| within(kind, kinds)) && distinct(boss_kinds()),
            "a boss has no kind of its own",
        )?;
        let mut nexts = script.segments.iter().filter_map(|segment| segment.next);
        require(
            nexts.all(|next| within(next, script.segments.len())),
            "a segment's next does not exist",
        )?;
        for spawn in &script.spawns {
            let cast = match &spawn.cast {
                Cast::Table(table) => within(*table, tables),
                Cast::Named(squad) => {
                    !squad.is_empty() && squad.iter().all(|&entry| within(entry, named().len()))
                }
            };
            require(cast, "a spawn has nothing to give")?;
            (spawn.label).map_or(Ok(()), |label| self.subject(Subject::Label(label)))?;
            self.placement(&spawn.placement)?;
        }
        script.camps.iter().try_for_each(|camp| {
            require(within(camp.table, tables), "a camp has no table")?;
            self.placement(&camp.placement)
        })
    }

    fn extras(&self) -> Verdict {
        let script = &self.blueprint.script;
        let entries = || script.entry_extras.iter().map(|extras| extras.entry);
        let tables = || script.table_extras.iter().map(|extras| extras.table);
        let phases = || script.phase_extras.iter().map(|extras| extras.phase);
        require(
            entries().all(|id| self.is_in_table(id))
                && tables().all(|table| within(table, self.blueprint.schedule.tables.len()))
                && phases().all(|phase| within(phase, self.phases))
                && distinct(entries())
                && distinct(tables())
                && distinct(phases()),
            "extras belong to nothing, or stand twice",
        )?;
        let on_entries = script.entry_extras.iter().map(|extras| &extras.placement);
        let on_tables = script.table_extras.iter().map(|extras| &extras.placement);
        (on_entries.chain(on_tables)).try_for_each(|placement| self.placement(placement))
    }

    fn placement(&self, placement: &Placement) -> Verdict {
        let spots = placement.spots.is_none_or(|spots| match spots {
            SpotsRef::Game(set) => within(set, self.blueprint.schedule.spot_sets.len()),
            SpotsRef::Own(set) => within(set, self.blueprint.script.places.len()),
        });
        require(spots, "a spot set does not exist")?;
        require(
            !matches!(&placement.shape, Some(Shape::Offsets(offsets)) if offsets.is_empty()),
            "a list of offsets is empty",
        )
    }

    fn subject(&self, subject: Subject) -> Verdict {
        let exists = match subject {
            Subject::Label(label) => label < self.blueprint.script.labels,
            Subject::Phase(phase) => within(phase, self.phases),
            Subject::Camp(camp) => within(camp, self.blueprint.script.camps.len()),
            Subject::Kind(kind) => within(kind, self.blueprint.kinds.len()),
        };
        require(exists, "a label, phase, camp or kind does not exist")
    }

    fn expr(&self, expr: &Expr) -> Verdict {
        const UNBALANCED: &str = "an expression does not give one value";
        let script = &self.blueprint.script;
        let mut depth = 0usize;
        for &op in &expr.ops {
            depth = depth.checked_sub(op.arity()).ok_or(UNBALANCED)? + 1;
            require(depth <= Expr::MAX_DEPTH, "an expression is too deep")?;
            let exists = match op {
                Op::Signal(signal) => within(signal, script.signals.len()),
                Op::Reached(checkpoint) => checkpoint < script.checkpoints,
                Op::Inside(set) => within(set, script.places.len()),
                Op::Alive(it) | Op::Spawned(it) | Op::Dead(it) | Op::Health(it) => {
                    self.subject(it).is_ok()
                }
                _ => true,
            };
            require(exists, "an expression reads something that does not exist")?;
        }
        require(depth == 1, UNBALANCED)
    }

    fn action(&self, action: &Action) -> Verdict {
        let script = &self.blueprint.script;
        let exists = match *action {
            Action::Spawn(spawn) => within(spawn, script.spawns.len()),
            Action::Dismiss(subject) => self.subject(subject).is_ok(),
            Action::Emit(emit) => within(emit, script.emits.len()),
            Action::Set { signal, .. } => within(signal, script.signals.len()),
            Action::Weight { entry, .. } => self.is_in_table(entry),
            Action::Checkpoint(checkpoint) => checkpoint < script.checkpoints,
            Action::Goto(segment) => within(segment, script.segments.len()),
            Action::Scroll(_) | Action::If { .. } => true,
        };
        require(exists, "an action uses something that does not exist")
    }

    fn details(&self) -> Verdict {
        let Blueprint {
            kinds,
            script,
            details,
            names,
            ..
        } = self.blueprint;
        require(
            details.overrides.len() <= script.spawns.len()
                && details.emits.len() == script.emits.len()
                && (details.emits.iter()).all(|emit| within(emit.event, names.events.len())),
            "the details do not match the script",
        )?;
        let mut of_kinds = kinds.iter();
        let mut of_spawns = details.overrides.iter().zip(&script.spawns);
        let mut of_emits = details.emits.iter().zip(&script.emits);
        require(
            of_kinds.all(|kind| sound_properties(&kind.properties, 0, 0))
                && of_spawns.all(|(with, spawn)| sound_properties(with, spawn.values.len(), 0))
                && of_emits
                    .all(|(it, emit)| sound_properties(&it.properties, emit.values.len(), 0)),
            "a property is nested too deeply, or reads a value that does not exist",
        )
    }
}

fn sound_properties(properties: &[Property], values: usize, depth: usize) -> bool {
    (properties.iter()).all(|property| sound_value(&property.value, values, depth))
}

fn sound_value(value: &PropertyValue, values: usize, depth: usize) -> bool {
    let sound = |term: &Term| !matches!(*term, Term::Read(index) if !within(index, values));
    let may_nest = depth < PropertyValue::MAX_DEPTH;
    match value {
        PropertyValue::Scalar(_, term) => sound(term),
        PropertyValue::Draw { low, high, .. } => sound(low) && sound(high),
        PropertyValue::Text(_) | PropertyValue::Name(_) => true,
        PropertyValue::Vector(items) | PropertyValue::List(items) => {
            may_nest && (items.iter()).all(|item| sound_value(item, values, depth + 1))
        }
        PropertyValue::Record(fields) => may_nest && sound_properties(fields, values, depth + 1),
    }
}
