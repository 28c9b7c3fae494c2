//! The `spawn` action.

use wavesmith::authoring::{
    Action, Cast, ComputedLength, Count, Expr, NamedEntryId, Pacing, Placement, Price, Shape,
    SpawnDef,
};
use wavesmith_syntax::{self as syntax, Name, Source};

use super::body::at_most_one;

use super::placement::{PlacementFields, lower_line, lower_placement};
use super::prices::lower_prices;
use super::withs::{Owner, lower_with};
use super::{Body, Context};
use crate::eval::{Amount, Evaluator, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, Site, Space};
use crate::suggest::did_you_mean;
use crate::vocabulary::fields::SpawnFields;
use crate::vocabulary::{BlockKind, ReadAt};
use crate::words::quoted;
use crate::{Code, Span};

pub(super) fn lower_spawn<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    count: &'a syntax::Count,
    source: &'a Source,
    alias: Option<&'a Name>,
) -> Action {
    let SpawnFields {
        delay,
        every,
        over,
        batch,
        cap,
        support,
        r#while,
        speed,
        spend,
        warn,
        spots,
        pick_spot,
        near,
        spread,
        offsets,
    } = SpawnFields::NAMES;
    let site = item.site;
    let mut body = Body::open(cx, item, BlockKind::Spawn);
    let count = match count {
        syntax::Count::Value(count) => {
            body.add_head(
                item,
                "count",
                count,
                Role::Phrase("a spawn's count"),
                ReadAt::SpawnStart.only(),
            );
            let amount = body.key(spend).map_or(Amount::Count(0), |_| Amount::Exact);
            let count = body.formula(cx, "count", amount);
            Count::Exactly(count.unwrap_or(Expr::constant(1)))
        }
        syntax::Count::Endless(span) => {
            body.record("count", site.at(*span));
            let help = "`over` needs a count, which an endless spawn does not have: use `every`";
            at_most_one(&mut cx.eval, &[Some(site.at(*span)), body.key(over)], help);
            let help = "with `spend`, the count is the budget: write a number";
            at_most_one(&mut cx.eval, &[Some(site.at(*span)), body.key(spend)], help);
            Count::Endless
        }
    };
    let is_single = count == Count::Exactly(Expr::constant(1)) && body.key(spend).is_none();
    let may_wait = [every, over, cap, r#while]
        .iter()
        .any(|name| body.key(name).is_some());
    body.comes_at_once = count != Count::Endless && (is_single || !may_wait);
    let cast = cx.muted_if(item.statement.damaged, |cx| lower_cast(cx, site, source));
    let help = "`every` sets the gap between batches, and `over` works it out from the count";
    at_most_one(&mut cx.eval, &[body.key(every), body.key(over)], help);
    if count != Count::Endless {
        let help = "a budget does not say how many batches there will be: use `every`";
        at_most_one(&mut cx.eval, &[body.key(spend), body.key(over)], help);
    }
    let every = body.formula(cx, every, Amount::Wait).map(Pacing::Every);
    let over = body.formula(cx, over, Amount::Wait).map(Pacing::Over);
    let mut spawn = SpawnDef {
        count,
        cast: cast.unwrap_or_else(|| Cast::Table(cx.level.placeholder_table())),
        label: alias.and_then(|alias| cx.eval.resolve(site, alias, Space::Label)),
        use_name: cx.program.origins.use_name(item.head_at()).to_owned(),
        delay: body.formula(cx, delay, Amount::Wait),
        pacing: every.or(over),
        batch: body.formula(cx, batch, Amount::Count(1)),
        cap: body.formula(cx, cap, Amount::Count(0)),
        support: body
            .read(&mut cx.eval, support, Evaluator::switch)
            .unwrap_or(false),
        gate: body.formula(cx, r#while, Amount::CONDITION),
        speed: body.formula(cx, speed, Amount::Factor),
        placement: Placement::default(),
        computed: Vec::new(),
        values: Vec::new(),
        with: Vec::new(),
        spend: None,
        warn: body.formula(cx, warn, Amount::Wait),
    };
    if spawn.count == Count::Endless && !spawn.support {
        let help = "an endless spawn is always support: remove `support`, or give it a count";
        at_most_one(
            &mut cx.eval,
            &[body.mapped.field("count"), body.mapped.field(support)],
            help,
        );
    }
    let fields = PlacementFields {
        spots,
        pick_spot,
        near,
        spread,
        offsets: Some(offsets),
    };
    (spawn.placement, spawn.computed) = spawn_placement(cx, &mut body, fields, &spawn.cast);
    spawn.spend = body
        .read(cx, spend, |cx, node| spawn_prices(cx, node, &spawn.cast))
        .filter(|_| !body.has_errors(cx));
    warn_of_small_budget(cx, &body, &spawn);
    if let Some(with) = body.single(&mut cx.eval, "with") {
        let kinds = match &spawn.cast {
            Cast::Named(squad) => squad
                .iter()
                .map(|&it| cx.level.so_far().named_entries[it].kind)
                .collect(),
            Cast::Table(_) => Vec::new(),
        };
        let with = lower_with(cx, with, Owner::Spawn, &kinds);
        (spawn.values, spawn.with) = (with.values, with.properties);
    }
    Action::Spawn(cx.level.add_spawn(spawn, body.close(cx)))
}

/// Also returns the lengths in it that the runtime computes.
fn spawn_placement<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    fields: PlacementFields,
    cast: &Cast,
) -> (Placement, Vec<ComputedLength>) {
    let mut computed = Some(Vec::new());
    let mut placement = lower_placement(cx, body, fields, &mut computed);
    if let Some(line) = body.single(&mut cx.eval, "line") {
        let line = lower_line(cx, body, line, BlockKind::SpawnLine, &mut computed);
        let (direction, gap, anchor) = (line.direction, line.gap, line.anchor);
        placement.shape = Some(Shape::Line {
            direction,
            gap,
            anchor,
        });
        if body.mapped.field("line.spread").is_some() {
            placement.spread = Some(line.spread);
        }
    }

    let has_no_far_end = placement.near.is_some_and(|band| band.max == u32::MAX);
    let has_no_spots = body.key(fields.spots).is_none() && matches!(cast, Cast::Named(_));
    if has_no_far_end
        && has_no_spots
        && let Some(near) = body.mapped.field(fields.near)
    {
        let error = Code::BadBand.error(near, "without `spots`, `near` needs a far end");
        cx.report(error.with_help("write it like `near: 30..80`"));
    }
    if has_no_spots
        && placement.near.is_some()
        && let Some(at) = body.mapped.field(fields.pick_spot)
    {
        let warning =
            Code::NoEffect.warning(at, "`pick_spot` does nothing with `near` and no `spots`");
        cx.report(warning.with_help(
            "such a spawn appears anywhere at that distance; give it `spots` to choose among",
        ));
    }
    (placement, computed.unwrap_or_default())
}

fn lower_cast<'a>(cx: &mut Context<'a>, site: Site, source: &'a Source) -> Option<Cast> {
    let kinds = match source {
        Source::Table(table) => return cx.eval.resolve(site, table, Space::Table).map(Cast::Table),
        Source::Kind(name) => {
            check_kind_name(&mut cx.eval, site, name)?;
            std::slice::from_ref(name)
        }
        Source::Squad { kinds, span } if kinds.is_empty() => {
            let error = Code::EmptyList.error(site.at(*span), "this squad is empty");
            return cx.fail(error.with_help("list its kinds, as in `[heavy, medic]`"));
        }
        Source::Squad { kinds, .. } => kinds,
    };
    let entries: Vec<_> = kinds
        .iter()
        .map(|name| named_entry(cx, site, name))
        .collect();
    entries.into_iter().collect::<Option<_>>().map(Cast::Named)
}

