//! Going on with an edited level.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::Director;
use crate::api::{Loss, Source, SpawnOrder};
use crate::level::Level;
use crate::play::Snapshot;
use crate::play::members::{living, reports};
use crate::play::reload::{Edit, Matching, carry};

impl Director {
    /// Goes on with an edited level. The clock, what is alive, signals, weights and the place in
    /// the level are kept, matched by name, and the game's tickets stay valid. A changed count,
    /// gap, cap or time applies at once.
    ///
    /// Handles such as [`Kind`](crate::Kind) and entry ids may have moved: look them up again, and
    /// pass kept orders to [`refresh_order`](Self::refresh_order).
    /// Returns what could not be carried over.
    ///
    #[doc = crate::base::example!()]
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
        let losses = self.carry_over(
            level,
            Edit::Reload,
            self.level.fingerprint() == level.fingerprint(),
        );
        self.record_new_level();
        losses
    }

    /// `plays_alike` says that the two levels have one fingerprint.
    pub(super) fn carry_over(&mut self, level: &Level, edit: Edit, plays_alike: bool) -> Vec<Loss> {
        let (old, was_plain) = (self.level.clone(), self.live.script.is_none());
        let matching = Matching::new(old.compiled(), level.compiled(), edit);
        let mut losses = Vec::new();
        if old.tick_rate() != level.tick_rate() {
            losses.push(Loss::TickRate {
                from: old.tick_rate(),
                to: level.tick_rate(),
            });
        }
        let director = &mut self.edit();
        reports::assign_deaths(director);
        let mut live = match carry(
            &Snapshot::of(director.view()),
            &matching,
            plays_alike,
            &mut losses,
        ) {
            Ok(live) => live,
            Err(cause) => {
                self.take_state(Self::from_level(
                    level,
                    self.live.engine.group_streams.picks.seed,
                ));
                return vec![Loss::Everything { cause }];
            }
        };
        // A plain ticket names its entry by id, so it needs no record as long as the ids stay.
        live.script.take_if(|state| {
            was_plain && !level.is_scripted() && state.roster.untracked.ids_match(level.plan())
        });

        let checkpoint = self.checkpoint_snapshot().and_then(|snapshot| {
            let checkpoint = snapshot.replay.as_ref()?.checkpoint;
            if matching.checkpoints.get(checkpoint).is_none() {
                losses.push(Loss::Checkpoint {
                    name: old.checkpoint_name(checkpoint).into(),
                });
                return None;
            }
            carry(&snapshot, &matching, plays_alike, &mut Vec::new())
                .ok()
                .map(Box::new)
        });
        self.take_state(Self::with_state(level, live, checkpoint));
        losses.dedup();
        losses
    }

    /// Brings the `kind`, `entry` and `source` of an order that the game has kept up to date after a
    /// [`reload`](Self::reload). Returns false, and changes nothing, if its members no longer count.
    pub fn refresh_order(&self, order: &mut SpawnOrder) -> bool {
        let Some(entry) = self
            .entry_of(order.ticket)
            .map(|it| self.level.compiled().entry(it))
        else {
            return false;
        };
        (order.kind, order.entry) = (entry.kind, entry.id);
        if let Some(view) = self.view() {
            order.source =
                living(view, order.ticket).map_or(Source::Unknown, |it| it.origin.source(view));
        }
        true
    }
}
