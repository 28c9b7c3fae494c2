//! Progress, health, messages, and the errors of a wrong edit.

use macroquad::prelude::*;
use wavesmith::Director;

use crate::draw::{bar, colour};
use crate::game::{ARENA, Game};

/// Of the strip under the arena.
pub const HEIGHT: f32 = 40.0;
const KEYS: &str = "WASD move  mouse fire  F5 save  F9 load  F7 record  R retry  N skip";
/// The built-in font is crisp at multiples of this.
pub const SMALL: f32 = 16.0;

pub fn draw(game: &Game, errors: Option<&str>) {
    let (player, baseline) = (&game.world.player, ARENA.y + 24.0);
    draw_rectangle(0.0, ARENA.y, ARENA.x, HEIGHT, BLACK);
    let health = Rect::new(12.0, ARENA.y + 13.0, 140.0, 14.0);
    bar(health, player.hp / player.stats.hp, colour(&player.stats));
    draw_text(progress(&game.director), 168.0, baseline, SMALL, WHITE);
    draw_text(
        KEYS,
        ARENA.x - 12.0 - width(KEYS, SMALL),
        baseline,
        SMALL,
        GRAY,
    );

    let (mut mobs, level) = (game.world.mobs.iter(), game.director.level());
    if let Some((boss, stage)) = mobs.find_map(|mob| Some((mob, game.director.stage(mob.ticket)?)))
        && let Some(kind) = game.director.kind_of(boss.ticket)
    {
        let across = Rect::new(ARENA.x / 4.0, 28.0, ARENA.x / 2.0, 8.0);
        bar(across, boss.hp / boss.stats.hp, colour(&boss.stats));
        let (kind, stage) = (level.kind_name(kind), level.stage_name(stage));
        centred(&format!("{kind}: {stage}"), 20.0, SMALL);
    }
    let (banner, seconds_left) = &game.world.banner;
    if *seconds_left > 0.0 {
        centred(banner, ARENA.y - 40.0, 2.0 * SMALL);
    }
    if game.is_over() {
        let words = if player.hp > 0.0 {
            "You won. R plays again"
        } else {
            "You died. R tries again"
        };
        centred(words, ARENA.y / 2.0, 3.0 * SMALL);
    }
    if let Some(errors) = errors {
        error_panel(errors);
    }
}

fn progress(director: &Director) -> String {
    let (progress, level) = (director.progress(), director.level());
    let Some(wave) = director.wave().filter(|_| !progress.finished) else {
        return String::new();
    };
    let total = wave
        .total
        .map_or(String::new(), |total| format!(" of {total}"));
    let left = match progress.time_left {
        Some(ticks) => format!("{}s", ticks.div_ceil(level.tick_rate().into())),
        None => progress.remaining.to_string(),
    };
    format!("Wave {}{total}: {left} left", wave.number)
}

fn error_panel(errors: &str) {
    // The built-in font has little but ASCII.
    let plain = errors
        .trim_end()
        .replace(['│', '·'], "|")
        .replace(['┌', '─', '╭', '╰'], "-")
        .replace('…', "...");
    let heading = "The edit is wrong, so the last good level plays on.";
    let lines: Vec<_> = [heading, ""]
        .into_iter()
        .chain(plain.lines())
        .take(18)
        .collect();
    let height = (lines.len() + 1) as f32 * SMALL;
    draw_rectangle(0.0, 0.0, ARENA.x, height, Color::new(0.3, 0.03, 0.05, 0.9));
    for (row, line) in lines.into_iter().enumerate() {
        draw_text(line, 12.0, 4.0 + (row + 1) as f32 * SMALL, SMALL, WHITE);
    }
}

fn centred(text: &str, baseline: f32, size: f32) {
    let size = if width(text, size) > ARENA.x {
        SMALL
    } else {
        size
    };
    draw_text(
        text,
        ((ARENA.x - width(text, size)) / 2.0).round(),
        baseline,
        size,
        WHITE,
    );
}

fn width(text: &str, size: f32) -> f32 {
    measure_text(text, None, size as u16, 1.0).width
}
