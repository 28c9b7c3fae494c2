//! Every feature, on templates and on segments in segments.

use wavesmith_ide::{
    self as ide, Analysis, CompletionOptions, FileId, MarkupStyle, OutlineKind, TokenKind,
};

use crate::{Fixture, assert_contains, describe};

const ROOMS: &str = "table crypt { entry bat }
/// A room.
template room(
  /// How many.
  count, foes: crypt
) {
  const half: count / 2
  spawn count from foes as first
  when dead(first) { use guard(half) }
}
template guard(size, who: ogre) { spawn size who }
template night(size) {
  segment rest { for: 5s, next: fight }
  segment fight { use room(size) }
}
";

fn level(text: &str) -> Fixture {
    let text = format!("import \"rooms.wave\"\ntable undead {{ entry ghoul }}\n{text}");
    Fixture::with_files(&text, &[("levels/rooms.wave", ROOMS)])
}

fn labels(level: &Fixture) -> Vec<String> {
    let found = ide::completions(
        &level.analysis,
        &level.host,
        level.cursor,
        CompletionOptions::default(),
    );
    found.into_iter().map(|it| it.label).collect()
}

/// The label, with the active parameter in angle quotes.
fn signature(level: &Fixture) -> Option<String> {
    let mut found = ide::signature_help(&level.analysis, level.cursor, MarkupStyle::default())?;
    if let Some(range) = found.active.map(|it| found.parameters[it].range.clone()) {
        found.label.insert(range.end, '»');
        found.label.insert(range.start, '«');
    }
    Some(found.label)
}

/// The lines that a rename changes, in the level and then in the library.
fn rename(mut level: Fixture, name: &str) -> Result<Vec<String>, String> {
    let library = Analysis::load(&mut level.host, "levels/rooms.wave", ROOMS);
    let levels = [&level.analysis, &library];
    let rename = ide::rename(&level.analysis, level.cursor, &levels, name)?;
    let lines = rename.references.iter().map(|it| {
        let (text, span) = (
            levels[it.level].sources().text(it.location.file),
            it.location.span,
        );
        let before = text[..span.start].rsplit('\n').next().unwrap().trim_start();
        format!(
            "{before}{}{}",
            rename.text,
            text[span.end..].split('\n').next().unwrap()
        )
    });
    Ok(lines.collect())
}

#[test]
fn a_use_completes_its_template_its_parameters_and_the_right_sort_of_name() {
    assert_eq!(
        labels(&level("segment s { use $0 }")),
        ["room", "guard", "night"]
    );
    assert_eq!(
        labels(&level("segment s { use room(3, $0) }")),
        ["foes:", "crypt", "undead"]
    );
    assert_eq!(
        labels(&level("segment s { use room(foes: undead, $0) }")),
        ["count:"]
    );
    assert_eq!(labels(&level("use night(1) $0")), ["as"]);
    assert!(labels(&level("const big: 9\nuse night(size: $0")).contains(&"big".to_owned()));
}

#[test]
fn a_body_completes_as_the_block_around_its_use_and_keeps_its_names_private() {
    let checks = labels(&Fixture::new(
        "template t() {\n  $0\n}\nexpect \"\" { use t() }",
    ));
    assert!(checks.contains(&"check".to_owned()) && !checks.contains(&"spawn".to_owned()));
    let body = "template t(n) { const m: 1, spawn 1 a as own, dismiss $1 }\nsegment s { use t(1), use t(2), dismiss $2 }";
    assert_eq!(
        labels(&Fixture::new(&body.replace("$1", "$0").replace("$2", "a"))),
        ["n", "a", "own"]
    );
    assert_eq!(
        labels(&Fixture::new(&body.replace("$1", "a").replace("$2", "$0"))),
        ["a"]
    );
}

