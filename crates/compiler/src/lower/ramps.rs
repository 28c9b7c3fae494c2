//! A phase's `rate`, `group` and `speed`.

use wavesmith::authoring::{ComputedField, Op, PhasePart, RampField, RampPart, Unit};
use wavesmith::{ONE, Ramp, RampShape, Ratio};
use wavesmith_syntax::ExprKind;

use super::{Body, Lowerer};
use crate::Code;
use crate::eval::{Amount, Form, Node, Role, Scalar};

/// What the source map calls a ramp, or one of its parts.
pub(crate) fn ramp_key(field: RampField, part: Option<RampPart>) -> &'static str {
    let keys = match field {
        RampField::Rate => ["rate", "rate.from", "rate.to", "rate.steps"],
        RampField::Group => ["group", "group.from", "group.to", "group.steps"],
        RampField::Speed => ["speed", "speed.from", "speed.to", "speed.steps"],
    };
    keys[part.map_or(0, |part| 1 + part as usize)]
}

impl<'a> Lowerer<'a> {
    pub(super) fn ramp(
        &mut self,
        body: &mut Body<'a>,
        field: RampField,
        span_is_open: bool,
        computed: &mut Vec<ComputedField>,
    ) -> Option<Ramp> {
        let (unit, wanted) = match field {
            RampField::Rate => (Unit::Rate, "a rate or a ramp"),
            _ => (Unit::Number, "a number or a ramp"),
        };
        let (span, mut parts) = (body.mapped.field("span"), Vec::new());
        let ramp = self.field(body, ramp_key(field, None), |this, written| {
            let node = this.expand(written)?;
            let ExprKind::Ramp {
                from, to, steps, over, ..
            } = node.kind()
            else {
                if matches!(node.kind(), ExprKind::Range { .. }) {
                    return this.wrong_joint(node, wanted, &["->"]);
                }
                return this.ramp_end(written, field, PhasePart::Flat(field), computed).map(Ramp::flat);
            };
            if let Some(over) = over {
                let error = Code::BadRamp.error(node.child(over).at(), "a phase's ramp lasts as long as the phase");
                return this.fail(error.with_help("remove `over …`; to ramp for part of the time, split the phase in two"));
            }
            let ends = [node.child(from), node.child(to)];
            let sound = this.ends(ends, unit);
            let steps = steps.as_deref().map(|it| node.child(it).in_role(Role::Word("steps")));
            let shape = steps.map_or(Some(RampShape::Linear), |it| this.whole(it).map(RampShape::Stepped));
            sound?;
            let from = this.ramp_end(ends[0], field, PhasePart::From(field), computed);
            let to = this.ramp_end(ends[1], field, PhasePart::To(field), computed);
            if let Some(span) = span.filter(|_| span_is_open) {
                return this.fail(
                    Code::OpenRamp.error(node.at(), format!("{} cannot ramp in a phase that never ends", node.role))
                        .with_label(span, "this span has no end")
                        .with_help("give the phase an end, and follow it with an endless one at the last value"),
                );
            }
            parts.extend([(RampPart::From, ends[0]), (RampPart::To, ends[1])]);
            parts.extend(steps.map(|it| (RampPart::Steps, it)));
            Some(Ramp {
                from: from?,
                to: to?,
                shape: shape?,
            })
        })?;
        for (part, node) in parts {
            body.record(ramp_key(field, Some(part)), node.at());
        }
        Some(ramp)
    }

    /// One value in 16.16 fixed point, or a stand-in for one that is computed.
    fn ramp_end(
        &mut self,
        node: Node<'a>,
        field: RampField,
        part: PhasePart,
        computed: &mut Vec<ComputedField>,
    ) -> Option<i32> {
        let (unit, factor, limit) = match field {
            RampField::Rate => (
                Unit::Rate,
                Ratio::from(u64::from(self.tick_rate) * 60),
                "must be below 32,768/min",
            ),
            _ => (Unit::Number, Ratio::ONE, "must be below 32,768"),
        };
        let scalar = self.typed(node, unit)?;
        let Some(value) = scalar.value() else {
            if part == PhasePart::Flat(field) {
                self.warn_of_still_clock(node, &scalar);
            }
            let scalar = match field {
                RampField::Speed => self.amount(node, Amount::Factor)?,
                _ => scalar,
            };
            return self.compute(node, scalar, part, computed).map(|()| ONE);
        };
        let exact = value * factor;
        if exact >= Ratio::from(32_768) {
            return self.out_of_range(node, node.at(), value, unit, limit);
        }
        Some(exact.to_fixed().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// Warns of `rate: 1/s * time / 1min`. A constant with `time` in it may well be meant to differ between phases.
    fn warn_of_still_clock(&mut self, node: Node<'a>, scalar: &Scalar) {
        let Form::Computed(steps) = &scalar.form else {
            return;
        };
        let mut clocks = steps.iter().filter(|(op, _)| *op == Op::Time);
        if let Some(&(_, at)) = clocks.find(|(_, at)| self.sources.slice(*at) == "time") {
            let message = format!(
                "{} is read once, as the phase starts, so it does not follow `time`",
                node.role
            );
            let help = "for a steady change, give the phase an end and write a ramp with `->`";
            self.report(Code::NoEffect.warning(at, message).with_help(help));
        }
    }
}
