//! What functions, `else`, `live`, squads and `with` are lowered to.

use wavesmith::Ratio;
use wavesmith::authoring::{
    Action, Blueprint, Contents, Expr, Id, Op, PhasePart, PropertyValue, RampField, Scope, Term,
};

use crate::support::{Project, blueprint};

fn signal_value(level: &Blueprint) -> &Expr {
    match &level.rules[0].actions[0] {
        Action::Set { value, .. } => value,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_function_of_constants_is_folded_to_what_the_runtime_gives() {
    let cases = [
        ("nth(x, [4, 5, 6])", [(0.0, 4.0), (2.5, 5.0), (9.0, 6.0)]),
        ("if(x > 1, 10, x)", [(0.5, 0.5), (1.0, 1.0), (2.0, 10.0)]),
        (
            "curve(x, [(1, 2), (3, 3), (4, 0)])",
            [(0.0, 2.0), (2.0, 2.5), (9.0, 0.0)],
        ),
        (
            "pow(x, 2) + pow(4, x)",
            [(0.5, 2.25), (2.0, 20.0), (-1.0, 1.25)],
        ),
    ];
    let exact = |value: f64| Ratio::new((value * 4.0) as i64, 4);
    for (formula, points) in cases {
        for (x, expected) in points {
            let [folded, computed] = ["const", "signal"]
                .map(|word| blueprint(&format!("{word} x: {x}\nsignal y: 0\nset y: {formula}")));
            assert_eq!(
                signal_value(&folded).as_constant(),
                Some(exact(expected)),
                "{formula} at {x}"
            );
            assert_eq!(
                signal_value(&computed).value(|_| exact(x)),
                exact(expected),
                "{formula} at {x}"
            );
        }
    }
}

#[test]
fn the_longest_list_and_curve_load_and_one_more_is_refused() {
    let nth = |items| format!("nth(round, [{}])", vec!["1"; items].join(", "));
    let curve = |points| {
        format!(
            "curve(round, [{}])",
            Vec::from_iter((0..points).map(|x| format!("({x}, 1)"))).join(", ")
        )
    };
    let compile = |count: String| Project::of(&format!("spawn {count} a")).compile();
    for (longest, too_long) in [(nth(255), nth(256)), (curve(127), curve(128))] {
        assert!(compile(longest).level.is_some());
        let codes = Vec::from_iter(compile(too_long).diagnostics.iter().map(|it| it.code));
        assert_eq!(codes, ["too-complex"]);
    }
}

#[test]
fn each_else_skips_the_rest_of_its_chain() {
    let level = blueprint(
        "if alive > 1 { emit a } else if alive > 2 { if cleared { emit b } else { emit c } } else { emit d }\nemit e",
    );
    let outline = level.rules[0].actions.iter().map(|action| match action {
        Action::If { length, .. } => format!("if{length}"),
        Action::Else { length } => format!("else{length}"),
        _ => "emit".to_owned(),
    });
    assert_eq!(
        Vec::from_iter(outline).join(" "),
        "if2 emit else7 if5 if2 emit else1 emit else1 emit emit"
    );
}

#[test]
fn each_use_of_held_has_a_timer_of_its_own_scope() {
    let level = blueprint(
        "const calm: held(alive == 0) > 1s
         when held(calm) > 1s { emit e }
         segment s { spawn 1 king, until: calm }
         boss king { stage one when calm { }, stage two when calm { when calm { emit e } } }",
    );
    let stage = |stage| Scope::Stage {
        boss: Id::new(0),
        stage,
    };
    assert_eq!(
        Vec::from_iter(level.timers.iter().map(|it| it.scope)),
        [
            Scope::Level,
            Scope::Level,
            Scope::Segment(Id::new(0)),
            Scope::Death { boss: Id::new(0) },
            stage(0),
            stage(1)
        ]
    );
    assert_eq!(
        level.timers.as_slice()[1].condition.ops[0],
        Op::Held(Id::new(0))
    );
}

#[test]
fn live_in_one_end_applies_to_both_and_once_changes_nothing() {
    let phase = |rate| {
        blueprint(&format!(
            "table t {{ entry a }}\nphase p for 9s {{ table: t, rate: {rate} }}"
        ))
    };
    let level = phase("alive * 1/s -> live(alive) * 2/s");
    let parts = level.phases.as_slice()[0]
        .computed
        .iter()
        .map(|it| (it.part, it.value.is_live()));
    assert_eq!(
        Vec::from_iter(parts),
        [
            (PhasePart::From(RampField::Rate), true),
            (PhasePart::To(RampField::Rate), true)
        ]
    );
    assert_eq!(phase("once(1/s -> 2/s)"), phase("1/s -> 2/s"));
    assert_eq!(phase("live(1/s)"), phase("1/s"));

    let spawn = |draw| {
        blueprint(&format!(
            "spawn 9 a {{ every: {draw}, with {{ wait: {draw} }} }}"
        ))
    };
    assert_eq!(spawn("once(1s to 2s)"), spawn("1s to 2s"));
}

#[test]
fn a_bare_word_in_a_property_stays_a_word() {
    let level = blueprint("spawn 1 a { with { mode: remaining, left: live(remaining) } }");
    let spawn = &level.spawns.as_slice()[0];
    assert_eq!(spawn.with[0].value, PropertyValue::Name("remaining".into()));
    assert_eq!(spawn.values, [vec![Op::Remaining, Op::Live].into()]);
}

#[test]
fn a_line_with_base_is_cut_into_its_largest_parts() {
    let level = blueprint(
        "kind a { hp: 3 }\nwith { hp: (round + 1) + base(hp) * live(alive) * (2 + 3) - base(hp) }",
    );
    let with = &level.withs.as_slice()[0];
    let number = |value: i64| Op::Number(value.into());
    assert_eq!(
        with.values,
        [
            vec![Op::Round, number(1), Op::Add, Op::Live].into(),
            vec![Op::AliveInLevel, Op::Live].into()
        ]
    );
    let PropertyValue::Scalar(_, Term::Formula(formula)) = &with.properties[0].value else {
        panic!("{with:?}");
    };
    assert_eq!(formula.bases, ["hp"]);
    assert_eq!(
        formula.expr.ops,
        [
            Op::Value(0),
            Op::Base(0),
            Op::Value(1),
            Op::Multiply,
            number(5),
            Op::Multiply,
            Op::Add,
            Op::Base(0),
            Op::Subtract
        ]
    );
}

#[test]
fn squads_and_inner_tables_name_no_kind_of_their_own() {
    let level = blueprint(
        "template pair(foe) { entry pair { squad { foe: 2 to 3, medic: 1 } } }
         table outer { entry rare { table: inner }, entry grunt { id: 2 } }
         table inner { use pair(heavy) }
         spawn 9.5 from outer { spend: cost }, spawn 1 medic",
    );
    assert_eq!(
        Vec::from_iter(level.kinds.iter().map(|it| &*it.name)),
        ["grunt", "heavy", "medic"]
    );
    assert_eq!(
        Vec::from_iter(level.entries().map(|it| (it.plain.id, it.plain.cost))),
        [(1, 3), (2, 1), (3, 3)]
    );
    assert_eq!(
        Vec::from_iter(level.named_entries.iter().map(|it| it.id)),
        [4, 5]
    );
    assert_eq!(
        level.entries().next().unwrap().contents,
        Some(Contents::Table(Id::new(1)))
    );

    let spawn = &level.spawns.as_slice()[0];
    assert_eq!(
        spawn.count.exact(),
        Some(&Expr::constant(Ratio::new(19, 2)))
    );
    assert_eq!(
        Vec::from_iter(spawn.spend.iter().flatten().map(|it| it.kind.index())),
        [1, 2, 0]
    );
}

#[test]
fn tables_that_multiply_are_refused() {
    let table = |level: usize| {
        let entries = (0..20).map(|it| format!("entry e{it} {{ table: t{} }}\n", level + 1));
        format!("table t{level} {{\n{}}}\n", String::from_iter(entries))
    };
    let text = String::from_iter((0..4).map(table))
        + "table t4 { entry a }\nspawn 9 from t0 { spend: cost }";
    let diagnostics = Project::of(&text).compile().diagnostics;
    assert_eq!(
        Vec::from_iter(diagnostics.iter().map(|it| it.code)),
        ["too-complex"]
    );
}
