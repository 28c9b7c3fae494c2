//! The search for softlocks: what it reports, and what it must leave alone.

use wavesmith_compiler::internal::explain;
use wavesmith_compiler::{Diagnostic, Format, Sources, compile, render_all};
use wavesmith_sim::check_softlocks;

const DECLARATIONS: &str =
    "signal go: false, signal n: 1, table t { entry ant }, spots far: [(90, 0)..(99, 9)]\n";

/// Each `softlock` of a level that has no errors, with the text that it marks.
fn softlocks(text: &str) -> Vec<(String, Diagnostic)> {
    let sources = Sources::new("a.wave", text);
    let mut compilation = compile(&sources);
    let report = render_all(&compilation.diagnostics, &sources, Format::Short);
    assert!(compilation.level.is_some(), "{text}\n{report}");
    check_softlocks(&sources, &mut compilation);
    let found = compilation
        .diagnostics
        .into_iter()
        .filter(|it| it.code == "softlock");
    found
        .map(|it| (sources.slice(it.location).to_owned(), it))
        .collect()
}

fn marked(text: &str) -> Vec<String> {
    let found = softlocks(&format!("{DECLARATIONS}{text}"));
    found.into_iter().map(|(marked, _)| marked).collect()
}

/// The body of a segment, and the text that waits for ever.
const STUCK: &[(&str, &str)] = &[
    (
        "spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king) }",
        "not dead(king)",
    ),
    (
        "spawn 1 king, spawn 10 ant { every: 2s, while: alive(king) > 0 }",
        "alive(king) > 0",
    ),
    (
        "spawn 1 king as k, spawn 10 from t { over: 20s, while: health(k) > 50% }",
        "health(k) > 50%",
    ),
    ("spawn 5 ant, spawn 1 king { while: cleared }", "cleared"),
    (
        "spawn 5 ant, at 0s every 5s until cleared { emit tick }",
        "cleared",
    ),
    (
        "spawn 5 ant, when alive > 0 every 1s until cleared and go { emit tick }",
        "cleared and go",
    ),
    ("spawn 20 ant { every: 1s, while: time < 5s }", "time < 5s"),
    (
        "spawn 100 ant { every: 1s, while: time < 1min }",
        "time < 1min",
    ),
    ("spawn 20 ant { cap: 2, while: time < 1min }", "time < 1min"),
    (
        "spawn 20 ant as a { every: 1s, while: time < 5s }, until: dead(a)",
        "time < 5s",
    ),
    (
        "spawn 20 ant { every: 1s, while: time < 5s and go }, until: cleared and go",
        "time < 5s and go",
    ),
    (
        "scroll: 60/s, at 1s { scroll 0/s }, until: distance >= 600",
        "distance >= 600",
    ),
    (
        "scroll: 60/s -> 0/s over 4s, until: distance >= 600",
        "distance >= 600",
    ),
    (
        "spawn 9 ant { every: 1s }, until: cleared and time < 5s",
        "cleared and time < 5s",
    ),
    ("spawn 1 ant, until: alive >= 2", "alive >= 2"),
    (
        "spawn 1 ant, if go { spawn 1 king }, until: dead(king)",
        "dead(king)",
    ),
    (
        "spawn 3 ant, when alive > 5 { checkpoint full }, until: reached(full)",
        "reached(full)",
    ),
    (
        "spawn 3 ant, when alive > 5 { goto b }, until: false",
        "alive > 5",
    ),
    (
        "phase p 0s.. { table: t, rate: 1/s, total: 9, while: time < 3s }",
        "time < 3s",
    ),
    ("spawn 3 ant { cap: n - 1 }", "spawn 3 ant"),
    ("weight t.ant: 0, spawn 3 from t", "spawn 3 from t"),
    (
        "spawn 1 king, whenever cleared { spawn 3 ant }",
        "spawn 3 ant",
    ),
    (
        "spawn 1 king, whenever cleared { spawn 3 ant { warn: 2s } }",
        "spawn 3 ant",
    ),
    (
        "spawn 9 ant { every: 1s, cap: live(3 - time / 1s) }",
        "spawn 9 ant",
    ),
    (
        "spawn 9 ant { every: 1s }, cap: live(if(time < 3s, 5, 0))",
        "spawn 9 ant",
    ),
    ("spawn 5 ant, until: killed(ant) >= 60", "killed(ant) >= 60"),
    (
        "spawn 5 ant, spawn 1 king { while: remaining == 0 }",
        "remaining == 0",
    ),
    (
        "spawn 1 ant, until: held(alive(ant) > 0) >= 1min",
        "held(alive(ant) > 0) >= 1min",
    ),
    (
        "table u { entry fly { while: killed(fly) < 2 } }, spawn 5 from u { every: 30s }",
        "spawn 5 from u",
    ),
    (
        "table u { entry fly { weight: live(2 - killed(fly)) } }, table v { entry all { table: u } }, spawn 5 from v { cap: 1 }",
        "spawn 5 from v",
    ),
    (
        "table u { entry all { squad { fly: 2, moth: 2 } } }, spawn 8 from u { cap: n }",
        "spawn 8 from u",
    ),
    (
        "spawn 9 from t { spend: cost, every: 1s, while: time < 3s }",
        "time < 3s",
    ),
    (
        "phase p 0s.. { table: t, rate: live(max(0/s, 1/s - time / 5s * 1/s)), total: 9 }",
        "live(max(0/s, 1/s - time / 5s * 1/s))",
    ),
    (
        "if go { emit fine } else { spawn 9 ant { every: 1s, while: time < 3s } }",
        "time < 3s",
    ),
];

