//! Carries a running director over to an edited level: its snapshot is renumbered by name, revived
//! in the new level, and then brought up to date with what the edit changed.

mod matching;
mod refresh;
mod renumber;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use self::matching::Matching;
use crate::director::Moment;
use crate::play::Game;
use crate::save::snapshot::Snapshot;
use crate::{Director, Level, Source, SpawnOrder, save};

/// Something that [`Director::reload`] could not carry over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum Loss {
    #[error("the kind `{kind}` no longer spawns, so its {count} living are not counted any more")]
    Members { kind: String, count: u64 },
    #[error("the running segment `{name}` is gone, so the one in its place begins")]
    Segment { name: String },
    #[error("the unfinished `{name}` is gone")]
    Spawn { name: String },
    #[error("the boss `{name}` or its stage is gone, so its rules have stopped")]
    Boss { name: String },
    #[error("the camp `{name}` is gone")]
    Camp { name: String },
    #[error("the signal `{name}` is gone")]
    Signal { name: String },
    #[error("the checkpoint `{name}` is gone, so there is none to restart from")]
    Checkpoint { name: String },
    #[error(
        "a new rule or action of {place} is timed before the present, and does not run this time"
    )]
    Missed { place: String },
    #[error("the tick rate changed from {from} to {to}, and the clock kept its count of ticks")]
    TickRate { from: u32, to: u32 },
    #[error("the level starts over, because {cause}")]
    Everything { cause: &'static str },
}

impl Director {
    /// Goes on with an edited level. The clock, what is alive, signals, weights and the place in
    /// the level are kept, matched by name, and the game's tickets stay valid. A changed count,
    /// gap, cap or time applies at once.
    ///
    /// Handles such as [`Kind`](crate::Kind) and entry ids may have moved: look them up again, and
    /// pass kept orders to [`refresh_order`](Self::refresh_order).
    /// Returns what could not be carried over.
    ///
    #[doc = crate::example::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 5 grunt { every: 1s }"), 42);
    /// director.tick(&Spots::EMPTY, &mut Vec::new());
    ///
    /// let losses = director.reload(&compile("spawn 9 grunt { every: 1s }"));
    /// assert!(losses.is_empty());
    /// assert_eq!((director.head_count(), director.progress().remaining), (1, 9));
    /// ```
    pub fn reload(&mut self, level: &Level) -> Vec<Loss> {
        let (old, was_plain) = (self.level.clone(), self.live.play.is_none());
        let matching = Matching::new(&old, level);
        let mut losses = Vec::new();
        if old.tick_rate() != level.tick_rate() {
            losses.push(Loss::TickRate {
                from: old.tick_rate(),
                to: level.tick_rate(),
            });
        }
        let mut game = self.game();
        game.settle_reports();
        let snapshot = Snapshot::of(game.view());
        let mut live = match carry(snapshot, &matching, &mut losses) {
            Ok(live) => live,
            Err(cause) => {
                *self = Self::from_level(level, self.live.state.group_streams.picks.seed);
                return alloc::vec![Loss::Everything { cause }];
            }
        };
        // A plain ticket names its entry by id, so it needs no record as long as the ids stay.
        let ids_stay = |play: &mut Box<crate::play::Play>| {
            play.roster
                .heritage
                .ids
                .iter()
                .all(|&[id, entry]| level.plan().entries[entry as usize].id == id)
        };
        live.play
            .take_if(|play| was_plain && !level.is_scripted() && ids_stay(play));

        let checkpoint = save::checkpoint_of(self).and_then(|snapshot| {
            let index = snapshot.replay.as_ref()?.checkpoint;
            if matching.checkpoints.get(index).is_none() {
                losses.push(Loss::Checkpoint {
                    name: old.checkpoint_name(crate::Checkpoint(index)).into(),
                });
                return None;
            }
            carry(snapshot, &matching, &mut Vec::new())
                .ok()
                .map(Box::new)
        });
        *self = Self {
            level: level.clone(),
            live,
            checkpoint,
        };
        losses.dedup();
        losses
    }

    /// Brings the `kind`, `entry` and `source` of an order that the game has kept up to date after a
    /// [`reload`](Self::reload). Returns false, and changes nothing, if its members no longer count.
    pub fn refresh_order(&self, order: &mut SpawnOrder) -> bool {
        let (plan, ticket) = (self.level.plan(), order.ticket);
        let found = match self.view() {
            None => plan
                .ids
                .index(ticket.entry)
                .map(|entry| (entry, order.source)),
            Some(view) => match view.living(ticket) {
                Some(record) => Some((record.entry as usize, view.source_of(record.origin))),
                None => (view
                    .play
                    .roster
                    .heritage
                    .entry_of(ticket, view.state.next_group))
                .map(|entry| (entry as usize, Source::Unknown)),
            },
        };
        let Some((entry, source)) = found else {
            return false;
        };
        (order.kind, order.entry, order.source) =
            (plan.entries[entry].kind, plan.entries[entry].id, source);
        true
    }
}

fn carry(
    old: Snapshot,
    matching: &Matching<'_>,
    losses: &mut Vec<Loss>,
) -> Result<Moment, &'static str> {
    let (new, old_spawns) = renumber::renumber(&old, matching, losses);
    new.check(matching.new)?;
    let mut moment = new.revive(matching.new);
    if let Some(play) = &mut moment.play {
        Game::new(matching.new, &mut moment.state, play).refresh(matching, &old_spawns, losses);
    }
    Ok(moment)
}
