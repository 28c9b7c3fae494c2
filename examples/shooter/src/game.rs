//! The rules, one fixed step at a time. Nothing here draws or reads a key.

use std::ops::Range;

use macroquad::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use wavesmith::{Director, Level, Loss, Ticket};

use crate::mob::{Mob, within_arena};
use crate::stats::{Behaviour, Stats};

pub const ARENA: Vec2 = vec2(960.0, 560.0);
pub const SHOT_RADIUS: f32 = 4.0;
const PLAYER_SHOT_SPEED: f32 = 620.0;
const MOB_SHOT_SPEED: f32 = 190.0;
const GRACE_SECONDS: f32 = 0.6;
pub const BANNER_SECONDS: f32 = 3.0;
const RECORDING_BYTES: usize = 16 << 20;

pub struct Game {
    pub director: Director,
    pub world: World,
}

/// All that the game keeps for itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub player: Player,
    pub mobs: Vec<Mob>,
    pub shots: Vec<Shot>,
    pub markers: Vec<Marker>,
    /// A message, and its seconds left.
    pub banner: (String, f32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub stats: Stats,
    pub hp: f32,
    pub position: Vec2,
    pub aim: Vec2,
    reloading: f32,
    /// Seconds until it can be hurt again.
    pub grace: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub position: Vec2,
    velocity: Vec2,
    damage: f32,
    pub is_friendly: bool,
}

/// Shows where an order with a `warn` will come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub ticket: Ticket,
    pub stats: Stats,
    pub position: Vec2,
    /// From the warning to the order.
    pub ticks: Range<u64>,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub heading: Vec2,
    pub target: Vec2,
    pub fires: bool,
}

impl World {
    fn new(stats: Stats) -> Self {
        Self {
            player: Player {
                hp: stats.hp,
                stats,
                position: ARENA / 2.0,
                aim: Vec2::X,
                reloading: 0.0,
                grace: 0.0,
            },
            mobs: Vec::new(),
            shots: Vec::new(),
            markers: Vec::new(),
            banner: (String::new(), 0.0),
        }
    }
}

impl Player {
    fn hurt(&mut self, damage: f32) {
        if self.grace <= 0.0 {
            (self.hp, self.grace) = ((self.hp - damage).max(0.0), GRACE_SECONDS);
        }
    }
}

impl Shot {
    pub fn hostile(from: &Mob, velocity: Vec2) -> Self {
        Self {
            position: from.position,
            velocity,
            damage: from.stats.damage,
            is_friendly: false,
        }
    }
}

impl Game {
    pub fn new(level: &Level, seed: u64) -> Result<Self, String> {
        let mut director = Director::from_level(level, seed);
        director.record(RECORDING_BYTES);
        Ok(Self {
            world: World::new(Stats::of_player(level)?),
            director,
        })
    }

    /// Goes on with an edited level, unless its properties make no sense to this game.
    pub fn reload(&mut self, level: &Level) -> Result<(), String> {
        if level == self.director.level() {
            return Ok(());
        }
        let stats = Stats::of_player(level)?;
        let losses = self.director.reload(level);
        self.follow_level(stats, &losses, "Reloaded");
        Ok(())
    }

    /// Gives the player and the living the values of the level as it is now, and tells of the first loss or else `news`.
    pub fn follow_level(&mut self, stats: Stats, losses: &[Loss], news: &str) {
        let World {
            player,
            mobs,
            markers,
            ..
        } = &mut self.world;
        (player.hp, player.stats) = (player.hp.min(stats.hp), stats);
        mobs.iter_mut().for_each(|mob| mob.refresh(&self.director));
        markers.retain(|it| self.director.kind_of(it.ticket).is_some());
        self.announce(losses.first().map_or(news.to_owned(), ToString::to_string));
    }

    /// False if there is none to return to, or the level is won.
    pub fn return_to_checkpoint(&mut self) -> bool {
        let returned = !self.director.is_finished() && self.director.restart_at_checkpoint();
        if returned {
            self.world = World::new(self.world.player.stats.clone());
        }
        returned
    }

    pub fn skip_segment(&mut self) {
        let next = self.director.progress().segment.map(|it| it.index() + 1);
        if let Some(segment) = next.and_then(|next| self.director.level().segments().nth(next)) {
            self.director.start_at(segment, 1);
        }
    }

    pub fn announce(&mut self, text: impl Into<String>) {
        self.world.banner = (text.into(), BANNER_SECONDS);
    }

    pub fn step_seconds(&self) -> f32 {
        1.0 / self.director.level().tick_rate() as f32
    }

    pub fn is_over(&self) -> bool {
        self.world.player.hp <= 0.0 || self.director.is_finished()
    }

    pub fn step(&mut self, controls: Controls) {
        self.world.banner.1 -= self.step_seconds();
        if self.is_over() {
            return;
        }
        self.move_player(controls);
        self.move_mobs();
        self.move_shots();
        self.report();
        if let Err(error) = self.summon() {
            self.announce(error.to_string());
        }
        if let Err(error) = self.obey_director() {
            self.announce(error);
        }
    }

    fn move_player(&mut self, controls: Controls) {
        let (seconds, player) = (self.step_seconds(), &mut self.world.player);
        let stride = controls.heading.normalize_or_zero() * player.stats.move_speed * seconds;
        player.position = within_arena(player.position + stride, player.stats.radius);
        player.aim = (controls.target - player.position)
            .try_normalize()
            .unwrap_or(player.aim);
        player.grace -= seconds;
        player.reloading -= seconds;
        if controls.fires && player.reloading <= 0.0 {
            player.reloading = player.stats.reload;
            self.world.shots.push(Shot {
                position: player.position,
                velocity: player.aim * PLAYER_SHOT_SPEED,
                damage: player.stats.damage,
                is_friendly: true,
            });
        }
    }

    fn move_mobs(&mut self) {
        let (seconds, player) = (self.step_seconds(), &mut self.world.player);
        for mob in &mut self.world.mobs {
            mob.walk(player.position, self.director.now(), seconds);
            mob.reloading -= seconds;
            if mob.stats.has(Behaviour::Shoot) && mob.reloading <= 0.0 {
                mob.reloading = mob.stats.reload;
                let aim = (player.position - mob.position)
                    .try_normalize()
                    .unwrap_or(Vec2::X);
                self.world
                    .shots
                    .push(Shot::hostile(mob, aim * MOB_SHOT_SPEED));
            }
            if !mob.touches(player.position, player.stats.radius) {
                continue;
            }
            if mob.stats.has(Behaviour::Heal) {
                (player.hp, mob.hp) = ((player.hp + mob.stats.damage).min(player.stats.hp), 0.0);
            } else {
                player.hurt(mob.stats.damage);
            }
        }
    }

    fn move_shots(&mut self) {
        let seconds = self.step_seconds();
        let World {
            player,
            mobs,
            shots,
            ..
        } = &mut self.world;
        shots.retain_mut(|shot| {
            shot.position += shot.velocity * seconds;
            let is_struck = |mob: &&mut Mob| {
                !mob.stats.has(Behaviour::Heal) && mob.touches(shot.position, SHOT_RADIUS)
            };
            if shot.is_friendly {
                if let Some(mob) = mobs.iter_mut().find(is_struck) {
                    mob.hp -= shot.damage;
                    return false;
                }
            } else if shot.position.distance(player.position) < player.stats.radius + SHOT_RADIUS {
                player.hurt(shot.damage);
                return false;
            }
            shot.position == within_arena(shot.position, 0.0)
        });
    }
}
