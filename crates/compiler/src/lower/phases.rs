//! Phases, with their times and their lulls.

use wavesmith::authoring::{ComputedField, PhaseDef, PhasePart, RampField, TableId, Unit};
use wavesmith::{Lull, ONE, Phase, Ramp, Segment, SpawnLull};
use wavesmith_syntax::{Head, LullTrigger, Timing};

use super::body::{at_most_one, duplicate, report_on_head};
use super::ramps::{PhaseRamps, lower_ramp};
use super::{Body, Context, formulas, prices, tables, withs};
use crate::eval::{Amount, Evaluates, Evaluator, Node, Role, Scalar};
use crate::report::Reports;
use crate::resolve::{Item, Space};
use crate::vocabulary::fields::PhaseFields;
use crate::vocabulary::{BlockKind, ReadAt};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// How the phase above ends, which is where one with `for` starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum PreviousPhase {
    EndsAt(u64),
    /// Its span, which has no end.
    Endless(Location),
    Unknown,
}

pub(super) fn lower_phase<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    segment: Option<Segment>,
    timing: Option<&'a Timing>,
    previous: &mut PreviousPhase,
) {
    let PhaseFields {
        table,
        rate,
        tags,
        jitter,
        group,
        speed,
        total,
        r#while,
        spend,
        warn,
    } = PhaseFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Phase);
    let span = time_span(&mut cx.eval, &mut body, item, timing, *previous);
    *previous = match (span, body.mapped.field("span")) {
        (Some((_, u64::MAX)), Some(at)) => PreviousPhase::Endless(at),
        (Some((start, end)), _) if start <= end => PreviousPhase::EndsAt(end),
        _ => PreviousPhase::Unknown,
    };

    let (start, end) = span.unwrap_or_default();
    let help = "with `spend`, each gap is the time that it takes to save up the price, so the gaps already vary";
    at_most_one(&mut cx.eval, &[body.key(spend), body.key(jitter)], help);
    let mut computed = Vec::new();
    let mut ramps = PhaseRamps {
        endless_span: body.mapped.field("span").filter(|_| end == u64::MAX),
        has_income: body.key(spend).is_some(),
        computed: &mut computed,
    };
    let mut ramp = |name, field| lower_ramp(cx, &mut body, name, field, &mut ramps);
    let mut phase = Phase {
        start,
        end,
        rate: ramp(rate, RampField::Rate).unwrap_or(Ramp::flat(0)),
        group: ramp(group, RampField::Group).unwrap_or(Ramp::flat(ONE)),
        speed: ramp(speed, RampField::Speed).unwrap_or(Ramp::flat(ONE)),
        table: tables::table_field(cx, &mut body, table).index() as u32,
        tag_filter: body.read(cx, tags, tag_filter).unwrap_or(0),
        rate_jitter: body
            .read(cx, jitter, |cx, node| rate_jitter(cx, node, &mut computed))
            .unwrap_or(0),
        after_spawns: None,
        on_clear: None,
    };
    lower_lulls(cx, &mut body, &mut phase, &mut computed);
    let phase = PhaseDef {
        name: item.full_name.to_owned(),
        segment,
        plain: phase,
        total: body.formula(cx, total, Amount::Count(0)),
        gate: body.formula(cx, r#while, Amount::CONDITION),
        spend: body.read(cx, spend, |cx, node| {
            prices::lower_prices(cx, node, TableId::from_index(phase.table as usize))
        }),
        with: withs::add_with(cx, &body, withs::Owner::Phase, &[]),
        warn: body.formula(cx, warn, Amount::Wait),
        computed,
    };
    cx.level.add_phase(phase, body.close(cx));
}

fn time_span<'a>(
    eval: &mut Evaluator<'a>,
    body: &mut Body<'a>,
    item: &Item<'a>,
    timing: Option<&'a Timing>,
    previous: PreviousPhase,
) -> Option<(u64, u64)> {
    let name = &item.name().text;
    match timing {
        Some(Timing::Span(span)) => {
            body.add_head(
                item,
                "span",
                span,
                Role::Phrase("a phase"),
                ReadAt::Build.only(),
            );
            body.read(eval, "span", explicit_span)
        }
        Some(Timing::For(length)) => {
            body.add_head(
                item,
                "span",
                length,
                Role::Word("for"),
                ReadAt::Build.only(),
            );
            body.read(eval, "span", |eval, node| {
                match (eval.ticks(node)?, previous) {
                    (length, PreviousPhase::EndsAt(start)) => {
                        Some((start, start.saturating_add(length)))
                    }
                    (_, PreviousPhase::Unknown) => None,
                    (_, PreviousPhase::Endless(above)) => {
                        eval.fail(after_endless(name, node.at(), above))
                    }
                }
            })
        }
        None => {
            let message = format!("phase {} does not say when it runs", quoted(name));
            let help = format!(
                "give it a span, as in `phase {name} 0s..1min`, or a length to follow the one above, as in `phase {name} for 1min`"
            );
            report_on_head(
                eval,
                item,
                Code::MissingTime
                    .error(body.mapped.name, message)
                    .with_help(help),
            );
            None
        }
    }
}

