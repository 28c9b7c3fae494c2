//! What the game asks the director about the present.

use godot::prelude::*;
use wavesmith::Signal;
use wavesmith::authoring::Unit;

use super::WavesmithDirector;
use crate::arguments::{in_range, or_minus_one, or_print, strings, to_int, to_ticket};
use crate::progress::WavesmithProgress;
use crate::properties::dictionary;

#[godot_api(secondary)]
impl WavesmithDirector {
    /// The next tick to run. The first is 0.
    #[func]
    fn now(&self) -> i64 {
        to_int(self.director.now())
    }

    /// The segment, its round, its time and how many members remain.
    #[func]
    fn progress(&self) -> Gd<WavesmithProgress> {
        WavesmithProgress::create(&self.director)
    }

    /// Whether the level has finished.
    #[func]
    fn is_finished(&self) -> bool {
        self.director.is_finished()
    }

    /// A signal's value, in the units of [method set_signal].
    #[func]
    fn get_signal(&self, name: String) -> Variant {
        let value = self.find_signal(&name).and_then(|(signal, unit)| {
            let value = self.director.signal(signal)?;
            Some(self.units().signal_for_script(value, unit))
        });
        value.unwrap_or_default()
    }

    /// Whether a checkpoint has been passed.
    #[func]
    fn reached(&self, checkpoint: String) -> bool {
        or_print(self.level().checkpoint(&checkpoint)).is_some_and(|it| self.director.reached(it))
    }

    /// The kind of a ticket's members, which a reload may change. It is empty once none of them lives.
    #[func]
    fn kind_of(&self, ticket: Vector3i) -> StringName {
        let kind = self.director.kind_of(to_ticket(ticket));
        (kind.map(|it| self.kinds[it.index()].clone())).unwrap_or_default()
    }

    /// The properties of a ticket's members, while any of them lives.
    #[func]
    fn properties_of(&self, ticket: Vector3i) -> VarDictionary {
        let properties = self.director.properties_of(to_ticket(ticket));
        properties.map(dictionary).unwrap_or_default()
    }

    /// The stage that a living boss is in. It is empty before its first, and for any other ticket.
    #[func]
    fn stage(&self, boss: Vector3i) -> StringName {
        let stage = self.director.stage(to_ticket(boss));
        stage.map_or("", |it| self.level().stage_name(it)).into()
    }

    /// The weight of a [method WavesmithLevel.entry]; -1 if there is none such, or its weight is `live`.
    #[func]
    fn weight(&self, entry: i64) -> i64 {
        or_minus_one(in_range("entry", entry).and_then(|it| self.director.weight(it)))
    }

    /// How many members that came from a [method WavesmithLevel.entry] are alive.
    #[func]
    fn alive(&self, entry: i64) -> i64 {
        in_range("entry", entry).map_or(0, |it| self.director.alive(it).into())
    }

    /// How many members are alive in all.
    #[func]
    fn head_count(&self) -> i64 {
        to_int(self.director.head_count())
    }

    /// How many of a camp's members are alive.
    #[func]
    fn camp_alive(&self, camp: String) -> i64 {
        or_print(self.level().camp(&camp)).map_or(0, |it| to_int(self.director.camp_alive(it)))
    }

    /// Whether every slot of a camp has a member.
    #[func]
    fn camp_is_full(&self, camp: String) -> bool {
        or_print(self.level().camp(&camp)).is_some_and(|it| self.director.camp_is_full(it))
    }

    /// The level's cap or the running segment's, whichever is lower; -1 if there is neither.
    #[func]
    fn cap(&self) -> i64 {
        or_minus_one(self.director.cap())
    }

    /// The summed cost of all that is alive.
    #[func]
    fn load(&self) -> i64 {
        to_int(self.director.load())
    }

    /// Whether the next tick lies in a lull or a cycle's quiet time.
    #[func]
    fn is_quiet(&self) -> bool {
        self.director.is_quiet()
    }

    /// What each phase, spawn, camp and rule is waiting for, such as "spawn tank: waits 12.5s". It is for debugging.
    #[func]
    fn why(&self) -> PackedStringArray {
        let statuses = self.director.why(&self.spots.as_spots());
        strings(statuses.iter().map(|it| self.director.describe(it)))
    }
}

impl WavesmithDirector {
    pub(super) fn find_signal(&self, name: &str) -> Option<(Signal, Unit)> {
        let signal = or_print(self.level().signal(name))?;
        Some((signal, self.level().blueprint().signals[signal].unit))
    }
}
