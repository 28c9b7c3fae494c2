//! Files as people save them.

use crate::support::{SAMPLES, meaning, tree};

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for sample in SAMPLES {
        let clean = meaning(&tree(sample));
        let spaced_with = |space: &str| {
            meaning(&tree(
                &sample
                    .replace("  ", space)
                    .replace(": ", &format!(":{space}")),
            ))
        };
        for space in ["\t", "\u{A0}", "\u{3000}", " \u{200B}"] {
            assert_eq!(spaced_with(space), clean);
        }
        for variant in [
            format!("\u{FEFF}{sample}"),
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', " \n\n"),
            sample.trim_end().to_owned(),
            sample.replace(" {\n", "\n{\n"),
            sample.replace(" {\n", " // why\n\n{\n"),
        ] {
            assert_eq!(meaning(&tree(&variant)), clean);
        }
    }
}

#[test]
fn names_are_composed() {
    let level = |name: &str| {
        meaning(&tree(&format!(
            "kind {name} {{ {name}: [{name}] }}\nspawn 1 {name}"
        )))
    };
    assert_eq!(level("e\u{301}lite"), level("\u{E9}lite"));
    assert!(level("e\u{301}lite").contains('\u{E9}'));
}

#[test]
fn an_empty_file_has_no_items() {
    for text in ["", "\u{FEFF}", "\r\n", "// nothing", ","] {
        assert_eq!(tree(text).items, []);
    }
}
