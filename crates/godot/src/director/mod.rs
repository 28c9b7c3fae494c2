//! The runtime's `Director` for scripts. Each module beside this one adds a group of its methods.

mod forecasts;
mod queries;
mod reports;
mod saves;

use godot::prelude::*;
use wavesmith::{Director, Level, Lookahead, Schedule, SpawnOrder};

use crate::arguments::{from_ticket, in_range, or_print};
use crate::event::WavesmithEvent;
use crate::level::WavesmithLevel;
use crate::order::WavesmithSpawnOrder;
use crate::units::{SpotList, Units};

/// Plays a level, and knows nothing of the scene.
///
/// A [WavesmithSpawner] has one as its [member WavesmithSpawner.director]. Use that to set signals, to fill a HUD
/// and to look ahead. A server, or a game with rollback, can also make its own with [method from_level], call
/// [method tick] once a step, and [method report] what dies.
///
/// The orders depend on nothing but the level, the seed and the calls, so they are the same on every platform.
///
/// Things are named as in the level's file, and lengths are as it writes them. A name that the level lacks prints
/// an error. A ticket is a [Vector3i] whose numbers mean nothing by themselves.
#[derive(GodotClass)]
#[class(tool)]
pub struct WavesmithDirector {
    director: Director,
    /// The name of each of the level's kinds, by its index.
    kinds: Vec<StringName>,
    spots: SpotList,
    orders: Vec<SpawnOrder>,
    lookahead: Lookahead,
}

#[godot_api]
impl IRefCounted for WavesmithDirector {
    /// A director of an empty level.
    fn init(_base: Base<RefCounted>) -> Self {
        Self::playing(Director::new(Schedule::default(), 0).expect("an empty schedule is valid"))
    }
}

#[godot_api]
impl WavesmithDirector {
    /// It died.
    #[constant]
    const FATE_KILLED: i64 = 0;
    /// It is gone, but did not die: a boss's `on death` does not run.
    #[constant]
    const FATE_DESPAWNED: i64 = 1;
    /// There was no room for it. It comes again on the next tick, at a spot chosen afresh.
    #[constant]
    const FATE_NOT_PLACED: i64 = 2;
    /// Adopted members hold up `cleared`, like those of a `spawn`.
    #[constant]
    const ROLE_REQUIRED: i64 = 0;
    /// Adopted members do not hold up `cleared`.
    #[constant]
    const ROLE_SUPPORT: i64 = 1;

    /// A director at the start of a level; `null` if the level has never compiled.
    #[func]
    fn from_level(level: Gd<WavesmithLevel>, seed: i64) -> Option<Gd<Self>> {
        let director = Director::from_level(level.bind().playable()?, seed.cast_unsigned());
        Some(Gd::from_object(Self::playing(director)))
    }

    /// Runs one tick, and returns its orders.
    #[func]
    fn tick(&mut self) -> Array<Gd<WavesmithSpawnOrder>> {
        self.step();
        self.orders()
    }

    /// Runs one tick, and returns whether it has any [method orders] or [method events]. Most ticks have none, and
    /// then this is quicker than [method tick], because it makes no array.
    #[func]
    fn step(&mut self) -> bool {
        self.director.tick(&self.spots.as_spots(), &mut self.orders);
        !self.orders.is_empty() || !self.director.events().is_empty()
    }

    /// The last tick's orders.
    #[func]
    fn orders(&self) -> Array<Gd<WavesmithSpawnOrder>> {
        let create = |order| WavesmithSpawnOrder::create(order, &self.director, &self.kinds);
        self.orders.iter().map(create).collect()
    }

    /// What happened on the last tick beside its orders.
    #[func]
    fn events(&self) -> Array<Gd<WavesmithEvent>> {
        let create = |&event| WavesmithEvent::create(event, &self.director, &self.kinds);
        self.director.events().iter().filter_map(create).collect()
    }

    /// The tickets whose members the last tick's `dismiss` actions want removed. They count as alive until they
    /// are reported.
    #[func]
    fn dismissed(&self) -> Array<Vector3i> {
        let tickets = self.director.dismissed().iter();
        tickets.copied().map(from_ticket).collect()
    }

    /// Sets the game's own spots, which serve wherever the level names none, or names them by number. Each is a
    /// point, as a [Vector2] or [Vector3], or a box, as a [Rect2] or [AABB]. They are not part of a save.
    #[func]
    fn set_spots(&mut self, spots: AnyArray) {
        if let Some(spots) = or_print(self.units().spots(&spots)) {
            self.spots = spots;
        }
    }

    /// Replaces the spots of a spot set or volume, with such an array as [method set_spots] takes. While it is
    /// empty, whatever spawns there waits.
    #[func]
    fn set_spot_set(&mut self, name: String, spots: AnyArray) {
        if let Some(set) = or_print(self.level().spot_set(&name))
            && let Some(spots) = or_print(self.units().spots(&spots))
        {
            self.director.set_spot_set(set, &spots.as_spots());
        }
    }

    /// Goes back to the spots that the level's file gives a set.
    #[func]
    fn reset_spot_set(&mut self, name: String) {
        if let Some(set) = or_print(self.level().spot_set(&name)) {
            self.director.reset_spot_set(set);
        }
    }

    /// Moves the point that `near` and `inside` measure from, a [Vector2] or a [Vector3].
    #[func]
    fn set_focus(&mut self, focus: Variant) {
        if let Some(focus) = or_print(self.units().point(&focus)) {
            self.director.set_focus(focus);
        }
    }

    /// As [method set_focus], for several players. With none, whatever has a `near` waits.
    #[func]
    fn set_foci(&mut self, foci: AnyArray) {
        let units = self.units();
        let foci: Result<Vec<_>, _> = foci.iter_shared().map(|it| units.point(&it)).collect();
        if let Some(foci) = or_print(foci) {
            self.director.set_foci(&foci);
        }
    }

    /// Enters a round of a segment on the next tick. Returns `false` if the level has none such.
    #[func]
    fn start_at(&mut self, segment: String, #[opt(default = 1)] round: i64) -> bool {
        let place = or_print(self.level().segment(&segment)).zip(in_range("round", round));
        place.is_some_and(|(segment, round)| self.director.start_at(segment, round))
    }

    /// Runs so many ticks unseen, as if a player killed everything at once.
    #[func]
    fn fast_forward(&mut self, ticks: i64) {
        if let Some(ticks) = in_range("ticks", ticks) {
            self.director.fast_forward(ticks, &self.spots.as_spots());
            self.orders.clear();
        }
    }

    /// Goes back to the last `checkpoint`, or returns `false` if none has been passed. Remove every member: those
    /// that were alive then come again. [method WavesmithSpawner.restart_at_checkpoint] does both.
    #[func]
    fn restart_at_checkpoint(&mut self) -> bool {
        self.director.restart_at_checkpoint()
    }
}

impl WavesmithDirector {
    fn playing(director: Director) -> Self {
        Self {
            kinds: kind_names(director.level()),
            director,
            spots: SpotList::default(),
            orders: Vec::new(),
            lookahead: Lookahead::default(),
        }
    }

    fn level(&self) -> &Level {
        self.director.level()
    }

    fn units(&self) -> Units {
        Units::of(self.level())
    }
}

fn kind_names(level: &Level) -> Vec<StringName> {
    level.kinds().map(|it| level.kind_name(it).into()).collect()
}
