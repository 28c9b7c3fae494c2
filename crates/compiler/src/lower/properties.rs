//! The free-form properties of kinds, `with` and `emit`.

use std::collections::HashMap;

use wavesmith::authoring::{Expr, Op, Property, PropertyValue, Term, Unit};
use wavesmith_syntax::{Block, ExprKind, Head, Item, Name};

use super::body::duplicate;
use super::{Lowerer, Space, did_you_mean};
use crate::eval::{Form, Node, Role, Scalar};
use crate::limits::BYTES_A_VALUE;
use crate::words::quoted;
use crate::{Code, FileId, Location};

/// A property, and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Written<'a> {
    pub property: Property,
    pub key: Location,
    /// Its value, unless that is a block or is wrong.
    pub node: Option<Node<'a>>,
}

/// Where the values go that are read as the level plays; `None` in a kind, which can have none.
type Reads<'r> = Option<&'r mut Vec<Expr>>;

impl<'a> Lowerer<'a> {
    pub(super) fn properties(
        &mut self,
        file: FileId,
        block: Option<&'a Block>,
        mut reads: Reads<'_>,
    ) -> Vec<Written<'a>> {
        self.record(file, block, &mut reads, 0)
    }

    fn record(
        &mut self,
        file: FileId,
        block: Option<&'a Block>,
        reads: &mut Reads<'_>,
        depth: usize,
    ) -> Vec<Written<'a>> {
        let (mut written, mut keys) = (Vec::new(), HashMap::new());
        for item in block.iter().flat_map(|block| &block.items) {
            let (name, node, value) = match item {
                Item::Field(field) => {
                    let node = Node::new(file, &field.value, Role::Word(&field.name.text));
                    (
                        &field.name,
                        Some(node),
                        self.property_value(node, reads, depth),
                    )
                }
                Item::Statement(group) if group.head == Head::Group => {
                    let fields = self.nest(file.at(group.keyword.span), depth).map(|depth| {
                        let fields = self.record(file, group.block.as_ref(), reads, depth);
                        fields.into_iter().map(|it| it.property).collect()
                    });
                    (&group.keyword, None, fields.map(PropertyValue::Record))
                }
                Item::Statement(statement) if !statement.damaged => {
                    let keyword = &statement.keyword;
                    self.symbols
                        .excuse(self.sources.slice(file.at(statement.span)));
                    let message =
                        format!("`{}` cannot stand in a block of properties", keyword.text);
                    let error = Code::MisplacedItem.error(file.at(keyword.span), message);
                    self.report(error.with_help(format!(
                        "a property has a colon, as in `{}: 1`",
                        keyword.text
                    )));
                    continue;
                }
                _ => continue,
            };
            let key = file.at(name.span);
            if let Some(&earlier) = keys.get(&name.text) {
                self.report(duplicate(key, earlier, &quoted(&name.text)));
                continue;
            }
            keys.insert(&name.text, key);
            written.push(Written {
                node: node.filter(|_| value.is_some()),
                key,
                property: Property {
                    name: name.text.clone(),
                    value: value.unwrap_or_default(),
                },
            });
        }
        written
    }

    fn nest(&mut self, at: Location, depth: usize) -> Option<usize> {
        if depth < PropertyValue::MAX_DEPTH {
            return Some(depth + 1);
        }
        let message = format!(
            "a property may nest at most {} deep",
            PropertyValue::MAX_DEPTH
        );
        self.fail(Code::TooComplex.error(at, message))
    }

    fn property_value(
        &mut self,
        node: Node<'a>,
        reads: &mut Reads<'_>,
        depth: usize,
    ) -> Option<PropertyValue> {
        let meant = self.expand(node)?;
        self.copy_if_named(meant, extra_size(meant.kind()))?;
        Some(match meant.kind() {
            ExprKind::Text(text) => PropertyValue::Text(text.clone()),
            ExprKind::List(items) => {
                let depth = self.nest(meant.at(), depth)?;
                self.copy_if_named(meant, items.len())?;
                let values = items
                    .iter()
                    .map(|item| self.property_value(meant.child(item), reads, depth));
                PropertyValue::List(all(values)?)
            }
            ExprKind::Vector(_) => {
                self.nest(meant.at(), depth)?;
                let parts = self.coordinates(meant)?.into_iter();
                PropertyValue::Vector(all(parts.map(|part| self.coordinate(part, reads)))?)
            }
            ExprKind::Name(name) if self.is_plain_word(name, reads.is_some(), depth) => {
                self.check_word(meant, name);
                PropertyValue::Name(name.text.clone())
            }
            _ => self.scalar_property(meant, reads)?,
        })
    }

    fn coordinate(&mut self, node: Node<'a>, reads: &mut Reads<'_>) -> Option<PropertyValue> {
        let node = self.expand(node.in_role(Role::Phrase("an axis of a vector")))?;
        match self.scalar_property(node, reads)? {
            PropertyValue::Scalar(Unit::Condition, _) => self.wrong_form(node, "a number"),
            value => Some(value),
        }
    }

    /// A kind can read nothing, so there `shape: round` and `behaviours: [alert]` can only be words for the game.
    fn is_plain_word(&self, name: &Name, may_read: bool, depth: usize) -> bool {
        let is_signal = self.symbols.find(Space::Value, &name.text).is_some();
        !self.is_value(name) || (!may_read && (depth > 0 || !is_signal))
    }

    /// Warns of a word that is nearly the name of a constant or signal.
    fn check_word(&mut self, node: Node<'a>, name: &Name) {
        let values = self.symbols.names(Space::Value).iter().copied().take(256);
        if let Some(meant) = self
            .speller
            .surely(&name.text, values.chain(["true", "false"]))
        {
            let message = format!(
                "{} reaches the game as a name, not as a value",
                quoted(&name.text)
            );
            self.report(did_you_mean(
                Code::MisspeltValue.warning(node.written_at(), message),
                meant,
            ));
        }
    }

    fn scalar_property(&mut self, node: Node<'a>, reads: &mut Reads<'_>) -> Option<PropertyValue> {
        let ExprKind::Draw { low, high } = node.kind() else {
            let scalar = self.scalar(node)?;
            return Some(PropertyValue::Scalar(
                scalar.unit,
                self.term(node, scalar, reads)?,
            ));
        };
        let Scalar { unit, form, .. } = self.scalar(node)?;
        let fine = matches!(form, Form::Computed(steps) if matches!(steps.last(), Some((Op::DrawFine, _))));
        let [low, high] = [low, high].map(|end| {
            let scalar = self.scalar(node.child(end))?;
            self.term(node.child(end), scalar, reads)
        });
        Some(PropertyValue::Draw {
            unit,
            low: low?,
            high: high?,
            fine,
        })
    }

    fn term(&mut self, node: Node<'a>, scalar: Scalar, reads: &mut Reads<'_>) -> Option<Term> {
        match reads {
            Some(reads) if scalar.value().is_none() => {
                reads.push(self.emit(scalar, node.at())?.0);
                Some(Term::Read(reads.len() as u32 - 1))
            }
            _ => self.require_fixed(node, &scalar).map(Term::Fixed),
        }
    }

    pub(super) fn warn_misspelt_property(
        &mut self,
        written: &Written<'a>,
        meant: &str,
        example: Option<Location>,
    ) {
        let message = format!(
            "{} looks like a misspelling of `{meant}`",
            quoted(&written.property.name)
        );
        let mut warning = did_you_mean(Code::MisspeltProperty.warning(written.key, message), meant);
        if let Some(example) = example {
            warning = warning.with_label(example, "this kind spells it so");
        }
        self.report(warning);
    }
}

/// How many values a long text or name counts as, beyond the one that any value does.
fn extra_size(value: &ExprKind) -> usize {
    match value {
        ExprKind::Text(text) | ExprKind::Name(Name { text, .. }) => text.len() / BYTES_A_VALUE,
        _ => 0,
    }
}

/// Reads every value, so that each mistake is reported, and gives them if none was wrong.
fn all(values: impl Iterator<Item = Option<PropertyValue>>) -> Option<Vec<PropertyValue>> {
    values.collect::<Vec<_>>().into_iter().collect()
}
