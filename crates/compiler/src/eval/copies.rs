//! Counts what a level takes from one place and writes out in another, so that a small text cannot make a huge level.

use wavesmith::authoring::{Property, PropertyValue};

use super::{Evaluator, Node};
use crate::limits::{BYTES_A_VALUE, COPIES};
use crate::report::Reports;
use crate::{Code, Location};

impl Evaluator<'_> {
    /// How many values have been copied so far.
    pub(crate) fn copies(&self) -> usize {
        self.copies
    }

    /// Counts more copied values, and fails once the level is over the limit. Only the first failure is reported.
    pub(crate) fn count_copies(&mut self, at: Location, values: usize) -> Option<()> {
        let was_within = self.copies <= COPIES;
        self.copies = self.copies.saturating_add(values);
        if self.copies <= COPIES {
            return Some(());
        }
        // This bypasses muting, since it is the only time that the error is reported.
        if was_within {
            let message =
                "this level is too large, counting each copy of a constant or an inherited value";
            self.reporter.diagnostics.add(Code::TooComplex.error(at, message).with_help(
                "constants, `extends` and lists of spot sets may copy 2,000,000 values in all; use long ones less often",
            ));
            self.symbols.lose_uses();
        }
        self.already_reported()
    }

    /// As [`count_copies`](Self::count_copies), for values that are copies only if a constant led to them.
    pub(crate) fn count_copies_if_named(&mut self, node: Node<'_>, values: usize) -> Option<()> {
        node.via
            .map_or(Some(()), |at| self.count_copies(at, values))
    }
}

/// How many values a text or a name counts as.
pub(crate) fn text_size(text: &str) -> usize {
    1 + text.len() / BYTES_A_VALUE
}

/// How many values some properties count as.
pub(crate) fn size(properties: &[Property]) -> usize {
    let sizes = properties
        .iter()
        .map(|it| it.name.len() / BYTES_A_VALUE + value_size(&it.value));
    sizes.sum()
}

fn value_size(value: &PropertyValue) -> usize {
    match value {
        PropertyValue::Scalar(..) | PropertyValue::Draw { .. } => 1,
        PropertyValue::Text(text) | PropertyValue::Name(text) => text_size(text),
        PropertyValue::Vector(items) | PropertyValue::List(items) => {
            1 + items.iter().map(value_size).sum::<usize>()
        }
        PropertyValue::Record(fields) => 1 + size(fields),
    }
}
