//! The `spawn` action.

use wavesmith::authoring::{
    Action, Cast, Count, Expr, Item, NamedEntry, Pacing, Property, Shape, SpawnDef,
};
use wavesmith_syntax::{Name, Source, Span, Statement};

use super::{Body, Lowerer, Space, did_you_mean};
use crate::eval::{Amount, Role};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, FileId};

const FILE: FileId = FileId::ROOT;

impl<'a> Lowerer<'a> {
    pub(super) fn spawn(
        &mut self,
        statement: &'a Statement,
        count: &'a wavesmith_syntax::Count,
        source: &'a Source,
        alias: Option<&'a Name>,
    ) -> Action {
        let mut body = self.open(FILE, statement, alias, BlockKind::Spawn);
        let count = match count {
            wavesmith_syntax::Count::Value(count) => {
                body.add_head(statement, "count", count, Role::Phrase("a spawn's count"));
                let count = self.formula_field(&mut body, "count", Amount::Count(0));
                Count::Exactly(count.unwrap_or(Expr::constant(1)))
            }
            wavesmith_syntax::Count::Endless(span) => {
                body.record("count", FILE.at(*span));
                let help =
                    "an endless spawn has no last batch to spread its time over: use `every`";
                self.at_most_one(&[Some(FILE.at(*span)), body.key("over")], help);
                Count::Endless
            }
        };
        let cast = self.head(statement, |this| this.cast(source));
        let help = "`every` sets the gap between batches, and `over` works it out from the count";
        self.at_most_one(&[body.key("every"), body.key("over")], help);
        let every = self
            .formula_field(&mut body, "every", Amount::Wait)
            .map(Pacing::Every);
        let over = self
            .formula_field(&mut body, "over", Amount::Wait)
            .map(Pacing::Over);
        let mut spawn = SpawnDef {
            count,
            cast: cast.unwrap_or_else(|| Cast::Table(self.stand_in_table())),
            label: alias.and_then(|alias| self.resolve(FILE, alias, Space::Label)),
            delay: self.formula_field(&mut body, "delay", Amount::Wait),
            pacing: every.or(over),
            batch: self.formula_field(&mut body, "batch", Amount::Count(1)),
            cap: self.formula_field(&mut body, "cap", Amount::Count(0)),
            support: self
                .field(&mut body, "support", Self::switch)
                .unwrap_or(false),
            gate: self.formula_field(&mut body, "while", Amount::CONDITION),
            speed: self.formula_field(&mut body, "speed", Amount::Factor),
            ..SpawnDef::default()
        };
        if spawn.count == Count::Endless && !spawn.support {
            let help = "an endless spawn is always support: remove `support`, or give it a count";
            self.at_most_one(
                &[body.mapped.field("count"), body.mapped.field("support")],
                help,
            );
        }
        self.place_spawn(&mut body, &mut spawn);
        let overrides = self.overrides(&body, &mut spawn);

        let index = self.blueprint.script.spawns.len();
        if !overrides.is_empty() {
            self.blueprint.details.overrides.resize(index, Vec::new());
            self.blueprint.details.overrides.push(overrides);
        }
        self.blueprint.script.spawns.push(spawn);
        self.place(Item::Spawn(index), body);
        Action::Spawn(index as u32)
    }

    fn place_spawn(&mut self, body: &mut Body<'a>, spawn: &mut SpawnDef) {
        let mut computed = Some(Vec::new());
        spawn.placement = self.placement(body, &mut computed);
        if let Some(line) = self.single(body, "line")
            && let Some(line) = self.line(body, line, BlockKind::SpawnLine, &mut computed)
        {
            let (direction, gap, anchor) = (line.direction, line.gap, line.anchor);
            spawn.placement.shape = Some(Shape::Line {
                direction,
                gap,
                anchor,
            });
            if body.mapped.field("line.spread").is_some() {
                spawn.placement.spread = Some(line.spread);
            }
        }
        spawn.computed = computed.unwrap_or_default();

        let is_open = spawn
            .placement
            .near
            .is_some_and(|band| band.max == u32::MAX);
        let has_no_spots = body.key("spots").is_none() && matches!(spawn.cast, Cast::Named(_));
        if let Some(near) = body
            .mapped
            .field("near")
            .filter(|_| is_open && has_no_spots)
        {
            self.report(
                Code::BadBand
                    .error(near, "without `spots`, `near` needs a far end")
                    .with_help("write it like `near: 30..80`"),
            );
        }
    }

