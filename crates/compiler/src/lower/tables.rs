//! Tables, their entries and the entries' tags.

use wavesmith::authoring::{
    self, EntryDef, Expr, GameSpotsId, Placement, Shape, SpotsRef, TableDef, TableId,
};
use wavesmith::{Entry, Kind, UNCAPPED};
use wavesmith_syntax::Head;

use super::body::at_most_one;
use super::builder::TableDraft;
use super::placement::{PlacementFields, lower_line, lower_placement};
use super::{Body, Context};
use crate::eval::{Amount, Evaluator, Node};
use crate::report::Reports;
use crate::resolve::{Item, ScopeId, Search, Space};
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::{EntryFields, TableFields};
use crate::words::quoted;
use crate::{Code, Symbol, SymbolKind};

pub(super) fn lower_tables(cx: &mut Context<'_>) {
    let program = cx.program;
    let tables = program
        .tables
        .iter()
        .map(|&id| lower_table(cx, &program[id]))
        .collect();
    cx.level.set_tables(tables);
}

fn lower_table<'a>(cx: &mut Context<'a>, table: &'a Item<'a>) -> TableDraft {
    let TableFields {
        cap,
        spots,
        near,
        spread,
    } = TableFields::NAMES;
    let mut body = Body::open(cx, table, BlockKind::Table);
    let cap = body.read(&mut cx.eval, cap, Evaluator::count);
    let fields = PlacementFields {
        spots,
        near,
        spread,
        offsets: None,
    };
    let mut placement = lower_placement(cx, &mut body, fields, &mut None);
    // A plain schedule has the game's spots on its entries, so handing them down keeps the level plain.
    let game_spots = take_game_spots(&mut placement);
    let entries = body
        .items
        .iter()
        .filter(|(_, item)| matches!(item.statement.head, Head::Entry { .. }));
    let entries = entries
        .map(|(_, entry)| lower_entry(cx, table, entry, game_spots))
        .collect();
    cx.level
        .map(authoring::Item::Table(table.index), body.close(cx));
    let table = TableDef {
        name: table.full_name.to_owned(),
        entries: Vec::new(),
        cap: cap.unwrap_or(UNCAPPED),
        placement,
        live_cap: None,
        pick: wavesmith::authoring::Pick::Random,
    };
    TableDraft { table, entries }
}

fn take_game_spots(placement: &mut Placement) -> Option<GameSpotsId> {
    let Some(SpotsRef::Game(set)) = placement.spots else {
        return None;
    };
    placement.spots = None;
    Some(set)
}

/// Also returns the id that it asks for.
fn lower_entry<'a>(
    cx: &mut Context<'a>,
    table: &Item<'a>,
    item: &'a Item<'a>,
    table_spots: Option<GameSpotsId>,
) -> (Option<u32>, EntryDef) {
    let EntryFields {
        weight,
        tags,
        cost,
        from,
        kind,
        id,
        count,
        cap,
        spots,
        near,
        spread,
        offsets,
    } = EntryFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Entry);
    let kind = entry_kind(&mut cx.eval, &mut body, kind, table, item);
    let kind_cost =
        kind.and_then(|kind| cx.level.kind_cost(kind).or_else(|| cx.already_reported()));
    let kind = kind.unwrap_or_else(|| cx.level.any_kind());

    let id = body.read(&mut cx.eval, id, Evaluator::whole);
    let fields = PlacementFields {
        spots,
        near,
        spread,
        offsets: Some(offsets),
    };
    let mut placement = lower_placement(cx, &mut body, fields, &mut None);
    placement.spots = placement.spots.or(table_spots.map(SpotsRef::Game));
    let line = body.single(&mut cx.eval, "line");
    let help = "a line has a `count` of its own";
    at_most_one(
        &mut cx.eval,
        &[body.key(count), body.keyword_at("line")],
        help,
    );
    let plain = Entry {
        id: 0,
        weight: body
            .read(&mut cx.eval, weight, Evaluator::whole)
            .unwrap_or(1),
        tags: body
            .read(cx, tags, |cx, node| tag_bits(cx, node, declare_tag))
            .unwrap_or(0),
        cost: body
            .read(&mut cx.eval, cost, Evaluator::whole)
            .or(kind_cost)
            .unwrap_or(1),
        from: body.read(&mut cx.eval, from, Evaluator::ticks).unwrap_or(0),
        line: line.map(|line| lower_line(cx, &mut body, line, BlockKind::EntryLine, &mut None)),
        spots: take_game_spots(&mut placement).map(|set| set.index() as u32),
    };
    let one_for_each_offset = match &placement.shape {
        Some(Shape::Offsets(offsets)) => Some(Expr::constant(offsets.len() as u64)),
        _ => None,
    };
    let entry = EntryDef {
        name: item.full_name.to_owned(),
        kind,
        plain,
        count: body
            .formula(cx, count, Amount::Count(1))
            .or(one_for_each_offset),
        cap: body.read(&mut cx.eval, cap, Evaluator::count),
        placement,
        contents: None,
        gate: None,
        live_weight: None,
        live_cap: None,
        with: None,
    };
    let position = authoring::Item::Entry {
        table: table.index,
        entry: item.index,
    };
    cx.level.map(position, body.close(cx));
    (id, entry)
}

