//! What a game says of its scene: where its players are, and where things may spawn.

use super::Director;
use super::recording::Call;
use crate::base::SpotSet;
use crate::model::Spots;
use crate::play::changes;

impl Director {
    /// Moves the position that `near` and `inside` are measured from: usually the player's. It is
    /// [`set_foci`](Self::set_foci) with a list of one.
    pub fn set_focus(&mut self, focus: [i32; 3]) {
        self.set_foci(&[focus]);
    }

    /// Sets the positions that `near` and `inside` are measured from: usually one for each player.
    ///
    /// `near: 30..80` keeps at least 30 from all of them, and less than 80 from one. Each that has such a spot is as
    /// likely to be that one. `inside` holds if it does for any. With none, whatever has a `near` waits.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 100 grunt { near: 30..80 }"), 42);
    /// director.set_foci(&[[0, 0, 0], [1000, 0, 0]]);
    /// let mut orders = Vec::new();
    /// director.tick(&Spots::EMPTY, &mut orders);
    ///
    /// let by_the_second = orders.iter().filter(|order| order.position[0] > 500).count();
    /// assert!((35..=65).contains(&by_the_second));
    /// ```
    pub fn set_foci(&mut self, foci: &[[i32; 3]]) {
        // A plain schedule has nothing that looks at them.
        if self
            .live
            .script
            .as_ref()
            .is_some_and(|it| it.scene.foci != foci)
        {
            self.record_call(|| Call::Foci(foci));
            changes::set_foci(&mut self.edit_asleep(), foci);
        }
    }

    /// Replaces the spots of one of the level's spot sets or volumes, from the next tick on. While the set is empty,
    /// whatever spawns there waits. An order's `spot` counts these points and then these boxes, and `inside` looks at
    /// the boxes. Returns false, and changes nothing, if the level has no such set.
    ///
    /// It copies the spots into memory that it reuses, so a game may call it on every tick.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let level = compile("spots gates: [(0, 0)], spawn 1 grunt { spots: gates }");
    /// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
    /// director.set_spot_set(level.spot_set("gates")?, &Spots::points(&[[7, 8, 9]]));
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// assert_eq!(orders[0].position, [7, 8, 9]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_spot_set(&mut self, set: SpotSet, spots: &Spots<'_>) -> bool {
        self.replace_spot_set(set, Some(*spots))
    }

    /// Goes back to the spots that the level itself gives a set. Returns false if it has no such set.
    pub fn reset_spot_set(&mut self, set: SpotSet) -> bool {
        self.replace_spot_set(set, None)
    }

    fn replace_spot_set(&mut self, set: SpotSet, spots: Option<Spots<'_>>) -> bool {
        let exists = set.index() < self.level.spot_sets().len();
        let old = self
            .live
            .script
            .as_ref()
            .and_then(|it| it.scene.replacement(set));
        if exists && old != spots {
            self.record_call(|| Call::SpotSet(set, spots));
            changes::replace_spots(&mut self.edit(), set, spots.as_ref());
        }
        exists
    }
}
