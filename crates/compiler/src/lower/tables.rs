//! Tables, their entries and the entries' tags.

use wavesmith::authoring::{
    self, EntryDef, Expr, GameSpotsId, Op, Pick, Placement, Shape, SpotsRef, TableDef, TableId,
};
use wavesmith::{Entry, Kind, UNCAPPED};
use wavesmith_syntax::Head;

use super::body::at_most_one;
use super::builder::TableDraft;
use super::inner_tables::{Link, link_tables};
use super::placement::{PlacementFields, lower_line, lower_placement};
use super::squads::{SquadLine, finish_squad, lower_squad};
use super::{Body, Context, formulas, withs};
use crate::eval::{Amount, Evaluator, Node, Scalar};
use crate::report::Reports;
use crate::resolve::{Item, Member, ScopeId, Search, Space};
use crate::vocabulary::fields::{EntryFields, TableFields};
use crate::vocabulary::{BlockKind, ReadAt};
use crate::words::quoted;
use crate::{Code, Location, Symbol, SymbolKind};

/// What a table's entries give in place of a kind. That is filled in once every table has been lowered.
#[derive(Default)]
struct PendingContents {
    /// Each with its entry's position.
    squads: Vec<(usize, Vec<SquadLine>)>,
    links: Vec<Link>,
}

/// What an entry needs to know of its table.
struct Parent<'a> {
    item: &'a Item<'a>,
    game_spots: Option<GameSpotsId>,
    /// Its `pick`, if that needs whole weights.
    counted_pick: Option<Location>,
}

pub(super) fn lower_tables(cx: &mut Context<'_>) {
    let program = cx.program;
    let tables = program
        .tables
        .iter()
        .map(|&id| lower_table(cx, &program[id]));
    let (tables, pending): (_, Vec<_>) = tables.unzip();
    cx.level.set_tables(tables);
    let mut links = Vec::new();
    for (table, contents) in cx.level.so_far().tables.ids().zip(pending) {
        for (entry, lines) in contents.squads {
            let squad = finish_squad(cx, lines);
            cx.level.set_contents(table, entry, squad);
        }
        links.push(contents.links);
    }
    link_tables(cx, &links);
}

fn lower_table<'a>(cx: &mut Context<'a>, table: &'a Item<'a>) -> (TableDraft, PendingContents) {
    let TableFields {
        cap,
        pick,
        spots,
        pick_spot,
        near,
        spread,
    } = TableFields::NAMES;
    let mut body = Body::open(cx, table, BlockKind::Table);
    let (cap, live_cap) = body.read(cx, cap, lower_cap).unwrap_or_default();
    let (pick_at, pick) = (
        body.key(pick),
        body.read(&mut cx.eval, pick, lower_pick)
            .unwrap_or_default(),
    );
    let fields = PlacementFields {
        spots,
        pick_spot,
        near,
        spread,
        offsets: None,
    };
    let mut placement = lower_placement(cx, &mut body, fields, &mut None);
    // A plain schedule has the game's spots on its entries, so handing them down keeps the level plain.
    let game_spots = take_game_spots(&mut placement);
    let parent = Parent {
        item: table,
        game_spots,
        counted_pick: pick_at.filter(|_| pick != Pick::Random),
    };
    let mut pending = PendingContents::default();
    let most = body.items.len();
    let (mut entries, mut ids) = (Vec::with_capacity(most), Vec::with_capacity(most));
    let written = body
        .items
        .iter()
        .filter(|(_, item)| matches!(item.statement.head, Head::Entry { .. }));
    entries
        .extend(written.map(|(_, entry)| lower_entry(cx, &parent, entry, &mut pending, &mut ids)));
    cx.level
        .map(authoring::Item::Table(table.index), body.close(cx));
    let table = TableDef {
        name: table.full_name.to_owned(),
        entries,
        cap: cap.unwrap_or(UNCAPPED),
        placement,
        live_cap,
        pick,
    };
    (TableDraft { table, ids }, pending)
}

fn lower_pick<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Pick> {
    let choice = eval.choice(node, &["random", "shuffled", "in_turn"])?;
    Some([Pick::Random, Pick::Shuffled, Pick::InTurn][choice])
}

/// The cap of a table or an entry: either a fixed one or a live one.
fn lower_cap<'a>(cx: &mut Context<'a>, node: Node<'a>) -> Option<(Option<u32>, Option<Expr>)> {
    let cap = cx.eval.amount(node, Amount::Count(0))?;
    if cx.eval.is_live() && cap.value().is_none() {
        return Some((None, Some(formulas::encode_field(cx, cap, node.at())?)));
    }
    Some((
        Some(cx.eval.require_fixed(node, &cap)?.floor() as u32),
        None,
    ))
}

/// A fixed weight, or 1 and a live one. Even a constant may be live, since then its fraction counts.
fn lower_weight<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    table: &Parent<'a>,
) -> Option<(u32, Option<Expr>)> {
    // The usual weight needs evaluating only once.
    if node.is_digits() && !cx.eval.is_live() {
        return Some((cx.eval.count(node)?, None));
    }
    let weight = cx.eval.amount(node, Amount::Exact)?;
    if !cx.eval.is_live() {
        return Some((cx.eval.whole(node)?, None));
    }
    if let Some(pick) = table.counted_pick {
        let error = Code::LiveWeight
            .error(node.at(), "a weight can be live only with `pick: random`")
            .with_label(pick, "this needs weights that are fixed whole numbers")
            .with_help("to switch the entry on and off, give it a `while`");
        return cx.fail(error);
    }
    let mut weight = formulas::encode(cx, weight, node.at())?;
    weight.ops.push(Op::Live);
    Some((1, Some(weight)))
}

