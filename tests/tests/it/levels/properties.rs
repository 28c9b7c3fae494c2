//! What each way to write a property reads into, and its draws.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use wavesmith::{Event, Ratio, Value};

use super::game::{idle, level};

#[derive(Deserialize)]
struct Only<T> {
    it: T,
}

fn read<T: DeserializeOwned>(written: &str) -> Option<T> {
    let mut game = idle(&format!(
        "signal n: 2, kind a {{ it: {} }}\nspawn 1 a {{ with {{ it: {written} }} }}",
        written.replace("n *", "")
    ));
    let order = game.run(1).orders[0].1;
    let properties = game.director().properties(&order);
    properties.deserialize().ok().map(|Only { it }| it)
}

#[test]
fn a_number_reads_into_an_exact_ratio_or_a_newtype() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Health(u32);
    assert_eq!(read("25%"), Some(Ratio::new(1, 4)));
    assert_eq!(read("1 / 3"), Some(Ratio::new(1, 3)));
    assert_eq!(read("30"), Some(Health(30)));
}

#[test]
fn only_a_computed_fraction_is_floored_into_an_integer() {
    assert_eq!(read::<i32>("1.4"), None);
    assert_eq!(read("n * 1.4"), Some(2));
}

#[test]
fn a_duration_reads_as_ticks_or_as_seconds() {
    assert_eq!(read("1.5s"), Some(90u32));
    assert_eq!(read("1.5s"), Some(1.5f32));
}

#[test]
fn a_vector_reads_into_an_array_a_tuple_or_a_struct() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Point {
        x: i32,
        y: i32,
        z: i32,
    }
    assert_eq!(read("(1, 2)"), Some([1, 2]));
    assert_eq!(read("(1, 2, 3)"), Some((1, 2, 3)));
    assert_eq!(read("(1, 2)"), Some(Point { x: 1, y: 2, z: 0 }));
    assert_eq!(read("(1, 2, 3)"), Some(Point { x: 1, y: 2, z: 3 }));
}

#[test]
fn a_list_reads_into_a_vec() {
    assert_eq!(read("[1, 2, 3]"), Some(vec![1, 2, 3]));
    assert_eq!(read("4"), Some(vec![4]));
}

#[test]
fn values_compare_by_what_they_hold() {
    let level = level(
        "kind a { on: true, off: false, list: [1, 2] }
         kind b extends a {}, kind c extends a { list: [1, 3] }",
    );
    let [a, b, c] = ["a", "b", "c"].map(|name| level.properties(level.kind(name).unwrap()));
    assert_eq!(a, b);
    assert_ne!(a, c);
    let switches = ["on", "off", "list"].map(|name| a.get(name).and_then(Value::as_bool));
    assert_eq!(switches, [Some(true), Some(false), None]);
}

#[test]
fn a_batch_is_parted_only_by_a_draw_however_deep_it_lies() {
    for (with, orders) in [
        ("hp: 5", 1),
        ("hp: [1, 2 to 9]", 4),
        ("loot { gold: 2 to 9 }", 4),
    ] {
        let mut game = idle(&format!("spawn 4 a {{ batch: 4, with {{ {with} }} }}"));
        assert_eq!(game.run(1).orders.len(), orders, "{with}");
    }
}

#[test]
fn each_property_member_and_emit_has_a_draw_of_its_own() {
    let draws = "{ x: 1 to 1_000_000_000, y: 1 to 1_000_000_000 }";
    let mut game = idle(&format!(
        "kind a {draws}\nspawn 3 a {{ ring {{ radius: 1 }} }}\nspawn 1 a\nemit e {draws}\nemit e {draws}"
    ));
    let director = game.run(1).director().clone();
    let of_emits = director.events().iter().filter_map(|event| match *event {
        Event::Emit { payload, .. } => Some(director.payload(payload)),
        _ => None,
    });
    let of_orders = game.orders.iter().map(|it| director.properties(&it.1));
    let values = of_emits.chain(of_orders).flat_map(|it| it.iter());
    assert_eq!(
        BTreeSet::from_iter(values.map(|it| it.1.as_number())).len(),
        12
    );
}
