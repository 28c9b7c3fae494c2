//! No help may do harm. A help that proposes code comes with a fix, and each fix is applied, checked and played.
//!
//! The mistakes are those of the parser's and the compiler's own tests, and the rows of `fixes.txt`, which also pin
//! what the mended level spawns.

#![expect(
    clippy::disallowed_methods,
    reason = "it reads the cases of other crates"
)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use wavesmith::Level;
use wavesmith_compiler::internal::explanations;
use wavesmith_compiler::{
    Compilation, CompileOutput, Compiler, Diagnostic, Fix, MemoryFiles, Sources, compile,
};
use wavesmith_sim::{Player, Scenario, check_softlocks};

const ROOT: &str = "level.wave";

/// One large triangle, level if y is up.
const FLOOR: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-50, 0, -50], "max": [50, 0, 50]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AABIwgAAAAAAAEjCAAAAAAAAAAAAAEhCAABIQgAAAAAAAEjC"}]}"#;

/// Files by name, the root first.
#[derive(Clone, Debug)]
struct Project(Vec<(String, String)>);

impl Project {
    fn of(text: &str) -> Self {
        Self(vec![(ROOT.to_owned(), text.to_owned())])
    }

    fn sources(&self) -> Sources {
        Sources::load(ROOT, &self.0[0].1, |path| {
            let file = self.0.iter().find(|(name, _)| name == path);
            file.map(|(_, text)| text.clone())
                .ok_or("there is no such file".to_owned())
        })
    }

    /// As `wave check` does, which also bakes volumes and plays the level in search of softlocks.
    fn check(&self) -> Compilation {
        let mut files = MemoryFiles::from_iter(
            self.0
                .iter()
                .map(|(name, text)| (name.as_str(), text.as_str())),
        );
        files.insert("floor.gltf", FLOOR);
        let CompileOutput {
            sources,
            mut compilation,
            ..
        } = Compiler::new().compile(ROOT, self.0[0].1.as_str(), &mut files);
        check_softlocks(&sources, &mut compilation);
        compilation
    }

    fn with_fix(&self, fix: &Fix) -> Self {
        let (sources, mut fixed) = (self.sources(), self.clone());
        for edit in fix.edits.iter().rev() {
            let file = fixed
                .0
                .iter_mut()
                .find(|(name, _)| name == sources.name(edit.location.file));
            file.unwrap()
                .1
                .replace_range(edit.location.span.range(), &edit.text);
        }
        fixed
    }
}

fn read(path: &str) -> String {
    let path = format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Every level with a mistake that the tests of the language know.
fn mistakes() -> Vec<Project> {
    let mut all = Vec::<Project>::new();
    for file in fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../compiler/tests/cases"
    ))
    .unwrap()
    {
        let text = read(&format!(
            "compiler/tests/cases/{}",
            file.unwrap().file_name().display()
        ));
        for line in text.lines().filter(|it| !it.starts_with("//~")) {
            match (
                line.starts_with("//# "),
                line.strip_prefix("//+ "),
                all.last_mut(),
            ) {
                (false, Some(name), Some(last)) => last.0.push((name.to_owned(), String::new())),
                (false, None, Some(last)) => last.0.last_mut().unwrap().1 += &format!("{line}\n"),
                _ => all.push(Project::of("")),
            }
        }
    }
    for page in explanations() {
        let fences = page
            .body
            .split("```")
            .filter_map(|it| it.strip_prefix("wave wrong\n"));
        all.extend(fences.map(Project::of));
    }
    let syntax = read("syntax/tests/it/mistakes.txt");
    let lines = syntax
        .split("\n\n")
        .filter(|it| !it.starts_with("==="))
        .filter_map(|it| it.lines().next());
    all.extend(lines.map(|it| Project::of(&it.replace('⏎', "\n"))));
    all.extend(rows().into_iter().map(|(project, _)| project));
    assert!(all.len() > 500, "only {} mistakes were found", all.len());
    all
}

/// The cases of `fixes.txt`, each with the lines that it should give.
fn rows() -> Vec<(Project, String)> {
    let text = read("ide/tests/it/fixes.txt");
    let cases = text
        .split("\n\n")
        .filter(|it| !it.starts_with("==="))
        .map(|case| {
            let (source, expected) = case.split_once('\n').unwrap();
            let mut project = Project::of(&source.replace('⏎', "\n").replace('␍', "\r"));
            project
                .0
                .push(("kinds.wave".to_owned(), "kind imported".to_owned()));
            (project, expected.trim_end().to_owned())
        });
    cases.collect()
}

/// The code that a help tells the user to write. That is all that follows a verb such as "write", except an example,
/// a pattern with `…` for the user to fill in, and a single word, which only names a field or keyword.
fn proposals(help: &str) -> Vec<&str> {
    const VERBS: [&str; 16] = [
        "write", "add", "use", "give", "declare", "put", "mark", "lead", "stop", "test",
        "multiply", "compare", "remove", "set", "hold", "try",
    ];
    let (mut found, mut is_order, mut is_example) = (Vec::new(), false, false);
    for (position, part) in help.split('`').enumerate() {
        if position % 2 == 1 {
            let is_word = part.chars().all(|it| it.is_alphabetic() || it == '_');
            found.extend(
                (is_order && !is_example && !is_word && !part.contains('…')).then_some(part),
            );
            continue;
        }
        let (starts_afresh, clause) = part
            .rsplit_once([';', ':'])
            .map_or((false, part), |(_, it)| (true, it));
        let has_verb = clause.split([' ', ',']).any(|it| VERBS.contains(&it));
        is_order = has_verb || (is_order && !starts_afresh);
        is_example = ["as in", "like", "such as"]
            .iter()
            .any(|it| clause.contains(it))
            || (is_example && !starts_afresh && !has_verb);
    }
    found
}

