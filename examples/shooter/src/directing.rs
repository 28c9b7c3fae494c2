//! What the game and the director say to each other on each step.

use std::error::Error;
use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};
use wavesmith::{Event, Fate, Ratio, Role, Spots};

use crate::game::{BANNER_SECONDS, Game, Marker, Shot, World};
use crate::levels::arena::names::{events, signals};
use crate::mob::Mob;
use crate::stats::{Behaviour, Stats, Volley};

const SUMMONED_AT_ONCE: u32 = 2;

impl Game {
    /// Tells the director all that it needs to know of the fight.
    pub fn report(&mut self) {
        let (director, player) = (&mut self.director, &self.world.player);
        self.world.mobs.retain(|mob| {
            if mob.hp > 0.0 {
                director.report_health(mob.ticket, mob.hp as u32, mob.stats.hp as u32);
            } else {
                director.report(mob.ticket, Fate::Killed);
            }
            mob.hp > 0.0
        });
        director.set_focus([player.position.x as i32, player.position.y as i32, 0]);
        if let Ok(signal) = director.level().signal(signals::PLAYER_HEALTH) {
            director.set_signal(signal, Ratio::new(player.hp as i64, player.stats.hp as i64));
        }
    }

    /// Lets each summoner that is ready call up its kind. The director counts them, so they hold up the round.
    pub fn summon(&mut self) -> Result<(), Box<dyn Error>> {
        let (director, mut summoned) = (&mut self.director, Vec::new());
        for mob in self
            .world
            .mobs
            .iter_mut()
            .filter(|it| it.stats.has(Behaviour::Summon) && it.reloading <= 0.0)
        {
            mob.reloading = mob.stats.reload;
            // The director would adopt them past its cap, so the game looks first.
            let has_room = director
                .cap()
                .is_none_or(|cap| director.load() < cap.into());
            if let Some(name) = mob.stats.summons.as_ref().filter(|_| has_room) {
                let ticket = director.adopt(
                    director.level().kind(name)?,
                    SUMMONED_AT_ONCE,
                    Role::Required,
                )?;
                for index in 0..SUMMONED_AT_ONCE {
                    let beside = Vec2::from_angle(TAU * index as f32 / SUMMONED_AT_ONCE as f32)
                        * 2.0
                        * mob.stats.radius;
                    summoned.push(Mob::with_ticket(
                        director,
                        ticket,
                        mob.position + beside,
                        index,
                    )?);
                }
            }
        }
        self.world.mobs.extend(summoned);
        Ok(())
    }

    /// Runs a tick, and acts on its orders and events.
    pub fn obey_director(&mut self) -> Result<(), String> {
        let mut orders = Vec::new();
        self.director.tick(&Spots::EMPTY, &mut orders);
        let mut outcome = Ok(());
        for order in &orders {
            self.world.markers.retain(|it| it.ticket != order.ticket);
            for index in 0..order.count {
                match Mob::new(&self.director, order, index) {
                    Ok(mob) => self.world.mobs.push(mob),
                    Err(error) => {
                        self.director.report(order.ticket, Fate::Despawned);
                        outcome = Err(error);
                    }
                }
            }
        }
        for event in self.director.events().to_vec() {
            outcome = outcome.and(self.react(event));
        }
        for ticket in self.director.dismissed().to_vec() {
            self.world.mobs.retain(|mob| mob.ticket != ticket);
            self.world.markers.retain(|it| it.ticket != ticket);
            self.director.report_all(ticket, Fate::Despawned);
        }
        outcome
    }

    fn react(&mut self, event: Event) -> Result<(), String> {
        let World {
            mobs,
            shots,
            markers,
            banner,
            ..
        } = &mut self.world;
        match (event, self.director.level().name_in(event)) {
            (Event::Incoming { order, delay, .. }, Some(kind)) => markers.push(Marker {
                ticket: order.ticket,
                stats: Stats::read(kind, self.director.properties(&order))?,
                position: vec2(order.position[0] as f32, order.position[1] as f32),
                ticks: self.director.now()..self.director.now() + delay,
            }),
            (Event::Emit { payload, .. }, Some(events::BANNER)) => {
                let text = self
                    .director
                    .payload(payload)
                    .get("text")
                    .and_then(|it| it.as_str());
                *banner = (
                    text.ok_or("a banner needs a `text`")?.to_owned(),
                    BANNER_SECONDS,
                );
            }
            (Event::Emit { payload, .. }, Some(events::VOLLEY)) => {
                let volley: Volley = (self.director.payload(payload).deserialize())
                    .map_err(|error| format!("volley: {error}"))?;
                for boss in mobs.iter().filter(|mob| Some(mob.ticket) == payload.boss()) {
                    shots.extend((0..volley.shots).map(|shot| {
                        let turn =
                            Vec2::from_angle(TAU * f32::from(shot) / f32::from(volley.shots));
                        Shot::hostile(boss, turn.rotate(boss.facing) * volley.speed)
                    }));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