    fn cast(&mut self, source: &'a Source) -> Option<Cast> {
        let kinds = match source {
            Source::Table(table) => {
                return self.resolve(FILE, table, Space::Table).map(Cast::Table);
            }
            Source::Kind(name) => {
                self.check_kind_name(name)?;
                std::slice::from_ref(name)
            }
            Source::Squad { kinds, span } if kinds.is_empty() => {
                let error = Code::EmptyList.error(FILE.at(*span), "this squad is empty");
                return self.fail(error.with_help("list its kinds, as in `[heavy, medic]`"));
            }
            Source::Squad { kinds, .. } => kinds,
        };
        let entries: Vec<_> = kinds.iter().map(|name| self.named_entry(name)).collect();
        entries.into_iter().collect::<Option<_>>().map(Cast::Named)
    }

    /// Looks at a name that is no kind, or is one only because this very use declares it.
    fn check_kind_name(&mut self, name: &Name) -> Option<()> {
        let (at, text) = (FILE.at(name.span), name.text.as_str());
        let kind = self
            .symbols
            .find(Space::Kind, text)
            .map(|it| self.symbols.get(it));
        if kind.is_some_and(|kind| kind.definition != at) {
            return Some(());
        }
        let earlier = kind.map(|kind| &self.symbols.names(Space::Kind)[..kind.index.min(256)]);
        if let Some(table) = self.symbols.find(Space::Table, text) {
            let is_a_kind = kind.is_some();
            let make = if is_a_kind {
                Code::warning
            } else {
                Code::error
            };
            let message = format!(
                "this spawns a kind called {0}, and not from the table {0}",
                quoted(text)
            );
            let start = FILE.at(Span::at(name.span.start));
            self.report(
                make(Code::MissingFrom, at, message)
                    .with_label(self.symbols.get(table).definition, "the table")
                    .with_help(format!("write `from {text}` to pick from it"))
                    .with_fix(format!("write `from {text}`"), start, "from "),
            );
            self.symbols.count_as_used(table);
            return is_a_kind.then_some(());
        }
        if let Some(value) = self.constant_of_words(name).filter(|_| kind.is_some()) {
            let message = format!(
                "this spawns a kind called {}, and not the constant's value",
                quoted(text)
            );
            self.report(
                Code::ConstantAsKind
                    .warning(at, message)
                    .with_label(value, "the constant's value")
                    .with_help(
                        "a constant cannot stand for a kind or a squad: write the kinds here",
                    ),
            );
        } else if let Some(meant) =
            earlier.and_then(|kinds| self.speller.surely(text, kinds.iter().copied()))
        {
            let message = format!(
                "{} is a kind of its own, but looks like a misspelling",
                quoted(text)
            );
            self.report(did_you_mean(Code::MisspeltKind.warning(at, message), meant));
        }
        Some(())
    }

    fn named_entry(&mut self, name: &Name) -> Option<u32> {
        let kind = self.resolve(FILE, name, Space::Kind)?;
        let cost = self.kind_costs[kind as usize].or_else(|| self.hole())?;
        let entries = &mut self.blueprint.script.named_entries;
        Some(*self.named_entries.entry(kind).or_insert_with(|| {
            let id = self.ids.next();
            entries.push(NamedEntry { id, kind, cost });
            entries.len() as u32 - 1
        }))
    }

    fn overrides(&mut self, body: &Body<'a>, spawn: &mut SpawnDef) -> Vec<Property> {
        let Some(with) = self.single(body, "with") else {
            return Vec::new();
        };
        let written = self.properties(FILE, with.block.as_ref(), Some(&mut spawn.values));
        let entries = &self.blueprint.script.named_entries;
        let kinds: Vec<_> = match &spawn.cast {
            Cast::Named(squad) => squad
                .iter()
                .take(16)
                .map(|&it| entries[it as usize].kind)
                .collect(),
            Cast::Table(_) => Vec::new(),
        };
        self.check_overrides(&written, &kinds);
        for it in &written {
            let name = it.property.name.as_str();
            let known = kinds
                .iter()
                .map(|&kind| &self.blueprint.kinds[kind as usize].properties);
            let known: Vec<_> = known.map(|it| self.speller.affordable(it)).collect();
            // Where some were left unread, the name may be among them.
            let known = known
                .iter()
                .flat_map(|it| *it)
                .filter(|_| self.speller.can_afford_more());
            let known = known.map(|property| property.name.as_str());
            if name == "cost" {
                self.report(
                    Code::NoEffect.warning(it.key, "`with` does not change what a member costs")
                        .with_help("declare a kind with that `cost`, as in `kind big_grunt extends grunt { cost: 3 }`"),
                );
            } else if known.clone().all(|known| known != name)
                && let Some(meant) = self.speller.surely(name, known).map(str::to_owned)
            {
                self.warn_misspelt_property(it, &meant, None);
            }
        }
        written.into_iter().map(|it| it.property).collect()
    }
}
