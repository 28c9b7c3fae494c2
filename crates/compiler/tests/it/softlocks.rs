//! Plays generated levels, to see that nothing happens which the compiler called impossible.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use wavesmith::{Director, Event, Fate, Level, Spots};
use wavesmith_compiler::{Diagnostic, Sources, compile};

use crate::support::Project;

const SUBJECTS: &[&str] = &["x", "y", "a", "b", "king", "p"];
const TICKS: u64 = 150;

fn one_of(options: &'static [&'static str]) -> impl Strategy<Value = String> + Clone {
    select(options).prop_map(str::to_owned)
}

fn condition() -> impl Strategy<Value = String> + Clone {
    let others = &[
        "time >= 5t",
        "time > 20t",
        "distance >= 3",
        "round == 2",
        "go",
        "not go",
        "cleared",
        "reached(gate)",
        "alive == 0",
    ];
    let atom = prop_oneof![
        (one_of(&["dead", "dead", "spawned"]), one_of(SUBJECTS))
            .prop_map(|(test, x)| format!("{test}({x})")),
        one_of(others),
    ];
    let joined = (
        atom.clone(),
        one_of(&["and", "or", "and not"]),
        atom.clone(),
    );
    prop_oneof![3 => atom, 1 => joined.prop_map(|(left, joint, right)| format!("{left} {joint} {right}"))]
}

fn action() -> impl Strategy<Value = String> + Clone {
    let block = prop_oneof![3 => one_of(&["", "", ", support: true"]), 1 => condition().prop_map(|it| format!(", while: {it}"))];
    let spawn = (
        one_of(&["2", "2", "0", "endless"]),
        one_of(&["a", "b", "king", "from t"]),
        one_of(&["", "as x", "as y"]),
        block,
    );
    prop_oneof![
        12 => spawn.prop_map(|(count, what, name, block)| format!("spawn {count} {what} {name} {{ every: 2t{block} }}")),
        1 => one_of(SUBJECTS).prop_map(|x| format!("dismiss {x}")),
        2 => one_of(&["goto s0", "goto s2", "checkpoint gate", "checkpoint gate", "scroll 60/s"]),
    ]
}

/// Each rule has a line to itself, and emits the number of that line.
fn script(most: usize) -> impl Strategy<Value = String> + Clone {
    let head = prop_oneof![
        one_of(&[
            "at 0t",
            "at 3t",
            "at 12t",
            "at 1t every 4t",
            "at 1t every 4t times 2"
        ]),
        (one_of(&["when", "when", "whenever"]), condition())
            .prop_map(|(word, it)| format!("{word} {it}")),
    ];
    let line = prop_oneof![1 => action(), 2 => (head, action()).prop_map(|(head, it)| format!("{head} {{ emit LINE, {it} }}"))];
    prop::collection::vec(line, 0..=most).prop_map(|lines| lines.join("\n"))
}

fn level() -> impl Strategy<Value = String> {
    let ending = prop_oneof![
        one_of(&["", "", "for: 10t"]),
        condition().prop_map(|it| format!("until: {it}"))
    ];
    let extra = one_of(&[
        "",
        "",
        "",
        "",
        "scroll: 30/s",
        "next: s0",
        "next: s2",
        "phase p 0s.. { table: t, rate: 20/s }",
        "phase p for 8t { table: t, rate: 20/s }",
    ]);
    let segment = (one_of(&["", "", "", "repeat 2"]), extra, script(4), ending);
    (
        [segment.clone(), segment.clone(), segment],
        script(1),
        script(1),
        condition(),
    )
        .prop_map(|(segments, top, stage, when)| {
            let mut text = format!("signal go: false\ntable t {{ entry b }}\n{top}\n");
            for (index, (repeat, extra, script, ending)) in segments.iter().enumerate() {
                text += &format!("segment s{index} {repeat} {{\n{extra}\n{script}\n{ending}\n}}\n");
            }
            text +=
                &format!("boss king {{ stage one {{\n{stage}\n}}\nstage two when {when} {{}} }}\n");
            // So that every name exists, whatever was generated.
            text += "when false { spawn 1 a as x, spawn 1 a as y, checkpoint gate }\n";
            if !text.contains("phase p") {
                text += "phase p for 4t { table: t, rate: 20/s }";
            }
            let numbered = (1..)
                .zip(text.lines())
                .map(|(number, line)| line.replace("LINE", &format!("line{number}")) + "\n");
            numbered.collect()
        })
}

