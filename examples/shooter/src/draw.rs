//! The arena and all that is in it.

use macroquad::prelude::*;
use wavesmith::LeashState;

use crate::game::{ARENA, Game, Marker, Player, SHOT_RADIUS};
use crate::mob::Mob;
use crate::stats::{Behaviour, Stats};

const FLOOR: Color = Color::new(0.07, 0.08, 0.11, 1.0);
const GRID: Color = Color::new(0.10, 0.12, 0.16, 1.0);
const TILE: usize = 40;

pub fn arena(game: &Game) {
    clear_background(FLOOR);
    for offset in (0..ARENA.x as usize).step_by(TILE).map(|it| it as f32) {
        draw_line(offset, 0.0, offset, ARENA.y, 1.0, GRID);
        draw_line(0.0, offset, ARENA.x, offset, 1.0, GRID);
    }
    (game.world.markers.iter()).for_each(|it| marker(it, game.director.now()));
    game.world.mobs.iter().for_each(leash);
    game.world.mobs.iter().for_each(mob);
    for shot in &game.world.shots {
        let colour = if shot.is_friendly { SKYBLUE } else { ORANGE };
        draw_circle(shot.position.x, shot.position.y, SHOT_RADIUS, colour);
    }
    player(&game.world.player);
}

/// A ring that closes on the place as the order draws near.
fn marker(marker: &Marker, now: u64) {
    let (Vec2 { x, y }, radius, colour) =
        (marker.position, marker.stats.radius, colour(&marker.stats));
    let left = marker.ticks.end.saturating_sub(now) as f32
        / (marker.ticks.end - marker.ticks.start) as f32;
    draw_poly(x, y, 32, radius, 0.0, colour.with_alpha(0.2));
    draw_poly_lines(x, y, 32, radius + 40.0 * left, 0.0, 2.0, colour);
}

fn leash(mob: &Mob) {
    let Some(leash) = mob.leash else { return };
    let (home, own) = (mob.home, colour(&mob.stats));
    draw_poly(
        home.x,
        home.y,
        48,
        leash.tether() as f32,
        0.0,
        own.with_alpha(0.04),
    );
    let rope = match leash.state() {
        LeashState::Held => own.with_alpha(0.2),
        LeashState::Stretched => YELLOW,
        LeashState::Broken => RED,
    };
    draw_line(home.x, home.y, mob.position.x, mob.position.y, 1.0, rope);
}

fn mob(mob: &Mob) {
    let (Vec2 { x, y }, radius, colour) = (mob.position, mob.stats.radius, colour(&mob.stats));
    if mob.stats.has(Behaviour::Heal) {
        draw_line(x - radius, y, x + radius, y, 6.0, colour);
        return draw_line(x, y - radius, x, y + radius, 6.0, colour);
    }
    let (sides, turn) = (
        mob.stats.sides.unwrap_or(24).max(3),
        mob.facing.y.atan2(mob.facing.x),
    );
    draw_poly(x, y, sides, radius, turn.to_degrees(), colour);
    if mob.hp < mob.stats.hp {
        let above = Rect::new(x - radius, y - radius - 8.0, 2.0 * radius, 3.0);
        bar(above, mob.hp / mob.stats.hp, colour);
    }
}

fn player(player: &Player) {
    let (Vec2 { x, y }, radius) = (player.position, player.stats.radius);
    let colour = if player.grace > 0.0 {
        RED
    } else {
        colour(&player.stats)
    };
    let muzzle = player.position + player.aim * (radius + 8.0);
    draw_line(x, y, muzzle.x, muzzle.y, 5.0, WHITE);
    draw_circle(x, y, radius, colour);
}

pub fn bar(Rect { x, y, w, h }: Rect, share: f32, colour: Color) {
    draw_rectangle(x, y, w, h, colour.with_alpha(0.25));
    draw_rectangle(x, y, w * share.clamp(0.0, 1.0), h, colour);
}

pub fn colour(stats: &Stats) -> Color {
    let [red, green, blue] = stats.colour;
    Color::from_rgba(red, green, blue, u8::MAX)
}
