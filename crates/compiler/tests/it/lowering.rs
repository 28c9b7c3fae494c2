//! What sound text compiles to.

use wavesmith::authoring::{
    Expr, Id, Op, PhasePart, PlacementPart, PropertyValue, RampField, Shape, SpotsRef, Term, Unit,
};
use wavesmith::{
    Anchor, Cycle, Entry, Line, Lull, ONE, Phase, Ramp, Ratio, Schedule, SpawnLull, Table, Window,
};
use wavesmith_compiler::internal::{parse_constant, parse_duration};

use crate::support::{Project, blueprint};

fn value(text: &str) -> Ratio {
    parse_constant(text, 60).unwrap().value
}

#[test]
fn a_schedule_is_the_one_that_a_programmer_would_write() {
    let compiled = blueprint(
        "cap: 30
         const pace: 30/min
         kind grunt, kind brute { cost: 5 }, kind drone
         spots gates: [0, 2, 2]
         table horde {
           cap: 20
           entry grunt { weight: 6, tags: light }
           entry brute { id: 2, tags: [heavy, light], from: 90s, spots: gates }
           entry drone { line { count: 3 to 6, direction: (1, 0), gap: 24, anchor: center, spread: (0, 4) } }
         }
         phase opening 10s..1min {
           table: horde, tags: [light], rate: pace -> 4 * pace, jitter: 25%, group: 1 -> 4 in 4 steps
           lull 2s to 4s after 12 spawns, lull 3s on clear
         }
         phase siege for 2min { table: horde, rate: 2/s, speed: 1.5 }
         lull 45s..50s
         cycle { length: 1s, every: 10s, from: 65s, until: 3min }",
    );
    let line = Line::new(3, 6, [1, 0, 0], 24)
        .anchored(Anchor::Centre)
        .spread([0, 4, 0]);
    let entries = vec![
        Entry::new(1, 6).tagged(0b01),
        Entry::new(2, 1)
            .tagged(0b11)
            .costing(5)
            .from_tick(5400)
            .at_spots(0),
        Entry::new(3, 1).in_line(line),
    ];
    let opening = Phase {
        tag_filter: 0b01,
        rate: Ramp::linear(30 * ONE, 120 * ONE),
        rate_jitter: ONE / 4,
        group: Ramp::stepped(ONE, 4 * ONE, 4),
        after_spawns: Some(SpawnLull {
            spawns: 12,
            lull: Lull::between(120, 240),
        }),
        on_clear: Some(Lull::fixed(180)),
        ..Phase::new(600, 3600, 0)
    };
    let siege = Phase {
        rate: Ramp::flat(120 * ONE),
        speed: Ramp::flat(ONE * 3 / 2),
        ..Phase::new(3600, 10_800, 0)
    };
    let expected = Schedule {
        cap: 30,
        tables: vec![Table { entries, cap: 20 }],
        phases: vec![opening, siege],
        lulls: vec![Window {
            start: 2700,
            end: 3000,
        }],
        cycles: vec![Cycle::new(3900, 600, 60).until(10_800)],
        spot_sets: vec![vec![0, 2, 2]],
        ..Schedule::default()
    };
    assert_eq!(*compiled.clone().build().unwrap().schedule(), expected);
    assert!(
        compiled.is_plain(),
        "kinds and constants leave a schedule plain"
    );
}

#[test]
fn arithmetic_is_exact() {
    assert_eq!(value("floor(11 / 1.1)"), Ratio::from(10));
    assert_eq!(value("240 / 300 == 80%"), Ratio::ONE);
    assert_eq!(value("-1 mod 3"), Ratio::from(2));
    assert_eq!(value("30/min * 1min30s"), Ratio::from(45));
    assert_eq!(value("10 / (2/s)"), Ratio::from(300));
    assert_eq!(value("max(1, 7, 3) - ceil(0.1)"), Ratio::from(6));
}

