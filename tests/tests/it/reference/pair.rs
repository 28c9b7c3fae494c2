//! The real director and the reference director, given the same calls.

use std::fmt::Debug;

use wavesmith::authoring::TableId;
use wavesmith::{Director, Event, Level, SpawnOrder, Spots};
use wavesmith_tests::levels::Call;
use wavesmith_tests::reference::{Model, Output, ReferenceDirector};

use super::observe;

/// `Err` describes the first difference.
pub type Agreement<T = ()> = Result<T, String>;

pub struct Pair<'a> {
    pub real: Director,
    reference: ReferenceDirector<'a>,
}

fn same<T: PartialEq + Debug>(what: &str, real: T, reference: T) -> Agreement {
    if real == reference {
        return Ok(());
    }
    Err(format!(
        "{what}\n     real: {real:?}\nreference: {reference:?}"
    ))
}

fn same_items<T: PartialEq + Debug>(what: &str, real: &[T], reference: &[T]) -> Agreement {
    let mut indexes = 0..real.len().max(reference.len());
    match indexes.find(|&index| real.get(index) != reference.get(index)) {
        Some(index) => same(
            &format!("{what} {index}"),
            real.get(index),
            reference.get(index),
        ),
        None => Ok(()),
    }
}

impl<'a> Pair<'a> {
    pub fn new(level: &Level, model: &'a Model, seed: u64) -> Self {
        Self {
            real: Director::from_level(level, seed),
            reference: ReferenceDirector::new(model, seed),
        }
    }

    pub fn call(&mut self, call: Call) -> Agreement {
        let (real, mut reports) = (&mut self.real, self.reference.reports());
        let what = "the answer to the last call";
        match call {
            Call::Report(ticket, fate) => same(
                what,
                real.report(ticket, fate),
                reports.report(ticket, fate),
            ),
            Call::Died { entry, count } => {
                same(what, real.died(entry, count), reports.died(entry, count))
            }
            Call::Health(ticket, percent) => same(
                what,
                real.report_health(ticket, percent, 100),
                reports.report_health(ticket, percent, 100),
            ),
            Call::Signal(signal, value) => same(
                what,
                real.set_signal(signal, value),
                reports.set_signal(signal, value),
            ),
            Call::Weight { entry, weight } => same(
                what,
                real.set_weight(entry, weight),
                reports.set_weight(entry, weight),
            ),
            Call::StartAt(segment, round) => same(
                what,
                real.start_at(segment, round),
                reports.start_at(segment, round),
            ),
            Call::Restart => same(
                what,
                real.restart_at_checkpoint(),
                self.reference.restart_at_checkpoint(),
            ),
            Call::Focus(focus) => {
                real.set_focus(focus);
                reports.set_focus(focus);
                Ok(())
            }
            Call::Adopt(kind, count, role) => same(
                what,
                real.adopt(kind, count, role),
                Ok(reports.adopt(kind, count, role)),
            ),
            Call::Foci(foci) => {
                real.set_foci(foci);
                reports.set_foci(foci);
                Ok(())
            }
            Call::SpotSet(set, spots) => {
                call.apply(real);
                reports.set_spot_set(set, spots);
                Ok(())
            }
            Call::DespawnAll => {
                real.despawn_all();
                reports.despawn_all();
                Ok(())
            }
        }
    }

    /// Gives `None` once the real director reaches a bound, which the reference director lacks.
    pub fn tick(
        &mut self,
        spots: &Spots<'_>,
        orders: &mut Vec<SpawnOrder>,
    ) -> Agreement<Option<Output>> {
        self.real.tick(spots, orders);
        if self
            .real
            .events()
            .iter()
            .any(|it| matches!(it, Event::Waiting { .. }))
        {
            return Ok(None);
        }
        let (real, reference) = (
            observe::output(&self.real, orders),
            self.reference.tick(spots),
        );
        same_items("event", &real.events, &reference.events)?;
        same("dismissed", &real.dismissed, &reference.dismissed)?;
        same_items("order", &real.orders, &reference.orders)?;
        Ok(Some(real))
    }

    pub fn compare_queries(&self, living: &[SpawnOrder]) -> Agreement {
        let (real, reference, level) = (&self.real, self.reference.queries(), self.real.level());
        same("now", real.now(), reference.now())?;
        same("head_count", real.head_count(), reference.head_count())?;
        same("load", real.load(), reference.load())?;
        same("cap", real.cap(), reference.cap())?;
        same("is_quiet", real.is_quiet(), reference.is_quiet())?;
        for (index, table) in (0..).zip(&level.schedule().tables) {
            same(
                "table_load",
                real.table_load(index),
                reference.table_load(TableId::from_index(index as usize)),
            )?;
            for entry in &table.entries {
                same(
                    "alive",
                    real.alive(entry.id).into(),
                    reference.alive(entry.id),
                )?;
                same("weight", real.weight(entry.id), reference.weight(entry.id))?;
            }
        }
        for signal in level.signals() {
            same(
                level.signal_name(signal),
                real.signal(signal),
                reference.signal(signal),
            )?;
        }
        for it in level.checkpoints() {
            same("reached", real.reached(it), reference.reached(it))?;
        }
        for camp in level.camps() {
            same(
                "camp_alive",
                real.camp_alive(camp),
                reference.camp_alive(camp.index()),
            )?;
            same(
                "camp_is_full",
                real.camp_is_full(camp),
                reference.camp_is_full(camp.index()),
            )?;
        }
        for order in living {
            let stage = real.stage(order.ticket).map(|stage| stage.index() as u32);
            same("stage", stage, reference.stage(order.ticket))?;
        }
        same("progress", observe::progress(real), reference.progress())
    }
}
