//! What a game tells its director.

use super::Director;
use super::recording::Call;
use crate::api::{AdoptError, Fate, Role, Ticket};
use crate::base::{EntryIndex, Kind, Ratio, Signal};
use crate::play::changes;
use crate::play::members::{adoption, reports};

impl Director {
    /// Reports that `count` members of an entry were killed, oldest first. Returns how many that
    /// removed: at most those alive, and 0 for an unknown id.
    #[inline]
    pub fn died(&mut self, entry: u32, count: u32) -> u32 {
        if self.is_plain_and_unrecorded()
            && let Some(index) = self.level.plan().ids.small(entry)
        {
            return self.died_plain(index, count);
        }
        self.died_otherwise(entry, count)
    }

    #[inline]
    fn died_plain(&mut self, index: usize, count: u32) -> u32 {
        let plan = self.level.plan();
        let removed = self.live.engine.ledger.remove(plan, index, count);
        if removed > 0 {
            self.live.engine.note_change();
        }
        removed
    }

    /// Out of line, so that `died` is small enough to inline into a game's loop.
    #[inline(never)]
    fn died_otherwise(&mut self, entry: u32, count: u32) -> u32 {
        self.record_call(|| Call::Died { entry, count });
        match self.level.plan().ids.index(entry) {
            Some(index) if self.live.script.is_none() => self.died_plain(index, count),
            Some(index) if self.live.engine.ledger.entries()[index].alive > 0 => {
                reports::died(&mut self.edit(), EntryIndex::from_index(index), count)
            }
            _ => 0,
        }
    }

    /// Reports what became of one member of an order. Returns false, and changes nothing, if the
    /// ticket is stale: all its members are gone, or it is from before a restart.
    ///
    /// A plain schedule keeps no record of its orders until the first report. From then on, its
    /// saves have version 4.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Fate, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 1 slime"), 42);
    /// let mut orders = Vec::new();
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// let slime = orders[0].ticket;
    ///
    /// director.report(slime, Fate::Split(3));
    /// assert!(director.report(slime, Fate::Killed));
    /// assert_eq!(director.report_all(slime, Fate::Despawned), 2);
    /// assert!(!director.report(slime, Fate::Killed), "none is left");
    /// ```
    #[inline]
    pub fn report(&mut self, ticket: Ticket, fate: Fate) -> bool {
        self.record_call(|| Call::Report {
            ticket,
            fate,
            all: false,
        });
        reports::report(&mut self.edit_asleep(), ticket, fate, 1) > 0
    }

    /// As [`report`](Self::report), for every living member of an order. Returns how many there were.
    pub fn report_all(&mut self, ticket: Ticket, fate: Fate) -> u32 {
        self.record_call(|| Call::Report {
            ticket,
            fate,
            all: true,
        });
        reports::report(&mut self.edit_asleep(), ticket, fate, u32::MAX)
    }

    /// Reports the health of an order's members, for `health(x)`. It stands until a report on a
    /// later tick; of several on one tick, the lowest does. Returns false if it was of no use: the
    /// ticket is stale, or the level is a plain schedule.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let level = compile(
    ///     "spawn 1 ogre
    ///      boss ogre { stage calm {}, stage angry when health(ogre) <= 50% {} }",
    /// );
    /// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// let ogre = orders[0];
    /// director.tick(&Spots::EMPTY, &mut orders);
    ///
    /// director.report_health(ogre.ticket, 120, 300);
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// assert_eq!(director.stage(ogre.ticket), Some(level.stage(ogre.kind, "angry")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn report_health(&mut self, ticket: Ticket, current: u32, max: u32) -> bool {
        self.record_call(|| Call::Health {
            ticket,
            current,
            max,
        });
        let share = Ratio::new(current.min(max).into(), max.into());
        self.level.is_scripted() && reports::report_health(&mut self.edit(), ticket, share)
    }

    /// Reports that every living member has despawned, as when a scene is unloaded.
    pub fn despawn_all(&mut self) {
        self.record_call(|| Call::DespawnAll);
        if self.live.script.is_some() {
            return reports::remove_all(&mut self.edit(), false);
        }
        let (plan, engine) = (self.level.plan(), &mut self.live.engine);
        for entry in 0..plan.entries.len() {
            engine.ledger.remove(plan, entry, u32::MAX);
        }
        engine.note_change();
    }

    /// Changes an entry's weight from the next tick on, and returns the one it had; `None` if no
    /// table has that id, or if the level gives it a `live` weight. The [`schedule`](Self::schedule) keeps its own.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::Director;
    ///
    /// let level = compile("table horde { entry grunt, entry brute { weight: 2 } }");
    /// let brute = level.entry("horde", "brute")?;
    /// let mut director = Director::from_level(&level, 42);
    /// assert_eq!(director.set_weight(brute, 0), Some(2));
    /// assert_eq!(director.weight(brute), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_weight(&mut self, entry: u32, weight: u32) -> Option<u32> {
        self.record_call(|| Call::SetWeight { entry, weight });
        let (plan, engine) = (self.level.plan(), &mut self.live.engine);
        let old =
            engine
                .ledger
                .set_weight(plan, self.level.compiled().settable_weight(entry)?, weight);
        engine.note_change();
        if self.live.script.is_some() {
            engine.wake = 0;
        }
        Some(old)
    }

    /// Sets a signal, from the next tick on, and returns the value it had; `None` if the level has
    /// no such signal. A condition is `true` or `false`, a share such as 80% is `Ratio::new(80, 100)`,
    /// a duration counts ticks, and a rate counts things a tick.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Ratio, Spots};
    ///
    /// let level = compile(
    ///     "signal players: 1, signal stress: 0%
    ///      when stress < 50% { spawn 4 * players grunt }",
    /// );
    /// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
    /// director.set_signal(level.signal("players")?, 3);
    /// director.set_signal(level.signal("stress")?, Ratio::new(20, 100));
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// assert_eq!(director.head_count(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_signal(&mut self, signal: Signal, value: impl Into<Ratio>) -> Option<Ratio> {
        let (value, old) = (value.into(), self.signal(signal)?);
        if old != value {
            self.record_call(|| Call::Signal(signal, value));
            changes::set_signal(&mut self.edit(), signal, value);
        }
        Some(old)
    }

    /// Makes the director count members that the game made itself, such as a summoner's, and returns their ticket.
    /// Report on it as on any other.
    ///
    /// They count in `alive`, and under the caps of the level and of the running segment, even if that exceeds a cap.
    /// A kind that has a `boss` block starts it, once for the whole ticket.
    /// They never come again, after [`Fate::NotPlaced`] or a restart.
    ///
    /// # Errors
    ///
    /// If the kind is not the level's, the count is 0, or one of the director's bounds is reached.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Fate, Role, Spots};
    ///
    /// let level = compile("kind imp, kind summoner, segment lair { spawn 1 summoner }");
    /// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
    /// director.tick(&Spots::EMPTY, &mut orders);
    ///
    /// let imps = director.adopt(level.kind("imp")?, 2, Role::Required)?;
    /// assert_eq!(director.progress().remaining, 3);
    /// director.report(imps, Fate::Killed);
    /// assert_eq!(director.progress().remaining, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adopt(&mut self, kind: Kind, count: u32, role: Role) -> Result<Ticket, AdoptError> {
        if kind.index() >= self.level.kinds().len() {
            return Err(AdoptError::UnknownKind);
        }
        if count == 0 {
            return Err(AdoptError::Count);
        }
        self.record_call(|| Call::Adopt(kind, count, role));
        adoption::adopt(&mut self.edit(), kind, count, role)
    }
}