#[test]
fn signature_help_follows_the_cursor_through_half_typed_calls() {
    for (text, expected) in [
        ("use room($0", Some("room(«count», foes: crypt)")),
        (
            "use room(min(1, 2), $0)",
            Some("room(count, «foes: crypt»)"),
        ),
        ("use room(foes: $0", Some("room(count, «foes: crypt»)")),
        (
            "use room(foes: crypt, $0",
            Some("room(«count», foes: crypt)"),
        ),
        ("use room(1, crypt, $0", Some("room(count, foes: crypt)")),
        ("use room(nth(round, [1, 2, $0", Some("nth(i, «[a, b, c]»)")),
        (
            "cap: curve(time, [(0s, 1), (1s, $0",
            Some("curve(x, «[(x1, y1), (x2, y2)]»)"),
        ),
        ("cap: max(1, 2, $0)", Some("max(a, «b»)")),
        ("if (1 < $0) {}", None),
        ("use room(1) $0", None),
    ] {
        assert_eq!(signature(&level(text)).as_deref(), expected, "{text}");
    }
}

#[test]
fn a_use_shows_what_it_spawns_with_its_arguments() {
    let level =
        level("segment a { use room(4) }\nsegment b { spawn 9 rat, use $0room(10, foes: undead) }");
    let hover = level.hover();
    for part in [
        "A room.",
        "**15 members**",
        "ghoul   10",
        "ogre    5",
        "spawn 10 from undead",
    ] {
        assert_contains(&hover, part);
    }
    let hints = [
        "100%",
        "= 4 bat and 2 ogre",
        "count:",
        "= 10 ghoul, 9 rat and 5 ogre",
        "count:",
        "= 10 ghoul and 5 ogre",
    ];
    assert_eq!(level.hints(), hints);
}

#[test]
fn a_use_that_the_preview_never_reaches_is_written_out() {
    let hover = level("signal go: false\nsegment a repeat 2 { until: go, when go { $0use guard(round + 1, who: troll) } }").hover();
    assert_contains(&hover, "spawn round + 1 troll");
    assert_contains(
        &level("use $0night(6) as late").hover(),
        "late_fight   9         6 bat and 3 ogre",
    );
}

#[test]
fn a_body_says_which_use_it_assumes() {
    let text = "template t(n) { spawn $0n * round bat }\nsegment a repeat 2 { use t(3) }\nsegment b { use t(5) }";
    let hover = Fixture::new(text).hover();
    for part in [
        "Here it is `3`.",
        "b.t      5",
        "rises from 3 to 6",
        "the first of its 2 uses: `a.t` on line 2, with `n: 3`.",
    ] {
        assert_contains(&hover, part);
    }
    assert_contains(
        &Fixture::new("template t(n: 2) { spawn $0n bat }").hover(),
        "No use of this template was found",
    );
}

#[test]
fn an_error_in_a_template_hides_the_figures_of_its_users_only() {
    let level = Fixture::new(
        "template t() { spawn 2 bat { every: 1 } }\ntemplate u() { use t() }
        segment a { spawn 1 rat, use u() }\nsegment b { spawn 7 rat }",
    );
    assert_eq!(level.hints(), ["= 7 rat"]);
}

#[test]
fn templates_and_parameters_are_found_in_their_file() {
    for (text, declared) in [
        ("use $0night(1)", "night(size"),
        ("use night($0size: 1)", "size) {\n  seg"),
    ] {
        let level = level(text);
        let found = ide::definition(&level.analysis, level.cursor).unwrap();
        assert_ne!(found.file, FileId::ROOT);
        assert_eq!(
            Some(found.span.start),
            ROOMS.find(declared),
            "{}",
            describe(&level.analysis, found)
        );
    }
}

#[test]
fn a_parameter_is_renamed_in_its_template_and_at_each_use() {
    let lines = rename(
        level("use night($0size: 1)\nsegment z { use guard(size: 2) }"),
        "n",
    )
    .unwrap();
    assert_eq!(
        lines,
        [
            "use night(n: 1)",
            "template night(n) {",
            "segment fight { use room(n) }"
        ]
    );
}

#[test]
fn a_prefixed_name_keeps_its_prefix() {
    let text = "use night(1) as late\nsegment z { goto $0late_fight }";
    let lines = rename(level(text), "late_brawl").unwrap();
    assert_eq!(
        lines,
        [
            "segment z { goto late_brawl }",
            "segment rest { for: 5s, next: brawl }",
            "segment brawl { use room(size) }"
        ]
    );
    assert_contains(
        &rename(level(text), "brawl").unwrap_err(),
        "must also start with `late_`",
    );
    assert_contains(
        &rename(level(text), "late_rest").unwrap_err(),
        "already has that name",
    );
}

