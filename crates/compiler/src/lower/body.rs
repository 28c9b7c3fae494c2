//! A block's items, checked against the vocabulary.

use wavesmith::authoring::{Expr, Item as Part};
use wavesmith_syntax::{Block, Field, Head, Item, Name, Statement};

use super::{Lowerer, did_you_mean};
use crate::eval::{Amount, Node, Role};
use crate::vocabulary::{BlockKind, FIELDS, STATEMENTS, StatementInfo};
use crate::words::{list, quoted, quoted_list};
use crate::{Diagnostic, FileId, Location, Mapped};

/// The items of a block that belong there, and the source map's record of what has been read from them.
pub(crate) struct Body<'a> {
    pub file: FileId,
    /// Each with its keyword as the vocabulary has it.
    pub statements: Vec<(&'static str, &'a Statement)>,
    pub mapped: Mapped,
    values: Vec<Value<'a>>,
    /// Whether something in it was skipped, which may be what it seems to lack.
    incomplete: bool,
    faults_before: usize,
}

#[derive(Clone, Copy)]
struct Value<'a> {
    name: &'static str,
    key: Location,
    node: Node<'a>,
    muted: bool,
}

impl<'a> Body<'a> {
    /// Where a field's name is, if it was written.
    pub fn key(&self, name: &str) -> Option<Location> {
        Some(self.value(name)?.key)
    }

    fn value(&self, name: &str) -> Option<Value<'a>> {
        self.values.iter().find(|value| value.name == name).copied()
    }

    /// Lets a value in a statement's head be read as a field is.
    pub fn add_head(
        &mut self,
        statement: &Statement,
        name: &'static str,
        expr: &'a wavesmith_syntax::Expr,
        role: Role<'a>,
    ) {
        let node = Node::new(self.file, expr, role);
        self.values.push(Value {
            name,
            key: node.at(),
            node,
            muted: statement.damaged,
        });
    }

    pub fn record(&mut self, name: &'static str, at: Location) {
        self.mapped.fields.push((name, at));
    }
}

impl<'a> Lowerer<'a> {
    /// Starts on a statement whose block, if it has one, holds `kind`.
    pub(crate) fn open(
        &mut self,
        file: FileId,
        statement: &'a Statement,
        name: Option<&Name>,
        kind: BlockKind,
    ) -> Body<'a> {
        let mut body = self.open_block(file, statement.block.as_ref(), kind);
        let name = name.filter(|name| !name.is_missing());
        body.mapped.whole = file.at(statement.span);
        body.mapped.head = file.at(statement.head_span);
        body.mapped.name = file.at(name.unwrap_or(&statement.keyword).span);
        self.faults += usize::from(statement.damaged);

