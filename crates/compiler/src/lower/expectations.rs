//! `expect` blocks. They are described for the simulator, and are not part of the level.

use std::collections::HashMap;

use wavesmith::authoring::expectation::{Check, Expectation, Part, numeric_properties};

use wavesmith::authoring::{self, Count, Op, Unit};
use wavesmith::{Ratio, Segment, Signal};
use wavesmith_syntax::{Expr, ExprKind, Field, Head};

use super::body::{self, at_most_one, duplicate};
use super::expect_checks::{CheckContext, lower_check};
use super::{Body, Context, formulas};
use crate::eval::{Evaluates, Evaluator, Node, Role, read_player};
use crate::report::Reports;
use crate::resolve::{Item, Member, Search, Site, Space};
use crate::vocabulary::fields::ExpectFields;
use crate::vocabulary::{BlockKind, ReadAt};
use crate::words::quoted;
use crate::{Code, Location, Mapped, Span, SymbolKind};

/// Must run after the segments are lowered, since a `round` is checked against its segment.
pub(super) fn lower_expectations<'a>(cx: &mut Context<'a>, top: &Body<'a>) -> Vec<Expectation> {
    if top.keyword_at("expect").is_some() {
        let names = numeric_properties(cx.level.so_far());
        cx.eval.numeric_properties = names.into_iter().map(str::to_owned).collect();
    }
    let expectations = top
        .items
        .iter()
        .filter_map(|(_, item)| match &item.statement.head {
            Head::Expect { title } => Some(lower_expectation(cx, item, title)),
            _ => None,
        });
    expectations.collect()
}

fn lower_expectation<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, title: &Expr) -> Expectation {
    let ExpectFields {
        player,
        calls,
        seeds,
        r#for,
        segment,
        round,
        phase,
    } = ExpectFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Expect);
    let signals = starting_signals(cx, &body);
    let context = CheckContext {
        signals: signals
            .iter()
            .map(|(signal, value)| (*signal, value.as_constant()))
            .collect(),
        has_round: body.key(round).is_some(),
    };
    let checks = body.items.iter().filter(|(keyword, _)| *keyword == "check");
    let checks: Vec<_> = checks
        .map(|&(_, check)| Some((lower_check(&mut cx.eval, check, &context)?, check.site)))
        .collect();
    let has_checks = !checks.is_empty();
    let origins = &cx.program.origins;
    let in_root = |at| origins.outside_templates(at).span.range();
    let checks = checks.into_iter().flatten().map(|(check, site)| {
        let at = site.at(Span::new(check.span.start, check.span.end));
        (
            Check {
                span: in_root(at),
                ..check
            },
            Mapped::at(at, site.origin),
        )
    });
    let (checks, mapped_checks) = checks.unzip();
    cx.level.map_expectation(body::mapped(item), mapped_checks);
    let (part, each_round) =
        measured_part(cx, &mut body, [segment, round, phase]).unwrap_or((Part::Level, false));
    let names = cx.program.names(SymbolKind::Signal);
    let named = signals
        .into_iter()
        .map(|(signal, value)| (names[signal.index()].to_owned(), value));
    let expectation = Expectation {
        title: match &title.kind {
            ExprKind::Text(title) => title.clone(),
            _ => String::new(),
        },
        span: in_root(item.head_at()),
        signals: named
            .clone()
            .filter_map(|(name, value)| Some((name, value.as_constant()?)))
            .collect(),
        live_signals: named
            .filter(|(_, value)| value.as_constant().is_none())
            .collect(),
        calls: body.read(&mut cx.eval, calls, calls_path),
        player: body.read(&mut cx.eval, player, read_player),
        seeds: body.read(&mut cx.eval, seeds, at_least_one),
        length: body.read(&mut cx.eval, r#for, Evaluator::ticks),
        part,
        each_round,
        checks,
    };
    if !has_checks && !body.has_errors(cx) {
        let error = Code::ChecksNothing.error(item.head_at(), "this expectation has no `check`");
        cx.report(error.with_help("add a line such as `check peak_alive <= 25`"));
    }
    expectation
}

fn at_least_one<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<u32> {
    let rule = "must be at least 1";
    match eval.whole(node)? {
        0 => eval.out_of_range(node, node.at(), Ratio::ZERO, Unit::Number, rule),
        count => Some(count),
    }
}

/// As an import's path, it starts from the file in which it is written.
fn calls_path<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<String> {
    let node = eval.follow_constant(node)?;
    match node.kind() {
        ExprKind::Text(path) => Some(eval.sources.resolve(node.written_at().file, path)),
        _ => eval.wrong_form(node, "the path of a calls file, in double quotes"),
    }
}

/// The number and value of each signal in the `signals` block. A value is just a number unless it is live.
fn starting_signals<'a>(cx: &mut Context<'a>, expect: &Body<'a>) -> Vec<(Signal, authoring::Expr)> {
    let Some(signals) = expect.single(&mut cx.eval, "signals") else {
        return Vec::new();
    };
    let (mut values, mut written) = (Vec::new(), HashMap::new());
    for &member in &signals.block.members {
        match member {
            Member::Field(site, field) => {
                let (at, (_, name)) = (
                    site.at(field.name.span),
                    cx.eval.symbols.follow_parameter(site, &field.name),
                );
                let first = *written.entry(&name.text).or_insert(at);
                if first != at {
                    cx.report(duplicate(at, first, &quoted(&name.text)));
                }
                values.extend(signal_value(cx, site, field));
            }
            Member::Item(id) if !cx.program[id].statement.damaged => {
                let message = "a block of signals holds only their values";
                let error = Code::WrongType.error(cx.program[id].head_at(), message);
                cx.report(error.with_help("write each like `players: 2`"));
            }
            _ => {}
        }
    }
    values
}

