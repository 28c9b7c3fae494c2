use wavesmith::authoring::{Count, Item, Scope, ScrollDef, SegmentDef, Unit};
use wavesmith_syntax::{ExprKind, Name, Repeat, Statement};

use super::{Lowerer, Space};
use crate::eval::{Amount, Node, Role};
use crate::vocabulary::BlockKind;
use crate::{Code, FileId};

impl<'a> Lowerer<'a> {
    pub(super) fn lower_segment(
        &mut self,
        statement: &'a Statement,
        name: &'a Name,
        repeat: Option<&'a Repeat>,
    ) {
        let index = self.blueprint.script.segments.len();
        self.segment = Some(index as u32);
        let mut body = self.open(FileId::ROOT, statement, Some(name), BlockKind::Segment);
        let rounds = match repeat {
            Some(Repeat::Times(times)) => {
                body.add_head(statement, "repeat", times, Role::Word("repeat"));
                self.formula_field(&mut body, "repeat", Amount::Count(1))
                    .map(Count::Exactly)
            }
            Some(Repeat::Forever(span)) => {
                body.record("repeat", FileId::ROOT.at(*span));
                Some(Count::Endless)
            }
            None => None,
        };
        let clock = statement
            .block
            .as_ref()
            .map(|block| self.lower_clock(block, &body.statements));
        let (phases, lulls, cycles) = clock.unwrap_or_default();
        let segment = SegmentDef {
            phases,
            lulls,
            cycles,
            rounds,
            length: self.formula_field(&mut body, "for", Amount::Wait),
            until: self.formula_field(&mut body, "until", Amount::CONDITION),
            next: self.field(&mut body, "next", |this, node| {
                this.reference(node, Space::Segment)
            }),
            cap: self.formula_field(&mut body, "cap", Amount::Count(0)),
            scroll: self.field(&mut body, "scroll", Self::scroll),
            rules: self.lower_rules(Scope::Segment(index as u32), &body),
        };
        self.blueprint.script.segments.push(segment);
        self.place(Item::Segment(index), body);
        self.segment = None;
    }

    /// A speed, or a curve from one speed to another.
    pub(super) fn scroll(&mut self, written: Node<'a>) -> Option<ScrollDef> {
        const SPEED: Amount = Amount::Any(Unit::Rate);
        let node = self.expand(written)?;
        let (from, to, steps, over) = match node.kind() {
            ExprKind::Ramp {
                from,
                to,
                steps,
                over,
                ..
            } => (node.child(from), node.child(to), steps, over),
            _ => {
                let to = self.formula(written, SPEED)?;
                return Some(ScrollDef {
                    to,
                    ..ScrollDef::default()
                });
            }
        };
        self.ends([from, to], Unit::Rate)?;
        let (None, Some(over)) = (steps, over) else {
            let message = match steps {
                Some(_) => "a scroll changes smoothly, not in steps",
                None => "this scroll does not say how long it takes to change",
            };
            let error = Code::BadRamp.error(node.at(), message);
            return self.fail(error.with_help("write it like `0/s -> 60/s over 3s`"));
        };
        Some(ScrollDef {
            over: Some(self.formula(node.child(over).in_role(Role::Word("over")), Amount::Wait)?),
            from: Some(self.formula(from, SPEED)?),
            to: self.formula(to, SPEED)?,
        })
    }
}
