//! A level compiles to the same whichever levels have lowered its imported kinds before it.

use std::ptr;

use wavesmith_compiler::Compilation;
use wavesmith_compiler::internal::{ImportCache, compile_for_editor, sources_with_cache};

const BESTIARY: &str = r#"
    kind plain { hp: 30, model: "a.glb", wind_up: 0.25s, loot { gold: 1 to 5 } }
    kind scaled { hp: 20 * toughness, gold: 1 to toughness, cost: 2 }
    kind copied { hp: toughness, offset: (toughness, 0), drops: [toughness, 2] }
    kind worded { behaviours: [wander, chasing], shape: round }
    kind named { behaviours: [wander, chasing] }
    kind child extends scaled { speed: 2, hp: 3s }
    kind called { hp: max(toughness, 2) }
    kind twice { hp: 1, hp: 2 }
"#;

/// What a level may have that changes what the bestiary means, or what is said about it.
const SETTINGS: &[&str] = &[
    "const toughness: 2",
    "const toughness: 3",
    "const toughness: 2.0",
    "const toughness: 2t",
    "const toughness: 1 + 1",
    "const toughness: once(2)",
    "const toughness: live(2)",
    "const toughness: 1 to 2",
    "const toughness: [2]",
    "const toughness: missing",
    "const toughness: missing + 1",
    "signal toughness: 2",
    "",
    "const toughness: 2, tick_rate: 30",
    "const toughness: 2, const wander: 4",
    "const toughness: 2, const wander: \"far\"",
    "const toughness: 2, signal wander: 4",
    "const toughness: 2, const chasings: 4",
    "const other: 1, const toughness: 2",
];

fn compile_level(settings: &str, cache: &ImportCache) -> Compilation {
    let text = format!("import \"bestiary.wave\"\n{settings}\nspawn 3 scaled");
    let mut sources = sources_with_cache("level.wave".to_owned(), text, cache);
    let import = sources.next_import().unwrap();
    sources.provide(import, Ok(BESTIARY.to_owned()));
    // An editor shares kinds too, and its compilation has all that a build's has.
    compile_for_editor(&sources)
}

#[test]
fn an_earlier_level_changes_nothing() {
    let summary = |it: Compilation| {
        let names = format!("{:?}", it.internal.names);
        (it.diagnostics, it.internal.blueprint.kinds, names)
    };
    for settings in SETTINGS {
        let alone = summary(compile_level(settings, &ImportCache::default()));
        for earlier in SETTINGS {
            let cache = ImportCache::default();
            compile_level(earlier, &cache);
            let later = summary(compile_level(settings, &cache));
            assert_eq!(later, alone, "`{settings}` after `{earlier}`");
        }
    }
}

#[test]
fn a_kind_is_lowered_again_only_if_its_names_mean_something_else() {
    let shared_with_first = |settings| {
        let cache = ImportCache::default();
        let [first, second] = [SETTINGS[0], settings].map(|it| compile_level(it, &cache));
        let [first, second] = [first, second].map(|it| it.internal.blueprint.kinds);
        let pairs = first.iter().zip(second.iter());
        let shared = pairs.filter(|(a, b)| ptr::eq(&a.properties[..], &b.properties[..]));
        Vec::from_iter(shared.map(|(kind, _)| kind.name.clone()))
    };
    assert_eq!(
        shared_with_first("const other: 1, const toughness: 2"),
        ["plain", "scaled", "copied", "named"]
    );
    assert_eq!(shared_with_first("const toughness: 3"), ["plain", "named"]);
}
