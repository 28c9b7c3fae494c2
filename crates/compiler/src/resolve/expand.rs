//! Turns syntax trees into items, and writes out each `use` of a template. This is the only place that decides what a
//! block contains, and which file, scope and origin each of its members has.

use foldhash::HashMap;
use wavesmith_syntax::limits::{NAME_LENGTH, Size};
use wavesmith_syntax::{self as syntax, Head, Name, Statement};

use super::arguments::Call;
use super::imports::{Imported, is_needed};
use super::templates::{Template, WRITTEN_OUT, forbidden};
use super::{
    Block, Item, ItemId, Member, Program, ScopeId, Search, Site, Space, Symbols, Templates,
    unknown_name,
};
use crate::origin::{Origin, Origins, TemplateUse, UseId};
use crate::report::{Reporter, Reports};
use crate::suggest::Speller;
use crate::{Code, FileId, Sources};

/// The items of a level, before their names are declared.
pub(super) struct Expansion<'a> {
    /// It has the items, the templates and their parameters.
    pub program: Program<'a>,
    /// The items of the root block, each `import` followed by the items that it brings.
    pub top_level: Vec<ItemId>,
    /// The constants that templates declare. They are in no block, since a `use` may stand where no `const` can.
    pub private_constants: Vec<ItemId>,
    /// For each use, its `as` name.
    pub aliases: Vec<Option<Alias<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Alias<'a> {
    pub name: &'a str,
    /// Where the template's segments and so on are known without the prefix, to its body and to the uses inside it.
    pub scope: ScopeId,
}

pub(super) fn expand<'a>(
    sources: &'a Sources,
    imported: Vec<Imported<'a>>,
    origins: Origins,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) -> Expansion<'a> {
    let site = Site::default();
    let tree = &sources.parse(site.file).tree;
    let statements = imported.iter().map(|it| (it.site.file, it.statement));
    let statements = statements.chain(tree.statements().map(|it| (FileId::ROOT, it)));
    let templates = Templates::gather(sources, statements, symbols, reporter);
    let mut expander = Expander {
        sources,
        templates: &templates,
        symbols,
        reporter,
        speller: Speller::default(),
        out: Expansion {
            program: Program {
                root_at: site.at(tree.span),
                origins,
                ..Program::default()
            },
            top_level: Vec::new(),
            private_constants: Vec::new(),
            aliases: Vec::new(),
        },
        nesting: 0,
        path: Vec::new(),
        name_counts: HashMap::default(),
        size: None,
        is_importing: false,
        unknown: Vec::new(),
    };
    let mut root = Block {
        members: Vec::with_capacity(tree.items.len()),
        damaged: tree.damaged,
    };
    let mut imported = imported.into_iter().peekable();
    for (position, node) in tree.items.iter().enumerate() {
        expander.add_to_top_level(&mut root, site, node);
        while let Some(it) = imported.next_if(|it| it.position == position) {
            expander.import(it);
        }
    }
    if let Some(file) = sources.appendix() {
        for node in &sources.parse(file).tree.items {
            expander.add_to_top_level(&mut root, Site { file, ..site }, node);
        }
    }
    let mut expansion = expander.finish();
    (expansion.program.root, expansion.program.templates) = (root, templates);
    expansion
}

struct Expander<'a, 's> {
    sources: &'a Sources,
    templates: &'s Templates<'a>,
    symbols: &'s mut Symbols<'a>,
    reporter: &'s mut Reporter,
    speller: Speller,
    out: Expansion<'a>,
    /// How many blocks are open.
    nesting: usize,
    /// The segments, bosses and so on that are open, since the innermost use.
    path: Vec<&'a str>,
    /// How many uses have asked for each name.
    name_counts: HashMap<String, usize>,
    /// The size of the level with its uses so far, once there is one.
    size: Option<Size>,
    /// Whether the top level of an imported file is being read, of which only some statements come.
    is_importing: bool,
    /// The uses of templates that do not exist.
    unknown: Vec<(Site, &'a Name)>,
}

impl<'a> Expander<'a, '_> {
    fn add_to_top_level(&mut self, root: &mut Block<'a>, site: Site, node: &'a syntax::Item) {
        let first = root.members.len();
        self.add_member(root, site, node);
        for member in &root.members[first..] {
            match member {
                Member::Item(id) => self.out.top_level.push(*id),
                // A block without its head may have been meant to declare anything.
                Member::Junk(_, junk) if junk.word.is_none() && junk.block.is_some() => {
                    self.symbols.assume_any_name_exists();
                }
                _ => {}
            }
        }
    }