#[test]
fn a_rename_that_would_capture_a_name_is_refused() {
    let parameter = "segment s { use room($0count: 1) }";
    for taken in ["foes", "half", "first", "crypt", "round"] {
        assert!(rename(level(parameter), taken).is_err(), "{taken}");
    }
    // The template does not mention these.
    for free in ["undead", "size"] {
        assert!(rename(level(parameter), free).is_ok(), "{free}");
    }
    let counted = "table $0pool { entry imp }\nspawn 9 from pool { while: killed(pool) < 3 }";
    assert_contains(
        &rename(level(counted), "imp").unwrap_err(),
        "the kind `imp`",
    );
}

#[test]
fn a_kind_is_renamed_in_squads_and_a_table_where_it_is_counted() {
    let text = "table $1pool { entry p { squad { $2imp: 2 } } }\ntable all { entry e { table: pool } }\nspawn 9 from all { while: killed(pool) < alive(imp) }";
    assert_eq!(
        rename(level(&text.replace("$1", "$0").replace("$2", "")), "x")
            .unwrap()
            .len(),
        3
    );
    assert_eq!(
        rename(level(&text.replace("$1", "").replace("$2", "$0")), "x")
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn the_new_words_have_their_colours() {
    let text = "kind a { price: 1 }\ntable t { pick: shuffled, entry a }
        template room(n) { spawn n from t { spend: price, with { price: base(price), mode: remaining }, while: remaining < 3 } }
        use room(n: 3)";
    let level = Fixture::new(text);
    let tokens = ide::semantic_tokens(&level.analysis);
    let kind_at = |marked: &str| {
        let offset = text.find(&marked.replace('|', "")).unwrap() + marked.find('|').unwrap();
        tokens
            .iter()
            .find(|it| it.span.start == offset)
            .map(|it| (it.kind, it.modifiers.built_in))
    };
    assert_eq!(kind_at("use |room"), Some((TokenKind::Function, false)));
    assert_eq!(kind_at("|base"), Some((TokenKind::Function, true)));
    for parameter in ["room(|n)", "spawn |n", "(|n: 3"] {
        assert_eq!(
            kind_at(parameter),
            Some((TokenKind::Parameter, false)),
            "{parameter}"
        );
    }
    assert_eq!(kind_at("spend: |price"), Some((TokenKind::Property, false)));
    assert_eq!(kind_at("base(|price"), Some((TokenKind::Property, false)));
    assert_eq!(kind_at("|shuffled"), Some((TokenKind::Member, true)));
    assert_eq!(
        kind_at("while: |remaining"),
        Some((TokenKind::Variable, true))
    );
    assert_eq!(kind_at("mode: |remaining"), None);
}

const NIGHT: &str = "segment $0night repeat 3 {
  segment rest { spawn 1 rat, for: 5s }
  segment fight { spawn 2 * round bat }
}";

#[test]
fn a_round_of_several_segments_is_previewed_whole_and_in_parts() {
    let level = Fixture::new(NIGHT);
    assert_contains(&level.hover(), "3       7         6 bat and 1 rat");
    assert_eq!(
        level.hints(),
        ["3, 5, 7", "1, 1, 1", "2, 4, 6"].map(|it| format!("members by round: {it}"))
    );
    assert_contains(
        &Fixture::new(&NIGHT.replace("$0", "").replace("2 *", "$02 *")).hover(),
        "over rounds 1 to 3",
    );
}

#[test]
fn the_outline_nests_segments_and_lists_templates_and_uses() {
    let outline =
        ide::outline(&Fixture::new(&format!("template t(n) {{ use u(n) }}\n{NIGHT}")).analysis);
    let names =
        |index: usize| Vec::from_iter(outline[index].children.iter().map(|it| it.name.as_str()));
    assert_eq!(
        (outline[0].kind, names(0)),
        (OutlineKind::Template, vec!["use u(n)"])
    );
    assert_eq!(names(1), ["rest", "fight"]);
}
