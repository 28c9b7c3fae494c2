use wavesmith_ide::{MarkupStyle, Span, hover, inlay_hints};

use crate::{Fixture, assert_contains};

const RAMP: &str = "table t { entry bat { weight: 3 }, entry rat { weight: 1 } }
phase p 0s..1min { table: t, $0rate: 30/min -> 90/min }";

#[test]
fn a_name_shows_its_declaration_from_an_import() {
    let bestiary = (
        "bestiary.wave",
        "/// Hunts *in* packs.\nkind wolf { hp: 80 }",
    );
    let level = Fixture::with_files("import \"../bestiary.wave\"\nspawn 3 wo$0lf", &[bestiary]);
    let found = hover(&level.analysis, level.cursor, MarkupStyle::default()).unwrap();
    assert_eq!(&level.analysis.text()[found.span.range()], "wolf");
    assert_contains(&found.text, r"Hunts \*in\* packs.");
    assert_contains(&found.text, "From `bestiary.wave`.");
}

#[test]
fn the_style_decides_between_images_markdown_and_plain_text() {
    let level = Fixture::new(RAMP);
    let [markdown, images, plain] = [(false, false), (true, false), (false, true)]
        .map(|(images, plain_text)| level.styled_hover(MarkupStyle { images, plain_text }));
    assert_contains(&markdown, "**Rate rises from 30/min to 90/min**");
    assert!(!markdown.contains("data:image"));
    assert_contains(&images, "(data:image/svg+xml;base64,");
    assert_contains(&plain, "Rate rises from 30/min to 90/min steadily");
}

#[test]
fn a_segment_is_previewed_unless_it_has_an_error_itself() {
    let level = Fixture::new(
        "segment $0good { spawn 4 bat { every: 1s } }\nsegment bad { spawn 2 bat { every: 1 } }",
    );
    assert_eq!(level.codes(), ["missing-unit"]);
    assert_contains(&level.hover(), "**4 members**");
    assert_eq!(level.hints(), ["= 4 bat"]);
}

#[test]
fn hints_cover_only_the_span_asked_for_and_stop_when_no_longer_wanted() {
    let level = Fixture::new(RAMP);
    let first_line = Span::new(0, RAMP.find('\n').unwrap());
    let hints = inlay_hints(&level.analysis, first_line, &mut || true);
    let placed = hints
        .iter()
        .map(|it| (&RAMP[it.offset - 3..it.offset], &*it.label));
    assert_eq!(Vec::from_iter(placed), [("bat", "75%"), ("rat", "25%")]);
    assert_eq!(level.hints().len(), 3);

    let mut answers = [true].into_iter();
    let cut = inlay_hints(&level.analysis, first_line, &mut || {
        answers.next().is_some()
    });
    assert_eq!(cut, hints[..1]);
}