    fn import(
        &mut self,
        Imported {
            site, statement, ..
        }: Imported<'a>,
    ) {
        if matches!(statement.head, Head::Use { .. }) {
            let mut brought = Block::default();
            self.is_importing = true;
            self.add_statement(&mut brought, site, statement);
            self.is_importing = false;
            self.out.top_level.extend(brought.items());
        } else {
            let id = self.item(site, statement);
            self.out.top_level.push(id);
        }
    }

    /// Reports unknown templates last, so that one which is only misplaced is known wherever it stands.
    fn finish(self) -> Expansion<'a> {
        let report = |&(site, name): &(Site, &Name)| {
            unknown_name(
                self.sources,
                self.symbols,
                &self.speller,
                site,
                name,
                Search::Outwards,
                &[Space::Template],
            )
        };
        let errors: Vec<_> = self.unknown.iter().filter_map(report).collect();
        errors.into_iter().for_each(|it| self.reporter.report(it));
        if !self.unknown.is_empty() {
            self.symbols.assume_any_name_exists();
        }
        self.out
    }

    /// Adds to `block` what one node of a tree stands for.
    fn add_member(&mut self, block: &mut Block<'a>, site: Site, node: &'a syntax::Item) {
        match node {
            syntax::Item::Field(field) => block.members.push(Member::Field(site, field)),
            syntax::Item::Statement(statement) => self.add_statement(block, site, statement),
            syntax::Item::Junk(junk) => block.members.push(Member::Junk(site, junk)),
        }
    }

    fn add_statement(&mut self, block: &mut Block<'a>, site: Site, statement: &'a Statement) {
        if !matches!(statement.head, Head::Use { .. }) {
            block.members.push(Member::Item(self.item(site, statement)));
        } else if self.write_out(block, site, statement).is_none() {
            block.damaged = true;
            self.symbols.lose_uses();
        }
    }

    fn item(&mut self, mut site: Site, statement: &'a Statement) -> ItemId {
        let (mut tree, outer_path) = (statement.block.as_ref(), self.path.len());
        match &statement.head {
            Head::Segment { name, .. } | Head::Table { name } | Head::Boss { name } => {
                let name = self.symbols.meant_text(site, name);
                site.scope = self.symbols.add_scope(site.scope, name);
                self.path.push(name);
            }
            Head::Stage { name, .. } => self.path.push(&name.text),
            Head::Template { name, .. } => {
                tree = None;
                if self.nesting > 0 {
                    self.symbols.excuse(&name.text);
                }
            }
            _ => {}
        }
        let mut block = Block::default();
        if let Some(tree) = tree {
            block.damaged = tree.damaged;
            block.members.reserve_exact(tree.items.len());
            self.nesting += 1;
            for node in &tree.items {
                self.add_member(&mut block, site, node);
            }
            self.nesting -= 1;
        }
        self.path.truncate(outer_path);
        let items = &mut self.out.program.items;
        items.push(Item {
            statement,
            site,
            block,
            symbol: None,
            index: 0,
            full_name: "",
        });
        ItemId(items.len() as u32 - 1)
    }

    /// Adds the body of a template to `block`, in place of its `use`.
    fn write_out(
        &mut self,
        block: &mut Block<'a>,
        site: Site,
        statement: &'a Statement,
    ) -> Option<()> {
        let Head::Use {
            template: name,
            arguments,
            parentheses,
            alias,
        } = &statement.head
        else {
            return None;
        };
        let templates = self.templates;
        let Some(template) = templates.find(&name.text).map(|it| &templates[it]) else {
            self.unknown.push((site, name));
            return None;
        };
        self.symbols.record_use(template.symbol, site.at(name.span));
        let only_importable = self.is_importing && self.nesting == 0;
        if only_importable && !template.is_importable {
            return Some(());
        }
        if !template.is_usable || self.make_room(site, statement, template).is_none() {
            self.symbols.assume_any_name_exists();
            return None;
        }
        let call = Call {
            site,
            statement,
            arguments,
            parentheses: *parentheses,
            template,
            is_assumed: Some(site.file) == self.sources.appendix(),
        };
        let given = call.match_arguments(&self.speller, self.reporter);
        if given.is_none() {
            self.symbols.lose_uses();
        }
        let body = self.open_use(&call, alias.as_ref().filter(|it| !it.is_missing()));
        call.declare_parameters(
            given.as_deref(),
            body,
            self.symbols,
            &mut self.out.program.values,
        );

        block.damaged |= template
            .statement
            .block
            .as_ref()
            .is_none_or(|it| it.damaged);
        let outer_path = std::mem::take(&mut self.path);
        for node in template.body() {
            match node {
                syntax::Item::Statement(it) if forbidden(&it.head).is_some() => {
                    block.damaged = true
                }
                syntax::Item::Statement(it) if matches!(it.head, Head::Const { .. }) => {
                    let id = self.item(body, it);
                    self.out.private_constants.push(id);
                }
                syntax::Item::Statement(it) if only_importable && !is_needed(&it.head) => {}
                _ => self.add_member(block, body, node),
            }
        }
        self.path = outer_path;
        Some(())
    }

    /// Counts a use against the level's limits. One inside a template was counted with that template.
    fn make_room(
        &mut self,
        site: Site,
        statement: &Statement,
        template: &Template<'_>,
    ) -> Option<()> {
        if UseId::of(site.file).is_some() {
            return Some(());
        }
        let size = self.size.get_or_insert_with(|| self.sources.size());
        // Only the first use that does not fit is reported.
        if size.excess().is_some() {
            return self.reporter.already_reported();
        }
        *size = *size + template.extent.size;
        let mut extent = template.extent;
        (extent.size, extent.nesting) = (*size, extent.nesting + self.nesting);
        let Some(excess) = extent.excess() else {
            return Some(());
        };
        let message =
            format!("with a copy of the template for this use, the level would have {excess}");
        let error = Code::OverLimit.error(site.at(statement.head_span), message);
        self.reporter.fail(error.with_help(WRITTEN_OUT))
    }

    /// Registers a use, and returns the site of its template's body.
    fn open_use(&mut self, call: &Call<'a, '_>, alias: Option<&'a Name>) -> Site {
        let (site, template) = (call.site, call.template);
        let alias = alias.map(|name| Alias {
            name: self.symbols.follow_parameter(site, name).1.text.as_str(),
            scope: self.symbols.add_scope(site.scope, ""),
        });
        let parent = UseId::of(site.file);
        let own_name = alias
            .filter(|_| !call.is_assumed)
            .map_or(&*template.name.text, |it| it.name);
        let name = self.name_use(parent, own_name, call.is_assumed);
        let origins = &mut self.out.program.origins;
        let id = UseId(origins.uses.len() as u32);
        origins.uses.push(TemplateUse {
            at: match call.is_assumed {
                true => template.file.at(template.name.span),
                false => site.at(call.statement.head_span),
            },
            template: template.symbol,
            name,
            parent,
            is_assumed: call.is_assumed
                || parent.is_some_and(|it| origins.uses[it.index()].is_assumed),
        });
        self.out.aliases.push(alias);
        Site {
            file: id.copy_of(template.file),
            scope: self
                .symbols
                .add_private_scope(alias.map_or(site.scope, |it| it.scope)),
            origin: origins.extend(site.origin, Origin::Use(id)),
        }
    }

    /// A reload matches things by name, so the name depends only on what encloses the use, and on the earlier uses of
    /// the same template there. Edits elsewhere leave it alone.
    fn name_use(&mut self, parent: Option<UseId>, own_name: &str, is_assumed: bool) -> String {
        let uses = &self.out.program.origins.uses;
        let outer = parent.map(|it| uses[it.index()].name.as_str());
        let path = self.path.iter().copied().filter(|_| !is_assumed);
        let mut name = Vec::from_iter(outer.into_iter().chain(path).chain([own_name])).join(".");
        // Otherwise names would grow with the depth of the uses, and with them the size of a level.
        name.truncate(name.floor_char_boundary(NAME_LENGTH));
        let count = self.name_counts.entry(name.clone()).or_insert(0);
        *count += 1;
        match *count {
            1 => name,
            count => format!("{name}#{count}"),
        }
    }
}
