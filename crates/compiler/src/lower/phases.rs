//! Phases, with their times and their lulls.

use wavesmith::authoring::{ComputedField, Item, PhaseExtras, PhasePart, RampField, Unit};
use wavesmith::{Lull, ONE, Phase, Ramp, SpawnLull};
use wavesmith_syntax::{Expr, Head, LullTrigger, Name, Statement, Timing};

use super::body::duplicate;
use super::{Body, Lowerer, Space};
use crate::eval::{Amount, Node, Role, Scalar};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, Diagnostic, FileId, Location};

/// The end of the phase above, where one with `for` starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Previous {
    EndsAt(u64),
    /// Its span is open.
    Endless(Location),
    Unknown,
}

impl<'a> Lowerer<'a> {
    pub(super) fn phase(
        &mut self,
        statement: &'a Statement,
        name: &'a Name,
        timing: Option<&'a Timing>,
        previous: &mut Previous,
    ) -> Phase {
        let index = self.numbering.phases;
        self.numbering.phases += 1;
        let mut body = self.open(FileId::ROOT, statement, Some(name), BlockKind::Phase);
        let span = self.timing(&mut body, statement, name, timing, *previous);
        *previous = match (span, body.mapped.field("span")) {
            (Some((_, u64::MAX)), Some(at)) => Previous::Endless(at),
            (Some((start, end)), _) if start <= end => Previous::EndsAt(end),
            _ => Previous::Unknown,
        };

        let (start, end) = span.unwrap_or_default();
        let mut computed = Vec::new();
        let mut ramp =
            |this: &mut Self, field| this.ramp(&mut body, field, end == u64::MAX, &mut computed);
        let mut phase = Phase {
            rate: ramp(self, RampField::Rate).unwrap_or(Ramp::flat(0)),
            group: ramp(self, RampField::Group).unwrap_or(Ramp::flat(ONE)),
            speed: ramp(self, RampField::Speed).unwrap_or(Ramp::flat(ONE)),
            ..Phase::new(start, end, self.table_field(&mut body))
        };
        let filter = self.field(&mut body, "tags", |this, node| {
            this.tags(node, |this, tag| this.reference(tag, Space::Tag))
        });
        let jitter = self.field(&mut body, "jitter", |this, node| {
            this.jitter(node, &mut computed)
        });
        (phase.tag_filter, phase.rate_jitter) = (filter.unwrap_or(0), jitter.unwrap_or(0));
        self.phase_lulls(&mut body, &mut phase, &mut computed);

        let extras = PhaseExtras {
            phase: index as u32,
            total: self.formula_field(&mut body, "total", Amount::Count(0)),
            gate: self.formula_field(&mut body, "while", Amount::CONDITION),
            computed,
        };
        if extras.total.is_some() || extras.gate.is_some() || !extras.computed.is_empty() {
            self.blueprint.script.phase_extras.push(extras);
        }
        self.place(Item::Phase(index), body);
        phase
    }

    fn timing(
        &mut self,
        body: &mut Body<'a>,
        statement: &'a Statement,
        name: &Name,
        timing: Option<&'a Timing>,
        previous: Previous,
    ) -> Option<(u64, u64)> {
        match timing {
            Some(Timing::Span(span)) => {
                body.add_head(statement, "span", span, Role::Phrase("a phase"));
                self.field(body, "span", Self::phase_span)
            }
            Some(Timing::For(length)) => {
                body.add_head(statement, "span", length, Role::Word("for"));
                self.field(body, "span", |this, node| match (this.ticks(node)?, previous) {
                    (length, Previous::EndsAt(start)) => Some((start, start.saturating_add(length))),
                    (_, Previous::Unknown) => None,
                    (_, Previous::Endless(above)) => {
                        let message = format!("phase {} would start after one that never ends", quoted(&name.text));
                        this.fail(
                            Code::AfterEndless.error(node.at(), message)
                                .with_label(above, "the phase above has no end")
                                .with_help("give that phase an end, or give this one its own span, as in `1min..2min`"),
                        )
                    }
                })
            }
            None => self.head(statement, |this| {
                let message = format!("phase {} does not say when it runs", quoted(&name.text));
                let help = format!(
                    "write `phase {0} 0s..1min`, or `phase {0} for 1min` to follow the one above",
                    name.text
                );
                this.fail(
                    Code::MissingTime
                        .error(body.mapped.name, message)
                        .with_help(help),
                )
            }),
        }
    }

