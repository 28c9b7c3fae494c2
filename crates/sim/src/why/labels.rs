//! Points at the source text behind a reason: the cap that is full, the condition that is false.

use std::slice;

use wavesmith::authoring::preview::Preview;
use wavesmith::authoring::{Item, Op, PhaseId};
use wavesmith::{Activity, Director, Reason, Status};
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::Mapped;

use super::conditions::Condition;
use super::values::Values;
use super::{Label, Query, clearing, entries, fields, placements};

/// The labels of one answer, as they are gathered.
pub(super) struct Labels<'a> {
    pub(super) query: &'a Query<'a>,
    pub(super) values: Values<'a>,
    list: Vec<Label>,
}

impl Labels<'_> {
    pub(super) fn add(&mut self, at: Option<Location>, message: String) {
        let place = at.and_then(|at| self.query.source.place(at));
        let label = Label { place, message };
        if self.list.last() != Some(&label) {
            self.list.push(label);
        }
    }

    /// Quotes the text at a location, unless a label is about that text already.
    pub(super) fn quote(&mut self, prefix: &str, at: Option<Location>) {
        let mut places = self.list.iter().flat_map(|label| &label.place);
        if let Some(at) = at.filter(|&at| places.all(|place| place.location != at)) {
            self.add(
                Some(at),
                format!("{prefix} `{}`", self.query.source.quote(at)),
            );
        }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }
}

/// `mapped` is the source of the status's activity.
pub(super) fn for_status(
    query: &Query<'_>,
    status: &Status,
    mapped: Option<&Mapped>,
) -> Vec<Label> {
    let mut labels = Labels {
        query,
        values: Values::new(query.director),
        list: Vec::new(),
    };
    let is_running = !matches!(
        (&status.reason, status.activity),
        (Reason::Ended | Reason::Full, _) | (Reason::NotUntil(_), Activity::Phase(_))
    );
    if is_running {
        fields::add_own(&mut labels, status, mapped);
        add_cause(&mut labels, status, mapped);
        entries::add_labels(&mut labels, status);
    }
    if let Some(signals) = labels.values.signals() {
        labels.add(None, signals);
    }
    labels.list
}

fn add_cause(labels: &mut Labels<'_>, status: &Status, mapped: Option<&Mapped>) {
    let Query {
        director, source, ..
    } = *labels.query;
    let field = |name: &str| mapped?.field(name);
    match (&status.reason, status.activity) {
        (Reason::Condition { false_parts, .. }, activity) => {
            let condition = Condition::of(director.level().blueprint(), activity, mapped);
            for &part in false_parts {
                if let Some((at, text)) = condition.and_then(|it| it.false_part(labels, part)) {
                    labels.add(Some(at), text);
                }
            }
            let is_cleared =
                |&part: &usize| condition.is_some_and(|it| it.expr.ops[part] == Op::Cleared);
            if matches!(activity, Activity::SegmentEnd(_)) && false_parts.iter().any(is_cleared) {
                clearing::add_labels(labels);
            }
        }
        (Reason::NotCleared, _) => clearing::add_labels(labels),
        (&Reason::Cap { owner, .. }, _) => fields::add_cap(labels, owner),
        (&Reason::Reserved(spawn), _) => {
            let spawn = source.item(Item::Spawn(spawn as usize));
            labels.quote("the room is for", spawn.map(|spawn| spawn.head));
        }
        (Reason::Quiet(_), Activity::Phase(phase)) => {
            for item in active_lulls(director, phase) {
                labels.quote(
                    "it is kept quiet by",
                    source.item(item).map(|lull| lull.whole),
                );
            }
        }
        (Reason::Resting(_), _) => {
            labels.quote("after spawns, it rests for", field("after_spawns"));
            labels.quote("on clear, it rests for", field("on_clear"));
        }
        (Reason::Charging | Reason::Saving { .. }, _) => labels.quote("its rate is", field("rate")),
        (Reason::NoSpot, activity) => placements::add_labels(labels, activity),
        (Reason::NothingEligible, _) => labels.quote("it picks from", field("table")),
        _ => {}
    }
}

/// The lulls and cycles that keep a phase quiet at present.
fn active_lulls(director: &Director, phase: u32) -> impl Iterator<Item = Item> {
    let blueprint = director.level().blueprint();
    let own_segment = blueprint.phases[PhaseId::from_index(phase as usize)].segment;
    // Items are numbered across the level and all its segments, so every scope is visited. Only
    // the level and the phase's own segment have a time.
    let time_of = |clock| match clock {
        None => Some(director.now()),
        Some(_) => (clock == own_segment).then(|| director.progress().time),
    };

    let (mut quiet_lulls, mut quiet_cycles) = (Vec::new(), Vec::new());
    for clock in blueprint.clocks() {
        let ((lulls, cycles), time) = (blueprint.quiet_times_of(clock), time_of(clock));
        let is_quiet = |lulls, cycles| {
            time.is_some_and(|time| {
                Preview::new(1, lulls, cycles).is_wholly_quiet(time..time.saturating_add(1))
            })
        };
        quiet_lulls.extend(
            lulls
                .iter()
                .map(|lull| is_quiet(slice::from_ref(lull), &[])),
        );
        quiet_cycles.extend(
            cycles
                .iter()
                .map(|cycle| is_quiet(&[], slice::from_ref(cycle))),
        );
    }
    let lulls = (0..).map(Item::Window).zip(quiet_lulls);
    let cycles = (0..).map(Item::Cycle).zip(quiet_cycles);
    lulls
        .chain(cycles)
        .filter_map(|(item, is_quiet)| is_quiet.then_some(item))
}
