//! The level's templates, and all that can be checked about them before any is used: their heads, what they may not
//! hold, circles, and how large each is once its own uses are written out.

use std::ops::Index;

use foldhash::{HashMap, HashSet};
use wavesmith_syntax::limits::{NESTING, Size};
use wavesmith_syntax::{Head, Item, Name, Parameter, Span, Statement};

use super::declare::{RESERVED, reserved_name};
use super::{ScopeId, Symbols, imports};
use crate::graph::dependency_order;
use crate::report::{Reporter, Reports};
use crate::words::quoted;
use crate::{Code, FileId, NameIndex, Sources, Symbol, SymbolId, SymbolKind, limits};

#[derive(Debug)]
pub(crate) struct Template<'a> {
    pub name: &'a Name,
    pub file: FileId,
    pub(super) statement: &'a Statement,
    pub(super) parameters: &'a [Parameter],
    pub(super) symbol: SymbolId,
    /// The uses in its body, at any depth.
    pub uses: Vec<InnerUse>,
    /// False if it, or one that it uses, is in a circle or over a limit. That has been reported.
    pub is_usable: bool,
    pub(super) extent: Extent,
    /// Whether a use of it declares anything that an import brings.
    pub is_importable: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InnerUse {
    pub template: usize,
    name: Span,
    /// How many blocks of the body enclose it.
    nesting: usize,
}

/// What a template comes to with its uses written out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub size: Size,
    /// The most blocks that are open at once.
    pub nesting: usize,
    /// The longest chain of uses, its own included.
    depth: usize,
}

impl<'a> Template<'a> {
    pub fn body(&self) -> &'a [Item] {
        self.statement
            .block
            .as_ref()
            .map_or(&[], |block| &block.items)
    }

    /// The line of its body that starts at `offset`.
    pub fn member_at(&self, offset: usize) -> Option<&'a Item> {
        let position = self
            .body()
            .binary_search_by_key(&offset, |it| it.span().start);
        Some(&self.body()[position.ok()?])
    }
}

#[derive(Debug, Default)]
pub(crate) struct Templates<'a> {
    all: Vec<Template<'a>>,
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Templates<'a> {
    /// Declares and checks those of `statements` that are templates.
    pub(super) fn gather(
        sources: &'a Sources,
        statements: impl Iterator<Item = (FileId, &'a Statement)>,
        symbols: &mut Symbols<'a>,
        reporter: &mut Reporter,
    ) -> Self {
        let mut templates = Self::default();
        for (file, statement) in statements {
            templates.declare(file, statement, symbols, reporter);
        }
        for index in 0..templates.all.len() {
            let template = &templates.all[index];
            check_parameters(template, symbols, reporter);
            check_body(sources, template, symbols, reporter);
            let mut uses = Vec::new();
            let nesting = templates.find_uses(template.body(), 0, &mut uses);
            let size = Size::of(sources.slice(template.file.at(template.statement.span)));
            let template = &mut templates.all[index];
            (template.uses, template.extent) = (
                uses,
                Extent {
                    size,
                    nesting,
                    depth: 1,
                },
            );
        }
        templates.measure(reporter);
        templates
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn of_symbol(&self, id: SymbolId, names: &NameIndex) -> &Template<'a> {
        &self.all[names.symbol(id).index]
    }

    fn declare(
        &mut self,
        file: FileId,
        statement: &'a Statement,
        symbols: &mut Symbols<'a>,
        reporter: &mut Reporter,
    ) {
        let Head::Template { name, parameters } = &statement.head else {
            return;
        };
        let at = file.at(name.span);
        if name.is_missing() {
            return symbols.assume_any_name_exists();
        }
        if let Some(earlier) = self.find(&name.text).map(|it| &self.all[it]) {
            symbols.lose_uses();
            let message = format!("there is already a template called {}", quoted(&name.text));
            let error = Code::DuplicateName.error(at, message).with_label(
                earlier.file.at(earlier.name.span),
                "it is first declared here",
            );
            return reporter.report(error.with_help("rename or remove one of them"));
        }
        let index = self.all.len();
        let symbol = Symbol {
            doc: statement.doc.clone(),
            ..Symbol::new(SymbolKind::Template, &name.text, at, index)
        };
        self.by_name.insert(&name.text, index);
        let mut body = statement.block.iter().flat_map(|it| it.statements());
        let is_importable = body.any(|it| {
            imports::is_needed(&it.head)
                && !matches!(it.head, Head::Const { .. } | Head::Use { .. })
        });
        self.all.push(Template {
            name,
            file,
            statement,
            parameters,
            symbol: symbols.add(ScopeId::LEVEL, &name.text, symbol, index),
            uses: Vec::new(),
            is_usable: statement.block.is_some(),
            extent: Extent::default(),
            is_importable,
        });
    }

    /// Also returns the deepest nesting of blocks.
    fn find_uses(&self, items: &[Item], nesting: usize, uses: &mut Vec<InnerUse>) -> usize {
        let mut deepest = nesting;
        for item in items {
            let Item::Statement(statement) = item else {
                continue;
            };
            match (&statement.head, &statement.block) {
                (Head::Use { template, .. }, _) => {
                    uses.extend(self.find(&template.text).map(|index| InnerUse {
                        template: index,
                        name: template.span,
                        nesting,
                    }))
                }
                (Head::Template { .. }, _) | (_, None) => {}
                (_, Some(block)) => {
                    deepest = deepest.max(self.find_uses(&block.items, nesting + 1, uses))
                }
            }
        }
        deepest
    }

    /// Adds up each template's extent from those that it uses, so that a level which would be too large is refused
    /// before any of it is written out.
    fn measure(&mut self, reporter: &mut Reporter) {
        let edges = self
            .all
            .iter()
            .map(|it| it.uses.iter().map(|it| it.template).collect());
        let ordering = dependency_order(&edges.collect::<Vec<_>>());
        for cycle in &ordering.cycles {
            let message = cycle.describe("uses", |index| &self.all[index].name.text);
            let template = &mut self.all[cycle.from];
            template.is_usable = false;
            let error = Code::TemplateCircle
                .error(template.file.at(template.uses[cycle.edge].name), message);
            reporter.report(error.with_help(
                "each `use` is replaced by its template's lines when the level is built, so this would never end; to repeat something, use `repeat` or `every`",
            ));
        }
        for index in ordering.order {
            let template = &self.all[index];
            let (mut extent, mut is_usable, mut is_importable) =
                (template.extent, template.is_usable, template.is_importable);
            for it in &template.uses {
                let inner = &self.all[it.template];
                is_usable &= inner.is_usable;
                is_importable |= inner.is_importable && it.nesting == 0;
                extent.nesting = extent.nesting.max(it.nesting + inner.extent.nesting);
                extent.depth = extent.depth.max(1 + inner.extent.depth);
                if is_usable && extent.size.excess().is_none() {
                    extent.size = extent.size + inner.extent.size;
                }
            }
            if is_usable && let Some(excess) = extent.excess() {
                is_usable = false;
                let name = quoted(&template.name.text);
                let message =
                    format!("counting the templates that it uses, template {name} has {excess}");
                let error = Code::OverLimit.error(template.file.at(template.name.span), message);
                reporter.report(error.with_help(WRITTEN_OUT));
            }
            let template = &mut self.all[index];
            (template.extent, template.is_usable, template.is_importable) =
                (extent, is_usable, is_importable);
        }
    }
}