fn entry_gate<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Scalar> {
    let condition = eval.amount(node, Amount::CONDITION)?;
    eval.refuse_draws(&condition, "an entry's `while`", ReadAt::EachPick)?;
    Some(condition)
}

fn take_game_spots(placement: &mut Placement) -> Option<GameSpotsId> {
    let Some(SpotsRef::Game(set)) = placement.spots else {
        return None;
    };
    placement.spots = None;
    Some(set)
}

/// Adds the id that it asks for to `ids`.
fn lower_entry<'a>(
    cx: &mut Context<'a>,
    parent: &Parent<'a>,
    item: &'a Item<'a>,
    pending: &mut PendingContents,
    ids: &mut Vec<Option<u32>>,
) -> EntryDef {
    let EntryFields {
        weight,
        tags,
        cost,
        from,
        r#while,
        kind,
        table,
        id,
        count,
        cap,
        spots,
        pick_spot,
        near,
        spread,
        offsets,
    } = EntryFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Entry);
    let (squad_at, table_at) = (body.keyword_at("squad"), body.key(table));
    if squad_at.or(table_at).is_some() {
        check_contents(&mut cx.eval, &body);
    }
    let squad = body
        .single(&mut cx.eval, "squad")
        .and_then(|squad| lower_squad(cx, squad));
    pending
        .squads
        .extend(squad.map(|lines| (item.index, lines)));
    pending
        .links
        .extend(body.read(&mut cx.eval, table, |eval, node| {
            Some(Link {
                entry: item.index,
                inner: eval.reference(node, Space::Table)?,
                at: node.at(),
            })
        }));
    // `squad: …` has been reported, and still shows that the entry's name is no kind.
    let is_squad =
        |it: &Member<'_>| matches!(it, Member::Field(_, field) if field.name.text == "squad");
    let has_contents = squad_at.or(table_at).is_some() || item.block.members.iter().any(is_squad);
    let kind = entry_kind(
        &mut cx.eval,
        &mut body,
        kind,
        parent.item,
        item,
        has_contents,
    );
    let known_kind = kind;
    let kind_cost =
        kind.and_then(|kind| cx.level.kind_cost(kind).or_else(|| cx.already_reported()));
    let kind = kind.unwrap_or_else(|| cx.level.any_kind());

    ids.push(body.read(&mut cx.eval, id, Evaluator::whole));
    let fields = PlacementFields {
        spots,
        pick_spot,
        near,
        spread,
        offsets: Some(offsets),
    };
    let mut placement = lower_placement(cx, &mut body, fields, &mut None);
    placement.spots = placement.spots.or(parent.game_spots.map(SpotsRef::Game));
    let line = body.single(&mut cx.eval, "line");
    let help = "a line has a `count` of its own";
    at_most_one(
        &mut cx.eval,
        &[body.key(count), body.keyword_at("line")],
        help,
    );
    let (weight, live_weight) = body
        .read(cx, weight, |cx, node| lower_weight(cx, node, parent))
        .unwrap_or((1, None));
    let plain = Entry {
        id: 0,
        weight,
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
        Some(Shape::Offsets(offsets)) if !has_contents => {
            Some(Expr::constant(offsets.len() as u64))
        }
        _ => None,
    };
    let count = body.formula(cx, count, Amount::Count(1));
    let (cap, live_cap) = body.read(cx, cap, lower_cap).unwrap_or_default();
    let entry = EntryDef {
        name: item.full_name.to_owned(),
        kind,
        plain,
        count: count.or(one_for_each_offset),
        cap,
        placement,
        contents: None,
        gate: body.formula_of(cx, r#while, entry_gate),
        live_weight,
        live_cap,
        with: withs::add_with(cx, &body, withs::Owner::Entry, known_kind.as_slice()),
    };
    let position = authoring::Item::Entry {
        table: parent.item.index,
        entry: item.index,
    };
    cx.level.map(position, body.close(cx));
    entry
}

/// Reports the fields that cannot go with an entry's squad or `table`.
fn check_contents(eval: &mut Evaluator<'_>, body: &Body<'_>) {
    let EntryFields {
        kind,
        cost,
        count,
        table,
        offsets,
        ..
    } = EntryFields::NAMES;
    let (squad_at, table_at) = (body.keyword_at("squad"), body.key(table));
    let of_one_kind = [
        body.key(kind),
        body.key(cost),
        body.key(count),
        body.keyword_at("line"),
    ];
    for other in of_one_kind.into_iter().chain([table_at]) {
        at_most_one(
            eval,
            &[squad_at, other],
            "a squad says which kinds come, and how many of each",
        );
    }
    for other in of_one_kind
        .into_iter()
        .chain([body.keyword_at("ring"), body.key(offsets)])
    {
        at_most_one(
            eval,
            &[table_at, other],
            "the entry that is picked in the other table says what comes, and in what shape",
        );
    }
}

/// The kind in an entry's `field`, or else the kind that has the entry's name. A squad or a `table` has neither.
fn entry_kind<'a>(
    eval: &mut Evaluator<'a>,
    body: &mut Body<'a>,
    field: &'static str,
    table: &Item<'a>,
    entry: &Item<'a>,
    has_contents: bool,
) -> Option<Kind> {
    let (kind, named_after) = if body.key(field).is_some() {
        (
            body.read(eval, field, |eval, node| eval.reference(node, Space::Kind)),
            None,
        )
    } else if has_contents {
        (None, None)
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
    // Every tag is read, so that each error is reported.
    let mut set = Some(0);
    for tag in tags {
        set = set.zip(bit(cx, tag)).map(|(set, bit)| set | 1 << bit);
    }
    set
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
