//! Lengths, vectors and lists.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::ExprKind;

use super::{Evaluator, Node, Scalar};
use crate::Code;
use crate::report::Reports;
use crate::resolve::Space;

impl<'a> Evaluator<'a> {
    /// The items of a list, or a single value as a list of one.
    pub(crate) fn items(&mut self, node: Node<'a>) -> Option<Vec<Node<'a>>> {
        let list = self.follow_constant(node)?;
        Some(match list.kind() {
            ExprKind::List(items) => {
                self.count_copies_if_named(list, items.len())?;
                items.iter().map(|item| list.child(item)).collect()
            }
            _ => vec![node],
        })
    }

    /// The two or three values of a vector.
    pub(crate) fn coordinates(&mut self, node: Node<'a>) -> Option<Vec<Node<'a>>> {
        let node = self.follow_constant(node)?;
        match node.kind() {
            ExprKind::Vector(items) if (2..=3).contains(&items.len()) => {
                Some(items.iter().map(|item| node.child(item)).collect())
            }
            ExprKind::Vector(items) => {
                let message = format!(
                    "a vector has two or three numbers, but this has {}",
                    items.len()
                );
                self.fail(
                    Code::WrongType
                        .error(node.at(), message)
                        .with_help("write it like `(x, y)` or `(x, y, z)`; a list goes in `[ ]`"),
                )
            }
            ExprKind::Name(name) if !self.is_value(node.site, name) => {
                self.unknown(node.site, name, &[Space::Value])
            }
            _ => self.wrong_form(node, "a vector such as `(1, 0)`"),
        }
    }

    /// A fixed vector as written: neither scaled nor rounded.
    pub(crate) fn exact_vector(&mut self, node: Node<'a>) -> Option<[Ratio; 3]> {
        let mut vector = [Some(Ratio::ZERO); 3];
        for (slot, part) in vector.iter_mut().zip(self.coordinates(node)?) {
            *slot = self.fixed(part, Unit::Number);
        }
        Some([vector[0]?, vector[1]?, vector[2]?])
    }

    /// A fixed vector in the game's units.
    pub(crate) fn position(&mut self, node: Node<'a>) -> Option<[i32; 3]> {
        let mut vector = [Some(0); 3];
        for (slot, part) in vector.iter_mut().zip(self.coordinates(node)?) {
            *slot = self.length(part);
        }
        Some([vector[0]?, vector[1]?, vector[2]?])
    }

    /// A fixed length in the game's units.
    pub(crate) fn length(&mut self, node: Node<'a>) -> Option<i32> {
        let scalar = self.scaled_length(node)?;
        self.fixed_length(node, &scalar)
    }

    /// A length multiplied by `position_scale`. It need not be fixed.
    pub(crate) fn scaled_length(&mut self, node: Node<'a>) -> Option<Scalar> {
        let (at, written) = (node.at(), self.typed(node, Unit::Number)?);
        if self.units.scale == Ratio::ONE {
            return Some(written);
        }
        let scale = Scalar::fixed(Unit::Number, self.units.scale);
        Some(Scalar::join(
            [(written, at), (scale, at)],
            Op::Multiply,
            Unit::Number,
            at,
        ))
    }

    /// Rounds a [scaled length](Self::scaled_length), which must be fixed.
    pub(crate) fn fixed_length(&mut self, node: Node<'a>, scalar: &Scalar) -> Option<i32> {
        let exact = self.require_fixed(node, scalar)?;
        let length = self.game_length(node, exact)?;
        if !exact.is_whole()
            && node.literal().is_some()
            && self.units.scale == Ratio::ONE
            && self.units.scale_is_known
        {
            let message = format!(
                "{} reaches the game as {length}",
                self.quote(node.written_at())
            );
            self.report(Code::RoundedLength.warning(node.at(), message).with_help(
                "positions are whole numbers; to keep fractions, scale them up, as in `position_scale: 100`, and have the game divide them again",
            ));
        }
        Some(length)
    }

    /// Rounds a length that has been scaled.
    pub(crate) fn game_length(&mut self, node: Node<'a>, exact: Ratio) -> Option<i32> {
        i32::try_from(exact.round()).ok().or_else(|| {
            let message = format!(
                "this reaches the game as {}, which is too far",
                exact.round()
            );
            self.fail(
                Code::OutOfRange.error(node.at(), message).with_help(
                    "a length, times `position_scale`, is at most 2,147,483,647 either way",
                ),
            )
        })
    }

    /// A length that cannot be negative.
    pub(crate) fn distance(&mut self, node: Node<'a>, length: i32) -> Option<u32> {
        u32::try_from(length).ok().or_else(|| {
            let written = Ratio::from(length) / self.units.scale;
            self.out_of_range(node, node.at(), written, Unit::Number, "cannot be negative")
        })
    }
}
