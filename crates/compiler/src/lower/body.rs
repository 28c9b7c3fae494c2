//! A block's items, checked against the vocabulary.

use wavesmith::authoring::{Expr, Item as Part};
use wavesmith_syntax::{Block, Field, Item, Name, Statement};

use super::Lowerer;
use crate::eval::{Amount, Node, Role};
use crate::vocabulary::BlockKind;
use crate::words::{list, quoted, quoted_list};
use crate::{Code, Diagnostic, FileId, Location, Mapped};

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
                Code::MissingField
                    .error(body.mapped.name, format!("{owner} needs {names}"))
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
                Item::Statement(statement) => {
                    let known = kind.statement(&statement.keyword.text).map(|it| it.keyword);
                    let keyword = known.or_else(|| self.stray_statement(file, kind, statement));
                    keyword.map(|keyword| body.statements.push((keyword, statement)))
                }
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
            let error = Code::ConflictingFields.error(later, message);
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
}

pub(super) fn duplicate(later: Location, earlier: Location, what: &str) -> Diagnostic {
    Code::DuplicateField
        .error(later, format!("{what} is given twice"))
        .with_label(earlier, "it is first given here")
        .with_help("remove one of them")
}