    fn phase_span(&mut self, node: Node<'a>) -> Option<(u64, u64)> {
        if node.literal().is_none() {
            return self.time_span(node);
        }
        let text = self.sources.slice(node.at());
        self.ticks(node)?;
        self.fail(
            Code::MissingTime
                .error(
                    node.at(),
                    format!("{} alone does not say when a phase runs", quoted(text)),
                )
                .with_help(format!(
                    "write `for {text}` to last that long, or `{text}..` to start then"
                ))
                .with_fix(
                    format!("write `for {text}`"),
                    node.at(),
                    format!("for {text}"),
                )
                .with_fix(format!("write `{text}..`"), node.at(), format!("{text}..")),
        )
    }

    fn jitter(&mut self, node: Node<'a>, computed: &mut Vec<ComputedField>) -> Option<i32> {
        let share = self.typed(node, Unit::Number)?;
        match share.value() {
            Some(share) => Some(share.to_fixed().clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            None => self
                .compute(node, share, PhasePart::Jitter, computed)
                .map(|()| 0),
        }
    }

    /// Leaves a value to be read when the phase starts.
    pub(super) fn compute(
        &mut self,
        node: Node<'a>,
        scalar: Scalar,
        part: PhasePart,
        computed: &mut Vec<ComputedField>,
    ) -> Option<()> {
        let (value, _) = self.emit(scalar, node.at())?;
        computed.push(ComputedField { part, value });
        Some(())
    }

    fn phase_lulls(
        &mut self,
        body: &mut Body<'a>,
        phase: &mut Phase,
        computed: &mut Vec<ComputedField>,
    ) {
        let mut firsts = [None, None];
        for (_, statement) in body.statements.clone() {
            let Head::Lull { time, trigger } = &statement.head else {
                continue;
            };
            let at = FileId::ROOT.at(statement.head_span);
            let Some(trigger) = trigger else {
                self.head(statement, |this| this.fail::<()>(untriggered(at)));
                continue;
            };
            let (first, what) = match trigger {
                LullTrigger::After(_) => (&mut firsts[0], "a lull after spawns"),
                LullTrigger::OnClear(_) => (&mut firsts[1], "a lull on clear"),
            };
            if let Some(earlier) = first.replace(at) {
                self.report(duplicate(at, earlier, what));
                continue;
            }
            let mut lull = |this: &mut Self, name, part| {
                this.lull(body, statement, time, name, part, computed)
            };
            let LullTrigger::After(spawns) = trigger else {
                phase.on_clear = lull(self, "on_clear", PhasePart::OnClearLull);
                continue;
            };
            let lull = lull(self, "after_spawns", PhasePart::AfterSpawnsLull);
            let node = Node::new(FileId::ROOT, spawns, Role::Word("after"));
            let spawns = self.head(statement, |this| {
                let count = this.amount(node, Amount::Count(0))?;
                match count.value() {
                    Some(count) => Some(count.floor() as u32),
                    None => this
                        .compute(node, count, PhasePart::AfterSpawns, computed)
                        .map(|()| 1),
                }
            });
            phase.after_spawns = spawns
                .zip(lull)
                .map(|(spawns, lull)| SpawnLull { spawns, lull });
        }
    }

    fn lull(
        &mut self,
        body: &mut Body<'a>,
        statement: &'a Statement,
        time: &'a Expr,
        name: &'static str,
        part: PhasePart,
        computed: &mut Vec<ComputedField>,
    ) -> Option<Lull> {
        body.add_head(statement, name, time, Role::Phrase("a lull in a phase"));
        self.field(body, name, |this, node| {
            let length = this.amount(node, Amount::Wait)?;
            let Some((min, max)) = length.bounds() else {
                return this
                    .compute(node, length, part, computed)
                    .map(|()| Lull::fixed(0));
            };
            match u32::try_from(max.floor()) {
                Ok(max) => Some(Lull::between(min.floor() as u32, max)),
                Err(_) => this.out_of_range(
                    node,
                    node.at(),
                    max,
                    Unit::Duration,
                    "lasts at most 4,294,967,295 ticks",
                ),
            }
        })
    }
}

fn untriggered(at: Location) -> Diagnostic {
    Code::MisplacedItem.error(at, "a lull in a phase must say what starts it")
        .with_help("add `after 12 spawns` or `on clear`; a quiet span such as `lull 45s..50s` goes outside the phase")
}