fn signal_value<'a>(
    cx: &mut Context<'a>,
    site: Site,
    field: &'a Field,
) -> Option<(Signal, authoring::Expr)> {
    let (signal, unit) = cx.eval.settable_signal(site, &field.name)?;
    let node = Node::new(site, &field.value, Role::Word(&field.name.text));
    let (value, _) = cx.read_field(node, ReadAt::Build.or_live(ReadAt::EachTick), |cx| {
        let scalar = cx.eval.typed(node, unit)?;
        if !cx.eval.is_live() || scalar.value().is_some() {
            let value = cx.eval.require_fixed(node, &scalar)?;
            let whole_ticks = (unit == Unit::Duration).then(|| value.round().into());
            return Some(authoring::Expr::constant(whole_ticks.unwrap_or(value)));
        }
        // The director keeps track of these only where the level uses them, and an expectation never changes the level.
        if let Some(at) =
            scalar.find_step(|op| matches!(op, Op::Held(_) | Op::Killed(_) | Op::Inside(_)))
        {
            let message = format!(
                "an expectation's live signal cannot use {}",
                cx.eval.quote(at)
            );
            let help =
                "it can use `alive`, `remaining`, `health`, `time`, `round` and other signals";
            return cx.fail(Code::NotMeasured.error(at, message).with_help(help));
        }
        formulas::encode(cx, scalar, node.at())
    })?;
    Some((signal, value))
}

/// The part of a run that the checks measure, and whether each of its rounds is measured in turn.
fn measured_part<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    [segment_field, round_field, phase_field]: [&'static str; 3],
) -> Option<(Part, bool)> {
    let segment = body.read(&mut cx.eval, segment_field, |eval, node| {
        eval.reference(node, Space::Segment)
    });
    let phase = body.read(cx, phase_field, |cx, node| {
        measured_phase(cx, node, segment)
    });
    let round = body.read(&mut cx.eval, round_field, round_or_each);
    let written = [body.key(phase_field), body.key(round_field)];
    at_most_one(&mut cx.eval, &written, "a phase is measured in every round");
    if let (Some(at), None) = (body.key(round_field), body.key(segment_field)) {
        let error = Code::MissingField.error(at, "`round` needs a `segment`");
        return cx
            .fail(error.with_help("say which segment it is a round of, as in `segment: night`"));
    }
    match (segment, round, phase) {
        (_, _, Some(phase)) => Some((Part::Phase(phase), false)),
        (Some(segment), Some(round), _) => {
            check_round(
                cx,
                segment,
                round.unwrap_or(1),
                body.mapped.field(round_field)?,
            )?;
            let segment = segment.index() as u32;
            Some(match round {
                Some(round) => (Part::Round(segment, round), false),
                None => (Part::Segment(segment), true),
            })
        }
        _ => Some((Part::Segment(segment?.index() as u32), false)),
    }
}

/// A round's number, or `Some(None)` for `each`.
fn round_or_each<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Option<u32>> {
    if let ExprKind::Name(word) = node.kind() {
        let (site, word) = eval.symbols.follow_parameter(node.site, word);
        if !eval.is_value(site, word) {
            return eval.choice(node, &["each"]).map(|_| None);
        }
    }
    at_least_one(eval, node).map(Some)
}

/// A phase of `segment`. Without one, a phase of the top level, or else of any segment.
fn measured_phase<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    segment: Option<Segment>,
) -> Option<u32> {
    let (site, name) = cx.eval.name_in(node, Space::AnyPhase)?;
    let (search, space) = match segment {
        Some(segment) => {
            let segment = &cx.program[cx.program.segments[segment.index()]];
            // The phases of a segment that holds segments are in those.
            let inner = segment.block.items().map(|it| cx.program[it].site.scope);
            let scope = std::iter::once(segment.site.scope)
                .chain(inner)
                .find(|&it| {
                    cx.eval
                        .symbols
                        .find_in(it, Space::Phase, &name.text)
                        .is_some()
                });
            (
                Search::Within(scope.unwrap_or(segment.site.scope)),
                Space::Phase,
            )
        }
        None if cx.eval.is_declared(site, name, Space::Phase) => (Search::Outwards, Space::Phase),
        None => (Search::Outwards, Space::AnyPhase),
    };
    let symbol = cx.eval.lookup(site, name, search, space)?;
    Some(cx.eval.symbols.get(symbol).index as u32)
}

/// Fails if a segment certainly has no such round.
fn check_round(cx: &mut Context<'_>, segment: Segment, round: u32, at: Location) -> Option<()> {
    let segment = cx.level.segment(segment)?.outer.unwrap_or(segment);
    let name = quoted(cx.program.names(SymbolKind::Segment)[segment.index()]);
    let head = &cx.program[cx.program.segments[segment.index()]]
        .statement
        .head;
    let has_repeat = matches!(
        head,
        Head::Segment {
            repeat: Some(_),
            ..
        }
    );
    let message = match &cx.level.segment(segment)?.rounds {
        // Its `repeat` has an error.
        None if has_repeat => return Some(()),
        None => format!("segment {name} does not repeat, so it has no rounds"),
        Some(Count::Exactly(rounds))
            if let Some(last) = rounds.as_constant().filter(|&last| last < round.into()) =>
        {
            format!("the last round of segment {name} is {}", last.floor())
        }
        Some(_) => return Some(()),
    };
    cx.fail(Code::OutOfRange.error(at, message))
}
