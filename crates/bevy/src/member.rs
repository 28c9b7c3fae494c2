//! The tie between an entity and the order that it came from.

use std::collections::HashSet;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use wavesmith::{Fate, Ticket};

use crate::Spawner;

/// Counts its entity as alive. When the entity despawns, or loses this component, its
/// [`fate`](Self::fate) is reported to the director.
#[derive(Component, Debug)]
#[component(on_discard = report)]
pub struct Member {
    /// [`Fate::Killed`] unless it is changed. With `None` nothing is reported, which suits entities that
    /// are cleared away because a save was restored.
    pub fate: Option<Fate>,
    spawner: Entity,
    ticket: Ticket,
}

impl Member {
    /// For the children of a [`Fate::Split`], and for entities that come back from a save. Others come
    /// from [`Order::members`](crate::Order::members).
    pub fn new(spawner: Entity, ticket: Ticket) -> Self {
        Self {
            fate: Some(Fate::Killed),
            spawner,
            ticket,
        }
    }

    /// The entity of its [`Spawner`].
    pub fn spawner(&self) -> Entity {
        self.spawner
    }

    /// Its order's ticket, for reports of health and for saves.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }
}

fn report(mut world: DeferredWorld, context: HookContext) {
    if let Some(&Member {
        fate: Some(fate),
        spawner,
        ticket,
    }) = world.get(context.entity)
        && let Some(mut spawner) = world.get_mut::<Spawner>(spawner)
        && let Some(director) = spawner.director_mut()
    {
        director.report(ticket, fate);
    }
}

/// Marks a member that a `dismiss` wants gone. The game despawns it when it likes, and that is then
/// reported as [`Fate::Despawned`].
#[derive(Component, Clone, Copy, Debug)]
pub struct Dismissed;

/// This frame's dismissed orders, by spawner.
#[derive(Resource, Default)]
pub(crate) struct Dismissals(pub(crate) HashSet<(Entity, Ticket)>);

pub(crate) fn mark_dismissed(
    mut commands: Commands,
    dismissals: Res<Dismissals>,
    mut members: Query<(Entity, &mut Member), Without<Dismissed>>,
) {
    if dismissals.0.is_empty() {
        return;
    }
    for (entity, mut member) in &mut members {
        if dismissals.0.contains(&(member.spawner, member.ticket)) {
            member.fate = member.fate.and(Some(Fate::Despawned));
            commands.entity(entity).try_insert(Dismissed);
        }
    }
}

pub(crate) fn forget_dismissals(mut dismissals: ResMut<Dismissals>) {
    dismissals.0.clear();
}
