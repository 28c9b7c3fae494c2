//! Lists a kind's properties, with those that it inherits, since they may be spread over several declarations and files.

use wavesmith::authoring::{PropertyValue, Term, Unit};
use wavesmith::{Kind, Ratio};
use wavesmith_compiler::internal::Symbol;
use wavesmith_syntax::Item;

use crate::analysis::Analysis;
use crate::markup::HoverBuilder;
use crate::markup::words::{from_ratio, shortened};

const MAX_VALUE: usize = 48;

pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, kind: &Symbol) {
    let kinds = &analysis.blueprint().kinds;
    let Some(properties) = kinds
        .get(Kind::from_index(kind.index))
        .map(|it| &it.properties)
        .filter(|it| !it.is_empty())
    else {
        return;
    };
    let rows = properties.iter().map(|property| {
        let mut row = vec![
            property.name.clone(),
            shortened(&written(analysis, &property.value), MAX_VALUE),
        ];
        if kind.parent.is_some() {
            row.push(
                defining_kind(analysis, kind, &property.name)
                    .map_or("", |it| &it.name)
                    .to_owned(),
            );
        }
        row
    });
    out.table(
        &["Property", "Value", "From"][..if kind.parent.is_some() { 3 } else { 2 }],
        rows,
    );
}

/// The nearest of a kind and its ancestors that sets a property.
fn defining_kind<'a>(
    analysis: &'a Analysis,
    kind: &'a Symbol,
    property: &str,
) -> Option<&'a Symbol> {
    let names = analysis.names();
    let mut line = std::iter::successors(Some(kind), |it| Some(names.symbol(it.parent?)));
    line.find(|kind| {
        let block = analysis
            .statement_at(kind.definition)
            .and_then(|it| it.block.as_ref());
        block
            .into_iter()
            .flat_map(|block| &block.items)
            .any(|item| match item {
                Item::Field(field) => field.name.text == property,
                Item::Statement(group) => group.keyword.text == property,
                Item::Junk(_) => false,
            })
    })
}

fn written(analysis: &Analysis, value: &PropertyValue) -> String {
    let all = |values: &[PropertyValue]| {
        let first = values
            .iter()
            .take(MAX_VALUE)
            .map(|it| written(analysis, it));
        first.collect::<Vec<_>>().join(", ")
    };
    match value {
        PropertyValue::Scalar(unit, term) => amount(analysis, *unit, term),
        PropertyValue::Draw {
            unit, low, high, ..
        } => {
            format!(
                "{} to {}",
                amount(analysis, *unit, low),
                amount(analysis, *unit, high)
            )
        }
        PropertyValue::Text(text) => format!("\"{text}\""),
        PropertyValue::Name(name) => name.clone(),
        PropertyValue::Vector(values) => format!("({})", all(values)),
        PropertyValue::List(values) => format!("[{}]", all(values)),
        PropertyValue::Record(fields) => {
            let fields = fields
                .iter()
                .take(MAX_VALUE)
                .map(|it| format!("{}: {}", it.name, written(analysis, &it.value)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
    }
}

fn amount(analysis: &Analysis, unit: Unit, term: &Term) -> String {
    let Term::Fixed(value) = *term else {
        return "…".to_owned();
    };
    let number = |value: f64| ((value * 1e6).round() / 1e6).to_string();
    let tick_rate = f64::from(analysis.tick_rate());
    match unit {
        Unit::Number if value.is_whole() => value.numerator().to_string(),
        Unit::Number => number(from_ratio(value)),
        Unit::Condition => (value != Ratio::ZERO).to_string(),
        Unit::Duration => format!("{}s", number(from_ratio(value) / tick_rate)),
        Unit::Rate => format!("{}/s", number(from_ratio(value) * tick_rate)),
    }
}