/// The kind in an entry's `field`, or else the kind that has the entry's name.
fn entry_kind<'a>(
    eval: &mut Evaluator<'a>,
    body: &mut Body<'a>,
    field: &'static str,
    table: &Item<'a>,
    entry: &Item<'a>,
) -> Option<Kind> {
    let (kind, named_after) = if body.key(field).is_some() {
        (
            body.read(eval, field, |eval, node| eval.reference(node, Space::Kind)),
            None,
        )
    } else {
        let kind = eval.lookup(entry.site, entry.name(), Search::Outwards, Space::Kind);
        (
            kind.map(|kind| Kind::from_index(eval.symbols.slot(kind))),
            kind,
        )
    };
    match entry.symbol {
        Some(symbol) => {
            let symbol = eval.symbols.get_mut(symbol);
            (symbol.parent, symbol.named_after) = (table.symbol, named_after);
        }
        // The resolve pass reported its name. Counting that here marks the entry as faulty.
        None => eval.reporter.count_error(),
    }
    kind
}

/// The bit of a tag on an entry. Tags are declared here and not by the resolve pass, because a constant may hold them.
fn declare_tag<'a>(cx: &mut Context<'a>, tag: Node<'a>) -> Option<usize> {
    let (site, name) = cx.eval.name_in(tag, Space::Tag)?;
    let (symbols, at, name) = (&mut cx.eval.symbols, site.at(name.span), name.text.as_str());
    if let Some(symbol) = symbols.find(site.scope, Space::Tag, name) {
        symbols.record_mention(symbol, at);
        return Some(symbols.slot(symbol));
    }
    if let Some(bit) = cx.level.add_tag(name) {
        symbols.add(
            ScopeId::LEVEL,
            name,
            Symbol::new(SymbolKind::Tag, name, at, bit),
            bit,
        );
        return Some(bit);
    }
    if symbols.is_excused(name) {
        return cx.already_reported();
    }
    symbols.excuse(name);
    let message = format!(
        "a level has at most 32 tags, and {} is one too many",
        quoted(name)
    );
    let help = "drop tags that no phase picks by, or move some entries to a table of their own";
    cx.fail(Code::TooManyTags.error(at, message).with_help(help))
}

/// A list of tags as a set of bits.
pub(super) fn tag_bits<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    bit: fn(&mut Context<'a>, Node<'a>) -> Option<usize>,
) -> Option<u32> {
    let tags = cx.eval.items(node)?;
    let bits: Vec<_> = tags.into_iter().map(|tag| bit(cx, tag)).collect();
    bits.into_iter()
        .try_fold(0, |set, bit| Some(set | 1 << bit?))
}

/// The `table` of a phase or camp, or a placeholder.
pub(super) fn table_field<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    name: &'static str,
) -> TableId {
    let table = body.read(&mut cx.eval, name, |eval, node| {
        eval.reference(node, Space::Table)
    });
    table.unwrap_or_else(|| {
        cx.eval.symbols.lose_uses();
        cx.level.placeholder_table()
    })
}