#[test]
fn halves_round_up_once_at_the_end() {
    let ticks = |text| parse_duration(text, 60).unwrap();
    assert_eq!(
        [
            ticks("25ms"),
            ticks("24.999ms"),
            ticks("4 * 25ms"),
            ticks("1h1min1s")
        ],
        [2, 1, 6, 219_660]
    );
    let speed = |text| {
        let text = format!(
            "table t {{ entry a }}, phase p for 9s {{ table: t, rate: 1/s, speed: {text} }}"
        );
        blueprint(&text).phases.as_slice()[0].plain.speed.from
    };
    assert_eq!(
        [
            speed("0.00000762939453125"),
            speed("0.00000762939453124999999999999")
        ],
        [1, 0]
    );
}

#[test]
fn the_tick_rate_counts_wherever_it_is_written() {
    let compiled = blueprint("const rest: 2s\nlull 0s..rest\ntick_rate: hertz\nconst hertz: 5 * 5");
    assert_eq!(compiled.lulls, [Window { start: 0, end: 50 }]);
}

#[test]
fn a_bad_value_on_the_command_line_gets_a_sentence() {
    let error = |text| parse_duration(text, 60).unwrap_err();
    assert_eq!(
        error("30"),
        "`30` needs a unit to be a duration; write `30s`, `30min` or `30t` (ticks)"
    );
    assert_eq!(error("-1s"), "it cannot be negative");
    assert!(error("soon").starts_with("`soon` is not a value"));
    assert!(
        ["", "1s, 2s", "time", "1s to 2s", "[1s]"]
            .iter()
            .all(|text| !error(text).is_empty())
    );
}

#[test]
fn ids_skip_those_that_are_written_and_go_on_to_named_kinds() {
    let compiled = blueprint(
        "table t { entry a, entry b { id: 1 }, entry c { id: 4 } }\nspawn 1 [d, a], spawn 1 from t, spawn 1 d",
    );
    let ids: Vec<_> = compiled.tables.as_slice()[0]
        .entries
        .iter()
        .map(|it| it.plain.id)
        .collect();
    let named: Vec<_> = compiled
        .named_entries
        .iter()
        .map(|it| (it.id, it.kind.index()))
        .collect();
    assert_eq!((ids, named), (vec![2, 1, 4], vec![(3, 3), (5, 0)]));
}

#[test]
fn imports_stand_in_their_place() {
    let project =
        Project::of("table first { entry a }\nimport \"sub/b.wave\"\ntable last { entry a }");
    let compiled = project
        .with("sub/b.wave", "import \"../c.wave\"\ntable b { entry a }")
        .with("c.wave", "table c { entry a }");
    assert_eq!(
        Vec::from(compiled.blueprint().tables.map(|it| it.name.clone())),
        ["first", "c", "b", "last"]
    );
}

#[test]
fn a_kind_inherits_in_order_and_keeps_words_as_names() {
    let compiled = blueprint(
        "kind elite extends grunt { hp: 3 * base, shape: round }\nkind grunt { hp: base, cost: 2 }\nconst base: 30\nspawn 1 elite",
    );
    let number = |value: i32| PropertyValue::Scalar(Unit::Number, Term::Fixed(value.into()));
    let properties: Vec<_> = compiled.kinds.as_slice()[0]
        .properties
        .iter()
        .map(|it| (it.name.as_str(), it.value.clone()))
        .collect();
    assert_eq!(
        properties,
        [
            ("hp", number(90)),
            ("cost", number(2)),
            ("shape", PropertyValue::Name("round".into()))
        ]
    );
    assert_eq!(compiled.named_entries.as_slice()[0].cost, 2);
}

#[test]
fn a_draw_is_whole_unless_its_field_or_its_ends_are_not() {
    let compiled =
        blueprint("spawn 1.5 to 4 a { speed: 1 to 2, with { hp: 1 to 2, size: 1.0 to 2 } }");
    let last = |expr: Option<&Expr>| *expr.unwrap().ops.last().unwrap();
    let spawn = &compiled.spawns.as_slice()[0];
    assert_eq!(
        [last(spawn.count.exact()), last(spawn.speed.as_ref())],
        [Op::DrawWhole, Op::DrawFine]
    );
    let is_fine = |index: usize| {
        matches!(
            spawn.with[index].value,
            PropertyValue::Draw { fine: true, .. }
        )
    };
    assert_eq!([is_fine(0), is_fine(1)], [false, true]);
}

