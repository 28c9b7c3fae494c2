//! Reads a block: checks its members against the vocabulary, and records in the source map what is read from it.

use wavesmith::authoring::{Expr, Scope};
use wavesmith_syntax::{self as syntax, Field, Head};

use super::unknown_items::{misplaced_statement, unknown_field};
use super::{Context, formulas};
use crate::eval::{Amount, Evaluates, Evaluator, Node, Role, Scalar};
use crate::report::Reports;
use crate::resolve::{Block, Item, Member, Site};
use crate::vocabulary::{BlockKind, ReadAt, Timing};
use crate::words::{list, quoted, quoted_list};
use crate::{Code, Diagnostic, Location, Mapped, Span};

/// The members of a block that are allowed there.
pub(super) struct Body<'a> {
    /// Each with its keyword, corrected if it was misspelt.
    pub items: Vec<(&'static str, &'a Item<'a>)>,
    pub mapped: Mapped,
    /// Whether all of its groups come as it starts, so that reading a field for each would change nothing.
    pub comes_at_once: bool,
    /// Whether `round` can change while its fields apply.
    round_changes: bool,
    fields: Vec<BodyField<'a>>,
    /// Whether a member was skipped, which may be the field that seems to be missing.
    incomplete: bool,
    errors_before: usize,
}

#[derive(Clone, Copy)]
struct BodyField<'a> {
    name: &'static str,
    key: Location,
    value: Node<'a>,
    timing: Timing,
    /// Whether it is part of a head that has a syntax error.
    damaged: bool,
}

impl<'a> Body<'a> {
    /// Opens an item's block, which holds `kind`, and reports the required fields that it lacks.
    pub fn open(cx: &mut Context<'a>, item: &'a Item<'a>, kind: BlockKind) -> Self {
        let mut body = Self::open_block(cx, &item.block, kind, mapped(item));
        if item.statement.damaged {
            cx.reporter().count_error();
        } else if !body.incomplete {
            body.check_required_fields(cx, item, kind);
        }
        body
    }

    pub fn open_root(cx: &mut Context<'a>) -> Self {
        let program = cx.program;
        let start = program
            .root_at
            .file
            .at(Span::at(program.root_at.span.start));
        let mapped = Mapped {
            whole: program.root_at,
            head: start,
            name: start,
            ..Mapped::default()
        };
        let body = Self::open_block(cx, &program.root, BlockKind::File, mapped);
        if program.has_top_level_errors {
            cx.reporter().count_error();
        }
        body
    }

    fn open_block(
        cx: &mut Context<'a>,
        block: &'a Block<'a>,
        kind: BlockKind,
        mut mapped: Mapped,
    ) -> Self {
        let items = block.items().count();
        let fields = block.members.len() - items;
        mapped.fields.reserve_exact(fields);
        let mut body = Self {
            items: Vec::with_capacity(items),
            mapped,
            comes_at_once: false,
            round_changes: cx.has_rounds && cx.scope == Scope::Level,
            fields: Vec::with_capacity(fields),
            incomplete: block.damaged,
            errors_before: cx.reporter().error_count(),
        };
        for &member in &block.members {
            let (accepted, at) = match member {
                Member::Field(site, field) => (
                    body.accept_field(&mut cx.eval, kind, site, field),
                    site.at(field.span),
                ),
                Member::Item(id) => {
                    let item = &cx.program[id];
                    (body.accept_item(&mut cx.eval, kind, item), item.whole_at())
                }
                Member::Junk(site, junk) => (None, site.at(junk.span)),
            };
            if accepted.is_none() {
                body.incomplete = true;
                cx.eval.excuse(at);
            }
        }
        if body.incomplete {
            cx.reporter().count_error();
            cx.reporter().cap_is_lost |= kind.field("cap").is_some();
        }
        body
    }