/// What a level spawns in its first two minutes, and whether it has finished by then.
fn play(level: &Level, player: Player) -> (String, bool) {
    let scenario = Scenario::new(level)
        .with_player(player)
        .unwrap()
        .with_bounded_work();
    let (mut game, mut members) = (scenario.start(0), BTreeMap::<&str, u32>::new());
    while let Some(step) = game.next_change(120 * u64::from(level.tick_rate())) {
        for order in step.orders {
            *members.entry(level.kind_name(order.kind)).or_default() += order.count;
        }
        if step.finished || members.values().sum::<u32>() > 1000 {
            break;
        }
    }
    let members = Vec::from_iter(
        members
            .iter()
            .map(|(kind, count)| format!("{count} {kind}")),
    );
    (members.join(", "), game.director().is_finished())
}

/// A fix's code and title, without the code in the title.
fn sort_of(diagnostic: &Diagnostic, fix: &Fix) -> String {
    let words = Vec::from_iter(fix.title.split('`').step_by(2)).join("…");
    format!("{}: {words}", diagnostic.code)
}

#[test]
fn a_proposal_is_told_from_an_example() {
    assert_eq!(
        proposals("write `until: cleared and a`, or use `at`"),
        ["until: cleared and a"]
    );
    assert_eq!(
        proposals("stop it with `dismiss a`, or test `alive(a) == 0`").len(),
        2
    );
    assert_eq!(
        proposals("write it like `a: 1`; or else add `b: 2`"),
        ["b: 2"]
    );
    assert!(
        proposals("give it a speed, as in `scroll: 60/s` or `scroll: 1/s`; write `live(…)`")
            .is_empty()
    );
}

#[test]
fn every_help_that_proposes_code_has_a_fix() {
    let mut lacking = BTreeSet::new();
    for project in mistakes() {
        for it in compile(&project.sources()).diagnostics {
            let help = it.help.unwrap_or_default();
            lacking.extend(
                (it.fixes.is_empty() && !proposals(&help).is_empty())
                    .then(|| format!("{}: {help}", it.code)),
            );
        }
    }
    assert!(
        lacking.is_empty(),
        "give these a fix, or word them as examples: {lacking:#?}"
    );
}

#[test]
fn every_sort_of_fix_gives_a_level_that_plays_and_none_makes_a_level_stall() {
    let (mut offered, mut played) = (BTreeSet::new(), BTreeSet::new());
    for project in mistakes() {
        let before = compile(&project.sources());
        for (diagnostic, fix) in before
            .diagnostics
            .iter()
            .flat_map(|it| it.fixes.iter().map(move |fix| (it, fix)))
        {
            offered.insert(sort_of(diagnostic, fix));
            let fixed = project.with_fix(fix);
            let after = fixed.check();
            let Some(level) = &after.level else {
                continue;
            };
            let context = format!("{} gives\n{}", fix.title, fixed.0[0].1);
            let stalls = |it: &Compilation| {
                it.diagnostics
                    .iter()
                    .filter(|it| matches!(it.code, "softlock" | "never-ends" | "endless-wait"))
                    .count()
            };
            assert!(
                stalls(&after) == 0 || stalls(&after) <= stalls(&project.check()),
                "{context}"
            );
            // Waiting for a signal is what such a fix is for, and no game is here to set it.
            let waits_for_game =
                diagnostic.code == "cleared-early" && !level.blueprint().signals.is_empty();
            for player in [Player::Instant, Player::Lifetime(200)] {
                let finished = before.level.as_ref().is_some_and(|it| play(it, player).1);
                assert!(
                    play(level, player).1 || !finished || waits_for_game,
                    "{context}"
                );
            }
            played.insert(sort_of(diagnostic, fix));
        }
    }
    let unplayed = Vec::from_iter(offered.difference(&played));
    assert!(
        unplayed.is_empty(),
        "add a row to fixes.txt for each of {unplayed:#?}"
    );
}

/// Each diagnostic's code, and for each of its fixes the text, what that leaves, and what it plays.
fn report(project: &Project) -> String {
    let mut lines = Vec::new();
    for diagnostic in project.check().diagnostics {
        lines.push(format!("  {}", diagnostic.code));
        for fix in &diagnostic.fixes {
            let fixed = project.with_fix(fix);
            let after = fixed.check();
            let mut results = Vec::from_iter(after.diagnostics.iter().map(|it| it.code.to_owned()));
            results.extend(after.level.map(|level| {
                let (members, has_finished) = play(&level, Player::Lifetime(200));
                format!(
                    "{}, and {}",
                    if members.is_empty() {
                        "nothing"
                    } else {
                        &members
                    },
                    if has_finished { "finishes" } else { "goes on" }
                )
            }));
            lines.push(format!(
                "    {}",
                fixed.0[0].1.replace('\n', "⏎").replace('\r', "␍")
            ));
            lines.push(format!("      => {}", results.join("; ")));
        }
    }
    if lines.is_empty() {
        "  clean".to_owned()
    } else {
        lines.join("\n")
    }
}

#[test]
fn each_row_is_mended_and_plays_as_pinned() {
    let reports = rows()
        .into_iter()
        .map(|(project, expected)| (report(&project), expected, project));
    let wrong = reports.filter(|(actual, expected, _)| actual != expected);
    let wrong = Vec::from_iter(wrong.map(|(actual, _, project)| {
        format!(
            "{}\n{actual}",
            project.0[0].1.replace('\n', "⏎").replace('\r', "␍")
        )
    }));
    assert!(
        wrong.is_empty(),
        "these rows give instead:\n\n{}\n\nend of rows",
        wrong.join("\n\n")
    );
}
