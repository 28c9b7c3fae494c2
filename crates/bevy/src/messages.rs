//! What the plugin tells the game.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use wavesmith::{Director, Level, Loss, Properties, SpawnOrder};

use crate::Member;

/// Spawn this. It has the fields of a [`SpawnOrder`], such as `position`.
#[derive(Message, Clone, Debug)]
pub struct Order {
    /// The entity of the [`Spawner`](crate::Spawner) that gave it.
    pub spawner: Entity,
    pub(crate) order: SpawnOrder,
    pub(crate) director: Arc<Director>,
}

impl Order {
    /// One component for each entity to spawn.
    pub fn members(&self) -> impl Iterator<Item = Member> + use<> {
        let (spawner, ticket) = (self.spawner, self.ticket);
        (0..self.count).map(move |_| Member::new(spawner, ticket))
    }

    /// What its kind is called.
    pub fn kind_name(&self) -> &str {
        self.level().kind_name(self.kind)
    }

    /// Its kind's properties, with each `with` that applies over them.
    pub fn properties(&self) -> Properties<'_> {
        self.director.properties(&self.order)
    }

    /// The level that its handles belong to.
    pub fn level(&self) -> &Level {
        self.director.level()
    }
}

impl Deref for Order {
    type Target = SpawnOrder;

    fn deref(&self) -> &SpawnOrder {
        &self.order
    }
}

/// Something happened in a level: a segment began, an `emit` ran, it finished.
#[derive(Message, Clone, Debug)]
pub struct LevelEvent {
    /// The entity of the [`Spawner`](crate::Spawner) that it happened in.
    pub spawner: Entity,
    /// What happened.
    pub event: wavesmith::Event,
    pub(crate) director: Arc<Director>,
}

impl LevelEvent {
    /// The name of its segment, stage, checkpoint, emitted event or dismissed thing.
    pub fn name(&self) -> Option<&str> {
        self.level().name_in(self.event)
    }

    /// If this is an `emit` of that name, its properties.
    pub fn emitted(&self, name: &str) -> Option<Properties<'_>> {
        match self.event {
            wavesmith::Event::Emit { payload, .. } if self.name() == Some(name) => {
                Some(self.director.payload(payload))
            }
            _ => None,
        }
    }

    /// If this warns of an order, that order and the ticks until it comes. Show a marker, and spawn nothing yet.
    pub fn incoming(&self) -> Option<(Order, u64)> {
        let wavesmith::Event::Incoming { order, delay, .. } = self.event else {
            return None;
        };
        let (spawner, director) = (self.spawner, self.director.clone());
        Some((
            Order {
                spawner,
                order,
                director,
            },
            delay,
        ))
    }

    /// The level that its handles belong to.
    pub fn level(&self) -> &Level {
        self.director.level()
    }
}

/// A spawner's level was loaded, or failed to load.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct LevelChanged {
    /// The entity of the [`Spawner`](crate::Spawner).
    pub spawner: Entity,
    /// What came of it.
    pub change: Change,
}

/// What came of loading a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The spawner has its director, which has not ticked yet.
    Started,
    /// The director took an edit.
    #[non_exhaustive]
    Reloaded {
        /// What it could not carry over.
        losses: Vec<Loss>,
    },
    /// The file is wrong. The last good level, if there was one, plays on.
    #[non_exhaustive]
    Refused {
        /// As `wave check` prints them.
        errors: String,
    },
}
