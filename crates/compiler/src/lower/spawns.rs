//! The `spawn` action.

use wavesmith::authoring::{
    Action, Cast, ComputedLength, Count, Expr, NamedEntryId, Pacing, Placement, Property, Shape,
    SpawnDef,
};
use wavesmith_syntax::{self as syntax, Name, Source};

use super::body::at_most_one;
use super::kinds::check_overridden_types;
use super::placement::{PlacementFields, lower_line, lower_placement};
use super::properties::{lower_properties, misspelt_property};
use super::{Body, Context};
use crate::eval::{Amount, Evaluator, Role};
use crate::report::Reports;
use crate::resolve::{Item, Site, Space};
use crate::suggest::did_you_mean;
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::SpawnFields;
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
        spots,
        near,
        spread,
        offsets,
    } = SpawnFields::NAMES;
    let site = item.site;
    let mut body = Body::open(cx, item, BlockKind::Spawn);
    let count = match count {
        syntax::Count::Value(count) => {
            body.add_head(item, "count", count, Role::Phrase("a spawn's count"));
            let count = body.formula(cx, "count", Amount::Count(0));
            Count::Exactly(count.unwrap_or(Expr::constant(1)))
        }
        syntax::Count::Endless(span) => {
            body.record("count", site.at(*span));
            let help = "an endless spawn has no last batch to spread its time over: use `every`";
            at_most_one(&mut cx.eval, &[Some(site.at(*span)), body.key(over)], help);
            Count::Endless
        }
    };
    let cast = cx.muted_if(item.statement.damaged, |cx| lower_cast(cx, site, source));
    let help = "`every` sets the gap between batches, and `over` works it out from the count";
    at_most_one(&mut cx.eval, &[body.key(every), body.key(over)], help);
    let every = body.formula(cx, every, Amount::Wait).map(Pacing::Every);
    let over = body.formula(cx, over, Amount::Wait).map(Pacing::Over);
    let mut spawn = SpawnDef {
        count,
        cast: cast.unwrap_or_else(|| Cast::Table(cx.level.placeholder_table())),
        label: alias.and_then(|alias| cx.eval.resolve(site, alias, Space::Label)),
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
        warn: None,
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
        near,
        spread,
        offsets: Some(offsets),
    };
    (spawn.placement, spawn.computed) = spawn_placement(cx, &mut body, fields, &spawn.cast);
    spawn.with = lower_overrides(cx, &body, &mut spawn);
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
            "{} is a kind of its own, but looks like a misspelling",
            quoted(text)
        );
        eval.report(did_you_mean(Code::MisspeltKind.warning(at, message), meant));
    }
    Some(())
}

/// The properties of a spawn's `with`. Their formulas go in the spawn's `values`.
fn lower_overrides<'a>(
    cx: &mut Context<'a>,
    body: &Body<'a>,
    spawn: &mut SpawnDef,
) -> Vec<Property> {
    let Some(with) = body.single(&mut cx.eval, "with") else {
        return Vec::new();
    };
    let written = lower_properties(cx, &with.block, Some(&mut spawn.values));
    let Context { eval, level, .. } = cx;
    let squad = match &spawn.cast {
        Cast::Named(squad) => &squad[..squad.len().min(16)],
        Cast::Table(_) => &[],
    };
    let kinds: Vec<_> = squad
        .iter()
        .map(|&entry| level.kind(level.so_far().named_entries[entry].kind))
        .collect();
    check_overridden_types(eval, &written, &kinds);
    for it in &written {
        let name = it.property.name.as_str();
        let known: Vec<_> = kinds
            .iter()
            .map(|kind| eval.speller.affordable(&kind.properties))
            .collect();
        // If the budget cut a list short, the name may be in the rest of it.
        let is_complete = eval.speller.can_afford_more();
        let known = known.iter().flat_map(|it| *it).filter(|_| is_complete);
        let known = known.map(|property| property.name.as_str());
        if name == "cost" {
            let warning =
                Code::NoEffect.warning(it.key, "`with` does not change what a member costs");
            let help =
                "declare a kind with that `cost`, as in `kind big_grunt extends grunt { cost: 3 }`";
            eval.report(warning.with_help(help));
        } else if known.clone().all(|known| known != name)
            && let Some(meant) = eval.speller.surely(name, known)
        {
            eval.report(misspelt_property(it, meant));
        }
    }
    written.into_iter().map(|it| it.property).collect()
}
