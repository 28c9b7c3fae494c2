//! Each index is put just past the end of what it points into.

use wavesmith::authoring::{
    Action, Blueprint, Cast, Expr, Op, Places, Property, PropertyValue, ScrollDef, Shape, SpotsRef,
    Subject, Term, Unit,
};
use wavesmith::{DirectorError, Level, Ratio};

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

fn repeat_first<T: Clone>(list: &mut Vec<T>) {
    list.push(list[0].clone());
}

fn act(level: &mut Blueprint, action: &Action) {
    level.script.bosses[0].on_death.push(action.clone());
}

const NO_SUBJECTS: [Subject; 4] = [
    Subject::Label(1),
    Subject::Phase(1),
    Subject::Camp(1),
    Subject::Kind(2),
];

#[test]
fn entries_and_bosses_need_kinds_of_their_own() {
    refused("an entry has no kind", |it| it.entry_kinds[0] = 2);
    refused("an entry has no kind", |it| it.entry_kinds.clear());
    refused("a named entry", |it| it.script.named_entries[0].kind = 2);
    refused("a named entry", |it| it.script.named_entries[0].id = 1);
    refused("a named entry", |it| {
        repeat_first(&mut it.script.named_entries)
    });
    refused("a boss", |it| it.script.bosses[0].kind = 2);
    refused("a boss", |it| repeat_first(&mut it.script.bosses));
}

#[test]
fn spawns_camps_and_segments_point_at_what_exists() {
    for cast in [Cast::Table(1), Cast::Named(vec![]), Cast::Named(vec![0, 2])] {
        refused("nothing to give", |it| {
            it.script.spawns[0].cast = cast.clone()
        });
    }
    for spots in [SpotsRef::Game(1), SpotsRef::Own(1)].map(Some) {
        refused("spot set", |it| it.script.spawns[0].placement.spots = spots);
        refused("spot set", |it| it.script.camps[0].placement.spots = spots);
        refused("spot set", |it| {
            it.script.table_extras[0].placement.spots = spots
        });
    }
    let no_offsets = || Some(Shape::Offsets(Vec::new()));
    refused("offsets", |it| {
        it.script.spawns[0].placement.shape = no_offsets()
    });
    refused("a label", |it| it.script.spawns[0].label = Some(1));
    refused("no table", |it| it.script.camps[0].table = 1);
    refused("next", |it| it.script.segments[0].next = Some(1));
}

#[test]
fn extras_belong_to_one_thing_each() {
    refused("extras", |it| it.script.entry_extras[0].entry = 2);
    refused("extras", |it| it.script.table_extras[0].table = 1);
    refused("extras", |it| it.script.phase_extras[0].phase = 1);
    refused("extras", |it| repeat_first(&mut it.script.entry_extras));
    refused("extras", |it| repeat_first(&mut it.script.table_extras));
    refused("extras", |it| repeat_first(&mut it.script.phase_extras));
}

#[test]
fn a_kind_needs_a_name_in_an_asset_as_in_json() {
    refused("no name", |it| it.kinds[0].name.clear());
}

#[test]
fn a_small_asset_cannot_ask_for_much_memory() {
    refused("more labels", |it| it.script.labels = 100);
    refused("or checkpoints", |it| it.script.checkpoints = 100);
    refused("4,194,304", |it| {
        it.script.camps[0].slots = 65_536;
        it.script.camps.resize(65, it.script.camps[0].clone());
    });
}

#[test]
fn an_expression_reads_what_exists_and_gives_one_value() {
    let of_subjects = [Op::Alive, Op::Spawned, Op::Dead, Op::Health].map(|op| NO_SUBJECTS.map(op));
    let others = [Op::Signal(1), Op::Reached(1), Op::Inside(1)];
    for &op in of_subjects.as_flattened().iter().chain(&others) {
        refused("an expression reads", |it| {
            it.script.cap = Some(vec![op].into())
        });
    }
    for ops in [vec![], vec![Op::Time, Op::Add], vec![Op::Time, Op::Time]] {
        refused("one value", |it| it.script.cap = Some(ops.clone().into()));
    }
}

#[test]
fn the_expressions_of_actions_are_checked_too() {
    let bad = || Expr::from(vec![Op::Signal(1)]);
    for action in [
        Action::Set {
            signal: 0,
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
        Action::Spawn(3),
        Action::Emit(3),
        Action::Checkpoint(1),
        Action::Goto(1),
        Action::Set {
            signal: 1,
            value: value(),
        },
        Action::Weight {
            entry: 2,
            value: value(),
        },
    ];
    for action in NO_SUBJECTS.map(Action::Dismiss).iter().chain(&others) {
        refused("an action uses", |it| act(it, action));
    }
}

#[test]
fn details_match_the_script() {
    refused("details", |it| it.details.overrides.resize(4, Vec::new()));
    refused("details", |it| it.details.emits.truncate(2));
    refused("details", |it| it.details.emits[0].event = 2);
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
    let scalar = PropertyValue::Scalar(unit, bad);
    for value in [
        in_list(scalar.clone()),
        in_block(scalar),
        draw(good, bad),
        draw(bad, good),
    ] {
        refused("a property", |it| {
            it.kinds[0].properties[0].value = value.clone()
        });
        refused("a property", |it| {
            it.details.overrides[1][0].value = value.clone()
        });
        refused("a property", |it| {
            it.details.emits[0].properties[0].value = value.clone()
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
        let deepest = edited(|it| it.kinds[0].properties[0].value = nested(32)).unwrap();
        assert_ne!(deepest, everything());
        assert_eq!(Level::from_bytes(&deepest.to_bytes()), Ok(deepest));
        refused("nested", |it| it.kinds[0].properties[0].value = nested(33));
    }
}

#[test]
fn an_empty_set_of_the_files_spots_is_numbered_after_the_games_sets() {
    let result = edited(|it| it.script.places.push(Places::default()));
    assert_eq!(result, Err(DirectorError::EmptySpots { set: 2 }));
}
