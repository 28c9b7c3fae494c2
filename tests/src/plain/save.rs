//! Saves of version 2 and 3.

use super::fingerprint::fingerprint;
use super::quiet::QuietCache;
use super::stream::Stream;
use super::{JITTERS, PlainDirector, Totals, jitters, scheduled_weights};

/// The size of one random stream in a save.
pub const STREAM_BYTES: usize = 44;

/// Why a save was refused, named as the runtime names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Refusal {
    Version,
    Mismatch,
    Length,
    Corrupt,
}

impl PlainDirector {
    /// The state as bytes.
    pub fn save(&self) -> Vec<u8> {
        let state = &self.state;
        let jitters = jitters(&self.schedule);
        let extended = jitters || state.weights != scheduled_weights(&self.schedule);
        let mut bytes = Vec::new();
        bytes.extend(u32::to_le_bytes(if extended { 3 } else { 2 }));
        bytes.extend(fingerprint(&self.schedule).to_le_bytes());
        bytes.extend(state.now.to_le_bytes());
        bytes.extend(state.next_group.to_le_bytes());
        for phase in &state.phases {
            bytes.extend(phase.charge.to_le_bytes());
            bytes.extend(phase.spawned.to_le_bytes());
            bytes.push(phase.open.into());
            bytes.extend(phase.resume.to_le_bytes());
        }
        bytes.extend(
            state
                .alive
                .iter()
                .flatten()
                .flat_map(|alive| alive.to_le_bytes()),
        );
        state.streams[..JITTERS]
            .iter()
            .for_each(|stream| write_stream(stream, &mut bytes));
        if extended {
            bytes.extend(
                state
                    .weights
                    .iter()
                    .flatten()
                    .flat_map(|weight| weight.to_le_bytes()),
            );
        }
        if jitters {
            bytes.extend(
                state
                    .phases
                    .iter()
                    .flat_map(|phase| phase.jittered_need.to_le_bytes()),
            );
            write_stream(&state.streams[JITTERS], &mut bytes);
        }
        bytes
    }

    /// Takes the state from a save, or changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let mut reader = Reader(bytes);
        let jitters = jitters(&self.schedule);
        let version = reader.u32()?;
        if version != 2 && version != 3 {
            return Err(Refusal::Version);
        }
        if reader.u64()? != fingerprint(&self.schedule) {
            return Err(Refusal::Mismatch);
        }
        if version == 2 && jitters {
            return Err(Refusal::Version);
        }
        let mut state = self.state.clone();
        state.now = reader.u64()?;
        state.next_group = reader.u32()?;
        for phase in &mut state.phases {
            phase.charge = reader.u64()?;
            phase.spawned = reader.u32()?;
            phase.open = reader.flag()?;
            phase.resume = reader.u64()?;
        }
        reader.counts(&mut state.alive)?;
        for stream in &mut state.streams[..JITTERS] {
            *stream = reader.stream()?;
        }
        state.weights = scheduled_weights(&self.schedule);
        if version == 3 {
            reader.counts(&mut state.weights)?;
        }
        if jitters {
            for (own, phase) in state.phases.iter_mut().zip(&self.schedule.phases) {
                own.jittered_need = reader.u64()?;
                if phase.rate_jitter == 0 && own.jittered_need != 0 {
                    return Err(Refusal::Corrupt);
                }
            }
            state.streams[JITTERS] = reader.stream()?;
        }
        if !reader.0.is_empty() {
            return Err(Refusal::Length);
        }
        self.totals = Totals::count(&self.schedule, &state);
        self.quiet = QuietCache::default();
        self.state = state;
        Ok(())
    }
}

fn write_stream(stream: &Stream, bytes: &mut Vec<u8>) {
    bytes.extend(1u32.to_le_bytes());
    bytes.extend(stream.seed.to_le_bytes());
    bytes.extend(stream.words.iter().flat_map(|word| word.to_le_bytes()));
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Refusal> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Refusal::Length)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn u32(&mut self) -> Result<u32, Refusal> {
        self.take().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64, Refusal> {
        self.take().map(u64::from_le_bytes)
    }

    fn flag(&mut self) -> Result<bool, Refusal> {
        match self.take()? {
            [0] => Ok(false),
            [1] => Ok(true),
            _ => Err(Refusal::Corrupt),
        }
    }

    fn counts(&mut self, tables: &mut [Vec<u32>]) -> Result<(), Refusal> {
        for count in tables.iter_mut().flatten() {
            *count = self.u32()?;
        }
        Ok(())
    }

    fn stream(&mut self) -> Result<Stream, Refusal> {
        let (layout, seed) = (self.u32()?, self.u64()?);
        let words = [self.u64()?, self.u64()?, self.u64()?, self.u64()?];
        if layout != 1 || words == [0; 4] {
            return Err(Refusal::Corrupt);
        }
        Ok(Stream { seed, words })
    }
}
