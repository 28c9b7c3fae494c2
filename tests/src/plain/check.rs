//! The load checks, each by brute force.

use wavesmith::{Entry, Phase, Schedule};

use super::spawn::{fits, passes_filter, room_under};
use super::{ONE, steps};

/// A failed load check, named as the runtime's `DirectorError` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Fault {
    TickRate,
    NoTables,
    ZeroWeight,
    DuplicateEntry,
    BadPhase,
    BadWindow,
    UnknownTable,
    UnknownSpots,
    EmptySpots,
    Overlap,
    ZeroCap,
    Unspawnable,
    BadRamp,
    BadLull,
    BadLine,
    BadCycle,
    BadJitter,
}

/// Each kind of fault that the schedule has.
pub fn faults(schedule: &Schedule) -> Vec<Fault> {
    let Schedule {
        tables,
        phases,
        lulls,
        cycles,
        spot_sets,
        ..
    } = schedule;
    let entries = || tables.iter().flat_map(|table| &table.entries);
    let any_phase = |test: &dyn Fn(&Phase) -> bool| phases.iter().any(test);
    let mut ids: Vec<u32> = entries().map(|entry| entry.id).collect();
    ids.sort_unstable();
    let spawning = || {
        let with_rate = phases
            .iter()
            .filter(|phase| phase.rate.from > 0 || phase.rate.to > 0);
        with_rate.filter_map(|phase| Some((phase, tables.get(phase.table as usize)?)))
    };
    let checks = [
        (Fault::TickRate, schedule.tick_rate == 0),
        (Fault::NoTables, !phases.is_empty() && tables.is_empty()),
        (
            Fault::ZeroWeight,
            tables
                .iter()
                .any(|table| table.entries.iter().all(|entry| entry.weight == 0)),
        ),
        (
            Fault::DuplicateEntry,
            ids.windows(2).any(|pair| pair[0] == pair[1]),
        ),
        (
            Fault::BadPhase,
            any_phase(&|phase| phase.end <= phase.start),
        ),
        (
            Fault::BadWindow,
            lulls.iter().any(|window| window.end <= window.start),
        ),
        (
            Fault::UnknownTable,
            any_phase(&|phase| phase.table as usize >= tables.len()),
        ),
        (
            Fault::UnknownSpots,
            entries()
                .filter_map(|entry| entry.spots)
                .any(|set| set as usize >= spot_sets.len()),
        ),
        (Fault::EmptySpots, spot_sets.iter().any(Vec::is_empty)),
        (Fault::Overlap, !schedule.allow_overlap && overlap(phases)),
        (
            Fault::ZeroCap,
            spawning().any(|(_, table)| table.cap == 0 || schedule.cap == 0),
        ),
        (
            Fault::Unspawnable,
            spawning().any(|(phase, table)| {
                !table
                    .entries
                    .iter()
                    .any(|entry| can_spawn(entry, phase, table.cap.min(schedule.cap)))
            }),
        ),
        (Fault::BadRamp, any_phase(&has_bad_ramp)),
        (Fault::BadLull, any_phase(&has_bad_lull)),
        (
            Fault::BadLine,
            entries().filter_map(|entry| entry.line).any(|line| {
                line.min == 0
                    || line.min > line.max
                    || line.max > 4096
                    || line.spread.iter().any(|&spread| spread < 0)
            }),
        ),
        (
            Fault::BadCycle,
            cycles.iter().any(|cycle| {
                cycle.length == 0 || cycle.length >= cycle.every || cycle.end <= cycle.start
            }),
        ),
        (
            Fault::BadJitter,
            any_phase(&|phase| !(0..ONE).contains(&phase.rate_jitter.into())),
        ),
    ];
    checks
        .into_iter()
        .filter(|&(_, failed)| failed)
        .map(|(fault, _)| fault)
        .collect()
}

fn overlap(phases: &[Phase]) -> bool {
    phases.iter().enumerate().any(|(index, later)| {
        phases[..index]
            .iter()
            .any(|earlier| earlier.start.max(later.start) < earlier.end.min(later.end))
    })
}

fn can_spawn(entry: &Entry, phase: &Phase, cap: u32) -> bool {
    entry.weight > 0
        && passes_filter(entry, phase)
        && entry.from < phase.end
        && fits(entry, room_under(cap, 0))
}

fn has_bad_ramp(phase: &Phase) -> bool {
    [&phase.rate, &phase.group, &phase.speed]
        .into_iter()
        .any(|ramp| ramp.from < 0 || ramp.to < 0 || steps(ramp).is_some_and(|steps| steps < 2))
}

fn has_bad_lull(phase: &Phase) -> bool {
    let lulls = [phase.on_clear, phase.after_spawns.map(|after| after.lull)];
    lulls.into_iter().flatten().any(|lull| lull.min > lull.max)
}
