use wavesmith_ide::{Span, format, quick_fixes};

use crate::Fixture;

#[test]
fn a_quick_fix_is_offered_anywhere_on_its_line_and_nowhere_else() {
    let level = Fixture::new("cap: 9\n$0spawn 12 bat { every: 1 }");
    assert!(quick_fixes(&level.analysis, Span::at(0)).is_empty());
    let fixes = quick_fixes(&level.analysis, Span::at(level.cursor));
    assert!(fixes[0].is_preferred);
    let (mut text, edit) = (level.analysis.text().to_owned(), &fixes[0].edits[0]);
    text.replace_range(edit.location.span.range(), &edit.text);
    assert_eq!(text, "cap: 9\nspawn 12 bat { every: 1s }");
}

#[test]
fn formatting_replaces_only_the_lines_that_change() {
    let level = Fixture::new("cap: 9\nspawn   1 bat\nspawn 2 rat\n");
    let [edit] = &format(&level.analysis).unwrap()[..] else {
        panic!("not one edit")
    };
    assert_eq!(&level.analysis.text()[edit.span.range()], "spawn   1 bat\n");
    assert_eq!(edit.text, "spawn 1 bat\n");
    assert_eq!(format(&Fixture::new("cap: 9\n").analysis), Some(Vec::new()));
    assert_eq!(format(&Fixture::new("table {").analysis), None);
}
