//! The free-form properties of kinds, `with` and `emit`.

use foldhash::{HashMap, HashMapExt};
use wavesmith::authoring::{Expr, Op, Property, PropertyValue, Term, Unit};
use wavesmith_syntax::{ExprKind, Head, Name};

use super::body::duplicate;
use super::{Context, base_formulas, formulas};
use crate::eval::{Evaluates, Evaluator, Form, Node, Role, Scalar};
use crate::limits::BYTES_A_VALUE;
use crate::report::Reports;
use crate::resolve::{Block, Item, Member, Site, Space};
use crate::suggest::did_you_mean;
use crate::vocabulary::{ReadAt, Timing};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// A property, and where it was written.
#[derive(Clone, Debug)]
pub(super) struct WrittenProperty<'a> {
    pub name: &'a str,
    pub property: Property,
    pub key: Location,
    /// Its value, unless that is a block or has an error.
    pub node: Option<Node<'a>>,
    /// False if a placeholder stands for it, or for something in it.
    pub is_complete: bool,
}

/// Whether properties may be worked out in play.
pub(super) enum Formulas<'f> {
    /// No, as in a kind.
    Fixed,
    /// Yes: this collects the values that the runtime reads, and says when it does.
    InPlay(&'f mut Vec<Expr>, Timing),
}

pub(super) fn lower_properties<'a>(
    cx: &mut Context<'a>,
    block: &'a Block<'a>,
    mut computed: Formulas<'_>,
) -> Vec<WrittenProperty<'a>> {
    record(cx, block, &mut computed, 0)
}

fn record<'a>(
    cx: &mut Context<'a>,
    block: &'a Block<'a>,
    computed: &mut Formulas<'_>,
    depth: usize,
) -> Vec<WrittenProperty<'a>> {
    let mut written = Vec::with_capacity(block.members.len());
    let mut keys = HashMap::with_capacity(block.members.len());
    for &member in &block.members {
        let mut is_complete = true;
        let (site, name, node, value) = match member {
            Member::Field(site, field) => {
                let node = Node::new(site, &field.value, Role::Word(&field.name.text));
                let value = field_value(cx, node, computed, depth);
                (site, &field.name, Some(node), value)
            }
            Member::Item(id) => {
                let item = &cx.program[id];
                if item.statement.head != Head::Group {
                    report_statement(&mut cx.eval, item);
                    continue;
                }
                let value = deeper(cx, item.keyword_at(), depth).map(|depth| {
                    let fields = record(cx, &item.block, computed, depth);
                    is_complete = fields.iter().all(|it| it.is_complete);
                    PropertyValue::Record(fields.into_iter().map(|it| it.property).collect())
                });
                (item.site, &item.statement.keyword, None, value)
            }
            Member::Junk(..) => continue,
        };
        let key = site.at(name.span);
        if let Some(&earlier) = keys.get(&name.text) {
            cx.report(duplicate(key, earlier, &quoted(&name.text)));
            continue;
        }
        keys.insert(&name.text, key);
        let value =
            value.filter(|it| depth > 0 || base_formulas::check_bases(cx, it, key).is_some());
        written.push(WrittenProperty {
            name: &name.text,
            is_complete: is_complete && value.is_some(),
            node: node.filter(|_| value.is_some()),
            key,
            property: Property {
                name: name.text.as_str().to_owned(),
                value: value.unwrap_or_default(),
            },
        });
    }
    written
}

fn report_statement(eval: &mut Evaluator<'_>, item: &Item<'_>) {
    if item.statement.damaged || matches!(item.statement.head, Head::Else { .. }) {
        return;
    }
    eval.excuse(item.whole_at());
    let keyword = &item.statement.keyword.text;
    let message = format!("`{keyword}` cannot stand in a block of properties");
    let error = Code::MisplacedItem.error(item.keyword_at(), message);
    eval.report(error.with_help(format!("a property has a colon, as in `{keyword}: 1`")));
}

/// The depth inside one more list, vector or block, unless that is over the limit.
fn deeper(cx: &mut Context<'_>, at: Location, depth: usize) -> Option<usize> {
    if depth < PropertyValue::MAX_DEPTH {
        return Some(depth + 1);
    }
    let message = format!(
        "a property may nest at most {} deep",
        PropertyValue::MAX_DEPTH
    );
    cx.fail(Code::TooComplex.error(at, message))
}

/// The value after a property's colon. A `live` anywhere in it applies to all of it.
fn field_value<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Formulas<'_>,
    depth: usize,
) -> Option<PropertyValue> {
    let (first, timing) = match computed {
        Formulas::Fixed => (0, ReadAt::Build.only()),
        Formulas::InPlay(values, timing) => (values.len(), *timing),
    };
    let (value, _) = cx.read_field(node, timing, |cx| {
        let value = property_value(cx, node, computed, depth)?;
        if let Formulas::InPlay(values, _) = computed
            && cx.eval.is_live()
        {
            values[first..].iter_mut().for_each(formulas::make_live);
        }
        Some(value)
    })?;
    Some(value)
}

