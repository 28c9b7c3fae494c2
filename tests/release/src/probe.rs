//! Carries out a request.

use wavesmith::{Director, Level};
use wavesmith_compiler::{Format, compile, render_all};

use crate::game::Game;
use crate::protocol::{Save, note};
use crate::{Answer, Case, Input, Request, Stored, text};

const TICKS_AFTER_RESTORE: u32 = 30;

/// The same request gives the same answer, on one build.
pub fn answer(request: &Request) -> Answer {
    let mut answer = Answer::default();
    match request {
        Request::Play(case) => play(case, &mut answer),
        Request::Resume(stored) => resume(stored, &mut answer),
    }
    answer
}

fn play(case: &Case, out: &mut Answer) {
    let mut playing: Option<Game> = None;
    out.stored.seed = case.seed;
    for (version, input) in case.versions.iter().enumerate() {
        let Some(level) = load(input, out) else {
            return;
        };
        let (asset, json) = (level.to_bytes(), level.to_json());
        text::level(&level, &mut out.results);
        note!(out.results, "asset {}", text::hex(&asset));
        note!(out.results, "{json}");
        out.stored.assets.push(asset);
        out.stored.json.push(json);

        if let Some(game) = &mut playing {
            note!(out.results, "reload version {version}");
            game.reload(&level, out);
        }
        let game = playing.get_or_insert_with(|| {
            Game::new(
                Director::from_level(&level, case.seed),
                Vec::new(),
                case.seed,
            )
        });
        // The first save of an edited level is sometimes taken before its first tick.
        let before_save = game.dice.below(case.ticks as usize).saturating_sub(5) as u32;
        game.play(before_save, out);
        let (bytes, living) = (game.save(out), game.living.clone());
        out.stored.saves.push(Save {
            version,
            bytes,
            living,
        });
        game.play(case.ticks - before_save, out);
        game.save(out);
    }
}

fn load(input: &Input, out: &mut Answer) -> Option<Level> {
    let loaded = match input {
        Input::Schedule(schedule) => {
            Level::from_schedule(schedule.clone()).map_err(|it| it.to_string())
        }
        Input::Asset(bytes) => Level::from_bytes(bytes).map_err(|it| it.to_string()),
        Input::Source { .. } => {
            let sources = input.sources()?;
            let compilation = compile(&sources);
            out.diagnostics += &render_all(&compilation.diagnostics, &sources, Format::Json);
            out.diagnostics += &render_all(
                &compilation.diagnostics,
                &sources,
                Format::Human { colour: false },
            );
            out.accepted |= !compilation.has_errors();
            note!(
                out.results,
                "has errors {}, needs a bake {}",
                compilation.has_errors(),
                compilation.needs_bake()
            );
            return compilation.level;
        }
    };
    out.accepted |= loaded.is_ok();
    note!(out.results, "loads {}", loaded.is_ok());
    loaded
        .inspect_err(|error| note!(out.wording, "{error}"))
        .ok()
}

fn resume(stored: &Stored, out: &mut Answer) {
    for save in &stored.saves {
        let from_asset = Level::from_bytes(&stored.assets[save.version]);
        let from_json = Level::from_json(&stored.json[save.version]);
        let levels = match (from_asset, from_json) {
            (Ok(from_asset), Ok(from_json)) => [from_asset, from_json],
            (Err(error), _) | (_, Err(error)) => {
                note!(
                    out.results,
                    "version {} does not open: {error}",
                    save.version
                );
                continue;
            }
        };
        note!(
            out.results,
            "restore version {}, asset equals JSON {}",
            save.version,
            levels[0] == levels[1]
        );
        let seed = stored.seed + save.version as u64;
        let level = &levels[seed as usize % 2];
        text::level(level, &mut out.results);
        note!(out.results, "asset {}", text::hex(&level.to_bytes()));

        let mut director = Director::from_level(level, !seed);
        if let Err(error) = director.restore(&save.bytes) {
            note!(out.results, "the save does not open: {error}");
            continue;
        }
        let mut game = Game::new(director, save.living.clone(), seed);
        game.save(out);
        game.play(TICKS_AFTER_RESTORE, out);
        // Otherwise most of a save's second snapshot would never be read.
        if game.restart(out) {
            game.play(TICKS_AFTER_RESTORE, out);
        }
        game.save(out);
    }
}