    fn accept_field(
        &mut self,
        eval: &mut Evaluator<'a>,
        kind: BlockKind,
        site: Site,
        field: &'a Field,
    ) -> Option<()> {
        let key = site.at(field.name.span);
        let written = field.name.text.as_str();
        // Both spellings are common, and neither is an error.
        let spelling = if written == "center" {
            "centre"
        } else {
            written
        };
        let info = kind.field(spelling).or_else(|| {
            let meant = unknown_field(eval, kind, written, key, field.span.end);
            kind.field(meant.filter(|it| self.field(it).is_none())?)
        })?;
        let name = info.name;
        if let Some(earlier) = self.key(name) {
            return eval.fail(duplicate(key, earlier, &format!("`{name}`")));
        }
        let value = Node::new(site, &field.value, Role::Word(name));
        self.fields.push(BodyField {
            name,
            key,
            value,
            timing: info.timing,
            damaged: false,
        });
        Some(())
    }

    fn accept_item(
        &mut self,
        eval: &mut Evaluator<'a>,
        kind: BlockKind,
        item: &'a Item<'a>,
    ) -> Option<()> {
        // An `else` that follows no `if` is parsed as a group.
        let is_stray = item.statement.head == Head::Group && item.statement.keyword.text == "else";
        let keyword = match kind
            .statement(&item.statement.keyword.text)
            .filter(|_| !is_stray)
        {
            Some(info) => info.keyword,
            None => misplaced_statement(eval, kind, item)?,
        };
        self.items.push((keyword, item));
        Some(())
    }

    fn check_required_fields(&mut self, cx: &mut Context<'a>, item: &Item<'a>, kind: BlockKind) {
        let missing = kind
            .required_fields()
            .filter(|it| self.field(it.name).is_none());
        let missing: Vec<_> = missing.collect();
        if missing.is_empty() {
            return;
        }
        let keyword = item.statement.keyword.text.to_lowercase();
        let owner = match item.declared_name().filter(|name| !name.is_missing()) {
            Some(name) => format!("{keyword} {}", quoted(&name.text)),
            None => format!("this {keyword}"),
        };
        let names = quoted_list(missing.iter().map(|it| it.name), "and");
        let examples = missing
            .iter()
            .map(|it| format!("`{}: {}`", it.name, it.example));
        let error = Code::MissingField.error(self.mapped.name, format!("{owner} needs {names}"));
        cx.report(error.with_help(format!("add something like {}", list(examples, "and"))));
    }

    fn field(&self, name: &str) -> Option<&BodyField<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Where a field's name is, if it was written.
    pub fn key(&self, name: &str) -> Option<Location> {
        Some(self.field(name)?.key)
    }

    /// Where the name of each field is.
    pub fn keys(&self) -> impl Iterator<Item = Location> {
        self.fields.iter().map(|field| field.key)
    }

    /// Where the first statement with this keyword is.
    pub fn keyword_at(&self, keyword: &str) -> Option<Location> {
        let (_, item) = self.items.iter().find(|(it, _)| *it == keyword)?;
        Some(item.keyword_at())
    }

    /// Adds a value from an item's head, so that it can be read like a field.
    pub fn add_head(
        &mut self,
        item: &Item<'a>,
        name: &'static str,
        expr: &'a syntax::Expr,
        role: Role<'a>,
        timing: Timing,
    ) {
        let value = Node::new(item.site, expr, role);
        self.fields.push(BodyField {
            name,
            key: value.at(),
            value,
            timing,
            damaged: item.statement.damaged,
        });
    }

    /// Adds a location to the source map.
    pub fn record(&mut self, name: &'static str, at: Location) {
        self.mapped.fields.push((name, at));
    }

    /// Reads a field, if it was written. Only a valid one goes in the source map.
    // Most fields are left out, and inlined that costs next to nothing.
    #[inline]
    pub fn read<C: Evaluates<'a>, T>(
        &mut self,
        cx: &mut C,
        name: &'static str,
        read: impl FnOnce(&mut C, Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let field = *self.field(name)?;
        self.read_written(cx, field, read)
    }