fn after_endless(name: &str, at: Location, above: Location) -> Diagnostic {
    let message = format!(
        "phase {} would start after one that never ends",
        quoted(name)
    );
    Code::AfterEndless
        .error(at, message)
        .with_label(above, "the phase above has no end")
        .with_help("give that phase an end, or give this one its own span, as in `1min..2min`")
}

fn explicit_span<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<(u64, u64)> {
    if node.literal().is_none() {
        return eval.time_span(node);
    }
    let (at, text) = (node.at(), eval.sources.slice(node.at()));
    eval.ticks(node)?;
    let message = format!("{} alone does not say when a phase runs", quoted(text));
    let error = Code::MissingTime
        .error(at, message)
        .with_help(format!(
            "write `for {text}` to last that long, or `{text}..` to start then"
        ))
        .with_fix(format!("write `for {text}`"), at, format!("for {text}"))
        .with_fix(format!("write `{text}..`"), at, format!("{text}.."));
    eval.fail(error)
}

fn tag_filter<'a>(cx: &mut Context<'a>, node: Node<'a>) -> Option<u32> {
    tables::tag_bits(cx, node, |cx, tag| cx.eval.reference(tag, Space::Tag))
}

fn rate_jitter<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Vec<ComputedField>,
) -> Option<i32> {
    let share = cx.eval.typed(node, Unit::Number)?;
    match share.value() {
        Some(share) => Some(share.to_fixed().clamp(i32::MIN.into(), i32::MAX.into()) as i32),
        None => add_computed(cx, node, share, PhasePart::Jitter, computed).map(|()| 0),
    }
}

/// Leaves a value for the runtime to compute when the phase starts.
pub(super) fn add_computed<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    scalar: Scalar,
    part: PhasePart,
    computed: &mut Vec<ComputedField>,
) -> Option<()> {
    let value = formulas::encode_field(cx, scalar, node.at())?;
    computed.push(ComputedField { part, value });
    Some(())
}

fn lower_lulls<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    phase: &mut Phase,
    computed: &mut Vec<ComputedField>,
) {
    let (mut first_after_spawns, mut first_on_clear) = (None, None);
    for (_, item) in body.items.clone() {
        let Head::Lull { time, trigger } = &item.statement.head else {
            continue;
        };
        let at = item.head_at();
        let Some(trigger) = trigger else {
            report_on_head(cx, item, lull_without_trigger(at));
            continue;
        };
        let (first, what, name, part) = match trigger {
            LullTrigger::After(_) => (
                &mut first_after_spawns,
                "a lull after spawns",
                "after_spawns",
                PhasePart::AfterSpawnsLull,
            ),
            LullTrigger::OnClear(_) => (
                &mut first_on_clear,
                "a lull on clear",
                "on_clear",
                PhasePart::OnClearLull,
            ),
        };
        if let Some(earlier) = first.replace(at) {
            cx.report(duplicate(at, earlier, what));
            continue;
        }
        body.add_head(
            item,
            name,
            time,
            Role::Phrase("a lull in a phase"),
            ReadAt::PhaseStart.only(),
        );
        let lull = body.read(cx, name, |cx, node| lull_length(cx, node, part, computed));
        match trigger {
            LullTrigger::OnClear(_) => phase.on_clear = lull,
            LullTrigger::After(spawns) => {
                let node = Node::new(item.site, spawns, Role::Word("after"));
                let spawns = cx.muted_if(item.statement.damaged, |cx| {
                    let read = |cx: &mut Context<'a>| spawns_before_lull(cx, node, computed);
                    Some(cx.read_field(node, ReadAt::PhaseStart.only(), read)?.0)
                });
                phase.after_spawns = spawns
                    .zip(lull)
                    .map(|(spawns, lull)| SpawnLull { spawns, lull });
            }
        }
    }
}

fn spawns_before_lull<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Vec<ComputedField>,
) -> Option<u32> {
    let count = cx.eval.amount(node, Amount::Count(0))?;
    match count.value() {
        Some(count) => Some(count.floor() as u32),
        None => add_computed(cx, node, count, PhasePart::AfterSpawns, computed).map(|()| 1),
    }
}

fn lull_length<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    part: PhasePart,
    computed: &mut Vec<ComputedField>,
) -> Option<Lull> {
    let length = cx.eval.amount(node, Amount::Wait)?;
    let Some((min, max)) = length.bounds() else {
        return add_computed(cx, node, length, part, computed).map(|()| Lull::fixed(0));
    };
    let Ok(longest) = u32::try_from(max.floor()) else {
        let rule = "lasts at most 4,294,967,295 ticks";
        return cx
            .eval
            .out_of_range(node, node.at(), max, Unit::Duration, rule);
    };
    Some(Lull::between(min.floor() as u32, longest))
}

fn lull_without_trigger(at: Location) -> Diagnostic {
    Code::MisplacedItem.error(at, "a lull in a phase must say what starts it")
        .with_help("end it like `after 12 spawns` or `on clear`; a quiet span such as `lull 45s..50s` goes outside the phase")
}
