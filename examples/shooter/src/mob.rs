//! One thing that the director ordered or adopted, and how it moves.

use macroquad::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use wavesmith::{Director, Leash, LeashState, SpawnOrder, Ticket};

use crate::game::ARENA;
use crate::stats::{Behaviour, Stats};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mob {
    pub ticket: Ticket,
    /// `None` for one that was summoned.
    order: Option<SpawnOrder>,
    pub stats: Stats,
    pub hp: f32,
    pub position: Vec2,
    pub facing: Vec2,
    pub home: Vec2,
    pub leash: Option<Leash>,
    /// Seconds until it may shoot or summon.
    pub reloading: f32,
    /// Tells it from its neighbours, so that they do not wander in step.
    quirk: f32,
}

impl Mob {
    /// The `index`th member of `order`.
    pub fn new(director: &Director, order: &SpawnOrder, index: u32) -> Result<Self, String> {
        let position = vec2(order.position[0] as f32, order.position[1] as f32);
        Ok(Self {
            order: Some(*order),
            leash: leash_for(director, order),
            ..Self::with_ticket(director, order.ticket, position, index)?
        })
    }

    /// The `index`th member of a ticket, which needs no order if the director adopted it.
    pub fn with_ticket(
        director: &Director,
        ticket: Ticket,
        position: Vec2,
        index: u32,
    ) -> Result<Self, String> {
        let stats = stats_for(director, ticket)?;
        let quirk = (ticket.number() % 97 + u64::from(index)) as f32 * 2.4;
        Ok(Self {
            ticket,
            order: None,
            hp: stats.hp,
            reloading: stats.reload,
            stats,
            position,
            facing: Vec2::from_angle(quirk),
            home: position,
            leash: None,
            quirk,
        })
    }

    /// Takes on an edited level's values, and keeps its share of health.
    pub fn refresh(&mut self, director: &Director) {
        if let Some(order) = &mut self.order
            && director.refresh_order(order)
        {
            self.leash = leash_for(director, order)
                .map(|edited| self.leash.unwrap_or(edited).with_limits_of(edited));
        }
        if let Ok(stats) = stats_for(director, self.ticket) {
            self.hp *= stats.hp / self.stats.hp;
            self.stats = stats;
        }
    }

    pub fn walk(&mut self, player: Vec2, now: u64, seconds: f32) {
        let (to_player, to_home) = (player - self.position, self.home - self.position);
        let verdict = (self.leash.as_mut()).map(|leash| leash.check(to_home.length() as u32, now));
        if verdict.is_some_and(|verdict| verdict.reset) {
            self.hp = self.stats.hp;
        }
        let is_provoked = self.hp < self.stats.hp
            || (self.stats.sight).is_none_or(|sight| to_player.length() < sight);
        let has_strayed =
            (self.leash).is_some_and(|it| to_home.length() > it.tether() as f32 / 2.0);

        let (direction, pace) = if verdict.is_some_and(|it| it.state == LeashState::Broken) {
            (to_home, 1.5)
        } else if self.stats.has(Behaviour::Chase) && is_provoked {
            (to_player, 1.0)
        } else if self.stats.has(Behaviour::Wander) {
            let turn = (now as f32 * seconds + self.quirk).sin() * seconds;
            let stroll = Vec2::from_angle(turn).rotate(self.facing);
            // A chaser saves its speed for the chase.
            let pace = if self.stats.has(Behaviour::Chase) {
                0.3
            } else {
                1.0
            };
            (if has_strayed { to_home } else { stroll }, pace)
        } else {
            return;
        };
        self.facing = direction.try_normalize().unwrap_or(self.facing);
        let wanted = self.position + self.facing * self.stats.move_speed * pace * seconds;
        self.position = within_arena(wanted, self.stats.radius);
        self.facing = Vec2::select(wanted.cmpeq(self.position), self.facing, -self.facing);
    }

    pub fn touches(&self, point: Vec2, radius: f32) -> bool {
        self.position.distance(point) < self.stats.radius + radius
    }
}

fn stats_for(director: &Director, ticket: Ticket) -> Result<Stats, String> {
    let found = director.kind_of(ticket).zip(director.properties_of(ticket));
    let (kind, properties) = found.ok_or("the level no longer has its kind")?;
    Stats::read(director.level().kind_name(kind), properties)
}

fn leash_for(director: &Director, order: &SpawnOrder) -> Option<Leash> {
    let (camp, _slot) = order.camp()?;
    director.level().leash(camp)
}

pub fn within_arena(position: Vec2, radius: f32) -> Vec2 {
    position.max(Vec2::splat(radius)).min(ARENA - radius)
}
