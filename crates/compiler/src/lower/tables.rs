//! Tables and their entries.

use std::collections::HashSet;

use wavesmith::authoring::{EntryExtras, Expr, Item, Placement, Shape, SpotsRef, TableExtras};
use wavesmith::{Entry, Table, UNCAPPED};
use wavesmith_syntax::{Head, Name, Statement};

use super::{Body, Declaration, Lowerer, Space};
use crate::eval::{Amount, Node};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, Symbol, SymbolKind};

/// Hands out the lowest ids that no entry has.
#[derive(Debug, Default)]
pub(super) struct Ids {
    written: HashSet<u32>,
    last: u32,
}

impl Ids {
    pub fn next(&mut self) -> u32 {
        self.last += 1;
        while self.written.contains(&self.last) {
            self.last += 1;
        }
        self.last
    }
}

/// An entry that waits for its id, which depends on those that are written below it.
struct Draft {
    id: Option<u32>,
    entry: Entry,
    extras: EntryExtras,
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_tables(&mut self) {
        let declared = self.declared.tables.clone();
        let drafts: Vec<_> = declared.into_iter().map(|it| self.table(it)).collect();
        for (cap, drafts) in drafts {
            let mut entries = Vec::with_capacity(drafts.len());
            for Draft { id, entry, extras } in drafts {
                let id = id.unwrap_or_else(|| self.ids.next());
                entries.push(Entry { id, ..entry });
                if extras != EntryExtras::default() {
                    self.blueprint.script.entry_extras.push(EntryExtras {
                        entry: id,
                        ..extras
                    });
                }
            }
            self.blueprint.schedule.tables.push(Table { entries, cap });
        }
    }

    fn table(&mut self, table: Declaration<'a>) -> (u32, Vec<Draft>) {
        let mut body = self.open(
            table.file,
            table.statement,
            Some(table.name),
            BlockKind::Table,
        );
        let cap = self.field(&mut body, "cap", Self::count);
        let mut placement = self.placement(&mut body, &mut None);
        // Handed down here, a set of the game's spots leaves the schedule plain.
        let spots = placement
            .spots
            .take_if(|it| matches!(it, SpotsRef::Game(_)));
        if placement != Placement::default() {
            let table = table.index as u32;
            self.blueprint
                .script
                .table_extras
                .push(TableExtras { table, placement });
        }
        let mut drafts = Vec::new();
        for &(_, statement) in &body.statements {
            if let Head::Entry { name } = &statement.head {
                drafts.push(self.entry(table, drafts.len(), statement, name, spots));
            }
        }
        self.place(Item::Table(table.index), body);
        (cap.unwrap_or(UNCAPPED), drafts)
    }

    fn entry(
        &mut self,
        table: Declaration<'a>,
        index: usize,
        statement: &'a Statement,
        name: &'a Name,
        table_spots: Option<SpotsRef>,
    ) -> Draft {
        let mut body = self.open(table.file, statement, Some(name), BlockKind::Entry);
        let kind = self.entry_kind(&mut body, table, index, statement, name);
        let kind_cost = kind.and_then(|kind| self.kind_costs[kind].or_else(|| self.hole()));
        self.blueprint.entry_kinds.push(kind.unwrap_or(0) as u32);
        self.blueprint.names.entries.push(name.text.clone());
        if self.blueprint.kinds.is_empty() {
            self.stand_in_kind();
        }

        let id = self.field(&mut body, "id", Self::whole);
        self.ids.written.extend(id);
        let mut placement = self.placement(&mut body, &mut None);
        placement.spots = placement.spots.or(table_spots);
        let line = self.single(&body, "line");
        self.at_most_one(
            &[body.key("count"), self.keyword_at(&body, "line")],
            "a line has a `count` of its own",
        );
        let entry = Entry {
            id: 0,
            weight: self.field(&mut body, "weight", Self::whole).unwrap_or(1),
            tags: self.field(&mut body, "tags", Self::entry_tags).unwrap_or(0),
            cost: self
                .field(&mut body, "cost", Self::whole)
                .or(kind_cost)
                .unwrap_or(1),
            from: self.field(&mut body, "from", Self::ticks).unwrap_or(0),
            line: line.and_then(|line| self.line(&mut body, line, BlockKind::EntryLine, &mut None)),
            spots: match placement
                .spots
                .take_if(|it| matches!(it, SpotsRef::Game(_)))
            {
                Some(SpotsRef::Game(set)) => Some(set),
                _ => None,
            },
        };
        let one_for_each_offset = match &placement.shape {
            Some(Shape::Offsets(offsets)) => Some(Expr::constant(offsets.len() as u64)),
            _ => None,
        };
        let extras = EntryExtras {
            entry: 0,
            count: self
                .formula_field(&mut body, "count", Amount::Count(1))
                .or(one_for_each_offset),
            cap: self.field(&mut body, "cap", Self::count),
            placement,
        };
        let (table, entry_index) = (table.index, index);
        self.place(
            Item::Entry {
                table,
                entry: entry_index,
            },
            body,
        );
        Draft { id, entry, extras }
    }

