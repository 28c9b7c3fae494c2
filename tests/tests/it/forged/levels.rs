//! Each index is put just past the end of what it points into.

use serde_json::Value;
use wavesmith::authoring::{
    Action, Blueprint, Cast, Expr, Id, Op, Places, Property, PropertyValue, ScrollDef, Shape,
    SpotsRef, Subject, Term, Unit,
};
use wavesmith::{AssetError, DirectorError, Level, Ratio};

use super::everything;

fn edited(edit: impl Fn(&mut Blueprint)) -> Result<Level, DirectorError> {
    let mut blueprint = everything().blueprint().clone();
    edit(&mut blueprint);
    blueprint.build()
}

#[track_caller]
fn refused(words: &str, edit: impl Fn(&mut Blueprint)) {
    let result = edited(edit);
    assert!(
        matches!(result, Err(DirectorError::Malformed { cause }) if cause.contains(words)),
        "{result:?} does not say {words:?}"
    );
}

/// For faults that only the stored form can hold.
#[track_caller]
fn refused_in_json(words: &str, edit: impl Fn(&mut Value)) {
    let mut document: Value = serde_json::from_str(&everything().to_json()).unwrap();
    edit(&mut document);
    let result = Level::from_json(&document.to_string());
    assert!(
        matches!(result, Err(AssetError::Invalid(DirectorError::Malformed { cause })) if cause.contains(words)),
        "{result:?} does not say {words:?}"
    );
}

