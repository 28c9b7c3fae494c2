//! From Bevy's fixed steps to a level's ticks.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::Time;
use wavesmith::SpawnOrder;

use crate::member::Dismissals;
use crate::{LevelEvent, Order, Spawner};

const BILLION: u128 = 1_000_000_000;

pub(crate) fn tick(
    time: Res<Time>,
    mut spawners: Query<(Entity, &mut Spawner)>,
    mut buffer: Local<Vec<SpawnOrder>>,
    mut dismissals: ResMut<Dismissals>,
    mut orders: MessageWriter<Order>,
    mut events: MessageWriter<LevelEvent>,
) {
    for (entity, mut spawner) in &mut spawners {
        let Some(director) = spawner.director().filter(|_| !spawner.paused) else {
            continue;
        };
        let tick_rate = director.level().tick_rate();
        for _ in 0..ticks_due(time.delta(), tick_rate, &mut spawner.spare_time) {
            let is_news = |it: &&wavesmith::Director| !it.events().is_empty();
            let director = spawner.tick(&mut buffer);
            let Some(director) = director.filter(|it| !buffer.is_empty() || is_news(it)) else {
                continue;
            };
            (dismissals.0).extend(director.dismissed().iter().map(|&ticket| (entity, ticket)));
            // A message may be read several ticks later, or after a reload.
            let then = Arc::new(director.clone());
            events.write_batch(director.events().iter().map(|&event| LevelEvent {
                spawner: entity,
                event,
                director: then.clone(),
            }));
            orders.write_batch(buffer.iter().map(|&order| Order {
                spawner: entity,
                order,
                director: then.clone(),
            }));
        }
    }
}

/// A step that is a tick long, as nearly as nanoseconds can say, always gives exactly one.
fn ticks_due(step: Duration, tick_rate: u32, spare_time: &mut u128) -> u128 {
    let gained = step.as_nanos() * u128::from(tick_rate);
    if gained.abs_diff(BILLION) < u128::from(tick_rate) {
        return 1;
    }
    let all = *spare_time + gained;
    *spare_time = all % BILLION;
    all / BILLION
}