/// The segment `a` with this body, and one that follows it. Tables are moved out of the body.
fn followed(body: &str) -> String {
    let end = body.rfind("} }, ").filter(|_| body.starts_with("table"));
    let (tables, body) = body.split_at(end.map_or(0, |it| it + 5));
    format!("{tables}segment a {{ {body} }}\nsegment b {{ for: 1s }}")
}

#[test]
fn a_segment_that_never_ends_is_marked_where_it_waits() {
    assert_each_is_marked("", |_| true);
}

fn assert_each_is_marked(before: &str, is_meant: impl Fn(&str) -> bool) {
    let cases = STUCK.iter().filter(|(body, _)| is_meant(body));
    let results = cases.map(|(body, waits)| {
        (
            body,
            waits,
            marked(&format!("{before}\n{}", followed(body))),
        )
    });
    let wrong: Vec<_> = results
        .filter(|(_, waits, found)| *found != [**waits])
        .collect();
    assert!(wrong.is_empty(), "{before}\n{wrong:#?}");
}

#[test]
fn it_is_found_behind_other_segments_and_beside_things_that_go_on() {
    let before =
        "segment lobby { until: n >= 4 }, segment long repeat 40 { spawn 50 bat { every: 1s } }";
    let beside = "spawn endless bat { every: 1s to 2s }, at 0s every 7s { emit beat }, when inside(far) { emit seen }";
    assert_each_is_marked(before, |body| !body.contains("cap: n"));
    // Other members change what `alive` may become, and a draw hides a cycle.
    assert_each_is_marked(beside, |body| {
        !body.contains("alive >") && !body.contains("whenever")
    });
}

#[test]
fn rounds_bosses_and_the_end_of_the_level_get_stuck_too() {
    for (level, waits) in [
        (
            "segment a repeat 5 { spawn 1 ant, until: round >= 5 }, segment b {}",
            "round >= 5",
        ),
        (
            "segment a repeat 300 { spawn 9 ant { every: 1s, while: round < 300 } }",
            "round < 300",
        ),
        (
            "segment a repeat forever { spawn 9 ant { every: 1s, while: time < 2s } }",
            "time < 2s",
        ),
        (
            "spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king) }",
            "not dead(king)",
        ),
        (
            "segment a { for: 3s, spawn 9 ant { every: 1s, while: not cleared } }",
            "not cleared",
        ),
        (
            "segment a { spawn 1 king }, boss king { stage s { spawn 9 ant { every: 2s, while: not dead(king) } } }",
            "not dead(king)",
        ),
        (
            "segment a repeat 10 { spawn 200 king }, boss king { on death { spawn 2 king } }",
            "spawn 2 king",
        ),
        (
            "segment a { spawn 1 egg }, segment b {}\n\
             boss egg { on death { spawn 1 hen as h } }, boss hen { on death { spawn 1 egg as e } }",
            "spawn 1 hen as h",
        ),
        (
            "segment night repeat 30 { segment rest { for: 10s }, segment fight { spawn 9 ant { every: 1s, while: round < 30 } } }",
            "round < 30",
        ),
        (
            "segment night repeat 2 { segment rest { until: go }, segment fight { spawn 1 ant } }\n\
             segment dawn { spawn 9 ant { every: 1s, while: time < 2s } }",
            "time < 2s",
        ),
    ] {
        let found = marked(level);
        assert!(found.contains(&waits.to_owned()), "{level}\n{found:?}");
    }
}