fn property_value<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Formulas<'_>,
    depth: usize,
) -> Option<PropertyValue> {
    let written = cx.eval.follow_name(node)?;
    // Inside `live(…)` or `once(…)`, a name is always a value.
    let is_bare = matches!(written.kind(), ExprKind::Name(_));
    let node = cx.eval.follow_constant(written)?;
    cx.eval
        .count_copies_if_named(node, extra_size(node.kind()))?;
    Some(match node.kind() {
        ExprKind::Text(text) => PropertyValue::Text(text.clone()),
        ExprKind::List(items) => {
            let depth = deeper(cx, node.at(), depth)?;
            cx.eval.count_copies_if_named(node, items.len())?;
            let values = items
                .iter()
                .map(|item| property_value(cx, node.child(item), computed, depth));
            PropertyValue::List(all(values)?)
        }
        ExprKind::Vector(_) => {
            deeper(cx, node.at(), depth)?;
            let parts = cx.eval.coordinates(node)?.into_iter();
            PropertyValue::Vector(all(parts.map(|part| coordinate(cx, part, computed)))?)
        }
        ExprKind::Name(name)
            if is_bare
                && is_plain_word(
                    &cx.eval,
                    node.site,
                    name,
                    matches!(computed, Formulas::InPlay(..)),
                    depth,
                ) =>
        {
            warn_if_nearly_a_value(&mut cx.eval, node, name);
            let is_in_emit =
                matches!(computed, Formulas::InPlay(..)) && cx.eval.bases.layer.is_none();
            if is_in_emit && name.text == "remaining" {
                cx.report(bare_remaining(node.written_at()));
            }
            PropertyValue::Name(name.text.as_str().to_owned())
        }
        _ => scalar_property(cx, node, computed)?,
    })
}

/// `remaining` came after words as values did, so on its own it has to stay one.
fn bare_remaining(at: Location) -> Diagnostic {
    Code::AmbiguousName
        .warning(
            at,
            "on its own, `remaining` reaches the game as a word, and not as a number",
        )
        .with_help("write `once(remaining)` for the number, or put the word in quotes")
        .with_fix("write `once(remaining)`", at, "once(remaining)")
        .with_fix("write `\"remaining\"`", at, "\"remaining\"")
}

fn coordinate<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Formulas<'_>,
) -> Option<PropertyValue> {
    let node = node.in_role(Role::Phrase("an axis of a vector"));
    let node = cx.eval.follow_constant(node)?;
    match scalar_property(cx, node, computed)? {
        PropertyValue::Scalar(Unit::Condition, _) => cx.eval.wrong_form(node, "a number"),
        value => Some(value),
    }
}

/// Whether a name reaches the game as a word. A kind can compute nothing, so there `shape: round` and
/// `behaviours: [alert]` are words even if `round` is built in and `alert` is a signal.
fn is_plain_word(
    eval: &Evaluator<'_>,
    site: Site,
    name: &Name,
    may_compute: bool,
    depth: usize,
) -> bool {
    let is_signal = eval.is_declared(site, name, Space::Value);
    !eval.is_value(site, name) || (!may_compute && (depth > 0 || !is_signal))
}

/// Warns of a word that is nearly the name of a constant or signal, unless it names a kind.
pub(super) fn warn_if_nearly_a_value(eval: &mut Evaluator<'_>, node: Node<'_>, name: &Name) {
    if eval.is_declared(node.site, name, Space::Kind) {
        return;
    }
    let values = eval.symbols.names(node.site.scope, Space::Value).take(256);
    let meant = eval
        .speller
        .surely(&name.text, values.chain(["true", "false"]));
    if let Some(meant) = meant {
        let message = format!(
            "{} reaches the game as a name, not as a value",
            quoted(&name.text)
        );
        let warning = Code::MisspeltValue.warning(node.written_at(), message);
        eval.report(did_you_mean(warning, meant));
    }
}

fn scalar_property<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Formulas<'_>,
) -> Option<PropertyValue> {
    let scalar = cx.eval.scalar(node)?;
    let unit = scalar.unit;
    let ExprKind::Draw { low, high } = node.kind() else {
        return Some(PropertyValue::Scalar(
            unit,
            term(cx, node, scalar, computed)?,
        ));
    };
    let fine = matches!(scalar.form, Form::Computed(steps) if matches!(steps.last(), Some((Op::DrawFine, _))));
    let [low, high] = [low, high].map(|end| {
        let scalar = cx.eval.scalar(node.child(end))?;
        term(cx, node.child(end), scalar, computed)
    });
    Some(PropertyValue::Draw {
        unit,
        low: low?,
        high: high?,
        fine,
    })
}

fn term<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    scalar: Scalar,
    computed: &mut Formulas<'_>,
) -> Option<Term> {
    match computed {
        Formulas::InPlay(values, _) if scalar.ops().any(|op| matches!(op, Op::Base(_))) => {
            let formula = base_formulas::lower_formula(cx, scalar, node.at(), values)?;
            Some(Term::Formula(Box::new(formula)))
        }
        Formulas::InPlay(computed, _) if scalar.value().is_none() => {
            computed.push(formulas::encode(cx, scalar, node.at())?);
            Some(Term::Read(computed.len() as u32 - 1))
        }
        _ => cx.eval.require_fixed(node, &scalar).map(Term::Fixed),
    }
}

pub(super) fn misspelt_property(name: &str, key: Location, meant: &str) -> Diagnostic {
    let name = quoted(name);
    let message = format!("{name} looks like a misspelling of `{meant}`");
    did_you_mean(Code::MisspeltProperty.warning(key, message), meant)
}

/// How many values a long text or name counts as, beyond the one that any value does.
fn extra_size(value: &ExprKind) -> usize {
    match value {
        ExprKind::Text(text) => text.len() / BYTES_A_VALUE,
        ExprKind::Name(name) => name.text.len() / BYTES_A_VALUE,
        _ => 0,
    }
}

/// Reads every value, so that each error is reported, and returns them if none was wrong.
fn all(values: impl Iterator<Item = Option<PropertyValue>>) -> Option<Vec<PropertyValue>> {
    values.collect::<Vec<_>>().into_iter().collect()
}
