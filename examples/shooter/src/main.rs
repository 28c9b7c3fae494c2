//! A small top-down shooter. What spawns, and what it is like, comes from the files in `levels/`.

mod directing;
mod draw;
mod game;
mod hud;
mod mob;
mod next_wave;
mod save;
mod stats;
#[cfg(test)]
mod tests;

mod levels {
    include!(concat!(env!("OUT_DIR"), "/levels.rs"));
}

use std::path::{Path, PathBuf};

use macroquad::prelude::*;
use wavesmith_build::LiveLevel;

use game::{ARENA, Controls, Game};

const SAVE_FILE: &str = "shooter.save";
const RECORDING_FILE: &str = "shooter.calls";

fn window() -> Conf {
    Conf {
        window_title: "Wavesmith shooter".to_owned(),
        window_width: ARENA.x as i32,
        window_height: (ARENA.y + hud::HEIGHT) as i32,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let own_source = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/arena.wave");
    let named_source = std::env::args_os().nth(1).map(PathBuf::from);
    let source = named_source.or(own_source.exists().then_some(own_source));
    let live = source.map(LiveLevel::new);

    let mut game = match Game::new(&levels::arena::load(), seed()) {
        Ok(game) => game,
        Err(errors) => return eprintln!("{errors}"),
    };
    let mut panel = next_wave::Panel::default();
    let (mut errors, mut unplayed_time) = (None, 0.0);

    while !is_key_pressed(KeyCode::Escape) {
        if let Some(edit) = live.as_ref().and_then(LiveLevel::poll) {
            errors = edit
                .map_err(|error| error.to_string())
                .and_then(|edit| game.reload(&edit))
                .err();
        }
        if let Err(error) = obey_keys(&mut game) {
            game.announce(error);
        }
        // After a stall, it is better to lose time than to play it unseen.
        unplayed_time += get_frame_time().min(0.25);
        while unplayed_time >= game.step_seconds() {
            unplayed_time -= game.step_seconds();
            game.step(controls());
        }
        draw::arena(&game);
        panel.draw(&game.director);
        hud::draw(&game, errors.as_deref());
        next_frame().await;
    }
}

fn obey_keys(game: &mut Game) -> Result<(), String> {
    if is_key_pressed(KeyCode::F5) {
        save::write(game, SAVE_FILE.as_ref())?;
        game.announce("Saved");
    } else if is_key_pressed(KeyCode::F9) {
        save::read(game, SAVE_FILE.as_ref())?;
    } else if is_key_pressed(KeyCode::F7) {
        save::write_recording(game, RECORDING_FILE.as_ref())?;
        game.announce(format!("Recorded to {RECORDING_FILE}"));
    } else if is_key_pressed(KeyCode::N) {
        game.skip_segment();
    } else if is_key_pressed(KeyCode::R) && !game.return_to_checkpoint() {
        *game = Game::new(game.director.level(), seed())?;
    }
    Ok(())
}

fn controls() -> Controls {
    use KeyCode::{A, D, Down, Left, Right, S, Up, W};
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    Controls {
        heading: vec2(
            held([D, Right]) - held([A, Left]),
            held([S, Down]) - held([W, Up]),
        ),
        target: mouse_position().into(),
        fires: is_mouse_button_down(MouseButton::Left) || is_key_down(KeyCode::Space),
    }
}

fn seed() -> u64 {
    miniquad::date::now().to_bits()
}
