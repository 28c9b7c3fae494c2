//! The name index and the source map.

use wavesmith::Segment;
use wavesmith::authoring::{Item, Scope};
use wavesmith_compiler::internal::{Origin, SymbolKind};
use wavesmith_compiler::{FileId, Location, Sources, compile};

use crate::support::Project;

fn describe(sources: &Sources, at: Location) -> String {
    format!(
        "{}:{}",
        sources.name(at.file),
        sources.position(at.file, at.span.start).line
    )
}

/// Where the name at `$0` is defined, and every place that renaming it changes.
fn look_up(project: Project) -> (SymbolKind, String, Vec<String>) {
    let mut project = project;
    let cursor = project.0[0].1.find("$0").unwrap();
    project.0[0].1 = project.0[0].1.replace("$0", "");
    let sources = project.sources();
    let names = compile(&sources).internal.names;
    let id = names
        .at(FileId::ROOT, cursor)
        .next()
        .expect("a name at the cursor")
        .symbol;
    let occurrences = names.occurrences().iter();
    let together = occurrences.filter(|it| names.namesake(it.symbol) == names.namesake(id));
    let mut renamed: Vec<_> = together.map(|it| it.location).collect();
    renamed.dedup();
    let renamed = renamed.into_iter().map(|at| describe(&sources, at));
    (
        names.symbol(id).kind,
        describe(&sources, names.symbol(id).definition),
        renamed.collect(),
    )
}

#[test]
fn a_kind_is_found_across_imports_and_renamed_with_its_entries() {
    let level = "import \"lib.wave\"\nspawn 1 $0wolf\nweight pack.wolf: 2\nweight pack.alpha: 2";
    let library = "kind wolf\ntable pack {\n entry wolf\n entry alpha { kind: wolf }\n}";
    let (kind, definition, renamed) = look_up(Project::of(level).with("lib.wave", library));
    assert_eq!(
        (kind, definition.as_str()),
        (SymbolKind::Kind, "lib.wave:1")
    );
    assert_eq!(
        renamed,
        [
            "level.wave:2",
            "level.wave:3",
            "lib.wave:1",
            "lib.wave:3",
            "lib.wave:4"
        ]
    );
}

#[test]
fn names_are_found_in_a_half_typed_file() {
    let (kind, definition, _) = look_up(Project::of(
        "segment s {\n spawn 2 a as scouts\n when dead(scouts$0) and",
    ));
    assert_eq!(
        (kind, definition.as_str()),
        (SymbolKind::Spawn, "level.wave:2")
    );
    let (kind, ..) = look_up(Project::of(
        "table horde { entry a }\nphase p {\n table: $0horde\n rate: ",
    ));
    assert_eq!(kind, SymbolKind::Table);
}

#[test]
fn a_tag_is_found_through_a_constant() {
    let text = "const small: [$0light]\ntable t { entry a { tags: light } }\nphase p for 9s { table: t, rate: 1/s, tags: small }";
    let (kind, definition, renamed) = look_up(Project::of(text));
    assert_eq!(
        (kind, definition.as_str(), renamed.len()),
        (SymbolKind::Tag, "level.wave:2", 2)
    );
}

#[test]
fn a_constant_has_its_comment_and_its_value() {
    let names = Project::of("/// The breather.\nconst rest: 3 * 30s")
        .compile()
        .internal
        .names;
    let (_, symbol) = names.symbols().next().unwrap();
    assert_eq!(
        (symbol.doc.as_deref(), symbol.value.as_deref()),
        (Some("The breather."), Some("1min30s"))
    );
}

#[test]
fn the_map_leads_from_parts_and_steps_to_their_text() {
    let text = "table t { entry a }\nsegment s {\n phase p for 1.5s { table: t, rate: 1/s -> 2/s }\n emit go\n when dead(p) and time > 2s { emit e }\n for: 9s }";
    let sources = Project::of(text).sources();
    let map = compile(&sources).internal.map;
    let phase = map.get(Item::Phase(0)).unwrap();
    assert_eq!(sources.slice(phase.field("rate.to").unwrap()), "2/s");
    assert_eq!(
        sources.slice(
            map.rule(Scope::Segment(Segment::from_index(0)), 0)
                .unwrap()
                .head
        ),
        "emit go"
    );
    let rule = map.rule(Scope::Segment(Segment::from_index(0)), 1).unwrap();
    let steps: Vec<_> = (0..5)
        .map(|step| sources.slice(rule.step("head", step).unwrap()))
        .collect();
    assert_eq!(
        steps,
        [
            "dead(p)",
            "time",
            "2s",
            "time > 2s",
            "dead(p) and time > 2s"
        ]
    );
}

#[test]
fn a_file_with_errors_still_has_what_is_sound() {
    let compilation = Project::of("table t { entry a }\nphase p for 1s { table: t, rate: }\nphase q for 2s { table: t, rate: 1/s }").compile();
    let phase = compilation.internal.blueprint.phases.as_slice()[1].plain;
    assert_eq!((phase.start, phase.end), (60, 180));
    assert_eq!(
        [0, 1].map(|it| compilation
            .internal
            .map
            .get(Item::Phase(it))
            .unwrap()
            .faulty),
        [true, false]
    );
}

#[test]
fn the_source_map_gives_the_imports_that_led_to_an_item() {
    let project = Project::of("table own { entry bat }\nimport \"a.wave\"")
        .with("a.wave", "\n\nimport \"b.wave\"")
        .with("b.wave", "table shared { entry rat }");
    let (sources, map) = (project.sources(), project.compile().internal.map);
    let origins = |item| -> Vec<_> {
        let steps = map.origins(map.get(item).unwrap());
        steps
            .map(|step| match step {
                Origin::Import(at) => describe(&sources, at),
                _ => panic!("{step:?}"),
            })
            .collect()
    };
    assert_eq!(origins(Item::Table(0)), [""; 0]);
    assert_eq!(
        origins(Item::Entry { table: 1, entry: 0 }),
        ["a.wave:3", "level.wave:2"]
    );
}
