//! Going to another point of a level than the next tick.

use alloc::vec::Vec;
use core::mem;

use super::Director;
use super::recording::Call;
use crate::base::{Segment, to_count};
use crate::model::{Blueprint, Op, Spots};
use crate::play::script::segments::Jump;
use crate::play::tick;

impl Director {
    /// Goes back to the end of the tick that passed the last checkpoint, signals and
    /// [`now`](Self::now) included. Remove every member from the game: their tickets are stale, and
    /// those that were alive at the checkpoint come again on the next tick, a boss in its stage.
    ///
    /// Returns false, and changes nothing, if no checkpoint has been passed.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Fate, Spots};
    ///
    /// let level = compile("segment ridge { checkpoint ridge, spawn 1 ogre }");
    /// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// director.report(orders[0].ticket, Fate::Killed);
    ///
    /// assert!(director.restart_at_checkpoint());
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// assert_eq!(orders[0].kind, level.kind("ogre")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restart_at_checkpoint(&mut self) -> bool {
        self.record_call(|| Call::Restart);
        let Some(checkpoint) = &self.checkpoint else {
            return false;
        };
        let next_group = self.live.engine.next_group;
        let scene = (self.live.script.as_mut()).map(|state| mem::take(&mut state.scene));
        self.live.clone_from(checkpoint);
        self.live.engine.next_group = next_group;
        let director = &mut self.edit();
        director.state.scene = scene.unwrap_or_default();
        tick::restart(director);
        true
    }

    /// Enters a round of a segment on the next tick, as a `goto` would. Before the first tick, it
    /// starts the level there. Returns false, and changes nothing, if the level has no such segment, or
    /// the segment no such round. A `repeat` that is worked out in play is raised to reach the round.
    pub fn start_at(&mut self, segment: Segment, round: u32) -> bool {
        let def = self.level.blueprint();
        let exists = def.segments.has(segment)
            && most_rounds(def, segment).is_none_or(|rounds| round <= rounds.max(1));
        if exists {
            self.record_call(|| Call::StartAt(segment, round));
            self.edit().state.segments.jump = Some(Jump {
                segment,
                round: round.max(1),
                goes_on: false,
            });
        }
        exists
    }

    /// Runs so many ticks unseen, as if a player killed everything at once. Nothing is alive
    /// afterwards but orders that are announced and still to come, and the ticks' events are gone:
    /// [`progress`](Self::progress) says where the level is.
    /// It takes as long as running the ticks on which something happens.
    pub fn fast_forward(&mut self, ticks: u64, spots: &Spots<'_>) {
        self.record_spots(spots);
        self.record_call(|| Call::FastForward(ticks));
        let recorder = self.recorder.take();
        let (end, mut orders) = (self.now().saturating_add(ticks), Vec::new());
        self.despawn_all();
        while self.now() < end {
            self.tick(spots, &mut orders);
            for order in &orders {
                self.died(order.entry, order.count);
            }
            self.sleep_until(end);
        }
        if let Some(state) = &mut self.live.script {
            state.log.clear();
        }
        self.resume_recording(recorder);
    }
}

/// `None` if there is no limit, or it is not known until the segment starts.
fn most_rounds(def: &Blueprint, segment: Segment) -> Option<u32> {
    let Some(rounds) = def.rounds_of(segment) else {
        return Some(1);
    };
    match rounds.exact()?.ops[..] {
        [Op::Number(most)]
        | [
            Op::Number(_),
            Op::Number(most),
            Op::DrawWhole | Op::DrawFine,
        ] => Some(to_count(most)),
        _ => None,
    }
}
