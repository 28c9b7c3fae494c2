//! The game without its window, played by a simple bot.

use std::path::Path;

use macroquad::math::vec2;
use tempfile::TempDir;
use wavesmith::{Director, Fate, LeashState, Level};

use crate::game::{ARENA, Controls, Game};
use crate::mob::Mob;
use crate::stats::Behaviour;
use crate::{levels, next_wave, save};

fn new_game() -> Game {
    Game::new(&levels::arena::load(), 1).unwrap()
}

/// Circles the arena, fetches medkits, and fires at whatever is nearest.
fn play(game: &mut Game, steps: u32) {
    for _ in 0..steps {
        let (here, mobs) = (game.world.player.position, &game.world.mobs);
        let nearest = |heals: bool| {
            let mobs = mobs
                .iter()
                .filter(|mob| mob.stats.has(Behaviour::Heal) == heals);
            let mobs = mobs.filter(|mob| mob.leash.is_none() || mob.touches(here, 150.0));
            mobs.map(|mob| mob.position)
                .min_by_key(|it| it.distance(here) as u32)
        };
        let angle = game.director.now() as f32 / 60.0;
        let on_circle = ARENA / 2.0 + vec2(angle.cos(), angle.sin()) * 170.0;
        game.step(Controls {
            heading: nearest(true).unwrap_or(on_circle) - here,
            target: nearest(false).unwrap_or_default(),
            fires: true,
        });
    }
}

/// The level, with the first `old` in its bestiary changed to `new`.
fn edited(old: &str, new: &str) -> Level {
    let folder = TempDir::new().unwrap();
    let bestiary = include_str!("../levels/bestiary.wave").replacen(old, new, 1);
    std::fs::write(folder.path().join("bestiary.wave"), bestiary).unwrap();
    let arena = include_bytes!("../levels/arena.wave");
    std::fs::write(folder.path().join("arena.wave"), arena).unwrap();
    wavesmith_build::compile_file(folder.path().join("arena.wave")).unwrap()
}

#[test]
fn the_level_can_be_won_and_lost() {
    let (mut fighter, mut idler) = (new_game(), new_game());
    play(&mut fighter, 20_000);
    assert!(fighter.director.is_finished() && fighter.world.player.hp > 0.0);

    idler.step(Controls::default());
    idler.skip_segment();
    (0..10_000).for_each(|_| idler.step(Controls::default()));
    assert_eq!(idler.world.player.hp, 0.0);
    assert!(idler.return_to_checkpoint() && !idler.is_over());
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let (folder, mut game) = (TempDir::new().unwrap(), new_game());
    let file = folder.path().join("save");
    play(&mut game, 1500);
    save::write(&game, &file).unwrap();
    let mut loaded = new_game();
    save::read(&mut loaded, &file).unwrap();
    loaded.world.banner = game.world.banner.clone();
    play(&mut game, 1500);
    play(&mut loaded, 1500);
    assert_eq!(loaded.world, game.world);
    assert_eq!(loaded.director.checksum(), game.director.checksum());
    assert!(save::read(&mut game, Path::new("no such save")).is_err());
}

#[test]
fn an_edit_reaches_the_living_unless_the_game_cannot_read_it() {
    let mut game = new_game();
    play(&mut game, 10);
    game.reload(&edited("sight: 150", "sight: 70")).unwrap();
    let sights = game.world.mobs.iter().filter_map(|mob| mob.stats.sight);
    assert_eq!(Vec::from_iter(sights), [70.0; 3]);

    game.reload(&edited(
        "kind player",
        "kind first { hp: 1, damage: 0, radius: 1, colour: (0, 0, 0) }\nkind player",
    ))
    .unwrap();
    let sights = game.world.mobs.iter().filter_map(|mob| mob.stats.sight);
    assert_eq!(
        Vec::from_iter(sights),
        [150.0; 3],
        "the kinds were renumbered"
    );

    let error = game.reload(&edited("[chase]", "[chaes]")).unwrap_err();
    assert!(
        error.contains("hunter") && error.contains("chaes"),
        "{error}"
    );
}

#[test]
fn a_lured_wolf_gives_up_and_heals() {
    let mut game = new_game();
    game.step(Controls::default());
    let mut wolf = game
        .world
        .mobs
        .into_iter()
        .find(|mob| mob.leash.is_some())
        .unwrap();
    wolf.hp = 1.0;
    let gave_up = (0..600).any(|now| {
        wolf.walk(wolf.position - vec2(100.0, 0.0), now, 1.0 / 60.0);
        wolf.leash.unwrap().state() == LeashState::Broken
    });
    assert!(gave_up);
    assert_eq!(wolf.hp, wolf.stats.hp);
}

#[test]
fn a_boss_fires_its_volley() {
    let mut game = new_game();
    game.director.start_at(levels::arena::segments::FINALE, 1);
    (0..130).for_each(|_| game.step(Controls::default()));
    assert_eq!(game.world.shots.len(), 12);
}

#[test]
fn a_summoner_comes_where_its_marker_was_and_its_imps_hold_up_the_wave() {
    let mut game = new_game();
    game.director.start_at(levels::arena::segments::SWARM, 2);
    let mut step_until = |is_done: &dyn Fn(&Game) -> bool| {
        let came = (0..600).any(|_| {
            game.world.player.hp = 100.0;
            game.step(Controls::default());
            is_done(&game)
        });
        assert!(came);
        (game.world.clone(), game.director.clone())
    };
    let (warned, _) = step_until(&|game| !game.world.markers.is_empty());
    let (arrived, _) = step_until(&|game| game.world.markers.is_empty());
    let summoner = arrived
        .mobs
        .iter()
        .find(|it| it.stats.has(Behaviour::Summon))
        .unwrap();
    assert_eq!(summoner.position, warned.markers[0].position);

    let is_imp = |director: &Director, mob: &Mob| {
        director.kind_of(mob.ticket) == Some(levels::arena::kinds::IMP)
    };
    let (world, mut director) =
        step_until(&|game| game.world.mobs.iter().any(|it| is_imp(&game.director, it)));
    let (imps, before) = (
        world
            .mobs
            .iter()
            .find(|it| is_imp(&director, it))
            .unwrap()
            .ticket,
        director.progress().remaining,
    );
    director.report_all(imps, Fate::Killed);
    assert_eq!(director.progress().remaining, before - 2);
}

#[test]
fn the_panel_says_what_the_next_wave_holds() {
    let mut game = new_game();
    game.step(Controls::default());
    let expected = [
        "Wave 2 brings 12",
        "  up to 9 drifter",
        "  3 to 12 hunter",
        "  up to 9 gunner",
        "Next spawn in 0.8s",
    ];
    assert_eq!(next_wave::Panel::default().lines(&game.director), expected);
}

#[test]
fn a_save_loads_after_its_kinds_are_edited() {
    let (folder, mut game) = (TempDir::new().unwrap(), new_game());
    let file = folder.path().join("save");
    play(&mut game, 10);
    save::write(&game, &file).unwrap();
    let mut loaded = Game::new(&edited("hp: 120", "hp: 60, cost: 2"), 2).unwrap();
    save::read(&mut loaded, &file).unwrap();
    let wolves = loaded.world.mobs.iter().filter(|it| it.leash.is_some());
    assert_eq!(Vec::from_iter(wolves.map(|it| it.hp)), [60.0; 3]);
    assert_eq!(loaded.director.load(), game.director.load() + 3);
}
