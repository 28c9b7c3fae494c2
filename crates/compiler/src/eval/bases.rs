//! `base(…)`, which stands for a property as the kind and the earlier `with` blocks left it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use wavesmith::authoring::{Op, PropertyValue, Unit};
use wavesmith_syntax::{ExprKind, Name};

use super::{Evaluator, Node, Scalar};
use crate::report::Reports;
use crate::resolve::Site;
use crate::suggest::did_you_mean;
use crate::words::{quoted, unit_noun};
use crate::{Code, Location};

/// What gives a member its properties, in the order in which they apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Kind,
    Entry,
    /// A spawn, phase or camp.
    Source,
    Segment,
    Level,
}

#[derive(Debug, Default)]
pub(crate) struct Bases<'a> {
    /// For each top-level property that has been written, the earliest layer that gives it each unit.
    units: HashMap<&'a str, Vec<Given>>,
    /// The same properties, in order.
    names: BTreeSet<&'a str>,
    /// What each [`Op::Base`] asks for, until lowering numbers them within their formula.
    asked: Vec<&'a str>,
    /// The layer of the `with` that is being read, if one is.
    pub layer: Option<Layer>,
}

#[derive(Clone, Copy, Debug)]
struct Given {
    unit: Unit,
    layer: Layer,
    at: Location,
}

impl<'a> Bases<'a> {
    /// Notes a top-level property of a kind or a `with`.
    pub fn note(&mut self, name: &'a str, value: &PropertyValue, layer: Layer, at: Location) {
        let given = self.units.entry(name).or_insert_with(|| {
            self.names.insert(name);
            Vec::new()
        });
        if let &(PropertyValue::Scalar(unit, _) | PropertyValue::Draw { unit, .. }) = value
            && !given.iter().any(|it| it.unit == unit && it.layer <= layer)
        {
            given.retain(|it| it.unit != unit);
            given.push(Given { unit, layer, at });
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.units.contains_key(name)
    }

    /// Some of the properties that have been written, to compare spellings with.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.names.iter().copied().take(256)
    }

    pub fn asked(&self, index: u32) -> &'a str {
        self.asked[index as usize]
    }
}

impl<'a> Evaluator<'a> {
    /// Gives `None` with only a warning if nothing has the property: the line is then skipped for every kind.
    pub(super) fn base(&mut self, call: Node<'a>, property: Node<'a>) -> Option<Scalar> {
        let Some(layer) = self.bases.layer else {
            let error = Code::MisplacedBase.error(call.at(), "`base` can only stand in a `with`");
            return self.fail(error.with_help(
                "it gives a property's value from before that `with`, as in `with { hp: base(hp) * 2 }`",
            ));
        };
        let (site, name) = self.property_name(property)?;
        // The entries of a path apply one after another.
        let is_earlier =
            |it: &&Given| it.layer < layer || (it.layer, layer) == (Layer::Entry, Layer::Entry);
        let given = self
            .bases
            .units
            .get(name.text.as_str())
            .into_iter()
            .flatten();
        let (text, given) = (
            quoted(&name.text),
            Vec::from_iter(given.filter(is_earlier).copied()),
        );
        match given[..] {
            [] => {
                let message = format!(
                    "this line is always skipped, since no kind has a number called {text}"
                );
                let warning = Code::NoEffect.warning(site.at(name.span), message);
                let others = self.bases.names().filter(|it| *it != name.text);
                self.report(match self.speller.nearest(&name.text, others) {
                    Some(meant) => did_you_mean(warning, meant),
                    None => warning.with_help("`base` takes a number, duration, rate or switch of the kind, or of an earlier `with`"),
                });
                None
            }
            [Given { unit, .. }] => {
                self.bases.asked.push(&name.text);
                Some(Scalar::reading(
                    unit,
                    Op::Base(self.bases.asked.len() as u32 - 1),
                    call.at(),
                ))
            }
            [one, other, ..] => {
                let [first, second] = [one.unit, other.unit].map(unit_noun);
                let message = format!(
                    "{text} is {first} in one place and {second} in another, so its `base` has no unit"
                );
                self.fail(
                    Code::WrongUnit
                        .error(call.at(), message)
                        .with_label(one.at, first)
                        .with_label(other.at, second)
                        .with_help("give it one unit everywhere, or rename one of them"),
                )
            }
        }
    }

    /// The error for `hp: hp * 2` in a `with`.
    pub(super) fn missing_base<T>(&mut self, node: Node<'a>, property: &str) -> Option<T> {
        let (at, meant) = (node.written_at(), format!("base({property})"));
        let message = format!("there is no constant or signal called {}", quoted(property));
        self.fail(
            Code::UnknownName
                .error(at, message)
                .with_help(format!(
                    "for the property as it was before this `with`, write `{meant}`"
                ))
                .with_fix(format!("write `{meant}`"), at, meant),
        )
    }

    /// The word of `base(hp)` or `spend: hp`. A constant stands for it only if the constant's value is a word.
    pub(crate) fn property_name(&mut self, node: Node<'a>) -> Option<(Site, &'a Name)> {
        let ExprKind::Name(name) = node.kind() else {
            return self.wrong_form(node, "the name of a property");
        };
        if self.is_unknown_argument(node.site, name) {
            return self.already_reported();
        }
        if self.constant_of_words(node.site, name).is_some()
            && let meant = self.follow_constant(node)?
            && let ExprKind::Name(name) = meant.kind()
        {
            return Some((meant.site, name));
        }
        Some((node.site, name))
    }
}
