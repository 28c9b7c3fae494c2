//! Points at the source text behind a reason: the cap that is full, the condition that is false.

use std::slice;

use wavesmith::authoring::preview::Preview;
use wavesmith::authoring::{Item, PhaseId};
use wavesmith::{Activity, CapOwner, Director, Reason, Status};
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::Mapped;

use super::{Label, Query};

/// `mapped` is the source of the status's activity.
pub(super) fn for_status(
    query: &Query<'_>,
    status: &Status,
    mapped: Option<&Mapped>,
) -> Vec<Label> {
    let Query {
        director, source, ..
    } = *query;
    let quoting = |prefix: &str, location: Option<Location>| {
        location.map(|location| Label {
            place: source.place(location),
            message: format!("{prefix} `{}`", source.quote(location)),
        })
    };
    let field = |prefix: &str, name: &str| quoting(prefix, mapped?.field(name));

    let mut labels = Vec::new();
    match (&status.reason, status.activity) {
        (Reason::Condition { false_parts, .. }, activity) => {
            let parts = false_parts
                .iter()
                .filter_map(|&part| mapped?.step(condition_field(activity), part));
            labels.extend(parts.map(|part| Label {
                place: source.place(part),
                message: format!("`{}` is false", source.quote(part)),
            }));
        }
        (&Reason::Cap { owner, .. }, _) => {
            let owner = cap_item(director, owner).and_then(|item| source.item(item));
            labels.extend(quoting(
                "the cap is",
                owner.and_then(|owner| owner.field("cap")),
            ));
        }
        (&Reason::Reserved(spawn), _) => {
            let spawn = source.item(Item::Spawn(spawn as usize));
            labels.extend(quoting("the room is for", spawn.map(|spawn| spawn.head)));
        }
        (Reason::Quiet(_), Activity::Phase(phase)) => {
            for item in active_lulls(director, phase) {
                labels.extend(quoting(
                    "it is kept quiet by",
                    source.item(item).map(|lull| lull.whole),
                ));
            }
        }
        (Reason::Resting(_), _) => {
            labels.extend(field("after spawns, it rests for", "after_spawns"));
            labels.extend(field("on clear, it rests for", "on_clear"));
        }
        (Reason::Charging, _) => labels.extend(field("its rate is", "rate")),
        (Reason::NoSpot, _) => labels.extend(field("it must be within", "near")),
        (Reason::NothingEligible, _) => labels.extend(field("it picks from", "table")),
        _ => {}
    }
    labels
}

/// The source map's name for the field that holds an activity's condition.
fn condition_field(activity: Activity) -> &'static str {
    match activity {
        Activity::Rule { .. } => "head",
        Activity::SegmentEnd(_) => "until",
        Activity::Stage { .. } => "when",
        _ => "while",
    }
}

/// The item that declares a cap.
fn cap_item(director: &Director, owner: CapOwner) -> Option<Item> {
    match owner {
        CapOwner::Segment(segment) => Some(Item::Segment(segment.index())),
        CapOwner::Table(table) => Some(Item::Table(table as usize)),
        CapOwner::Spawn(spawn) => Some(Item::Spawn(spawn as usize)),
        CapOwner::Entry(id) => {
            let mut tables = director.schedule().tables.iter().enumerate();
            tables.find_map(|(table, definition)| {
                let entry = definition.entries.iter().position(|entry| entry.id == id)?;
                Some(Item::Entry { table, entry })
            })
        }
        _ => Some(Item::Level),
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