    fn read_written<C: Evaluates<'a>, T>(
        &mut self,
        cx: &mut C,
        field: BodyField<'a>,
        read: impl FnOnce(&mut C, Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let BodyField {
            name,
            value: node,
            timing,
            damaged,
            ..
        } = field;
        let read = |cx: &mut C| {
            cx.read_field(node, timing, |cx| {
                let inner = cx.evaluator().unwrap_marks(node)?;
                read(cx, inner)
            })
        };
        let Some((value, marks)) = cx.muted_if(damaged, read) else {
            cx.reporter().cap_is_lost |= name == "cap";
            return cx.already_reported();
        };
        if !(self.comes_at_once && timing.live == Some(ReadAt::EachGroup)) {
            cx.evaluator()
                .warn_if_read_once(node, timing, marks, self.round_changes);
        }
        self.record(name, node.at());
        Some(value)
    }

    /// Reads a field that the runtime may compute as the level plays.
    pub fn formula(
        &mut self,
        cx: &mut Context<'a>,
        name: &'static str,
        amount: Amount,
    ) -> Option<Expr> {
        self.formula_of(cx, name, |eval, node| eval.amount(node, amount))
    }

    /// As [`formula`](Self::formula), with the value that `evaluate` gives.
    pub fn formula_of(
        &mut self,
        cx: &mut Context<'a>,
        name: &'static str,
        evaluate: impl FnOnce(&mut Evaluator<'a>, Node<'a>) -> Option<Scalar>,
    ) -> Option<Expr> {
        let (expr, steps) = self.read(cx, name, |cx, node| {
            let scalar = evaluate(&mut cx.eval, node)?;
            let (mut expr, mut steps) = formulas::encode_with_locations(cx, scalar, node.at())?;
            if cx.eval.is_live() {
                formulas::make_live(&mut expr);
                steps.resize(expr.ops.len(), node.at());
            }
            Some((expr, steps))
        })?;
        if steps.len() > 1 {
            self.mapped.steps.push((name, steps));
        }
        Some(expr)
    }

    /// The first statement with this keyword. Any others are reported.
    pub fn single(&self, eval: &mut Evaluator<'a>, keyword: &str) -> Option<&'a Item<'a>> {
        let mut found = self.items.iter().filter(|(it, _)| *it == keyword);
        let (_, first) = found.next()?;
        for (_, later) in found {
            let what = eval.quote(first.head_at());
            eval.report(duplicate(later.head_at(), first.head_at(), &what));
        }
        Some(first)
    }

    /// Whether anything that was read since it was opened has an error.
    pub fn has_errors(&self, cx: &Context<'a>) -> bool {
        cx.eval.reporter.error_count() != self.errors_before
    }

    /// Takes its entry for the source map.
    pub fn close(&mut self, cx: &Context<'a>) -> Mapped {
        Mapped {
            faulty: self.has_errors(cx),
            ..std::mem::take(&mut self.mapped)
        }
    }
}

/// An item's entry for the source map, without any fields.
pub(super) fn mapped(item: &Item<'_>) -> Mapped {
    let name = item.declared_name().filter(|name| !name.is_missing());
    Mapped {
        whole: item.whole_at(),
        head: item.head_at(),
        name: item.site.at(name.unwrap_or(&item.statement.keyword).span),
        origin: item.site.origin,
        ..Mapped::default()
    }
}

/// Reports all but the first of some fields or statements that exclude each other.
pub(super) fn at_most_one(eval: &mut Evaluator<'_>, written: &[Option<Location>], help: &str) {
    if written.iter().flatten().nth(1).is_none() {
        return;
    }
    let mut places: Vec<_> = written.iter().flatten().copied().collect();
    places.sort_unstable();
    for &later in places.iter().skip(1) {
        let message = format!(
            "{} cannot go with {}",
            eval.quote(later),
            eval.quote(places[0])
        );
        let error = Code::ConflictingFields.error(later, message);
        eval.report(
            error
                .with_label(places[0], "this comes first")
                .with_help(help),
        );
    }
}

/// Reports an error about an item's head, unless that head has a syntax error.
pub(super) fn report_on_head(cx: &mut impl Reports, item: &Item<'_>, error: Diagnostic) {
    cx.muted_if(item.statement.damaged, |cx| cx.fail::<()>(error));
}

pub(super) fn duplicate(later: Location, earlier: Location, what: &str) -> Diagnostic {
    Code::DuplicateField
        .error(later, format!("{what} is given twice"))
        .with_label(earlier, "it is first given here")
        .with_help("remove one of them")
}
