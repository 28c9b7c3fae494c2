//! The wire forms of a version 4 save. Fields after a `;` are derived, and are not written.

use super::{Damage, Reader, Wire, Writer, choices, records};
use crate::Ticket;
use crate::engine::pace::PhaseProgress;
use crate::play::ScriptStreams;
use crate::play::members::roster::{Heirloom, Heritage, Origin, Record, Wound};
use crate::play::members::tally::LabelState;
use crate::play::script::eval::Between;
use crate::play::script::frame::{BossRef, Frame, Owner};
use crate::play::script::log::{Replay, ReplayedEmit};
use crate::play::script::odometer::Odometer;
use crate::play::script::rules::RuleState;
use crate::play::script::segments::{Jump, SegmentState};
use crate::play::sources::camps::Slot;
use crate::play::sources::phases::PhaseState;
use crate::play::sources::runs::{Run, Spread};
use crate::random::{GroupStreams, PaceStreams, Stream};
use crate::save::scripted::Body;
use crate::save::snapshot::*;

records! {
    Body { 1: live, 2: checkpoint }
    Snapshot {
        1: now, 2: next_group, 3: begun, 4: finished, 5: pace_streams, 6: group_streams,
        7: script_streams, 8: entries, 9: signals, 10: focus, 11: reached, 12: odometer, 13: rules,
        14: course, 15: bosses, 16: runs, 17: next_serial, 18: reserved_for, 19: phases, 20: camps,
        21: records, 22: debts, 23: wounds, 24: heritage, 25: labels, 26: kinds_started,
        27: waiting, 28: replay, 29: cap,
    }
    PaceStreams { 1: timing, 2: jitters }
    GroupStreams { 1: picks, 2: positions, 3: forms, 4: spreads }
    ScriptStreams { 1: fields, 2: conditions, 3: salts, 4: batches, 5: groups, 6: camps }
    SavedEntry { 1: alive, 2: weight, 3: inherited }
    Odometer { 1: since, 2: base, 3: from, 4: to, 5: over }
    SavedRules { 1: frame, 2: salt, 3: states }
    RuleState { 1: due, 2: running, 3: left, 4: held }
    Frame { 1: began, 2: odometer, 3: round, 4: owner, 5: boss }
    Owner { 1: segment, 2: visit, 3: holds }
    BossRef { 1: ticket, 2: boss, 3: stage }
    Ticket { 1: group, 2: member, 3: count, 4: entry }
    SavedCourse { 1: current, 2: round, 3: rounds, 4: ends, 5: visits, 6: jump, 7: rules, 8: each }
    Jump { 1: segment, 2: round }
    SegmentState { 1: visit, 2: cap; load, phase_heads }
    SavedBoss { 1: rules, 2: ended, 3: killed, 4: started }
    SavedRun { 1: run, 2: values }
    Run {
        1: spawn, 2: serial, 3: frame, 4: left, 5: given, 6: due, 7: batch, 8: batches, 9: every,
        10: over, 11: speed, 12: cap, 13: paused, 14: stopped; heads, load, in_use
    }
    Between { 1: low, 2: high, 3: fine }
    Spread { 1: start, 2: length, 3: done }
    SavedPhase { 1: state, 2: progress, 3: computed }
    PhaseState { 1: started, 2: left, 3: stopped, 4: paused; heads }
    PhaseProgress { 1: charge, 2: need, 3: resume, 4: spawned, 5: open }
    SavedCamp { 1: stopped, 2: slots }
    Slot { 1: tries, 2: has_filled, 3: respawn, 4: last_death; members }
    Record { 1: ticket, 2: entry, 3: count, 4: origin, 5: born, 6: speed, 7: offset, 8: dismissed; next }
    Wound { 1: ticket, 2: share, 3: tick }
    Heritage { 1: until, 2: ids, 3: seen }
    Heirloom { 1: ticket, 2: alive }
    LabelState { 1: since, 2: started; unfinished, heads }
    Replay { 1: checkpoint, 2: emits }
    ReplayedEmit { 1: emit, 2: values }
}

choices! {
    Origin { 0: Run { slot, serial }, 1: Phase { phase, visit }, 2: Camp { camp, slot }, 3: Unknown }
}

/// Its seed and words, 8 bytes each: random numbers gain nothing from a variable length.
impl Wire for Stream {
    fn write(&self, out: &mut Writer<'_>) {
        out.bytes.extend(
            [self.seed]
                .iter()
                .chain(&self.words)
                .flat_map(|word| word.to_le_bytes()),
        );
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        let mut word = || input.array().map(u64::from_le_bytes);
        Ok(Self {
            seed: word()?,
            words: [word()?, word()?, word()?, word()?],
        })
    }
}