        let missing = kind
            .fields()
            .filter(|it| it.default.is_none() && body.value(it.name).is_none());
        let missing: Vec<_> = missing.collect();
        if !missing.is_empty() && !body.incomplete && !statement.damaged {
            let keyword = statement.keyword.text.to_lowercase();
            let owner = name.map_or(format!("this {keyword}"), |it| {
                format!("{keyword} {}", quoted(&it.text))
            });
            let names = quoted_list(missing.iter().map(|it| it.name), "and");
            let examples = missing
                .iter()
                .map(|it| format!("`{}: {}`", it.name, it.example));
            self.report(
                Diagnostic::error(
                    "missing-field",
                    body.mapped.name,
                    format!("{owner} needs {names}"),
                )
                .with_help(format!("add something like {}", list(examples, "and"))),
            );
        }
        body
    }

    pub(super) fn open_block(
        &mut self,
        file: FileId,
        block: Option<&'a Block>,
        kind: BlockKind,
    ) -> Body<'a> {
        let whole = file.at(block.map(|block| block.span).unwrap_or_default());
        let start = file.at(wavesmith_syntax::Span::at(whole.span.start));
        let mut body = Body {
            file,
            statements: Vec::new(),
            mapped: Mapped {
                whole,
                head: start,
                name: start,
                ..Mapped::default()
            },
            values: Vec::new(),
            incomplete: block.is_some_and(|block| block.damaged),
            faults_before: self.faults,
        };
        for item in block.iter().flat_map(|block| &block.items) {
            let taken = match item {
                Item::Field(field) => self.take_field(&mut body, kind, field),
                Item::Statement(statement) => self.take_statement(&mut body, kind, statement),
                Item::Junk(junk) => {
                    let is_nameless = junk.word.is_none() && junk.block.is_some();
                    self.declared.any_name_may_exist |= is_nameless && kind == BlockKind::File;
                    None
                }
            };
            if taken.is_none() {
                body.incomplete = true;
                self.symbols
                    .excuse(self.sources.slice(file.at(item.span())));
            }
        }
        self.faults += usize::from(body.incomplete);
        self.cap_is_lost |= body.incomplete && kind.field("cap").is_some();
        body
    }

    fn take_field(&mut self, body: &mut Body<'a>, kind: BlockKind, field: &'a Field) -> Option<()> {
        let key = body.file.at(field.name.span);
        // Both spellings are common, and neither is a mistake.
        let centre = kind.field("centre").filter(|_| field.name.text == "center");
        let name = match kind.field(&field.name.text).or(centre) {
            Some(info) => info.name,
            None => self
                .unknown_field(kind, &field.name.text, key)
                .filter(|it| body.value(it).is_none())?,
        };
        if let Some(earlier) = body.key(name) {
            return self.fail(duplicate(key, earlier, &format!("`{name}`")));
        }
        body.values.push(Value {
            name,
            key,
            node: Node::new(body.file, &field.value, Role::Word(name)),
            muted: false,
        });
        Some(())
    }

    /// Reports a field that a block does not have, and gives the one that was meant.
    fn unknown_field(&mut self, kind: BlockKind, name: &str, at: Location) -> Option<&'static str> {
        let message = format!("{} has no field {}", kind.noun(), quoted(name));
        let error = Diagnostic::error("unknown-field", at, message);
        let names = || kind.fields().map(|it| it.name);
        let homes: Vec<_> = FIELDS
            .iter()
            .filter(|it| it.name == name)
            .map(|it| it.block.noun().to_owned())
            .collect();
        let help = if let Some(statement) = kind.statement(name) {
            format!("`{name}` is written like this: `{}`", statement.example)
        } else if (kind, name) == (BlockKind::SpawnLine, "count") {
            "a spawn's line is as long as its batch".to_owned()
        } else if let Some(meant) = self
            .speller
            .nearest(name, names())
            .filter(|_| homes.is_empty())
        {
            self.report(did_you_mean(error, meant));
            return Some(meant);
        } else if names().next().is_none() {
            let keywords = kind.statements().map(|it| it.keyword);
            format!(
                "it has no fields, and holds {}",
                quoted_list(keywords, "and")
            )
        } else if homes.is_empty() {
            format!("its fields are {}", quoted_list(names(), "and"))
        } else {
            let fields = quoted_list(names(), "and");
            format!(
                "`{name}` belongs in {}; the fields here are {fields}",
                list(homes, "or")
            )
        };
        self.fail(error.with_help(help))
    }

    fn take_statement(
        &mut self,
        body: &mut Body<'a>,
        kind: BlockKind,
        statement: &'a Statement,
    ) -> Option<()> {
        let (keyword, at) = (
            statement.keyword.text.as_str(),
            body.file.at(statement.keyword.span),
        );
        let homes = STATEMENTS
            .iter()
            .filter(|it| it.keyword == keyword)
            .flat_map(|it| it.within);
        let meant = if let Some(info) = kind.statement(keyword) {
            info.keyword
        } else if statement.damaged {
            return None;
        } else if let Some(field) = kind.field(keyword) {
            let message = format!(
                "`{keyword}` is a field of {}, so it takes a colon",
                kind.noun()
            );
            let help = format!("write it like `{keyword}: {}`", field.example);
            return self.fail(Diagnostic::error("misplaced", at, message).with_help(help));
        } else if statement.head != Head::Group || homes.clone().next().is_some() {
            let homes = list(homes.map(|home| place(*home)), "or");
            let message = format!("`{keyword}` cannot stand {}", place(kind));
            return self.fail(
                Diagnostic::error("misplaced", at, message)
                    .with_help(format!("it belongs {homes}")),
            );
        } else {
            self.unknown_group(kind, keyword, at)?
        };
        body.statements.push((meant, statement));
        Some(())
    }

    /// Reports a `word { }` that means nothing, and gives the word that was meant.
    fn unknown_group(&mut self, kind: BlockKind, word: &str, at: Location) -> Option<&'static str> {
        let error = Diagnostic::error(
            "unknown-block",
            at,
            format!("there is no block called {}", quoted(word)),
        );
        let is_group = |it: &&StatementInfo| it.example[it.keyword.len()..].starts_with(" {");
        let groups = kind.statements().filter(is_group).map(|it| it.keyword);
        if let Some(meant) = self.speller.nearest(word, groups) {
            self.report(did_you_mean(error, meant));
            return Some(meant);
        }
        let keywords = quoted_list(kind.statements().map(|it| it.keyword), "and");
        self.fail(error.with_help(match kind {
            BlockKind::Table => format!("for an entry, write `entry {word} {{ … }}`"),
            BlockKind::Boss => format!("for a stage, write `stage {word} {{ … }}`"),
            BlockKind::File => {
                format!("a declaration starts with what it is, as in `table {word} {{ … }}`")
            }
            _ if keywords.is_empty() => format!("{} holds only fields", kind.noun()),
            _ => format!("{} may hold {keywords}", kind.noun()),
        }))
    }

    /// Reads a field, if it was written. One that is sound goes in the source map.
    pub(crate) fn field<T>(
        &mut self,
        body: &mut Body<'a>,
        name: &'static str,
        read: impl FnOnce(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let Value { node, muted, .. } = body.value(name)?;
        let Some(value) = self.muted_if(muted, |this| read(this, node)) else {
            self.cap_is_lost |= name == "cap";
            return self.hole();
        };
        body.record(name, node.at());
        Some(value)
    }

    /// Reads a field that may be worked out as the level plays.
    pub(crate) fn formula_field(
        &mut self,
        body: &mut Body<'a>,
        name: &'static str,
        amount: Amount,
    ) -> Option<Expr> {
        let (expr, steps) = self.field(body, name, |this, node| {
            let scalar = this.amount(node, amount)?;
            this.emit(scalar, node.at())
        })?;
        if steps.len() > 1 {
            body.mapped.steps.push((name, steps));
        }
        Some(expr)
    }

    /// The one statement of a body with this keyword.
    pub(crate) fn single(&mut self, body: &Body<'a>, keyword: &str) -> Option<&'a Statement> {
        let mut found = body.statements.iter().filter(|(it, _)| *it == keyword);
        let (_, first) = found.next()?;
        for (_, later) in found {
            let [later, first] = [later, first].map(|it| body.file.at(it.head_span));
            self.report(duplicate(later, first, &self.quote(first)));
        }
        Some(first)
    }

    /// Reports all but the first of some things that exclude each other.
    pub(crate) fn at_most_one(&mut self, written: &[Option<Location>], help: &str) {
        let mut places: Vec<_> = written.iter().flatten().copied().collect();
        places.sort_unstable();
        for &later in places.iter().skip(1) {
            let message = format!(
                "{} cannot go with {}",
                self.quote(later),
                self.quote(places[0])
            );
            let error = Diagnostic::error("conflicting-fields", later, message);
            self.report(
                error
                    .with_label(places[0], "this comes first")
                    .with_help(help),
            );
        }
    }

    /// Whether anything that has been read since it was opened is wrong.
    pub(crate) fn is_faulty(&self, body: &Body<'a>) -> bool {
        self.faults != body.faults_before
    }

    pub(crate) fn close(&self, body: Body<'a>) -> Mapped {
        Mapped {
            faulty: self.is_faulty(&body),
            ..body.mapped
        }
    }

    /// Closes the body of a part of the blueprint.
    pub(crate) fn place(&mut self, item: Part, body: Body<'a>) {
        self.map.items.insert(item, self.close(body));
    }

    /// Excuses the names in whatever the parser could not read.
    pub(super) fn excuse_unread(&mut self, file: FileId, block: &'a Block) {
        for item in &block.items {
            match item {
                Item::Junk(junk) => self.symbols.excuse(self.sources.slice(file.at(junk.span))),
                Item::Statement(it) if it.damaged => self
                    .symbols
                    .excuse(self.sources.slice(file.at(it.head_span))),
                Item::Field(it) if it.value.kind == wavesmith_syntax::ExprKind::Error => {
                    self.symbols.excuse(self.sources.slice(file.at(it.span)));
                }
                _ => {}
            }
            if let Some(inner) = item.block() {
                self.excuse_unread(file, inner);
            }
        }
    }
}

pub(super) fn duplicate(later: Location, earlier: Location, what: &str) -> Diagnostic {
    Diagnostic::error("duplicate-field", later, format!("{what} is given twice"))
        .with_label(earlier, "it is first given here")
        .with_help("remove one of them")
}

fn place(kind: BlockKind) -> String {
    let preposition = if kind == BlockKind::File { "at" } else { "in" };
    format!("{preposition} {}", kind.noun())
}
