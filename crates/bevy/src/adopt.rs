//! Entities that the game spawns by itself, and that a level should count.

use bevy_ecs::prelude::*;
use wavesmith::Role;

use crate::loader::printable;
use crate::{Member, Spawner};

/// Asks a [`Spawner`] to [adopt](wavesmith::Director::adopt) this entity. It is replaced by a [`Member`] before the next
/// tick, or before the first if the level has yet to load. If the director refuses, that is logged as an error.
#[derive(Component, Clone, Debug)]
pub struct Adopt {
    spawner: Entity,
    kind: String,
    role: Role,
}

impl Adopt {
    /// `kind` is the name of one of the level's kinds.
    pub fn new(spawner: Entity, kind: impl Into<String>, role: Role) -> Self {
        Self {
            spawner,
            kind: kind.into(),
            role,
        }
    }
}

pub(crate) fn adopt_all(mut commands: Commands, waiting: Query<Entity, With<Adopt>>) {
    for entity in &waiting {
        // In one command, so that nothing can despawn it between being counted and getting its ticket.
        commands.queue(move |world: &mut World| _ = adopt(world, entity));
    }
}

/// `None` if the entity is gone, or its spawner is not playing.
fn adopt(world: &mut World, entity: Entity) -> Option<()> {
    let Adopt {
        spawner,
        kind,
        role,
    } = world.get::<Adopt>(entity)?.clone();
    let director = world
        .get_mut::<Spawner>(spawner)?
        .into_inner()
        .director_mut()?;
    let ticket = (director
        .level()
        .kind(&kind)
        .map_err(|error| error.to_string()))
    .and_then(|kind| {
        director
            .adopt(kind, 1, role)
            .map_err(|error| error.to_string())
    });
    let mut entity = world.entity_mut(entity);
    entity.remove::<Adopt>();
    match ticket {
        Ok(ticket) => _ = entity.insert(Member::new(spawner, ticket)),
        Err(cause) => log::error!("cannot adopt {}: {}", entity.id(), printable(&cause)),
    }
    Some(())
}