    /// Declares an entry's name, and gives its kind.
    fn entry_kind(
        &mut self,
        body: &mut Body<'a>,
        table: Declaration<'a>,
        index: usize,
        statement: &'a Statement,
        name: &'a Name,
    ) -> Option<usize> {
        let space = Space::Entry(table.index as u32);
        let symbol = self.define(space, SymbolKind::Entry, table.file, statement, name, index);
        let (kind, named_after) = if body.key("kind").is_some() {
            let kind = self.field(body, "kind", |this, node| this.reference(node, Space::Kind));
            (kind.map(|kind| kind as usize), None)
        } else {
            let kind = self.resolve_symbol(table.file, name, Space::Kind);
            (kind.map(|kind| self.symbols.slot(kind)), kind)
        };
        if let Some(symbol) = symbol.map(|it| self.symbols.get_mut(it)) {
            (symbol.parent, symbol.named_after) = (table.symbol, named_after);
        }
        kind
    }

    fn entry_tags(&mut self, node: Node<'a>) -> Option<u32> {
        self.tags(node, |this, tag| {
            let (file, name) = this.word(tag, Space::Tag)?;
            let at = file.at(name.span);
            if let Some(symbol) = this.symbols.find(Space::Tag, &name.text) {
                this.symbols.mention(symbol, at);
                return Some(this.symbols.slot(symbol) as u32);
            }
            let bit = this.blueprint.names.tags.len();
            if bit == u32::BITS as usize {
                if this.symbols.is_excused(&name.text) {
                    return this.hole();
                }
                this.symbols.excuse(&name.text);
                let message = format!("a level has at most 32 tags, and {} is one too many", quoted(&name.text));
                let help = "drop tags that no phase picks by, or move some entries to a table of their own";
                return this.fail(Code::TooManyTags.error(at, message).with_help(help));
            }
            this.blueprint.names.tags.push(name.text.clone());
            this.symbols.add(Space::Tag, &name.text, Symbol::new(SymbolKind::Tag, &name.text, at, bit), bit);
            Some(bit as u32)
        })
    }

    /// A list of tags as a set of bits.
    pub(super) fn tags(
        &mut self,
        node: Node<'a>,
        bit: fn(&mut Self, Node<'a>) -> Option<u32>,
    ) -> Option<u32> {
        let bits: Vec<_> = self
            .items(node)?
            .into_iter()
            .map(|tag| bit(self, tag))
            .collect();
        bits.into_iter()
            .try_fold(0, |set, bit| Some(set | 1 << bit?))
    }

    /// A kind for an entry or boss whose own is missing.
    pub(super) fn stand_in_kind(&mut self) -> u32 {
        self.blueprint.kinds.push(Default::default());
        self.kind_costs.push(None);
        self.kind_costs.len() as u32 - 1
    }

    /// A table for a phase, spawn or camp whose own is unknown. It is not in the source map, so nothing is said
    /// about it.
    pub(super) fn stand_in_table(&mut self) -> u32 {
        let tables = &mut self.blueprint.schedule.tables;
        *self.stand_in_table.get_or_insert_with(|| {
            tables.push(Table::new(Vec::new()));
            tables.len() as u32 - 1
        })
    }

    /// The `table` of a phase or camp.
    pub(super) fn table_field(&mut self, body: &mut Body<'a>) -> u32 {
        let table = self.field(body, "table", |this, node| {
            this.reference(node, Space::Table)
        });
        table.unwrap_or_else(|| {
            self.symbols.lose_uses();
            self.stand_in_table()
        })
    }
}
