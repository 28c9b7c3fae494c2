use wavesmith_ide::{
    Analysis, Reference, definition, highlights, prepare_rename, references, rename,
};

use crate::{Fixture, describe};

/// Two levels that import one file.
fn campaign() -> (Fixture, Analysis) {
    let shared = ("levels/shared.wave", "kind wolf");
    let mut first = Fixture::with_files("import \"shared.wave\"\nspawn 3 $0wolf", &[shared]);
    let text = "import \"levels/shared.wave\"\nkind bear\nspawn 1 wolf";
    let second = Analysis::load(&mut first.host, "b.wave", text);
    (first, second)
}

fn places(levels: &[&Analysis], found: &[Reference]) -> Vec<String> {
    found
        .iter()
        .map(|it| describe(levels[it.level], it.location))
        .collect()
}

#[test]
fn a_definition_may_be_in_an_import() {
    let (level, _) = campaign();
    let target = |offset| {
        describe(
            &level.analysis,
            definition(&level.analysis, offset).unwrap(),
        )
    };
    assert_eq!(target(level.cursor), "levels/shared.wave:5 wolf");
    assert_eq!(target("import \"s".len()), "levels/shared.wave:0 ");
}

#[test]
fn references_cross_levels_and_list_a_shared_file_once() {
    let (first, second) = campaign();
    let levels = [&first.analysis, &second];
    let found = references(&first.analysis, first.cursor, &levels);
    assert_eq!(
        places(&levels, &found),
        [
            "b.wave:46 wolf",
            "levels/a.wave:29 wolf",
            "levels/shared.wave:5 wolf"
        ]
    );
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.is_declaration)),
        [false, false, true]
    );
}

#[test]
fn a_rename_is_refused_if_any_level_has_the_new_name() {
    let (first, second) = campaign();
    let levels = [&first.analysis, &second];
    let to = |name| rename(&first.analysis, first.cursor, &levels, name);
    let renamed = to(" hound ").unwrap();
    assert_eq!(renamed.text, "hound");
    assert_eq!(
        renamed.references,
        references(&first.analysis, first.cursor, &levels)
    );
    assert_eq!(
        to("bear").unwrap_err(),
        "the kind `bear` in b.wave already has that name"
    );
    assert!(to("1st").unwrap_err().contains("cannot be a name"));
    assert_eq!(prepare_rename(&first.analysis, 0), None);
}

#[test]
fn highlights_tell_a_declaration_from_a_use() {
    let level = Fixture::new("const n: 3\nspawn $0n bat");
    let found = highlights(&level.analysis, level.cursor);
    let found = found.iter().map(|it| (it.span.start, it.is_declaration));
    assert_eq!(Vec::from_iter(found), [(6, true), (17, false)]);
}

#[test]
fn a_level_that_was_searched_before_the_name_was_traced_to_its_import_is_searched_again() {
    let (first, second) = campaign();
    let levels = [&second, &first.analysis];
    let found = references(&first.analysis, first.cursor, &levels);
    assert_eq!(
        places(&levels, &found),
        [
            "b.wave:46 wolf",
            "levels/a.wave:29 wolf",
            "levels/shared.wave:5 wolf"
        ]
    );
}
