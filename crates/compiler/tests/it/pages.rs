//! Holds the explain pages and the manual to what the compiler does.

use std::collections::BTreeSet;
use std::fs;

use wavesmith_compiler::internal::vocabulary::{BUILTINS, BlockKind, FIELDS, STATEMENTS};
use wavesmith_compiler::internal::{Code, explain, explanations};

use crate::cases::codes_with_a_case;
use crate::support::Project;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A bake reports these, so the build crate's tests run their examples.
const FROM_A_BAKE: [&str; 5] = [
    "bad-volume",
    "volume-too-large",
    "empty-volume",
    "missing-mesh",
    "bad-mesh",
];

/// The simulator reports this, so its tests run the examples.
const FROM_PLAYING: &str = "softlock";

fn read(path: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{path}"))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The paths of the pages in a folder, at any depth.
fn pages_under(folder: &str) -> Vec<String> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(format!("{REPOSITORY}/{folder}")).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            pages.extend(pages_under(&path));
        } else if path.ends_with(".md") {
            pages.push(path);
        }
    }
    pages.sort();
    pages
}

/// All the pages on the language, as one text.
pub fn language_reference() -> String {
    let topics = pages_under("docs/language");
    let topics = topics.iter().map(|path| read(path));
    read("docs/language.md") + &topics.collect::<String>()
}

/// The text of each fence that opens with this label.
fn fenced<'t>(markdown: &'t str, label: &str) -> Vec<&'t str> {
    let fences = markdown.split("```").skip(1).step_by(2);
    let labelled = fences.filter_map(|fence| fence.split_once('\n'));
    labelled
        .filter(|(it, _)| it.trim() == label)
        .map(|(_, text)| text)
        .collect()
}

/// An example, with the files that its page offers for import. Those start with their name in a comment.
fn project(example: &str, page: &str) -> Project {
    let files = fenced(page, "wave import")
        .into_iter()
        .chain(fenced(page, "wave"));
    let named = files.filter_map(|text| Some((text.lines().next()?.strip_prefix("// ")?, text)));
    let named = named.filter(|(name, _)| name.ends_with(".wave") && *name != crate::support::ROOT);
    named.fold(Project::of(example), |project, (name, text)| {
        project.with(name, text)
    })
}

#[test]
fn each_wrong_example_gives_its_code_and_each_right_one_nothing() {
    let mut without_examples = Vec::new();
    for page in
        explanations().filter(|page| !FROM_A_BAKE.contains(&page.code) && page.code != FROM_PLAYING)
    {
        let (wrong, right) = (fenced(page.body, "wave wrong"), fenced(page.body, "wave"));
        if wrong.is_empty() || right.is_empty() {
            without_examples.push(page.code);
        }
        for example in wrong.into_iter().map(|it| project(it, page.body)) {
            let codes: BTreeSet<_> = example
                .compile()
                .diagnostics
                .iter()
                .map(|it| it.code)
                .collect();
            assert!(
                codes.contains(page.code),
                "{}:\n{}",
                page.code,
                example.report()
            );
        }
        for example in right.into_iter().map(|it| project(it, page.body)) {
            assert_eq!(example.report(), "", "{}", page.code);
        }
    }
    assert_eq!(
        without_examples,
        [
            "not-text",
            "wrong-case",
            "too-many-problems",
            "too-tangled",
            "bad-level",
            "unknown-extension",
            "check-failed"
        ]
    );
}

#[test]
fn the_codes_and_the_pages_are_the_same_list() {
    let codes: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
    let pages: Vec<_> = explanations().map(|page| page.code).collect();
    assert_eq!(codes, pages);
}

#[test]
fn each_code_has_one_page_and_a_case() {
    let tested = codes_with_a_case();
    for code in &tested {
        assert_eq!(
            explanations().filter(|page| page.code == *code).count(),
            1,
            "{code}"
        );
    }
    for chapter in ["values", "names", "blocks", "schedules", "levels", "places"] {
        let text = read(&format!("crates/compiler/explain/{chapter}.md"));
        for code in text.lines().filter_map(|line| line.strip_prefix("## ")) {
            assert!(
                tested.contains(code) || code == FROM_PLAYING,
                "no case gives {code}"
            );
        }
    }
    assert_eq!(explain("Unknown_Name").unwrap().code, "unknown-name");
    assert_eq!(explain("unknown"), None);
}

#[test]
fn the_list_of_errors_has_every_code() {
    let page = read("docs/errors.md");
    let rows: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with("| [`"))
        .collect();
    for it in explanations() {
        let (start, end) = (
            format!("| [`{}`](", it.code),
            format!("#{}) | {} |", it.code, it.title),
        );
        let is_listed = rows
            .iter()
            .any(|row| row.starts_with(&start) && row.ends_with(&end));
        assert!(
            is_listed,
            "docs/errors.md lacks {start}../crates/compiler/explain/….md{end}"
        );
    }
    assert_eq!(rows.len(), explanations().count());
}

#[test]
fn every_example_in_the_manual_compiles() {
    let mut compiled = 0;
    for name in pages_under("docs")
        .into_iter()
        .chain(["README.md".to_owned()])
    {
        let page = read(&name);
        for example in fenced(&page, "wave")
            .into_iter()
            .map(|it| project(it, &page))
        {
            assert!(
                !example.compile().has_errors(),
                "in {name}:\n{}",
                example.report()
            );
            if name.starts_with("docs/language") || name == "README.md" {
                assert_eq!(example.report(), "", "in {name}");
            }
            compiled += 1;
        }
        // A fragment uses names that it does not declare.
        for fragment in fenced(&page, "wave fragment") {
            assert_eq!(wavesmith_syntax::parse(fragment).errors, [], "in {name}");
        }
    }
    assert!(compiled > 10);
}

fn field_table(block: BlockKind) -> String {
    let rows = block.fields().map(|it| {
        let default = it.default.unwrap_or("required");
        format!(
            "| `{}` | {} | {default} | {} |\n",
            it.name,
            it.value.describe(),
            it.description
        )
    });
    format!(
        "| Field | Takes | Default | Meaning |\n|---|---|---|---|\n{}",
        rows.collect::<String>()
    )
}

#[test]
fn the_reference_agrees_with_the_vocabulary() {
    let page = language_reference();
    // A spawn's line is an entry's without its count, and the page says so in words.
    for field in FIELDS.iter().filter(|it| it.block != BlockKind::SpawnLine) {
        let table = field_table(field.block);
        assert!(
            page.contains(&table),
            "docs/language/fields.md lacks this table:\n{table}"
        );
    }
    for it in BUILTINS {
        let row = format!("| `{}` | {} |", it.signature, it.description);
        assert!(page.contains(&row), "the reference lacks {row}");
    }
    for it in STATEMENTS {
        assert!(
            page.contains(&format!("`{}", it.keyword)),
            "the reference never names `{}`",
            it.keyword
        );
    }
}

#[test]
fn the_vocabulary_holds_only_sound_syntax() {
    let fields = FIELDS
        .iter()
        .map(|it| format!("{}: {}", it.name, it.example));
    for example in fields.chain(STATEMENTS.iter().map(|it| it.example.to_owned())) {
        assert_eq!(wavesmith_syntax::parse(&example).errors, [], "{example}");
    }
}
