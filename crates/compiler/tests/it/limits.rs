//! Levels at and past the limits. Each is compiled on a stack of 1 MiB, the least that a main thread gets.

use std::fmt::Write;

use wavesmith_compiler::{Sources, compile};

use crate::support::Project;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index)).unwrap();
        text
    })
}

fn codes(project: &Project) -> Vec<&'static str> {
    let project = project.clone();
    let work = move || {
        project
            .compile()
            .diagnostics
            .iter()
            .map(|it| it.code)
            .collect()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(work).unwrap().join().unwrap()
}

#[test]
fn a_long_chain_of_constants_needs_no_stack() {
    let chain = lines(10_000, |it| format!("const c{it}: c{} + 1", it + 1));
    let project = Project::of(&format!("cap: c0\n{chain}const c10000: 0"));
    assert_eq!(project.blueprint().cap, 10_000);
    assert_eq!(
        codes(&Project::of(&format!("{chain}const c10000: c0"))),
        ["constant-circle"]
    );
}

#[test]
fn lists_that_double_are_refused_before_they_are_written_out() {
    let chain = lines(80, |it| format!("const c{it}: [c{0}, c{0}]", it + 1));
    assert_eq!(
        codes(&Project::of(&format!(
            "{chain}const c80: 1\nkind a {{ loot: c0 }}"
        ))),
        ["too-complex"]
    );
}