fn named_entry(cx: &mut Context<'_>, site: Site, name: &Name) -> Option<NamedEntryId> {
    let kind = cx.eval.resolve(site, name, Space::Kind)?;
    let cost = cx.level.kind_cost(kind);
    let cost = cost.or_else(|| cx.already_reported())?;
    Some(cx.level.named_entry(kind, cost))
}

/// Looks for a likelier meaning of a name that is not a kind, or is one only because this spawn declares it.
fn check_kind_name(eval: &mut Evaluator<'_>, site: Site, name: &Name) -> Option<()> {
    let (at, text) = (site.at(name.span), name.text.as_str());
    let (meant_site, meant) = eval.symbols.follow_parameter(site, name);
    let symbols = &eval.symbols;
    let kind = symbols
        .find(site.scope, Space::Kind, text)
        .map(|it| symbols.get(it));
    if kind.is_some_and(|kind| kind.definition != meant_site.at(meant.span)) {
        return Some(());
    }
    if let Some(table) = symbols.find(site.scope, Space::Table, text) {
        let is_a_kind = kind.is_some();
        let make = if is_a_kind {
            Code::warning
        } else {
            Code::error
        };
        let message = format!(
            "this spawns a kind called {0}, and not from the table {0}",
            quoted(&meant.text)
        );
        let start = site.at(Span::at(name.span.start));
        let diagnostic = make(Code::MissingFrom, at, message)
            .with_label(symbols.get(table).definition, "the table")
            .with_help(format!("write `from {text}` to pick from it"))
            .with_fix(format!("write `from {text}`"), start, "from ");
        eval.report(diagnostic);
        eval.symbols.count_as_used(table);
        return is_a_kind.then_some(());
    }
    let Some(kind) = kind else {
        return Some(());
    };
    let (site, name) = (meant_site, meant);
    let (at, text) = (site.at(name.span), name.text.as_str());
    let earlier_kinds = || {
        symbols
            .names(site.scope, Space::Kind)
            .take(kind.index.min(256))
    };
    if let Some(value) = eval.constant_of_words(site, name) {
        let message = format!(
            "this spawns a kind called {}, and not the constant's value",
            quoted(text)
        );
        let warning = Code::ConstantAsKind
            .warning(at, message)
            .with_label(value, "the constant's value")
            .with_help("a constant cannot stand for a kind or a squad: write the kinds here");
        eval.report(warning);
    } else if let Some(meant) = eval.speller.surely(text, earlier_kinds()) {
        let message = format!(
            "{} makes a new kind, but looks like a misspelling",
            quoted(text)
        );
        eval.report(did_you_mean(Code::MisspeltKind.warning(at, message), meant));
    }
    Some(())
}

fn spawn_prices<'a>(cx: &mut Context<'a>, node: Node<'a>, cast: &Cast) -> Option<Vec<Price>> {
    let &Cast::Table(table) = cast else {
        let error = Code::ConflictingFields.error(node.at(), "`spend` needs a table to buy from");
        return cx
            .fail(error.with_help("write the spawn like `spawn 30 from cards { spend: price }`"));
    };
    lower_prices(cx, node, table)
}

fn warn_of_small_budget(cx: &mut Context<'_>, body: &Body<'_>, spawn: &SpawnDef) {
    let cheapest = spawn.spend.iter().flatten().map(|it| it.price).min();
    if let Some((budget, cheapest)) = spawn
        .count
        .exact()
        .and_then(Expr::as_constant)
        .zip(cheapest)
        && wavesmith::Ratio::ZERO < budget
        && budget < cheapest
        && let Some(at) = body.mapped.field("count")
    {
        let message =
            format!("a budget of {budget} buys nothing, since the lowest price is {cheapest}");
        cx.report(
            Code::NoEffect
                .warning(at, message)
                .with_help("with `spend`, the count is a budget, and not a number of members"),
        );
    }
}