#[test]
fn a_segment_that_ends_or_waits_for_the_game_gets_no_warning() {
    for body in [
        "spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king), support: true }",
        "spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king) }, when dead(king) { dismiss ant }",
        "spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king) or go }",
        "spawn 20 ant { every: 1s, while: time < 5s }, when go { goto b }",
        "spawn 20 ant { every: 1s, while: time < 5s }, until: cleared or go",
        "spawn 20 ant { every: 1s, while: time < 5s or time > 9h }",
        "spawn 20 ant { while: time mod 10s < 1s, every: 1s }",
        "spawn endless ant { every: 1s }, until: time >= 100h",
        "spawn endless ant { every: 1s }, until: alive >= 500",
        "until: go",
        "until: not (not go)",
        "spawn 1 ant { while: not (go or n == 1) }",
        "until: inside(far)",
        "spawn 1 ant { spots: far, near: 10 }",
        "spawn 1 ant { while: inside(far) }",
        "when n > 7 { spawn 1 king }, until: dead(king)",
        "when go { scroll 60/s }, until: distance >= 600",
        "weight t.ant: 0, spawn 3 from t, when go { weight t.ant: 1 }",
        "at 0s every 5s until go { spawn 1 ant }",
        "at 0s every 1s times 900 { spawn 1 ant }",
        "spawn 1 ant, whenever cleared and chance(99%) { spawn 1 ant }",
        "spawn 1 ant, whenever cleared and time < 9h { spawn 1 ant }",
        "spawn 1 ant, whenever cleared { spawn n ant }",
        "spawn 1 king, when health(king) < 50% and alive > 0 { goto b }, until: false",
        "spawn 3 ant { cap: live(n - 1) }",
        "spawn 3 ant { cap: live(if(time < 9h, 0, 1)) }",
        "spawn 3 ant, cap: live(if(inside(far), 1, 0))",
        "spawn 3 ant { warn: 9h }, until: killed(ant) >= 3",
        "until: held(go) >= 5s",
        "spawn 1 ant, until: held(alive == 0) >= 9h",
        "table u { entry fly { while: go } }, spawn 5 from u",
        "table u { entry fly { while: time > 9h } }, table v { entry all { table: u, while: go } }, spawn 5 from v",
        "table u { entry fly { weight: live(n - 1) } }, spawn 5 from u { spend: cost }",
        "table u { entry fly { cap: live(0 * time / 1s) }, entry moth { from: 9h } }, spawn 5 from u",
        "phase p 0s.. { table: t, rate: live((n - 1) * 1/s), total: 9 }",
        "phase p 0s.. { table: t, rate: live((n - 1) * 1/s), total: 9, spend: cost }",
        "when go { if round > 1 { emit no } else { goto b } }, until: false",
    ] {
        assert_eq!(marked(&followed(body)), [""; 0], "{body}");
    }
}

#[test]
fn a_level_that_is_meant_to_go_on_gets_no_warning() {
    for level in [
        "segment a { phase p 0s.. { table: t, rate: 1/s } }",
        "segment a { at 0s every 5s { spawn 1 ant } }",
        "segment a { until: false }",
        "kind ant, kind imp, segment a { spawn 1 ant, until: killed(imp) >= 5 }, segment b {}",
        "segment a { spawn 1 ant, whenever cleared { spawn 3 ant } }",
        "segment a repeat forever { spawn round ant }",
        "segment a { spawn 1 ant, until: dead(ant) }, segment b { spawn 1 bat, next: a }",
        "segment a { spawn 1 king }, boss king { on death { spawn 1 king } }",
        "camp c { table: t, slots: 2, respawn: 5s }, spawn 9 bat { every: 1s, while: time < 3s }",
        "segment a { spawn 1 king, until: reached(half) }, segment b {}\n\
         boss king { stage calm {}, stage hurt when health(king) <= 50% { checkpoint half } }",
    ] {
        assert_eq!(marked(level), [""; 0], "{level}");
    }
}

#[test]
fn the_warning_gives_the_reason_and_the_whole_command() {
    let text = "signal ready: false\nsegment lobby { until: ready }\n\
                segment a repeat 2 { spawn 20 ant { cap: 2, while: time < 1min } }";
    let [(_, warning)] = &softlocks(text)[..] else {
        panic!("not one warning")
    };
    assert_eq!(
        warning.message,
        "with the player `lifetime 20s`, round 1 of segment `a` never ends: `time < 1min` is false, and stays false"
    );
    assert_eq!(warning.labels[0].message, "14 of these never come");
    assert_eq!(
        warning.help.as_deref().unwrap(),
        "to see it, run: wave why a.wave --at 3min --seed 2 --player \"lifetime 20s\" --signal ready=true"
    );
}

#[test]
fn the_warning_names_the_use_of_a_template_that_gets_stuck() {
    let text = "template rush(count) { spawn count ant { every: 1s, while: time < 5s } }\n\
                segment a { use rush(3) }\nsegment b { use rush(9) }";
    let [(marked, warning)] = &softlocks(text)[..] else {
        panic!("not one warning")
    };
    assert_eq!(marked, "time < 5s");
    let label = warning.labels.last().unwrap();
    assert_eq!(label.message, "in this use of `rush`");
    assert_eq!(&text[label.location.span.range()], "use rush(9)");
}

#[test]
fn what_the_compiler_has_reported_is_not_said_again() {
    assert_eq!(
        marked("kind ant, kind king, segment a { spawn 1 ant, until: dead(king) }"),
        [""; 0]
    );
}

#[test]
fn the_examples_of_its_page_are_right() {
    let page = explain("softlock").unwrap().body;
    let fences = page.split("```").skip(1).step_by(2);
    let counts: Vec<_> = fences
        .map(|it| softlocks(it.split_once('\n').unwrap().1).len())
        .collect();
    assert_eq!(counts, [1, 0]);
}
