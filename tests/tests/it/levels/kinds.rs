//! Kinds, their properties, and imports.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use wavesmith::{Director, Ratio, Spots, Value};
use wavesmith_compiler::Sources;

use super::game::{Game, idle, level, level_from};

const BESTIARY: &str = r#"
    kind grunt {
      hp: 30, radius: 0.5, behaviours: [wander, chase], model: "grunt.glb"
      flies: false, reload: 1.5s, muzzle: (1, 2), fire: 30/min
    }
    kind elite extends grunt { hp: 90, cost: 3 }
    kind champion extends elite { flies: true }
"#;

fn hp(game: &Game, order: usize) -> i64 {
    let properties = game.director().properties(&game.orders[order].1);
    properties.get("hp").unwrap().as_number().unwrap().floor()
}

#[test]
fn properties_are_typed_and_read_by_name() {
    let level = level(BESTIARY);
    let grunt = level.properties(level.kind("grunt").unwrap());
    let get = |name| grunt.get(name).unwrap();
    assert_eq!(get("radius"), Value::Number(Ratio::new(1, 2)));
    assert_eq!(get("model"), Value::Text("grunt.glb"));
    assert_eq!(get("flies"), Value::Bool(false));
    assert_eq!(get("reload").as_ticks(), Some(90));
    assert_eq!(
        get("fire"),
        Value::Rate {
            per_second: Ratio::new(1, 2)
        }
    );
    let behaviours = get("behaviours").items();
    assert_eq!(
        Vec::from_iter(behaviours),
        ["wander", "chase"].map(Value::Name)
    );
    assert_eq!(grunt.get("armour"), None);
    let unknown = level.kind("grnt").unwrap_err().to_string();
    assert_eq!(unknown, "the level has no kind called \"grnt\"");
    let odd = level.kind("\u{feff}géant\"\n\u{1b}[2J").unwrap_err();
    assert_eq!(
        odd.to_string(),
        r#"the level has no kind called "\u{feff}géant\"\n\u{1b}[2J""#
    );
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Behaviour {
    Wander,
    Chase,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Stats<'a> {
    hp: u32,
    radius: f32,
    behaviours: Vec<Behaviour>,
    model: &'a str,
    flies: bool,
    reload: Duration,
    muzzle: [i32; 3],
    fire: f64,
    armour: Option<u8>,
}

#[test]
fn properties_fill_a_games_struct_through_extends_and_with() {
    let mut game = idle(&format!(
        "{BESTIARY} spawn 1 champion {{ with {{ behaviours: chase, armour: 2 }} }}"
    ));
    let order = game.run(1).orders[0].1;
    let expected = Stats {
        hp: 90,
        radius: 0.5,
        behaviours: vec![Behaviour::Chase],
        model: "grunt.glb",
        flies: true,
        reload: Duration::from_millis(1500),
        muzzle: [1, 2, 0],
        fire: 0.5,
        armour: Some(2),
    };
    assert_eq!(
        game.director().properties(&order).deserialize(),
        Ok(expected)
    );
}

#[test]
fn a_property_that_does_not_fit_the_struct_is_named() {
    #[derive(Debug, Deserialize)]
    struct Small {
        #[serde(rename = "hp")]
        _hp: u8,
    }
    for properties in ["hp: 300", "hp: -1", "hp: 1.5", "hp: \"many\"", "mana: 1"] {
        let level = level(&format!("kind a {{ {properties} }}"));
        let kind = level.properties(level.kind("a").unwrap());
        let error = kind.deserialize::<Small>().unwrap_err().to_string();
        assert!(error.contains("`hp`"), "{properties}: {error}");
    }
}

#[test]
fn cost_is_inherited_and_an_entry_may_replace_it() {
    let mut game = idle(&format!(
        "{BESTIARY} table t {{ entry elite }}, table u {{ entry elite {{ cost: 50 }} }}
         spawn 1 champion, spawn 1 from t, spawn 1 from u, spawn 1 grunt"
    ));
    assert_eq!(game.run(1).director().load(), 3 + 3 + 50 + 1);
}

#[test]
fn one_kind_may_be_in_many_tables_under_any_name() {
    let mut game = idle(&format!(
        "{BESTIARY} table t {{ entry grunt }}, table u {{ entry fodder {{ kind: grunt }} }}
         spawn 1 from t, spawn 1 from u, spawn 1 grunt"
    ));
    let entries = game.run(1).of("grunt").map(|it| it.1.entry);
    assert_eq!(Vec::from_iter(entries), [1, 2, 3]);
}

#[test]
fn with_is_read_when_the_spawn_starts() {
    let mut game = idle(&format!(
        "{BESTIARY} segment s repeat 2 {{
           for: 2t
           spawn 2 grunt {{ every: 3t, with {{ hp: 30 + 5 * round }} }}
         }}"
    ));
    game.finish();
    assert_eq!([0, 1, 2, 3].map(|order| hp(&game, order)), [35, 40, 35, 40]);
}

