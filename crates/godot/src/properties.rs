//! A designer's properties as a dictionary.

use godot::prelude::*;
use wavesmith::{Properties, Value};

use crate::units::number;

pub fn dictionary(properties: Properties<'_>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (name, value) in properties.iter() {
        dictionary.set(name, &variant(value));
    }
    dictionary
}

fn variant(value: Value<'_>) -> Variant {
    match value {
        Value::Bool(switch) => switch.to_variant(),
        Value::Number(value) => number(value),
        Value::Duration { seconds, .. } => seconds.to_f64().to_variant(),
        Value::Rate { per_second } => per_second.to_f64().to_variant(),
        Value::Text(text) | Value::Name(text) => text.to_variant(),
        Value::Vector(axes) => {
            let mut axes =
                (axes.iter()).map(|it| it.as_number().unwrap_or_default().to_f64() as real);
            let [x, y] = [axes.next(), axes.next()].map(Option::unwrap_or_default);
            match axes.next() {
                Some(z) => Vector3::new(x, y, z).to_variant(),
                None => Vector2::new(x, y).to_variant(),
            }
        }
        Value::List(items) => VarArray::from_iter(items.iter().map(variant)).to_variant(),
        Value::Record(properties) => dictionary(properties).to_variant(),
        _ => Variant::nil(),
    }
}
