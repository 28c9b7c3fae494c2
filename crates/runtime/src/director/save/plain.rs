//! Versions 2 and 3: fixed-width and little-endian, byte for byte those of `pfx_core`.

use alloc::vec::Vec;

use super::{DIRECTOR_PLAIN_VERSION, DIRECTOR_VERSION};
use crate::api::DirectorError;
use crate::base::random::Stream;
use crate::engine::pace::PhaseProgress;
use crate::engine::state::EngineState;
use crate::engine::timeline::Timeline;
use crate::level::Level;

const STREAM_VERSION: u32 = 1;

pub(super) fn has_jitter(level: &Level) -> bool {
    level
        .schedule()
        .phases
        .iter()
        .any(|phase| phase.rate_jitter != 0)
}

pub(super) fn write(level: &Level, state: &EngineState, out: &mut impl Extend<u8>) {
    let (plan, jitters) = (level.plan(), has_jitter(level));
    let extended = jitters || state.ledger.is_reweighted(plan);
    let phases = || state.root.progress(&plan.root, state.now);
    let (entries, streams) = (state.ledger.entries(), &state.group_streams);

    out.extend(
        if extended {
            DIRECTOR_VERSION
        } else {
            DIRECTOR_PLAIN_VERSION
        }
        .to_le_bytes(),
    );
    out.extend(level.fingerprint().to_le_bytes());
    out.extend(state.now.to_le_bytes());
    out.extend(state.next_group.to_le_bytes());
    for phase in phases() {
        out.extend(phase.charge.to_le_bytes());
        out.extend(phase.spawned.to_le_bytes());
        out.extend([phase.open.into()]);
        out.extend(phase.resume.to_le_bytes());
    }
    out.extend(entries.iter().flat_map(|entry| entry.alive.to_le_bytes()));
    for stream in [
        state.pace_streams.timing,
        streams.picks,
        streams.positions,
        streams.forms,
        streams.spreads,
    ] {
        write_stream(&stream, out);
    }
    if extended {
        out.extend(entries.iter().flat_map(|entry| entry.weight.to_le_bytes()));
    }
    if jitters {
        out.extend(phases().flat_map(|phase| phase.need.to_le_bytes()));
        write_stream(&state.pace_streams.jitters, out);
    }
}

fn write_stream(stream: &Stream, out: &mut impl Extend<u8>) {
    out.extend(STREAM_VERSION.to_le_bytes());
    out.extend(stream.seed.to_le_bytes());
    out.extend(stream.words.iter().flat_map(|word| word.to_le_bytes()));
}

/// `bytes` are those after the version.
pub(super) fn read(
    level: &Level,
    version: u32,
    bytes: &[u8],
) -> Result<EngineState, DirectorError> {
    let mut input = Input {
        bytes,
        damage: None,
    };
    if input.u64()? != level.fingerprint() {
        return Err(DirectorError::Mismatch);
    }
    let (plan, jitters) = (level.plan(), has_jitter(level));
    input.require(
        version == DIRECTOR_VERSION || !jitters,
        "version 2 cannot hold this level's jitter",
    );

    let mut state = EngineState::new(plan, 0);
    state.now = input.u64()?;
    state.next_group = input.u32()?;
    let mut phases = level
        .schedule()
        .phases
        .iter()
        .map(|_| input.progress())
        .collect::<Result<Vec<_>, _>>()?;
    for index in 0..plan.entries.len() {
        state.ledger.add(plan, index, input.u32()?);
    }
    let streams = &mut state.group_streams;
    for stream in [
        &mut state.pace_streams.timing,
        &mut streams.picks,
        &mut streams.positions,
        &mut streams.forms,
        &mut streams.spreads,
    ] {
        *stream = input.stream()?;
    }
    if version == DIRECTOR_VERSION {
        for index in 0..plan.entries.len() {
            state.ledger.set_weight(plan, index, input.u32()?);
        }
        if jitters {
            for (progress, phase) in phases.iter_mut().zip(&level.schedule().phases) {
                progress.need = input.u64()?;
                input.require(
                    progress.need == 0 || phase.rate_jitter != 0,
                    "a phase without jitter has a need",
                );
            }
            state.pace_streams.jitters = input.stream()?;
        }
    }
    input.finish()?;
    state.root = Timeline::resume(&plan.root, state.now, phases.into_iter());
    Ok(state)
}

struct Input<'a> {
    bytes: &'a [u8],
    /// Held back until the end, since a wrong length is the better explanation of it.
    damage: Option<&'static str>,
}

impl Input<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], DirectorError> {
        let (taken, rest) = self
            .bytes
            .split_first_chunk()
            .ok_or(DirectorError::Length)?;
        self.bytes = rest;
        Ok(*taken)
    }

    fn u32(&mut self) -> Result<u32, DirectorError> {
        self.take().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64, DirectorError> {
        self.take().map(u64::from_le_bytes)
    }

    fn require(&mut self, is_valid: bool, cause: &'static str) {
        self.damage = self.damage.or((!is_valid).then_some(cause));
    }

    fn progress(&mut self) -> Result<PhaseProgress, DirectorError> {
        let (charge, spawned, [open], resume) =
            (self.u64()?, self.u32()?, self.take()?, self.u64()?);
        self.require(open <= 1, "a phase's open flag is neither 0 nor 1");
        Ok(PhaseProgress {
            charge,
            need: 0,
            resume,
            spawned,
            open: open == 1,
        })
    }

    fn stream(&mut self) -> Result<Stream, DirectorError> {
        let version = self.u32()?;
        let stream = Stream {
            seed: self.u64()?,
            words: [self.u64()?, self.u64()?, self.u64()?, self.u64()?],
        };
        self.require(
            version == STREAM_VERSION,
            "a random stream has an unknown version",
        );
        self.require(!stream.is_stuck(), "a random stream is all zeros");
        Ok(stream)
    }

    fn finish(self) -> Result<(), DirectorError> {
        if !self.bytes.is_empty() {
            return Err(DirectorError::Length);
        }
        self.damage
            .map_or(Ok(()), |cause| Err(DirectorError::Corrupt { cause }))
    }
}