fn id<I: Id>(index: usize) -> I {
    I::new(index)
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

fn repeat_first(value: &mut Value) {
    let first = value[0].clone();
    list(value).push(first);
}

fn act(level: &mut Blueprint, action: &Action) {
    level.bosses[id(0)].on_death.push(action.clone());
}

fn no_subjects() -> [Subject; 4] {
    [
        Subject::Label(id(1)),
        Subject::Phase(id(1)),
        Subject::Camp(id(1)),
        Subject::Kind(id(2)),
    ]
}

#[test]
fn entries_and_bosses_need_kinds_of_their_own() {
    refused("an entry has no kind", |it| {
        it.tables[id(0)].entries[0].kind = id(2)
    });
    refused_in_json("an entry has no kind", |it| {
        list(&mut it["entry_kinds"]).clear()
    });
    refused("a named entry", |it| it.named_entries[id(0)].kind = id(2));
    refused("a named entry", |it| it.named_entries[id(0)].id = 1);
    refused_in_json("a named entry", |it| {
        repeat_first(&mut it["script"]["named_entries"])
    });
    refused("a boss", |it| it.bosses[id(0)].kind = id(2));
    refused_in_json("a boss", |it| repeat_first(&mut it["script"]["bosses"]));
}

#[test]
fn spawns_camps_and_segments_point_at_what_exists() {
    for cast in [
        Cast::Table(id(1)),
        Cast::Named(vec![]),
        Cast::Named(vec![id(0), id(2)]),
    ] {
        refused("nothing to give", |it| it.spawns[id(0)].cast = cast.clone());
    }
    for spots in [SpotsRef::Game(id(1)), SpotsRef::Own(id(1))].map(Some) {
        refused("spot set", |it| it.spawns[id(0)].placement.spots = spots);
        refused("spot set", |it| it.camps[id(0)].placement.spots = spots);
        refused("spot set", |it| it.tables[id(0)].placement.spots = spots);
    }
    let no_offsets = || Some(Shape::Offsets(Vec::new()));
    refused("offsets", |it| {
        it.spawns[id(0)].placement.shape = no_offsets()
    });
    refused("a label", |it| it.spawns[id(0)].label = Some(id(1)));
    refused("no table", |it| it.camps[id(0)].table = id(1));
    refused("next", |it| it.segments[id(0)].next = Some(id(1)));
}

#[test]
fn extras_belong_to_one_thing_each() {
    for (extras, owner, missing) in [
        ("entry_extras", "entry", 2),
        ("table_extras", "table", 1),
        ("phase_extras", "phase", 1),
    ] {
        refused_in_json("extras", |it| {
            it["script"][extras][0][owner] = missing.into()
        });
        refused_in_json("extras", |it| repeat_first(&mut it["script"][extras]));
    }
}

#[test]
fn a_kind_needs_a_name_in_an_asset_as_in_json() {
    refused("no name", |it| it.kinds[id(0)].name.clear());
}

#[test]
fn a_small_asset_cannot_ask_for_much_memory() {
    refused_in_json("more labels", |it| it["script"]["labels"] = 100.into());
    refused_in_json("or checkpoints", |it| {
        it["script"]["checkpoints"] = 100.into()
    });
    refused("4,194,304", |it| {
        it.camps[id(0)].slots = 65_536;
        it.camps = vec![it.camps[id(0)].clone(); 65].into();
    });
}

#[test]
fn an_expression_reads_what_exists_and_gives_one_value() {
    let of_subjects =
        [Op::Alive, Op::Spawned, Op::Dead, Op::Health].map(|op| no_subjects().map(op));
    let others = [Op::Signal(id(1)), Op::Reached(id(1)), Op::Inside(id(1))];
    for &op in of_subjects.as_flattened().iter().chain(&others) {
        refused("an expression reads", |it| {
            it.computed_cap = Some(vec![op].into())
        });
    }
    for ops in [vec![], vec![Op::Time, Op::Add], vec![Op::Time, Op::Time]] {
        refused("one value", |it| it.computed_cap = Some(ops.clone().into()));
    }
}

#[test]
fn the_expressions_of_actions_are_checked_too() {
    let bad = || Expr::from(vec![Op::Signal(id(1))]);
    for action in [
        Action::Set {
            signal: id(0),
            value: bad(),
        },
        Action::Weight {
            entry: 1,
            value: bad(),
        },
        Action::If {
            condition: bad(),
            length: 0,
        },
        Action::Scroll(ScrollDef {
            to: bad(),
            ..ScrollDef::default()
        }),
    ] {
        refused("an expression reads", |it| act(it, &action));
    }
}

#[test]
fn an_action_uses_what_exists() {
    let value = || Expr::constant(1);
    let others = [
        Action::Spawn(id(3)),
        Action::Emit(id(3)),
        Action::Checkpoint(id(1)),
        Action::Goto(id(1)),
        Action::Set {
            signal: id(1),
            value: value(),
        },
        Action::Weight {
            entry: 2,
            value: value(),
        },
    ];
    for action in no_subjects().map(Action::Dismiss).iter().chain(&others) {
        refused("an action uses", |it| act(it, action));
    }
}

#[test]
fn details_match_the_script() {
    refused_in_json("details", |it| {
        list(&mut it["details"]["overrides"]).resize(4, Value::Array(Vec::new()))
    });
    refused_in_json("details", |it| {
        list(&mut it["details"]["emits"]).truncate(2)
    });
    refused("details", |it| it.emits[id(0)].event = id(2));
}

#[test]
fn a_property_reads_only_what_its_spawn_or_emit_works_out() {
    let (unit, good, bad) = (Unit::Number, Term::Fixed(Ratio::ONE), Term::Read(1));
    let draw = |low, high| PropertyValue::Draw {
        unit,
        low,
        high,
        fine: false,
    };
    let scalar = PropertyValue::Scalar(unit, bad.clone());
    for value in [
        in_list(scalar.clone()),
        in_block(scalar),
        draw(good.clone(), bad.clone()),
        draw(bad, good),
    ] {
        refused("a property", |it| {
            it.kinds[id(0)].properties[0].value = value.clone()
        });
        refused("a property", |it| {
            it.spawns[id(1)].with[0].value = value.clone()
        });
        refused("a property", |it| {
            it.emits[id(0)].properties[0].value = value.clone()
        });
    }
}

fn in_list(value: PropertyValue) -> PropertyValue {
    PropertyValue::List(vec![value])
}

fn in_block(value: PropertyValue) -> PropertyValue {
    let name = "inner".into();
    PropertyValue::Record(vec![Property { name, value }])
}

#[test]
fn properties_nest_32_deep_and_no_deeper() {
    for wrap in [in_list, in_block] {
        let nested = |depth| (0..depth).fold(PropertyValue::Text("x".into()), |it, _| wrap(it));
        let deepest = edited(|it| it.kinds[id(0)].properties[0].value = nested(32)).unwrap();
        assert_ne!(deepest, everything());
        assert_eq!(Level::from_bytes(&deepest.to_bytes()), Ok(deepest));
        refused("nested", |it| {
            it.kinds[id(0)].properties[0].value = nested(33)
        });
    }
}

#[test]
fn an_empty_set_of_the_files_spots_is_numbered_after_the_games_sets() {
    let result = edited(|it| _ = it.places.push(Places::default()));
    assert_eq!(result, Err(DirectorError::EmptySpots { set: 2 }));
}
