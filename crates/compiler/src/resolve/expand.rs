//! Turns syntax trees into items. This is the only place that decides what a block contains, and which file, scope
//! and origin each of its members has.

use wavesmith_syntax::{self as syntax, Head, Statement};

use super::imports::Imported;
use super::{Block, Item, ItemId, Member, Site, Symbols};
use crate::{Location, Sources};

/// The items of a level, before their names are declared.
pub(super) struct Expansion<'a> {
    pub items: Vec<Item<'a>>,
    pub root: Block<'a>,
    pub root_at: Location,
    /// The items of `root`, each `import` followed by the items that it brings.
    pub top_level: Vec<ItemId>,
}

pub(super) fn expand<'a>(
    sources: &'a Sources,
    imported: Vec<Imported<'a>>,
    symbols: &mut Symbols<'a>,
) -> Expansion<'a> {
    let site = Site::default();
    let tree = &sources.parse(site.file).tree;
    let mut expander = Expander {
        items: Vec::new(),
        symbols,
    };
    let mut root = Block {
        members: Vec::with_capacity(tree.items.len()),
        damaged: tree.damaged,
    };
    let (mut top_level, mut imported) = (Vec::new(), imported.into_iter().peekable());
    for (position, node) in tree.items.iter().enumerate() {
        let first = root.members.len();
        expander.add_member(&mut root, site, node);
        for member in &root.members[first..] {
            match member {
                Member::Item(id) => top_level.push(*id),
                // A block without its head may have been meant to declare anything.
                Member::Junk(_, junk) if junk.word.is_none() && junk.block.is_some() => {
                    expander.symbols.assume_any_name_exists();
                }
                _ => {}
            }
        }
        while let Some(it) = imported.next_if(|it| it.position == position) {
            top_level.push(expander.item(it.site, it.statement));
        }
    }
    Expansion {
        items: expander.items,
        root,
        root_at: site.at(tree.span),
        top_level,
    }
}

struct Expander<'a, 's> {
    items: Vec<Item<'a>>,
    symbols: &'s mut Symbols<'a>,
}

impl<'a> Expander<'a, '_> {
    /// Adds to `block` what one node of a tree stands for.
    fn add_member(&mut self, block: &mut Block<'a>, site: Site, node: &'a syntax::Item) {
        block.members.push(match node {
            syntax::Item::Field(field) => Member::Field(site, field),
            syntax::Item::Statement(statement) => Member::Item(self.item(site, statement)),
            syntax::Item::Junk(junk) => Member::Junk(site, junk),
        });
    }

    fn item(&mut self, mut site: Site, statement: &'a Statement) -> ItemId {
        if let Head::Segment { name, .. } | Head::Table { name } | Head::Boss { name } =
            &statement.head
        {
            site.scope = self.symbols.add_scope(site.scope, &name.text);
        }
        let mut block = Block::default();
        if let Some(tree) = &statement.block {
            block.damaged = tree.damaged;
            block.members.reserve_exact(tree.items.len());
            for node in &tree.items {
                self.add_member(&mut block, site, node);
            }
        }
        self.items.push(Item {
            statement,
            site,
            block,
            symbol: None,
            index: 0,
        });
        ItemId(self.items.len() as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use wavesmith::authoring::{Count, Expr};

    use super::super::{ScopeId, declare};
    use super::*;
    use crate::origin::Origins;
    use crate::report::Reporter;

    /// The later passes must not assume that a statement occurs only once.
    #[test]
    fn one_statement_can_be_lowered_in_several_scopes() {
        let text = "const n: 3, const n: 5, const start: (n, 0), spawn n * 2 bat { spots: start }";
        let sources = Sources::new("level.wave", text);
        let nodes = &sources.parse(Site::default().file).tree.items;
        let (mut symbols, mut reporter) = (Symbols::default(), Reporter::default());
        let mut expander = Expander {
            items: Vec::new(),
            symbols: &mut symbols,
        };
        let mut root = Block::default();
        for n in &nodes[..2] {
            let scope = expander.symbols.add_scope(ScopeId::LEVEL, "");
            for node in [n, &nodes[2], &nodes[3]] {
                expander.add_member(
                    &mut root,
                    Site {
                        scope,
                        ..Site::default()
                    },
                    node,
                );
            }
        }
        let expansion = Expansion {
            items: expander.items,
            top_level: root.items().collect(),
            root,
            root_at: Location::default(),
        };
        let program = declare::declare(expansion, Origins::default(), &mut symbols, &mut reporter);
        let lowered = crate::lower::lower(&sources, &program, symbols, reporter);

        assert_eq!(lowered.diagnostics.finish(), []);
        let level = lowered.blueprint;
        let counts: Vec<_> = level.spawns.into_iter().map(|it| it.count).collect();
        assert_eq!(counts, [6, 10].map(|it| Count::Exactly(Expr::constant(it))));
        let points: Vec<_> = level.places.into_iter().map(|it| it.points).collect();
        assert_eq!(points, [[[3, 0, 0]], [[5, 0, 0]]]);
    }
}