/// What happened in one run: `line7`, `start s1`, `end s1`.
fn play(level: &Level, lifetime: u64, go_every: u64) -> HashSet<String> {
    let (mut director, go) = (Director::from_level(level, 1), level.signal("go").unwrap());
    let (mut orders, mut alive, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for tick in 0..TICKS {
        director.set_signal(go, tick / go_every % 2 == 1);
        for (_, ticket) in alive.extract_if(.., |(death, _)| *death <= tick) {
            director.report(ticket, Fate::Killed);
        }
        director.tick(&Spots::EMPTY, &mut orders);
        alive.extend(
            orders
                .iter()
                .flat_map(|it| vec![(tick + lifetime, it.ticket); it.count as usize]),
        );
        for &event in director.events() {
            let name = level.name_in(event).unwrap_or_default();
            seen.insert(match event {
                Event::SegmentStarted { .. } => format!("start {name}"),
                Event::SegmentEnded { .. } => format!("end {name}"),
                _ => name.to_owned(),
            });
        }
    }
    seen
}

/// What a diagnostic says can never happen, in the words of [`play`].
fn claim(diagnostic: &Diagnostic, sources: &Sources) -> Option<String> {
    let (file, start) = (diagnostic.location.file, diagnostic.location.span.start);
    let number = sources.position(file, start).line;
    let line = sources.text(file).lines().nth(number - 1)?;
    let is_in_head =
        line.contains("emit line") && sources.position(file, start).column < line.find('{')?;
    let named = || diagnostic.message.split('`').nth(1).unwrap();
    match diagnostic.code {
        "never-ends" if diagnostic.is_error() => Some(format!("end {}", named())),
        "unreachable-segment" => Some(format!("start {}", named())),
        "endless-wait" | "wait-circle" if diagnostic.is_error() && is_in_head => {
            Some(format!("line{number}"))
        }
        "too-late" if is_in_head => Some(format!("line{number}")),
        "never-true" if is_in_head && !line.contains(" or ") && !line.contains(" not ") => {
            Some(format!("line{number}"))
        }
        _ => None,
    }
}

#[test]
fn what_is_called_impossible_never_happens() {
    let (mut runner, levels) = (TestRunner::deterministic(), level());
    let mut put_to_the_test = BTreeSet::new();
    for _ in 0..runner.config().cases {
        let project = Project::of(&levels.new_tree(&mut runner).unwrap().current());
        let sources = project.sources();
        let compilation = compile(&sources);
        let level = compilation
            .internal
            .blueprint
            .build()
            .unwrap_or_else(|_| panic!("{}", project.report()));
        let claims = compilation
            .diagnostics
            .iter()
            .filter_map(|it| Some((it.code, claim(it, &sources)?)));
        let claims: Vec<_> = claims.collect();
        for (lifetime, go_every) in [(1, 1000), (1, 3), (9, 14)]
            .into_iter()
            .filter(|_| !claims.is_empty())
        {
            let seen = play(&level, lifetime, go_every);
            for (code, claim) in &claims {
                assert!(
                    !seen.contains(claim),
                    "{code}, and yet `{claim}` in\n{}\n{}",
                    project.0[0].1,
                    project.report()
                );
                put_to_the_test.insert(*code);
            }
        }
    }
    assert_eq!(put_to_the_test.len(), 6, "only {put_to_the_test:?} came up");
}
