//! The number that ties a save to its schedule.

use wavesmith::{Anchor, Entry, Phase, Schedule};

use super::stream::mix;
use super::{jitters, steps};

pub(super) fn fingerprint(schedule: &Schedule) -> u64 {
    let mut values = vec![
        schedule.tick_rate.into(),
        schedule.cap.into(),
        schedule.allow_overlap.into(),
        schedule.tables.len() as u64,
    ];
    for table in &schedule.tables {
        values.extend([table.cap.into(), table.entries.len() as u64]);
        table
            .entries
            .iter()
            .for_each(|entry| list_entry(entry, &mut values));
    }
    values.push(schedule.phases.len() as u64);
    schedule
        .phases
        .iter()
        .for_each(|phase| list_phase(phase, &mut values));
    values.push(schedule.lulls.len() as u64);
    values.extend(
        schedule
            .lulls
            .iter()
            .flat_map(|window| [window.start, window.end]),
    );
    if !schedule.cycles.is_empty() || !schedule.spot_sets.is_empty() || jitters(schedule) {
        list_extensions(schedule, &mut values);
    }
    values
        .into_iter()
        .fold(mix(2), |hash, value| mix(hash ^ value).wrapping_add(value))
}

fn bits(value: i32) -> u64 {
    value.cast_unsigned().into()
}

fn one_more(value: u32) -> u64 {
    1 + u64::from(value)
}

fn list_entry(entry: &Entry, values: &mut Vec<u64>) {
    values.extend([entry.id, entry.weight, entry.tags, entry.cost].map(u64::from));
    values.push(entry.from);
    let Some(line) = entry.line else {
        return values.push(0);
    };
    values.extend([one_more(line.min), line.max.into()]);
    values.extend((0..3).flat_map(|axis| [bits(line.direction[axis]), bits(line.spread[axis])]));
    values.push(bits(line.gap));
    values.push(match line.anchor {
        Anchor::Start => 0,
        Anchor::Centre => 1,
        Anchor::End => 2,
    });
}

fn list_phase(phase: &Phase, values: &mut Vec<u64>) {
    values.extend([
        phase.start,
        phase.end,
        phase.table as u64,
        phase.tag_filter.into(),
    ]);
    for ramp in [&phase.rate, &phase.group, &phase.speed] {
        values.extend([
            bits(ramp.from),
            bits(ramp.to),
            steps(ramp).map_or(0, one_more),
        ]);
    }
    match phase.after_spawns {
        Some(after) => values.extend([
            one_more(after.spawns),
            after.lull.min.into(),
            after.lull.max.into(),
        ]),
        None => values.push(0),
    }
    match phase.on_clear {
        Some(lull) => values.extend([one_more(lull.min), lull.max.into()]),
        None => values.push(0),
    }
}

fn list_extensions(schedule: &Schedule, values: &mut Vec<u64>) {
    values.extend([3, schedule.cycles.len() as u64]);
    for cycle in &schedule.cycles {
        values.extend([cycle.start, cycle.every, cycle.length, cycle.end]);
    }
    values.push(schedule.spot_sets.len() as u64);
    for set in &schedule.spot_sets {
        values.push(set.len() as u64);
        values.extend(set.iter().copied().map(u64::from));
    }
    let entries = schedule.tables.iter().flat_map(|table| &table.entries);
    values.extend(entries.map(|entry| entry.spots.map_or(0, |set| 1 + set as u64)));
    values.extend(schedule.phases.iter().map(|phase| bits(phase.rate_jitter)));
}
