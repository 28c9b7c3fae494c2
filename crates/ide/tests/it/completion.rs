use wavesmith_ide::{Completion, CompletionKind, CompletionOptions, completions};

use crate::Fixture;

fn complete(level: &Fixture) -> Vec<Completion> {
    completions(
        &level.analysis,
        &level.host,
        level.cursor,
        CompletionOptions::default(),
    )
}

#[test]
fn a_name_replaces_the_word_that_is_being_typed() {
    let level = Fixture::new("table horde { entry bat }\nphase p 0s..1min { table: ho$0 }");
    let [only] = &complete(&level)[..] else {
        panic!("not one completion")
    };
    assert_eq!((&*only.text, only.kind), ("horde", CompletionKind::Table));
    assert_eq!(&level.analysis.text()[only.replaces.range()], "ho");
}

#[test]
fn a_field_has_both_plain_text_and_a_snippet() {
    let found = complete(&Fixture::new("phase p 0s..1min {\n  $0\n}"));
    let table = found.iter().find(|it| it.label == "table").unwrap();
    assert_eq!(table.text, "table: ");
    assert_eq!(table.snippet.as_deref(), Some("table: $0"));
}

#[test]
fn paths_come_from_the_host() {
    let files = [
        "levels/b.wave",
        "levels/boss/x.wave",
        "levels/boss/y.wave",
        "levels/.hidden.wave",
        "levels/ground.obj",
        "levels.wave",
    ];
    let labels = |text: &str| {
        let found = complete(&Fixture::with_files(text, &files.map(|path| (path, ""))));
        Vec::from_iter(found.into_iter().map(|it| it.label))
    };
    assert_eq!(labels("import \"$0\""), ["b.wave", "boss/"]);
    assert_eq!(labels("import \"boss/$0\""), ["x.wave", "y.wave"]);
    assert_eq!(labels("import \"../$0\""), ["levels.wave", "levels/"]);
    assert_eq!(labels("import \"nowhere/$0\""), [""; 0]);
    assert_eq!(
        labels("volume v { geometry: \"$0\" }"),
        ["ground.obj", "boss/"]
    );
}