/// The help for a level that its templates make too large.
pub(super) const WRITTEN_OUT: &str = "each `use` counts as a full copy of its template; to repeat something, use `repeat` or `every`";

impl Extent {
    /// The limit that it is past, as in "more than 16 MiB of text".
    pub fn excess(self) -> Option<String> {
        if self.depth > limits::USE_DEPTH {
            Some(format!("uses more than {} deep", limits::USE_DEPTH))
        } else if self.nesting > NESTING {
            Some(format!("blocks nested more than {NESTING} deep"))
        } else {
            self.size.excess().map(str::to_owned)
        }
    }
}

impl<'a> Index<usize> for Templates<'a> {
    type Output = Template<'a>;

    fn index(&self, index: usize) -> &Template<'a> {
        &self.all[index]
    }
}

fn check_parameters<'a>(
    template: &Template<'a>,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) {
    let mut seen = HashSet::default();
    for Parameter { name, .. } in template
        .parameters
        .iter()
        .filter(|it| !it.name.is_missing())
    {
        let (at, text) = (template.file.at(name.span), name.text.as_str());
        if RESERVED.contains(&text) {
            symbols.excuse(text);
            reporter.report(reserved_name(at, text, SymbolKind::Parameter));
        } else if !seen.insert(text) {
            let message = format!("there is already a parameter called {}", quoted(text));
            reporter.report(
                Code::DuplicateName
                    .error(at, message)
                    .with_help("rename or remove one of them"),
            );
        }
    }
}

/// The help for a statement that no template may hold, wherever it is used.
pub(super) fn forbidden(head: &Head) -> Option<&'static str> {
    match head {
        Head::Kind { .. } => {
            Some("declare the kind outside; `with { … }` can change its properties")
        }
        Head::Import { .. } => {
            Some("put it at the top of the file, where the template can use all that it brings")
        }
        Head::Template { .. } => Some("declare it at the top level, and `use` it here"),
        _ => None,
    }
}

fn check_body<'a>(
    sources: &'a Sources,
    template: &Template<'a>,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) {
    for statement in template
        .statement
        .block
        .iter()
        .flat_map(|it| it.statements())
    {
        let Some(help) = forbidden(&statement.head) else {
            continue;
        };
        match statement.head {
            Head::Import { .. } => symbols.assume_any_name_exists(),
            _ => symbols.excuse(sources.slice(template.file.at(statement.span))),
        }
        let message = format!("`{}` cannot stand in a template", statement.keyword.text);
        let error = Code::MisplacedItem.error(template.file.at(statement.keyword.span), message);
        reporter.report(error.with_help(help));
    }
}
