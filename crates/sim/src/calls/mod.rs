//! A game's calls to the director, read from JSON lines.

mod call;
mod json;
mod references;
mod signal_value;
mod whole;

use wavesmith::Level;

pub(crate) use call::{Call, Corners};
pub(crate) use references::{Name, TicketRef};

/// A tick's saves are all held in memory at once.
const MAX_SAVES_PER_TICK: usize = 100;

/// What a game told its director, and when.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls(pub(crate) Vec<TimedCall>);

/// What a file that a director recorded says of itself. It replays a whole game, so it needs no seed or player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The game's seed.
    pub seed: u64,
    /// Its first tick. Like every tick of the file, it counts the game's steps.
    pub start: u64,
    /// The tick after its last.
    pub end: u64,
}

/// Why a file of calls could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct CallsError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl CallsError {
    fn on_line(line: usize, cause: String) -> Self {
        Self {
            line,
            column: 1,
            cause,
        }
    }
}

#[derive(Clone, Debug, Eq)]
pub(crate) struct TimedCall {
    pub(crate) tick: u64,
    pub(crate) line: usize,
    pub(crate) call: Call,
}

/// Ignores the line number, which is only for error messages.
impl PartialEq for TimedCall {
    fn eq(&self, other: &Self) -> bool {
        (self.tick, &self.call) == (other.tick, &other.call)
    }
}

impl Calls {
    /// Reads one JSON object after another. They may come in any order of ticks; those of one tick
    /// keep the order in which they are written.
    pub fn parse(text: &str) -> Result<Self, CallsError> {
        let mut calls = json::read(text)?;
        calls.sort_by_key(|call| call.tick);
        for of_a_tick in calls.chunk_by(|a, b| a.tick == b.tick) {
            let mut saves = of_a_tick
                .iter()
                .filter(|timed| timed.call == Call::Save(true));
            if let Some(extra) = saves.nth(MAX_SAVES_PER_TICK) {
                let cause = format!("a tick may have at most {MAX_SAVES_PER_TICK} saves");
                return Err(CallsError::on_line(extra.line, cause));
            }
        }
        Ok(Self(calls))
    }

    /// How many calls belong to `tick` or a later one.
    pub fn count_from(&self, tick: u64) -> usize {
        self.0.len() - self.0.partition_point(|call| call.tick < tick)
    }

    /// Whether any call takes a member out of the game.
    pub fn report_deaths(&self) -> bool {
        self.0.iter().any(|timed| {
            matches!(
                timed.call,
                Call::Died { .. }
                    | Call::Killed { .. }
                    | Call::Despawned { .. }
                    | Call::Start { .. }
            )
        })
    }

    pub(crate) fn use_tickets(&self) -> bool {
        let by_ticket = |call: &Call| {
            matches!(
                call,
                Call::Killed { .. }
                    | Call::Despawned { .. }
                    | Call::Unplaced { .. }
                    | Call::Split { .. }
                    | Call::Adopt { .. }
                    | Call::Restore(_)
            )
        };
        self.0.iter().any(|timed| by_ticket(&timed.call))
    }

    /// What its first line says, if a director recorded it.
    pub fn recording(&self) -> Option<Recording> {
        let first = self.0.first()?;
        let Call::Start { seed, .. } = first.call else {
            return None;
        };
        // A game that crashed wrote no `end`, and the tick after its last call may not have run.
        let last = self.0.last()?;
        let has_end = matches!(last.call, Call::End { .. });
        Some(Recording {
            seed,
            start: first.tick,
            end: last.tick.saturating_add((!has_end).into()),
        })
    }

    /// Whether some part of it was recorded with this level.
    pub fn is_recording_of(&self, level: &Level) -> bool {
        let mut calls = self.0.iter();
        calls.any(|it| matches!(it.call, Call::Start { level: recorded, .. } if recorded.0 == level.fingerprint()))
    }

    /// What the game did apart from killing, up to the first call that moves or empties the level; and that call's tick.
    pub(crate) fn without_the_player(&self) -> (Self, Option<u64>) {
        let is_jump = |it: &&TimedCall| {
            matches!(
                it.call,
                Call::Restart(true)
                    | Call::Restore(_)
                    | Call::FastForward(_)
                    | Call::DespawnAll(true)
            )
        };
        let is_kept = |it: &&TimedCall| {
            !matches!(
                it.call,
                Call::Start { .. }
                    | Call::End { .. }
                    | Call::Save(_)
                    | Call::Died { .. }
                    | Call::Killed { .. }
                    | Call::Despawned { .. }
                    | Call::Unplaced { .. }
                    | Call::Split { .. }
                    | Call::Health { .. }
            )
        };
        let kept = self.0.iter().take_while(|it| !is_jump(it)).filter(is_kept);
        (
            Self(kept.cloned().collect()),
            self.0.iter().find(is_jump).map(|it| it.tick),
        )
    }

    /// Whether the simulated game has to take its counts from the director, because members come and go unseen.
    pub(crate) fn hide_members(&self) -> bool {
        self.0.iter().any(|it| {
            matches!(
                it.call,
                Call::Start { .. } | Call::Restore(_) | Call::FastForward(_)
            )
        })
    }

    /// Keeps the calls that belong to `level`, and finds the first that names something which it lacks.
    pub(crate) fn for_level(mut self, level: &Level) -> Result<Self, CallsError> {
        self.keep_last_part_of(level)?;
        let errors = (self.0.iter())
            .filter_map(|it| Some(CallsError::on_line(it.line, it.call.check(level).err()?)));
        errors.min_by_key(|error| error.line).map_or(Ok(self), Err)
    }

    /// A game that reloads its level starts a new part of the file each time.
    fn keep_last_part_of(&mut self, level: &Level) -> Result<(), CallsError> {
        let starts = self
            .0
            .iter()
            .enumerate()
            .filter_map(|(place, it)| match &it.call {
                Call::Start { level, .. } => Some((place, level.0)),
                _ => None,
            });
        let starts: Vec<_> = starts.collect();
        let Some(&(last, recorded)) = starts.last() else {
            return Ok(());
        };
        let Some(part) = starts.iter().rposition(|it| it.1 == level.fingerprint()) else {
            let cause = format!(
                "this is a recording of another level, or of this one before an edit: its fingerprint is {recorded:016x}, \
                 and the level's is {:016x}",
                level.fingerprint()
            );
            return Err(CallsError::on_line(self.0[last].line, cause));
        };
        if let Some(&(next, _)) = starts.get(part + 1) {
            self.0[next].call = Call::End { checksum: None };
            self.0.truncate(next + 1);
        }
        self.0.drain(..starts[part].0);
        Ok(())
    }
}