#[test]
fn extends_and_imports_have_a_depth() {
    let kinds = lines(200, |it| format!("kind k{} extends k{it}", it + 1));
    assert_eq!(
        codes(&Project::of(&format!("kind k0\n{kinds}"))),
        ["too-complex"]
    );

    let sources = Sources::load("a.wave", "import \"link/a.wave\"", |_| {
        Ok("import \"link/a.wave\"".into())
    });
    let diagnostics = compile(&sources).diagnostics;
    assert_eq!(diagnostics.len(), 1);
    assert!(
        diagnostics[0]
            .message
            .ends_with("imports may go at most 32 deep")
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    let project = Project::of(&lines(1500, |it| format!("const c{it}: 1 + d{it}")));
    let codes = codes(&project);
    assert_eq!(
        (codes.len(), codes[999], codes[1000]),
        (1001, "unknown-name", "too-many-problems")
    );
    assert_eq!(project.report().matches("error[").count(), 50);
    assert!(
        project
            .report()
            .ends_with("and 951 more, which `wave check --format short` lists\n\n")
    );
}

#[test]
fn a_limit_of_the_runtime_that_has_no_span_is_still_an_error() {
    let camps = lines(65, |it| {
        format!("camp c{it} {{ table: t, slots: 65536, respawn: 1s }}")
    });
    assert_eq!(
        codes(&Project::of(&format!("table t {{ entry a }}\n{camps}"))),
        ["bad-level"]
    );
}

#[test]
fn a_long_chain_of_rules_is_followed_to_its_end_in_either_order() {
    for step in [1, -1] {
        let chain = lines(3000, |it| {
            format!(
                "when dead(g{}) {{ spawn 1 a as g{} }}",
                (it as i32 + step).rem_euclid(3000),
                it
            )
        });
        assert_eq!(codes(&Project::of(&chain)), ["wait-circle"]);
        let started = format!("{chain}spawn 1 a as g0\nwhen dead(x) {{ spawn 1 a as x }}");
        assert_eq!(codes(&Project::of(&started)), ["wait-circle"]);
    }
}

#[test]
fn a_level_too_tangled_to_check_says_so() {
    // Each rule waits for one at the far end of the file, so a sweep settles only two of them.
    const RULES: usize = 3000;
    let rule = |place: usize| {
        let step = (2 * place).min(2 * (RULES - place) - 1);
        format!("when dead(s{step}) {{ spawn 1 grunt as s{} }}", step + 1)
    };
    let text = format!("spawn 1 grunt as s0\n{}", lines(RULES, rule));
    assert_eq!(codes(&Project::of(&text)), ["too-tangled"]);
}

#[test]
fn the_longest_and_deepest_values_fit_the_stack() {
    let (blocks, ends) = ("if true {\n".repeat(15), "}\n".repeat(15));
    let check = |signal: &str, value: String| {
        let (openers, closers) = ("(".repeat(16), ")".repeat(16));
        let action = format!("set {signal}: {openers}{value}{signal}{closers}");
        codes(&Project::of(&format!(
            "signal n: 1, signal on: true\n{blocks}{action}\n{ends}"
        )))
    };
    for (signal, operator) in [("n", "n + "), ("n", "2 * "), ("on", "on or ")] {
        assert_eq!(check(signal, operator.repeat(256)), [""; 0], "{operator}");
    }
    assert_eq!(check("on", "on == not ".repeat(32)), [""; 0]);
    assert_eq!(check("on", "not ".repeat(256)), ["over-limit"]);
    let ladder = "on or on and n < n + n * (".repeat(32) + "n" + &")".repeat(32);
    let refusals = codes(&Project::of(&format!(
        "signal n: 1, signal on: true\nset on: {ladder}"
    )));
    assert!(refusals.contains(&"too-complex"));
}

#[test]
fn an_expression_has_a_length_however_it_is_written() {
    let most = |count: usize| Project::of(&format!("spawn max({}) a", "round, ".repeat(count)));
    assert_eq!(codes(&most(500)), [""; 0]);
    assert_eq!(codes(&most(501)), ["too-complex"]);
}

#[test]
fn what_is_copied_is_counted() {
    let points = "(1, 2), ".repeat(1000);
    let properties = lines(1000, |it| format!("p{it}: 1"));
    let long_text = "x".repeat(64_000);
    let sum = ["round"; 250].join(" + ");
    for (start, each, count) in [
        (
            format!("const c: [{points}]"),
            "spawn 1 a { offsets: c }",
            700,
        ),
        (format!("const c: [{points}]"), "kind k# { path: c }", 700),
        (
            format!("const c: \"{long_text}\""),
            "emit say { line: c }",
            2100,
        ),
        (format!("const c: {sum}"), "spawn c a", 4100),
        (
            format!("spots s: [{points}]"),
            "spawn 1 a { spots: [s, s] }",
            1100,
        ),
        (
            format!("kind k {{\n{properties}}}"),
            "kind k# extends k",
            2100,
        ),
        (
            format!(
                "volume v {{ prism {{ outline: [{points}], bottom: 0, top: 1 }}, spacing: 1 }}"
            ),
            "volume v# extends v {}",
            2100,
        ),
    ] {
        let level = |count| {
            let uses = lines(count, |it| each.replace('#', &it.to_string()));
            Project::of(&format!("{start}\n{uses}"))
        };
        assert_eq!(codes(&level(20)), [""; 0], "{each}");
        assert_eq!(codes(&level(count)), ["too-complex"], "{each}");
    }
}

#[test]
fn imports_share_the_room_of_their_level() {
    let page = format!("//{}\n", " ".repeat(1021));
    let (root, mut reads) = (lines(100, |it| format!("import \"{it}.wave\"")), 0);
    let sources = Sources::load("a.wave", root, |_| {
        reads += 1;
        Ok(page.repeat(6 << 10))
    });
    assert_eq!((sources.files().len(), reads), (3, 3));
    let first = &compile(&sources).diagnostics[0];
    assert_eq!(
        (first.code, first.message.as_str()),
        (
            "over-limit",
            "cannot import `2.wave`: the level would have more than 16 MiB of text"
        )
    );
}

#[test]
fn a_file_is_asked_for_once_and_so_many_files_at_most() {
    let reads = |text: String| {
        let mut reads = 0;
        Sources::load("a.wave", text, |_| {
            reads += 1;
            Err("there is no such file".to_owned())
        });
        reads
    };
    assert_eq!(reads("import \"gone.wave\"\n".repeat(100)), 1);
    assert_eq!(
        reads(lines(5000, |it| format!("import \"{it}.wave\""))),
        4095
    );
}