#[test]
fn a_constant_may_stand_for_a_formula() {
    let compiled = blueprint(
        "const crowd: 2 * 3 + round\ntable t { entry a }\nphase p for 9s { table: t, rate: 1/s, group: 1 -> crowd }",
    );
    let computed = &compiled.phases.as_slice()[0].computed[0];
    assert_eq!(computed.part, PhasePart::To(RampField::Group));
    assert_eq!(
        computed.value.ops,
        [Op::Number(6.into()), Op::Round, Op::Add]
    );
}

#[test]
fn lengths_are_scaled_and_directions_are_not() {
    let compiled = blueprint(
        "position_scale: 100, up: y
         spawn 2 a { spots: (0.5, 10 * round), spread: 1, line { direction: (0, 1), gap: 0.25 } }
         spawn 2 a { line { direction: (1, 0.5), gap: 2 } }",
    );
    let [first, second] = compiled.spawns.as_slice() else {
        panic!()
    };
    let line = |direction, gap| {
        Some(Shape::Line {
            direction,
            gap,
            anchor: Anchor::Start,
        })
    };
    assert_eq!(
        (first.placement.spots, &compiled.places.as_slice()[0].points),
        (Some(SpotsRef::Own(Id::new(0))), &vec![[50, 0, 0]])
    );
    assert!(
        matches!(first.computed[..], [ref shift] if matches!(shift.part, PlacementPart::Shift(_)))
    );
    assert_eq!(first.placement.spread, Some([100, 0, 100]));
    assert_eq!(
        [&first.placement.shape, &second.placement.shape],
        [&line([0, 1, 0], 25), &line([200, 100, 0], 1)]
    );
}

#[test]
fn a_table_hands_the_games_spots_down_and_stays_plain() {
    let compiled = blueprint("table t { spots: [1, 2], entry a, entry b { spots: 0 } }");
    let spots: Vec<_> = compiled.tables.as_slice()[0]
        .entries
        .iter()
        .map(|it| it.plain.spots)
        .collect();
    assert_eq!(spots, [Some(0), Some(1)]);
    assert!(compiled.is_plain());
}

#[test]
fn the_uses_of_a_constant_share_one_spot_set() {
    let compiled = blueprint(
        "const row: [(0, 0), (9, 0)]\nspawn 1 a { spots: row }, spawn 1 a { spots: row }",
    );
    assert_eq!(compiled.places.len(), 1);
}

#[test]
fn a_field_may_list_several_sets() {
    let compiled = blueprint(
        "spots north: [0, 1], spots south: [4]
         spots gate: (1, 2), spots yard: (0, 0)..(5, 5)
         spawn 1 grunt { spots: [north, south, 7] }
         spawn 1 guard { spots: [yard, gate] }",
    );
    let [first, second] = [0, 1].map(|it| compiled.spawns.as_slice()[it].placement.spots);
    assert_eq!(
        (first, second),
        (
            Some(SpotsRef::Game(Id::new(2))),
            Some(SpotsRef::Own(Id::new(2)))
        )
    );
    assert_eq!(compiled.game_spots.as_slice()[2].indexes, [0, 1, 4, 7]);
    let both = &compiled.places.as_slice()[2];
    assert_eq!(both.points, [[1, 2, 0]]);
    assert_eq!(both.regions, [wavesmith::Region::flat([0, 0], [5, 5])]);
}

#[test]
fn a_point_in_a_comment_does_not_make_a_draw_fine() {
    let kind = |low: &str| blueprint(&format!("kind a {{ size: {low} to 2 }}")).kinds;
    assert_eq!(kind("(1 // e.g.\n)"), kind("1"));
    assert_ne!(kind("1.0"), kind("1"));
}

#[test]
fn a_ramp_in_a_constant_reads_the_phase_of_the_segment_that_uses_it() {
    let level = |rate: &str| {
        let segment =
            |name| format!("segment {name} {{ phase rush for 5s {{ table: t, rate: {rate} }} }}");
        let (first, second) = (segment("first"), segment("second"));
        blueprint(&format!(
            "table t {{ entry bat }}, const r: alive(rush) * 1/s -> 2/s, {first}, {second}"
        ))
    };
    assert_eq!(level("r"), level("alive(rush) * 1/s -> 2/s"));
}