#[test]
fn each_member_has_its_own_draw_of_a_with_and_keeps_it() {
    let mut game = idle("kind a { hp: 1 }\nspawn 40 a { batch: 40, with { hp: 3 to 6 } }");
    let all = |game: &Game| Vec::from_iter((0..40).map(|order| hp(game, order)));
    let first = all(game.run(1));
    assert_eq!(BTreeSet::from_iter(first.clone()), [3, 4, 5, 6].into());
    assert_eq!(all(game.run(9)), first);
}

#[test]
fn a_draw_within_a_with_expression_is_read_once_for_the_spawn() {
    let mut game = idle("kind a { hp: 1 }\nspawn 40 a { with { hp: (3 to 6) * 10 } }");
    game.run(1);
    let values = (0..40).map(|order| hp(&game, order));
    assert_eq!(BTreeSet::from_iter(values).len(), 1);
}

#[test]
fn a_kinds_draw_is_made_for_each_order() {
    let mut game = idle("kind a { hp: 3 to 6 }\nspawn 40 a");
    game.run(1);
    let values = (0..40).map(|order| hp(&game, order));
    assert_eq!(BTreeSet::from_iter(values), [3, 4, 5, 6].into());
}

#[test]
fn a_new_hit_point_value_or_name_keeps_old_saves() {
    let text = "kind a { hp: 30 }\nsegment s { spawn 9 a { every: 2t, with { armour: 1 } } }";
    let save = idle(text).run(3).director().save();
    let restores =
        |from, to| Director::from_level(&level(&text.replace(from, to)), 0).restore(&save);
    assert_eq!(restores("30", "45"), Ok(()));
    assert_eq!(restores("armour: 1", "armour: 2"), Ok(()));
    assert_eq!(restores("segment s", "segment renamed"), Ok(()));
    assert!(restores("spawn 9", "spawn 8").is_err());
}

#[test]
fn an_import_brings_its_declarations_once_and_none_of_its_behaviour() {
    let root = r#"import "../bestiary.wave"
           import "../packs.wave"
           spawn size * players from pack { spots: gate }"#;
    let sources = Sources::load("levels/one.wave", root, |path| match path {
        "bestiary.wave" => Ok("kind wolf { hp: 80 }\nsignal players: 2\nconst size: 3".into()),
        "packs.wave" => Ok(r#"import "bestiary.wave"
                              table pack { entry wolf }
                              spots gate: (4, 5)
                              segment demo { spawn 1 wolf }"#
            .into()),
        _ => Err("there is no such file".into()),
    });
    let mut game = Game::new(&level_from(&sources), 0);
    assert_eq!(game.finish().positions(), [[4, 5, 0]; 6]);
    assert_eq!(hp(&game, 0), 80);
    game.saw("0: finished, 6 wolf");
}

#[test]
fn a_save_outlives_kinds_that_are_added_or_put_in_another_order() {
    let script = "
        table t { entry wolf }
        spawn 1 grunt, spawn 1 ogre, spawn 3 from t { every: 1s }
        boss ogre { on death { dismiss wolf } }
        at 1s { if dead(grunt) and not dead(ogre) and alive(ghost) == 0 { spawn 1 grunt } }";
    let with = |kinds: &str, script: &str| level(&format!("{kinds}\n{script}"));
    let before = with("kind grunt, kind ogre, kind wolf, kind ghost", script);
    let after = with(
        "kind bat, kind ghost, kind wolf, kind ogre, kind imp, kind grunt",
        script,
    );

    let (mut old, mut orders) = (Director::from_level(&before, 1), Vec::new());
    old.tick(&Spots::EMPTY, &mut orders);
    old.died(orders[0].entry, 1);
    let mut new = Director::from_level(&after, 0);
    new.restore(&old.save()).unwrap();
    assert_eq!(new.save(), old.save());
    let mut spawned = Vec::new();
    for _ in 0..200 {
        new.tick(&Spots::EMPTY, &mut orders);
        spawned.extend(orders.iter().map(|it| after.kind_name(it.kind)));
    }
    assert_eq!(spawned, ["wolf", "grunt", "wolf"]);

    for (from, to) in [
        ("boss ogre", "boss grunt"),
        ("dismiss wolf", "dismiss ogre"),
        ("dead(ogre)", "dead(wolf)"),
        ("entry wolf", "entry ogre"),
    ] {
        let edited = with(
            "kind grunt, kind ogre, kind wolf, kind ghost",
            &script.replace(from, to),
        );
        assert_ne!(edited.fingerprint(), before.fingerprint(), "{to}");
    }
}
